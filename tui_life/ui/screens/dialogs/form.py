"""A dialog of labelled fields, one under another."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Label

from tui_life.ui.screens.dialogs.dialog import Dialog

T = TypeVar("T")


class FormDialog(Dialog[T]):
    """Enter, in any field, calls `action_accept`."""

    DEFAULT_CSS = """
    FormDialog {
        .dialog { width: 72; }
        Horizontal { height: 1; margin: 1 1 0 1; }
        Label { color: $text-muted; }
        Horizontal:focus-within Label { color: $text-accent; text-style: bold; }
        Horizontal:disabled { opacity: 35%; }
        TextField { width: 1fr; }
        Remark { margin: 1 0; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter", "accept", priority=True),
    ]


def labelled(fields: Iterable[tuple[str, Widget]]) -> ComposeResult:
    for label, widget in fields:
        yield Horizontal(Label(label), widget)
