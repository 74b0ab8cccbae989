"""A dialog that asks for one line of text."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult

from tui_life.ui.screens.dialogs.dialog import CANCEL, Dialog
from tui_life.ui.widgets.field import Remark, TextField
from tui_life.ui.widgets.links import Link

T = TypeVar("T")


class Prompt(Dialog[T]):
    """Answers with what `parse` makes of the text. While that raises ValueError, the dialog shows it and stays."""

    DEFAULT_CSS = "Prompt { TextField { margin: 1 1 0 1; } Remark { margin-bottom: 1; } }"

    def __init__(self, title: str, hint: str, parse: Callable[[str], T], value: str = "") -> None:
        super().__init__(title, Link("accept", "accept", "Enter"), CANCEL)
        self._hint = hint
        self._parse = parse
        self._field = TextField(value)
        self._remark = Remark(hint)

    def contents(self) -> ComposeResult:
        yield from (self._field, self._remark)

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def on_input_changed(self) -> None:
        self._remark.show(self._hint)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        try:
            self.answer(self._parse(self._field.value))
        except ValueError as error:
            self._remark.show(str(error), problem=True)
