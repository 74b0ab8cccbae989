"""Works through a step in slices: in Python while that is quicker than turning to the kernels, and then with them.

In Python there are two ways, `plain` and `bitboard`. The kernels are far quicker for each cell, but a call to
them has a fixed cost, and they must first be loaded or even compiled. So each slice estimates what the rest
of the step would cost in Python. Once a step has gone to the kernels it stays there, and its stepper is kept
for the next step.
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


# Rough costs in seconds, set by hand. They only steer the choice of a stepper, never a result.
_PLAIN_CELL = 3e-6  # a live cell in one generation of the plain engine
_BOARD_GENERATION = 1.5e-5  # one generation of a bitboard, apart from its size
_BOARD_BIT = 1.2e-9  # one cell of its area in one generation
_BOARD_CELL = 7e-7  # a live cell is put on a bitboard, and taken off again
_KERNEL_CALL = 2e-4
_SLOWEST_GENERATION = 2 * SMALL * _PLAIN_CELL  # that is ever done in Python
_NOT_WORTH_LOADING = 0.1  # for so little work, it is not even checked whether the kernels are on disk
_SLICE = 0.004
_MOST_IN_A_SLICE = 24  # generations in Python, after which a bitboard is fitted to its cells again


class _OfThisThread(threading.local):
    def __init__(self) -> None:
        self.steppers = StepperCache(4)
        """For callers that bring none of their own, such as a loop of `world = world.step()`."""


_this_thread = _OfThisThread()


class Stepping:
    """The part of a `Run` that knows only bodies, and no `World`."""

    def __init__(
        self, body: Body, rule: Rule, generation: int, generations: int, counting: bool, steppers: StepperCache | None
    ) -> None:
        if generations < 0:
            raise ValueError(f"a world cannot step back, as {generations} generations would")
        if generations > MAX_STEP:
            raise LimitError(f"a step is at most 2^{MAX_STEP.bit_length() - 1} generations")
        self.done = 0
        """The generations done so far."""
        self.populations: list[int] = []
        """If counting: the population at the start and after each generation done."""
        if counting:
            live_cells = body.odd_cells if only_odd_live(rule) else body
            self.populations.append(live_cells.population)
        self._body = body
        self._rule = rule
        self._first = generation
        self._generations = generations
        self._counting = counting
        self._steppers = steppers or _this_thread.steppers
        self._stepper: Stepper | None = None
        self._board_is_quicker = False

    def finish(self) -> Self:
        while not self.work():
            pass
        return self

    def work(self) -> bool:
        """Work for a few milliseconds. True once the step is finished."""
        left = self._generations - self.done
        if not left:
            return True
        kernels = loading.kernels_for(self._rule)
        cells = self._for_python(kernels, left) if self._stepper is None else None
        if cells is not None:
            # Waiting for a busy processor would slow the loading of the kernels as much.
            began = thread_time()
            self._work_in_python(cells, left)
            kernels.seconds_without += thread_time() - began
        elif _can_use(kernels):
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
        plain_cost, board_cost = self._plain_cost(body), self._board_cost(body, left)
        self._board_is_quicker = board_cost < plain_cost
        return body if _stays_in_python(kernels, min(plain_cost, board_cost), left) else None

    def _plain_cost(self, body: Body) -> float:
        """Of one generation."""
        cells = body.population
        if self._rule.reach > 1:
            block = (2 * self._rule.reach + 1) ** 2
            cells = block * (body.population + block) // 4
        return _PLAIN_CELL * cells * (2 if self._rule.grid else 1)

    def _board_cost(self, body: CellSet, left: int) -> float:
        """Of one generation, with its share of making the board and reading it."""
        if self._rule.grid or not self._rule.life_like or not body.bounds or body.bounds.area > 2**30:
            return float("inf")
        generations = min(left, _MOST_IN_A_SLICE)
        bits = body.bounds.grown(generations).area
        converting = _BOARD_CELL * body.population + 4 * _BOARD_BIT * bits
        return _BOARD_GENERATION + _BOARD_BIT * bits + converting / generations

    def _work_in_python(self, body: CellSet, left: int) -> None:
        if not body.bounds:  # an empty world stays empty
            self.done += left
            if self._counting:
                self.populations += [0] * left
            return
        now = self._first + self.done
        generations = min(left, _MOST_IN_A_SLICE)
        life_like = self._rule.life_like
        if self._board_is_quicker and life_like:
            cells, populations = bitboard.evolve(body.cells, body.bounds, life_like, now, generations)
            self._body = CellSet(cells)
        else:
            self._body, populations = _step_plainly(body, self._rule, range(now, now + generations))
        self.done += len(populations)
        if self._counting:
            self.populations += populations

    def _work_in_kernels(self, left: int) -> None:
        if self._stepper is None:
            self._body = tree = as_tree(self._body)
            key = self._key(tree)
            self._stepper = self._steppers.take(key) or _new_stepper(key, self._steppers)
            self._stepper.begin(left)
        self.done += self._stepper.work(left, self.populations if self._counting else None)
        if self.done == self._generations:
            self._body = tree = self._stepper.tree()
            stepper = self._stepper
            self._stepper = None
            self._steppers.keep(self._key(tree), stepper)

    def _key(self, tree: Tree) -> StepperKey:
        return StepperKey(tree, self._rule, (self._first + self.done) & 1, self._counting)


def _stays_in_python(kernels: loading.Kernels, generation_cost: float, left: int) -> bool:
    step_cost = generation_cost * min(left, 2**64)
    if kernels.ready:
        return step_cost < _KERNEL_CALL
    if generation_cost > _SLOWEST_GENERATION:
        return False
    if kernels.preparing and kernels is loading.CORE:
        return True
    # Go without the kernels until that has cost as much as getting them would have.
    spent = kernels.seconds_without + step_cost
    if spent < _NOT_WORTH_LOADING or spent < kernels.seconds_to_load:
        return True
    if kernels is loading.CORE or step_cost > kernels.seconds_to_load:
        return False
    kernels.prepare()  # play goes on meanwhile
    return True


def _can_use(kernels: loading.Kernels) -> bool:
    """Whether the kernels can be called now. It waits only one slice for them, so that the caller can stop."""
    loads_on_first_use = kernels is loading.CORE and not kernels.preparing
    return kernels.ready or loads_on_first_use or kernels.wait_briefly(_SLICE)


def _step_plainly(body: CellSet, rule: Rule, generations: range) -> tuple[CellSet, list[int]]:
    """The cells after as many of the generations as fit in a slice, and the population after each."""
    deadline = perf_counter() + _SLICE
    only_odd = only_odd_live(rule)
    states = body.states()
    populations = []
    for generation in generations:
        states = plain.step_states(states, rule, generation)
        populations.append(sum(state % 2 for state in states.values()) if only_odd else len(states))
        if perf_counter() > deadline:
            break
    return CellSet.from_states(states), populations


def _new_stepper(key: StepperKey, steppers: StepperCache) -> Stepper:
    from tui_life.engine.native.steppers.adaptive import AdaptiveStepper
    from tui_life.engine.native.steppers.bounded import BoundedStepper
    from tui_life.engine.native.tree.store import STORE

    with STORE.turn():
        STORE.caches.add(steppers)
    if loading.kernels_for(key.rule) is loading.WIDE:
        from tui_life.engine.native.steppers.wide.wide_stepper import WideStepper

        return WideStepper(key.tree, key.rule, key.parity)
    if key.rule.grid:
        return BoundedStepper(key.tree, key.rule, key.parity)
    return AdaptiveStepper(key.tree, key.rule, key.parity)
