"""A list that draws only the rows on screen, so that ten thousand cost no more than ten."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui_life.text.shortening import padded, shortened

T = TypeVar("T")

_AROUND_A_ROW = 3  # columns: the marker, and a space at each end
_BEFORE_A_REMARK = 2
_SHORTEST_REMARK = 16

MOVES = [Binding(key, f"move('{key}')", show=False) for key in ("up", "down", "pageup", "pagedown")]
"""Rows never have the focus, so their screen binds these, and its `action_move` hands them to `Rows.move`."""


class RowText(NamedTuple):
    """A row's title and the remark at its right. Both are plain, printable text."""

    title: str
    remark: str = ""
    dim: bool = False


class Rows(ScrollView, Generic[T], can_focus=False):
    """A click goes to a row and a second chooses it, unless the bar follows the pointer and `one_click` does."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--remark", "rows--current", "rows--dim"}
    DEFAULT_CSS = """
    Rows {
        overflow-x: hidden;
        overflow-y: auto;
        scrollbar-background: $surface;
        & > .rows--remark { color: $text-muted; }
        & > .rows--dim { color: $foreground 45%; }
        & > .rows--current { background: $primary 25%; color: $foreground; text-style: bold; }
    }
    """

    class Moved(Message):
        """The user went to another row."""

    class Chosen(Message):
        """The user chose the current row by mouse."""

    def __init__(self, label: Callable[[T], RowText], *, one_click: bool = False) -> None:
        super().__init__()
        self._label = label
        self._one_click = one_click
        self.items: Sequence[T] = ()
        self.index: int | None = None

    @property
    def current(self) -> T | None:
        return None if self.index is None else self.items[self.index]

    def show(self, items: Sequence[T], index: int | None = 0) -> None:
        self.items = items
        self.index = index if items else None
        self.virtual_size = Size(1, len(items))
        self._reveal()
        self.refresh()

    def renew(self, items: Sequence[T], index: int) -> None:
        """For a list that grows while it is read: it scrolls only to keep the current row where it is on screen."""
        shift = index - (self.index or 0)
        self.items = items
        self.index = index if items else None
        self.virtual_size = Size(1, len(items))
        if shift and (self.scroll_offset.y or index >= self.size.height):
            self.scroll_to(y=self.scroll_offset.y + shift, animate=False, force=True, immediate=True)
        self.refresh()

    def move(self, key: str) -> None:
        page = max(self.size.height - 1, 1)
        by = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}[key]
        if not self.items:
            return
        index = 0 if self.index is None else self.index + by
        self._go_to(min(max(index, 0), len(self.items) - 1))

    def on_resize(self) -> None:
        self._reveal()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        index = self.scroll_offset.y + event.y
        if self._one_click and index != self.index and 0 <= index < len(self.items):
            self._go_to(index)

    def on_click(self, event: events.Click) -> None:
        index = self.scroll_offset.y + event.y
        if index < len(self.items):
            chosen = self._one_click or index == self.index
            self._go_to(index)
            if chosen:
                self.post_message(self.Chosen())

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y
        width = self.scrollable_content_region.width
        if index >= len(self.items) or width < 4:
            return Strip.blank(width, self.rich_style)
        title, remark, dim = self._label(self.items[index])
        if index == self.index:
            marker = "›"  # for where colour cannot show the current row
            style = remark_style = self.get_component_rich_style("rows--current")
        else:
            marker = " "
            style = self.get_component_rich_style("rows--dim") if dim else self.rich_style
            remark_style = self.get_component_rich_style("rows--remark")
        # The remark gives way to the title.
        room_for_both = width - _AROUND_A_ROW
        room = room_for_both - cell_len(title) - _BEFORE_A_REMARK
        shows_remark = remark and room >= min(cell_len(remark), _SHORTEST_REMARK)
        remark = shortened(remark, room) if shows_remark else ""
        title = padded(title, room_for_both - cell_len(remark))
        return Strip([Segment(f"{marker} {title}", style), Segment(f"{remark} ", remark_style)])

    def _go_to(self, index: int) -> None:
        left = self.index
        self.index = index
        self._reveal()  # scrolling redraws every row; otherwise two will do
        self.refresh_line(left or 0)
        self.refresh_line(index)
        self.post_message(self.Moved())

    def _reveal(self) -> None:
        if self.size.height:
            self.scroll_to_region(Region(0, self.index or 0, 1, 1), animate=False, force=True, immediate=True)
