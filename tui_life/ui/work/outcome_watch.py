"""Works out, unasked, what dropping the piece in hand would lead to."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tui_life.engine import World
from tui_life.explorer.editing.piece import HeldPiece, PasteMode
from tui_life.explorer.explorer import Explorer
from tui_life.geometry import Cell
from tui_life.ui.work.jobs import Job, Jobs

if TYPE_CHECKING:
    from tui_life.explorer.reports.outcomes import Forecast

_JOB = "outcome"
# A small collision is over within this many seconds of work, so it need not wait out the key that asked for it.
_HEAD_START = 0.03


class _Drop(NamedTuple):
    world: World
    piece: HeldPiece
    cursor: Cell
    mode: PasteMode

    def is_same(self, other: "_Drop | None") -> bool:
        """Worlds are compared by identity, since comparing large ones cell by cell would delay the key."""
        return other is not None and self.world is other.world and self.piece is other.piece and self[2:] == other[2:]


class OutcomeWatch:
    def __init__(self, explorer: Explorer, jobs: Jobs) -> None:
        self._explorer, self._jobs = explorer, jobs
        self._asked: _Drop | None = None
        self._forecast: Forecast | None = None

    @property
    def words(self) -> str | None:
        """None if there is no piece with anything to meet, and empty during play and while the answer is worked out."""
        if self._drop() is None:
            return None
        return self._forecast.words if self._forecast else ""

    @property
    def end(self) -> World | None:
        return self._forecast.end if self._forecast else None

    def keep_up(self) -> None:
        """Called after every change."""
        drop = None if self._explorer.time.player.playing else self._drop()
        if drop is not None and drop.is_same(self._asked):
            return
        self._jobs.stop(_JOB)
        self._asked, self._forecast = drop, None
        if drop is not None:
            self._jobs.background(_JOB, partial(self._work_out, drop), self._found)

    def _drop(self) -> _Drop | None:
        explorer, piece = self._explorer, self._explorer.editor.piece
        if piece is None or not (explorer.world if piece.left_behind is None else piece.left_behind).occupied:
            return None
        return _Drop(explorer.world, piece, explorer.camera.cursor, explorer.editor.paste_mode)

    def _work_out(self, drop: _Drop, job: Job) -> "Forecast":
        from tui_life.explorer.reports.outcomes import forecast  # the analysis would delay the first frame

        return forecast(*drop, self._giving_way(job))

    def _giving_way(self, job: Job) -> Callable[[], bool]:
        paced, due = self._jobs.pacing.pace(lambda: job.stopped), time.thread_time() + _HEAD_START

        def stopped() -> bool:
            if time.thread_time() > due:
                return paced()
            time.sleep(0)  # which lets the interface's thread run whenever it wants to
            return job.stopped

        return stopped

    def _found(self, forecast: "Forecast") -> None:
        self._forecast = forecast
