"""The dialogs that show and change a pattern's metadata: its name, author and comments."""

import textwrap
from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Log, TextArea
from textual.widgets.text_area import Edit, EditResult

from tui_life.formats import Pattern
from tui_life.formats.lines import tidy
from tui_life.text import printable
from tui_life.ui.screens.dialogs.dialog import CLOSE, Dialog
from tui_life.ui.widgets.field import Remark, TextField
from tui_life.ui.widgets.links import Link

_LONGEST_KEPT = 100  # shorter lines may be diagrams or tables, which wrapping would spoil
_WRAPPED_AT = 74
_LEAST_WIDTH = 40
_SECONDS_BETWEEN_DRAFTS = 1.0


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
        comments = pattern.comments or ["This pattern has no comments."]
        self._lines = _paragraphs([pattern.author], comments, pattern.notes, [place])
        self._text = Log(auto_scroll=False)
        self._text.can_focus = False  # its own keys scroll with an animation

    def contents(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self._text.write_lines(line or " " for line in self._lines)
        self.on_resize()

    def on_resize(self) -> None:
        columns, rows = self.app.size
        widest = max(_LEAST_WIDTH, *map(cell_len, self._lines))
        self._text.styles.width = max(min(widest + 1, columns - 4), 1)
        self._text.styles.height = max(min(len(self._lines) + 1, rows - 3), 1)

    def action_edit(self) -> None:
        self.answer(True)

    def action_read(self, lines: int, columns: int = 0) -> None:
        self._text.scroll_relative(columns, lines, animate=False, immediate=True)


def _paragraphs(*parts: Sequence[str]) -> list[str]:
    """The lines of the parts that say anything, with an empty line between two."""
    lines: list[str] = []
    for part in filter(any, parts):
        if lines:
            lines.append("")
        for line in part:
            lines += textwrap.wrap(line, _WRAPPED_AT) if len(line) > _LONGEST_KEPT else [line]
    return lines


class _CommentsField(TextArea):
    """Control characters that are pasted into it never reach the terminal."""

    def edit(self, edit: Edit) -> EditResult:
        edit.text = "\n".join(map(printable, tidy(edit.text).expandtabs().split("\n")))
        return super().edit(edit)


class MetadataForm(Dialog[tuple[str, str, str]]):
    """However it is left, it answers with what was typed. Undo takes that back, so nothing typed is ever lost."""

    DEFAULT_CSS = """
    MetadataForm {
        .dialog { width: 80; height: 30; }
        TextField { margin: 0 1; }
        TextArea, TextArea:focus { height: 1fr; margin: 0 1; padding: 0 1; border: none; background: $panel; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "leave", show=False)]

    def __init__(self, pattern: Pattern, keep_draft: Callable[[str, str, str], object]) -> None:
        """`keep_draft` is given the text now and then as it is typed, so that it can be autosaved."""
        super().__init__("Name, author and comments", Link("next field", "next", "Tab"), Link("done", "leave", "Esc"))
        self._name_field = TextField(pattern.name, select_on_focus=False)
        self._author = TextField(pattern.author, select_on_focus=False)
        self._comments = _CommentsField("\n".join(pattern.comments), soft_wrap=False, highlight_cursor_line=False)
        self._comments.cursor_blink = False
        self._keep_draft = keep_draft
        self._draft = self._metadata

    def contents(self) -> ComposeResult:
        yield from (Remark("Name"), self._name_field, Remark("Author"), self._author)
        yield from (Remark("Comments"), self._comments)

    def on_mount(self) -> None:
        self.set_focus(self._name_field)
        self.set_interval(_SECONDS_BETWEEN_DRAFTS, self.hand_over_draft)

    def hand_over_draft(self) -> None:
        if self.is_active and self._draft != self._metadata:
            self._draft = self._metadata
            self._keep_draft(*self._draft)

    def on_input_submitted(self) -> None:
        self.action_next()

    def action_next(self) -> None:
        self.focus_next()

    def answer(self, value: tuple[str, str, str] | None) -> None:
        super().answer(self._metadata)

    @property
    def _metadata(self) -> tuple[str, str, str]:
        return self._name_field.value, self._author.value, self._comments.text
