"""Tries every way in which a piece can meet a world, and groups the ways by what they leave."""

import random
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import nsmallest
from itertools import zip_longest

from tui_life.analysis.budget import Runner
from tui_life.analysis.counting import census
from tui_life.analysis.judging import without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.objects.species import Tally
from tui_life.analysis.placing.ash import Ash
from tui_life.analysis.placing.meeting import judged_alike
from tui_life.analysis.placing.placements import Placement, placements
from tui_life.analysis.placing.side import Side, turned_world
from tui_life.analysis.placing.trials import Sides, Trial
from tui_life.analysis.placing.workers import run_trials
from tui_life.engine import LimitError, World
from tui_life.errors import UserError
from tui_life.geometry import Cell

MAX_CELLS_SWEPT = 5_000  # in the world and the piece together
MAX_SIDE_SWEPT = 2_000
_MOST_TRIED_EARLY = 1_000  # placements near a given cell, which take turns with the others
_MANY_OBJECTS = 4  # from here on, an outcome is told by what it changes


@dataclass(frozen=True, eq=False)
class Way:
    """One way of meeting the world. `world | way.piece` leads to it."""

    settles: bool
    generation: int  # at which it has settled, or else the furthest one that was run
    piece_survives: bool
    _placement: Placement = field(repr=False)
    _original: World = field(repr=False)

    @property
    def piece(self) -> World:
        """The piece in its phase, orientation and place."""
        symmetry, phase, dx, dy, _ = self._placement
        original = self._original
        return turned_world(original, symmetry).step(phase).moved(dx, dy).with_generation(original.generation)


@dataclass(frozen=True)
class Outcome:
    """All the ways that leave the same ash. The first is the one that is soonest over, or the tidiest gun."""

    ash: Ash
    ways: tuple[Way, ...] = field(repr=False)
    words: str
    _unchanged: Tally = field(default=(), repr=False)  # what was there before, where the words tell of a change

    @property
    def count(self) -> int:
        return len(self.ways)

    def __str__(self) -> str:
        return self.words

    def told_of(self, way: Way) -> str:
        when = f" at {way.generation:,}" if way.settles else ""
        return self.words + when + "; the piece survives" * way.piece_survives

    def makes(self, name: str) -> bool:
        """Whether the name or apgcode of some object has all these words. The last may be unfinished."""
        *whole, last = name.casefold().replace("-", " ").split() or [""]
        return any(f" {last}" in each and all(f" {word} " in each for word in whole) for each in self._names)

    def with_surviving_piece(self) -> "Outcome | None":
        ways = tuple(way for way in self.ways if way.piece_survives)
        return replace(self, ways=ways) if ways else None

    @cached_property
    def _names(self) -> list[str]:
        """Of what it makes, with a space on both sides of every word."""
        made = Counter(dict(self.ash.objects + self.ash.emits)) - Counter(dict(self._unchanged))
        names = [*map(str, made), *(species.apgcode for species in made)]
        whole = "" if self.ash.objects else self.words  # such as "period-60 gun"
        return [f" {name.casefold().replace('-', ' ')} " for name in (*names, whole)]


@dataclass(frozen=True)
class SweepProgress:
    tried: int  # placements, many of which miss or repeat another
    total: int
    outcomes: list[Outcome]  # so far, cleanest first


def collide(world: World, piece: World, jobs: int = 1) -> list[Outcome]:
    """Every outcome of the piece meeting the world, cleanest first. More than one job starts worker processes."""
    for progress in sweep(world, piece, jobs):
        outcomes = progress.outcomes
    return outcomes


def sweep(
    world: World, piece: World, jobs: int = 1, stop: Callable[[], bool] | None = None, near: Cell | None = None
) -> Generator[SweepProgress, None, None]:
    """As `collide`, with what is known so far a few times a second. Raises `OutOfBudget` once `stop` says so.

    The placements around the cell `near` are tried early.
    """
    runner, plane = Runner.until(stop), world.rule.on(None)
    piece = World(piece, plane, world.generation)
    judged_world, judged_piece = judged_alike(runner, world, piece)
    _check(judged_world, judged_piece)
    target = Side.of(judged_world.with_rule(judged_piece.rule), runner)
    sides = Sides(target, Side.of(judged_piece, runner), judged_world)
    listed = _in_order_of_trial(placements(sides.target, sides.piece, runner), judged_piece, near)
    results, tried = _Results(piece, _many_objects(target, runner)), 0
    yield SweepProgress(0, len(listed), [])
    with closing(run_trials(sides, listed, jobs, stop)) as batches:
        for count, trials in batches:
            tried += count
            yield SweepProgress(tried, len(listed), results.outcomes_with(trials))


def _check(world: World, piece: World) -> None:
    if not world:
        raise UserError("the world is empty, so there is nothing to meet")
    if not without_walls(piece):
        raise UserError("the piece has no live cells")
    boxes = [box for box in (world.bounds, piece.bounds) if box]
    wide = any(max(box.width, box.height) > MAX_SIDE_SWEPT for box in boxes)
    if wide or world.population + piece.population > MAX_CELLS_SWEPT:
        limit = f"{MAX_SIDE_SWEPT:,} cells across" if wide else f"{MAX_CELLS_SWEPT:,} live cells"
        raise LimitError(f"placements are tried on up to {limit}; take a smaller part of the world")


def _in_order_of_trial(listed: list[Placement], piece: World, near: Cell | None) -> list[Placement]:
    """In a mixed order, a search that is stopped early has sampled every direction and part of the world."""
    random.Random(0).shuffle(listed)
    if near is None or piece.bounds is None:
        return listed
    middle = piece.bounds.middle

    def distance(placement: Placement) -> int:
        x, y = placement.symmetry(middle)
        return max(abs(x + placement.dx - near[0]), abs(y + placement.dy - near[1]))

    nearest = nsmallest(_MOST_TRIED_EARLY, listed, key=distance)
    early = set(nearest)
    in_turn = zip_longest(nearest, (each for each in listed if each not in early))
    return [each for pair in in_turn for each in pair if each is not None]


def _many_objects(target: Side, runner: Runner) -> Tally:
    """The objects of a world that holds many and nothing else."""
    rows = [] if target.grows else census(target.world, runner.budget, longest=32)
    objects = tuple((row.species, row.count) for row in rows if row.species)
    return objects if len(objects) == len(rows) and sum(count for _, count in objects) >= _MANY_OBJECTS else ()


class _Results:
    def __init__(self, piece: World, objects_before: Tally) -> None:
        self._piece, self._objects_before = piece, objects_before
        self._seen: set[bytes] = set()
        self._ways: dict[Ash, list[tuple[tuple[int, int], Way]]] = {}
        self._outcomes: dict[Ash, Outcome] = {}

    def outcomes_with(self, trials: Iterable[Trial]) -> list[Outcome]:
        changed = set()
        for way, placement, ash, generation, piece_survives, clutter in trials:
            if way not in self._seen:  # two workers may each have tried it
                self._seen.add(way)
                changed.add(ash)
                found = Way(ash.kind in (Kind.DIES, Kind.SETTLES), generation, piece_survives, placement, self._piece)
                self._ways.setdefault(ash, []).append(((clutter, generation), found))
        for ash in changed:
            self._ways[ash].sort(key=lambda ranked: ranked[0])
            before = self._objects_before if ash.kind is Kind.SETTLES else ()
            words = ash.change_from(before) if before else str(ash)
            self._outcomes[ash] = Outcome(ash, tuple(way for _, way in self._ways[ash]), words, before)
        return sorted(self._outcomes.values(), key=lambda outcome: outcome.ash.untidiness)
