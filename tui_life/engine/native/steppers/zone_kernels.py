"""Kernels that move tiles from one zone to another, with their sleep undisturbed."""

from tui_life.engine.native.jit.circuit_code import SHEET_ROWS
from tui_life.engine.native.jit.compiling import Integers, count_ones, inner, kernel, word
from tui_life.engine.native.steppers.tiles import SIDE, Tiles, is_own, tile_at, wake_rows


@inner
def _is_needed(tiles: Tiles, tile: int) -> bool:
    """Whether a tile differs from a missing one: it is awake, or has cells in the tree or in any of its sheets."""
    found = tiles.each[tile].awake | word(tiles.each[tile].in_tree)
    for parity in range(2):
        for sheet in tiles.sheets[parity, tile]:
            if not found:
                for r in range(SHEET_ROWS):
                    found |= sheet.rows[r]
    return bool(found)


@kernel
def list_needed(tiles: Tiles, ys: Integers, awake_rows: Integers) -> int:
    """List the zone's own tiles that are still needed, and give their number."""
    count = 0
    for tile in range(1, tiles.state[0].count):
        if is_own(tiles, tile) and _is_needed(tiles, tile):
            ys[count] = tiles.places[tile].y
            awake_rows[count] = count_ones(tiles.each[tile].awake)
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
        copy.node[parity] = was.node[parity]
        copy.population[parity] = was.population[parity]
        if is_own(target, new):
            target.populations[parity] += was.population[parity]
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
        is_within_margins = state.top - SIDE <= place.y < state.bottom + SIDE
        if is_within_margins and is_own(source, old) and _is_needed(source, old):
            new = tile_at(target, place.x, place.y)
            if new:
                _copy_tile(source, old, target, new)
    room = len(target.each) - state.count
    for tile in range(1, state.count):
        for k in range(9):
            if target.each[tile].around[k] == 0:
                room -= 1
    return int(room)
