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
_MARGIN_SEARCHED = 8  # cells around the view
_LONGEST_PERIOD_IN_VIEW = 32
_MOST_SHIPS_TRIED = 3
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
        if ship := _if_a_ship(analysis.identify_at(world, cursor, budget, within=reach)):
            return _sighted(*ship, budget)
        for cell in _ships_in_view(world, seen, cursor, budget)[:_MOST_SHIPS_TRIED]:
            if ship := _if_a_ship(analysis.identify_at(world, cell, budget)):
                return _sighted(*ship, budget)
    whole = analysis.identify(world, budget)
    return _sighted(world, whole, budget) if whole.speed else None


def _if_a_ship(found: tuple[World, Identity] | None) -> tuple[World, Identity] | None:
    if found is None:
        return None
    _, identity = found
    return found if identity.speed else None


def _ships_in_view(world: World, seen: Rect, cursor: Cell, budget: Budget) -> list[Cell]:
    """A cell of each, the nearest to the cursor first."""
    in_view = world.within(seen.grown(_MARGIN_SEARCHED))
    if in_view.population > _MOST_SEARCHED:
        return []
    rows = analysis.census(in_view, budget, longest=_LONGEST_PERIOD_IN_VIEW)
    objects = [each for row in rows for each in row.items]
    cells = [min(each.cells) for each in objects if each.motion is not None and each.motion.moves]
    return sorted(cells, key=lambda cell: (cell[0] - cursor[0]) ** 2 + (cell[1] - cursor[1]) ** 2)


def _sighted(ship: World, found: Identity, budget: Budget) -> SightedShip | None:
    """A ship that lies across a joined edge has no middle, and if the edge is twisted, no single direction.

    So it is sighted a little later, once it is clear. One that flies along the edge is followed by one of its cells.
    """
    motion = found.motion
    box = ship.bounds
    if motion is None or box is None:
        return None
    name = found.name or found.kind
    grid = ship.rule.grid
    if grid is None or grid.kind == "P" or _is_clear_of_edges(ship, motion):
        return SightedShip(name, motion, box.middle, ship.generation)
    runner = Runner(budget)
    later = ship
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
    grid = ship.rule.grid
    assert grid and ship.bounds
    reach = ship.rule.reach + max(abs(motion.dx), abs(motion.dy))
    area = ship.bounds.grown(reach)
    return grid.clip(area) == area


def carried(area: Rect, motion: Motion | None, generations: int) -> Rect:
    """Where an object has got to, since play goes on while it is being looked for."""
    if motion is None:
        return area
    return area.moved(motion.dx * generations // motion.period, motion.dy * generations // motion.period)
