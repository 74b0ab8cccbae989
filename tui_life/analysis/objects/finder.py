"""Finds the parts of a world that repeat on their own, and the objects that those are made of."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import without_walls
from tui_life.analysis.motion import motion_of, phases
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle, Region
from tui_life.analysis.objects.regions import on_edge, regions, unrolled
from tui_life.analysis.objects.separation import finest_splits
from tui_life.analysis.objects.species import Species, species_of
from tui_life.analysis.shapes import Shape, ShapeKey, key_and_corner, least_period, shape_of, shifted
from tui_life.engine import World
from tui_life.geometry import Cell
from tui_life.rules import Grid, Rule

SHORT_SPAN = 4  # long enough for all of the commonest objects
_SPAN_FACTOR = 8  # from one look to the next
SPANS = (SHORT_SPAN, 32, 256, 2048)  # generations in which a period is looked for, one after the other

_REMEMBERED_SHAPES = 4_000
_REMEMBERED_SIZE = 100  # cells; a larger shape seldom comes twice
_MOST_REGROWTH = 4  # times its population; a region that grows by more is no ship that lacked only its sparks

PlacedObject = tuple[PlacedCycle, Species]


class ObjectFinder:
    """Finds objects under one rule. It remembers what it has proved, since most worlds hold the same few shapes.

    A shape is run from generation 0, or from 1 if it was seen in an odd generation of a strobing rule. That
    is its `parity`.
    """

    def __init__(self, rule: Rule, runner: Runner) -> None:
        self.runner = runner
        self._rule = rule
        self._plane = rule.on(None)
        # The triangles of a bounded grid need not point as those of the plane do.
        self._has_own_triangles = rule.grid is not None and rule.family.checkered
        self._cycles: dict[tuple[ShapeKey, int], Cycle] = {}
        self._objects: dict[Cycle, list[PlacedObject]] = {}
        self._species: dict[Cycle, Species] = {}

    def survey(self, world: World, span: int) -> Iterator[Region]:
        """Every cell, in regions that keep to themselves for `span` generations."""
        parity = world.generation % least_period(self._rule)
        found = self._regions(world, parity, span)
        if span <= SHORT_SPAN or self._has_own_triangles:
            return found
        return self._with_sparks_joined(found, world, parity, span)

    def cycles(self, world: World, span: int) -> list[PlacedCycle] | None:
        """The cycles of the world, if it consists of nothing else."""
        copies = []
        for region in self.survey(world, span):
            if region.copy is None:
                return None
            copies.append(region.copy)
        return copies

    def cycles_within(self, world: World, longest: int) -> list[PlacedCycle] | None:
        """As `cycles`, by ever longer looks.

        A short one is cheaper, and keeps apart ships whose paths cross.
        """
        span = SHORT_SPAN
        copies = self.cycles(world, span)
        while copies is None and span < longest:
            span = min(_SPAN_FACTOR * span, longest)
            copies = self.cycles(world, span)
        return copies

    def cycles_of_whole(self, whole: Cycle) -> list[PlacedCycle]:
        """The cycles of a world that repeats as a whole.

        What repeats for a while need not do so for ever: a Cordership lays blocks that it takes up more than
        a period later, and a glider in a loop flies freely between two reflectors. Then the whole is the only
        cycle.
        """
        copies = self.cycles_within(whole.world, whole.motion.period)
        if copies is None:
            return [PlacedCycle(whole)]
        keep_pace = all(copy.cycle.motion.velocity == whole.motion.velocity for copy in copies)
        return copies if keep_pace or self._rule.grid is not None else [PlacedCycle(whole)]

    def objects(self, cycle: Cycle) -> list[PlacedObject]:
        """The objects that the cycle is made of, placed within it."""
        objects = self._objects.get(cycle)
        if objects is None:
            # Where several splits are equally fine, the codes decide, as no orientation changes them.
            splits = (self._as_objects(split, cycle) for split in finest_splits(cycle, self.runner))
            objects = self._objects[cycle] = min(splits, key=_codes)
        return objects

    def species(self, copies: Iterable[PlacedCycle]) -> Counter[Species]:
        return Counter(species for copy in copies for _, species in self.objects(copy.cycle))

    def _regions(self, world: World, parity: int, span: int) -> Iterator[Region]:
        states = shape_of(world)
        grid = self._rule.grid
        for ground in regions(world, states, span, self.runner):
            shape = {cell: states[cell] for cell in ground if cell in states}
            if self._has_own_triangles:
                yield Region(shape, self._cycle_on_grid(shape, parity, span))
            elif grid is not None and any(on_edge(cell, grid, self._rule.reach) for cell in ground):
                yield Region(shape, self._cycle_at_edge(shape, ground, grid, parity, span))
            else:
                yield Region(shape, self._cycle(shape, parity, span))

    def _with_sparks_joined(self, found: Iterable[Region], world: World, parity: int, span: int) -> Iterator[Region]:
        """The regions, with each ship and its sparks as one. Active ones come first, as callers often stop at one.

        A spark that will fade without touching anything again is a region of its own, and then neither it nor
        the rest of the ship repeats. But the rest soon makes new sparks. Run backwards from there, it shows
        which of the present ones are its.
        """
        quiet: list[Region] = []  # those that repeat or die out
        ships: list[tuple[Region, Shape]] = []  # each with all the cells that it should have
        for region in found:
            if region.copy is not None:
                quiet.append(region)
                continue
            later = self.runner.step(World(region.shape, self._plane, world.generation), span)
            if not later:
                quiet.append(region)
            elif (whole := self._whole_ship(region.shape, later, span)) is not None:
                ships.append((region, whole))
            else:
                yield region
        unclaimed = dict(enumerate(quiet))
        owners = {}
        if ships:
            owners = {cell: number for number, region in unclaimed.items() for cell in region.shape}
        for region, whole in ships:
            sparks = {owners[cell] for cell in whole if cell in owners and owners[cell] in unclaimed}
            joined = dict(region.shape)
            for number in sparks:
                joined |= unclaimed[number].shape
            if joined == whole:
                region = Region(whole, self._cycle(whole, parity, span))
                for number in sparks:
                    del unclaimed[number]
            yield region
        yield from unclaimed.values()

    def _whole_ship(self, shape: Shape, later: World, span: int) -> Shape | None:
        """What the cells would be now if they had always repeated as they do later, clear of any edge."""
        if later.population > _MOST_REGROWTH * len(shape):
            return None
        motion = motion_of(later, span, self.runner)
        if motion is None:
            return None
        whole = Cycle(later, motion).after(-span, self.runner)
        assert whole.bounds is not None
        reached = whole.bounds.grown(motion.period * self._rule.reach)
        grid = self._rule.grid
        return shape_of(whole) if grid is None or grid.clip(reached) == reached else None

    def _as_objects(self, split: list[Shape], cycle: Cycle) -> list[PlacedObject]:
        parity = cycle.world.generation % least_period(self._rule)
        objects = []
        for shape in split:
            copy = PlacedCycle(cycle) if len(split) == 1 else self._cycle(shape, parity, cycle.motion.period)
            assert copy is not None, "each part repeats, since it evolves alone as it does in the whole"
            if not without_walls(copy.cycle.world):  # a wall is no object
                continue
            if copy.cycle not in self._species:
                self._species[copy.cycle] = species_of(copy.cycle, self.runner)
            objects.append((copy, self._species[copy.cycle]))
        return objects

    def _cycle(self, shape: Shape, parity: int, span: int) -> PlacedCycle | None:
        """The shape as a cycle, if it repeats on the plane within the span."""
        key, (left, top) = key_and_corner(shape, self._rule)
        cycle = self._cycles.get((key, parity))
        if cycle is None:
            world = World(shifted(shape, -left, -top), self._plane, parity)
            motion = motion_of(world, span, self.runner)
            if motion is None:
                return None
            cycle = Cycle(world, motion)
            if len(shape) <= _REMEMBERED_SIZE:
                self._remember(key, parity, cycle)
        return PlacedCycle(cycle, left, top) if cycle.motion.period <= span else None

    def _remember(self, key: ShapeKey, parity: int, cycle: Cycle) -> None:
        if len(self._cycles) >= _REMEMBERED_SHAPES:
            for memory in (self._cycles, self._objects, self._species):
                memory.clear()
        self._cycles[key, parity] = cycle

    def _cycle_at_edge(
        self, shape: Shape, ground: list[Cell], grid: Grid, parity: int, span: int
    ) -> PlacedCycle | None:
        """An ordinary object that happens to lie on a seam or by an edge; or else one that needs the grid to live."""
        places = unrolled(ground, grid, self._rule.reach, self.runner)
        if len(places) == len(ground):
            on_the_plane = {places[cell]: state for cell, state in shape.items()}
            copy = self._cycle(on_the_plane, parity, span)
            if copy is not None and self._runs_as(copy, World(shape, self._rule, parity)):
                return copy
        return self._cycle_on_grid(shape, parity, span)

    def _runs_as(self, copy: PlacedCycle, on_the_grid: World) -> bool:
        """Whether cells on the grid go through the phases of a cycle of the plane, for a whole period."""
        count = copy.cycle.motion.period + 1
        real_phases = phases(on_the_grid, count, self.runner)
        free_phases = phases(copy.cycle.world, count, self.runner)
        for real, free in zip(real_phases, free_phases, strict=True):
            if free.population != real.population:
                return False
            if copy.placed(shape_of(free), self._rule.grid) != shape_of(real):
                return False
        return True

    def _cycle_on_grid(self, shape: Shape, parity: int, span: int) -> PlacedCycle | None:
        here = World(shape, self._rule, parity)
        motion = motion_of(here, span, self.runner)
        return None if motion is None else PlacedCycle(Cycle(here, motion))


def _codes(objects: list[PlacedObject]) -> list[tuple[int, str]]:
    return sorted((len(species.shape), species.apgcode) for _, species in objects)
