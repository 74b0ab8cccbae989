"""Finds the action: all of a world but the ships that have escaped from it. The app's view and pictures frame it.

A census would find those ships one by one, but a gun may have fired billions. So they are found by their
motion:

1. An escaped ship is sooner or later the outermost thing on some side. So the outermost piece on each side is
   run alone, and if it is a ship, its motion is noted.
2. A cell flies with a motion if it is live again at the place that the motion takes it to. That is found for
   the whole world at once, as the world `&` a later generation that has been moved back.
3. The cells that fly with no motion are the core. A cell has escaped if it is clear of their box and flying
   away.

Step 2 asks twice. After one period a block still overlaps itself, so its cells would seem to fly. After many
periods a puffer's trail may lie on itself again, and so would seem to. Only a ship passes both tests.

This is no proof: a ship may yet be caught by a faster one. The crash is then part of the action of a later
generation.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from tui_life.analysis.budget import Budget, Runner, answer_or_none, as_far_as_possible
from tui_life.analysis.judging import checked, wolfram_number
from tui_life.analysis.motion import Motion, ground_covered, motion_of
from tui_life.analysis.objects.regions import clusters
from tui_life.analysis.settling.settling import Settling
from tui_life.analysis.shapes import ShapeKey, key_and_corner, least_period
from tui_life.engine import World
from tui_life.geometry import Cell, Rect, box_around
from tui_life.rules import ENVELOPE, Marked, Rule

_LONGEST_PERIOD = 32  # of a ship that is known at once; `rake_or_ship_motion` finds longer ones
_LARGEST_SHIP = 500  # cells
_PIECE_RADII = (2, 24)  # The first cuts one glider out of a dense stream, and the second holds any common ship.
_REMEMBERED_PIECES = 512
_SECONDS_FOR_A_PIECE = 0.5
_ESCORT_DISTANCE = 4  # cells; an orthogonal ship this close to the core may be its escort, as in a puffer
_CLEAR_FLIGHT = 8  # cells; moved this far, a common still life no longer overlaps itself

_QUICKER_AS_A_SET = 1_500  # cells; each operation on a quadtree has a fixed cost, which few cells do not repay
_MOST_SQUARES = 10_000  # of a quadtree; in a world with more, only the outskirts are searched for ships
_CELLS_IN_THE_OUTSKIRTS = 2_500  # on each side, which is 500 gliders
_DOTS_ACROSS = 128  # in the coarse picture that shows where the outskirts begin

_GENERATIONS_TO_KNOW_A_RAKE = 512


@dataclass(frozen=True)
class Action:
    area: Rect
    motion: Motion | None = None  # known if the action repeats for ever, in one place or on the move

    @property
    def travels(self) -> bool:
        return self.motion is not None and self.motion.moves


def action_of(world: World, runner: Runner) -> Action | None:
    """None for an empty world.

    If the ships cannot be found within the runner's budget, everything is action.
    """
    if world.extent is None:
        return None
    if world and wolfram_number(world.rule) is None:
        with as_far_as_possible():
            return _found_action(world, runner)
    return Action(world.extent)


def quick_motion(world: World) -> Motion | None:
    """How a small world repeats, if its period is short."""
    if wolfram_number(world.rule) is not None:
        return None
    runner = Runner(Budget(seconds=_SECONDS_FOR_A_PIECE))
    return answer_or_none(lambda: _motion_if_small(world.plain(), runner))


def rake_or_ship_motion(world: World, runner: Runner) -> Motion | None:
    """How the action travels, if it leaves nothing but ships behind. This takes longer than `action_of`."""
    return answer_or_none(lambda: _rake_or_ship_motion(world, runner))


def _rake_or_ship_motion(world: World, runner: Runner) -> Motion | None:
    settling = Settling(checked(world, runner), runner.limited_to(_GENERATIONS_TO_KNOW_A_RAKE))
    growth = settling.ending().growth
    if growth is None:
        return settling.motion
    if all(species.motion and species.motion.moves for species, _ in growth.emits):
        return growth.motion
    return None


def _found_action(world: World, runner: Runner) -> Action:
    live = _as_set_if_small(world.plain())
    action = _repeating(live, runner) or Action(_without_escaped_ships(live, runner))
    if action.travels:
        return action
    marks = _box_of_marks(world)
    return replace(action, area=action.area | marks) if marks else action


def _box_of_marks(world: World) -> Rect | None:
    """Under History and Super, the marks and walls that somebody has drawn round the live cells."""
    rule = world.rule
    if not isinstance(rule.family, Marked):
        return None
    return world.remapped(dict.fromkeys((*rule.live_states, *ENVELOPE), 0)).extent


def _repeating(world: World, runner: Runner) -> Action | None:
    """The action of a small oscillator or ship.

    The area holds all its phases, so that one frame suits them all.
    """
    motion = _motion_if_small(world, runner)
    if motion is None:
        return None
    return Action(ground_covered(world, motion.period, motion, runner), motion)


def _motion_if_small(world: World, runner: Runner) -> Motion | None:
    if world.population > _LARGEST_SHIP:
        return None
    if (grid := world.rule.grid) is None:
        return motion_of(world, _LONGEST_PERIOD, runner)
    assert world.bounds
    # Far from the edges of a grid, things move as they do on the plane.
    within_reach = world.bounds.grown(_LONGEST_PERIOD * world.rule.reach)
    if grid.clip(within_reach) == within_reach:
        world = world.with_rule(world.rule.on(None))
    return motion_of(world, _LONGEST_PERIOD, runner)


def _without_escaped_ships(world: World, runner: Runner) -> Rect:
    everything = world.bounds
    assert everything
    if world.rule.grid:  # nothing escapes from a grid
        return everything
    middle = _crowded_middle(world)
    searched = world.without(middle) if middle else world
    fleets, core = _fleets_and_core(searched, runner)
    core_box = box_around([core.bounds, middle])
    if core_box is None:  # the ships are all that there is to see
        return everything
    staying = searched
    for motion, fleet in fleets.items():
        is_orthogonal = motion.dx == 0 or motion.dy == 0
        kept = core_box.grown(_ESCORT_DISTANCE) if is_orthogonal else core_box
        staying -= fleet.without(_not_past(kept, motion, everything))
    return box_around([staying.bounds, core_box]) or everything


def _fleets_and_core(world: World, runner: Runner) -> tuple[dict[Motion, World], World]:
    """The cells that fly with each motion, and the others.

    A fleet that is taken away may uncover a slower one.
    """
    fleets: dict[Motion, World] = {}
    core = world
    tried: set[Cell] = set()
    while untried := set(_outermost_cells(core)) - tried:
        tried |= untried
        for cell in sorted(untried):
            motion = _motion_of_ship_at(cell, world, runner)
            if motion is not None and motion not in fleets:
                fleets[motion] = _cells_flying_with(motion, world, runner)
                core -= fleets[motion]
    return fleets, core


def _outermost_cells(world: World) -> Iterator[Cell]:
    """One from each side of the world's box."""
    if (box := world.bounds) is None:
        return
    for y in (box.y, box.bottom - 1):
        row = world.within(replace(box, y=y, height=1)).bounds
        assert row
        yield row.x, y
    for x in (box.x, box.right - 1):
        column = world.within(replace(box, x=x, width=1)).bounds
        assert column
        yield x, column.y


