"""Cells as the bits of one integer, which tells in a microsecond whether two patterns lie close to each other."""

from collections.abc import Iterable
from typing import NamedTuple

from tui_life.geometry import Cell


class Footprint(NamedTuple):
    """Cell (x, y) is bit `y * width + x - first`.

    Cells that lie a whole width apart share bits with the next row. So two footprints may seem to touch when
    they do not, but never the other way round.
    """

    bits: int
    first: int
    width: int

    @classmethod
    def of(cls, cells: Iterable[Cell], width: int) -> "Footprint":
        numbers = [y * width + x for x, y in cells]
        first = min(numbers, default=0)
        last = max(numbers, default=0)
        packed = bytearray((last - first) // 8 + 1)
        for number in numbers:
            bit = number - first
            packed[bit >> 3] |= 1 << (bit & 7)
        return cls(int.from_bytes(packed, "little"), first, width)

    def grown(self, margin: int) -> "Footprint":
        """It is smeared right and down by twice the margin, and then begins a margin further up and to the left."""
        bits = self.bits
        for shift in (1, self.width):
            for _ in range(2 * margin):
                bits |= bits << shift
        return Footprint(bits, self.first - margin * (self.width + 1), self.width)

    def touches(self, other: "Footprint", dx: int, dy: int) -> bool:
        """Whether it shares a cell with the other, once that is moved."""
        shift = other.first + dy * self.width + dx - self.first
        if shift >= 0:
            return bool((self.bits >> shift) & other.bits)
        return bool(self.bits & (other.bits >> -shift))
