"""Figures of an object that repeats: its mod, its volatility, the rules in which it works, and its way round a grid."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm

from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import Motion
from tui_life.analysis.objects.regions import tiles_the_plane
from tui_life.analysis.shapes import Shape, key_and_corner, keys_in_every_orientation
from tui_life.geometry import Cell
from tui_life.rules import Generations, Grid, Investigator, LifeLike, Rule
from tui_life.rules.neighbourhood import BIT_AT, CENTRE, hensel_letter

MAX_COMPARED = 200_000  # cells in all phases together


def mod_of(phases: Sequence[Shape], rule: Rule) -> int:
    """After how many generations it first looks as it did, if turning and flipping it are allowed."""
    looks, period = set(keys_in_every_orientation(phases[0], rule)), len(phases)
    times = (time for time in range(1, period) if period % time == 0 and not (rule.strobes and time % 2))
    return next((time for time in times if phases[time] and key_and_corner(phases[time], rule)[0] in looks), period)


def volatility_of(phases: Sequence[Shape]) -> float:
    """Of the cells that an oscillator ever uses, the share that change."""
    stator = set(phases[0].items()).intersection(*(phase.items() for phase in phases))
    used = len(set[Cell]().union(*phases))
    return (used - len(stator)) / used


def rule_range(phases: Sequence[Shape], rule: Rule, runner: Runner) -> tuple[Rule, Rule] | None:
    """The least and the greatest isotropic rule in which it goes through the same phases, as do all between them.

    The least has only the births and survivals that happen. The greatest lacks only those that must not.
    None if the rule itself is not of that kind.
    """
    family = rule.family
    base = family.base if isinstance(family, Generations | Investigator) else rule.life_like
    if base is None or base.has_b0 or not base.isotropic:
        return None
    if isinstance(family, Investigator) and any(state > 1 for phase in phases for state in phase.values()):
        return None
    blocks = {0}
    for phase in phases:
        runner.check()
        blocks.update(_blocks_in(phase))
    used = {(block & CENTRE, hensel_letter(block)) for block in blocks}

    def with_the_rest(state: int) -> Rule:
        table = LifeLike(bytes(base.table[i] if (i & CENTRE, hensel_letter(i)) in used else state for i in range(512)))
        return Rule(replace(family, base=table) if isinstance(family, Generations) else table)

    return with_the_rest(0), with_the_rest(1)


def _blocks_in(phase: Shape) -> Iterable[int]:
    """The 3x3 blocks that decide the next generation, each as an index into a rule's table."""
    height = max((abs(y) for _, y in phase), default=0) * 2 + 3  # cells are numbered, as numbers are quicker than pairs
    live = [x * height + y for (x, y), state in phase.items() if state == 1]
    blocks: dict[int, int] = {}
    for (dx, dy), bit in BIT_AT.items():
        shift = dx * height + dy
        for number in live:
            place = number - shift
            blocks[place] = blocks.get(place, 0) + bit
    if len(live) < len(phase):  # a fading cell fades whatever is around it
        for (x, y), state in phase.items():
            if state > 1:
                blocks.pop(x * height + y, None)
    return blocks.values()


def lap_of(motion: Motion, grid: Grid | None) -> int | None:
    """The generations after which a ship is back where it was on a torus or a Klein bottle, the same way round."""
    if grid is None or not tiles_the_plane(grid) or not motion.moves:
        return None
    if (motion.dx and not grid.width) or (motion.dy and not grid.height):
        return None
    # A twisted edge must be crossed twice, which also undoes its shift.
    width, height = (grid.width or 1) * (1 + grid.twist_y), (grid.height or 1) * (1 + grid.twist_x)
    shift_x, shift_y = (grid.shift_x, grid.shift_y) if grid.kind == "T" else (0, 0)
    crossings = (
        Fraction(motion.dx * height + motion.dy * shift_x, width * height),
        Fraction(motion.dy * width + motion.dx * shift_y, width * height),
    )
    return motion.period * lcm(*(each.denominator for each in crossings))