def _motion_of_ship_at(cell: Cell, world: World, runner: Runner) -> Motion | None:
    rule = world.rule
    parity = world.generation % least_period(rule)
    for radius in _PIECE_RADII:
        runner.check()
        nearby = world.within(Rect(*cell, 1, 1).grown(radius * rule.reach)).states()
        piece = next(cluster for cluster in clusters(nearby, rule, runner) if cell in cluster)
        if len(piece) <= _LARGEST_SHIP:
            shape, _corner = key_and_corner({each: nearby[each] for each in piece}, rule)
            motion = _motion_of_piece(shape, rule, parity)
            if motion is not None and motion.moves:
                return motion
    return None


@lru_cache(_REMEMBERED_PIECES)
def _motion_of_piece(shape: ShapeKey, rule: Rule, parity: int) -> Motion | None:
    """The same few pieces are met again and again while a world plays."""
    piece = World({(x, y): state for x, y, state in shape}, rule, parity)
    return motion_of(piece, _LONGEST_PERIOD, Runner(Budget(seconds=_SECONDS_FOR_A_PIECE)))


def _as_set_if_small(world: World) -> World:
    if world.population > _QUICKER_AS_A_SET:
        return world
    return World(world.states(), world.rule, world.generation)


def _cells_flying_with(motion: Motion, world: World, runner: Runner) -> World:
    cells_per_period = max(abs(motion.dx), abs(motion.dy))
    many_periods = ceil(_CLEAR_FLIGHT * world.rule.reach / cells_per_period)
    flying = world
    for periods in {1, many_periods}:
        later = _as_set_if_small(runner.step(world, periods * motion.period))
        flying &= later.moved(-periods * motion.dx, -periods * motion.dy)
    return flying


def _not_past(core: Rect, motion: Motion, everything: Rect) -> Rect:
    """The part of the world in which a ship with this motion has yet to leave the core behind."""
    left = core.x if motion.dx < 0 else everything.x
    top = core.y if motion.dy < 0 else everything.y
    right = core.right if motion.dx > 0 else everything.right
    bottom = core.bottom if motion.dy > 0 else everything.bottom
    return Rect(left, top, right - left, bottom - top)


def _crowded_middle(world: World) -> Rect | None:
    """A box that leaves only a few thousand cells outside, if the world is too much to search as a whole.

    Its sides are read off a coarse picture. If the ships are very far away, all else is a single dot in that
    picture, so the box is then looked at more closely.
    """
    if not world.outgrows(_MOST_SQUARES):
        return None
    box = world.bounds
    assert box
    while True:
        scale = (max(box.width, box.height) // _DOTS_ACROSS).bit_length()
        left, top = box.x >> scale, box.y >> scale
        dots = Rect(left, top, (box.width >> scale) + 2, (box.height >> scale) + 2)
        counts = world.sample(dots, scale)
        first_column, columns = _without_thin_ends(counts.sum(axis=0))
        first_row, rows = _without_thin_ends(counts.sum(axis=1))
        x, y = (left + first_column) << scale, (top + first_row) << scale
        crowded = Rect(x, y, columns << scale, rows << scale)
        smaller = (crowded & box) or box
        if 2 * max(smaller.width, smaller.height) > max(box.width, box.height):
            return smaller
        box = smaller


def _without_thin_ends(counts: NDArray[np.uint64]) -> tuple[int, int]:
    """The start and length of the stretch that is left when the outskirts are cut from both ends."""
    allowed = min(_CELLS_IN_THE_OUTSKIRTS, int(counts.sum()) // 4)
    before = int(np.count_nonzero(counts.cumsum() <= allowed))
    after = int(np.count_nonzero(counts[::-1].cumsum() <= allowed))
    return before, len(counts) - before - after
