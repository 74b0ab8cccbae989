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
        self._label, self._one_click = label, one_click
        self.items: Sequence[T] = ()
        self.index: int | None = None

    @property
    def current(self) -> T | None:
        return None if self.index is None else self.items[self.index]

    def show(self, items: Sequence[T], index: int | None = 0) -> None:
        self.items, self.index = items, index if items else None
        self.virtual_size = Size(1, len(items))
        self._reveal()
        self.refresh()

    def renew(self, items: Sequence[T], index: int) -> None:
        """For a list that grows while it is read: it scrolls only to keep the current row where it is on screen."""
        shift = index - (self.index or 0)
        self.items, self.index = items, index if items else None
        self.virtual_size = Size(1, len(items))
        if shift and (self.scroll_offset.y or index >= self.size.height):
            self.scroll_to(y=self.scroll_offset.y + shift, animate=False, force=True, immediate=True)
        self.refresh()

    def move(self, key: str) -> None:
        page = max(self.size.height - 1, 1)
        by = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}[key]
        if self.items:
            self._go_to(0 if self.index is None else min(max(self.index + by, 0), len(self.items) - 1))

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
        index, width = self.scroll_offset.y + y, self.scrollable_content_region.width
        if index >= len(self.items) or width < 4:
            return Strip.blank(width, self.rich_style)
        title, remark, dim = self._label(self.items[index])
        is_current = index == self.index
        kind = "rows--current" if is_current else "rows--dim" if dim else None
        style = self.get_component_rich_style(kind) if kind else self.rich_style
        # The remark gives way to the title, and the marker shows the current row where colour cannot.
        room = width - 5 - cell_len(title)
        remark = shortened(remark, room) if remark and room >= min(cell_len(remark), 16) else ""
        title = padded(title, width - 3 - cell_len(remark))
        remark_style = style if is_current else self.get_component_rich_style("rows--remark")
        return Strip([Segment(f"{'›' if is_current else ' '} {title}", style), Segment(f"{remark} ", remark_style)])

    def _go_to(self, index: int) -> None:
        left, self.index = self.index, index
        self._reveal()  # scrolling redraws every row; otherwise two will do
        self.refresh_line(left or 0)
        self.refresh_line(index)
        self.post_message(self.Moved())

    def _reveal(self) -> None:
        if self.size.height:
            self.scroll_to_region(Region(0, self.index or 0, 1, 1), animate=False, force=True, immediate=True)
