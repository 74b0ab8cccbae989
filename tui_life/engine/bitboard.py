"""Steps a compact world as one Python integer, so that small jobs need no compiled code.

Cell (x, y) of the board is bit `y * width + x`: shifting by 1 moves a column, and by `width` a row.
"""

import re
from collections.abc import Set

from tui_life.geometry import Cell, Rect
from tui_life.rules.circuit import next_plane
from tui_life.rules.families.life_like import LifeLike


def evolve(
    cells: Set[Cell], bounds: Rect, family: LifeLike, generation: int, generations: int
) -> tuple[frozenset[Cell], list[int]]:
    """The cells after some generations on the infinite plane, and the population after each."""
    area = bounds.grown(generations)  # nothing outruns light, so no row spills into the next
    left, top, width = area.x, area.y, area.width
    packed = bytearray(area.area // 8 + 1)
    for x, y in cells:
        bit = (y - top) * width + x - left
        packed[bit // 8] |= 1 << (bit % 8)
    board = int.from_bytes(packed, "little")

    def rows(plane: int) -> tuple[int, int, int]:
        return plane << width, plane, plane >> width

    populations = []
    for now in range(generation, generation + generations):
        board = next_plane(family.table_at(now), board << 1, board, board >> 1, rows)
        populations.append(board.bit_count())
    lowest_first = bin(board)[::-1]
    places = (divmod(one.start(), width) for one in re.finditer("1", lowest_first))
    return frozenset([(left + x, top + y) for y, x in places]), populations
