"""The census: counts the objects in a world."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from tui_life.analysis.budget import Budget, OutOfBudget, Runner
from tui_life.analysis.judging import checked, without_walls
from tui_life.analysis.objects.cycles import Region
from tui_life.analysis.objects.finder import SHORT_SPAN, SPANS, ObjectFinder
from tui_life.analysis.objects.species import Species
from tui_life.analysis.settling.collisions import quiet_for
from tui_life.analysis.settling.ending import Ending
from tui_life.analysis.settling.remains import CensusItem, objects_after
from tui_life.analysis.settling.settling import Settling
from tui_life.engine import LimitError, MemoryCapReached, World
from tui_life.geometry import Cell, Rect

_MOST_CELLS_SURVEYED = 4_000_000  # population times span, for any look but the first
_LOOP_MARGIN = 32  # cells
_FIRST_COUNTED = 128  # generations
_MOST_CELLS_COUNTED = 20_000_000  # cells in all the generations that are counted ahead
_MOST_GROWTH = 8  # a world whose population grows by this factor is not taken for a settled one


@dataclass(frozen=True)
class CensusRow:
    """All objects of one species, or all that is active, from the top left."""

    species: Species | None
    items: tuple[CensusItem, ...]

    @property
    def count(self) -> int:
        return len(self.items)

    @property
    def label(self) -> str:
        """What tells the row from the others: a name, or else an apgcode, or words if the code holds no cells."""
        if (species := self.species) is None:
            return "still active"
        return str(species) if species.name or species.is_uncoded else species.apgcode


def census(
    world: World, budget: Budget | None = None, *, longest: int = SPANS[-1], ending: Ending | None = None
) -> list[CensusRow]:
    """The objects in this generation, commonest first and what is active last.

    Whatever does not repeat within `longest` generations, or within the budget, is active. If the `ending` of the
    world's run is known and the world has reached it, its objects are counted whatever their periods. Raises
    `OutOfBudget` if there was no time for even the shortest look, and `LimitError` for a world of too many cells.
    """
    runner = Runner(budget)
    world = checked(world, runner)
    finder, items = ObjectFinder(world.rule, runner), None
    if ending is not None and ending.remains is not None and world.generation >= ending.world.generation:
        items = ending.remains.objects_in(world, finder)
    if items is None:
        regions, _ = survey_within(world, longest, finder)
        items = items_of(regions, world, finder)
        with suppress(OutOfBudget, LimitError, MemoryCapReached):
            if longest > SHORT_SPAN and not _plainly_settled(regions, world, finder.runner):
                items = _if_settled(world, longest, finder) or items
    found: defaultdict[Species | None, list[CensusItem]] = defaultdict(list)
    for item in items:
        found[item.species].append(item)
    rows = [CensusRow(species, tuple(sorted(group, key=_reading_order))) for species, group in found.items()]
    return sorted(rows, key=lambda row: (row.species is None, -row.count, len(row.items[0].cells), row.label))


def survey_within(world: World, longest: int, finder: ObjectFinder) -> tuple[list[Region], list[Region]]:
    """Every cell in one region, each as small as can be; and the regions that were active at the longest look."""
    regions = list(finder.survey(world, SHORT_SPAN))
    active = [region for region in regions if region.copy is None]
    with suppress(OutOfBudget, LimitError):
        for span in SPANS[1:]:
            unexplained = {cell for region in regions if region.copy is None for cell in region.shape}
            if not unexplained or span > longest or world.population * span > _MOST_CELLS_SURVEYED:
                break
            # A longer look may show that some blocks and the activity between them are one oscillator.
            longer = list(finder.survey(world, span))
            explained = [region for region in longer if region.copy and not unexplained.isdisjoint(region.shape)]
            taken = {cell for region in explained for cell in region.shape}
            regions = [region for region in regions if taken.isdisjoint(region.shape)] + explained
            active = [region for region in longer if region.copy is None]
    return regions, active


def items_of(regions: list[Region], world: World, finder: ObjectFinder) -> list[CensusItem]:
    objects = objects_after([region.copy for region in regions if region.copy is not None], 0, world, finder)
    live = without_walls(world)
    active = (region.shape.keys() for region in regions if region.copy is None)
    return objects + [CensusItem(frozenset(cells if live is world else live & cells)) for cells in active]


def _plainly_settled(regions: list[Region], world: World, runner: Runner) -> bool:
    """Whether the regions are all there is to know. If not, the world may have settled all the same.

    Objects that pass close to each other look active, and a glider that flies freely may be in a loop.
    """
    copies = [region.copy for region in regions if region.copy is not None]
    if len(copies) < len(regions):
        return False
    places: defaultdict[tuple[int, int, int], list[Cell]] = defaultdict(list)
    for copy in copies:
        places[copy.cycle.motion.velocity].append((copy.x, copy.y))
    # On the plane, a ship in a loop lies among the things that turn it round. Most ships are far beyond all else.
    boxes = {velocity: box.grown(_LOOP_MARGIN) for velocity in places if (box := Rect.around(places[velocity]))}
    among = any(box & other for box, other in combinations(boxes.values(), 2))
    return (not among and world.rule.grid is None) or quiet_for(copies, world.rule, runner) is None


def _if_settled(world: World, longest: int, finder: ObjectFinder) -> list[CensusItem] | None:
    """The objects as `identify` lists them, if the world has settled already."""
    generations = _repeats_its_population(world, 4 * max(longest, _FIRST_COUNTED), finder.runner)
    if generations is None:
        return None
    # The true period may be a multiple of the population's, and the proof wants to see several of them.
    generations = 16 * max(generations, min(longest, _MOST_CELLS_SURVEYED // world.population))
    settling = Settling(world, finder.runner.limited_to(generations), generations + 1, finder)
    settling.run()
    return None if settling.remains is None else settling.remains.objects_in(world, finder)


def _repeats_its_population(world: World, most: int, runner: Runner) -> int | None:
    """How many generations show that the population repeats from now on. That rules out most worlds cheaply."""
    counts, later = [world.population], world
    while len(counts) <= most and sum(counts) <= _MOST_CELLS_COUNTED and counts[-1] <= _MOST_GROWTH * (counts[0] + 100):
        later, more = runner.count(later, max(_FIRST_COUNTED, len(counts) // 4))
        counts += more[1:]
        periods = (period for period in range(1, len(counts) // 2) if counts[period] == counts[0])
        if any(counts[period : period + 8] == counts[:8] and counts[period:] == counts[:-period] for period in periods):
            return len(counts)
    return None


def _reading_order(item: CensusItem) -> tuple[int, int]:
    x, y = min(item.cells)
    return y, x
