"""Kernels that move tiles from one zone to another, with their sleep undisturbed."""

from tui_life.engine.native.jit.circuit_code import SHEET_ROWS
from tui_life.engine.native.jit.compiling import Integers, count_ones, inner, kernel, word
from tui_life.engine.native.steppers.tiles import SIDE, Tiles, is_own, tile_at, wake_rows


@inner
def _is_needed(tiles: Tiles, tile: int) -> bool:
    """Whether a tile tells anything that a missing one would not."""
    found = tiles.each[tile].awake | word(tiles.each[tile].in_tree)
    for parity in range(2):
        for sheet in tiles.sheets[parity, tile]:
            for r in range(SHEET_ROWS if found == 0 else 0):
                found |= sheet.rows[r]
    return bool(found)


@kernel
def list_needed(tiles: Tiles, ys: Integers, awake_rows: Integers) -> int:
    """List the zone's own tiles that are still needed, and give their number."""
    count = 0
    for tile in range(1, tiles.state[0].count):
        if is_own(tiles, tile) and _is_needed(tiles, tile):
            ys[count], awake_rows[count] = tiles.places[tile].y, count_ones(tiles.each[tile].awake)
            count += 1
    return count


@kernel
def clear_margins(tiles: Tiles) -> None:
    for tile in range(1, tiles.state[0].count):
        if not is_own(tiles, tile):
            for parity in range(2):
                for sheet in tiles.sheets[parity, tile]:
                    for r in range(SHEET_ROWS):
                        sheet.rows[r] = 0


@inner
def _copy_tile(source: Tiles, old: int, target: Tiles, new: int) -> None:
    was, copy = source.each[old], target.each[new]
    for parity in range(2):
        for plane in range(source.sheets.shape[2]):
            rows, into = source.sheets[parity, old, plane].rows, target.sheets[parity, new, plane].rows
            for r in range(SHEET_ROWS):  # assigning the whole record would take two seconds more to compile
                into[r] = rows[r]
        copy.node[parity], copy.population[parity] = was.node[parity], was.population[parity]
        target.populations[parity] += was.population[parity] * is_own(target, new)
    copy.in_tree = was.in_tree
    if was.awake:
        wake_rows(target, word(new), was.awake)


@kernel
def copy_tiles(source: Tiles, target: Tiles) -> int:
    """Copy those of the source's own tiles that the target's zone or its margins need.

    Gives the places left in the target, less one for each neighbour that any of its tiles lacks.
    """
    state = target.state[0]
    for old in range(1, source.state[0].count):
        place = source.places[old]
        if state.top - SIDE <= place.y < state.bottom + SIDE and is_own(source, old) and _is_needed(source, old):
            new = tile_at(target, place.x, place.y)
            if new:
                _copy_tile(source, old, target, new)
    room = len(target.each) - state.count
    for tile in range(1, state.count):
        for k in range(9):
            room -= target.each[tile].around[k] == 0
    return int(room)
