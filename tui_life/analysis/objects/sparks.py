"""Gives a spaceship back the sparks that it has left behind.

A spark that will fade without touching anything again is a region of its own, and then neither it nor the rest of the
ship repeats. But the rest soon makes new sparks. Run backwards from there, it shows which of the present ones are its.
"""

from collections.abc import Callable, Iterable, Iterator

from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import motion_of
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle, Region
from tui_life.analysis.shapes import Shape, shape_of
from tui_life.engine import World

_MOST_REGROWTH = 4  # times its population; a region that grows by more is no ship that lacked only its sparks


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
