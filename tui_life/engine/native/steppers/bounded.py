"""Steps a tree on a bounded grid: on tiles, unless it is far from the edge, and skipping ahead once it repeats."""

from __future__ import annotations

from tui_life.engine.limits import LimitError, MemoryCapReached
from tui_life.engine.native.steppers.adaptive import AdaptiveStepper
from tui_life.engine.native.steppers.drift import after_drifting
from tui_life.engine.native.steppers.stepper import Stepper
from tui_life.engine.native.steppers.tile_stepper import DEEPEST, TileStepper, tiles_of
from tui_life.engine.native.tree.tree import Tree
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
