"""Spreads batches of work over processes, and gives their results back in order.

A long search is Python for the most part, and so gains nothing from threads. `WorkerPool` runs its batches on
this machine. `in_order` keeps that pool busy, or anything else that follows `Workers`, such as a Dask
cluster.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, redirect_stderr, suppress
from functools import cache, partial
from itertools import islice
from multiprocessing import get_context, parent_process
from multiprocessing.synchronize import Event
from typing import Any, Generic, Protocol, TypeVar

from tui_life.analysis.memory import use_undivided_cap
from tui_life.engine import MIN_MEMORY_CAP, memory_cap, set_memory_cap
from tui_life.errors import UserError

Task = TypeVar("Task")
Result = TypeVar("Result")
TaskGiven = TypeVar("TaskGiven", contravariant=True)
ResultTaken = TypeVar("ResultTaken", covariant=True)
MakeWorker = Callable[[Callable[[], bool]], Callable[[Task], Result]]
"""Called once in each process, with the function that says when to stop. It must be possible to pickle it."""

SECONDS_BETWEEN_YIELDS = 0.1
_MOST_AHEAD = 32  # times what the workers want; finished batches wait here for a slow one before them
_MOST_ON_WINDOWS = 61  # Python's process pool refuses more there
_NICENESS = 10  # added to that of workers in the background


class PendingBatch(Protocol):
    def done(self) -> bool: ...


class Workers(Protocol[TaskGiven, ResultTaken]):
    @property
    def wanted(self) -> int:
        """How many unfinished batches keep them all busy."""

    def submit(self, task: TaskGiven, /) -> PendingBatch: ...

    def result(self, pending: Any, seconds: float) -> ResultTaken:
        """Of a batch that they were given. Raises `TimeoutError` if it takes longer."""

    def close(self) -> None: ...


def in_order(workers: Workers[Task, Result], batches: Iterator[Task]) -> Iterator[list[Result]]:
    """The results that have come since the last yield, in the order of their batches, until all have come.

    It yields ten times a second even if there are none, so that the caller can stop. A batch is taken only
    when a worker needs it, so it may depend on the results so far.
    """
    pending: deque[PendingBatch] = deque()
    while True:
        wanted = workers.wanted
        unfinished = sum(1 for batch in pending if not batch.done())
        room = min(wanted - unfinished, _MOST_AHEAD * wanted - len(pending))
        pending.extend(workers.submit(batch) for batch in islice(batches, max(room, 0)))
        if not pending:
            return
        results: list[Result] = []
        with suppress(TimeoutError):
            while pending and (not results or pending[0].done()):  # only the first is waited for
                results.append(workers.result(pending[0], SECONDS_BETWEEN_YIELDS))
                pending.popleft()
        yield results


class WorkerPool(Generic[Task, Result]):
    """The workers share the memory cap, leave Ctrl+C to their parent, and end with it."""

    def __init__(
        self, jobs: int, make_worker: MakeWorker[Task, Result], in_background: bool = False, batches_each: int = 2
    ) -> None:
        """`batches_each` is how many are handed out for each worker, so that none waits for its next."""
        if sys.platform == "win32":
            jobs = min(jobs, _MOST_ON_WINDOWS)
        self.jobs = jobs
        self.wanted = batches_each * jobs
        context = get_context("spawn")  # a forked child would inherit the engine's locks in whatever state they are
        # Python hands standard error to a helper process, and the app's has no descriptor.
        with redirect_stderr(sys.__stderr__):
            self._stop = context.Event()
        setup = make_worker, self._stop, memory_cap(), jobs, in_background
        self._pool = ProcessPoolExecutor(jobs, context, _start_worker, setup)

    def submit(self, task: Task) -> Future[Result]:
        with _noticing_deaths(), _interrupts_held():
            return self._pool.submit(_run_in_worker, task)

    def result(self, pending: Future[Result], seconds: float) -> Result:
        """Raises `TimeoutError` if it takes longer."""
        with _noticing_deaths():
            return pending.result(seconds)

    def close(self) -> None:
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _noticing_deaths() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        raise UserError("one of the search's processes was killed, perhaps for want of memory") from None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started meanwhile inherits this, and so ignores Ctrl+C even while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


# This is set only in a worker process, as a pool has no other place for its state.
_get_worker: Callable[[], Callable[[Any], Any]] | None = None


def _start_worker(make_worker: MakeWorker[Any, Any], stop: Event, cap: int, jobs: int, in_background: bool) -> None:
    """The worker is made by its first task.

    An error raised here, even a stop, would be printed by the pool.
    """
    global _get_worker
    set_memory_cap(max(MIN_MEMORY_CAP, cap // jobs))
    use_undivided_cap(cap)
    if in_background and sys.platform != "win32":
        os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _get_worker = cache(partial(make_worker, stop.is_set))


def _run_in_worker(task: Any) -> Any:
    assert _get_worker is not None
    return _get_worker()(task)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if (parent := parent_process()) is not None:
        parent.join()
        os._exit(1)
