"""Recognises guns and puffers: patterns that repeat but for what they have given off.

The populations suggest a period, and the way that the edges have moved suggests how far the engine travels in
it. Take the world now and one period later, moved back by that travel. The engine and its trail coincide, as
each object in the trail has taken the place of the one before it. What does not coincide is the *tail*: the
oldest objects, and any junk from the start. Some of it is *lost*, as only the earlier world has it, and some
is *gained*. That gives an equation:

    the world a period later = (the world - what is lost), moved on by the travel, + what is gained

The tail must be all cycles, so that its future is known, and must drift away from the engine. It could still
run into something on its way. So the world is run until the tail has left the engine, and the paths of its
own other parts, behind. If the equation still holds then, nothing is left that could break it, and it holds
for ever.

The constants only choose which periods and travels are tried, and were set by hand. `_laps_to_clear` works
out how long the tail needs.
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
from tui_life.analysis.motion import Motion, repeats_every, shifts_of_edges, tail_period
from tui_life.analysis.objects.cycles import PlacedCycle, foreseen, gathered
from tui_life.analysis.objects.finder import SPANS, ObjectFinder
from tui_life.analysis.objects.regions import clusters
from tui_life.analysis.objects.species import Tally, ranked
from tui_life.analysis.shapes import ShapeKey, can_move, key_and_corner, least_period, shape_of, unmatched
from tui_life.engine import World
from tui_life.geometry import Cell, Rect

MAX_GROWING_CELLS = 200_000

# A population compared with that of `stride` generations ago does not show objects whose period divides the
# stride. So the gains over a stride show the engine's period alone, whatever ash lies beside it.
_STRIDES = (4, 480, 3360)  # 480 = 32 * 3 * 5, and 3360 = 7 * 480
_LEAST_WINDOW = 64  # gains in population that must have been seen before
_TAIL_SPANS = SPANS[:-1]
_TRIED_MOTIONS = 2  # of each sort of guess
_RANKED_SHIFTS = 8  # of those that the rare shapes vote for
_SPARE_COUNTS = 8  # beyond two periods, so that even a short period is seen several times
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
        starts = [start for start, gain in enumerate(gains) if gain == least]
        lowest_rotation = min(gains[start:] + gains[:start] for start in starts)
        checksum = zlib.crc32(repr(lowest_rotation).encode())
        return f"{self.kind}{period}_{checksum:08x}"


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
        places = defaultdict(set)
        states = shape_of(self.world)
        for cells in clusters(states, self.world.rule, self.runner):
            key, corner = key_and_corner({cell: states[cell] for cell in cells}, self.world.rule)
            places[key].add(corner)
        return dict(places)

    def without(self, other: "_Generation", dx: int, dy: int) -> World:
        """The clusters that have no match in the other generation, `dx` and `dy` further on."""
        cells: dict[Cell, int] = {}
        for shape, places in self.places.items():
            their_places = other.places.get(shape, ())
            for left, top in places:
                if (left + dx, top + dy) not in their_places:
                    cells |= {(left + x, top + y): state for x, y, state in shape}
        return World(cells, self.world.rule, self.world.generation)


def _likely_periods(counts: list[int], least: int) -> list[int]:
    """From the first stride at which the population gains in a repeating pattern."""
    window = max(_LEAST_WINDOW, len(counts) // 4)
    for stride in _STRIDES:
        gains = [later - earlier for earlier, later in zip(counts, counts[stride:], strict=False)]
        period = tail_period(gains, window)
        if period is not None and sum(gains[-period:]) > 0:
            period = lcm(period, stride, least)
            return [period, 2 * period, 3 * period]  # an engine may come back mirrored or turned
    return []


def _likely_motions(now: _Generation, then: _Generation, period: int) -> Iterator[Motion]:
    """Guesses from how the edges have moved, and then from how the rare shapes have."""
    before, after = now.world.bounds, then.world.bounds
    if before is None or after is None:
        return

    def cells_not_covered(shift: Cell) -> int:
        return (now.world.moved(*shift) - then.world).population

    def best(shifts: set[Cell]) -> list[Motion]:
        order = sorted(sorted(shifts), key=cells_not_covered)
        return [Motion.under(now.world.rule, period, dx, dy) for dx, dy in order[:_TRIED_MOTIONS]]

    by_edges = shifts_of_edges(before, after)
    yield from best(by_edges)
    yield from best(_shifts_of_rare_shapes(now, then) - by_edges)


def _shifts_of_rare_shapes(now: _Generation, then: _Generation) -> set[Cell]:
    """A shape of which there are as many as before is likely a part of the engine.

    Each of its cells has a vote.
    """
    votes: Counter[Cell] = Counter()
    for shape, places in now.places.items():
        later_places = then.places.get(shape, ())
        if len(places) == len(later_places):
            for (x, y), (later_x, later_y) in zip(sorted(places), sorted(later_places), strict=True):
                votes[later_x - x, later_y - y] += len(shape)
    return {shift for shift, _ in votes.most_common(_RANKED_SHIFTS)}


def _proved(now: _Generation, then: _Generation, motion: Motion, finder: ObjectFinder) -> Growth | None:
    """The growth, if the equation holds for ever with this motion. `then` is one period after `now`."""
    rule = now.world.rule
    if not can_move(rule, motion.dx, motion.dy):
        return None
    for lost, gained in _tails(now, then, motion.dx, motion.dy):
        old = _cycles(lost, finder)
        if old is None:
            continue
        new = _cycles(gained, finder)
        if not new:
            continue
        emits = _emitted(old, new, finder)
        lays_a_trail = motion.moves and gained.population > lost.population
        if not emits and not (lays_a_trail and _is_inert(gained, finder.runner)):
            continue
        assert then.world.bounds is not None
        area = then.world.bounds.grown(rule.reach - 1)
        laps = _laps_to_clear(motion, {copy.cycle.motion for copy in old + new}, area)
        if laps is None:
            continue
        wait = laps * motion.period
        if _goes_on(now.world, wait, motion, old, new, finder.runner):
            return Growth(motion, emits, now.world, left_behind=tuple(old), clear_after=wait)
    return None


def _emitted(old: list[PlacedCycle], new: list[PlacedCycle], finder: ObjectFinder) -> Tally:
    """The objects that are added in a period. None are counted if any kind has become fewer."""
    after = finder.species(new)
    before = finder.species(old)
    return ranked(after - before) if before <= after else ()


def _is_inert(tail: World, runner: Runner) -> bool:
    """Whether each cell is stable by itself, as in the trail of Langton's ant.

    Such a trail is not made of objects.
    """
    cells = (World({(0, 0): state}, tail.rule) for state in tail.state_counts())
    return all(runner.step(cell, 1) == cell for cell in cells)


def _tails(now: _Generation, then: _Generation, dx: int, dy: int) -> Iterator[tuple[World, World]]:
    """What each of the two generations has that the other lacks: cell by cell, and then by whole clusters."""
    lost = unmatched(now.world, then.world.moved(-dx, -dy))
    yield lost, unmatched(then.world, now.world.moved(dx, dy))
    if lost:  # junk may overlap the trail by chance, and so lose some of its cells in the subtraction
        yield now.without(then, dx, dy), then.without(now, -dx, -dy)


def _cycles(tail: World, finder: ObjectFinder) -> list[PlacedCycle] | None:
    """The tail's cycles, if it is nothing else. Its population is asked first, which is cheaper."""
    for span in _TAIL_SPANS:
        _, counts = finder.runner.count(tail, 2 * span + _SPARE_COUNTS)
        if any(repeats_every(counts, period) for period in range(1, span + 1)):
            copies = finder.cycles(tail, span)
            if copies is not None:
                return copies
    return None


