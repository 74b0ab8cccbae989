"""Gives each object one apgcode, whatever its phase and orientation.

With more than two states, a code has one body for each bit of a cell's value, lowest first and joined by `_`,
as on Catagolue. The value is the state, except where cells fade: there it is 4 times the generations left to
fade, less 2.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import wall_count, without_walls
from tui_life.analysis.motion import phases
from tui_life.analysis.objects.cycles import Cycle
from tui_life.analysis.shapes import Shape, least_period, shape_of, shifted, turned
from tui_life.engine import World
from tui_life.formats import apgcode
from tui_life.geometry import Cell
from tui_life.rules import Rule

MAX_CODED = 60_000  # cells in all phases together; a larger object has no apgcode
_STRIP = 5  # the rows that one character of a code holds


class Coded(NamedTuple):
    text: str
    shape: Shape  # the phase and orientation that the text draws


def has_codes(world: World) -> bool:
    """A code has no way to say where the walls are, or which way the triangles of a triangular grid point."""
    return not world.rule.family.checkered and not wall_count(world)


def apgcode_of(cycle: Cycle, runner: Runner) -> Coded | None:
    if not has_codes(cycle.world) or _too_large(cycle, runner):
        return None
    # Under a strobing rule the odd generations are negatives, which a code cannot express.
    stride = least_period(cycle.world.rule)
    every = phases(cycle.world, cycle.motion.period, runner)
    body = canonical_body(phase for phase in every if phase.generation % stride == 0)
    return Coded(f"x{prefix(cycle)}_{body.text}", body.shape)


def prefix(cycle: Cycle) -> str:
    if cycle.motion.moves:
        return f"q{cycle.motion.period}"
    if cycle.motion.period > 1:
        return f"p{cycle.motion.period}"
    return f"s{without_walls(cycle.world).population}"


def canonical_body(shown: Iterable[World]) -> Coded:
    """The shortest body, and of those the lowest, over all these phases and all orientations.

    Only the rule's own symmetries count: twelve on a hexagonal grid, and just one if it tells all directions
    apart.
    """
    best: Coded | None = None
    for phase in shown:
        shape = shape_of(phase)
        for symmetry in phase.rule.symmetries:
            cells = turned(shape, symmetry)
            text = _body(cells, phase.rule)
            if best is None or (len(text), text) < (len(best.text), best.text):
                best = Coded(text, cells)
    assert best is not None
    left, top = _corner(best.shape)
    return Coded(best.text, shifted(best.shape, -left, -top))


def _corner(shape: Shape) -> Cell:
    return min(x for x, _ in shape), min(y for _, y in shape)


def _body(shape: Shape, rule: Rule) -> str:
    if rule.states == 2:
        return apgcode.encode(shape)
    values = {cell: _value(state, rule) for cell, state in shape.items()}
    # All the bodies count from one corner. A cell one strip above it holds that corner, and its `1z` is cut
    # off again.
    left, top = _corner(shape)
    anchor = left, top - _STRIP
    bodies = []
    for bit in range(max(values.values()).bit_length()):
        cells = [cell for cell, value in values.items() if value >> bit & 1]
        bodies.append(apgcode.encode([anchor, *cells])[len("1z") :] or "0")
    return "_".join(bodies)


def _value(state: int, rule: Rule) -> int:
    if rule.family.ages and state > 1:
        return 4 * (rule.states - state) - 2
    return state


def _too_large(cycle: Cycle, runner: Runner) -> bool:
    """The cells of all phases are counted, so the answer is the same in every phase."""
    period = cycle.motion.period
    if max(cycle.world.population, period) > MAX_CODED:
        return True
    if period == 1:
        return False
    _, counts = runner.count(cycle.world, period - 1)
    return sum(counts) > MAX_CODED
