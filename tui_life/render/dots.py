"""Dots, the squares of cells that a drawing is made of, and where they lie on a screen."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil

import numpy as np
from numpy.typing import NDArray

from tui_life.geometry import Cell, Rect


@dataclass(frozen=True)
class DotWindow:
    """A rectangle of dots, each of which shows a square of 2^scale by 2^scale cells."""

    dots: Rect
    scale: int

    @cached_property
    def cells(self) -> Rect:
        return in_cells(self.dots, self.scale)

    def dot_of(self, cell: Cell) -> tuple[int, int]:
        """The dot that shows a cell, counted from the top left. It may lie outside the window."""
        return (cell[0] >> self.scale) - self.dots.x, (cell[1] >> self.scale) - self.dots.y

    def index_of(self, cell: Cell) -> tuple[int, int]:
        """The row and column of a cell's dot, in an array of the window's dots."""
        column, row = self.dot_of(cell)
        return row, column

    def slices(self, area: Rect) -> tuple[slice, slice]:
        """The rows and columns of dots that show part of an area; empty if it lies outside the window."""
        left, top = self.dot_of((area.x, area.y))
        right, bottom = self.dot_of((area.right - 1, area.bottom - 1))
        return span(top, bottom, self.dots.height), span(left, right, self.dots.width)


@dataclass(frozen=True)
class Axis:
    """The dots along one side of a screen, which is measured in points: pixels, or the dots of braille.

    Think of the whole world drawn with `size` points to a dot. The screen shows `length` points of that, from `start`.
    """

    start: int
    length: int
    size: int | Fraction

    def dot_at(self, point: int) -> int:
        return (self.start + point) // self.size

    def point_of(self, dot: int) -> int:
        """The first point of a dot. It may be off screen."""
        return ceil(dot * self.size) - self.start

    @cached_property
    def first(self) -> int:
        return self.dot_at(0)

    @cached_property
    def count(self) -> int:
        """How many dots show, wholly or in part."""
        return self.dot_at(self.length - 1) - self.first + 1

    def widths(self) -> NDArray[np.intp]:
        """How many points of each of those dots are on the screen."""
        # Lengths are counted in such parts of a point that a dot is a whole number of them.
        parts_in_dot, parts_in_point = self.size.as_integer_ratio()
        parts_off_screen = self.start * parts_in_point - self.first * parts_in_dot
        dot_of_point = (np.arange(self.length) * parts_in_point + parts_off_screen) // parts_in_dot
        return np.bincount(dot_of_point)

    def pairs(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Shares the dots out among pairs of points, for a size from 1 to 2, so that no dot is in two pairs.

        Gives the pair of each dot, and the dot for each point. A pair that has only one dot has it twice.
        """
        widths = self.widths()
        first_point_of_dot = np.cumsum(widths) - widths
        pair_of_dot = first_point_of_dot // 2
        pairs = np.arange(self.length // 2)
        first_dots = pair_of_dot.searchsorted(pairs)
        last_dots = pair_of_dot.searchsorted(pairs, "right") - 1
        return pair_of_dot, np.stack([first_dots, last_dots], axis=1).reshape(-1)


@dataclass(frozen=True)
class DotLayout:
    """Where the dots lie on a screen or in a picture."""

    across: Axis
    down: Axis
    scale: int

    @cached_property
    def window(self) -> DotWindow:
        dots = Rect(self.across.first, self.down.first, self.across.count, self.down.count)
        return DotWindow(dots, self.scale)

    def edges(self, area: Rect) -> tuple[int, int, int, int]:
        """The left and top points of an area, and the first points past it. They may be far off screen."""
        dots = in_dots(area, self.scale)
        left, right = self.across.point_of(dots.x), self.across.point_of(dots.right)
        top, bottom = self.down.point_of(dots.y), self.down.point_of(dots.bottom)
        return left, top, right, bottom

    def edges_of_cell(self, cell: Cell) -> tuple[int, int, int, int]:
        return self.edges(Rect(*cell, 1, 1))

    def middle_of(self, cell: Cell) -> tuple[int, int]:
        """The point at the middle of a cell, or the nearest on the screen."""
        left, top, right, bottom = self.edges_of_cell(cell)
        screen = Rect(0, 0, self.across.length, self.down.length)
        return nearest_in(screen, ((left + right) // 2, (top + bottom) // 2))


def in_dots(area: Rect, scale: int) -> Rect:
    """The dots of 2^scale cells square that show some of an area."""
    left, top = area.x >> scale, area.y >> scale
    last_column, last_row = (area.right - 1) >> scale, (area.bottom - 1) >> scale
    return Rect(left, top, last_column - left + 1, last_row - top + 1)


def in_cells(dots: Rect, scale: int) -> Rect:
    """The cells that some dots of 2^scale cells square show."""
    return Rect(dots.x << scale, dots.y << scale, dots.width << scale, dots.height << scale)


def nearest_in(area: Rect, cell: Cell) -> Cell:
    x, y = cell
    return clamped(x, area.x, area.right - 1), clamped(y, area.y, area.bottom - 1)


def span(first: int, last: int, size: int) -> slice:
    """The part of first..last that lies in 0..size, for numbers of any size."""
    return slice(clamped(first, 0, size), clamped(last + 1, 0, size))


def clamped(number: int, least: int, most: int) -> int:
    return min(max(number, least), most)


def divided_up(number: int, divisor: int) -> int:
    """The quotient, rounded up. It is exact for numbers too large for a float."""
    return -(-number // divisor)
