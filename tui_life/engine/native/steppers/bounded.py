"""Steps a tree on a bounded grid: on tiles, unless it is far from the edge, and skipping ahead once it repeats.

Skips ahead on a grid with an infinite side, where a world that has settled still never repeats: its ships leave.

The cells fall into groups, too far apart to touch in one lap. If a lap only shifts each group, so will all later laps,
until two groups come close.
"""

from __future__ import annotations

import operator
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tui_life.engine.limits import LimitError, MemoryCapReached
from tui_life.engine.native.steppers import Stepper
from tui_life.engine.native.steppers.adaptive import AdaptiveStepper
from tui_life.engine.native.steppers.tile_stepper import DEEPEST, TileStepper, tiles_of
from tui_life.engine.native.steppers.tiles import SIDE, TILE_LEVEL
from tui_life.engine.native.tree.tree import Tree
from tui_life.geometry import Rect
from tui_life.rules.grid import Grid
from tui_life.rules.rule import Rule

_OPEN_SPACE = 1024  # cells from the edge, beyond which the grid may as well be the infinite plane
_LOOK_EVERY = 5040  # generations; even, for rules that strobe, and a multiple of most common periods


class BoundedStepper:
    def __init__(self, tree: Tree, rule: Rule, generation: int) -> None:
        assert rule.grid
        self._tree, self._rule, self._grid, self._generation = tree, rule, rule.grid, generation
        self._stepper: Stepper | None = None
        self._until_look = 0
        # Brent's way to find a cycle: compare with one landmark, which is moved at doubling distances.
        self._landmark, self._landmark_at, self._reach = tree, generation, _LOOK_EVERY

    def begin(self, generations: int) -> None:
        self._stride = generations
        if self._stepper:
            self._stepper.begin(generations)

    def tree(self) -> Tree:
        return self._stepper.tree() if self._stepper else self._tree

    def work(self, left: int, populations: list[int] | None) -> int:
        if not self._until_look:
            if populations is None and (skipped := self._skip_laps(left)):
                return skipped
            self._choose()
        assert self._stepper
        done = self._stepper.work(min(left, self._until_look), populations)
        self._generation += done
        self._until_look -= done
        return done

    def _skip_laps(self, left: int) -> int:
        """If the generations since the landmark will repeat, skip as many such laps as fit. Gives their generations."""
        tree, lap = self.tree(), self._generation - self._landmark_at
        if 0 < lap <= left and lap % 2 == 0 and (found := self._after_laps(tree, lap, left // lap)):
            self._tree, laps = found
            self._generation += laps * lap
            self._stepper, self._landmark, self._landmark_at = None, self._tree, self._generation
            return laps * lap
        if lap >= self._reach:
            self._landmark, self._landmark_at, self._reach = tree, self._generation, 2 * lap
        return 0

    def _after_laps(self, tree: Tree, lap: int, laps: int) -> tuple[Tree, int] | None:
        if tree.same_cells(self._landmark):
            return tree, laps
        if (self._grid.width and self._grid.height) or max(tree.level, self._landmark.level) > DEEPEST:
            return None
        return after_drifting(self._landmark, tree, self._grid, lap, laps)

    def _choose(self) -> None:
        tree, gap = self.tree(), self._gap()
        self._until_look = gap - gap % 2 if gap >= _OPEN_SPACE else _LOOK_EVERY
        if gap >= _OPEN_SPACE:
            self._stepper = AdaptiveStepper(tree, self._rule.on(None), self._generation)
            self._stepper.begin(self._stride)
        elif not isinstance(self._stepper, TileStepper):
            if tree.level > DEEPEST:
                raise LimitError(f"cells at the edge of a strip must lie within 2^{DEEPEST - 1} of the origin")
            if (spots := tiles_of(tree, self._rule)) is None:
                raise MemoryCapReached
            self._stepper = TileStepper(tree, spots, self._rule, self._generation)

    def _gap(self) -> int:
        """The generations for which no cell can come to the edge."""
        grid = self._grid
        if min(side for side in (grid.width, grid.height) if side) < 2 * _OPEN_SPACE:
            return 0
        bounds = self.tree().bounds
        if bounds is None:
            return 0
        across = [bounds.x - grid.left, grid.left + grid.width - bounds.right] if grid.width else []
        down = [bounds.y - grid.top, grid.top + grid.height - bounds.bottom] if grid.height else []
        return min(across + down) - 1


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
