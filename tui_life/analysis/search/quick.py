"""The quick path: a kernel runs the soups and counts the shapes that they leave, and this names each shape once.

The kernel takes the same steps as the proof of settling, but knows no shape by itself. When it meets a new
one it calls `QuickPath._recognise`, which says whether and how that repeats, and which objects it is made of.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import judged
from tui_life.analysis.motion import Motion, motion_of, phases
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle
from tui_life.analysis.objects.finder import SPANS, ObjectFinder
from tui_life.analysis.objects.separation import finest_splits
from tui_life.analysis.objects.species import Species, species_of
from tui_life.analysis.search.results import SoupResults
from tui_life.analysis.search.series import Series
from tui_life.analysis.settling.ending import Remains
from tui_life.analysis.settling.settling import Settling
from tui_life.analysis.shapes import Shape, ShapeKey, key_and_corner, keys_in_every_orientation, least_period, shape_of
from tui_life.engine import World
from tui_life.engine.soup_counting import SOUPS, Repeating, can_count_soups
from tui_life.geometry import Cell
from tui_life.rules import Rule

_REMEMBERED_CELLS = 300_000

Known = TypeVar("Known")
Objects = tuple[Species, ...]

_Phases = tuple[frozenset[Cell], frozenset[Cell]]


def has_quick_path(rule: Rule) -> bool:
    return can_count_soups(_judged_rule(rule))


def _judged_rule(rule: Rule) -> Rule:
    return judged(World(rule=rule)).rule


class _Replay(Settling):
    """A run whose end the kernel has proved, so that only its beginning is left to find."""

    def __init__(self, soup: World, runner: Runner, end: int, copies: list[PlacedCycle]) -> None:
        super().__init__(soup, runner.limited_to(end), growth_after=end + 1)
        self._end = end
        self._copies = copies

    def _proof(self) -> Remains | None:
        return Remains(self.world, self._copies) if self.world.generation == self._end else None


class QuickPath:
    """For one rule that has one, and one thread."""

    def __init__(self, rule: Rule, runner: Runner) -> None:
        SOUPS.wait()
        from tui_life.engine.native.soups.soup_counter import SoupCounter

        self._rule = _judged_rule(rule)
        self._runner = runner
        self._counter = SoupCounter(self._rule, self._recognise)
        self._forget()

    def run(self, series: Series, numbers: range, results: SoupResults) -> list[int | None]:
        """Add what the soups leave to the results.

        Gives for each a generation by which it had ended, or None.
        """
        ends, shapes = self._counter.count(series.bits(numbers), series.places(), self._runner.check)
        for objects, count, first in shapes:
            for species in objects:
                results.add(species, count, numbers[first])
        return ends

    def lifespan(self, series: Series, number: int) -> int | None:
        """Of a soup that `run` has counted. None in the rare case that it is given up this time."""
        bits = series.bits(range(number, number + 1))
        (end,), _ = self._counter.count(bits, series.places(), self._runner.check)
        if end is None:
            return None
        replay = _Replay(series.world(number), self._runner, end, self._cycles_of_last_soup(end))
        replay.run()
        return replay.first_settled().generation

    def _cycles_of_last_soup(self, end: int) -> list[PlacedCycle]:
        """As they are at its end. The kernel took the ships off earlier, each in a generation of its own."""
        alike: defaultdict[tuple[int, int, int, int], dict[Cell, int]] = defaultdict(dict)
        for states, generation, period, dx, dy in self._counter.left_by_last_soup():
            alike[generation, period, dx, dy].update(states)
        copies = []
        for (generation, period, dx, dy), cells in alike.items():
            motion = Motion.under(self._rule, period, dx, dy)
            at_the_end = Cycle(World(cells, self._rule), motion).after(end - generation, self._runner)
            copies.append(PlacedCycle(Cycle(at_the_end, motion)))
        return copies

    def _forget(self) -> None:
        self._shapes: dict[ShapeKey, tuple[int, Objects]] = {}  # the period and the objects of each phase seen
        self._parts: dict[ShapeKey, Species] = {}
        self._constellations = _Constellations(self._rule, self._runner, lambda part: self._species(part, period=2))
        self._cells = 0

    def _recognise(self, shape: Shape) -> Repeating[Objects] | None:
        self._cells += len(shape)
        if self._cells > _REMEMBERED_CELLS:
            self._forget()
        if simple := self._constellations.objects(shape):
            return Repeating(max(species.period for species in simple), 0, 0, simple)
        period, objects = self._looked_up(shape, self._shapes) or (0, ())
        has_ships = any(species.motion and species.motion.moves for species in objects)
        if objects and not has_ships:  # a ship is run again, to see which way this one flies
            return Repeating(period, 0, 0, objects)
        cycle = self._cycle(shape, period)
        if cycle is None:
            return None
        motion = cycle.motion
        if not objects:
            objects = self._objects(cycle)
            self._shapes |= dict.fromkeys(self._keys_of_phases(cycle), (motion.period, objects))
        # What is too large for a code may be too large to take apart, so what lay near it matters.
        if any(species.is_uncoded for species in objects):
            return None
        return Repeating(motion.period, motion.dx, motion.dy, objects)

    def _looked_up(self, shape: Shape, known: dict[ShapeKey, Known]) -> Known | None:
        for key in keys_in_every_orientation(shape, self._rule):
            if key in known:
                return known[key]
        return None

    def _cycle(self, shape: Shape, period: int) -> Cycle | None:
        """`period` is a multiple of its period, or 0 if none is known."""
        world = World(shape, self._rule)
        spans = (period,) if period else SPANS
        for span in spans:
            if motion := motion_of(world, span, self._runner):
                return Cycle(world, motion)
        return None

    def _objects(self, cycle: Cycle) -> Objects:
        split, *others = finest_splits(cycle, self._runner)
        if others:  # the finder knows which to prefer
            return tuple(species for _, species in ObjectFinder(self._rule, self._runner).objects(cycle))
        return tuple(self._species(part, cycle.motion.period) for part in split)

    def _species(self, part: Shape, period: int) -> Species:
        species = self._looked_up(part, self._parts)
        if species is None:
            cycle = self._cycle(part, period)
            assert cycle is not None, "each part repeats, since it evolves alone as it does in the whole"
            species = species_of(cycle, self._runner)
            self._parts |= dict.fromkeys(self._keys_of_phases(cycle), species)
        return species

    def _keys_of_phases(self, cycle: Cycle) -> Iterator[ShapeKey]:
        """The kernel shows only even generations, and under a strobing rule the odd ones mean something else."""
        stride = least_period(self._rule)
        for phase in phases(cycle.world, cycle.motion.period, self._runner):
            if phase.generation % stride == 0:
                self._cells += phase.population
                key, _ = key_and_corner(shape_of(phase), self._rule)
                yield key


class _Constellations:
    """Takes apart the commonest new shapes, which are still lifes and blinkers side by side, with little work.

    If each connected piece is one island of `separation.py`, and lives alone as it does among the others, no
    split can be finer.
    """

    def __init__(self, rule: Rule, runner: Runner, species_of: Callable[[Shape], Species]) -> None:
        self._rule = rule
        self._runner = runner
        self._species_of = species_of
        self._pieces: dict[_Phases, Species | None] = {}
        self._beside = {(way * dx, way * dy) for dx, dy in rule.neighbours for way in (1, -1)}

    def objects(self, shape: Shape) -> Objects | None:
        """None if the shape is anything else."""
        if self._rule.states > 2 or self._rule.strobes:
            return None
        now = frozenset(shape)
        later = self._stepped(now)
        if later != now and self._stepped(later) != now:
            return None
        objects = []
        for piece in self._connected(set(now | later)):
            left, top = min(piece)
            one = frozenset([(x - left, y - top) for x, y in piece & now])
            other = frozenset([(x - left, y - top) for x, y in piece & later])
            if (one, other) not in self._pieces:
                self._pieces[one, other] = self._alone(one, other)
            species = self._pieces[one, other]
            if species is None:
                return None
            objects.append(species)
        return tuple(objects)

    def _alone(self, one: frozenset[Cell], other: frozenset[Cell]) -> Species | None:
        """A connected still life is one island, and so is an oscillator with a cell that sees all the others."""
        block = [(0, 0), *self._rule.neighbours]
        blocks = ({(x + dx, y + dy) for dx, dy in block} for x, y in other)
        is_island = one == other or any(one <= seen for seen in blocks)
        if one and is_island and self._stepped(one) == other and self._stepped(other) == one:
            return self._species_of(dict.fromkeys(one, 1))
        return None

    def _stepped(self, cells: frozenset[Cell]) -> frozenset[Cell]:
        return frozenset(self._runner.step(World(dict.fromkeys(cells, 1), self._rule), 1))

    def _connected(self, cells: set[Cell]) -> Iterator[set[Cell]]:
        while cells:
            piece = [cells.pop()]
            for x, y in piece:  # the list grows while it is gone through
                near = cells.intersection([(x + dx, y + dy) for dx, dy in self._beside])
                cells -= near
                piece += near
            yield set(piece)
