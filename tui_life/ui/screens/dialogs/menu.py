"""Menus that drop from the menu bar, and the one that a right click opens."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import ModalScreen
from textual.widgets import Static

from tui_life.ui.keymap import Keymap
from tui_life.ui.widgets.rows import MOVES, Rows, RowText

_BORDER = 2
_PADDING = 9  # columns of a row that are neither title nor key


class MenuItem(NamedTuple):
    command: str
    title: str
    key: str
    available: bool
    is_on: bool


class Menu(NamedTuple):
    """None among the items is a dividing line. The title, if any, stands at the given place, above the items."""

    title: str
    column: int
    row: int
    items: Sequence[MenuItem | None]


class MenuScreen(ModalScreen[str | None]):
    """Shows one of some menus at a time, and answers with a command's id."""

    DEFAULT_CSS = """
    MenuScreen {
        background: transparent;
        overflow: hidden hidden;
        Static { position: absolute; width: auto; background: $primary; color: $background; text-style: bold; }
        Container { position: absolute; background: $surface; border: round $primary; }
        Rows { height: 100%; scrollbar-size-vertical: 1; }
        Rows > .rows--remark { color: $text-accent; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+c", "answer(None)", show=False),
        Binding("enter", "accept", show=False),
        Binding("left,shift+tab", "turn(-1)", show=False),
        Binding("right,tab", "turn(1)", show=False),
        *MOVES,
    ]

    def __init__(self, menus: Sequence[Menu], first: int, keymap: Keymap) -> None:
        super().__init__()
        self._menus = menus
        self._index = first
        self._keymap = keymap
        self._opened_by_hovering = False
        self._title = Static(markup=False)
        self._rows = Rows[MenuItem | None](self._text_of, one_click=True)
        self._box = Container(self._rows)

    def compose(self) -> ComposeResult:
        yield from (self._title, self._box)

    def on_mount(self) -> None:
        self.action_turn(0)

    def on_resize(self) -> None:
        self._place()

    def on_key(self, event: events.Key) -> None:
        """The key that stands beside an item works in the menu too, and the key that opens the menus closes them."""
        bound = self._keymap.ids_for(event)
        listed = [item.command for item in self._menus[self._index].items if item and item.command in bound]
        if listed and event.is_printable:
            self.action_answer(listed[0])
        elif "menu" in bound:
            self.action_answer(None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        index = self._title_at(event)
        if index is not None and index != self._index:
            self.action_turn(index - self._index)
            self._opened_by_hovering = True

    def on_click(self, event: events.Click) -> None:
        """A click on the open menu's title closes it, unless the pointer opened it on its way to that click."""
        if event.widget in (self, self._title):
            index = self._title_at(event)
            if index is None or (index == self._index and not self._opened_by_hovering):
                self.action_answer(None)
            else:
                self.action_turn(index - self._index)

    def on_rows_chosen(self) -> None:
        self.action_accept()

    def action_turn(self, by: int) -> None:
        self._index = (self._index + by) % len(self._menus)
        self._opened_by_hovering = False
        menu = self._menus[self._index]
        self._title.update(f" {menu.title} " if menu.title else "")
        self._rows.show(menu.items)
        self._place()

    def action_move(self, key: str) -> None:
        self._rows.move(key)
        if self._rows.current is None:  # a dividing line, so go one further
            self._rows.move(key.removeprefix("page"))

    def action_accept(self) -> None:
        if item := self._rows.current:
            self.action_answer(item.command)

    def action_answer(self, command: str | None) -> None:
        if self.is_active:
            self.dismiss(command)

    def _place(self) -> None:
        """As near to its place as the screen allows."""
        menu = self._menus[self._index]
        columns, rows = self.app.size
        title_rows = 1 if menu.title else 0
        widest = max(cell_len(item.title) + cell_len(item.key) for item in menu.items if item)
        width = min(widest + _PADDING + _BORDER, columns)
        height = max(min(len(menu.items) + _BORDER, rows - title_rows), 1)
        self._title.styles.offset = menu.column, menu.row
        self._box.styles.offset = min(menu.column, columns - width), min(menu.row + title_rows, rows - height)
        self._box.styles.width = width
        self._box.styles.height = height

    def _title_at(self, event: events.MouseEvent) -> int | None:
        for index, menu in enumerate(self._menus):
            columns = range(menu.column, menu.column + len(f" {menu.title} "))
            if menu.title and event.screen_y == menu.row and event.screen_x in columns:
                return index
        return None

    def _text_of(self, item: MenuItem | None) -> RowText:
        if item is None:
            return RowText("─" * (self._rows.scrollable_content_region.width - 3), dim=True)
        return RowText(f"{'✓' if item.is_on else ' '} {item.title}", item.key, not item.available)
