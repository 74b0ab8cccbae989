"""What every dialog shares: its look, its row of keys, and Esc to leave it."""

from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from tui_life.ui.widgets.links import Link, Links
from tui_life.ui.widgets.switcher import Switcher

T = TypeVar("T")
CANCEL, CLOSE = Link("cancel", "leave", "Esc"), Link("close", "leave", "Esc")
TAB_TURNS = [Binding("tab", "turn(1)", show=False), Binding("shift+tab", "turn(-1)", show=False)]
"""The bindings of a dialog that has one `Switcher`, for its tabs."""


class Dialog(ModalScreen[T | None]):
    """A titled box around `contents`, with a row of keys at its foot that can also be clicked."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 55%;
        .dialog {
            width: 64;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            background: $surface;
            border: round $primary;
            border-title-color: $primary;
            border-title-style: bold;
        }
        * { scrollbar-size-vertical: 1; scrollbar-background: $surface; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,ctrl+c", "leave", show=False)]

    def __init__(self, heading: str, *keys: Link) -> None:
        super().__init__()
        self._heading = heading
        self.foot = Links(keys)

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        if self.app.console.color_system == "standard":  # with sixteen colours, whatever is dimmed turns black
            self.styles.background = "transparent"
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self._heading)
            yield from self.contents()
            yield self.foot

    def answer(self, value: T | None) -> None:
        """Keys typed ahead may answer twice; only the first counts."""
        if self.is_active:
            self.dismiss(value)

    def action_leave(self) -> None:
        self.answer(None)

    def action_turn(self, by: int) -> None:
        self.query_one(Switcher).action_turn(by)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.answer(None)
