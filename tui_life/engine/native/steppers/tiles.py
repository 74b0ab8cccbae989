"""Kernels that step cells in tiles of 64x64, skipping the rows that have come to rest.

A tile has one sheet of rows for even generations and one for odd. Row 0 and row 65 of a sheet are copies of
the nearest rows of the tiles above and below. A generation overwrites the one before last, and a row sleeps
while nothing around it differs from two generations ago. So still lifes and blinkers cost nothing.
Rows are stepped in bands of 8, each starting at the first row that is still awake, so a glider takes one.

With more than two states there is such a pair of sheets for each bit of a state.

Tile 0 stands for every missing neighbour and stays empty. A tile exists wherever a cell has lived beside it.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tui_life.engine.native.jit.circuit_code import BAND_ROWS, EAST_EDGE, SHEET_ROWS, WEST_EDGE
from tui_life.engine.native.jit.compiling import (
    Ids,
    Integers,
    Items,
    Record,
    Word,
    call,
    count_ones,
    inner,
    lowest_one,
    outlined,
    records,
    signed,
    word,
)
from tui_life.engine.native.tree.pool import UNKNOWN, mix

TILE_LEVEL = 6
EXTRA_WORK = 16
"""The bit from which the result of a rule's `step_band` counts its work beyond one band."""
SIDE = 64
NORTH, WEST, EAST, SOUTH = 1, 3, 5, 7  # places in `around`
_TOP, _BOTTOM, _BAND = word(1), word(2 ** (SIDE - 1)), word(2**BAND_ROWS - 1)

SHEET = np.dtype([("rows", "u8", SHEET_ROWS)], align=True)
Sheets = Annotated[Items, records(SHEET)]
TILE = np.dtype(
    [
        ("awake", "u8"),  # a bit for each row to be stepped next
        ("changed", "u8", 3),  # the rows that its last step changed: at its west edge, anywhere, at its east edge
        ("around", "u4", 9),  # the 3x3 block of tiles, by rows
        ("node", "u4", 2),  # for each sheet: its node in the store, or UNKNOWN
        ("in_tree", "u4"),  # its node in the stepper's tree
        ("population", "u2", 2),  # for each sheet, when counting
    ],
    align=True,
)
PLACE = np.dtype([("x", "i8"), ("y", "i8")], align=True)  # the top left cell
STATE = np.dtype(
    [
        *[
            (name, "i8")
            for name in ("count", "changed", "bordering", "waiting", "parity", "age", "full", "bands", "visits")
        ],
        *[(name, "i8") for name in ("top", "bottom", "crowd")],  # see `Zone`
        *[(name, "i8") for name in ("step_band", "rule_data", "planes", "live_planes")],  # see `RuleCode`
    ],
    align=True,
)


class Tiles(NamedTuple):
    sheets: Annotated[Items, records(SHEET, 3)]
    """By parity, then tile, then plane."""
    each: Annotated[Items, records(TILE)]
    places: Annotated[Items, records(PLACE)]
    slots: Ids
    """A hash table from place to tile; its size is a power of two."""
    waiting: Ids
    """The tiles with a row awake for the next generation. It starts with those that the last one `changed`."""
    bordering: Ids
    """The tiles whose last changes can be seen from another tile."""
    populations: Integers
    """By parity, when counting."""
    state: Annotated[Items, records(STATE)]


@inner
def _slot(tiles: Tiles, x: int, y: int) -> Word:
    last = word(len(tiles.slots) - 1)
    slot = mix(word(x), word(y)) >> word(32) & last
    while tiles.slots[slot] and (tiles.places[tiles.slots[slot]].x != x or tiles.places[tiles.slots[slot]].y != y):
        slot = (slot + word(1)) & last
    return slot


