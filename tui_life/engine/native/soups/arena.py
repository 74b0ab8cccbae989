"""The arena: kernels that step one soup in a fixed square, 64 tiles on a side, skipping the tiles at rest.

These are not the tiles of `steppers/tiles.py`. A soup is small, so its tiles have only 24x24 cells, each in a
*sheet* of 32 rows of 32 bits (see `jit/soup_code.py`). They lie in one array, so a tile's neighbours are at
fixed distances from it, and need no table.

A step is four generations, so a tile can *see* four cells into its neighbours. It rests while nothing that it
can see differs from one step ago, so still lifes and blinkers cost nothing. There are two sets of sheets,
which take turns to be the present one. A tile rests only after a step that did not change it, so it is then
the same in both.

A set of tiles is a word for each row of the arena, with a bit for each column.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tui_life.engine.native.jit.compiling import (
    Ids,
    Integers,
    Items,
    Word,
    call,
    inner,
    lowest_one,
    outlined,
    records,
    signed,
    word,
)
from tui_life.engine.native.jit.soup_code import POPULATION, SHEET, SIDE, STRIDE, TILES_IN_A_ROW

ACROSS = 64
TILES = ACROSS * TILES_IN_A_ROW
BORDER = word(1 | (1 << (ACROSS - 1)))
"""The outermost rows or columns, whose tiles are never stepped since they lack neighbours."""

MIDDLE = SIDE * ACROSS // 2 + STRIDE  # so that a soup of 16x16 begins in one tile

PLACE = np.dtype([(name, "i8") for name in ("bit", "x", "y")], align=True)
TILE_SETS = np.dtype([("awake", "u8"), ("used", "u8")], align=True)
COPY = 2
"""In place of a parity: the third set of sheets, which has the cells as they were when tracing began."""
_BYTES_IN_A_SHEET = 4 * SHEET

ARENA_STATE = np.dtype(
    [
        ("step", "i8"),  # the addresses of the machine code that steps a tile, without tracing and with
        ("tracing_step", "i8"),
        ("planes", "i8"),
        ("address", "i8"),  # of the sheets
        ("ground_address", "i8"),
        ("parity", "i8"),  # which set of sheets is the present one
        ("population", "i8"),
        ("visits", "i8"),  # the tiles stepped in this call
        ("awake_rows", "u8"),  # the rows and the columns in which any tile is awake
        ("awake_columns", "u8"),
        ("used_rows", "u8"),  # the rows in which any tile may hold cells
    ],
    align=True,
)


class Arena(NamedTuple):
    state: Annotated[Items, records(ARENA_STATE)]
    rows: Annotated[Items, records(TILE_SETS)]
    sheets: Ids
    """By parity (or COPY), tile, plane and row."""
    ground: Ids
    """One sheet for each tile, with the cells that were occupied while tracing."""
    populations: Integers
    listed: Integers
    """The tiles in hand, each as its row times ACROSS plus its column."""


@inner
def row_of(listed: int) -> int:
    return listed >> 6


@inner
def column_of(listed: int) -> int:
    return listed & (ACROSS - 1)


@inner
def tile_of(listed: int) -> int:
    """Its place in the arrays, whose rows are a little longer than the arena's."""
    return listed + row_of(listed) * (TILES_IN_A_ROW - ACROSS)


@inner
def sheet_of(arena: Arena, parity: int, tile: int) -> int:
    """Where a tile's first sheet begins."""
    return signed((parity * TILES + tile) * arena.state[0].planes * SHEET)


@inner
def place_in_sheet(row: int) -> int:
    """Where one of the tile's own rows lies, in the order `vectors.DEALT`."""
    with_rim = row + STRIDE
    return 4 * (with_rim & 7) + (with_rim >> 3)


@inner
def _wake(arena: Arena, row: int, columns: Word) -> None:
    arena.rows[word(row)].awake |= columns
    arena.state[0].awake_rows |= word(columns != 0) << word(row)
    arena.state[0].awake_columns |= columns


@outlined
def list_used(arena: Arena) -> int:
    """List the tiles that may hold cells, and give their number."""
    rows = arena.state[0].used_rows
    count = 0
    while rows:
        row = lowest_one(rows)
        rows &= rows - word(1)
        columns = arena.rows[row].used
        while columns:
            arena.listed[count] = ACROSS * row + lowest_one(columns)
            columns &= columns - word(1)
            count += 1
    return count


@outlined
def clear(arena: Arena) -> None:
    state = arena.state[0]
    for i in range(list_used(arena)):
        tile = tile_of(arena.listed[i])
        arena.populations[tile] = 0
        for at in range(SHEET):
            arena.ground[word(SHEET * tile + at)] = 0
        for parity in range(3):
            first = sheet_of(arena, parity, tile)
            for at in range(state.planes * SHEET):
                arena.sheets[word(first + at)] = 0
    for row in range(ACROSS):
        arena.rows[row].awake = arena.rows[row].used = 0
    state.awake_rows = state.awake_columns = state.used_rows = state.population = state.parity = 0


