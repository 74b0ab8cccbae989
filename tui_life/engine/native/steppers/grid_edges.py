"""The edge of a bounded grid, for the tile stepper.

The ring of cells just outside the grid holds *ghosts*: copies of the cells that stand in for them, such as
those at the opposite edge of a torus. A tile on the edge is stepped like any other, and its cells outside the
grid are then put back as they were. Each change to a cell on the edge is copied to its ghosts, which wakes
the rows beside them. A plane has no ghosts, so its ring stays empty.

Which cell has which ghosts is worked out once for each grid, as a few *seams*. So the kernels treat all grids
alike.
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
        ghost_rows = (box.y - 1, box.bottom) if grid.height else ()
        ghost_columns = (box.x - 1, box.right) if grid.width else ()
        for y in ghost_rows:
            seams += _seams_along(grid, (box.x, y), (1, 0), box.width)
            for x in ghost_columns:  # the corners
                seams += _seams_along(grid, (x, y), (1, 0), 1)
        for x in ghost_columns:
            seams += _seams_along(grid, (x, box.y), (0, 1), box.height)
    return np.array([(box.x, box.y, box.right, box.bottom)], BOX), np.array(seams, SEAM)


def _seams_along(grid: Grid, ghost: Cell, along: Cell, length: int) -> Iterator[tuple[int, ...]]:
    """The seams of a line of ghosts: more than one where a shift wraps their stand-ins round."""

    def stand_in(i: int) -> Cell:
        cell = grid.stand_in((ghost[0] + i * along[0], ghost[1] + i * along[1]))
        assert cell
        return cell

    x, y = stand_in(0)
    dx, dy = along
    if length > 1:
        next_x, next_y = stand_in(1)
        if abs(next_x - x) + abs(next_y - y) == 1:
            dx, dy = next_x - x, next_y - y
    # The seam ends at the first stand-in that is not in line with those before it.
    straight = bisect_left(range(length), True, key=lambda i: stand_in(i) != (x + i * dx, y + i * dy))
    yield x, y, dx, dy, *ghost, *along, straight
    if straight < length:
        rest = ghost[0] + straight * along[0], ghost[1] + straight * along[1]
        yield from _seams_along(grid, rest, along, length - straight)


@inner
def touches_edge(box: Record, place: Record) -> bool:
    """Whether a tile has any cell on the edge of the grid, or beyond it."""
    inside_across = box.left < place.x and place.x + SIDE < box.right
    return not (inside_across and box.top < place.y and place.y + SIDE < box.bottom)


@inner
def _bits_below(count: int) -> Word:
    """A word whose lowest `count` bits are set."""
    if count <= 0:
        return word(0)
    return ~word(0) >> word(SIDE - min(count, SIDE))


@outlined
def blend(box: Record, place: Record, inside: Sheets, outside: Sheets, into: Sheets) -> None:
    """Fill a tile's own rows from `inside` where they lie on the grid, and from `outside` elsewhere."""
    columns = _bits_below(box.right - place.x) & ~_bits_below(box.left - place.x)
    top = min(max(box.top - place.y, 0), SIDE)
    bottom = min(max(box.bottom - place.y, 0), SIDE)
    for plane in range(len(into)):
        inside_rows = inside[word(plane)].rows
        outside_rows = outside[word(plane)].rows
        rows = into[word(plane)].rows
        for r in range(1, SIDE + 1):
            on_grid = columns if top < r <= bottom else word(0)
            rows[r] = (inside_rows[r] & on_grid) | (outside_rows[r] & ~on_grid)


@inner
def _set_ghost(tiles: Tiles, parity: int, plane: int, x: int, y: int, alive: Word) -> None:
    tile = tile_at(tiles, x & -SIDE, y & -SIDE)
    column, r = word(x & (SIDE - 1)), y & (SIDE - 1)
    if tile:
        rows = tiles.sheets[parity, tile, plane].rows
        rows[r + 1] = (rows[r + 1] & ~(word(1) << column)) | (alive << column)
        changed = word(1) << word(r)
        at_west = changed if column == 0 else word(0)
        at_east = changed if column == SIDE - 1 else word(0)
        wake_rows(tiles, word(tile), and_beside(changed))
        wake_neighbours(tiles, tile, parity, at_west, changed, at_east)


@outlined
def _copy_to_ghosts(tiles: Tiles, edges: Edges, parity: int, plane: int, x: int, y: int, alive: Word) -> None:
    for seam in edges.seams:
        i = (x - seam.x) * seam.dx + (y - seam.y) * seam.dy  # how far along the seam the cell would be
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
        cell = (sheet.rows[r + 1] >> word(at)) & word(1)
        line |= cell << word(r)
    return line


@outlined
def update_ghosts(tiles: Tiles, edges: Edges, tile: int, parity: int, inside: Sheets) -> None:
    """Copy the changes on a tile's part of the edge, given sheets of only its cells that are on the grid."""
    box = edges.box[0]
    place = tiles.places[tile]
    # The rows and columns of the tile in which the grid's top, bottom, left and right edges lie, if they do.
    lines = box.top - place.y, box.bottom - 1 - place.y, box.left - place.x, box.right - 1 - place.x
    for side in range(4):
        at = signed(lines[side])
        if not 0 <= at < SIDE:
            continue
        upright = side >= 2
        for plane in range(len(inside)):
            line = _line(inside[plane], upright, at)
            copied = edges.copied[tile, plane].lines
            changed = line ^ copied[parity, side]
            copied[parity, side] = line
            while changed:
                i = lowest_one(changed)
                changed &= changed - word(1)
                x, y = (at, i) if upright else (i, at)
                alive = (line >> word(i)) & word(1)
                _copy_to_ghosts(tiles, edges, parity, plane, place.x + x, place.y + y, alive)
