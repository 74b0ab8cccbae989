"""Keeps the answer to one question up to date, while what the question is about keeps changing.

After every change, the owner of a watch says what the question is now: which world, which selection, which
piece. If that is the question that it asked before, nothing happens. If it is another, the old answer is
dropped, any work on it is stopped, and the new one is worked out on another thread. So `answer` is always
about `question`. An owner that wants the work under way to finish first, as the census does during play, puts
off asking while `is_waiting`.
"""

from collections.abc import Callable
from enum import Enum
from math import inf
from typing import Generic, TypeVar

from tui_life.geometry import Rect
from tui_life.ui.work.jobs import Jobs
from tui_life.ui.work.pacing import Stopped

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Watch(Generic[Question, Answer]):
    """A question is a world or another object, or a named tuple of them. It holds all that the work may read."""

    def __init__(
        self,
        jobs: Jobs,
        name: str,
        work: Callable[[Question, Stopped], Answer],
        answered: Callable[[Question, Answer], object] | None = None,
        *,
        seconds_while_paused: float = inf,
        head_start: float = 0.0,
    ) -> None:
        """`work` runs on another thread, and `answered` then on the interface's. `Pacing.pace` explains the times."""
        self._jobs = jobs
        self._name = name
        self._work = work
        self._answered = answered
        self._seconds_while_paused = seconds_while_paused
        self._head_start = head_start
        self.question: Question | None = None
        self.answer: Answer | None = None
        """The answer to `question`, once there is one."""
        self.is_waiting = False
        """Whether `question` has no answer yet. If its work fails, that stays so, and it is not tried again."""

    def ask(self, question: Question | None) -> None:
        """Say what the question is now. None means that there is none."""
        if _is_same(question, self.question):
            return
        self._jobs.stop(self._name)
        self.question = question
        self.answer = None
        self.is_waiting = question is not None
        if question is None:
            return

        def take_in(answer: Answer) -> None:
            self.answer = answer
            self.is_waiting = False
            if self._answered:
                self._answered(question, answer)

        self._jobs.paced(
            self._name,
            lambda stopped: self._work(question, stopped),
            take_in,
            seconds_while_paused=self._seconds_while_paused,
            head_start=self._head_start,
        )


def _is_same(one: object, other: object) -> bool:
    """Only small values are compared by what they hold, since comparing large worlds would delay a key."""
    if one is other:
        return True
    if isinstance(one, int | str | Enum | Rect):
        return one == other
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(_is_same, one, other))
    return False