@outlined
def place_soup(arena: Arena, bits: Items, places: Items) -> None:
    """Put a soup in the middle of the empty arena. Each place names the bit that decides it."""
    for place in places:
        x, y = place.x + MIDDLE, place.y + MIDDLE
        row, column = signed(word(y) // word(SIDE)), signed(word(x) // word(SIDE))
        at = sheet_of(arena, 0, row * TILES_IN_A_ROW + column) + place_in_sheet(y - SIDE * row)
        arena.sheets[word(at)] |= bits[word(place.bit)] << (STRIDE + x - SIDE * column)
        arena.rows[word(row)].used |= word(1) << word(column)
        arena.state[0].used_rows |= word(1) << word(row)
    _copy(arena, 0, 1)


@outlined
def begin_tracing(arena: Arena) -> None:
    _copy(arena, arena.state[0].parity, COPY)


@outlined
def rewind(arena: Arena) -> None:
    """Go back to the copy. The population is unknown until the next step."""
    for i in range(list_used(arena)):
        arena.populations[tile_of(arena.listed[i])] = 0
    state = arena.state[0]
    for row in range(ACROSS):
        arena.rows[row].awake = 0
    state.population = state.awake_rows = state.awake_columns = 0
    _copy(arena, COPY, 0)
    _copy(arena, COPY, 1)


@outlined
def _copy(arena: Arena, parity: int, into: int) -> None:
    """Copy the cells, and wake each tile that can see any.

    A tile must be awake to be counted, or to leave a trace.
    """
    state = arena.state[0]
    for i in range(list_used(arena)):
        listed = arena.listed[i]
        row, column, tile = row_of(listed), column_of(listed), tile_of(listed)
        source, copy = sheet_of(arena, parity, tile), sheet_of(arena, into, tile)
        for at in range(state.planes * SHEET):
            arena.sheets[word(copy + at)] = arena.sheets[word(source + at)]
        top = anywhere = bottom = 0
        for plane in range(state.planes):
            first = word(source + plane * SHEET)
            for at in range(SHEET):
                anywhere |= arena.sheets[first + word(at)]
            for y in range(STRIDE):
                top |= arena.sheets[first + word(place_in_sheet(y))]
                bottom |= arena.sheets[first + word(place_in_sheet(SIDE - 1 - y))]
        _wake(arena, row - 1, _columns_that_see(top) << word(column - 1))
        _wake(arena, row, _columns_that_see(anywhere) << word(column - 1))
        _wake(arena, row + 1, _columns_that_see(bottom) << word(column - 1))


@inner
def _columns_that_see(cells: int) -> Word:
    """Three bits: whether the tile to the west, this one, and the one to the east can see any cells of a row."""
    west = (cells & ((1 << 2 * STRIDE) - 1)) != 0
    here = cells != 0
    east = (cells >> SIDE) != 0
    return word(west + 2 * here + 4 * east)


@inner
def _take_awake(arena: Arena) -> int:
    """List the awake tiles, from the top, and give their number.

    They are then asleep until they are woken again.
    """
    state = arena.state[0]
    rows = state.awake_rows
    state.used_rows |= rows
    count = 0
    while rows:
        row = lowest_one(rows)
        rows &= rows - word(1)
        sets = arena.rows[word(row)]
        columns = sets.awake
        sets.awake = 0
        sets.used |= columns
        while columns:
            arena.listed[word(count)] = ACROSS * row + lowest_one(columns)
            columns &= columns - word(1)
            count += 1
    return count


@inner
def step(arena: Arena, function: int) -> None:
    """Step the awake tiles, none of which may be on the border."""
    state = arena.state[0]
    count = _take_awake(arena)
    here = state.address + 4 * sheet_of(arena, state.parity, 0)
    into = state.address + 4 * sheet_of(arena, 1 - state.parity, 0)
    ground = state.ground_address
    tile_bytes = _BYTES_IN_A_SHEET * state.planes
    growth = 0
    for i in range(count):
        listed = arena.listed[word(i)]
        row, tile = row_of(listed), tile_of(listed)
        west_column = word(column_of(listed) - 1)
        offset = tile_bytes * tile
        result = call(function, (here + offset, into + offset, ground + _BYTES_IN_A_SHEET * tile))
        for down in range(3):
            see_a_change = (result >> word(3 * down)) & word(7)
            arena.rows[word(row - 1 + down)].awake |= see_a_change << west_column
        population = signed(result >> word(POPULATION))
        growth += population - arena.populations[word(tile)]
        arena.populations[word(tile)] = population

    awake_rows = awake_columns = word(0)
    if count:
        for row in range(row_of(arena.listed[0]) - 1, row_of(arena.listed[count - 1]) + 2):
            awake_rows |= word(arena.rows[word(row)].awake != 0) << word(row)
            awake_columns |= arena.rows[word(row)].awake
    state.awake_rows, state.awake_columns = awake_rows, awake_columns
    state.population += growth
    state.visits += count
    state.parity ^= 1
