"""Spreads trials over several cores. The results come in the same order, however many workers there are."""

import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING

from tui_life.analysis.budget import Runner
from tui_life.analysis.placing.placements import Placement
from tui_life.analysis.placing.trials import Sides, Trial, TrialRunner
from tui_life.engine.loading import CORE

if TYPE_CHECKING:
    from tui_life.analysis.processes import WorkerPool

_SECONDS_ALONE = 1.0  # starting workers takes about as long, so a short sweep is over sooner without them
_BETWEEN_REPORTS = 0.2
_BETWEEN_CHECKS = 0.05
_PLACEMENTS_IN_A_BATCH = 8
_BATCHES_AHEAD = 32  # for each worker, so that one slow trial keeps no other worker waiting

TrialsDone = tuple[int, list[Trial]]
"""How many more placements have been dealt with, and the trials among them."""


def run_trials(
    sides: Sides, placements: list[Placement], jobs: int, stop: Callable[[], bool] | None
) -> Generator[TrialsDone, None, None]:
    """Reports a few times a second."""
    count, trials, due = 0, list[Trial](), time.monotonic() + _BETWEEN_REPORTS
    with closing(_all_trials(sides, deque(placements), jobs, stop)) as done:
        for more, found in done:
            count, trials = count + more, trials + found
            if time.monotonic() > due:
                yield count, trials
                count, trials, due = 0, [], time.monotonic() + _BETWEEN_REPORTS
    yield count, trials


def _all_trials(
    sides: Sides, waiting: deque[Placement], jobs: int, stop: Callable[[], bool] | None
) -> Generator[TrialsDone, None, None]:
    here, began = TrialRunner(sides, stop), time.thread_time()

    def work_here(until: Callable[[], bool]) -> Generator[TrialsDone, None, None]:
        while waiting and not until():
            yield 1, here.run([waiting.popleft()])

    yield from work_here(lambda: jobs > 1 and time.thread_time() - began > _SECONDS_ALONE)
    if waiting:  # if the kernels have to be compiled, that is done once, and not in every worker
        CORE.prepare()
        yield from work_here(lambda: CORE.ready)
    if waiting:
        from tui_life.analysis.processes import WorkerPool  # which would slow the start of every small job

        with closing(WorkerPool(jobs, partial(_worker, sides), in_background=True)) as pool:
            # An empty batch starts each worker, and this process goes on with the work until one of them is ready.
            empty_batches = [pool.submit([]) for _ in range(pool.jobs)]
            yield from work_here(lambda: any(batch.done() for batch in empty_batches))
            yield from _in_workers(pool, waiting, Runner.until(stop))


def _in_workers(
    pool: "WorkerPool[list[Placement], list[Trial]]", waiting: deque[Placement], runner: Runner
) -> Generator[TrialsDone, None, None]:
    pending: deque[tuple[int, Future[list[Trial]]]] = deque()
    while waiting or pending:
        runner.check()
        while waiting and len(pending) < _BATCHES_AHEAD * pool.jobs:
            batch = [waiting.popleft() for _ in range(min(_PLACEMENTS_IN_A_BATCH, len(waiting)))]
            pending.append((len(batch), pool.submit(batch)))
        with suppress(TimeoutError):
            trials = pool.result(pending[0][1], _BETWEEN_CHECKS)
            yield pending.popleft()[0], trials


def _worker(sides: Sides, stopped: Callable[[], bool]) -> Callable[[list[Placement]], list[Trial]]:
    CORE.wait()  # so that it is not taken for ready before its kernels are
    return TrialRunner(sides, stopped).run
