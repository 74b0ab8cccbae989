"""The soup search as one question, for scripts.

`searching.py` has the search that is watched and saved as it runs.
"""

from __future__ import annotations

from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from tui_life.analysis.budget import Budget, OutOfBudget, Runner
from tui_life.analysis.objects.species import Species
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.rules import LIFE, Rule
from tui_life.text import counted

if TYPE_CHECKING:
    from tui_life.analysis.search.results import SoupResults
    from tui_life.analysis.search.series import Series


@dataclass(frozen=True)
class SoupCensusRow:
    """One kind of object, and how many of it all the soups left."""

    species: Species
    count: int
    _series: Series = field(repr=False)
    _first_soup: int = field(repr=False)

    @property
    def label(self) -> str:
        return self.species.label

    @property
    def example(self) -> World:
        """The first soup that left one."""
        return self._series.world(self._first_soup)


@dataclass(frozen=True, repr=False)
class SoupCensus:
    """What the first `soups` soups of a seed left."""

    _series: Series
    _results: SoupResults

    @property
    def soups(self) -> int:
        return self._results.soups

    @cached_property
    def rows(self) -> list[SoupCensusRow]:
        """The commonest first."""
        examples = self._results.examples
        return [SoupCensusRow(each, count, self._series, examples[each]) for each, count in self._results.rows()]

    @cached_property
    def longest(self) -> list[tuple[int, World]]:
        """The ten soups that took longest to settle, each after its lifespan."""
        return [(lifespan, self._series.world(number)) for lifespan, number in self._results.longest]

    @cached_property
    def unsettled(self) -> list[World]:
        """The first ten thousand soups that were given up. Nothing that they hold is counted."""
        return [self._series.world(number) for number in self._results.unsettled]

    @property
    def unsettled_count(self) -> int:
        return self._results.unsettled_count

    def __str__(self) -> str:
        objects = counted(self._results.counts.total(), "object")
        return f"{counted(self.soups, 'soup')} left {objects} of {counted(len(self.rows), 'kind')}"

    def __repr__(self) -> str:
        return f"<SoupCensus: {self}>"


def search_soups(
    count: int | None,
    budget: Budget | None = None,
    *,
    rule: Rule | str = LIFE,
    seed: int = 0,
    symmetry: str = "C1",
    catagolue: str | None = None,
    jobs: int = 1,
) -> SoupCensus:
    """Run the first `count` 16x16 soups of a seed, or of a root of Catagolue's, and count the objects that they leave.

    If the budget's time ends first, or it is stopped, the census is of fewer soups, and `count=None` goes on
    until then. Its `generations` play no part, as every search gives a soup up at the same limits. More than
    one job starts worker processes.
    """
    from tui_life.analysis.search.results import SoupResults  # the search would slow the start of every other question
    from tui_life.analysis.search.searching import run_search, workers_here
    from tui_life.analysis.search.series import Series

    if count is None and budget is None:
        raise UserError("a search needs a number of soups or a budget, or it would never end")
    if min(count or 0, seed) < 0:
        raise UserError("neither the number of soups nor the seed can be negative")
    if seed and catagolue is not None:
        raise UserError("give either a seed or a root of Catagolue's")
    series = Series(Rule.parse(rule) if isinstance(rule, str) else rule, seed, catagolue, symmetry)
    runner = Runner(budget or Budget.until(None))
    workers = workers_here(series, count, jobs, runner.is_over)
    results = SoupResults()
    with suppress(OutOfBudget), closing(run_search(series, count, workers, runner=runner)) as running:
        for results in running:
            runner.report(results.soups)
            runner.check()
    return SoupCensus(series, results)
