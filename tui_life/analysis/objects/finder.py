"""Finds the parts of a world that repeat on their own, and the objects that those are made of."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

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
SPANS = (SHORT_SPAN, 32, 256, 2048)  # generations in which a period is looked for, one after the other

_REMEMBERED_SHAPES = 4_000
_REMEMBERED_SIZE = 100

_MOST_REGROWTH = 4  # times its population; a region that grows by more is no ship that lacked only its sparks


class ObjectFinder:
    """Finds objects under one rule. It remembers what it has proved, since most worlds hold the same few shapes."""

    def __init__(self, rule: Rule, runner: Runner) -> None:
        self.runner = runner
        self._rule, self._plane = rule, rule.on(None)
        self._cycles: dict[tuple[ShapeKey, int], Cycle] = {}
        self._objects: dict[Cycle, list[tuple[PlacedCycle, Species]]] = {}
        self._species: dict[Cycle, Species] = {}

    def survey(self, world: World, span: int) -> Iterator[Region]:
        """Every cell, in regions that keep to themselves for `span` generations."""
        parity = world.generation % least_period(self._rule)
        found = self._regions(world, parity, span)
        if span <= SHORT_SPAN or (self._rule.grid is not None and self._rule.family.checkered):
            return found
        return with_sparks_joined(found, world, span, lambda shape: self._cycle(shape, parity, span), self.runner)

    def cycles(self, world: World, span: int) -> list[PlacedCycle] | None:
        """The cycles of the world, if it consists of nothing else."""
        copies = []
        for region in self.survey(world, span):
            if region.copy is None:
                return None
            copies.append(region.copy)
        return copies

    def cycles_within(self, world: World, longest: int) -> list[PlacedCycle] | None:
        """As `cycles`, by ever longer looks. A short one is cheaper, and keeps apart ships whose paths cross."""
        span = SHORT_SPAN
        while (copies := self.cycles(world, span)) is None and span < longest:
            span = min(8 * span, longest)
        return copies

    def cycles_of_whole(self, whole: Cycle) -> list[PlacedCycle]:
        """The cycles of a world that repeats as a whole.

        What repeats for a while need not do so for ever: a Cordership lays blocks that it takes up more than a period
        later, and a glider in a loop flies freely between two reflectors. Then the whole is the only cycle.
        """
        copies = self.cycles_within(whole.world, whole.motion.period)
        if copies is None or (
            self._rule.grid is None and any(copy.cycle.motion.velocity != whole.motion.velocity for copy in copies)
        ):
            return [PlacedCycle(whole)]
        return copies

    def objects(self, cycle: Cycle) -> list[tuple[PlacedCycle, Species]]:
        """The objects that the cycle is made of, placed within it."""
        objects = self._objects.get(cycle)
        if objects is None:
            # Where several splits are equally fine, the codes decide, as they are the same in every orientation.
            splits = (self._as_objects(split, cycle) for split in finest_splits(cycle, self.runner))
            objects = self._objects[cycle] = min(splits, key=_codes)
        return objects

    def species(self, copies: Iterable[PlacedCycle]) -> Counter[Species]:
        return Counter(species for copy in copies for _, species in self.objects(copy.cycle))

    def _regions(self, world: World, parity: int, span: int) -> Iterator[Region]:
        states, grid = shape_of(world), self._rule.grid
        for ground in regions(world, states, span, self.runner):
            shape = {cell: states[cell] for cell in ground if cell in states}
            if grid is not None and self._rule.family.checkered:  # its triangles need not point as on the plane
                yield Region(shape, self._cycle_on_grid(shape, parity, span))
            elif grid is not None and any(on_edge(cell, grid, self._rule.reach) for cell in ground):
                yield Region(shape, self._cycle_at_edge(shape, ground, grid, parity, span))
            else:
                yield Region(shape, self._cycle(shape, parity, span))

    def _as_objects(self, split: list[Shape], cycle: Cycle) -> list[tuple[PlacedCycle, Species]]:
        copies = [PlacedCycle(cycle)]
        if len(split) > 1:
            parity = cycle.world.generation % least_period(self._rule)
            copies = [copy for shape in split if (copy := self._cycle(shape, parity, cycle.motion.period))]
            assert len(copies) == len(split), "each part repeats, since it evolves alone as it does in the whole"
        copies = [copy for copy in copies if without_walls(copy.cycle.world)]  # a wall is no object
        for copy in copies:
            if copy.cycle not in self._species:
                self._species[copy.cycle] = species_of(copy.cycle, self.runner)
        return [(copy, self._species[copy.cycle]) for copy in copies]

    def _cycle(self, shape: Shape, parity: int, span: int) -> PlacedCycle | None:
        """The shape as a cycle, if it repeats on the plane within the span."""
        key, (left, top) = key_and_corner(shape, self._rule)
        cycle = self._cycles.get((key, parity))
        if cycle is None:
            world = World(shifted(shape, -left, -top), self._plane, parity)
            if (motion := motion_of(world, span, self.runner)) is None:
                return None
            cycle = Cycle(world, motion)
            if len(shape) <= _REMEMBERED_SIZE:
                if len(self._cycles) >= _REMEMBERED_SHAPES:
                    self._cycles, self._objects, self._species = {}, {}, {}
                self._cycles[key, parity] = cycle
        return PlacedCycle(cycle, left, top) if cycle.motion.period <= span else None

    def _cycle_at_edge(
        self, shape: Shape, ground: list[Cell], grid: Grid, parity: int, span: int
    ) -> PlacedCycle | None:
        """An ordinary object that happens to lie on a seam or by an edge; or else one that needs the grid to live."""
        here, places = World(shape, self._rule, parity), unrolled(ground, grid, self._rule.reach, self.runner)
        if len(places) == len(ground) and (
            copy := self._cycle({places[cell]: state for cell, state in shape.items()}, parity, span)
        ):
            count = copy.cycle.motion.period + 1
            both = zip(phases(here, count, self.runner), phases(copy.cycle.world, count, self.runner), strict=True)
            if all(
                free.population == real.population and copy.placed(shape_of(free), grid) == shape_of(real)
                for real, free in both
            ):
                return copy
        return self._cycle_on_grid(shape, parity, span)

    def _cycle_on_grid(self, shape: Shape, parity: int, span: int) -> PlacedCycle | None:
        here = World(shape, self._rule, parity)
        motion = motion_of(here, span, self.runner)
        return None if motion is None else PlacedCycle(Cycle(here, motion))


def _codes(objects: list[tuple[PlacedCycle, Species]]) -> list[tuple[int, str]]:
    return sorted((len(species.shape), species.apgcode) for _, species in objects)


def with_sparks_joined(
    regions: Iterable[Region], world: World, span: int, as_cycle: Callable[[Shape], PlacedCycle | None], runner: Runner
) -> Iterator[Region]:
    """The regions, with each ship and its sparks as one. Active ones come first, as callers often stop at one."""
    quiet: list[Region | None] = []  # those that repeat or die out
    ships: list[tuple[Region, Shape]] = []
    plane = world.rule.on(None)
    for region in regions:
        later = None if region.copy else runner.step(World(region.shape, plane, world.generation), span)
        if not later:
            quiet.append(region)
        elif (whole := _whole_ship(region.shape, later, world, span, runner)) is not None:
            ships.append((region, whole))
        else:
            yield region
    owners = {cell: number for number, region in enumerate(quiet) if ships and region for cell in region.shape}
    for region, whole in ships:
        numbers = {owners[cell] for cell in whole if cell in owners}
        parts = [region, *(part for number in numbers if (part := quiet[number]))]
        if whole == {cell: state for part in parts for cell, state in part.shape.items()}:
            region = Region(whole, as_cycle(whole))
            for number in numbers:
                quiet[number] = None
        yield region
    yield from (region for region in quiet if region is not None)


def _whole_ship(shape: Shape, later: World, world: World, span: int, runner: Runner) -> Shape | None:
    """What the cells would be now if they had always repeated as they do later, clear of any edge."""
    if later.population > _MOST_REGROWTH * len(shape) or (motion := motion_of(later, span, runner)) is None:
        return None
    whole, grid = Cycle(later, motion).after(-span, runner), world.rule.grid
    assert whole.bounds is not None
    reached = whole.bounds.grown(motion.period * world.rule.reach)
    return shape_of(whole) if grid is None or grid.clip(reached) == reached else None
