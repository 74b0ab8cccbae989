"""All the arithmetic between cells of the world and characters of the screen.

There are four units. A cell is one of the world's. A dot is the square of 2^scale cells that is drawn as one. A point
is the smallest thing that the screen can draw: a pixel, or in text one of the eight dots of a braille character. A
character is a column wide and a row tall. Coordinates may be too large for a float, so parts of a cell are fractions.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor, log2
from typing import NamedTuple

from tui_life.engine import MAX_LEVEL
from tui_life.geometry import Cell, Rect
from tui_life.render.dots import Axis, DotLayout, DotWindow, clamped, divided_up, in_cells, nearest_in
from tui_life.text import show_count

SQUARES, HALF_BLOCKS, BRAILLE = 0, 1, 2
MIN_ZOOM = -3
MAX_ZOOM = MAX_LEVEL + BRAILLE
STRETCHES = 16  # sizes from one zoom to the next
SMALLEST_TARGET = 4  # pixels; nobody can aim at a smaller cell
_LARGE_NUMBERS = {"million": 10**6, "billion": 10**9, "trillion": 10**12}
_BRAILLE_CHARACTER = 2, 4  # points across and down
_SQUARE = 4  # points; a cell that is two columns wide and one row tall

Position = tuple[Fraction, Fraction]
"""A place in the world, finer than a cell."""
_CORNER: Position = Fraction(0), Fraction(0)


@dataclass(frozen=True)
class PixelScreen:
    """A terminal that shows images: the size of a character in pixels, and whether the mouse reports pixels."""

    width: int
    height: int
    exact_mouse: bool = True


class _DotSize(NamedTuple):
    """The measures of one axis of a view, in points."""

    dot: int | Fraction
    step: int  # by which the view can move

    def steps_in(self, dots: Fraction) -> int:
        """The points in so many dots, rounded down to whole steps."""
        return dots * self.dot // self.step * self.step


@dataclass(frozen=True)
class Viewport:
    """A window of `columns` x `rows` characters, centred on the cell (x, y).

    Each step of `zoom` halves the size of a cell, in text and in `pixels` alike. In text:

        -1  a cell is four columns wide and two rows tall, with a gap; and so on to MIN_ZOOM
        0   a cell is two columns wide
        1   a cell is half a character
        2   a cell is one of a braille character's eight dots
        2+k such a dot shows 2^k x 2^k cells

    A column or row may have a fraction, where the mouse reports one.
    """

    x: int = 0
    y: int = 0
    zoom: int = SQUARES
    columns: int = 80
    rows: int = 21
    stretch: int = 0  # sixteenths that a fit adds to the size of a cell, as far as the screen can show them
    inset: Position = _CORNER  # how far into the cell (x, y) the centre lies
    pixels: PixelScreen | None = None

    def __post_init__(self) -> None:
        has_size = self.columns >= 1 and self.rows >= 1
        if not (MIN_ZOOM <= self.zoom <= MAX_ZOOM and 0 <= self.stretch < STRETCHES and has_size):
            raise ValueError(f"no view has zoom {self.zoom}+{self.stretch} and {self.columns}x{self.rows} characters")

    @property
    def character(self) -> tuple[int, int]:
        """The size of a character in points, which are pixels or the dots of braille."""
        return (self.pixels.width, self.pixels.height) if self.pixels else _BRAILLE_CHARACTER

    @property
    def scale(self) -> int:
        """A dot is 2^scale cells wide."""
        return max(0, self.zoom - self._one_point_zoom)

    @property
    def _one_point_zoom(self) -> int:
        """The zoom at which a cell is one point wide. At zoom 0 it is about two columns wide."""
        return round(log2(2 * self.character[0]))

    @property
    def _has_exact_mouse(self) -> bool:
        return self.pixels is not None and self.pixels.exact_mouse

    @cached_property
    def _sizes(self) -> tuple[_DotSize, _DotSize]:
        """Across and down."""
        factor = Fraction(STRETCHES + self.stretch, STRETCHES)
        unstretched = 2 ** max(0, self._one_point_zoom - self.zoom)
        size = factor * unstretched
        if self.pixels is None and not self.scale:
            # In text only large cells can be stretched, and then by whole half blocks.
            return _sizes_in_text(floor(size) // 2 * 2 if self.zoom <= SQUARES else unstretched)
        if self.pixels and not self.pixels.exact_mouse and self.zoom <= SQUARES:
            # Cells keep to whole characters, so that no click is a guess.
            width, height = self.character
            rows = floor(factor * 2**-self.zoom)
            return _DotSize(2 * rows * width, width), _DotSize(rows * height, height)
        # Dots of several points are all alike. Smaller ones are a mixture of one point and two.
        both = _DotSize(floor(size) if size >= 2 else size, 1)
        return both, both

    @cached_property
    def layout(self) -> DotLayout:
        width, height = self.character
        across, down = self._sizes
        return DotLayout(
            _axis(self.x >> self.scale, self.inset[0], self.columns * width, across),
            _axis(self.y >> self.scale, self.inset[1], self.rows * height, down),
            self.scale,
        )

    @property
    def window(self) -> DotWindow:
        return self.layout.window

    @property
    def cells(self) -> Rect:
        """The cells that show, wholly or in part."""
        return self.window.cells

    @property
    def clickable(self) -> bool:
        """Whether the mouse can point at a single cell."""
        return self.shows_single_cells if self._has_exact_mouse else self.zoom <= SQUARES

    @property
    def shows_single_cells(self) -> bool:
        """Whether cells are large enough for the cursor to stand on one."""
        if self.pixels:
            return self.layout.across.size >= SMALLEST_TARGET
        return self.zoom <= HALF_BLOCKS

    @property
    def has_gaps(self) -> bool:
        """Whether cells in text are larger than two columns."""
        return self.pixels is None and self.layout.across.size > _SQUARE

    @property
    def stride(self) -> Cell:
        """The smallest move, in cells, that shows as about a character or as a whole cell."""
        if self.shows_single_cells:
            return 1, 1
        across = 1 << max(self.zoom - 1, 0)
        down = across if self.pixels else 2 * across
        return across, down

    def describe(self) -> str:
        """The zoom in words for a newcomer."""
        across = self.layout.across
        cells = max(1, across.length // across.size) << self.scale
        for name, unit in _LARGE_NUMBERS.items():
            if unit <= cells < 1000 * unit:
                return f"{cells // unit} {name} cells wide"
        return f"{show_count(cells, 7)} cells wide"

    def on_screen(self, column: float, row: float) -> tuple[float, float]:
        """The pointer, or the nearest place to it if it has been dragged off the screen."""
        width, height = self.character
        last_column = self.columns - 1 / width
        last_row = self.rows - 1 / height
        return min(max(column, 0), last_column), min(max(row, 0), last_row)

    def position_at(self, column: float, row: float) -> Position:
        """The place in the world under the pointer, as finely as the view can move."""
        x, y = self._point(column, row)
        across, down = self._sizes
        return (
            self._position_along(self.layout.across, x - x % across.step),
            self._position_along(self.layout.down, y - y % down.step),
        )

    def _position_along(self, axis: Axis, point: int) -> Fraction:
        dots = Fraction(axis.start + point) / axis.size
        return dots * (1 << self.scale)

    def cell_at(self, column: float, row: float) -> Cell:
        """The top left cell under the pointer."""
        dot = self._dot_at(*self._point(column, row))
        return dot.x, dot.y

    def cells_at(self, column: float, row: float) -> Rect:
        """All the cells that may be under the pointer."""
        x, y = self._point(column, row)
        first = self._dot_at(x, y)
        if self.clickable or self._has_exact_mouse:
            return first
        width, height = self.character
        return first | self._dot_at(x + width - 1, y + height - 1)

    def _dot_at(self, x: int, y: int) -> Rect:
        """The cells of the dot at a point."""
        dot = Rect(self.layout.across.dot_at(x), self.layout.down.dot_at(y), 1, 1)
        return in_cells(dot, self.scale)

    def character_of(self, cell: Cell) -> tuple[int, int]:
        """The character at the middle of a cell, or left of that and above. It may be off screen."""
        left, top, right, bottom = self.layout.edges_of_cell(cell)
        x, y = (left + right - 1) // 2, (top + bottom - 1) // 2
        width, height = self.character
        return x // width, y // height

    def shows(self, area: Rect) -> bool:
        """Whether all of an area is on the screen."""
        left, top, right, bottom = self.layout.edges(area)
        fits_across = left >= 0 and right <= self.layout.across.length
        fits_down = top >= 0 and bottom <= self.layout.down.length
        return fits_across and fits_down

    def has_room_for(self, area: Rect) -> bool:
        return self._around(area).shows(area)

    def clamp(self, cell: Cell) -> Cell:
        """The visible cell nearest to this one."""
        return nearest_in(self.cells, cell)

    def moved(self, dx: int, dy: int) -> "Viewport":
        return replace(self, x=self.x + dx, y=self.y + dy)

    def centred(self, cell: Cell) -> "Viewport":
        return self._around(Rect(*cell, 1, 1))

    def resized(self, columns: int, rows: int) -> "Viewport":
        return replace(self, columns=max(1, columns), rows=max(1, rows))

    def holding(self, position: Position, column: float, row: float) -> "Viewport":
        """The view moved so that a place in the world lies under the pointer."""
        now = self.position_at(column, row)
        across, down = self._sizes
        # The centre as it is drawn is moved by as much as the pointer is off.
        centre_x = self.x + Fraction(across.steps_in(self.inset[0])) / across.dot + position[0] - now[0]
        centre_y = self.y + Fraction(down.steps_in(self.inset[1])) / down.dot + position[1] - now[1]
        inset = _CORNER if self.scale else (centre_x % 1, centre_y % 1)
        return replace(self, x=floor(centre_x), y=floor(centre_y), inset=inset)

    def next_zoom(self, closer: bool) -> int:
        """The next zoom in or out. From a stretched size, one that would look almost the same is passed over."""
        if closer:
            is_almost_the_next = self.stretch > STRETCHES * 3 // 4
            return self.zoom - 2 if is_almost_the_next else self.zoom - 1
        is_hardly_stretched = self.stretch < STRETCHES // 4
        return self.zoom + 1 if is_hardly_stretched else self.zoom

    def zoomed(self, zoom: int, about: Cell, pointer: tuple[float, float] | None = None) -> "Viewport":
        """The view at another zoom, with the cell `about` where it was. The pointer keeps its place in that cell."""
        if self.zoom == MIN_ZOOM and zoom < MIN_ZOOM:
            return self
        other = replace(self, zoom=clamped(zoom, MIN_ZOOM, MAX_ZOOM), stretch=0)
        if other == self:
            return self
        position = about[0] + Fraction(1, 2), about[1] + Fraction(1, 2)
        if pointer is None:
            pointer = self._pointer_on(about)
        elif self._points_inside_cells:
            position = self.position_at(*pointer)
        if other._points_inside_cells:
            return other.holding(position, *pointer)

        # The view moves by whole dots, until the dot of `about` is under the pointer.
        x, y = other.cells_at(*pointer).middle
        scale = other.scale
        dots_across = (about[0] >> scale) - (x >> scale)
        dots_down = (about[1] >> scale) - (y >> scale)
        return other.moved(dots_across << scale, dots_down << scale)

    @property
    def _points_inside_cells(self) -> bool:
        """Whether the mouse can point at different places in one cell."""
        return self.zoom < SQUARES or (self.pixels is not None and self.clickable)

    def _pointer_on(self, cell: Cell) -> tuple[float, float]:
        """The column and row of a pointer at the middle of a cell, or as near as it can be."""
        if not self.pixels:
            return self.on_screen(*self.character_of(cell))
        x, y = self.layout.middle_of(cell)
        return (x + 0.5) / self.pixels.width, (y + 0.5) / self.pixels.height

    def revealing(self, cell: Cell) -> "Viewport":
        """The view scrolled just enough to show a cell, one stride clear of the edge where there is room."""
        visible = self.cells
        across, down = self.stride
        dx = _overshoot(cell[0], visible.x, visible.right, across)
        dy = _overshoot(cell[1], visible.y, visible.bottom, down)
        scrolled = self.moved(dx, dy)
        return scrolled if cell in scrolled.cells else self.centred(cell)

    def fitted(self, area: Rect, closest: int = MIN_ZOOM) -> "Viewport":
        """The closest view that shows the whole area, centred. At the `closest` zoom it is not stretched."""
        view = self._around(area)
        for zoom in range(self._first_zoom_to_try(area, closest), MAX_ZOOM + 1):
            view = replace(view, zoom=zoom, stretch=0)
            if view.shows(area):
                break
        if view.zoom <= closest:
            return view
        for stretch in range(1, STRETCHES):
            larger = replace(view, stretch=stretch)
            if larger._sizes != view._sizes and larger.shows(area):
                view = larger
        return view

    def _first_zoom_to_try(self, area: Rect, closest: int) -> int:
        """No closer zoom can show the area. Starting from here saves trying hundreds for a huge one."""
        cells_to_a_half_block = max(area.width // self.columns, area.height // (2 * self.rows))
        zoom = closest
        if cells_to_a_half_block:
            zoom = max(zoom, cells_to_a_half_block.bit_length() - 1)
        return min(zoom, MAX_ZOOM)

    def _around(self, area: Rect) -> "Viewport":
        x, y = area.middle
        inset = Fraction(area.width % 2, 2), Fraction(area.height % 2, 2)
        return replace(self, x=x, y=y, inset=inset)

    def _point(self, column: float, row: float) -> tuple[int, int]:
        """The point under the pointer."""
        if not self._has_exact_mouse:
            column, row = floor(column), floor(row)
        width, height = self.character
        # A pixel that was divided into a fraction of a character may have been rounded slightly down.
        return floor(column * width + 1e-6), floor(row * height + 1e-6)


def _sizes_in_text(points: int) -> tuple[_DotSize, _DotSize]:
    """Small cells move by whole cells. Large ones move by columns, and by rows or else half rows."""
    if points <= _SQUARE:
        return _DotSize(points, points), _DotSize(points, points)
    column, row = _BRAILLE_CHARACTER
    step_down = row if points % row == 0 else row // 2
    return _DotSize(points, column), _DotSize(points, step_down)


def _axis(centre_dot: int, inset: Fraction, length: int, size: _DotSize) -> Axis:
    """The axis of `length` points whose middle lies `inset` of the way into a dot."""
    centre = floor(centre_dot * size.dot) + size.steps_in(inset)
    half_length = divided_up(length, size.step) // 2 * size.step
    return Axis(centre - half_length, length, size.dot)


def _overshoot(position: int, start: int, stop: int, stride: int) -> int:
    """How far to scroll, in whole strides, to bring a position between start and stop."""
    if stop - start > 4 * stride:
        start, stop = start + stride, stop - stride
    if position < start:
        return (position - start) // stride * stride
    if position >= stop:
        return ((position - stop) // stride + 1) * stride
    return 0
