"""The quick path: a kernel runs the soups and counts the shapes that they leave, and this names each shape once."""

from collections import defaultdict
from collections.abc import Callable, Iterator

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
from tui_life.analysis.shapes import Shape, ShapeKey, key_and_corner, keys_in_every_orientation, shape_of
from tui_life.engine import World
from tui_life.engine.soup_counting import SOUPS, Repeating, can_count_soups
from tui_life.geometry import Cell
from tui_life.rules import Rule

_REMEMBERED_CELLS = 300_000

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
        self._end, self._copies = end, copies

    def _proof(self) -> Remains | None:
        return Remains(self.world, self._copies) if self.world.generation == self._end else None


class QuickPath:
    """For one rule that has one, and one thread."""

    def __init__(self, rule: Rule, runner: Runner) -> None:
        SOUPS.wait()
        from tui_life.engine.native.soups.soup_counter import SoupCounter

        self._rule, self._runner = _judged_rule(rule), runner
        self._counter = SoupCounter(self._rule, self._recognise)
        self._forget()

    def run(self, series: Series, numbers: range, results: SoupResults) -> list[int | None]:
        """Add what the soups leave to the results. Gives for each a generation by which it had ended, or None."""
        ends, shapes = self._counter.count(series.bits(numbers), series.places(), self._runner.check)
        for objects, count, first in shapes:
            for species in objects:
                results.add(species, count, numbers[first])
        return ends

    def lifespan(self, series: Series, number: int) -> int | None:
        """Of a soup that `run` has counted. None in the rare case that it is given up this time."""
        (end,), _ = self._counter.count(series.bits(range(number, number + 1)), series.places(), self._runner.check)
        if end is None:
            return None
        alike, copies = defaultdict[tuple[int, int, int, int], dict[Cell, int]](dict), []
        for left in self._counter.left_by_last_soup():
            alike[left[1:]].update(left.states)
        for (generation, period, dx, dy), states in alike.items():
            cycle = Cycle(World(states, self._rule), Motion.under(self._rule, period, dx, dy))
            copies.append(PlacedCycle(Cycle(cycle.after(end - generation, self._runner), cycle.motion)))
        replay = _Replay(series.world(number), self._runner, end, copies)
        replay.run()
        return replay.first_settled().generation

    def _forget(self) -> None:
        self._shapes: dict[ShapeKey, tuple[int, Objects]] = {}  # the period and the objects of each phase seen
        self._parts: dict[ShapeKey, Species] = {}
        self._constellations = Constellations(self._rule, self._runner, lambda part: self._species(part, 2))
        self._cells = 0

    def _recognise(self, shape: Shape) -> Repeating[Objects] | None:
        self._cells += len(shape)
        if self._cells > _REMEMBERED_CELLS:
            self._forget()
        if simple := self._constellations.objects(shape):
            return Repeating(max(species.period for species in simple), 0, 0, simple)
        period, objects = next(
            filter(None, map(self._shapes.get, keys_in_every_orientation(shape, self._rule))), (0, ())
        )
        if objects and not any(species.motion and species.motion.moves for species in objects):
            return Repeating(period, 0, 0, objects)
        if (cycle := self._cycle(shape, period)) is None:
            return None
        if not objects:
            objects = self._objects(cycle)
            self._shapes |= dict.fromkeys(self._keys_of_phases(cycle), (cycle.motion.period, objects))
        # What is too large for a code may be too large to take apart, so it matters what else was taken with it.
        if any(species.is_uncoded for species in objects):
            return None
        return Repeating(cycle.motion.period, cycle.motion.dx, cycle.motion.dy, objects)

    def _cycle(self, shape: Shape, period: int) -> Cycle | None:
        """`period` is a multiple of its period, or 0 if none is known."""
        world = World(shape, self._rule)
        motions = (motion_of(world, span, self._runner) for span in ((period,) if period else SPANS))
        return next((Cycle(world, motion) for motion in motions if motion), None)

    def _objects(self, cycle: Cycle) -> Objects:
        split, *others = finest_splits(cycle, self._runner)
        if others:  # the finder knows which to prefer
            return tuple(species for _, species in ObjectFinder(self._rule, self._runner).objects(cycle))
        return tuple(self._species(part, cycle.motion.period) for part in split)

    def _species(self, part: Shape, period: int) -> Species:
        species = next(filter(None, map(self._parts.get, keys_in_every_orientation(part, self._rule))), None)
        if species is None:
            cycle = self._cycle(part, period)
            assert cycle is not None, "each part repeats, since it evolves alone as it does in the whole"
            species = species_of(cycle, self._runner)
            self._parts |= dict.fromkeys(self._keys_of_phases(cycle), species)
        return species

    def _keys_of_phases(self, cycle: Cycle) -> Iterator[ShapeKey]:
        """The kernel shows only even generations, and under a strobing rule the odd ones mean something else."""
        for phase in phases(cycle.world, cycle.motion.period, self._runner):
            if not (self._rule.strobes and phase.generation % 2):
                self._cells += phase.population
                yield key_and_corner(shape_of(phase), self._rule)[0]


class Constellations:
    def __init__(self, rule: Rule, runner: Runner, species_of: Callable[[Shape], Species]) -> None:
        self._rule, self._runner, self._species_of = rule, runner, species_of
        self._pieces: dict[_Phases, Species | None] = {}
        self._beside = {(way * dx, way * dy) for dx, dy in rule.neighbours for way in (1, -1)}

    def objects(self, shape: Shape) -> tuple[Species, ...] | None:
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
            one, other = (frozenset([(x - left, y - top) for x, y in piece & phase]) for phase in (now, later))
            if (one, other) not in self._pieces:
                self._pieces[one, other] = self._alone(one, other)
            if (species := self._pieces[one, other]) is None:
                return None
            objects.append(species)
        return tuple(objects)

    def _alone(self, one: frozenset[Cell], other: frozenset[Cell]) -> Species | None:
        """A connected still life is one island, and so is an oscillator with a cell that sees all the others."""
        block = [(0, 0), *self._rule.neighbours]
        is_island = one == other or any(one <= {(x + dx, y + dy) for dx, dy in block} for x, y in other)
        if one and is_island and self._stepped(one) == other and self._stepped(other) == one:
            return self._species_of(dict.fromkeys(one, 1))
        return None

    def _stepped(self, cells: frozenset[Cell]) -> frozenset[Cell]:
        return frozenset(self._runner.step(World(dict.fromkeys(cells, 1), self._rule), 1))

    def _connected(self, cells: set[Cell]) -> Iterator[set[Cell]]:
        while cells:
            piece = [cells.pop()]
            for x, y in piece:
                near = cells.intersection([(x + dx, y + dy) for dx, dy in self._beside])
                cells -= near
                piece += near
            yield set(piece)
