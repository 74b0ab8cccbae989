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
    """One worker's means of running batches, which remembers the objects of the last rule. It is for one thread."""

    def __init__(self, stopped: Callable[[], bool] | None = None) -> None:
        self._stopped, self._runner = stopped, Runner.until(stopped)
        self._series: Series | None = None

    def run(self, batch: Batch) -> BatchDone:
        """Raises `OutOfBudget` if it is stopped."""
        series, numbers, quick, to_beat = batch
        if self._series is None or self._series.rule != series.rule:
            self._series, self._prover = series, Prover(self._stopped)
            self._quick_path: QuickPath | None = None
        if numbers.start == series.numbers.start:
            check_for_explosion(series, self._runner)
        if quick and self._quick_path is None:
            self._quick_path = QuickPath(series.rule, self._runner)
        began, results = time.thread_time(), SoupResults(len(numbers))
        ends = self._quick_path.run(series, numbers, results) if quick and self._quick_path else [None] * len(numbers)
        for number, end in zip(numbers, ends, strict=True):
            if end is None:
                self._prove(series, number, results, max(to_beat, results.to_beat))
        long_lived = [(end, number) for number, end in zip(numbers, ends, strict=True) if end and end >= to_beat]
        for end, number in sorted(long_lived, reverse=True):
            if end >= results.to_beat and (lifespan := self._lifespan(series, number)) is not None:
                results.add_lifespan(lifespan, number)
        return BatchDone(results, time.thread_time() - began)

    def _lifespan(self, series: Series, number: int) -> int | None:
        lifespan = self._quick_path.lifespan(series, number) if self._quick_path else None
        return (self._prover.left_by(series.world(number), 0) or (None, None))[1] if lifespan is None else lifespan

    def _prove(self, series: Series, number: int, results: SoupResults, to_beat: int) -> None:
        soup = series.world(number)
        # Few soups get past the quick path, so each is worth a closer look than the full proof takes.
        replicates = self._quick_path is not None and frees_a_replicator(judged(soup), self._runner)
        if replicates or (proved := self._prover.left_by(soup, to_beat)) is None:
            results.unsettled.append(number)
            results.unsettled_count += 1
            return
        left, lifespan = proved
        for species, count in left.items():
            results.add(species, count, number)
        if lifespan is not None:
            results.add_lifespan(lifespan, number)
