"""The dialog that asks where to save, and whether the generation shown or its start."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_life.explorer.saving import SavePlan
from tui_life.text import capitalised
from tui_life.ui.screens.files.file_picker import FilePicker
from tui_life.ui.widgets.links import Link, Links, Look

_OTHER = "choose(None)"


class SavePicker(FilePicker):
    """It answers with a path, for which `plan` is then the one that was chosen."""

    VERB = "save"
    HINT = "The ending picks the format: .rle .mc .cells .lif .csv; .gz packs it."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+r", _OTHER, show=False)]

    def __init__(self, plans: Sequence[SavePlan], plan: SavePlan, folder: Path | None, name: str) -> None:
        super().__init__("Save as", folder, name)
        self._plans, self.plan = plans, plan
        self._choices = Links()
        self._show_choices()

    def contents(self) -> ComposeResult:
        yield self._choices
        yield from super().contents()

    def accepted(self, path: Path) -> Path:
        return self.plan.target(path)

    def action_choose(self, index: int | None) -> None:
        self.plan = self._plans[self._index - 1 if index is None else index]
        self._show_choices()

    @property
    def _index(self) -> int:
        return [plan is self.plan for plan in self._plans].index(True)

    def _show_choices(self) -> None:
        if len(self._plans) == 1:
            self._choices.show([Link(f"This saves {self.plan.what}.", "")])
            return
        choices = [
            Link(capitalised(plan.what), f"choose({index})", look=Look.CHOICE, current=plan is self.plan)
            for index, plan in enumerate(self._plans)
        ]
        self._choices.show([*choices, Link("the other", _OTHER, "Ctrl+R")])
