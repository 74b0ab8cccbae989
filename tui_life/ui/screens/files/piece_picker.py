"""A dialog that picks a piece: one of a few special choices, or any pattern of the library."""

from collections.abc import Sequence
from pathlib import Path

from tui_life import library
from tui_life.library import Entry
from tui_life.ui.screens.dialogs.list_picker import ListPicker, Option, matching
from tui_life.ui.work.jobs import Jobs


class PiecePicker(ListPicker[Entry | str]):
    """It opens at once with the shipped patterns, and the collections join them when they have been read."""

    def __init__(self, title: str, choices: Sequence[str], jobs: Jobs, collections: Sequence[Path]) -> None:
        self._choices = choices
        self._jobs = jobs.separate()
        self._collections = collections
        super().__init__(title, self._with(library.shipped()))

    def on_mount(self) -> None:
        def read_all(_: object) -> list[Option[Entry | str]]:
            return self._with(library.search("", self._collections))

        self._jobs.background("pieces", read_all, self._offer)

    def on_unmount(self) -> None:
        self._jobs.stop_all()

    def _with(self, entries: Sequence[Entry]) -> list[Option[Entry | str]]:
        options = [Option[Entry | str](choice, choice) for choice in self._choices]
        for entry in entries:
            names = entry.name.casefold(), entry.file_stem
            options.append(Option(entry, entry.name, entry.kind, names=names))
        return options

    def _offer(self, options: list[Option[Entry | str]]) -> None:
        self._options = options
        before = self.rows.current
        shown = matching(options, self.field.value)
        self.rows.show(shown, shown.index(before) if before in shown else 0)
