"""All the arithmetic between cells of the world and characters of the screen."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor, log2

from tui_life.engine import MAX_LEVEL
from tui_life.geometry import Cell, Rect
from tui_life.render.dots import Axis, DotLayout, DotWindow, nearest_in
from tui_life.text import show_count

SQUARES, HALF_BLOCKS, BRAILLE = 0, 1, 2
MIN_ZOOM, MAX_ZOOM = -3, MAX_LEVEL + BRAILLE
STRETCHES = 16  # sizes from one zoom to the next
SMALLEST_TARGET = 4  # pixels; nobody can aim at a smaller cell
_LARGE_NUMBERS = {2: "million", 3: "billion", 4: "trillion"}

Position = tuple[Fraction, Fraction]
"""A place in the world, finer than a cell."""
_CORNER: Position = Fraction(0), Fraction(0)


@dataclass(frozen=True)
class PixelScreen:
    """A terminal that shows images: the size of a character in pixels, and whether the mouse reports pixels."""

    width: int
    height: int
    exact_mouse: bool = True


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
        if (
            not (MIN_ZOOM <= self.zoom <= MAX_ZOOM and 0 <= self.stretch < STRETCHES)
            or min(self.columns, self.rows) < 1
        ):
            raise ValueError(f"no view has zoom {self.zoom}+{self.stretch} and {self.columns}x{self.rows} characters")

    @property
    def character(self) -> tuple[int, int]:
        """The size of a character in points, which are pixels or the dots of braille."""
        return (self.pixels.width, self.pixels.height) if self.pixels else (2, 4)

    @property
    def scale(self) -> int:
        """A dot is 2^scale cells wide."""
        return max(0, self.zoom - self._one_point_zoom)

    @property
    def _one_point_zoom(self) -> int:
        return round(log2(2 * self.character[0]))

    @cached_property
    def _sizes(self) -> tuple[tuple[int | Fraction, int], ...]:
        """For each axis, the points in a dot, and the points by which the view can move."""
        (width, height), stretched = self.character, Fraction(STRETCHES + self.stretch, STRETCHES)
        size = stretched * 2 ** max(0, self._one_point_zoom - self.zoom)
        if self.pixels is None and not self.scale:
            whole = floor(size) // 2 * 2 if self.zoom <= SQUARES else floor(size / stretched)
            return ((whole, whole),) * 2 if whole <= 4 else ((whole, 2), (whole, 2 if whole % 4 else 4))
        if self.pixels and not self.pixels.exact_mouse and self.zoom <= SQUARES:
            # Cells keep to whole characters, so that no click is a guess.
            rows = floor(stretched * 2**-self.zoom)
            return (2 * rows * width, width), (rows * height, height)
        return ((floor(size) if size >= 2 else size, 1),) * 2

    @cached_property
    def layout(self) -> DotLayout:
        axes = []
        lengths = self.columns * self.character[0], self.rows * self.character[1]
        for centre, inset, length, (size, step) in zip((self.x, self.y), self.inset, lengths, self._sizes, strict=True):
            steps = inset * size // step - (length + step - 1) // step // 2
            axes.append(Axis((centre >> self.scale) * size // 1 + steps * step, length, size))
        return DotLayout(axes[0], axes[1], self.scale)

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
        return self.shows_single_cells if self.pixels and self.pixels.exact_mouse else self.zoom <= SQUARES

    @property
    def shows_single_cells(self) -> bool:
        """Whether cells are large enough for the cursor to stand on one."""
        return self.layout.across.size >= SMALLEST_TARGET if self.pixels else self.zoom <= HALF_BLOCKS

    @property
    def has_gaps(self) -> bool:
        """Whether cells in text are larger than two columns."""
        return self.pixels is None and self.layout.across.size > 4

    @property
    def stride(self) -> Cell:
        """The smallest move, in cells, that shows as about a character or as a whole cell."""
        if self.shows_single_cells:
            return 1, 1
        across = 1 << max(self.zoom - 1, 0)
        return across, across if self.pixels else 2 * across

    def describe(self) -> str:
        """The zoom in words for a newcomer."""
        across = self.layout.across
        cells = max(1, across.length // across.size) << self.scale
        thousands = (len(str(min(cells, 10**15))) - 1) // 3
        if name := _LARGE_NUMBERS.get(thousands):
            return f"{cells // 1000**thousands} {name} cells wide"
        return f"{show_count(cells, 7)} cells wide"

    def on_screen(self, column: float, row: float) -> tuple[float, float]:
        """The pointer, or the nearest place to it if it has been dragged off the screen."""
        width, height = self.character
        return min(max(column, 0), self.columns - 1 / width), min(max(row, 0), self.rows - 1 / height)

    def position_at(self, column: float, row: float) -> Position:
        """The place in the world under the pointer, as finely as the view can move."""
        (x, y), across, down = self._point(column, row), self.layout.across, self.layout.down
        (_, step_across), (_, step_down) = self._sizes
        return (
            Fraction(across.start + x - x % step_across << self.scale) / across.size,
            Fraction(down.start + y - y % step_down << self.scale) / down.size,
        )

    def cell_at(self, column: float, row: float) -> Cell:
        """The top left cell under the pointer."""
        x, y = self._point(column, row)
        return self.layout.across.dot_at(x) << self.scale, self.layout.down.dot_at(y) << self.scale

    def cells_at(self, column: float, row: float) -> Rect:
        """All the cells that may be under the pointer."""
        (x, y), dot = self._point(column, row), 1 << self.scale
        first = Rect(*self.cell_at(column, row), dot, dot)
        if self.clickable or (self.pixels and self.pixels.exact_mouse):
            return first
        last = self.layout.across.dot_at(x + self.character[0] - 1), self.layout.down.dot_at(y + self.character[1] - 1)
        return first | Rect(last[0] << self.scale, last[1] << self.scale, dot, dot)

    def character_of(self, cell: Cell) -> tuple[int, int]:
        """The character at the middle of a cell, or left of that and above. It may be off screen."""
        left, top, right, bottom = self.layout.edges(Rect(*cell, 1, 1))
        return (left + right - 1) // 2 // self.character[0], (top + bottom - 1) // 2 // self.character[1]

    def shows(self, area: Rect) -> bool:
        """Whether all of an area is on the screen."""
        left, top, right, bottom = self.layout.edges(area)
        return min(left, top) >= 0 and right <= self.layout.across.length and bottom <= self.layout.down.length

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
        centre = []
        for own, inset, (size, step), wanted, now in zip(
            (self.x, self.y), self.inset, self._sizes, position, self.position_at(column, row), strict=True
        ):
            centre.append(divmod(own + Fraction(inset * size // step * step) / size + wanted - now, 1))
        (x, inset_x), (y, inset_y) = centre
        return replace(self, x=x, y=y, inset=_CORNER if self.scale else (inset_x, inset_y))

    def next_zoom(self, closer: bool) -> int:
        """The next zoom in or out. From a stretched size, one that would look almost the same is passed over."""
        if closer:
            return self.zoom - 1 - (self.stretch > STRETCHES * 3 // 4)
        return self.zoom + (self.stretch < STRETCHES // 4)

    def zoomed(self, zoom: int, about: Cell, pointer: tuple[float, float] | None = None) -> "Viewport":
        """The view at another zoom, with the cell `about` where it was. The pointer keeps its place in that cell."""
        other = replace(self, zoom=min(max(zoom, MIN_ZOOM), MAX_ZOOM), stretch=0)
        if other == self or zoom < MIN_ZOOM == self.zoom:
            return self
        position = about[0] + Fraction(1, 2), about[1] + Fraction(1, 2)
        if pointer is None:
            x, y = self.layout.middle_of(about)
            in_pixels = (x + 0.5) / self.character[0], (y + 0.5) / self.character[1]
            pointer = in_pixels if self.pixels else self.on_screen(*self.character_of(about))
        elif self.zoom < SQUARES or (self.pixels and self.clickable):
            position = self.position_at(*pointer)
        if other.zoom < SQUARES or (other.pixels and other.clickable):
            return other.holding(position, *pointer)
        (x, y), scale = other.cells_at(*pointer).middle, other.scale
        return other.moved((about[0] >> scale) - (x >> scale) << scale, (about[1] >> scale) - (y >> scale) << scale)

    def revealing(self, cell: Cell) -> "Viewport":
        """The view scrolled just enough to show a cell, one stride clear of the edge where there is room."""
        cells, (across, down) = self.cells, self.stride
        dx, dy = _overshoot(cell[0], cells.x, cells.right, across), _overshoot(cell[1], cells.y, cells.bottom, down)
        return moved if cell in (moved := self.moved(dx, dy)).cells else self.centred(cell)

    def fitted(self, area: Rect, closest: int = MIN_ZOOM) -> "Viewport":
        """The closest view that shows the whole area, centred. At the `closest` zoom it is not stretched."""
        view = self._around(area)
        ratio = max(area.width // self.columns, area.height // (2 * self.rows))
        for zoom in range(min(max(ratio.bit_length() - 1, closest) if ratio else closest, MAX_ZOOM), MAX_ZOOM + 1):
            view = replace(view, zoom=zoom, stretch=0)
            if view.shows(area):
                break
        for stretch in range(1, STRETCHES if view.zoom > closest else 0):
            larger = replace(view, stretch=stretch)
            if larger._sizes != view._sizes and larger.shows(area):
                view = larger
        return view

    def _around(self, area: Rect) -> "Viewport":
        x, y = area.middle
        return replace(self, x=x, y=y, inset=(Fraction(area.width % 2, 2), Fraction(area.height % 2, 2)))

    def _point(self, column: float, row: float) -> tuple[int, int]:
        if not (self.pixels and self.pixels.exact_mouse):
            column, row = floor(column), floor(row)
        # A pixel that was divided into a fraction of a character may have been rounded a hair down.
        return floor(column * self.character[0] + 1e-6), floor(row * self.character[1] + 1e-6)


def _overshoot(position: int, start: int, stop: int, stride: int) -> int:
    """How far to scroll, in whole strides, to bring a position between start and stop."""
    if stop - start > 4 * stride:
        start, stop = start + stride, stop - stride
    if position < start:
        return (position - start) // stride * stride
    return max(0, ((position - stop) // stride + 1) * stride)
