"""What a step of a lesson asks for, and whether a drawing meets it."""

from collections.abc import Callable
from dataclasses import dataclass

from tui_life.analysis import Budget, Identity, Kind, NotAnalysable, identify
from tui_life.engine import World
from tui_life.explorer.teaching.neighbour_counts import counted_states
from tui_life.geometry import Cell
from tui_life.text import counted

MAX_CELLS_CHECKED = 10_000
MAX_GENERATIONS_CHECKED = 100_000  # for which a drawing is run, to see what it is
_SECONDS_TO_CHECK = 10

_PHRASES = {
    Kind.STILL_LIFE: "never changes",
    Kind.OSCILLATOR: "stays in one place",
    Kind.SPACESHIP: "travels",
    Kind.GUN: "is a gun",
    Kind.PUFFER: "is a puffer",
}
_REPEATING = (Kind.OSCILLATOR, Kind.SPACESHIP)


@dataclass(frozen=True)
class Amount:
    """A whole number from `least` to `most`, or with no upper end."""

    least: int = 0
    most: int | None = None

    def __contains__(self, number: int) -> bool:
        return self.least <= number and (self.most is None or number <= self.most)

    def __str__(self) -> str:
        if self.most is None:
            return f"{self.least:,} or more"
        return f"{self.least:,}" if self.most == self.least else f"{self.least:,} to {self.most:,}"


ANY = Amount()


@dataclass(frozen=True)
class Goal:
    """All of its parts must hold. They speak of the world as it was last drawn, however far that has run since."""

    cells: Amount = ANY
    changes: Amount = ANY  # cells that differ from those that the step began with
    births: Amount = ANY  # these three in the first generation
    survivors: Amount = ANY
    deaths: Amount = ANY
    kind: Kind | None = None
    period: Amount = ANY
    lifespan: Amount = ANY
    run: int = 0  # generations that the user must have watched

    def shortfall(self, drawn: World, given: World, budget: Budget) -> str | None:
        """A sentence on the first part that the drawing does not meet, leaving out `run`. None if it meets all."""
        if drawn.rule.plain() != given.rule.plain():
            return f"This step is about the rule {given.rule}."
        if drawn.occupied > MAX_CELLS_CHECKED:
            return f"Over {MAX_CELLS_CHECKED:,} cells are too many to check."
        live = _live(drawn)
        if not live and self.cells.most != 0:
            return "There are no live cells."
        if len(live) not in self.cells:
            return f"Your drawing has {counted(len(live), 'cell')}, and needs {self.cells}."
        changed = len(differing_cells(drawn.plain(), given.plain()))
        if changed not in self.changes:
            return f"You have changed {counted(changed, 'cell')}, and should change {self.changes}."
        return self._first_generation(drawn, live) or self._fate(drawn, budget)

    def _first_generation(self, drawn: World, live: set[Cell]) -> str | None:
        if self.births == self.survivors == self.deaths == ANY:
            return None
        following = _live(drawn.step())
        for cells, wanted, verb in (
            (following - live, self.births, "be born"),
            (following & live, self.survivors, "survive"),
            (live - following, self.deaths, "die"),
        ):
            if len(cells) not in wanted:
                how_many = counted(len(cells), "cell") if cells else "No cell"
                return f"{how_many} would {verb}, and {wanted} should."
        return None

    def _fate(self, drawn: World, budget: Budget) -> str | None:
        """The shortfall in `kind`, `lifespan` or `period`, which takes running the drawing."""
        if self.kind is None and self.period == self.lifespan == ANY:
            return None
        first_generation = drawn.generation % 2  # not simply 0, as rules with B0 mind the parity
        try:
            found = identify(drawn.with_generation(first_generation), budget)
        except NotAnalysable as error:
            return f"This cannot be checked: {error}."
        lifespan = None if found.lifespan is None else found.lifespan - first_generation
        lasted = self._has_lifespan(found, lifespan)
        only_repeats = lifespan is None and found.period and found.kind in _REPEATING
        if only_repeats and not lasted:
            return "This only repeats itself; it should keep changing."
        is_wrong_kind = self.kind is not None and found.kind is not self.kind
        if is_wrong_kind and self.kind is Kind.STILL_LIFE:
            changes = _first_changes(drawn)
            if changes:
                return f"This changes: {changes}."
        if is_wrong_kind or not lasted:
            return f"{_sentence_on(found, lifespan)}."
        if self.period != ANY and (found.period is None or found.period not in self.period):
            return f"{_sentence_on(found, lifespan)}; its period should be {self.period}."
        return None

    def _has_lifespan(self, found: Identity, lifespan: int | None) -> bool:
        if found.kind is Kind.UNKNOWN:  # it has lasted at least as long as it was run
            return self.lifespan.most is None and found.generations in self.lifespan
        if self.lifespan == ANY:
            return True
        return lifespan is not None and lifespan in self.lifespan


def differing_cells(one: World, other: World) -> set[Cell]:
    return {cell for cell, _ in one.states().items() ^ other.states().items()}


def checking_budget(stopped: Callable[[], bool]) -> Budget:
    return Budget(MAX_GENERATIONS_CHECKED, _SECONDS_TO_CHECK, stopped)


def _live(world: World) -> set[Cell]:
    states = counted_states(world.rule)
    return {cell for cell, state in world.states().items() if state in states}


def _first_changes(world: World) -> str:
    """As in "1 cell would be born and 2 cells would die"."""
    live, following = _live(world), _live(world.step())
    births, deaths = len(following - live), len(live - following)
    parts = []
    if births:
        parts.append(f"{counted(births, 'cell')} would be born")
    if deaths:
        parts.append(f"{counted(deaths, 'cell')} would die")
    return " and ".join(parts)


def _sentence_on(found: Identity, lifespan: int | None) -> str:
    if lifespan is not None:
        ends = "dies out" if found.kind is Kind.DIES else "settles"
        return f"This {ends} after {counted(lifespan, 'generation')}"
    if found.kind not in _PHRASES:
        return f"This is still changing after {counted(found.generations, 'generation')}"
    sentence = f"This {_PHRASES[found.kind]}"
    if found.period and found.period > 1:
        sentence += f", and repeats every {found.period:,} generations"
    return sentence
