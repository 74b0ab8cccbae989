"""Shows what the open pattern's file says about it."""

import textwrap
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Log

from tui_life.formats import Pattern
from tui_life.ui.screens.dialogs.dialog import CLOSE, Dialog
from tui_life.ui.widgets.links import Link

_LONGEST_KEPT = 100  # shorter lines may be diagrams or tables, which wrapping would spoil


class Comments(Dialog[bool]):
    """Answers True if the user wants to change them."""

    DEFAULT_CSS = """
    Comments {
        .dialog { width: auto; }
        Log { margin: 0 1; background: $surface; overflow: auto auto; scrollbar-size-horizontal: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,enter,number_sign", "leave", show=False),
        Binding("e,ctrl+e", "edit", show=False),
        Binding("j,down", "read(1)", show=False),
        Binding("k,up", "read(-1)", show=False),
        Binding("space,pagedown", "read(16)", show=False),
        Binding("pageup", "read(-16)", show=False),
        Binding("l,right", "read(0, 8)", show=False),
        Binding("h,left", "read(0, -8)", show=False),
        Binding("end", "read(999_999_999)", show=False),
        Binding("home", "read(-999_999_999)", show=False),
    ]

    def __init__(self, title: str, pattern: Pattern, place: str) -> None:
        super().__init__(title, Link("edit", "edit", "e"), CLOSE)
        parts = [[pattern.author], pattern.comments or ["This pattern has no comments."], pattern.notes, [place]]
        lines = [line for part in parts if any(part) for line in (*part, "")][:-1]
        self._lines = [
            piece for line in lines for piece in (textwrap.wrap(line, 74) if len(line) > _LONGEST_KEPT else [line])
        ]
        self._text = Log(auto_scroll=False)
        self._text.can_focus = False  # its own keys scroll with an animation

    def contents(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self._text.write_lines(line or " " for line in self._lines)
        self.on_resize()

    def on_resize(self) -> None:
        columns, rows = self.app.size
        self._text.styles.width = max(min(max(40, *map(cell_len, self._lines)) + 1, columns - 4), 1)
        self._text.styles.height = max(min(len(self._lines) + 1, rows - 3), 1)

    def action_edit(self) -> None:
        self.answer(True)

    def action_read(self, lines: int, columns: int = 0) -> None:
        self._text.scroll_relative(columns, lines, animate=False, immediate=True)
