"""The place where a stepper is kept between steps.

Works through a step in slices: in Python while that is quicker than turning to the kernels, then with them.
"""

from __future__ import annotations

import threading
from time import perf_counter, thread_time
from typing import TYPE_CHECKING, NamedTuple, Self

from tui_life.engine import bitboard, loading, plain
from tui_life.engine.body import Body
from tui_life.engine.building import SMALL, as_tree
from tui_life.engine.cell_set import CellSet
from tui_life.engine.checks import only_odd_live
from tui_life.engine.limits import MAX_STEP, LimitError
from tui_life.rules.rule import Rule

if TYPE_CHECKING:
    from tui_life.engine.native.steppers import Stepper
    from tui_life.engine.native.tree.tree import Tree


class StepperKey(NamedTuple):
    """All that a stepper's next results depend on."""

    tree: Tree
    rule: Rule
    parity: int
    counting: bool


class StepperCache:
    """Keeps the steppers of its owner's last steps, so that stepping on from a result needs no loading or probing.

    Whoever plays a world owns one, and passes it to `World.run`. It is emptied only when memory is short.
    """

    def __init__(self, size: int = 2) -> None:
        self._size = size
        self._kept: dict[StepperKey, Stepper] = {}

    def take(self, key: StepperKey) -> Stepper | None:
        return self._kept.pop(key, None)

    def keep(self, key: StepperKey, stepper: Stepper) -> None:
        self._kept[key] = stepper
        for oldest in list(self._kept)[: -self._size]:
            self._kept.pop(oldest, None)

    def clear(self) -> None:
        self._kept.clear()


if TYPE_CHECKING:
    from tui_life.engine.native.steppers import Stepper
    from tui_life.engine.native.tree.tree import Tree

# Rough costs in seconds. They only steer the choice of a stepper, never a result.
_PLAIN_CELL = 3e-6
_BOARD_CELL, _BOARD_GENERATION, _BOARD_BIT = 7e-7, 1.5e-5, 1.2e-9
_KERNEL_CALL = 2e-4
_SLICE = 0.004
_SLOWEST_GENERATION = 2 * SMALL * _PLAIN_CELL
_BOARD_STRIDE = 24  # generations between fittings of the board to its cells


class _OfThisThread(threading.local):
    def __init__(self) -> None:
        self.steppers = StepperCache(4)
        """For callers that bring none of their own, such as a loop of `world = world.step()`."""


_this_thread = _OfThisThread()