@outlined
def tile_at(tiles: Tiles, x: int, y: int) -> int:
    """The tile with this top left cell, made if need be. With no room it is 0, and the tiles are marked full."""
    slot, state = _slot(tiles, x, y), tiles.state[0]
    if tiles.slots[slot]:
        return signed(tiles.slots[slot])
    if state.count == len(tiles.each):
        state.full = True
        return 0
    made = signed(state.count)
    state.count += 1
    tiles.slots[slot] = made
    tiles.places[made].x, tiles.places[made].y = x, y
    for k in range(9):
        neighbour = tiles.slots[_slot(tiles, x + SIDE * (k % 3 - 1), y + SIDE * (k // 3 - 1))]
        tiles.each[made].around[k] = neighbour
        if neighbour:
            tiles.each[neighbour].around[8 - k] = made
    return made


@inner
def wake_rows(tiles: Tiles, tile: Word, rows: Word) -> None:
    before, state = tiles.each[tile].awake, tiles.state[0]
    tiles.each[tile].awake = before | rows
    tiles.waiting[word(state.waiting)] = tile
    state.waiting += before == 0  # as good as random, so no branch


@inner
def _wake(tiles: Tiles, tile: int, k: int, rows: Word) -> Word:
    """Wake some rows of neighbour k, and give that tile."""
    neighbour = word(tiles.each[word(tile)].around[k])
    if neighbour == 0:
        place = tiles.places[word(tile)]
        neighbour = word(tile_at(tiles, place.x + SIDE * (k % 3 - 1), place.y + SIDE * (k // 3 - 1)))
    wake_rows(tiles, neighbour, rows)
    return neighbour


@inner
def and_beside(rows: Word) -> Word:
    """Each row with the one above and the one below: ..1....1 gives .111..11"""
    return rows << word(1) | rows | rows >> word(1)


@inner
def _copy_row(sheets: Items, tile: Word, row: int, into_tile: Word, into_row: int) -> None:
    sheets[into_tile, 0].rows[into_row] = sheets[tile, 0].rows[row]  # apart from the loop, which Life then skips
    for plane in range(1, sheets.shape[1]):
        sheets[into_tile, word(plane)].rows[into_row] = sheets[tile, word(plane)].rows[row]


@inner
def reaches_border(tile: Record) -> bool:
    return bool(tile.changed[0] | tile.changed[2] | tile.changed[1] & (_TOP | _BOTTOM))


@inner
def wake_neighbours(tiles: Tiles, tile: int, parity: int, west: Word, anywhere: Word, east: Word) -> None:
    """Tell the tiles around which rows of a sheet changed: wake theirs, and refresh their copies of its own."""
    sheets = tiles.sheets[word(parity)]
    if anywhere & _TOP:
        _copy_row(sheets, word(tile), 1, _wake(tiles, tile, NORTH, _BOTTOM), SIDE + 1)
    if anywhere & _BOTTOM:
        _copy_row(sheets, word(tile), SIDE, _wake(tiles, tile, SOUTH, _TOP), 0)
    _wake_side(tiles, tile, WEST, west)
    _wake_side(tiles, tile, EAST, east)


@inner
def _wake_side(tiles: Tiles, tile: int, side: int, changed: Word) -> None:
    if changed:
        _wake(tiles, tile, side, and_beside(changed))
        if changed & _TOP:
            _wake(tiles, tile, side - 3, _BOTTOM)
        if changed & _BOTTOM:
            _wake(tiles, tile, side + 3, _TOP)


@inner
def step_tile(tiles: Tiles, index: int) -> int:
    """Step the awake rows of a tile into its other sheet, and wake those beside a change. Gives the bands done."""
    tile, state = tiles.each[word(index)], tiles.state[0]
    parity, awake, bands = state.parity, tile.awake, 0
    clock = parity + 2 * state.age
    now, into = tiles.sheets[word(parity)], tiles.sheets[word(1 - parity), word(index), 0]
    sheets = now[tile.around[WEST], 0], now[word(index), 0], now[tile.around[EAST], 0]
    # The first generation was loaded, not computed, so the rule of sleep holds only from the third.
    west, anywhere, east = word(0), awake if state.age == 0 else word(0), word(0)
    while awake:
        first = word(min(lowest_one(awake), SIDE - BAND_ROWS))
        changes = call(state.step_band, (*sheets, into, first, clock, awake, state.rule_data))
        awake &= ~(_BAND << first)
        rows = (changes & _BAND) << first
        anywhere |= rows
        west |= rows if changes & word(WEST_EDGE) else word(0)
        east |= rows if changes & word(EAST_EDGE) else word(0)
        bands += 1 + signed(changes >> word(EXTRA_WORK))
    tile.changed[0], tile.changed[1], tile.changed[2] = west, anywhere, east
    tile.awake, tile.node[word(1 - parity)] = and_beside(anywhere), UNKNOWN
    return bands


@inner
def is_own(tiles: Tiles, tile: int) -> bool:
    """Whether a tile is in its zone, and not in a margin."""
    return bool(tiles.state[0].top <= tiles.places[word(tile)].y < tiles.state[0].bottom)


@inner
def cells_in_row(sheets: Sheets, planes: int, r: int) -> Word:
    """The cells of row r that have a bit in any of the first planes."""
    cells = word(0)
    for plane in range(planes):
        cells |= sheets[word(plane)].rows[word(r + 1)]
    return cells


@inner
def recount(tiles: Tiles, tile: Record, parity: int, sheets: Sheets) -> None:
    population, planes = 0, tiles.state[0].live_planes
    for r in range(SIDE):
        population += count_ones(sheets[0].rows[r + 1] if planes == 1 else cells_in_row(sheets, planes, r))
    tiles.populations[parity] += population - tile.population[parity]
    tile.population[parity] = population
