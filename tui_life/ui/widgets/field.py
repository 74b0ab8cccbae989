"""A one-line text field, and the remark under it."""

from textual.widgets import Input, Static

from tui_life.text import printable


class TextField(Input):
    """Control characters that are pasted into it never reach the terminal."""

    DEFAULT_CSS = """
    TextField, TextField:focus { height: 1; border: none; padding: 0 1; background: $panel; background-tint: 0%; }
    """

    def on_mount(self) -> None:
        self.cursor_blink = False  # each blink would blend the dialog over the canvas again

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(printable(text), start, end)


class Remark(Static):
    """A hint, or what is wrong with the answer."""

    DEFAULT_CSS = "Remark { padding: 0 1; color: $text-muted; &.problem { color: $text-error; } }"

    def __init__(self, hint: str = "") -> None:
        super().__init__(hint, markup=False)

    def show(self, line: str, *, problem: bool = False) -> None:
        line = printable(line)
        if line != self.content:
            self.update(line)
            self.set_class(problem, "problem")
