"""Keeps work that nobody is waiting for out of the way of keys and of play, as only one thread can run Python."""

import time
from collections.abc import Callable

_ANSWERING = 0.05  # seconds that the interface has to itself after a key
_SECONDS_BETWEEN_RESTS = 0.002
_REST = 4.0  # times as long as the work before it
_LONGEST_REST = 0.25


class Pacing:
    def __init__(self, playing: Callable[[], bool]) -> None:
        self._playing = playing
        self._answering_until = 0.0

    def key_arrived(self) -> None:
        """Called by the interface when it has a key to answer."""
        self._answering_until = time.monotonic() + _ANSWERING

    def pace(self, stopped: Callable[[], bool], grace: float = float("inf")) -> Callable[[], bool]:
        """Wrap `stopped` for the calling thread, so that a call waits while a key is being answered.

        During play, the calls also rest for four fifths of the time. `grace` is how many seconds of work may be done
        while the world is not playing.
        """
        rested = time.thread_time()

        def paced() -> bool:
            nonlocal rested, grace
            while (left := self._answering_until - time.monotonic()) > 0 and not stopped():
                time.sleep(left)
            if (worked := time.thread_time() - rested) >= _SECONDS_BETWEEN_RESTS:
                playing = self._playing()
                grace -= 0 if playing else worked
                time.sleep(min(worked * _REST, _LONGEST_REST) if playing else 0)  # even 0 gives other threads a turn
                rested = time.thread_time()
            return stopped() or grace < 0

        return paced
