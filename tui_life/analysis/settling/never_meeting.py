"""Proves that cycles flying at different velocities will never meet, or says how long they certainly will not.

A cycle is wrapped in an octagon that holds it in every phase and glides along with it. Seen along each of four axes,
an octagon is an interval moving at a steady speed, and two octagons touch only while all four intervals do.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from math import inf, lcm

from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import Velocity, phases
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle
from tui_life.analysis.objects.regions import contact_distance
from tui_life.rules import Rule

Octagon = list[tuple[int, int]]  # (least, greatest) along each axis

_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))


def quiet_for(copies: list[PlacedCycle], rule: Rule, runner: Runner) -> int | None:
    """None if the cycles will never meet; else a number of generations worth running before asking again.

    On a finite grid, that is a time which brings every ship back to its place if it hits nothing.
    """
    by_velocity: defaultdict[Velocity, list[PlacedCycle]] = defaultdict(list)
    for copy in copies:
        by_velocity[copy.cycle.motion.velocity].append(copy)
    if not any(dx or dy for dx, dy, _ in by_velocity):
        return None
    grid, distance = rule.grid, contact_distance(rule)
    if grid is None:
        return _first_meeting(by_velocity, range(len(_AXES)), distance, runner)
    wraps = grid.kind == "T"
    if wraps and len(by_velocity) == 1 and all(copy.cycle.world.rule.grid is None for copy in copies):
        return None
    if grid.width and grid.height:
        return lcm(*(copy.cycle.motion.period for copy in copies)) * 2 * lcm(grid.width, grid.height)
    along, across = (1, 0) if grid.width else (0, 1)
    if not wraps and any(velocity[across] for velocity in by_velocity):
        return 0
    # Round a tube, a ship may meet anything that it has not left behind along its length.
    return _first_meeting(by_velocity, [along] if wraps else [along, across], distance, runner)


def _first_meeting(
    by_velocity: dict[Velocity, list[PlacedCycle]], axes: Iterable[int], distance: int, runner: Runner
) -> int | None:
    axes = list(axes)
    octagons = {velocity: [_octagon(copy, runner) for copy in group] for velocity, group in by_velocity.items()}
    times: list[int] = []
    for (one, few), (other, many) in combinations(sorted(octagons.items(), key=lambda group: len(group[1])), 2):
        scale = one[2] * other[2]
        dx, dy = one[0] * other[2] - other[0] * one[2], one[1] * other[2] - other[1] * one[2]
        closing = [(axis, _AXES[axis][0] * dx + _AXES[axis][1] * dy, distance * (1 + (axis > 1))) for axis in axes]
        hull = [(min(each[axis][0] for each in many), max(each[axis][1] for each in many)) for axis in range(4)]
        for octagon in few:
            if _meeting(octagon, hull, closing, scale) is not None:
                runner.check()
                times += [time for each in many if (time := _meeting(octagon, each, closing, scale)) is not None]
    return min(times, default=None)


def _meeting(one: Octagon, other: Octagon, closing: list[tuple[int, int, int]], scale: int) -> int | None:
    """The first generation at which they may be in contact.

    For each axis, `closing` has the speed at which `one` gains on `other`, times `scale`, and the gap that is contact.
    """
    first: int = 0
    last: float = inf
    for axis, speed, gap in closing:
        least = (other[axis][0] - one[axis][1] - gap) * scale
        most = (other[axis][1] - one[axis][0] + gap) * scale
        if speed < 0:
            least, most, speed = -most, -least, -speed
        if speed:
            first, last = max(first, -(-least // speed)), min(last, most // speed)
        if first > last or (speed == 0 and not least <= 0 <= most):
            return None
    return first


def _octagon(copy: PlacedCycle, runner: Runner) -> Octagon:
    octagon = copy.cycle.octagon
    if not octagon:
        octagon[:] = _octagon_around(copy.cycle, runner)
    shifts = (copy.x, copy.y, copy.x + copy.y, copy.x - copy.y)
    return [(least + shift, greatest + shift) for (least, greatest), shift in zip(octagon, shifts, strict=True)]


def _octagon_around(cycle: Cycle, runner: Runner) -> Octagon:
    motion = cycle.motion
    extremes: list[list[int]] = [[] for _ in _AXES]
    for time, phase in enumerate(phases(cycle.world, motion.period, runner)):
        cells = list(phase)
        for (a, b), seen in zip(_AXES, extremes, strict=True):
            along = [a * x + b * y for x, y in cells]
            drift = (a * motion.dx + b * motion.dy) * time
            seen += [min(along) + (-drift // motion.period), max(along) - (drift // motion.period)]
    return [(min(seen), max(seen)) for seen in extremes]
