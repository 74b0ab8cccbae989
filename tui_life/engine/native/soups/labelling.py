"""Kernels that take the traced ground apart into regions, and list the cells that each held when tracing began.

Cells of different regions are more than two apart. They share no neighbour, so each region has evolved as if
alone. A region is found by a flood fill that goes by *stretches*, which are the cells of one row of one tile,
and that erases the ground as it goes.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tui_life.engine.native.jit.compiling import (
    Items,
    Record,
    Word,
    count_ones,
    inner,
    lowest_one,
    outlined,
    records,
    signed,
    word,
)
from tui_life.engine.native.jit.soup_code import SHEET, SIDE, STRIDE, TILES_IN_A_ROW
from tui_life.engine.native.soups.arena import (
    COPY,
    Arena,
    column_of,
    list_used,
    place_in_sheet,
    row_of,
    sheet_of,
    tile_of,
)

AXES = 4
"""An octagon is the least and the greatest of x, y, x + y and x - y."""

REGION = np.dtype(
    [
        ("key", "u8"),  # a hash of its cells, which is the same wherever they lie
        ("first", "i8"),  # where its cells begin and end in the list of cells
        ("end", "i8"),
        ("left", "i8"),  # the corner of those cells
        ("top", "i8"),
        ("slot", "i8"),  # its place in the table of known shapes
        ("period", "i8"),  # 0 unless it has been recognised
        ("dx", "i8"),
        ("dy", "i8"),
        ("generation", "i8"),  # when it was traced
        ("side", "i8"),  # by which it leaves, if it is a ship
        ("least", "i8", AXES),  # the octagon around its ground
        ("most", "i8", AXES),
    ],
    align=True,
)
Regions = Annotated[Items, records(REGION)]
CELL = np.dtype([("x", "i2"), ("y", "i2"), ("state", "i2")], align=True)
STRETCH = np.dtype([("column", "i4"), ("y", "i4"), ("bits", "i8")], align=True)  # some cells of one row of one tile
FAR = 1 << 40
_OWN = ((1 << SIDE) - 1) << STRIDE  # a tile's own columns in a row of its sheet


class Labelling(NamedTuple):
    regions: Regions
    cells: Annotated[Items, records(CELL)]
    stretches: Annotated[Items, records(STRETCH)]


@inner
def _place(column: int, y: int) -> tuple[int, int]:
    """The tile, and the place in its sheet."""
    row = signed(word(y) // word(SIDE))
    return row * TILES_IN_A_ROW + column, place_in_sheet(y - SIDE * row)


@inner
def _take(arena: Arena, found: Labelling, count: int, column: int, y: int, wanted: int) -> int:
    """Move those of the wanted cells that are in the ground to a new stretch, and give the number of stretches.

    A branch could not be predicted, so an empty stretch is written too, and is overwritten by the next.
    """
    tile, place = _place(column, y)
    bits = arena.ground[word(SHEET * tile + place)] & wanted
    arena.ground[word(SHEET * tile + place)] ^= bits
    stretch = found.stretches[word(count)]
    stretch.column, stretch.y, stretch.bits = column, y, bits
    return count + int(bits != 0)


@inner
def _flood(arena: Arena, found: Labelling, column: int, y: int, bit: int) -> int:
    """List the stretches of the region that has this cell, and give their number."""
    count = _take(arena, found, 0, column, y, bit)
    done = 0
    while done < count:
        stretch = found.stretches[word(done)]
        column, y, near = stretch.column, stretch.y, stretch.bits
        near |= (near << 1) | (near >> 1)  # twice, for the columns within two cells
        near |= (near << 1) | (near >> 1)
        for dy in range(-2, 3):
            count = _take(arena, found, count, column, y + dy, near)
        if near & ~_OWN:
            for dy in range(-2, 3):
                count = _take(arena, found, count, column - 1, y + dy, near << SIDE)
                count = _take(arena, found, count, column + 1, y + dy, near >> SIDE)
        done += 1
    return count


@inner
def _highest_one(bits: int) -> int:
    for shift in (1, 2, 4, 8, 16):
        bits |= bits >> shift
    return count_ones(word(bits)) - 1


@inner
def _mixed(number: Word) -> Word:
    """The finishing step of SplitMix64."""
    number = (number ^ (number >> word(30))) * word(0xBF58476D1CE4E5B9)
    number = (number ^ (number >> word(27))) * word(0x94D049BB133111EB)
    return number ^ (number >> word(31))


@inner
def _describe(arena: Arena, found: Labelling, stretches: int, region: Record, first: int) -> None:
    """Give a region its octagon and its key, and list its cells from `first` on."""
    planes = arena.state[0].planes
    end = first
    left = top = FAR
    for axis in range(AXES):
        region.least[axis], region.most[axis] = FAR, -FAR
    for i in range(stretches):
        stretch = found.stretches[word(i)]
        x, y = SIDE * stretch.column - STRIDE, signed(stretch.y)  # of bit 0
        west, east = x + lowest_one(word(stretch.bits)), x + _highest_one(stretch.bits)
        for axis, least, most in ((0, west, east), (1, y, y), (2, west + y, east + y), (3, west - y, east - y)):
            region.least[axis] = min(region.least[axis], least)
            region.most[axis] = max(region.most[axis], most)
        tile, place = _place(stretch.column, y)
        row = sheet_of(arena, COPY, tile) + place
        bits = 0
        for plane in range(planes):
            bits |= arena.sheets[word(row + SHEET * plane)] & stretch.bits
        while bits:
            bit = lowest_one(word(bits))
            bits &= bits - 1
            cell = found.cells[word(end)]
            cell.x, cell.y, cell.state = x + bit, y, 0
            for plane in range(planes):
                cell.state |= ((arena.sheets[word(row + SHEET * plane)] >> bit) & 1) << plane
            left, top = min(left, x + bit), min(top, y)
            end += 1
    region.first, region.end = first, end
    region.left, region.top = left, top
    region.key = _key(found, first, end, left, top)


@inner
def _key(found: Labelling, first: int, end: int, left: int, top: int) -> Word:
    """A sum of hashes, so that the order of the cells does not matter. It is odd, as 0 marks a free slot."""
    key = word(0)
    for i in range(first, end):
        cell = found.cells[word(i)]
        packed = (cell.state << 32) | ((cell.y - top) << 16) | (cell.x - left)
        key += _mixed(word(packed) * word(0x9E3779B97F4A7C15))
    return key | word(1)


@outlined
def label(arena: Arena, found: Labelling) -> int:
    """List the regions and give their number. The ground is left empty."""
    count = cells = 0
    for i in range(list_used(arena)):
        listed = arena.listed[i]
        tile = tile_of(listed)
        anything = 0
        for place in range(SHEET):
            anything |= arena.ground[word(SHEET * tile + place)]
        if not anything:
            continue
        for y in range(SIDE):
            row = word(SHEET * tile + place_in_sheet(y))
            while arena.ground[row]:
                bits = signed(arena.ground[row])
                lowest_bit = bits & -bits
                stretches = _flood(arena, found, column_of(listed), SIDE * row_of(listed) + y, lowest_bit)
                _describe(arena, found, stretches, found.regions[count], cells)
                cells = found.regions[count].end
                count += 1
    return count
