"""Keeps work that nobody is waiting for out of the way of keys and of play, as only one thread can run Python.

A long task asks often whether it should stop. It is given a function for that which also sleeps, and so lets
the interface's thread run. The times below were set by hand.
"""

import time
from collections.abc import Callable
from math import inf

Stopped = Callable[[], bool]
"""What a task calls every few milliseconds, to learn whether it should stop."""

_ANSWERING = 0.05  # seconds that the interface has to itself after a key
_SECONDS_BETWEEN_RESTS = 0.002
_REST = 4.0  # times as long as the work before it
_LONGEST_REST = 0.25  # seconds


class Pacing:
    """The interface's thread writes two plain values here, and they are all that the workers know of it."""

    def __init__(self) -> None:
        self.playing = False
        self._answering_until = 0.0

    def key_arrived(self) -> None:
        """Called by the interface when it has a key to answer."""
        self._answering_until = time.monotonic() + _ANSWERING

    def pace(self, stopped: Stopped, seconds_while_paused: float = inf, head_start: float = 0.0) -> Stopped:
        """Wrap `stopped` for the calling thread, so that a call waits while a key is being answered.

        During play, the calls also rest for four fifths of the time. The task is told to stop once it has
        worked for `seconds_while_paused` with the world not playing. For its first `head_start` seconds of
        work it never waits.
        """
        began = last_rest = time.thread_time()
        worked_while_paused = 0.0

        def paced() -> bool:
            nonlocal last_rest, worked_while_paused
            if time.thread_time() - began < head_start:
                time.sleep(0)  # even this gives other threads a turn
                return stopped()
            self._wait_until_keys_are_answered(stopped)
            worked = time.thread_time() - last_rest
            if worked >= _SECONDS_BETWEEN_RESTS:
                if self.playing:
                    time.sleep(min(worked * _REST, _LONGEST_REST))
                else:
                    worked_while_paused += worked
                    time.sleep(0)
                last_rest = time.thread_time()
            return stopped() or worked_while_paused > seconds_while_paused

        return paced

    def _wait_until_keys_are_answered(self, stopped: Stopped) -> None:
        while True:
            seconds_left = self._answering_until - time.monotonic()
            if seconds_left <= 0 or stopped():
                return
            time.sleep(seconds_left)
