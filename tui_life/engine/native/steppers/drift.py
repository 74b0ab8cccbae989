"""Skips ahead on a grid with an infinite side, where a world that has settled still never repeats: its ships leave.

The cells fall into groups, too far apart to touch in one lap. If a lap only shifts each group, so will all later laps,
until two groups come close.
"""

import operator
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tui_life.engine.native.steppers.tiles import SIDE, TILE_LEVEL
from tui_life.engine.native.tree.tree import Tree
from tui_life.geometry import Rect
from tui_life.rules.grid import Grid

_MOST_GROUPS = 64


class _Group(NamedTuple):
    cells: Tree
    start: int
    end: int
    """Where it lies along the strip."""
    along: int
    around: int
    """How far a lap shifts it."""


def after_drifting(before: Tree, after: Tree, grid: Grid, lap: int, most_laps: int) -> tuple[Tree, int] | None:
    """`after` is `before` one lap later. Gives the cells as many more laps later as can be told, and their number."""
    if before.population != after.population:
        return None
    if grid.width:
        found = _drifted(before.transposed(), after.transposed(), grid.left, grid.width, grid, lap, most_laps)
        return found and (found[0].transposed(), found[1])
    return _drifted(before, after, grid.top, grid.height, grid, lap, most_laps)


def _drifted(
    before: Tree, after: Tree, top: int, height: int, grid: Grid, lap: int, laps: int
) -> tuple[Tree, int] | None:
    """The same for a strip that runs from west to east."""
    apart, groups = 2 * lap + 2, []
    xs = np.unique(before.places(TILE_LEVEL)[0])
    stretches = np.split(xs, 1 + np.flatnonzero(np.diff(xs) > apart + SIDE))
    if len(stretches) > _MOST_GROUPS:
        return None
    for stretch in stretches:
        reach = Rect(int(stretch[0]) - lap, top, int(stretch[-1] - stretch[0]) + SIDE + 2 * lap, height)
        was, now = before.within(reach), after.within(reach)
        if not was.bounds or not now.bounds:
            return None
        along, around = now.bounds.x - was.bounds.x, now.bounds.y - was.bounds.y
        # Only on a tube are all rows alike.
        if (around and grid.kind != "T") or not was.moved(along, around).same_cells(now):
            return None
        groups.append(_Group(now, now.bounds.x, now.bounds.right, along, around))
    for west, east in pairwise(groups):
        if west.along > east.along:
            laps = min(laps, (east.start - west.end - apart) // (west.along - east.along))
    if laps < 1:
        return None
    moved = [group.cells.moved(laps * group.along, laps * group.around % height) for group in groups]
    tree = reduce(lambda a, b: a.combined(operator.or_, b), moved)
    assert tree.bounds
    wrapped = tree.combined(operator.or_, tree.moved(0, -height))
    return wrapped.within(Rect(tree.bounds.x, top, tree.bounds.width, height)), laps
