"""Runs one batch of soups: by the quick path where it can, and by the full proof where it must."""

import time
from collections.abc import Callable
from typing import NamedTuple

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import judged
from tui_life.analysis.search.proof import Prover, check_for_explosion
from tui_life.analysis.search.quick import QuickPath
from tui_life.analysis.search.replicators import frees_a_replicator
from tui_life.analysis.search.results import SoupResults
from tui_life.analysis.search.series import Series
from tui_life.rules import Rule


class Batch(NamedTuple):
    series: Series
    numbers: range
    quick: bool
    to_beat: int = 0
    """Only soups that may live so long have their exact lifespan found."""


class BatchDone(NamedTuple):
    results: SoupResults
    seconds: float


class BatchRunner:
    """One worker's means of running batches, which remembers the objects of the last rule.

    It is for one thread.
    """

    def __init__(self, stopped: Callable[[], bool] | None = None) -> None:
        self._stopped = stopped
        self._runner = Runner.until(stopped)
        self._rule: Rule | None = None
        self._prover = Prover(stopped)
        self._quick_path: QuickPath | None = None

    def run(self, batch: Batch) -> BatchDone:
        """Raises `OutOfBudget` if it is stopped."""
        series, numbers, quick, to_beat = batch
        self._prepare(batch)
        began = time.thread_time()
        results = SoupResults(len(numbers))
        ends: list[int | None] = [None] * len(numbers)
        if quick and self._quick_path is not None:
            ends = self._quick_path.run(series, numbers, results)
        long_lived = []
        for number, end in zip(numbers, ends, strict=True):
            if end is None:
                self._prove(series, number, results, max(to_beat, results.to_beat))
            elif end and end >= to_beat:
                long_lived.append((end, number))
        # A lifespan is at most the generation at which the end was seen, so the first few rule out most
        # others.
        for end, number in sorted(long_lived, reverse=True):
            if end >= results.to_beat:
                self._add_lifespan(series, number, results)
        return BatchDone(results, time.thread_time() - began)

    def _prepare(self, batch: Batch) -> None:
        series = batch.series
        if self._rule != series.rule:
            self._rule = series.rule
            self._prover = Prover(self._stopped)
            self._quick_path = None
        if batch.numbers.start == series.numbers.start:
            check_for_explosion(series, self._runner)
        if batch.quick and self._quick_path is None:
            self._quick_path = QuickPath(series.rule, self._runner)

    def _add_lifespan(self, series: Series, number: int, results: SoupResults) -> None:
        assert self._quick_path is not None
        lifespan = self._quick_path.lifespan(series, number)
        if lifespan is None and (proved := self._prover.left_by(series.world(number), 0)):
            _, lifespan = proved
        if lifespan is not None:
            results.add_lifespan(lifespan, number)

    def _prove(self, series: Series, number: int, results: SoupResults, to_beat: int) -> None:
        soup = series.world(number)
        # Few soups get past the quick path, so each is worth a closer look than the full proof takes.
        replicates = self._quick_path is not None and frees_a_replicator(judged(soup), self._runner)
        proved = None if replicates else self._prover.left_by(soup, to_beat)
        if proved is None:
            results.unsettled.append(number)
            results.unsettled_count += 1
            return
        left, lifespan = proved
        for species, count in left.items():
            results.add(species, count, number)
        if lifespan is not None:
            results.add_lifespan(lifespan, number)
