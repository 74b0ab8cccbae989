"""Recognises guns and puffers: patterns that repeat but for what they have given off.

Take the world now and one period later, moved back by the engine's travel. The engine and its trail coincide, as each
object in the trail has taken the place of the one before it. What does not coincide is the `tail`: the oldest objects,
and any junk from the start. If the tail is all still lifes, oscillators and ships, and the same equation still holds
once it has drifted further than anything could return from, then it holds for ever.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import ceil, gcd, lcm

from tui_life.analysis.budget import Runner
from tui_life.analysis.kinds import Kind
from tui_life.analysis.motion import Motion, shifts_of_edges, tail_period
from tui_life.analysis.objects.cycles import PlacedCycle, foreseen, gathered
from tui_life.analysis.objects.finder import SPANS, ObjectFinder
from tui_life.analysis.objects.regions import clusters
from tui_life.analysis.objects.species import Tally, ranked
from tui_life.analysis.shapes import ShapeKey, can_move, key_and_corner, least_period, shape_of, unmatched
from tui_life.engine import World
from tui_life.geometry import Cell, Rect

MAX_GROWING_CELLS = 200_000

# A population compared with that of `stride` generations ago does not show objects whose period divides the stride.
_STRIDES = (4, 480, 3360)
_TAIL_SPANS = SPANS[:-1]
_TRIED_MOTIONS = 2
_DEBRIS_PERIOD = 12  # all common debris repeats in this time


@dataclass(frozen=True)
class Growth:
    """A gun or puffer: how its engine moves, and what it gives off in each period."""

    motion: Motion
    emits: Tally
    world: World  # a generation at which it is running steadily
    left_behind: tuple[PlacedCycle, ...] = field(default=(), compare=False, repr=False)
    """The objects of `world` that nothing takes the place of a period later."""
    clear_after: int = field(default=0, compare=False, repr=False)
    """The generations from `world` until the whole tail has passed the engine and all else."""

    @property
    def kind(self) -> Kind:
        return Kind.PUFFER if self.motion.moves else Kind.GUN

    def fingerprint(self, runner: Runner) -> str:
        """Made of how the population rises and falls, which is the same in any phase and orientation."""
        period = self.motion.period
        _, counts = runner.count(self.world, period + _DEBRIS_PERIOD)
        gains = [counts[time + _DEBRIS_PERIOD] - counts[time] for time in range(period)]
        least = min(gains)
        turned = min(gains[start:] + gains[:start] for start, gain in enumerate(gains) if gain == least)
        return f"{self.kind}{period}_{zlib.crc32(repr(turned).encode()):08x}"


def growth_of(world: World, counts: list[int], finder: ObjectFinder) -> Growth | None:
    """The gun or puffer that the world is proved to be; `counts` are its populations so far."""
    if world.rule.grid is not None or world.population > MAX_GROWING_CELLS:
        return None
    runner = finder.runner
    now = _Generation(world, runner)
    for period in _likely_periods(counts, least_period(world.rule)):
        then = _Generation(runner.step(world, period), runner)
        for motion in _likely_motions(now, then, period):
            if growth := _proved(now, then, motion, finder):
                return _at_least_period(growth, now, finder)
    return None


@dataclass
class _Generation:
    """One generation, with its clusters once they are needed."""

    world: World
    runner: Runner

    @cached_property
    def places(self) -> dict[ShapeKey, set[Cell]]:
        """For each shape of cluster, where it lies."""
        places, states = defaultdict(set), shape_of(self.world)
        for cells in clusters(states, self.world.rule, self.runner):
            key, corner = key_and_corner({cell: states[cell] for cell in cells}, self.world.rule)
            places[key].add(corner)
        return dict(places)

    def without(self, other: "_Generation", dx: int, dy: int) -> World:
        """The clusters that have no match in the other generation, `dx` and `dy` further on."""
        cells = {
            (left + x, top + y): state
            for shape, places in self.places.items()
            for left, top in places
            if (left + dx, top + dy) not in other.places.get(shape, ())
            for x, y, state in shape
        }
        return World(cells, self.world.rule, self.world.generation)


def _likely_periods(counts: list[int], least: int) -> Iterator[int]:
    window = max(64, len(counts) // 4)
    for stride in _STRIDES:
        gains = [later - earlier for earlier, later in zip(counts, counts[stride:], strict=False)]
        period = tail_period(gains, window)
        if period is not None and sum(gains[-period:]) > 0:
            period = lcm(period, stride, least)
            yield from (period, 2 * period, 3 * period)  # an engine may come back mirrored or turned
            return


def _likely_motions(now: _Generation, then: _Generation, period: int) -> Iterator[Motion]:
    """Guesses from how the edges have moved, and then from how the rare shapes have."""
    rule, before, after = now.world.rule, now.world.bounds, then.world.bounds
    if before is None or after is None:
        return

    def best(shifts: set[Cell]) -> list[Motion]:
        order = sorted(shifts, key=lambda shift: ((now.world.moved(*shift) - then.world).population, shift))
        return [Motion.under(rule, period, dx, dy) for dx, dy in order[:_TRIED_MOTIONS]]

    by_edges = shifts_of_edges(before, after)
    yield from best(by_edges)
    votes: Counter[Cell] = Counter()
    for shape, places in now.places.items():
        if len(places) == len(then.places.get(shape, ())):
            for (x, y), (later_x, later_y) in zip(sorted(places), sorted(then.places[shape]), strict=True):
                votes[later_x - x, later_y - y] += len(shape)
    yield from best({shift for shift, _ in votes.most_common(8)} - by_edges)


def _proved(now: _Generation, then: _Generation, motion: Motion, finder: ObjectFinder) -> Growth | None:
    if not can_move(now.world.rule, motion.dx, motion.dy):
        return None
    for lost, gained in _tails(now, then, motion.dx, motion.dy):
        if (old := _cycles(lost, finder)) is None or not (new := _cycles(gained, finder)):
            continue
        emits = finder.species(new)
        emits.subtract(finder.species(old))
        countable = +emits and not -emits
        grows = motion.moves and gained.population > lost.population
        if not (countable or (grows and _is_inert(gained, finder.runner))):
            continue
        assert then.world.bounds is not None
        reach = then.world.bounds.grown(now.world.rule.reach - 1)
        laps = _laps_to_clear(motion, {copy.cycle.motion for copy in old + new}, reach)
        if laps is not None and _goes_on(now.world, laps * motion.period, motion, old, new, finder.runner):
            return Growth(motion, ranked(+emits) if countable else (), now.world, tuple(old), laps * motion.period)
    return None


def _is_inert(tail: World, runner: Runner) -> bool:
    """Whether each cell is stable by itself, as in the trail of Langton's ant. Such a trail is not made of objects."""
    cells = (World({(0, 0): state}, tail.rule) for state in tail.state_counts())
    return all(runner.step(cell, 1) == cell for cell in cells)


