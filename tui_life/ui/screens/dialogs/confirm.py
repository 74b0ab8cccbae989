"""The questions that the app asks before something is lost. Enter, pressed twice by mistake, always keeps it."""

from enum import Enum, auto
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from tui_life.text import printable
from tui_life.ui.screens.dialogs.dialog import CANCEL, Dialog
from tui_life.ui.widgets.links import Link

T = TypeVar("T")


class Question(Dialog[T]):
    DEFAULT_CSS = "Question { .dialog { width: 72; } Static { margin: 1; } }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,Y", "yes", show=False), Binding("n,N,enter", "no", show=False)]

    def __init__(self, heading: str, reason: str, *keys: Link) -> None:
        super().__init__(heading, *keys)
        self._reason = printable(reason)

    def contents(self) -> ComposeResult:
        yield Static(self._reason, markup=False)


class Confirm(Question[bool]):
    """Answers only for yes. `yes` and `no` say what each does."""

    def __init__(self, heading: str, reason: str, yes: str, no: str) -> None:
        super().__init__(heading, reason, Link(no, "no", "Enter"), Link(yes, "yes", "y"))

    def action_yes(self) -> None:
        self.answer(True)

    def action_no(self) -> None:
        self.answer(None)


class ConfirmQuit(Confirm):
    def __init__(self, reason: str) -> None:
        super().__init__("Quit and lose your work?", reason, "quit", "stay")


class Replacing(Enum):
    YES = auto()
    NO = auto()
    WITH_THE_START = auto()


class ConfirmReplace(Question[Replacing]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s,S", "start", show=False)]

    def __init__(self, reason: str, *, offers_start: bool = False) -> None:
        start = [Link("save the start", "start", "s")] if offers_start else []
        keys = Link("another name", "no", "Enter"), *start, Link("replace it", "yes", "y"), CANCEL
        super().__init__("Replace the file?", reason, *keys)
        self._offers_start = offers_start

    def action_yes(self) -> None:
        self.answer(Replacing.YES)

    def action_no(self) -> None:
        self.answer(Replacing.NO)

    def action_start(self) -> None:
        if self._offers_start:
            self.answer(Replacing.WITH_THE_START)
