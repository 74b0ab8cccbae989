"""The answer to "how does this run end?", and what a world that has settled is proved to consist of."""

from collections import Counter
from dataclasses import dataclass, field

from tui_life.analysis.judging import without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.memory import the_cap_in_words
from tui_life.analysis.motion import Motion, common_motion
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle, foreseen, gathered
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.species import Species
from tui_life.analysis.settling.growth import Growth
from tui_life.analysis.shapes import Shape, shape_of
from tui_life.engine import World
from tui_life.geometry import Cell
from tui_life.text import counted


@dataclass(frozen=True)
class CensusItem:
    """An object where it lies, or with no species, a group of cells that is still active."""

    cells: frozenset[Cell]
    species: Species | None = None
    motion: Motion | None = None


@dataclass(frozen=True, eq=False)
class Remains:
    """The proof that `world` has settled: it repeats as a whole, or consists of cycles that never meet, or both."""

    world: World
    copies: list[PlacedCycle] | None = None
    whole: Motion | None = None

    @property
    def motion(self) -> Motion | None:
        """How it repeats, if all its live cells keep together."""
        if self.copies is None:
            return self.whole
        cycles = {copy.cycle for copy in self.copies}
        return common_motion({cycle.motion for cycle in cycles if without_walls(cycle.world)})

    def few_cycles(self) -> list[Cycle]:
        """All its cells in as few cycles as possible, which is the quickest way to run them backwards."""
        if self.whole is not None:
            return [Cycle(self.world, self.whole)]
        return gathered(self.copies or ())

    def listed(self, finder: ObjectFinder) -> list[PlacedCycle]:
        """Its separate cycles. Raises `LimitError` if it has too many cells to take apart."""
        if self.copies is None and self.whole is not None:
            return finder.cycles_of_whole(Cycle(self.world, self.whole))
        return self.copies or []

    def objects_in(self, world: World, finder: ObjectFinder) -> list[CensusItem] | None:
        """The objects of another generation of the same run, or None if the world is not made of them.

        They are told apart where that is easy, and then run to the world's generation. So a glider that has
        only just left a blinker behind is known to be a glider.
        """
        if world.rule != self.world.rule:
            return None
        copies = self.listed(finder)
        generations = world.generation - self.world.generation
        if world == foreseen(gathered(copies), generations, world.rule, finder.runner):
            return objects_after(copies, generations, world, finder)
        # A ship's way across the seams of a sphere is no straight line, so there the world is looked at
        # afresh.
        if self.whole is None or world.rule.grid is None:
            return None
        if finder.runner.step(world, self.whole.period) != world:
            return None
        return objects_after(finder.cycles_of_whole(Cycle(world, self.whole)), 0, world, finder)

    def species_in(self, world: World, finder: ObjectFinder) -> Counter[Species]:
        """A count of `objects_in`, for a world that is known to be a settled generation of the same run."""
        if world.rule.grid is None:
            return finder.species(self.listed(finder))
        items = self.objects_in(world, finder) or []
        return Counter(item.species for item in items if item.species is not None)


def objects_after(copies: list[PlacedCycle], generations: int, world: World, finder: ObjectFinder) -> list[CensusItem]:
    """The objects of the cycles, where they lie on the world's grid after so many generations."""
    shapes: dict[Cycle, Shape] = {}
    objects = []
    for copy in copies:
        for (cycle, x, y), species in finder.objects(copy.cycle):
            if cycle not in shapes:
                shapes[cycle] = shape_of(without_walls(cycle.after(generations, finder.runner)))
            shape = PlacedCycle(cycle, copy.x + x, copy.y + y).placed(shapes[cycle], world.rule.grid)
            objects.append(CensusItem(frozenset(shape), species, cycle.motion))
    return objects


@dataclass(frozen=True)
class Ending:
    """How a run ends: it `dies`, `settles`, is a `gun` or `puffer` and so never will, or is `unknown`.

    `world` is the first dead or settled generation, or else the furthest one reached.
    """

    kind: Kind
    world: World
    generations: int  # from the start to `world`
    growth: Growth | None = None
    remains: Remains | None = field(default=None, compare=False, repr=False)
    at_memory_cap: bool = False  # whether the cap is why the end is unknown

    @property
    def settled(self) -> bool:
        return self.kind in (Kind.DIES, Kind.SETTLES)

    def __str__(self) -> str:
        if self.settled:
            return f"{self.kind} at generation {self.world.generation:,}"
        if self.growth is not None:
            return f"never settles: a {self.kind} of period {self.growth.motion.period:,}"
        return unknown_in_words(self.generations, at_memory_cap=self.at_memory_cap)


def unknown_in_words(generations: int, *, at_memory_cap: bool) -> str:
    unknown = f"unknown after {counted(generations, 'generation')}"
    return f"{unknown}: it is too large for {the_cap_in_words()}" if at_memory_cap else unknown
