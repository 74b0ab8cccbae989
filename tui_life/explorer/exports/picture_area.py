"""Chooses the cells that a picture shows: the action, without the ships that have flown far from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import NamedTuple

from tui_life.analysis import Budget, Motion, NotAnalysable, OutOfBudget, census
from tui_life.analysis.budget import Runner
from tui_life.engine import LimitError, MemoryCapReached, World
from tui_life.geometry import Cell, Rect
from tui_life.rules import Rule

_LARGEST_WHOLE_GRID = 1024
_ALWAYS_WHOLE = 48  # cells a side; a picture this small is easy to see even with all of its ships in it
_SECONDS_TO_FIND_SHIPS = 5.0
_LONGEST_SHIP_PERIOD = 32
_LEAST_ROOM_TO_LEAVE = 8  # cells around the action, in which a ship is seen on its way out
_PHASE_MARGIN = 2  # cells by which a ship's other phases may stick out of the one that was found


class PictureArea(NamedTuple):
    cells: Rect
    ships_gone: int = 0


class _Ship(NamedTuple):
    box: Rect
    motion: Motion

    def is_leaving(self, area: Rect) -> bool:
        box, dx, dy = self.box, self.motion.dx, self.motion.dy
        across = (dx > 0 and box.x >= area.right) or (dx < 0 and box.right <= area.x)
        return across or (dy > 0 and box.y >= area.bottom) or (dy < 0 and box.bottom <= area.y)


def with_margin(boxes: Iterable[Rect | None], rule: Rule) -> Rect:
    """All of the boxes with a margin, or a small grid as a whole."""
    grid = rule.grid
    if grid and grid.bounds and max(grid.width, grid.height) <= _LARGEST_WHOLE_GRID:
        return grid.bounds
    hull = _hull(boxes) or Rect(0, 0, 1, 1)
    area = hull.grown(2 + _side(hull) // 50)
    return (grid and grid.clip(area)) or area


def around(worlds: Sequence[World]) -> Rect:
    return with_margin((world.extent for world in worlds), worlds[0].rule)


def around_the_action(worlds: Sequence[World], runner: Runner) -> PictureArea:
    """The area for generations of one run, in their order. A ship that is all there is stays in the picture."""
    whole, last = around(worlds), worlds[-1]
    if _side(whole) <= _ALWAYS_WHOLE or last.rule.grid or last.generation == 0:
        return PictureArea(whole)
    ships = _ships_in(last, runner)
    rest = _hull(_extents_without(ships, worlds, runner)) if ships else None
    leaving = [ship for ship in ships if rest and ship.is_leaving(rest)]
    if not leaving:
        return PictureArea(whole)
    # Generation 0 is as somebody drew it, so all of it is meant to be seen.
    drawn = [world.extent for world in worlds if world.generation == 0]
    action = _hull([*_extents_without(leaving, worlds, runner), *drawn]) or whole
    area = action.grown(max(_LEAST_ROOM_TO_LEAVE, _side(action) // 12))
    if unseen := [world.extent for world in worlds if world and not world.within(area)]:
        area |= with_margin(unseen, last.rule)
    if 2 * _side(whole) <= 3 * _side(area):  # too little would be gained
        return PictureArea(whole)
    return PictureArea(area, sum(not ship.box & area for ship in leaving))


def _ships_in(world: World, runner: Runner) -> list[_Ship]:
    """There are none if the world is too much to take apart, and the picture then shows all of it."""
    with suppress(OutOfBudget, LimitError, MemoryCapReached, NotAnalysable):
        rows = census(world, Budget(None, _SECONDS_TO_FIND_SHIPS, runner.budget.stop), longest=_LONGEST_SHIP_PERIOD)
        return [
            _Ship(box, item.motion)
            for row in rows
            for item in row.items
            if item.motion and item.motion.moves and (box := Rect.around(item.cells))
        ]
    return []


def _extents_without(ships: list[_Ship], worlds: Sequence[World], runner: Runner) -> Iterable[Rect | None]:
    """The ships of the last world are traced back along their lines, and taken out of each of the others."""
    last = worlds[-1].plain()
    covered: defaultdict[Motion, set[Cell]] = defaultdict(set)
    for ship in ships:
        box = ship.box.grown(_PHASE_MARGIN * last.rule.reach)
        covered[ship.motion].update((x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom))
    masks = {motion: World(cells) for motion, cells in covered.items()}
    for world in worlds:
        runner.check()
        rest, back = world.plain(), world.generation - last.generation
        for motion, mask in masks.items():
            rest -= mask.moved(*(round(speed * back) for speed in motion.per_generation))
        yield rest.extent


def _hull(boxes: Iterable[Rect | None]) -> Rect | None:
    present = [box for box in boxes if box]
    return reduce(or_, present) if present else None


def _side(area: Rect) -> int:
    return max(area.width, area.height)
