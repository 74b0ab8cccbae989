"""Rows of small moving pictures, each with two lines beneath it, of which one is the current one."""

import textwrap
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.library.film import Film
from tui_life.render.glyphs import draw
from tui_life.render.scene import Scene
from tui_life.render.viewport import SQUARES, Viewport
from tui_life.text.shortening import padded
from tui_life.ui.terminal.strips import strips
from tui_life.ui.themes import Palette

_LEAST_WIDTH = 26
_LEAST_HEIGHT = 9
_CAPTION_LINES = 2
_MOST_ACROSS = _MOST_DOWN = 5


class Card(NamedTuple):
    title: str
    remark: str
    film: Film | None


class Gallery(Widget):
    """It is given only the cards of one page."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"gallery--remark", "gallery--current"}
    DEFAULT_CSS = """
    Gallery {
        & > .gallery--remark { color: $text-muted; }
        & > .gallery--current { background: $primary 25%; color: $foreground; text-style: bold; }
    }
    """

    class Clicked(Message):
        def __init__(self, place: int) -> None:
            super().__init__()
            self.place = place

    class Resized(Message):
        """A page may now hold another number of cards."""

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self._palette = palette
        self.cards: Sequence[Card] = ()
        self._current = 0
        self._frame = 0
        self._when_empty = ""
        self._pictures: dict[tuple[int, int], list[Strip]] = {}  # by the place of the card, and the frame

    @property
    def across(self) -> int:
        return min(max(self.size.width // _LEAST_WIDTH, 1), _MOST_ACROSS)

    @property
    def down(self) -> int:
        return min(max(self.size.height // _LEAST_HEIGHT, 1), _MOST_DOWN)

    @property
    def card_size(self) -> tuple[int, int]:
        return max(self.size.width // self.across, 4), max(self.size.height // self.down, _CAPTION_LINES + 1)

    def show(self, cards: Sequence[Card], current: int, when_empty: str) -> None:
        pairs = enumerate(zip(self.cards, cards, strict=False))
        unchanged = {place for place, (old, new) in pairs if old.film is new.film}
        self._pictures = {
            (place, frame): picture for (place, frame), picture in self._pictures.items() if place in unchanged
        }
        self.cards = cards
        self._current = current
        self._when_empty = when_empty
        self.refresh()

    def next_frame(self) -> None:
        self._frame += 1
        if any(card.film and len(card.film.frames) > 1 for card in self.cards):
            self.refresh()

    def on_resize(self) -> None:
        self._pictures = {}
        self.post_message(self.Resized())

    def on_click(self, event: events.Click) -> None:
        width, height = self.card_size
        column, row = event.x // width, event.y // height
        place = row * self.across + column
        if column < self.across and place < len(self.cards):
            self.post_message(self.Clicked(place))

    def render_line(self, y: int) -> Strip:
        if not self.cards:
            wrapped = textwrap.wrap(self._when_empty, max(self.size.width - 8, 8))
            lines = dict(enumerate(wrapped, start=self.size.height // 3))
            return Strip([Segment(lines.get(y, "").center(self.size.width), self._style("remark"))])
        row, line = divmod(y, self.card_size[1])
        places = range(row * self.across, min((row + 1) * self.across, len(self.cards)))
        joined = Strip.join(self._line_of(place, line) for place in places)
        return joined.adjust_cell_length(self.size.width, self.rich_style)

    def _line_of(self, place: int, line: int) -> Strip:
        width, height = self.card_size
        card = self.cards[place]
        if line < height - _CAPTION_LINES:
            gap = Strip.blank(1, self.rich_style)
            return Strip.join([gap, self._picture(place, width - 2, height - _CAPTION_LINES)[line], gap])
        is_title = line == height - _CAPTION_LINES
        is_current = place == self._current
        marker = "›" if is_current and is_title else " "  # for where colour cannot show the current card
        if is_current:
            style = self._style("current")
        elif is_title:
            style = self.rich_style
        else:
            style = self._style("remark")
        text = card.title if is_title else card.remark
        return Strip([Segment(marker + padded(text, width - 1), style)])

    def _picture(self, place: int, columns: int, rows: int) -> list[Strip]:
        film = self.cards[place].film or Film((World(),), None)
        frame = self._frame % len(film.frames)
        key = place, frame
        if key not in self._pictures:
            view = Viewport().resized(columns, rows).fitted(film.area or Rect(0, 0, 1, 1), SQUARES)
            scene = Scene(film.frames[frame], view, grid=False, pointers=False)
            self._pictures[key] = list(strips(draw(scene, shades=self._palette.shades), self._palette))
        return self._pictures[key]

    def _style(self, name: str) -> Style:
        return self.get_component_rich_style(f"gallery--{name}")
