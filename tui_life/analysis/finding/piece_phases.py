"""Finds the phases of a piece by running it until it is back."""

from tui_life.analysis.budget import Runner
from tui_life.analysis.memory import check_room, room_for
from tui_life.analysis.motion import phases, shifts_of_edges
from tui_life.analysis.shapes import can_move, least_period, shape_of, stands_free, turned
from tui_life.engine import LimitError, World
from tui_life.geometry import Cell

MAX_PIECE_SIDE = 1_000
MAX_PIECE_CELLS = 250_000  # in one phase; and phases are looked for until they have this many cells together
MAX_PIECE_PERIOD = 2_048
_BYTES_PER_CELL = 300  # in all its orientations


def check_piece(piece: World) -> World:
    if not _is_small(piece):
        raise LimitError(f"a piece has at most {MAX_PIECE_CELLS:,} cells and is at most {MAX_PIECE_SIDE:,} across")
    check_room(piece.occupied, _BYTES_PER_CELL, "cells in the piece to look for it")
    return piece


def _is_small(piece: World) -> bool:
    box = piece.extent
    return box is None or (piece.occupied <= MAX_PIECE_CELLS and max(box.width, box.height) <= MAX_PIECE_SIDE)


def one_period(first: World, runner: Runner) -> list[World]:
    """The phases of an oscillator, a spaceship, a gun or a puffer. Anything else has none."""
    found, seen = [first], {first}
    room = min(MAX_PIECE_CELLS, room_for(_BYTES_PER_CELL)) - first.population
    for period in range(1, MAX_PIECE_PERIOD + 1):
        later = runner.step(found[-1], 1)
        if not (first.rule.strobes and period % 2):
            if _is_back(found, later, runner):
                return found
            if later in seen:
                break
            seen.add(later)
        if (room := room - later.population) < 0 or not _is_small(later):
            break
        found.append(later)
    return []


def until_turned(cycle: list[World], runner: Runner) -> list[World]:
    """The phases before a gun or puffer comes back turned or flipped. With the later ones it would be found twice."""
    if not cycle or runner.step(cycle[-1], 1).population == cycle[0].population:
        return cycle
    for time in range(1, len(cycle) // 2 + 1):
        first, later = cycle[0], cycle[time]
        if len(cycle) % time or time % least_period(first.rule) or later.population <= first.population:
            continue
        shape, cells = shape_of(first), shape_of(later)
        for image in (turned(shape, symmetry) for symmetry in first.rule.symmetries):
            left, top = min(image)
            for dx, dy in ((x - left, y - top) for x, y in cells if can_move(first.rule, x - left, y - top)):
                runner.check()
                is_there = all((x + dx, y + dy) in cells for x, y in image)
                if is_there and stands_free(World(image, first.rule).moved(dx, dy), later):
                    return cycle[:time]
    return cycle


def _is_back(earlier: list[World], later: World, runner: Runner) -> bool:
    """Whether the first of the earlier generations is there again, alone or beside what it has given off."""
    piece, box, now = earlier[0], earlier[0].bounds, later.bounds
    if box is None or now is None or later.population < piece.population:
        return False
    x, y = next(iter(piece))
    for dx, dy in sorted(shifts_of_edges(box, now), key=any):  # a gun is where it was, so that is tried first
        if can_move(piece.rule, dx, dy) and (x + dx, y + dy) in later and stands_free(piece.moved(dx, dy), later):
            return later.population == piece.population or _comes_back_again(earlier, later, (dx, dy), runner)
    return False


def _comes_back_again(earlier: list[World], later: World, shift: Cell, runner: Runner) -> bool:
    """A puffer must do so in every phase. One whose old smoke stirs the new would be missed in some of them."""
    (dx, dy), period = shift, len(earlier)
    second_lap = zip(earlier, phases(later, period, runner), strict=True)
    if any(shift) and not all(stands_free(phase.moved(dx, dy), world) for phase, world in second_lap if phase):
        return False
    return stands_free(earlier[0].moved(2 * dx, 2 * dy), runner.step(later, period))
