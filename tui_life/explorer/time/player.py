"""Decides when a playing world is due its next step, and how large that step is."""

from tui_life.engine import MAX_STEP

FRAME_RATE = 60
RATES = (1, 2, 4, 8, 15, 30, FRAME_RATE)  # generations a second; past the last, the step doubles
ONE_A_FRAME = len(RATES) - 1
FASTEST = ONE_A_FRAME + MAX_STEP.bit_length() - 1
DEFAULT_SPEED = RATES.index(15)


class Player:
    def __init__(self) -> None:
        self.direction = 0  # 1 forwards, -1 backwards, 0 paused
        self.speed = DEFAULT_SPEED
        self.unit = 1  # every step is a multiple of this many generations
        self.stop_at: int | None = None
        self._last_due: float | None = None

    @property
    def playing(self) -> bool:
        return self.direction != 0

    @property
    def exponent(self) -> int:
        return max(0, self.speed - ONE_A_FRAME)

    @property
    def step(self) -> int:
        return min(self.unit << self.exponent, MAX_STEP)

    @property
    def rate(self) -> int:
        """Steps a second."""
        return RATES[min(self.speed, ONE_A_FRAME)]

    def start(self, direction: int) -> None:
        self.direction, self._last_due = direction, None

    def change_speed(self, by: int) -> None:
        self.speed = min(max(self.speed + by, 0), FASTEST)

    def next_generation(self, present: int, first: int) -> int:
        """Where the next step leads. It passes neither `stop_at` nor the first generation of the timeline."""
        target = max(present + self.direction * self.step, first)
        return min(target, self.stop_at) if self.stop_at is not None and present < self.stop_at else target

    def reach(self, generation: int, first: int) -> bool:
        """Note that a generation is shown, and say whether play ends there. It stops at `stop_at` only once."""
        if self.direction > 0 and generation == self.stop_at:
            self.stop_at = None
            return True
        return self.direction < 0 and generation == first

    def wait(self, now: float) -> float:
        """Seconds until the next step is due."""
        return 0.0 if self._last_due is None else max(0.0, self._last_due + 1 / self.rate - now)

    def take_step(self, now: float) -> None:
        """A late step is made up for by at most one early one, so the rate is even and never rushes."""
        interval = 1 / self.rate
        self._last_due = now if self._last_due is None else max(self._last_due + interval, now - interval)
