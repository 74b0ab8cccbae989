"""Gives each object one apgcode, whatever its phase and orientation.

With more than two states, a code has one body for each bit of a cell's value, lowest first and joined by `_`, as on
Catagolue. The value is the state, except where cells fade: there it is 4 times the generations left to fade, less 2.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import wall_count
from tui_life.analysis.motion import phases
from tui_life.analysis.objects.cycles import Cycle
from tui_life.analysis.shapes import Shape, shape_of, shifted, turned
from tui_life.engine import World
from tui_life.formats import apgcode
from tui_life.rules import Rule

MAX_CODED = 60_000  # cells in all phases together; a larger object has no apgcode
_STRIP = 5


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
    every = phases(cycle.world, cycle.motion.period, runner)
    body = canonical_body(phase for phase in every if not (phase.rule.strobes and phase.generation % 2))
    return body._replace(text=f"x{prefix(cycle)}_{body.text}")


def prefix(cycle: Cycle) -> str:
    period, world = cycle.motion.period, cycle.world
    if cycle.motion.moves or period > 1:
        return f"{'q' if cycle.motion.moves else 'p'}{period}"
    return f"s{world.population - wall_count(world)}"


def canonical_body(shown: Iterable[World]) -> Coded:
    """The shortest body, and of those the lowest, over all these phases and all orientations.

    Only the rule's own symmetries count: twelve on a hexagonal grid, and just one if it tells all directions apart.
    """
    best: Coded | None = None
    for phase in shown:
        shape = shape_of(phase)
        for cells in (turned(shape, symmetry) for symmetry in phase.rule.symmetries):
            text = _body(cells, phase.rule)
            if best is None or (len(text), text) < (len(best.text), best.text):
                best = Coded(text, cells)
    assert best is not None
    return best._replace(shape=shifted(best.shape, -min(x for x, _ in best.shape), -min(y for _, y in best.shape)))


def _body(shape: Shape, rule: Rule) -> str:
    if rule.states == 2:
        return apgcode.encode(shape)
    fades = rule.family.ages
    values = {cell: 4 * (rule.states - state) - 2 if fades and state > 1 else state for cell, state in shape.items()}
    # All the bodies count from one corner. A cell one strip above it holds that corner, and its `1z` is cut off again.
    anchor = min(x for x, _ in shape), min(y for _, y in shape) - _STRIP
    return "_".join(
        apgcode.encode([anchor, *(cell for cell, value in values.items() if value >> bit & 1)])[2:] or "0"
        for bit in range(max(values.values()).bit_length())
    )


def _too_large(cycle: Cycle, runner: Runner) -> bool:
    """The cells of all phases are counted, so the answer is the same in every phase."""
    period = cycle.motion.period
    if max(cycle.world.population, period) > MAX_CODED:
        return True
    return period > 1 and sum(runner.count(cycle.world, period - 1)[1]) > MAX_CODED