def _tails(now: _Generation, then: _Generation, dx: int, dy: int) -> Iterator[tuple[World, World]]:
    """What each of the two generations has that the other lacks: cell by cell, and then by whole clusters."""
    lost = unmatched(now.world, then.world.moved(-dx, -dy))
    yield lost, unmatched(then.world, now.world.moved(dx, dy))
    if lost:  # junk may overlap the trail by chance, and so lose some of its cells in the subtraction
        yield now.without(then, dx, dy), then.without(now, -dx, -dy)


def _cycles(tail: World, finder: ObjectFinder) -> list[PlacedCycle] | None:
    for span in _TAIL_SPANS:
        _, counts = finder.runner.count(tail, 2 * span + 8)
        steady = any(counts[period:] == counts[:-period] for period in range(1, span + 1))
        if steady and (copies := finder.cycles(tail, span)) is not None:
            return copies
    return None


def _goes_on(
    world: World, wait: int, motion: Motion, old: list[PlacedCycle], new: list[PlacedCycle], runner: Runner
) -> bool:
    """Whether the equation still holds `wait` generations on."""
    far = runner.step(world, wait)
    lost, gained = (foreseen(gathered(copies), wait, world.rule, runner) for copies in (old, new))
    return not unmatched(lost, far) and (far - lost).moved(motion.dx, motion.dy) | gained == runner.step(
        far, motion.period
    )


def _laps_to_clear(engine: Motion, tail: set[Motion], bounds: Rect) -> int | None:
    """Periods until every object in the tail has left the engine, and the paths of all the others, behind."""
    ex, ey = engine.per_generation
    drifts = {(vx - ex, vy - ey) for vx, vy in (motion.per_generation for motion in tail)}
    if not all(map(any, drifts)):  # what keeps pace belongs to the engine, whose period must be longer
        return None

    def length(x: Fraction, y: Fraction) -> Fraction:
        return max(abs(x), abs(y))

    rates = [length(*drift) for drift in drifts]
    for (ax, ay), (bx, by) in combinations(drifts, 2):
        crossing = abs(ax * by - ay * bx) / max(length(ax, ay), length(bx, by))
        rates.append(crossing or length(ax - bx, ay - by))
    generations = 2 * (bounds.width + bounds.height) / min(rates) + lcm(*(motion.period for motion in tail))
    return ceil(generations / engine.period) + 1


def _at_least_period(growth: Growth, now: _Generation, finder: ObjectFinder) -> Growth:
    motion, runner = growth.motion, finder.runner
    most = gcd(motion.period // least_period(now.world.rule), motion.dx, motion.dy)
    # An object too large for a code may be a whole stream of ships, so its count says nothing.
    most = gcd(most, *(count for species, count in growth.emits if not species.is_uncoded))
    for period in (motion.period // parts for parts in range(most, 1, -1) if most % parts == 0):
        if shorter := _proved(
            now, _Generation(runner.step(now.world, period), runner), motion.with_period(period), finder
        ):
            return shorter
    return growth
