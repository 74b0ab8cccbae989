"""Drives the tracker, which keeps the action in view.

It has the tracker's sightings made on another thread, and wakes for each frame of a glide. It needs no
`Watch`, as the tracker itself decides when a sighting is due, and what an old one is still good for.
"""

import asyncio
from collections.abc import Callable
from functools import partial

from tui_life.explorer.camera.sighting import Sighting, SightingTask
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.time.player import FRAME_RATE
from tui_life.ui.work.jobs import Jobs

SIGHTING = "sighting"  # the name of the job


class Tracking:
    def __init__(
        self,
        explorer: Explorer,
        jobs: Jobs,
        clock: Callable[[], float],
        changed: Callable[[], None],
        on_ships_left_out: Callable[[], None],
    ) -> None:
        self._tracker = explorer.tracker
        self._camera = explorer.camera
        self._jobs = jobs
        self._clock = clock
        self._changed = changed
        self._on_ships_left_out = on_ships_left_out
        self._next_frame: asyncio.TimerHandle | None = None

    def keep_up(self, *, pointer_is_down: bool) -> None:
        """Called after every change."""
        self._tracker.keep_up(self._clock(), pointer_is_down=pointer_is_down)
        if task := self._tracker.next_task(self._clock()):
            self._jobs.paced(SIGHTING, task.run, partial(self._sighted, task))
        self.stop_gliding()
        if self._camera.glide:
            self._next_frame = asyncio.get_running_loop().call_later(1 / FRAME_RATE, self._changed)

    def stop_gliding(self) -> None:
        if self._next_frame:
            self._next_frame.cancel()

    def _sighted(self, task: SightingTask, sighting: Sighting) -> None:
        leaves_ships_out = self._tracker.absorb(task, sighting, self._clock())
        if leaves_ships_out:
            self._on_ships_left_out()
