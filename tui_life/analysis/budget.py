"""How much work a question may take, and the means to stop it early."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from tui_life.engine import World
from tui_life.errors import UserError


@dataclass(frozen=True)
class Budget:
    """Limits on one question. When one is reached, the answer is "unknown after N generations".

    `generations` counts those examined one by one, not a quiet stretch that is crossed in one jump. `seconds` is
    processor time, so that a busy machine gives the same answers. `None` lifts a limit. `stop` is asked every few
    milliseconds; `progress` hears how many generations have been run.
    """

    generations: int | None = 1_000_000
    seconds: float | None = 30.0
    stop: Callable[[], bool] | None = None
    progress: Callable[[int], object] | None = None

    def __post_init__(self) -> None:
        if (self.generations or 0) < 0 or (self.seconds or 0) < 0:
            raise UserError("a budget cannot be negative")


class OutOfBudget(Exception):
    """The time ran out, or the caller asked to stop."""


class Runner:
    """Runs cells within a budget, on one thread. All of the analysis steps its worlds through one."""

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self._began = time.thread_time()

    @classmethod
    def until(cls, stop: Callable[[], bool] | None) -> "Runner":
        """A runner with no limit, which ends only when it is stopped."""
        return cls(Budget(None, None, stop))

    def limited_to(self, generations: int) -> "Runner":
        """A runner for a part of the question, which shares this one's time and reports no progress."""
        runner = Runner(replace(self.budget, generations=generations, progress=None))
        runner._began = self._began
        return runner

    def check(self) -> None:
        seconds, stop = self.budget.seconds, self.budget.stop
        if (stop is not None and stop()) or (seconds is not None and time.thread_time() - self._began > seconds):
            raise OutOfBudget

    def step(self, world: World, generations: int) -> World:
        self.check()
        if generations == 0:
            return world
        run = world.run(generations)
        while not run.work():
            self.check()
        return run.world

    def count(self, world: World, generations: int) -> tuple[World, list[int]]:
        """The later world, and the populations from this generation up to that one."""
        self.check()
        run = world.run(generations, counting=True)
        while not run.work():
            self.check()
        return run.world, run.populations
