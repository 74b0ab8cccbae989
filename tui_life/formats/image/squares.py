"""Finds the squares of a picture in which each cell is drawn many pixels wide.

Such a picture changes colour only near the sides of its squares, where there may be lines, gaps or rounded corners:

    |.####.|......|.####.|
    ^^    ^^^    ^^^    ^^   the columns that differ from the one before

So the side of a square is the one by which all those columns, and all such rows, leave remainders that lie closest
together. The rest of each square is of one colour, and stands for the cell.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]

_LEAST_PLAIN = 4  # pixels across the plain middle of a square; real cells seldom fill so large a block
_LARGEST_SIDE = 256
_MOST_CHANGES = 20_000  # more than any picture in squares has, and it bounds the search


class _PlainPart(NamedTuple):
    """The longest stretch of every square, along one axis, in which no colour changes."""

    start: int
    length: int

    @classmethod
    def between(cls, changes: NDArray[np.intp], side: int) -> "_PlainPart":
        places = np.unique(changes % side) if changes.size else np.zeros(1, np.intp)
        lengths = np.diff(places, append=places[0] + side)
        return cls(int(places[lengths.argmax()]), int(lengths.max()))

    def middles(self, side: int) -> slice:
        return slice((self.start + self.length // 2) % side, None, side)


def one_pixel_a_square(pixels: Pixels) -> tuple[Pixels, int] | None:
    """The colour of each square, and the pixels in its side. It is None if the picture is not drawn in squares."""
    rows = np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=1)) + 1
    columns = np.flatnonzero((pixels[:, 1:] != pixels[:, :-1]).any(axis=0)) + 1
    if not 0 < rows.size + columns.size <= _MOST_CHANGES:
        return None
    found = []
    for side in range(_LEAST_PLAIN, min(_LARGEST_SIDE, *pixels.shape) + 1):
        down, across = _PlainPart.between(rows, side), _PlainPart.between(columns, side)
        plain = min(down.length, across.length)
        if plain >= max(_LEAST_PLAIN, side / 2):
            found.append((plain / side, side, down, across))
    if not found:
        return None
    _, side, down, across = max(found)
    return pixels[down.middles(side), across.middles(side)], side
