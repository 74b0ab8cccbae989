"""Proves that cycles will never meet, or says for how long they certainly will not.

Ships of one velocity are a *fleet*, and are simply run side by side. The rest is about cycles whose velocities
differ.

A cycle is wrapped in an octagon that holds it in every phase and glides along with it. Seen along each of
four axes, an octagon is an interval moving at a steady speed, and two octagons touch only while all four
intervals do. Each axis thus gives a stretch of time, and if the four have no generation in common, the cycles
never meet. An octagon is larger than its cycle, so a near miss may be taken for a meeting. That only means
running on and asking again.

Speeds are fractions of a cell. To keep the sums exact, they are all multiplied by a common denominator, the
`scale`.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import inf, lcm
from typing import NamedTuple

from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import Velocity, common_motion, phases
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle, foreseen, gathered
from tui_life.analysis.objects.regions import contact_distance
from tui_life.rules import Rule

Octagon = list[tuple[int, int]]  # (least, greatest) along each axis

_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))  # along the axis (a, b), the cell (x, y) lies at a * x + b * y
_X_AXIS, _Y_AXIS = 0, 1
_ALL_AXES = range(len(_AXES))


class _Approach(NamedTuple):
    """How one octagon comes up to another along one axis."""

    axis: int
    speed: int  # at which it gains on the other, times the scale
    contact: int  # the gap at which they may share a neighbour


def quiet_for(copies: list[PlacedCycle], rule: Rule, runner: Runner) -> int | None:
    """None if the cycles will never meet; else a number of generations worth running before asking again.

    On a finite grid, that is a time which brings every ship back to its place if it hits nothing. It is
    never 0, as a world that is the same after it is taken to repeat.
    """
    by_velocity: defaultdict[Velocity, list[PlacedCycle]] = defaultdict(list)
    for copy in copies:
        by_velocity[copy.cycle.motion.velocity].append(copy)
    fleets = [group for (dx, dy, _), group in by_velocity.items() if dx or dy]
    if not fleets:
        return None
    grid = rule.grid
    wraps = grid is not None and grid.kind == "T"
    need_no_edge = all(copy.cycle.world.rule.grid is None for copy in copies)
    if wraps and len(by_velocity) == 1 and need_no_edge and _keeps_apart(copies, rule, runner):
        return None  # one fleet goes round a torus for ever
    if grid is not None and grid.width and grid.height:
        common_period = lcm(*(copy.cycle.motion.period for copy in copies))
        return common_period * 2 * lcm(grid.width, grid.height)  # a twisted edge must be crossed twice
    if not all(_keeps_apart(fleet, rule, runner) for fleet in fleets):
        return 0
    distance = contact_distance(rule)
    if grid is None:
        return _first_meeting(by_velocity, _ALL_AXES, distance, runner)
    # The grid is a strip or a tube, with no end along its length.
    along, across = (_Y_AXIS, _X_AXIS) if grid.width else (_X_AXIS, _Y_AXIS)
    if wraps:  # round a tube, a ship may meet anything that it has not left behind along its length
        return _first_meeting(by_velocity, [along], distance, runner)
    if any(velocity[across] for velocity in by_velocity):  # a ship is heading for an edge
        return 0
    return _first_meeting(by_velocity, [along, across], distance, runner)


def _keeps_apart(fleet: list[PlacedCycle], rule: Rule, runner: Runner) -> bool:
    """Whether ships of one velocity leave each other alone.

    Their regions show that they do for a span, which is no shorter than any of their periods. That is enough
    unless their phases take longer to come round together. Then they are run side by side until they have.
    On a torus that is done on the grid itself, as they may lie on either side of a seam.
    """
    motions = {copy.cycle.motion for copy in fleet}
    together = common_motion(motions)
    assert together is not None
    if together in motions:
        return True
    first = fleet[0].cycle.world
    if rule.grid is None or rule.grid.kind != "T":
        rule = first.rule
    cycles = gathered(fleet)
    now = foreseen(cycles, 0, rule, runner).with_generation(first.generation)
    return runner.step(now, together.period) == foreseen(cycles, together.period, rule, runner)


def _first_meeting(
    by_velocity: dict[Velocity, list[PlacedCycle]], axes: Sequence[int], distance: int, runner: Runner
) -> int | None:
    """The first generation in which two cycles of different velocities may be in contact."""
    octagons = {velocity: [_octagon(copy, runner) for copy in group] for velocity, group in by_velocity.items()}
    rarest_first = sorted(octagons, key=lambda velocity: len(octagons[velocity]))
    times = []
    for one, other in combinations(rarest_first, 2):
        approaches, scale = _approaches(one, other, axes, distance)
        many = octagons[other]
        hull = _hull(many)
        for octagon in octagons[one]:
            if _meeting(octagon, hull, approaches, scale) is None:  # as for most ships, which are leaving all the ash
                continue
            runner.check()
            meetings = (_meeting(octagon, each, approaches, scale) for each in many)
            times += [time for time in meetings if time is not None]
    return min(times, default=None)


def _approaches(one: Velocity, other: Velocity, axes: Sequence[int], distance: int) -> tuple[list[_Approach], int]:
    """How what has one velocity gains on what has the other, and the scale of those speeds."""
    my_dx, my_dy, my_time = one
    their_dx, their_dy, their_time = other
    dx = my_dx * their_time - their_dx * my_time
    dy = my_dy * their_time - their_dy * my_time
    approaches = []
    for axis in axes:
        a, b = _AXES[axis]
        contact = distance * (abs(a) + abs(b))  # along a diagonal, the distances across and down add up
        approaches.append(_Approach(axis, a * dx + b * dy, contact))
    return approaches, my_time * their_time


def _hull(octagons: list[Octagon]) -> Octagon:
    """The least octagon that holds them all."""
    hull = []
    for intervals in zip(*octagons, strict=True):
        leasts, greatests = zip(*intervals, strict=True)
        hull.append((min(leasts), max(greatests)))
    return hull


def _meeting(one: Octagon, other: Octagon, approaches: list[_Approach], scale: int) -> int | None:
    """The first generation at which they may be in contact."""
    first: int = 0
    last: float = inf
    for axis, speed, contact in approaches:
        my_least, my_greatest = one[axis]
        their_least, their_greatest = other[axis]
        # Along this axis they are in contact while `one` has gained at least `least` and at most `most`.
        least = (their_least - my_greatest - contact) * scale
        most = (their_greatest - my_least + contact) * scale
        if speed < 0:
            least, most, speed = -most, -least, -speed
        if speed > 0:
            first = max(first, _divided_upwards(least, speed))
            last = min(last, most // speed)
        elif not least <= 0 <= most:
            return None
        if first > last:
            return None
    return first


def _divided_upwards(number: int, divisor: int) -> int:
    return -(-number // divisor)


def _octagon(copy: PlacedCycle, runner: Runner) -> Octagon:
    """The octagon where the copy lies. That of its cycle is worked out only once."""
    octagon = copy.cycle.octagon
    if not octagon:
        octagon[:] = _octagon_around(copy.cycle, runner)
    shifts = (copy.x, copy.y, copy.x + copy.y, copy.x - copy.y)
    return [(least + shift, greatest + shift) for (least, greatest), shift in zip(octagon, shifts, strict=True)]


def _octagon_around(cycle: Cycle, runner: Runner) -> Octagon:
    """Each phase is moved back by how far the octagon has glided, and that is rounded outwards."""
    motion = cycle.motion
    extremes: list[list[int]] = [[] for _ in _AXES]
    for time, phase in enumerate(phases(cycle.world, motion.period, runner)):
        cells = list(phase)
        for (a, b), seen in zip(_AXES, extremes, strict=True):
            along = [a * x + b * y for x, y in cells]
            glide_times_period = (a * motion.dx + b * motion.dy) * time
            seen.append(min(along) - _divided_upwards(glide_times_period, motion.period))
            seen.append(max(along) - glide_times_period // motion.period)
    return [(min(seen), max(seen)) for seen in extremes]
