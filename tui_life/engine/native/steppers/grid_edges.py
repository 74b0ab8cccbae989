"""The edge of a bounded grid, for the tile stepper.

The ring of cells just outside the grid holds ghosts: copies of the cells that stand in for them.
Stepping leaves all outside cells alone, and a change to a cell on the edge is copied to its ghosts.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from tui_life.engine.native.jit.compiling import (
    Array,
    Items,
    Record,
    Word,
    inner,
    lowest_one,
    outlined,
    records,
    signed,
    word,
)
from tui_life.engine.native.steppers.tiles import SIDE, Sheets, Tiles, and_beside, tile_at, wake_neighbours, wake_rows
from tui_life.geometry import Cell, Rect
from tui_life.rules.grid import Grid

FAR = 2**61
"""Stands for the ends of an infinite side."""

BOX = np.dtype([(name, "i8") for name in ("left", "top", "right", "bottom")], align=True)
# A straight run of edge cells from (x, y), whose ghosts lie in a straight run from (ghost_x, ghost_y).
SEAM = np.dtype(
    [(name, "i8") for name in ("x", "y", "dx", "dy", "ghost_x", "ghost_y", "ghost_dx", "ghost_dy", "length")],
    align=True,
)
# For each sheet of a tile: its part of the top, bottom, left and right edge, as last copied to the ghosts.
COPIED = np.dtype([("lines", "u8", (2, 4))], align=True)


class Edges(NamedTuple):
    box: Annotated[Items, records(BOX)]
    """The grid, or nothing on the infinite plane."""
    seams: Annotated[Items, records(SEAM)]
    copied: Annotated[Items, records(COPIED, 2)]
    """By tile, then plane."""


def edges_of(grid: Grid | None, tiles: int, planes: int) -> Edges:
    if grid is None:
        return Edges(np.zeros(0, BOX), np.zeros(0, SEAM), np.zeros((0, 0), COPIED))
    return Edges(*_box_and_seams(grid), np.zeros((tiles, planes), COPIED))


@lru_cache(maxsize=16)
def _box_and_seams(grid: Grid) -> tuple[Array, Array]:
    box = grid.clip(Rect(-FAR, -FAR, 2 * FAR, 2 * FAR))
    assert box
    seams: list[tuple[int, ...]] = []
    if grid.kind != "P":
        for y in (box.y - 1, box.bottom) if grid.height else ():
            seams += _seams_along(grid, (box.x, y), (1, 0), box.width)
            for x in (box.x - 1, box.right) if grid.width else ():
                seams += _seams_along(grid, (x, y), (1, 0), 1)
        for x in (box.x - 1, box.right) if grid.width else ():
            seams += _seams_along(grid, (x, box.y), (0, 1), box.height)
    return np.array([(box.x, box.y, box.right, box.bottom)], BOX), np.array(seams, SEAM)


def _seams_along(grid: Grid, ghost: Cell, along: Cell, length: int) -> Iterator[tuple[int, ...]]:
    """The seams of a line of ghosts: more than one where a shift wraps their stand-ins round."""

    def stand_in(i: int) -> Cell:
        cell = grid.stand_in((ghost[0] + i * along[0], ghost[1] + i * along[1]))
        assert cell
        return cell

    x, y = stand_in(0)
    dx, dy = (stand_in(1)[0] - x, stand_in(1)[1] - y) if length > 1 else along
    dx, dy = (dx, dy) if abs(dx) + abs(dy) == 1 else along
    straight = bisect_left(range(length), True, key=lambda i: stand_in(i) != (x + i * dx, y + i * dy))
    yield x, y, dx, dy, *ghost, *along, straight
    if straight < length:
        rest = ghost[0] + straight * along[0], ghost[1] + straight * along[1]
        yield from _seams_along(grid, rest, along, length - straight)


@inner
def touches_edge(box: Record, place: Record) -> bool:
    inside = box.left < place.x and place.x + SIDE < box.right and box.top < place.y and place.y + SIDE < box.bottom
    return not inside


@inner
def _bits_below(count: int) -> Word:
    return word(0) if count <= 0 else ~word(0) >> word(SIDE - min(count, SIDE))


@outlined
def blend(box: Record, place: Record, inside: Sheets, outside: Sheets, into: Sheets) -> None:
    """Fill a tile's own rows from some sheets on the grid, and from others off it."""
    columns = _bits_below(box.right - place.x) & ~_bits_below(box.left - place.x)
    top, bottom = min(max(box.top - place.y, 0), SIDE), min(max(box.bottom - place.y, 0), SIDE)
    for plane in range(len(into)):
        ins, outs, rows = inside[word(plane)].rows, outside[word(plane)].rows, into[word(plane)].rows
        for r in range(1, SIDE + 1):
            mask = columns if top < r <= bottom else word(0)
            rows[r] = ins[r] & mask | outs[r] & ~mask


@inner
def _set_ghost(tiles: Tiles, parity: int, plane: int, x: int, y: int, alive: Word) -> None:
    tile, column, r = tile_at(tiles, x & -SIDE, y & -SIDE), word(x & SIDE - 1), y & SIDE - 1
    if tile:
        rows, bit = tiles.sheets[parity, tile, plane].rows, word(1) << column
        rows[r + 1] = rows[r + 1] & ~bit | alive << column
        row, none = word(1) << word(r), word(0)
        wake_rows(tiles, word(tile), and_beside(row))
        wake_neighbours(tiles, tile, parity, row if column == 0 else none, row, row if column == SIDE - 1 else none)


@outlined
def _copy_to_ghosts(tiles: Tiles, edges: Edges, parity: int, plane: int, x: int, y: int, alive: Word) -> None:
    for seam in edges.seams:
        i = (x - seam.x) * seam.dx + (y - seam.y) * seam.dy
        if 0 <= i < seam.length and x == seam.x + i * seam.dx and y == seam.y + i * seam.dy:
            ghost_x, ghost_y = seam.ghost_x + i * seam.ghost_dx, seam.ghost_y + i * seam.ghost_dy
            _set_ghost(tiles, parity, plane, ghost_x, ghost_y, alive)


@inner
def _line(sheet: Record, upright: bool, at: int) -> Word:
    """One row or column of a sheet."""
    if not upright:
        return sheet.rows[at + 1]
    line = word(0)
    for r in range(SIDE):
        line |= (sheet.rows[r + 1] >> word(at) & word(1)) << word(r)
    return line


@outlined
def update_ghosts(tiles: Tiles, edges: Edges, tile: int, parity: int, inside: Sheets) -> None:
    """Copy the changes on a tile's part of the edge, given sheets of only its cells that are on the grid."""
    box, place = edges.box[0], tiles.places[tile]
    lines = box.top - place.y, box.bottom - 1 - place.y, box.left - place.x, box.right - 1 - place.x
    for side in range(4):
        at, upright = signed(lines[side]), side >= 2
        for plane in range(len(inside) if 0 <= at < SIDE else 0):
            line, copied = _line(inside[plane], upright, at), edges.copied[tile, plane].lines
            changed, copied[parity, side] = line ^ copied[parity, side], line
            while changed:
                i = lowest_one(changed)
                changed &= changed - word(1)
                x, y = (at, i) if upright else (i, at)
                _copy_to_ghosts(tiles, edges, parity, plane, place.x + x, place.y + y, line >> word(i) & word(1))
