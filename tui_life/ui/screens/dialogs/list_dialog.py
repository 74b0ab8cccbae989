"""What the dialogs share that pick from a list: the palette, the library, and those for files, rules and outcomes."""

from typing import ClassVar, Generic, TypeVar

from textual.binding import BindingType

from tui_life.ui.screens.dialogs.dialog import Dialog
from tui_life.ui.widgets.field import TextField
from tui_life.ui.widgets.links import Link
from tui_life.ui.widgets.rows import MOVES, Rows

Answer = TypeVar("Answer")
Item = TypeVar("Item")


class ListDialog(Dialog[Answer], Generic[Answer, Item]):
    """A text field that keeps the focus, and rows that follow what is typed in it. The arrows move among the rows.

    A field reports a change a little later, so every action first catches up with it. Otherwise an Enter that was
    typed quickly would choose from the rows of an earlier text.
    """

    BINDINGS: ClassVar[list[BindingType]] = [*MOVES]

    def __init__(self, heading: str, field: TextField, rows: Rows[Item], *keys: Link) -> None:
        super().__init__(heading, *keys)
        self.field, self.rows = field, rows
        self._listed: str | None = None

    def list_rows(self) -> None:
        """Show the rows for the text that the field holds now."""
        raise NotImplementedError

    def accept(self) -> None:
        """Called for Enter, and when a row is chosen by mouse."""
        raise NotImplementedError

    def row_changed(self) -> None:
        """Called when the user has gone to another row. It may be called twice for one move."""

    def catch_up(self) -> None:
        if self._listed != self.field.value:
            self._listed = self.field.value
            self.list_rows()

    def on_mount(self) -> None:
        self.set_focus(self.field)
        self.catch_up()

    def on_input_changed(self) -> None:
        self.catch_up()

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_rows_chosen(self) -> None:
        self.action_accept()

    def on_rows_moved(self) -> None:
        self.row_changed()

    def action_move(self, key: str) -> None:
        self.catch_up()
        self.rows.move(key)
        self.row_changed()

    def action_accept(self) -> None:
        self.catch_up()
        self.accept()
