"""Tries placements one by one: finds the generation in which the piece first meets the world, and runs on from there.

Until they meet, each side is what it would be alone. So the generations of each are worked out once and kept,
and a placement only moves them. Their footprints tell quickly in which generations they are close. Only then
are they run together for a generation, to see whether anything comes out otherwise than it would alone.

Two placements are the same way of meeting if that generation looks the same in both, wherever and however
turned. Only a new way is run to its end. That end is held against what each side would have become alone, to
see what survives.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from tui_life.analysis.budget import Budget, Runner, as_far_as_possible
from tui_life.analysis.census_taking import census
from tui_life.analysis.colliding.ash import Ash
from tui_life.analysis.colliding.footprint import Footprint
from tui_life.analysis.colliding.placements import Placement, symmetries_of
from tui_life.analysis.colliding.sides import Side, generations_watched, limited_settling, survives
from tui_life.analysis.judging import without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.memory import check_room
from tui_life.analysis.motion import Motion, phases
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.regions import contact_distance
from tui_life.analysis.settling.ending import Ending
from tui_life.analysis.shapes import Shape, shape_of, shifted, unmatched
from tui_life.engine import LimitError, World
from tui_life.geometry import Cell, Rect
from tui_life.rules.symmetry import Symmetry

MAX_TRIAL_GENERATIONS = 20_000
MAX_CELLS_KEPT = 2_000_000  # in all the generations of one side that are kept, to find contacts in
LONGEST_OBJECT_PERIOD = 32  # an object of the world with a longer one is not counted by itself

_BYTES_PER_KEPT_CELL = 170
_SPARE_COLUMNS = 64  # of a footprint, so that few cells of one row seem to touch the next
_BITS_PER_CELL = 800  # a cell in a dictionary takes as much memory as this much of a footprint


class Trial(NamedTuple):
    """One way of meeting, and what came of it."""

    way: bytes
    placement: Placement
    ash: Ash
    generation: int  # at which it has settled, or else the furthest one reached
    piece_survives: bool = False
    clutter: int = 0  # around a gun or puffer: the cells that are left in the area where it was built
    destroyed: int | None = None  # objects of the world; None if the run was not proved to end


@dataclass(frozen=True)
class Sides:
    """The two sides of a sweep, as judged worlds on the plane, and the world on its own grid."""

    target: Side
    piece: Side
    world: World


class _KeptGenerations:
    """The generations of one side alone, worked out when they are first needed."""

    def __init__(self, side: Side, width: int, margin: int, runner: Runner, check: Callable[[], None]) -> None:
        """The footprints have this width, and are grown by the margin.

        `check` is called for each generation kept.
        """
        self.cells_kept = 0
        self._width = width
        self._margin = margin
        self._runner = runner
        self._check = check
        self._motion = side.motion if side.repeats else None
        self._last = side.world
        self._known: list[tuple[Shape, Footprint]] = []

    def at(self, time: int) -> tuple[Shape, Footprint, int, int]:
        """The cells, and how far they are still to be moved. Of what repeats, only one period is kept."""
        dx = dy = 0
        if self._motion is not None:
            laps, time = divmod(time, self._motion.period)
            dx, dy = laps * self._motion.dx, laps * self._motion.dy
        while len(self._known) <= time:
            self._keep_next()
        shape, footprint = self._known[time]
        return shape, footprint, dx, dy

    def shape(self, time: int, dx: int = 0, dy: int = 0) -> dict[Cell, int]:
        shape, _, x, y = self.at(time)
        return shifted(shape, x + dx, y + dy)

    def _keep_next(self) -> None:
        if self._known:
            self._last = self._runner.step(self._last, 1)
        shape = shape_of(self._last)
        footprint = Footprint.of(shape, self._width).grown(self._margin)
        self.cells_kept += len(shape) + footprint.bits.bit_length() // _BITS_PER_CELL
        if self.cells_kept > MAX_CELLS_KEPT:
            raise LimitError("too much goes on for every placement to be tried; take a smaller part of the world")
        self._known.append((shape, footprint))
        self._check()


class TrialRunner:
    """Runs placements in one process, with one memory of the ways that it has seen and the objects that they leave."""

    def __init__(self, sides: Sides, runner: Runner) -> None:
        self._sides = sides
        self._runner = runner
        self._plane = sides.target.world.rule
        self._rule = sides.world.rule  # with the world's grid, if it has one
        self._start = sides.world.generation
        self._longest_trial = MAX_TRIAL_GENERATIONS
        if runner.budget.generations is not None:
            self._longest_trial = min(MAX_TRIAL_GENERATIONS, runner.budget.generations)
        boxes = [side.area(side.action, runner) for side in (sides.target, sides.piece)]
        self._width = sum(max(box.width, box.height) for box in boxes) + _SPARE_COLUMNS
        self._target = self._kept(sides.target, contact_distance(self._plane))
        self._pieces: dict[Symmetry, _KeptGenerations] = {}
        self._finder = ObjectFinder(self._rule, runner)
        self._damage = _Damage(sides.world, sides.target, runner)
        self._seen: set[bytes] = set()

    def run(self, placements: Iterable[Placement]) -> list[Trial]:
        """Leaves out those that miss, and the ways that it has tried before. Raises `OutOfBudget`."""
        trials = []
        for placement in placements:
            self._runner.check()
            meeting = self._meeting(placement)
            if meeting is None:
                continue
            way = _way(meeting)
            if way not in self._seen:
                self._seen.add(way)
                trials.append(self._tried(way, placement, meeting))
        return trials

    def _kept(self, side: Side, margin: int) -> _KeptGenerations:
        return _KeptGenerations(side, self._width, margin, self._runner, self._check_room)

    def _check_room(self) -> None:
        cells = sum(kept.cells_kept for kept in (self._target, *self._pieces.values()))
        check_room(cells, _BYTES_PER_KEPT_CELL, "cells to try every placement")

    def _piece(self, placement: Placement, time: int) -> dict[Cell, int]:
        return self._pieces[placement.symmetry].shape(placement.phase + time, placement.dx, placement.dy)

    def _both(self, placement: Placement, time: int) -> dict[Cell, int]:
        """The cells of both sides, if each has gone on alone for this time."""
        return self._target.shape(time) | self._piece(placement, time)

    def _meeting(self, placement: Placement) -> World | None:
        """The generation from which the placement is to be run. None if it does not fit, or misses."""
        if placement.symmetry not in self._pieces:
            self._pieces[placement.symmetry] = self._kept(self._sides.piece.turned(placement.symmetry), 0)
        if not self._fits(placement):
            return None
        time = self._first_contact(placement)
        if time is None:
            return None
        if self._rule.grid is not None:  # its edges may have their say before the contact
            time = 0
        return World(self._both(placement, time), self._rule, self._start + time)

    def _fits(self, placement: Placement) -> bool:
        cells = self._piece(placement, 0)
        grid = self._rule.grid
        if grid is not None and not all(cell in grid for cell in cells):
            return False
        their_cells = self._target.at(0)[0]
        return cells.keys().isdisjoint(their_cells)

    def _first_contact(self, placement: Placement) -> int | None:
        """The last generation in which both are still just what they would be alone."""
        piece = self._pieces[placement.symmetry]
        _, phase, dx, dy, horizon = placement
        for time in range(horizon + 1):
            _, theirs, their_x, their_y = self._target.at(time)
            _, mine, my_x, my_y = piece.at(phase + time)
            if theirs.touches(mine, my_x + dx - their_x, my_y + dy - their_y):
                now = World(self._both(placement, time), self._plane, self._start + time)
                if shape_of(self._runner.step(now, 1)) != self._both(placement, time + 1):
                    return time
        return None

    def _tried(self, way: bytes, placement: Placement, meeting: World) -> Trial:
        ending = self._ending(placement, meeting)
        end = ending.world
        if ending.kind is not Kind.UNKNOWN:
            with as_far_as_possible():
                survived = survives(self._piece_alone(placement, end), ending, self._runner)
                clutter = _clutter(meeting, ending, self._runner)
                ash = Ash.of(ending, self._finder)
                destroyed = self._damage.destroyed(ending)
                return Trial(way, placement, ash, end.generation, survived, clutter, destroyed)
        self._runner.check()  # a run that was stopped is not one that does not settle
        return Trial(way, placement, Ash(Kind.UNKNOWN), end.generation)

    def _ending(self, placement: Placement, meeting: World) -> Ending:
        ending = limited_settling(meeting, self._longest_trial, self._runner, self._finder).ending()
        approach = meeting.generation - self._start
        if ending.settled and ending.generations == 0 and approach > 0:
            # Two streams that cancel out are part of one oscillator even before they first meet.
            start = World(self._both(placement, 0), self._rule, self._start)
            return limited_settling(start, self._longest_trial + approach, self._runner, self._finder).ending()
        return ending

    def _piece_alone(self, placement: Placement, end: World) -> World:
        time = end.generation - self._start
        if self._sides.piece.repeats and end.rule.grid is None:
            return World(self._piece(placement, time), end.rule, end.generation)
        return self._runner.step(World(self._piece(placement, 0), end.rule, self._start), time)


def _way(meeting: World) -> bytes:
    """Equal for all copies of a generation, however placed. The edges of a grid tell all places apart."""
    from tui_life.analysis.canonical import canonical_key  # NumPy would slow the start of every other question

    if meeting.rule.grid is None:
        key = canonical_key(meeting, symmetries_of(meeting.rule))
    else:
        key = repr(sorted(shape_of(meeting).items())).encode()
    return blake2b(key, digest_size=16).digest()


def _clutter(meeting: World, ending: Ending, runner: Runner) -> int:
    """The cells where a gun or puffer was built: the least in any phase, so that any generation gives the same."""
    if ending.growth is None or meeting.bounds is None:
        return 0
    _, counts = runner.count(ending.world.within(meeting.bounds), ending.growth.motion.period)
    return min(counts)


class _Damage:
    """Counts what a piece destroys of one world. `side` is that world on the plane."""

    def __init__(self, world: World, side: Side, runner: Runner) -> None:
        self._world = world
        self._side = side
        self._runner = runner
        rows = census(world, Budget.until(runner.is_over), longest=LONGEST_OBJECT_PERIOD)
        items = [item for row in rows for item in row.items]
        self._objects = [(world & item.cells, item.motion) for item in items if item.motion]
        self._engine = self._engine_area() if side.grows else None

    def destroyed(self, ending: Ending) -> int:
        """0 if the world survives.

        Or else how many of its objects are gone from their places, which is at least 1.
        """
        time = ending.world.generation - self._world.generation
        motion = self._side.motion if self._side.repeats else None
        alone = self._after(self._world, motion, time)
        if self._survives(alone, ending, time):
            return 0
        if len(self._objects) <= 1:
            return 1
        missing = set(unmatched(alone, ending.world))
        objects = (self._after(cells, motion, time) for cells, motion in self._objects)
        gone = sum(1 for cells in objects if not missing.isdisjoint(cells))
        return max(1, gone)

    def _survives(self, alone: World, ending: Ending, time: int) -> bool:
        """A gun or puffer survives if its engine does, whatever becomes of what it gives off."""
        if not without_walls(self._world):
            return True
        if self._engine is None:
            return survives(alone, ending, self._runner)
        count = generations_watched(ending)
        both = zip(phases(alone, count, self._runner), phases(ending.world, count, self._runner), strict=True)
        for later, (own, real) in enumerate(both, time):
            engine = own.within(self._engine.moved(*self._side.pace.travel(later)))
            if engine and not unmatched(engine, real):
                return True
        return False

    def _engine_area(self) -> Rect | None:
        engine = self._world
        for cells, motion in self._objects:
            if motion.velocity != self._side.pace.velocity:
                engine -= cells
        return engine.bounds

    def _after(self, cells: World, motion: Motion | None, time: int) -> World:
        """Skips the whole laps of what repeats in one place."""
        if motion is not None and not motion.moves and cells.rule.grid is None:
            time %= motion.period
        return self._runner.step(cells, time)