def _goes_on(
    world: World, wait: int, motion: Motion, old: list[PlacedCycle], new: list[PlacedCycle], runner: Runner
) -> bool:
    """Whether the equation still holds `wait` generations on."""
    far = runner.step(world, wait)
    lost = foreseen(gathered(old), wait, world.rule, runner)
    gained = foreseen(gathered(new), wait, world.rule, runner)
    if unmatched(lost, far):  # something has hit the tail
        return False
    expected = (far - lost).moved(motion.dx, motion.dy) | gained
    return runner.step(far, motion.period) == expected


def _laps_to_clear(engine: Motion, tail: set[Motion], bounds: Rect) -> int | None:
    """Periods until every object in the tail has left the engine, and the paths of all the others, behind.

    Seen from the engine, each object drifts at a steady rate. So does its distance from the path of another,
    or from the other itself if their paths are parallel. They all begin within the bounds, so the slowest of
    those rates is given the time to go right round them. Then comes one period of the whole tail, and one
    more of the engine.
    """
    engine_x, engine_y = engine.per_generation
    velocities = {motion.per_generation for motion in tail}
    drifts = {(x - engine_x, y - engine_y) for x, y in velocities}
    if engine.per_generation in velocities:  # what keeps pace belongs to the engine, whose period must be longer
        return None

    def length(x: Fraction, y: Fraction) -> Fraction:
        return max(abs(x), abs(y))

    rates = [length(x, y) for x, y in drifts]
    for (ax, ay), (bx, by) in combinations(drifts, 2):
        cross_product = abs(ax * by - ay * bx)
        if cross_product:
            rates.append(cross_product / max(length(ax, ay), length(bx, by)))
        else:
            rates.append(length(ax - bx, ay - by))
    perimeter = 2 * (bounds.width + bounds.height)
    generations = perimeter / min(rates) + lcm(*(motion.period for motion in tail))
    return ceil(generations / engine.period) + 1


def _at_least_period(growth: Growth, now: _Generation, finder: ObjectFinder) -> Growth:
    """The same growth with its shortest period, as the one that was proved may be several of those.

    Their number divides the proved period, the travel and the count of each object that is emitted.
    """
    motion, runner = growth.motion, finder.runner
    # An object too large for a code may be a whole stream of ships, so its count says nothing.
    emitted = [count for species, count in growth.emits if not species.is_uncoded]
    most = gcd(motion.period // least_period(now.world.rule), motion.dx, motion.dy, *emitted)
    for parts in range(most, 1, -1):
        if most % parts == 0:
            period = motion.period // parts
            then = _Generation(runner.step(now.world, period), runner)
            if shorter := _proved(now, then, motion.with_period(period), finder):
                return shorter
    return growth
