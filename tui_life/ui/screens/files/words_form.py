"""A dialog for changing a pattern's name, author and comments."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from tui_life.formats import Pattern
from tui_life.formats.lines import tidy
from tui_life.text import printable
from tui_life.ui.screens.dialogs.dialog import Dialog
from tui_life.ui.widgets.field import Remark, TextField
from tui_life.ui.widgets.links import Link

_SECONDS_BETWEEN_DRAFTS = 1.0


class _CommentsField(TextArea):
    """Control characters that are pasted into it never reach the terminal."""

    def edit(self, edit: Edit) -> EditResult:
        edit.text = "\n".join(map(printable, tidy(edit.text).expandtabs().split("\n")))
        return super().edit(edit)


class WordsForm(Dialog[tuple[str, str, str]]):
    """However it is left, it answers with what was typed. Undo takes that back, so nothing typed is ever lost."""

    DEFAULT_CSS = """
    WordsForm {
        .dialog { width: 80; height: 30; }
        TextField { margin: 0 1; }
        TextArea, TextArea:focus { height: 1fr; margin: 0 1; padding: 0 1; border: none; background: $panel; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "leave", show=False)]

    def __init__(self, pattern: Pattern, keep_draft: Callable[[str, str, str], object]) -> None:
        """`keep_draft` is given the words now and then as they are typed, so that they can be autosaved."""
        super().__init__("Name, author and comments", Link("next field", "next", "Tab"), Link("done", "leave", "Esc"))
        self._name_field = TextField(pattern.name, select_on_focus=False)
        self._author = TextField(pattern.author, select_on_focus=False)
        self._comments = _CommentsField("\n".join(pattern.comments), soft_wrap=False, highlight_cursor_line=False)
        self._comments.cursor_blink = False
        self._keep_draft, self._draft = keep_draft, self._words

    def contents(self) -> ComposeResult:
        yield from (Remark("Name"), self._name_field, Remark("Author"), self._author)
        yield from (Remark("Comments"), self._comments)

    def on_mount(self) -> None:
        self.set_focus(self._name_field)
        self.set_interval(_SECONDS_BETWEEN_DRAFTS, self.hand_over_draft)

    def hand_over_draft(self) -> None:
        if self.is_active and self._draft != self._words:
            self._draft = self._words
            self._keep_draft(*self._draft)

    def on_input_submitted(self) -> None:
        self.action_next()

    def action_next(self) -> None:
        self.focus_next()

    def answer(self, value: tuple[str, str, str] | None) -> None:
        super().answer(self._words)

    @property
    def _words(self) -> tuple[str, str, str]:
        return self._name_field.value, self._author.value, self._comments.text