class Stepping:
    def __init__(
        self, body: Body, rule: Rule, generation: int, generations: int, counting: bool, steppers: StepperCache | None
    ) -> None:
        if generations < 0:
            raise ValueError(f"a world cannot step back, as {generations} generations would")
        if generations > MAX_STEP:
            raise LimitError(f"a step is at most 2^{MAX_STEP.bit_length() - 1} generations")
        self.done = 0
        """The generations done so far."""
        self.populations = [(body.odd_cells if only_odd_live(rule) else body).population] if counting else []
        """If counting: the population at the start and after each generation done."""
        self._body, self._rule, self._first, self._generations = body, rule, generation, generations
        self._counting, self._steppers = counting, steppers or _this_thread.steppers
        self._stepper: Stepper | None = None
        self._board_is_quicker = False

    def finish(self) -> Self:
        while not self.work():
            pass
        return self

    def work(self) -> bool:
        """Work for a few milliseconds. True once the step is finished."""
        if left := self._generations - self.done:
            kernels = loading.kernels_for(self._rule)
            if self._stepper is None and (body := self._for_python(kernels, left)):
                began = thread_time()  # waiting for a busy processor would slow the loading of the kernels as much
                self._work_in_python(body, left, perf_counter() + _SLICE)
                kernels.seconds_without += thread_time() - began
            elif kernels.ready or (kernels is loading.CORE and not kernels.preparing) or kernels.wait_briefly(_SLICE):
                self._work_in_kernels(left)
        return self.done == self._generations

    def _body_now(self) -> Body:
        return self._stepper.tree() if self._stepper else self._body

    def _for_python(self, kernels: loading.Kernels, left: int) -> CellSet | None:
        """The cells, if the next slice is best done without the kernels."""
        body = self._body
        if not isinstance(body, CellSet):
            if kernels.ready or self._plain_cost(body) > _SLOWEST_GENERATION:
                return None
            body = CellSet.from_states(body.states())
        if not body.population:
            return body
        plainly, on_board = self._plain_cost(body), self._board_cost(body, left)
        generation, self._board_is_quicker = min(plainly, on_board), on_board < plainly
        seconds = generation * min(left, 2**64)
        if kernels.ready:
            return body if seconds < _KERNEL_CALL else None
        if generation > _SLOWEST_GENERATION:
            return None
        if kernels.preparing and kernels is loading.CORE:
            return body
        # Go without the kernels until that has cost as much as getting them would have.
        spent = kernels.seconds_without + seconds
        if spent < 0.1 or spent < kernels.seconds_to_load:
            return body
        if kernels is loading.CORE or seconds > kernels.seconds_to_load:
            return None
        kernels.prepare()  # play goes on meanwhile
        return body

    def _plain_cost(self, body: Body) -> float:
        block = (2 * self._rule.reach + 1) ** 2
        cells = body.population if block == 9 else block * (body.population + block) // 4
        return _PLAIN_CELL * cells * (2 if self._rule.grid else 1)

    def _board_cost(self, body: CellSet, left: int) -> float:
        stride = min(left, _BOARD_STRIDE)
        if self._rule.grid or not self._rule.life_like or not body.bounds or body.bounds.area > 2**30:
            return float("inf")
        bits = body.bounds.grown(stride).area
        return _BOARD_GENERATION + _BOARD_BIT * bits + (_BOARD_CELL * body.population + 4 * _BOARD_BIT * bits) / stride

    def _work_in_python(self, body: CellSet, left: int, deadline: float) -> None:
        now = self._first + self.done
        if not body.bounds:
            self.populations += [0] * left if self._counting else []
            self.done += left
            return
        if self._board_is_quicker and (family := self._rule.life_like):
            cells, counts = bitboard.evolve(body.cells, body.bounds, family, now, min(left, _BOARD_STRIDE))
            self._body = CellSet(cells)
        else:
            states, counts, odd = body.states(), [], only_odd_live(self._rule)
            for generation in range(now, now + min(left, _BOARD_STRIDE)):
                states = plain.step_states(states, self._rule, generation)
                counts.append(sum(state & 1 for state in states.values()) if odd else len(states))
                if perf_counter() > deadline:
                    break
            self._body = CellSet.from_states(states)
        self.done += len(counts)
        self.populations += counts if self._counting else []

    def _work_in_kernels(self, left: int) -> None:
        if self._stepper is None:
            self._body = tree = as_tree(self._body)
            key = self._key(tree)
            self._stepper = self._steppers.take(key) or _new_stepper(key, self._steppers)
            self._stepper.begin(left)
        self.done += self._stepper.work(left, self.populations if self._counting else None)
        if self.done == self._generations:
            self._body = tree = self._stepper.tree()
            stepper, self._stepper = self._stepper, None
            self._steppers.keep(self._key(tree), stepper)

    def _key(self, tree: Tree) -> StepperKey:
        return StepperKey(tree, self._rule, (self._first + self.done) & 1, self._counting)


def _new_stepper(key: StepperKey, steppers: StepperCache) -> Stepper:
    from tui_life.engine.native.steppers.adaptive import AdaptiveStepper
    from tui_life.engine.native.steppers.bounded import BoundedStepper
    from tui_life.engine.native.tree.store import STORE

    with STORE.turn():
        STORE.caches.add(steppers)
    if loading.kernels_for(key.rule) is loading.WIDE:
        from tui_life.engine.native.steppers.wide.wide_stepper import WideStepper

        return WideStepper(key.tree, key.rule, key.parity)
    return (BoundedStepper if key.rule.grid else AdaptiveStepper)(key.tree, key.rule, key.parity)
