"""Keeps no more output on its way to the terminal than the link can deliver in a moment."""

from collections import deque
from dataclasses import dataclass
from threading import Lock

ALLOWED_LAG = 0.08  # seconds of output that may queue, on top of the link's own round trip
SMALLEST_WINDOW, FIRST_WINDOW, LARGEST_WINDOW = 1_500, 8_000, 1_000_000  # bytes
ANSWER_TIMEOUT = 3.0  # seconds after which an answer counts as lost


@dataclass(frozen=True)
class _Question:
    time: float
    written: int  # bytes in all, up to the question
    in_flight: int


class FlowControl:
    """After each frame the terminal is asked where its cursor is; its answer shows that the frame has arrived.

    The time that answers take gives the link's speed, and from that the window: the bytes that may be
    under way. A terminal that never answers is not paced.
    """

    def __init__(self) -> None:
        self.window = FIRST_WINDOW
        self.answers = False
        self._written = self._delivered = self._asked_at = 0
        self._questions: deque[_Question] = deque()
        self._round_trip = ANSWER_TIMEOUT
        self._lock = Lock()

    @property
    def waiting(self) -> bool:
        return bool(self._questions)

    def wrote(self, size: int) -> None:
        self._written += size

    def ask(self, now: float) -> bool:
        """Whether to ask the terminal now; if so, the question is counted."""
        with self._lock:
            if self._written == self._asked_at or (self._questions and not self.answers):
                return False
            self._asked_at = self._written
            self._questions.append(_Question(now, self._written, self._written - self._delivered))
            return True

    def answered(self, now: float) -> None:
        with self._lock:
            if not self._questions:
                return
            question = self._questions.popleft()
            self.answers, self._delivered = True, question.written
            took = max(now - question.time, 1e-4)
            self._round_trip = min(self._round_trip, took)
            allowed = self._round_trip + ALLOWED_LAG
            fitting = int(question.in_flight * allowed / took)
            # A quick answer to a small frame says nothing of the most that the link can carry.
            window = fitting if took > allowed else max(self.window, min(fitting, 4 * self.window))
            self.window = min(max(window, SMALLEST_WINDOW), LARGEST_WINDOW)

    def room(self, now: float) -> int:
        """The bytes that the next frame may take: half the window, so that one is drawn while another travels."""
        with self._lock:
            if not self.answers:
                return LARGEST_WINDOW
            if self._questions and now - self._questions[0].time > ANSWER_TIMEOUT:
                self._delivered = self._questions.popleft().written
            in_flight = self._written - self._delivered if self._questions else 0
            return self.window // 2 if in_flight <= self.window * 2 // 3 else 0
