"""Bounded grids: their notation, and which cell stands in for a neighbour beyond the edge."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tui_life.geometry import Cell, Rect
from tui_life.rules.errors import mistake

_GRID_NAMES = {"P": "plane", "T": "torus", "K": "Klein bottle", "C": "cross-surface", "S": "sphere"}
MAX_SIDE = 2_000_000_000

_SIDE = r"\s*([0-9]{1,12})(\*?)([+-][0-9]{1,12})?(\*?)\s*"
_NOTATION = re.compile(rf"\s*([PTKCS])(?:{_SIDE}(?:[,x]{_SIDE})?)?\s*", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Grid:
    """A grid centred on the origin. A side of 0 is infinite.

    `twist_x` and `shift_x` say what happens to x on crossing the top or bottom edge;
    `twist_y` and `shift_y` what happens to y on crossing the left or right edge.
    """

    kind: str
    width: int
    height: int
    twist_x: bool = False
    twist_y: bool = False
    shift_x: int = 0
    shift_y: int = 0

    def __post_init__(self) -> None:
        if self.kind not in _GRID_NAMES:
            raise ValueError(f"a grid is one of {', '.join(_GRID_NAMES)}")
        if not (0 <= self.width <= MAX_SIDE and 0 <= self.height <= MAX_SIDE):
            raise ValueError(f"a grid's side is at most {MAX_SIDE:,}")
        has_infinite_side = not (self.width and self.height)
        if has_infinite_side and (self.kind not in "PT" or self.shift_x or self.shift_y):
            raise ValueError("only a plane, or a torus with no shift, can have an infinite side")
        if self.kind == "S" and self.width != self.height:
            raise ValueError("a sphere is square")
        if [self.twist_x, self.twist_y].count(True) != (1 if self.kind == "K" else 0):
            raise ValueError("a star marks the twisted side of a Klein bottle, which has exactly one")
        if self.shift_x and self.shift_y:
            raise ValueError("only one side can have a shift")
        shifts_untwisted_side = (self.shift_x and not self.twist_x) or (self.shift_y and not self.twist_y)
        if self.kind != "T" and shifts_untwisted_side:
            raise ValueError("only a torus, or the twisted side of a Klein bottle, can have a shift")

    @classmethod
    def parse(cls, text: str, start: int = 0, least_side: int = 0) -> Grid | None:
        """The grid written in `text` from `start` on, such as `T30,20`; None if it is infinite both ways.

        A side that is written as less than `least_side`, even as 0, is raised to that.
        """
        found = _NOTATION.match(text, start)
        if not found:
            raise mistake(text, start, "a grid starts with P, T, K, C or S, as in T30,20")
        if found.end() < len(text):
            raise mistake(text, found.end(), "a grid is a letter, a width and a height, as in T30,20")
        kind = found[1].upper()
        width, twist_x, shift_x = _side(*found.group(2, 3, 4, 5))
        height, twist_y, shift_y = _side(*found.group(6, 7, 8, 9)) if found[6] else (width, False, 0)
        if found[2]:
            width, height = max(width, least_side), max(height, least_side)
        if kind in "PT" and not width and not height:
            return None
        if kind == "K":
            # Any shift of a twisted side counts as 1, and one on a side of odd length as none.
            twist_y = twist_y or not twist_x
            shift_x = 1 if shift_x and width % 2 == 0 else 0
            shift_y = 1 if shift_y and height % 2 == 0 else 0
        try:
            return cls(kind, width, height, twist_x, twist_y, shift_x, shift_y)
        except ValueError as error:
            raise mistake(text, start, str(error)) from None

    def __str__(self) -> str:
        def side(length: int, twist: bool, shift: int) -> str:
            star = "*" if twist else ""
            return f"{length}{star}{shift:+}" if shift else f"{length}{star}"

        if self.kind == "S":
            return f"S{self.width}"
        across = side(self.width, self.twist_x, self.shift_x)
        down = side(self.height, self.twist_y, self.shift_y)
        return f"{self.kind}{across},{down}"

    @property
    def name(self) -> str:
        return _GRID_NAMES[self.kind]

    @property
    def left(self) -> int:
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    def __contains__(self, cell: Cell) -> bool:
        return not any(self._laps(cell))

    @property
    def bounds(self) -> Rect | None:
        """All its cells, unless a side is infinite."""
        return Rect.between(self.left, self.top, self.left + self.width, self.top + self.height)

    def clip(self, area: Rect) -> Rect | None:
        """The part of the area that lies on the grid."""
        return area & self.stretch(area)

    def stretch(self, area: Rect) -> Rect:
        """The whole grid, or of an infinite strip as much of its length as the area takes up."""
        x, width = (self.left, self.width) if self.width else (area.x, area.width)
        y, height = (self.top, self.height) if self.height else (area.y, area.height)
        return Rect(x, y, width, height)

    def stand_in(self, cell: Cell) -> Cell | None:
        """The cell on the grid whose state is seen at `cell`, or None beyond a dead edge.

        A torus or a Klein bottle tiles the plane. On the others `cell` is at most one step beyond the edge.
        """
        sideways, upright = self._laps(cell)
        if not sideways and not upright:
            return cell
        if self.kind == "P":
            return None
        column, row = cell[0] - self.left, cell[1] - self.top
        if self.kind in "CS" and sideways and upright:  # a corner cell is its own diagonal neighbour
            column, row = column - sideways, row - upright
        elif self.kind == "S":  # the top edge is joined to the left, and the bottom to the right
            column, row = row - upright, column - sideways
        elif self.kind == "T":
            column += upright * self.shift_x
            row += sideways * self.shift_y
        else:  # a Klein bottle is twisted one way, and a cross-surface both ways
            if upright % 2 and not self.twist_y:
                column = self.width - 1 - self.shift_x - column
            if sideways % 2 and not self.twist_x:
                row = self.height - 1 - self.shift_y - row
        if self.width:
            column %= self.width
        if self.height:
            row %= self.height
        return self.left + column, self.top + row

    def _laps(self, cell: Cell) -> tuple[int, int]:
        """How many grids to the right, and how many down, the cell lies."""
        x, y = cell
        sideways = (x - self.left) // self.width if self.width else 0
        upright = (y - self.top) // self.height if self.height else 0
        return sideways, upright


def _side(length: str | None, star: str | None, shift: str | None, late_star: str | None) -> tuple[int, bool, int]:
    """Its length, twist and shift. The star may come before the shift or after it."""
    return int(length or 0), bool(star or late_star), int(shift or 0)
