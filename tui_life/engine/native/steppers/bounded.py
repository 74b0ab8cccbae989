"""Steps a world on a bounded grid.

HashLife knows no edges, so near an edge the world runs on tiles. While all cells are far from the edge, the
grid may as well be the infinite plane, and the adaptive stepper takes over for as many generations as light
needs to get there.

A long step is shortened by skipping *laps*. Now and then the world is compared with an earlier one, the
*landmark*, which is moved at doubling distances (Brent's way to find a cycle). If the two are equal, the
generations between them are a lap, and any number of further laps can be skipped.

On a *strip*, which is a grid with one infinite side, a world that has settled may still never repeat, as its
ships leave. But its cells fall into groups that are too far apart to touch within one lap. If a lap only
shifts each group, so will all later laps, until two groups come close. Those laps are skipped by moving the
groups.
"""

from __future__ import annotations

import operator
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

_OPEN_SPACE = 1024  # cells from the edge, beyond which the grid is treated as the infinite plane
_LOOK_EVERY = 5040  # generations; even, for rules that strobe, and a multiple of most common periods
_MOST_GROUPS = 64


class _Skip(NamedTuple):
    laps: int
    tree: Tree
    """The cells after those laps."""


class BoundedStepper:
    """A `Stepper` for a rule with a grid."""

    def __init__(self, tree: Tree, rule: Rule, generation: int) -> None:
        assert rule.grid
        self._tree = tree
        self._rule = rule
        self._grid = rule.grid
        self._generation = generation
        self._stepper: Stepper | None = None
        self._until_look = 0  # generations until it looks for a lap, and chooses the stepper again
        self._landmark = tree
        self._landmark_generation = generation
        self._landmark_life = _LOOK_EVERY

    def begin(self, generations: int) -> None:
        self._step_length = generations
        if self._stepper:
            self._stepper.begin(generations)

    def tree(self) -> Tree:
        return self._stepper.tree() if self._stepper else self._tree

    def work(self, left: int, populations: list[int] | None) -> int:
        if not self._until_look:
            if populations is None:
                skipped = self._skip_laps(left)
                if skipped:
                    return skipped
            self._choose_stepper()
        assert self._stepper
        done = self._stepper.work(min(left, self._until_look), populations)
        self._generation += done
        self._until_look -= done
        return done

    def _skip_laps(self, left: int) -> int:
        """If the generations since the landmark will repeat, skip as many such laps as fit.

        Gives their generations.
        """
        tree = self.tree()
        lap = self._generation - self._landmark_generation
        skip = self._after_laps(tree, lap, left // lap) if 0 < lap <= left and lap % 2 == 0 else None
        if skip:
            self._tree = skip.tree
            self._generation += skip.laps * lap
            self._stepper = None
            self._set_landmark(skip.tree)
            return skip.laps * lap
        if lap >= self._landmark_life:
            self._set_landmark(tree)
            self._landmark_life = 2 * lap
        return 0

    def _set_landmark(self, tree: Tree) -> None:
        self._landmark = tree
        self._landmark_generation = self._generation

    def _after_laps(self, tree: Tree, lap: int, most_laps: int) -> _Skip | None:
        landmark, grid = self._landmark, self._grid
        if tree.same_cells(landmark):
            return _Skip(most_laps, tree)
        is_strip = not (grid.width and grid.height)
        if not is_strip or max(tree.level, landmark.level) > DEEPEST or tree.population != landmark.population:
            return None
        if grid.height:
            return _after_drifting(landmark, tree, grid, lap, most_laps)
        on_its_side = Grid(grid.kind, 0, grid.width)
        skip = _after_drifting(landmark.transposed(), tree.transposed(), on_its_side, lap, most_laps)
        return _Skip(skip.laps, skip.tree.transposed()) if skip else None

    def _choose_stepper(self) -> None:
        tree = self.tree()
        gap = self._generations_from_edge()
        if gap >= _OPEN_SPACE:
            self._until_look = gap - gap % 2
            self._stepper = AdaptiveStepper(tree, self._rule.on(None), self._generation)
            self._stepper.begin(self._step_length)
            return
        self._until_look = _LOOK_EVERY
        if not isinstance(self._stepper, TileStepper):
            if tree.level > DEEPEST:
                raise LimitError(f"cells at the edge of a strip must lie within 2^{DEEPEST - 1} of the origin")
            spots = tiles_of(tree, self._rule)
            if spots is None:
                raise MemoryCapReached
            self._stepper = TileStepper(tree, spots, self._rule, self._generation)

    def _generations_from_edge(self) -> int:
        """For how long no cell can come to the edge.

        It is 0 on a grid that is too small for that to be of use.
        """
        grid = self._grid
        if min(side for side in (grid.width, grid.height) if side) < 2 * _OPEN_SPACE:
            return 0
        bounds = self.tree().bounds
        if bounds is None:
            return 0
        gaps = []
        if grid.width:
            gaps += [bounds.x - grid.left, grid.left + grid.width - bounds.right]
        if grid.height:
            gaps += [bounds.y - grid.top, grid.top + grid.height - bounds.bottom]
        return min(gaps) - 1


class _Group(NamedTuple):
    cells: Tree
    bounds: Rect
    dx: int
    dy: int
    """How far a lap shifts it."""


def _after_drifting(before: Tree, after: Tree, strip: Grid, lap: int, most_laps: int) -> _Skip | None:
    """`after` is `before` one lap later, on a strip that runs from west to east."""
    safe_gap = 2 * lap + 2  # light from both sides cannot cross it in one lap
    groups = _shifted_groups(before, after, strip, lap, safe_gap)
    if groups is None:
        return None
    laps = most_laps
    for west, east in pairwise(groups):
        closing = west.dx - east.dx
        if closing > 0:
            laps = min(laps, (east.bounds.x - west.bounds.right - safe_gap) // closing)
    if laps < 1:
        return None
    tree, *others = [group.cells.moved(laps * group.dx, laps * group.dy % strip.height) for group in groups]
    for other in others:
        tree = tree.combined(operator.or_, other)
    assert tree.bounds
    # What went past the bottom comes in at the top.
    wrapped = tree.combined(operator.or_, tree.moved(0, -strip.height))
    return _Skip(laps, wrapped.within(strip.stretch(tree.bounds)))


def _shifted_groups(before: Tree, after: Tree, strip: Grid, lap: int, safe_gap: int) -> list[_Group] | None:
    """The groups from west to east, if the lap has done nothing but shift each."""
    tile_xs = np.unique(before.places(TILE_LEVEL)[0])
    stretches = np.split(tile_xs, 1 + np.flatnonzero(np.diff(tile_xs) > safe_gap + SIDE))
    if len(stretches) > _MOST_GROUPS:
        return None
    groups = []
    for stretch in stretches:
        left, right = int(stretch[0]) - lap, int(stretch[-1]) + SIDE + lap
        reach = Rect(left, strip.top, right - left, strip.height)
        was, now = before.within(reach), after.within(reach)
        if not was.bounds or not now.bounds:
            return None
        dx, dy = now.bounds.x - was.bounds.x, now.bounds.y - was.bounds.y
        if dy and strip.kind != "T":  # only on a tube are all rows alike
            return None
        if not was.moved(dx, dy).same_cells(now):
            return None
        groups.append(_Group(now, now.bounds, dx, dy))
    return groups
