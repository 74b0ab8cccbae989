"""Runs a series of soups to their ends, in batches, and tallies what they leave.

The batches are added up in order. So the results are always those of the first so many soups, whoever ran
them, and a search can go on from any of them.
"""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import closing
from typing import Protocol

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import checked
from tui_life.analysis.processes import SECONDS_BETWEEN_YIELDS, WorkerPool, Workers, in_order
from tui_life.analysis.search.batches import Batch, BatchDone, BatchRunner
from tui_life.analysis.search.quick import has_quick_path
from tui_life.analysis.search.results import SoupResults
from tui_life.analysis.search.series import Series
from tui_life.engine import World
from tui_life.engine.soup_counting import compile_soup_kernels
from tui_life.errors import UserError

WORTH_THE_KERNEL = 20  # soups

_QUICK_SOUPS_WORTH_A_PROCESS = 4000
_PROVED_SOUPS_WORTH_A_PROCESS = 50
_FIRST_BATCH = 4  # under some rules one soup takes seconds
_LARGEST_BATCH = 50_000
_MOST_GROWTH = 8  # from the size of one batch to that of the next


class SoupWorkers(Workers[Batch, BatchDone], Protocol):
    batch_seconds: float
    """How long a batch should take, so that handing it over costs little."""


class ThisThread:
    batch_seconds = 0.5
    wanted = 1

    def __init__(self, stopped: Callable[[], bool] | None = None) -> None:
        self._runner = BatchRunner(stopped)

    def submit(self, batch: Batch) -> Future[BatchDone]:
        future: Future[BatchDone] = Future()
        future.set_result(self._runner.run(batch))
        return future

    def result(self, pending: Future[BatchDone], seconds: float) -> BatchDone:
        return pending.result(seconds)

    def close(self) -> None:
        pass


class Processes(WorkerPool[Batch, BatchDone]):
    """Threads would do for the kernel, but naming shapes and the full proof are Python, and would take turns."""

    batch_seconds = 0.5

    def __init__(self, jobs: int, in_background: bool = False) -> None:
        super().__init__(jobs, _make_worker, in_background)


def _make_worker(stopped: Callable[[], bool]) -> Callable[[Batch], BatchDone]:
    return BatchRunner(stopped).run


def workers_here(
    series: Series, count: int | None, jobs: int, stopped: Callable[[], bool] | None = None
) -> SoupWorkers:
    """At most `jobs` of them. Each takes a second to start, so a short search gets fewer.

    `stopped` cuts short a batch that is run on this thread. Processes are stopped by closing them.
    """
    if count is not None:
        worth_one = _QUICK_SOUPS_WORTH_A_PROCESS if _is_quick(series, count) else _PROVED_SOUPS_WORTH_A_PROCESS
        jobs = min(jobs, count // worth_one)
    return Processes(jobs) if jobs > 1 else ThisThread(stopped)


def run_search(
    series: Series,
    count: int | None = None,
    workers: SoupWorkers | None = None,
    earlier: SoupResults | None = None,
    runner: Runner | None = None,
) -> Generator[SoupResults, None, None]:
    """The results so far, again and again, until `count` soups are done or the series ends. It closes the workers.

    With workers other than this thread, it yields ten times a second, if need be the same results again.
    Their time is charged to the `runner`.
    """
    results = earlier or SoupResults()
    workers = workers or ThisThread()
    with closing(workers):
        _check_search(series, count)
        batching = _Batching(series, series.numbers[results.soups : count], workers, results)
        if batching.quick and isinstance(workers, Processes):  # or else each process would compile the kernels
            while not compile_soup_kernels(SECONDS_BETWEEN_YIELDS):
                yield results
        for finished in in_order(workers, batching.batches()):
            for done in finished:
                batching.add(done)
                if runner is not None and not isinstance(workers, ThisThread):
                    runner.charge(done.seconds)
            yield batching.results


class _Batching:
    """Cuts the soups into batches of a size that suits the speed so far, and adds up what comes back."""

    def __init__(self, series: Series, numbers: range, workers: SoupWorkers, earlier: SoupResults) -> None:
        self.results = earlier
        self.quick = _is_quick(series, len(numbers))
        self._series = series
        self._left = numbers
        self._workers = workers
        self._size = _FIRST_BATCH
        self._soups_timed = 0
        self._seconds = 1e-9  # never zero, as it is divided by

    def batches(self) -> Iterator[Batch]:
        while self._left:
            # The last batches are smaller, so that the workers finish together.
            even_share = len(self._left) // self._workers.wanted
            smallest = max(self._size // _MOST_GROWTH, 1)
            size = min(self._size, max(even_share, smallest))
            numbers, self._left = self._left[:size], self._left[size:]
            yield Batch(self._series, numbers, self.quick, self.results.to_beat)

    def add(self, done: BatchDone) -> None:
        self.results = self.results.merged(done.results)
        self._soups_timed += done.results.soups
        self._seconds += done.seconds
        ideal = int(self._workers.batch_seconds * self._soups_timed / self._seconds)
        self._size = max(1, min(ideal, _MOST_GROWTH * self._size, _LARGEST_BATCH))


def _check_search(series: Series, count: int | None) -> None:
    if count is not None and count > len(series.numbers):
        source = "seed" if series.root is None else "root"
        raise UserError(f"one {source} gives up to {len(series.numbers):,} soups")
    checked(World(rule=series.rule), Runner())


def _is_quick(series: Series, count: int) -> bool:
    return count >= WORTH_THE_KERNEL and has_quick_path(series.rule)
