"""Finds the spaceship that the user most likely means, and ties the camera to it."""

from dataclasses import dataclass, replace

from tui_life import analysis
from tui_life.analysis import Budget, Identity, Motion
from tui_life.analysis.budget import Runner, as_far_as_possible
from tui_life.engine import World
from tui_life.explorer.camera.camera import Camera
from tui_life.geometry import Cell, Rect

_SECONDS_TO_FIND_A_SHIP = 3.0
_MOST_SEARCHED = 20_000  # cells in view
_PERIODS_TO_CROSS_AN_EDGE = 32


@dataclass(frozen=True)
class SightedShip:
    """A ship that is at `cell` in some generation, which need not be the one that is shown."""

    name: str
    motion: Motion
    cell: Cell
    generation: int

    def follow_with(self, camera: Camera, shown: World) -> None:
        camera.centre(self.cell)
        camera.follow_ship(self.motion.dx, self.motion.dy, self.motion.period, self.generation)
        camera.keep_up(shown)


def nearest_ship(world: World, cursor: Cell, reach: int, seen: Rect, budget: Budget) -> SightedShip | None:
    """What moves under the cursor; failing that, the nearest ship in view; failing that, the whole world."""
    budget = replace(budget, seconds=_SECONDS_TO_FIND_A_SHIP)
    with as_far_as_possible():
        if (found := analysis.identify_at(world, cursor, budget, within=reach)) and found[1].speed:
            return _sighted(*found, budget)
        if (in_view := world.within(seen.grown(8))).population <= _MOST_SEARCHED:
            items = [each for row in analysis.census(in_view, budget, longest=32) for each in row.items]
            ships = [min(each.cells) for each in items if each.motion is not None and each.motion.moves]
            for cell in sorted(ships, key=lambda cell: (cell[0] - cursor[0]) ** 2 + (cell[1] - cursor[1]) ** 2)[:3]:
                if (found := analysis.identify_at(world, cell, budget)) and found[1].speed:
                    return _sighted(*found, budget)
    whole = analysis.identify(world, budget)
    return _sighted(world, whole, budget) if whole.speed else None


def _sighted(ship: World, found: Identity, budget: Budget) -> SightedShip | None:
    """A ship that lies across a joined edge has no middle, and if the edge is twisted, no single direction.

    So it is sighted a little later, once it is clear. One that flies along the edge is followed by one of its cells.
    """
    if (motion := found.motion) is None or (box := ship.bounds) is None:
        return None
    name, grid = found.name or found.kind, ship.rule.grid
    if grid is None or grid.kind == "P" or _is_clear_of_edges(ship, motion):
        return SightedShip(name, motion, box.middle, ship.generation)
    later, runner = ship, Runner(budget)
    with as_far_as_possible():
        for _ in range(_PERIODS_TO_CROSS_AN_EDGE):
            later = runner.step(later, motion.period)
            if later.bounds and _is_clear_of_edges(later, motion):
                free = analysis.identify(later.with_rule(later.rule.on(None)), budget)
                if free.motion and free.speed:
                    return SightedShip(name, free.motion, later.bounds.middle, later.generation)
                break
    return SightedShip(name, motion, next(iter(ship)), ship.generation)


def _is_clear_of_edges(ship: World, motion: Motion) -> bool:
    """Whether it touches none during its next period."""
    grid, reach = ship.rule.grid, ship.rule.reach + max(abs(motion.dx), abs(motion.dy))
    assert grid and ship.bounds
    return grid.clip(area := ship.bounds.grown(reach)) == area


def carried(area: Rect, motion: Motion | None, generations: int) -> Rect:
    """Where an object has got to, since play goes on while it is being looked for."""
    if motion is None:
        return area
    return area.moved(motion.dx * generations // motion.period, motion.dy * generations // motion.period)
