"""Runs a series of soups to their ends, in batches, and tallies what they leave.

The batches are added up in order. So the results are always those of the first so many soups, whoever ran them, and a
search can go on from any of them.
"""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from typing import Any

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import checked
from tui_life.analysis.search.batches import Batch
from tui_life.analysis.search.quick import has_quick_path
from tui_life.analysis.search.results import SoupResults
from tui_life.analysis.search.series import Series
from tui_life.analysis.search.workers import Processes, ThisThread, Workers
from tui_life.engine import World
from tui_life.engine.soup_counting import compile_soup_kernels
from tui_life.errors import UserError

WORTH_THE_KERNEL = 20  # soups

_WORTH_A_PROCESS = {True: 4000, False: 50}  # soups, with and without the quick path
_FIRST_BATCH = 4  # under some rules one soup takes seconds
_LARGEST_BATCH = 50_000
_MOST_AHEAD = 32  # times what the workers want; finished batches wait here for a slow one before them
_SECONDS_BETWEEN_YIELDS = 0.1


def search_soups(
    series: Series, count: int | None = None, workers: Workers | None = None, earlier: SoupResults | None = None
) -> Generator[SoupResults, None, None]:
    """The results so far, again and again, until `count` soups are done or the series ends. It closes the workers.

    With workers other than this thread, it yields ten times a second, if need be the same results again.
    """
    results = earlier or SoupResults()
    workers = ThisThread() if workers is None else workers
    with closing(workers):
        if count is not None and count > len(series.numbers):
            raise UserError(
                f"one {'seed' if series.root is None else 'root'} gives up to {len(series.numbers):,} soups"
            )
        checked(World(rule=series.rule), Runner())
        left = series.numbers[results.soups : count]
        quick = _is_quick(series, len(left))
        while quick and isinstance(workers, Processes) and not compile_soup_kernels(_SECONDS_BETWEEN_YIELDS):
            yield results  # or else each process would compile them
        pending: deque[Any] = deque()
        size, soups, seconds = _FIRST_BATCH, 0, 1e-9
        while left or pending:
            wanted = workers.wanted
            room = min(wanted - sum(not batch.done() for batch in pending), _MOST_AHEAD * wanted - len(pending))
            for _ in range(room):
                # The last batches are smaller, so that the workers finish together.
                if numbers := left[: min(size, max(len(left) // wanted, size // 8, 1))]:
                    pending.append(workers.submit(Batch(series, numbers, quick, results.to_beat)))
                    left = left[len(numbers) :]
            try:
                while pending:
                    done = workers.result(pending[0], _SECONDS_BETWEEN_YIELDS)
                    pending.popleft()
                    results = results.merged(done.results)
                    soups, seconds = soups + done.results.soups, seconds + done.seconds
                    size = max(1, min(8 * size, int(workers.batch_seconds * soups / seconds), _LARGEST_BATCH))
                    if not pending or not pending[0].done():
                        break
            except TimeoutError:
                pass
            yield results


def workers_here(series: Series, count: int | None, jobs: int) -> Workers:
    """At most `jobs` of them. Each takes a second to start, so a short search gets fewer."""
    if count is not None:
        jobs = min(jobs, count // _WORTH_A_PROCESS[_is_quick(series, count)])
    return Processes(jobs) if jobs > 1 else ThisThread()


def _is_quick(series: Series, count: int) -> bool:
    return count >= WORTH_THE_KERNEL and has_quick_path(series.rule)
