"""Cells as the bits of one integer, which tells in a microsecond whether two patterns lie close to each other."""

from collections.abc import Iterable
from typing import NamedTuple

from tui_life.geometry import Cell


class Footprint(NamedTuple):
    """Cell (x, y) is bit `y * width + x - first`.

    Cells that lie a whole width apart share bits with the next row. So two footprints may seem to touch when they do
    not, but never the other way round.
    """

    bits: int
    first: int
    width: int

    @classmethod
    def of(cls, cells: Iterable[Cell], width: int) -> "Footprint":
        numbers = [y * width + x for x, y in cells]
        first = min(numbers, default=0)
        packed = bytearray((max(numbers, default=0) - first) // 8 + 1)
        for number in numbers:
            packed[(number - first) >> 3] |= 1 << ((number - first) & 7)
        return cls(int.from_bytes(packed, "little"), first, width)

    def grown(self, margin: int) -> "Footprint":
        bits = self.bits
        for shift in (1, self.width):
            for _ in range(2 * margin):
                bits |= bits << shift
        return Footprint(bits, self.first - margin * (self.width + 1), self.width)

    def touches(self, other: "Footprint", dx: int, dy: int) -> bool:
        """Whether it shares a cell with the other, once that is moved."""
        shift = other.first + dy * self.width + dx - self.first
        return bool(self.bits >> shift & other.bits if shift >= 0 else self.bits & other.bits >> -shift)
