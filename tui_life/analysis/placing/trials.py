"""Tries placements one by one: finds the generation in which the piece first meets the world, and runs on from there.

Two placements are the same way of meeting if that generation looks the same in both, wherever and however turned.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from tui_life.analysis.budget import OutOfBudget, Runner
from tui_life.analysis.kinds import Kind
from tui_life.analysis.memory import check_room
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.regions import contact_distance
from tui_life.analysis.placing.ash import Ash
from tui_life.analysis.placing.damage import Damage
from tui_life.analysis.placing.footprint import Footprint
from tui_life.analysis.placing.meeting import limited_settling, survives
from tui_life.analysis.placing.placements import Placement, symmetries_of
from tui_life.analysis.placing.side import Side
from tui_life.analysis.shapes import Shape, can_move, shape_of, shifted, turned
from tui_life.engine import LimitError, MemoryCapReached, World
from tui_life.geometry import Cell, Rect
from tui_life.rules import Rule
from tui_life.rules.symmetry import Symmetry

MAX_TRIAL_GENERATIONS = 20_000
MAX_CELLS_KEPT = 2_000_000  # in all the generations of one side that are kept, to find contacts in

_BYTES_PER_KEPT_CELL = 170
_SPARE_COLUMNS = 64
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
        """`check` is called whenever another generation has been kept."""
        self._side, self._width, self._margin, self._runner = side, width, margin, runner
        self._check = check
        self._last = side.world
        self.cells_kept = 0
        self._known: list[tuple[Shape, Footprint]] = []

    def at(self, time: int) -> tuple[Shape, Footprint, int, int]:
        """The cells, and how far they are still to be moved."""
        dx = dy = 0
        if self._side.repeats and (motion := self._side.motion):
            laps, time = divmod(time, motion.period)
            dx, dy = laps * motion.dx, laps * motion.dy
        while len(self._known) <= time:
            self._last = self._runner.step(self._last, 1 if self._known else 0)
            shape = shape_of(self._last)
            footprint = Footprint.of(shape, self._width).grown(self._margin)
            self.cells_kept += len(shape) + footprint.bits.bit_length() // _BITS_PER_CELL
            if self.cells_kept > MAX_CELLS_KEPT:
                raise LimitError("too much goes on for every placement to be tried; take a smaller part of the world")
            self._known.append((shape, footprint))
            self._check()
        return *self._known[time], dx, dy

    def shape(self, time: int, dx: int = 0, dy: int = 0) -> dict[Cell, int]:
        shape, _, x, y = self.at(time)
        return shifted(shape, x + dx, y + dy)


class TrialRunner:
    """Runs placements in one process, with one memory of the ways that it has seen and the objects that they leave."""

    def __init__(self, sides: Sides, stopped: Callable[[], bool] | None) -> None:
        self._sides, self._rule = sides, sides.target.world.rule
        self._runner = runner = Runner.until(stopped)
        self._start = sides.world.generation
        both = sides.target, sides.piece
        self._width = sum(max((box := side.area(side.action, runner)).width, box.height) for side in both)
        self._width += _SPARE_COLUMNS
        self._target = _KeptGenerations(
            sides.target, self._width, contact_distance(self._rule), runner, self._check_room
        )
        self._pieces: dict[Symmetry, _KeptGenerations] = {}
        self._finder = ObjectFinder(sides.world.rule, runner)
        self._damage = Damage(sides.world, sides.target, runner)
        self._seen: set[bytes] = set()

    def run(self, placements: Iterable[Placement]) -> list[Trial]:
        """Leaves out those that miss, and the ways that it has tried before. Raises `OutOfBudget` when stopped."""
        return list(self._new_trials(placements))

    def _new_trials(self, placements: Iterable[Placement]) -> Iterator[Trial]:
        for placement in placements:
            self._runner.check()
            if placement.symmetry not in self._pieces:
                piece = self._sides.piece.turned(placement.symmetry)
                self._pieces[placement.symmetry] = _KeptGenerations(
                    piece, self._width, 0, self._runner, self._check_room
                )
            time = self._first_contact(placement) if self._fits(placement) else None
            if time is None:
                continue
            # The edges of a grid tell all places apart, and may have their say before the contact.
            time = 0 if self._sides.world.rule.grid else time
            together = self._target.shape(time) | self._piece(placement, time)
            way = _way(together, self._sides.world.rule, self._start + time)
            if way not in self._seen:
                self._seen.add(way)
                yield self._tried(way, placement, World(together, self._sides.world.rule, self._start + time))

    def _check_room(self) -> None:
        cells = sum(kept.cells_kept for kept in (self._target, *self._pieces.values()))
        check_room(cells, _BYTES_PER_KEPT_CELL, "cells to try every placement")

    def _piece(self, placement: Placement, time: int) -> dict[Cell, int]:
        return self._pieces[placement.symmetry].shape(placement.phase + time, placement.dx, placement.dy)

    def _fits(self, placement: Placement) -> bool:
        cells, grid = self._piece(placement, 0), self._sides.world.rule.grid
        return cells.keys().isdisjoint(self._target.at(0)[0]) and (grid is None or all(map(grid.__contains__, cells)))

    def _first_contact(self, placement: Placement) -> int | None:
        """The last generation in which both are still just what they would be alone."""
        piece, target = self._pieces[placement.symmetry], self._target
        _, phase, dx, dy, horizon = placement
        for time in range(horizon + 1):
            (_, theirs, their_x, their_y), (_, mine, x, y) = target.at(time), piece.at(phase + time)
            if theirs.touches(mine, x + dx - their_x, y + dy - their_y):
                now = World(target.shape(time) | self._piece(placement, time), self._rule, self._start + time)
                if shape_of(self._runner.step(now, 1)) != target.shape(time + 1) | self._piece(placement, time + 1):
                    return time
        return None

    def _tried(self, way: bytes, placement: Placement, world: World) -> Trial:
        ending = limited_settling(world, MAX_TRIAL_GENERATIONS, self._runner, self._finder).ending()
        if ending.settled and not ending.generations and world.generation > self._start:
            # Two streams that cancel out are part of one oscillator even before they first meet.
            start = World(self._target.shape(0) | self._piece(placement, 0), world.rule, self._start)
            longest = MAX_TRIAL_GENERATIONS + world.generation - self._start
            ending = limited_settling(start, longest, self._runner, self._finder).ending()
        end, runner = ending.world, self._runner
        try:
            if ending.kind is not Kind.UNKNOWN:
                survived = survives(self._piece_alone(placement, end), ending, runner)
                box = world.bounds if ending.growth else None
                clutter = _fewest_cells(end, box, ending.growth.motion.period, runner) if box and ending.growth else 0
                ash, destroyed = Ash.of(ending, self._finder), self._damage.destroyed(ending)
                return Trial(way, placement, ash, end.generation, survived, clutter, destroyed)
        except (OutOfBudget, LimitError, MemoryCapReached):
            pass
        self._runner.check()  # a run that was stopped is not one that does not settle
        return Trial(way, placement, Ash(Kind.UNKNOWN), end.generation)

    def _piece_alone(self, placement: Placement, end: World) -> World:
        time = end.generation - self._start
        if self._sides.piece.repeats and end.rule.grid is None:
            return World(self._piece(placement, time), end.rule, end.generation)
        return self._runner.step(World(self._piece(placement, 0), end.rule, self._start), time)


def _fewest_cells(world: World, area: Rect, period: int, runner: Runner) -> int:
    """The least in any phase, so that it does not depend on where in its period the run was stopped."""
    return min(runner.count(world.within(area), period)[1])


def _way(shape: Shape, rule: Rule, generation: int) -> bytes:
    """Equal for all copies of a generation, whatever their place and orientation."""
    forms = [sorted(shape.items())]
    if rule.grid is None:
        forms = []
        for symmetry in symmetries_of(rule):
            cells = sorted(turned(shape, symmetry).items())
            left, top = cells[0][0]
            left -= not can_move(rule, left, top)
            forms.append([((x - left, y - top), state) for (x, y), state in cells])
    return blake2b(repr((min(forms), rule.strobes and generation % 2)).encode(), digest_size=16).digest()
