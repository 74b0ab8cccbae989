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
    destroyed: int | None  # how many of the world's objects are gone from their places; None if no end was proved
    _placement: Placement = field(repr=False)
    _original: World = field(repr=False)

    @property
    def world_survives(self) -> bool:
        """Whether the world ends up just as it would have alone, whatever else is left."""
        return self.destroyed == 0

    @property
    def piece(self) -> World:
        """The piece in its phase, orientation and place."""
        symmetry, phase, dx, dy, _ = self._placement
        original = self._original
        return turned_world(original, symmetry).step(phase).moved(dx, dy).with_generation(original.generation)


@dataclass(frozen=True)
class Outcome:
    """All the ways that leave the same ash. The first destroys least, and is the soonest over or the tidiest gun."""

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
        if way.piece_survives and way.world_survives:
            return f"{self.words}{when}; both survive"
        if way.piece_survives or way.world_survives:
            return f"{self.words}{when}; the {'piece' if way.piece_survives else 'world'} survives"
        return self.words + when

    def makes(self, name: str) -> bool:
        """Whether the name or apgcode of some object has all these words. The last may be unfinished."""
        *whole, last = name.casefold().replace("-", " ").split() or [""]
        return any(f" {last}" in each and all(f" {word} " in each for word in whole) for each in self._names)

    def with_surviving_piece(self) -> "Outcome | None":
        return self._with_ways(way for way in self.ways if way.piece_survives)

    def with_surviving_world(self) -> "Outcome | None":
        return self._with_ways(way for way in self.ways if way.world_survives)

    def _with_ways(self, ways: Iterable[Way]) -> "Outcome | None":
        kept = tuple(ways)
        return replace(self, ways=kept) if kept else None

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


def cleanest_first(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """By the objects that are made and those that are destroyed, taken together. Destroying less breaks a tie."""

    def rank(outcome: Outcome) -> tuple[object, ...]:
        ash, destroyed = outcome.ash, outcome.ways[0].destroyed or 0
        # The ash holds the objects that are made and the world's own that are not destroyed. So but for the number of
        # the world's objects, which is the same for all outcomes, this is made plus destroyed.
        changes = ash.object_count + 2 * destroyed
        return ash.kind is Kind.UNKNOWN, changes, destroyed, ash.untidiness

    return sorted(outcomes, key=rank)


def matching(
    outcomes: Iterable[Outcome], makes: str = "", *, piece_survives: bool = False, world_survives: bool = False
) -> list[Outcome]:
    """The outcomes that make that object, each with just the ways that are asked for, cleanest first."""
    found = [outcome for outcome in outcomes if outcome.makes(makes)]
    if piece_survives:
        found = [kept for outcome in found if (kept := outcome.with_surviving_piece())]
    if world_survives:
        found = [kept for outcome in found if (kept := outcome.with_surviving_world())]
    return cleanest_first(found)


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
        self._ways: dict[Ash, list[tuple[tuple[int, int, int], Way]]] = {}
        self._outcomes: dict[Ash, Outcome] = {}

    def outcomes_with(self, trials: Iterable[Trial]) -> list[Outcome]:
        changed = set()
        for way, placement, ash, generation, piece_survives, clutter, destroyed in trials:
            if way not in self._seen:  # two workers may each have tried it
                self._seen.add(way)
                changed.add(ash)
                settles = ash.kind in (Kind.DIES, Kind.SETTLES)
                found = Way(settles, generation, piece_survives, destroyed, placement, self._piece)
                self._ways.setdefault(ash, []).append(((destroyed or 0, clutter, generation), found))
        for ash in changed:
            self._ways[ash].sort(key=lambda ranked: ranked[0])
            before = self._objects_before if ash.kind is Kind.SETTLES else ()
            words = ash.change_from(before) if before else str(ash)
            self._outcomes[ash] = Outcome(ash, tuple(way for _, way in self._ways[ash]), words, before)
        return cleanest_first(self._outcomes.values())
