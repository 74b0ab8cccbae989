"""Finds the object that someone points at, and says what it is."""

from collections.abc import Iterable
from dataclasses import replace

from tui_life.analysis.budget import Budget, Runner
from tui_life.analysis.counting import items_of, survey_within
from tui_life.analysis.identity import Identity, identify
from tui_life.analysis.judging import checked, without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.seams import tiles_the_plane
from tui_life.analysis.settling.remains import CensusItem
from tui_life.engine import World
from tui_life.geometry import Cell, Rect

_LONGEST_PERIOD_POINTED_AT = 256
_SURVEYED_WHOLE = 3_000  # cells; in a larger world the search begins near the pointer
_RADII = (64, 256, 1024)
_SECONDS_FOR_SURROUNDINGS = 0.5


def identify_at(
    world: World, cell: Cell, budget: Budget | None = None, *, within: int = 2
) -> tuple[World, Identity] | None:
    """The object nearest to `cell`, if one is no further than `within`, and what it would be on its own.

    An active object takes in all that it will soon touch. Raises `OutOfBudget` if stopped before the object is found.
    """
    budget = budget or Budget()
    runner = Runner(budget)
    target = _nearest(world, cell, within)
    if target is None:
        return None
    part, found = _identified(checked(world, runner), target, budget, runner)
    return world & without_walls(part), found


def _identified(world: World, target: Cell, budget: Budget, runner: Runner) -> tuple[World, Identity]:
    item, surroundings = _item_at(world, target, ObjectFinder(world.rule, runner))
    if item.motion is None or item.species is None:
        return surroundings, identify(surroundings, budget)
    if surroundings and not item.motion.moves:  # a block may be a part of a gun
        found = identify(surroundings, replace(budget, seconds=_SECONDS_FOR_SURROUNDINGS))
        if found.kind in (Kind.GUN, Kind.PUFFER, Kind.OSCILLATOR):
            return surroundings, found
    alone = world & item.cells
    if not item.motion.moves:  # it may need the walls beside it
        return alone, identify(alone | (world - without_walls(world)), budget)
    if (grid := world.rule.grid) is not None:
        if tiles_the_plane(grid) and (found := identify(alone, budget)).kind is Kind.SPACESHIP:
            return alone, found
        # It is a ship now, whatever an edge may do to it later.
        free = World(item.species.shape, world.rule.on(None))
        return alone, replace(identify(free, budget), motion=item.motion, bounds=alone.bounds)
    return alone, identify(alone, budget)


def _nearest(world: World, cell: Cell, within: int) -> Cell | None:
    radius = min(within, 2)
    while not (near := world.within(Rect(*cell, 1, 1).grown(radius))):
        if radius >= within:
            return None
        radius = min(within, radius * 2)
    # Far out, the ring that first holds cells may hold millions; any of them will do.
    while near.population > _SURVEYED_WHOLE and (box := near.bounds):
        near = near.within(
            replace(box, width=(box.width + 1) // 2)
            if box.width > box.height
            else replace(box, height=(box.height + 1) // 2)
        )
    return min(near, key=lambda live: ((live[0] - cell[0]) ** 2 + (live[1] - cell[1]) ** 2, live))


def _item_at(world: World, target: Cell, finder: ObjectFinder) -> tuple[CensusItem, World]:
    """The item that holds the cell, and the active group that it is or will become part of, if any."""
    for radius in (world.rule.reach * radius for radius in _RADII) if world.population > _SURVEYED_WHOLE else ():
        item, surroundings = _in_part(world.within(Rect(*target, 1, 1).grown(radius)), target, finder)
        middle = Rect(*target, 1, 1).grown(radius // 2)  # nothing of what lies in here has been cut off
        if _lies_in(item.cells if item.motion else surroundings, middle):
            return item, surroundings if _lies_in(surroundings, middle) else World((), world.rule)
    return _in_part(world, target, finder)


def _lies_in(cells: Iterable[Cell], area: Rect) -> bool:
    box = Rect.around(cells)
    return box is not None and box | area == area


def _in_part(world: World, target: Cell, finder: ObjectFinder) -> tuple[CensusItem, World]:
    regions, active = survey_within(world, _LONGEST_PERIOD_POINTED_AT, finder)
    items = items_of([region for region in regions if target in region.shape], world, finder)
    shape = next((region.shape for region in active if target in region.shape), {})
    return next(each for each in items if target in each.cells), World(shape, world.rule, world.generation)
