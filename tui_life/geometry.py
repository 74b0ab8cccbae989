"""Cells and rectangles of cells. x grows rightwards and y downwards."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_

Cell = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Rect:
    """A rectangle of at least one cell, with its top left cell at (x, y)."""

    x: int
    y: int
    width: int
    height: int

    def __post_init__(self) -> None:
        if self.width < 1 or self.height < 1:
            raise ValueError(f"a rectangle cannot be {self.width} by {self.height} cells")

    @classmethod
    def between(cls, left: int, top: int, right: int, bottom: int) -> Rect | None:
        """The cells from (left, top) up to but not including (right, bottom), if there are any."""
        if left >= right or top >= bottom:
            return None
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> Rect | None:
        """The smallest rectangle that holds the cells, if there are any."""
        listed = list(cells)
        if not listed:
            return None
        xs, ys = zip(*listed, strict=True)
        return cls.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)

    @property
    def right(self) -> int:
        """The first column past the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row below the rectangle."""
        return self.y + self.height

    @property
    def middle(self) -> Cell:
        """Where a side is even, the cell to the right of the centre, or below it."""
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def area(self) -> int:
        return self.width * self.height

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.x < self.width and 0 <= cell[1] - self.y < self.height

    def __and__(self, other: Rect) -> Rect | None:
        """The cells that are in both, if there are any."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect.between(left, top, right, bottom)

    def __or__(self, other: Rect) -> Rect:
        """The smallest rectangle that holds both."""
        left, top = min(self.x, other.x), min(self.y, other.y)
        right, bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        return Rect(left, top, right - left, bottom - top)

    def grown(self, margin: int) -> Rect:
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def with_room(self, least: int, parts: int) -> Rect:
        """With one of so many parts of its size added on each side, or at least so many cells."""
        across = max(least, self.width // parts)
        down = max(least, self.height // parts)
        return Rect(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def moved(self, dx: int, dy: int) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.width, self.height)


def box_around(boxes: Iterable[Rect | None]) -> Rect | None:
    """The smallest rectangle that holds the boxes, if there are any."""
    present = [box for box in boxes if box]
    return reduce(or_, present) if present else None


def level_around(area: Rect) -> int:
    """The least k for which the square of side 2**k centred on the origin holds the area."""
    # Each half of that square is 2**(k - 1) cells wide.
    reach = max(-area.x, -area.y, area.right, area.bottom, 1)
    return (reach - 1).bit_length() + 1
