"""Kernels that take the traced ground apart into regions, and list the cells that each held when tracing began.

Cells of different regions are more than two apart. They share no neighbour, so each region has evolved as if alone.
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
from tui_life.engine.native.soups.arena import Arena, list_used, place_in_sheet, sheet_of, tile_of

AXES = 4
"""An octagon is the least and the greatest of x, y, x + y and x - y."""

REGION = np.dtype(
    [
        ("key", "u8"),  # a hash of its cells, which is the same wherever they lie
        *[(name, "i8") for name in ("first", "end")],  # its stretch of the listed cells
        *[(name, "i8") for name in ("left", "top")],  # the corner of those cells
        *[(name, "i8") for name in ("slot", "period", "dx", "dy")],  # what it is known to be, if the period is not 0
        *[(name, "i8") for name in ("generation", "side")],  # when it was traced, and by which side it has left
        ("least", "i8", AXES),
        ("most", "i8", AXES),
    ],
    align=True,
)
Regions = Annotated[Items, records(REGION)]
CELL = np.dtype([("x", "i2"), ("y", "i2"), ("state", "i2")], align=True)
STRETCH = np.dtype([("column", "i4"), ("y", "i4"), ("bits", "i8")], align=True)  # some cells of one row of one tile
FAR = 1 << 40
_OWN = (1 << SIDE) - 1 << STRIDE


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
    """Move some cells from the ground to the stretches. It has no branch, as one could not be predicted."""
    tile, place = _place(column, y)
    bits = arena.ground[word(SHEET * tile + place)] & wanted
    arena.ground[word(SHEET * tile + place)] ^= bits
    stretch = found.stretches[word(count)]
    stretch.column, stretch.y, stretch.bits = column, y, bits
    return count + int(bits != 0)


@inner
def _flood(arena: Arena, found: Labelling, column: int, y: int, bit: int) -> int:
    """List the stretches of the region that has this cell, and give their number."""
    count, done = _take(arena, found, 0, column, y, bit), 0
    while done < count:
        stretch = found.stretches[word(done)]
        column, y, near = stretch.column, stretch.y, stretch.bits
        near |= near << 1 | near >> 1
        near |= near << 1 | near >> 1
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
    number = (number ^ number >> word(30)) * word(0xBF58476D1CE4E5B9)
    number = (number ^ number >> word(27)) * word(0x94D049BB133111EB)
    return number ^ number >> word(31)


@inner
def _describe(arena: Arena, found: Labelling, stretches: int, region: Record, first: int) -> None:
    end, left, top = first, FAR, FAR
    for axis in range(AXES):
        region.least[axis], region.most[axis] = FAR, -FAR
    for i in range(stretches):
        stretch = found.stretches[word(i)]
        x, y = SIDE * stretch.column - STRIDE, signed(stretch.y)
        west, east = x + lowest_one(word(stretch.bits)), x + _highest_one(stretch.bits)
        for axis, least, most in ((0, west, east), (1, y, y), (2, west + y, east + y), (3, west - y, east - y)):
            region.least[axis], region.most[axis] = min(region.least[axis], least), max(region.most[axis], most)
        tile, place = _place(stretch.column, y)
        row, bits = sheet_of(arena, 2, tile) + place, 0
        for plane in range(arena.state[0].planes):
            bits |= arena.sheets[word(row + SHEET * plane)] & stretch.bits
        while bits:
            bit, cell = lowest_one(word(bits)), found.cells[word(end)]
            bits &= bits - 1
            cell.x, cell.y, cell.state = x + bit, y, 0
            for plane in range(arena.state[0].planes):
                cell.state |= (arena.sheets[word(row + SHEET * plane)] >> bit & 1) << plane
            end, left, top = end + 1, min(left, x + bit), min(top, y)
    region.left, region.top, key = left, top, word(0)
    for i in range(first, end):
        cell = found.cells[word(i)]
        key += _mixed(word(cell.state << 32 | cell.y - top << 16 | cell.x - left) * word(0x9E3779B97F4A7C15))
    region.key, region.first, region.end = key | word(1), first, end  # a key is never 0, which marks a free slot


@outlined
def label(arena: Arena, found: Labelling) -> int:
    """List the regions and give their number. The ground is left empty."""
    count, cells = 0, 0
    for i in range(list_used(arena)):
        tile, anything = tile_of(arena.listed[i]), 0
        for place in range(SHEET):
            anything |= arena.ground[word(SHEET * tile + place)]
        for y in range(SIDE if anything else 0):
            row = word(SHEET * tile + place_in_sheet(y))
            while arena.ground[row]:
                bits = signed(arena.ground[row])
                stretches = _flood(arena, found, arena.listed[i] & 63, SIDE * (arena.listed[i] >> 6) + y, bits & -bits)
                _describe(arena, found, stretches, found.regions[count], cells)
                count, cells = count + 1, found.regions[count].end
    return count
