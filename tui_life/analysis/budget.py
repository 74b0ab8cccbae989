"""How much work a question may take, the runner that keeps it to that, and what happens when the budget ends.

The convention is stated at the head of the package. The errors that end a question early are listed here, so
that nothing else need know them. `ask` gives the answer or the reason for none, and `as_far_as_possible` just
goes on.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from tui_life.engine import LimitError, MemoryCapReached, Run, World
from tui_life.errors import UserError
from tui_life.text import counted

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Budget:
    """Limits on one question. `None` lifts a limit.

    `generations` counts those examined one by one, not a quiet stretch that is crossed in one jump. `seconds`
    is processor time, that of any worker processes included, so that a busy machine gives the same answers.
    `stop` is asked every few milliseconds. `progress` hears how many generations, placements or soups have
    been run.
    """

    generations: int | None = 1_000_000
    seconds: float | None = 30.0
    stop: Callable[[], bool] | None = None
    progress: Callable[[int], object] | None = None

    def __post_init__(self) -> None:
        if (self.generations or 0) < 0 or (self.seconds or 0) < 0:
            raise UserError("a budget cannot be negative")

    @classmethod
    def until(cls, stop: Callable[[], bool] | None) -> "Budget":
        """A budget with no limit, which ends only when it is stopped."""
        return cls(generations=None, seconds=None, stop=stop)


class OutOfBudget(UserError):
    """The budget ended before there was an answer."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or "the question was stopped before it had an answer")


class NotAnalysable(UserError):
    """The question has no answer under this rule, or none that could be trusted."""


_CUT_SHORT = (OutOfBudget, LimitError, MemoryCapReached)


def as_far_as_possible() -> suppress:
    """A `with` block that ends quietly when the budget does, or when the world proves too large to go on with.

    It is for work whose results so far are worth keeping, or that an answer can do without.
    """
    return suppress(*_CUT_SHORT)


@dataclass(frozen=True)
class NoAnswer:
    """What `ask` gives in place of an answer.

    If it is neither out of budget nor too large, the rule has none.
    """

    error: Exception

    @property
    def out_of_budget(self) -> bool:
        return isinstance(self.error, OutOfBudget)

    @property
    def at_memory_cap(self) -> bool:
        return isinstance(self.error, MemoryCapReached)

    @property
    def too_large(self) -> bool:
        return isinstance(self.error, LimitError | MemoryCapReached)

    def raise_if_refused(self) -> None:
        """An answer is "unknown" only for want of time or memory.

        Any other cause is a refusal that the user hears.
        """
        if not self.out_of_budget and not self.at_memory_cap:
            raise self.error


def ask(question: Callable[[], Answer]) -> Answer | NoAnswer:
    """The answer, or why there is none.

    It is for callers that go on either way, such as a panel of the app.
    """
    try:
        return question()
    except (*_CUT_SHORT, NotAnalysable) as error:
        return NoAnswer(error)


def answer_or_none(question: Callable[[], Answer]) -> Answer | None:
    """As `ask`, for a caller to whom the reason does not matter."""
    answer = ask(question)
    return None if isinstance(answer, NoAnswer) else answer


class Runner:
    """Runs the cells of one question within its budget, on one thread.

    All of the analysis steps through one.
    """

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self._began = time.thread_time()

    @classmethod
    def until(cls, stop: Callable[[], bool] | None) -> "Runner":
        return cls(Budget.until(stop))

    def limited_to(self, generations: int) -> "Runner":
        """A runner for a part of the question, which shares this one's time and reports no progress."""
        runner = Runner(replace(self.budget, generations=generations, progress=None))
        runner._began = self._began
        return runner

    def check(self) -> None:
        """Raises `OutOfBudget` if the time is up, or the caller has asked to stop."""
        seconds, stop = self.budget.seconds, self.budget.stop
        if stop is not None and stop():
            raise OutOfBudget
        if seconds is not None and time.thread_time() - self._began > seconds:
            raise OutOfBudget(f"there was no answer within the budget of {seconds:g} s of processor time")

    def is_over(self) -> bool:
        """Whether `check` would raise. It serves as the `stop` of a part that has a budget of its own."""
        try:
            self.check()
        except OutOfBudget:
            return True
        return False

    def generations_left(self, examined: int, wanted: int) -> int:
        """How many of the wanted generations may follow those examined. Raises `OutOfBudget` if none may."""
        limit = self.budget.generations
        if limit is None:
            return wanted
        if examined >= limit:
            raise OutOfBudget(f"there was no answer within the budget of {counted(limit, 'generation')}")
        return min(wanted, limit - examined)

    def charge(self, seconds: float) -> None:
        """Count processor time that a worker has spent on the question."""
        self._began -= seconds

    def report(self, done: int) -> None:
        """Tell the caller how far the question has got."""
        if self.budget.progress is not None:
            self.budget.progress(done)

    def step(self, world: World, generations: int) -> World:
        self.check()
        if generations == 0:
            return world
        return self.finish(world.run(generations))

    def count(self, world: World, generations: int) -> tuple[World, list[int]]:
        """The later world, and the populations from this generation up to that one."""
        self.check()
        run = world.run(generations, counting=True)
        return self.finish(run), run.populations

    def finish(self, run: Run) -> World:
        while not run.work():
            self.check()
        return run.world
