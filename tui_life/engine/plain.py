"""The plain engine: a family's `next_state`, applied to each cell.

The other steppers are tested against it.
"""

from collections import defaultdict
from collections.abc import Mapping, Set
from functools import lru_cache

from tui_life.geometry import Cell
from tui_life.rules.families.family import Family
from tui_life.rules.grid import Grid
from tui_life.rules.rule import Rule

_MOST_REMEMBERED = 2**16


def step(cells: Set[Cell], rule: Rule, generation: int) -> frozenset[Cell]:
    """The live cells one generation later, under a rule of two states."""
    return frozenset(step_states(dict.fromkeys(cells, 1), rule, generation))


def step_states(states: Mapping[Cell, int], rule: Rule, generation: int) -> dict[Cell, int]:
    """The cells that are not in state 0, one generation later."""
    family, grid = rule.family, rule.grid
    if family.reach > 1 or family.checkered:
        return step_cell_by_cell(states, rule, generation)
    if grid:
        states = {place: state for cell, state in states.items() for place in _places(grid, cell)}
    # A cell's view is a number with one byte for its own state, and one for each of its neighbours.
    # Each cell adds itself to the views of those that read it, which is quicker than letting them all ask.
    views: defaultdict[Cell, int] = defaultdict(int, states)
    for byte, (dx, dy) in enumerate(family.neighbours, 1):
        shift = 8 * byte
        for (x, y), state in states.items():
            views[x - dx, y - dy] += state << shift
    outcomes = _outcomes(family, generation & 1)
    later = {}
    for cell, view in views.items():
        state = outcomes[view]
        if state and (not grid or cell in grid):
            later[cell] = state
    return later


def step_cell_by_cell(states: Mapping[Cell, int], rule: Rule, generation: int) -> dict[Cell, int]:
    """The same as `step_states`, for any neighbourhood: each cell within reach of another looks at its neighbours."""
    family, grid = rule.family, rule.grid

    def around(cell: Cell, offsets: tuple[Cell, ...]) -> list[Cell | None]:
        places = [(cell[0] + dx, cell[1] + dy) for dx, dy in offsets]
        return [grid.stand_in(place) if grid else place for place in places]

    span = range(-family.reach, family.reach + 1)
    square = tuple((dx, dy) for dx in span for dy in span)
    later = {}
    within_reach = {place for source in states for place in around(source, square) if place}
    for cell in within_reach:
        seen = [states.get(place, 0) if place else 0 for place in around(cell, rule.neighbours_at(cell))]
        if state := family.next_state(states.get(cell, 0), seen, generation):
            later[cell] = state
    return later


class _Outcomes(dict[int, int]):
    """The next state for each view that has been met."""

    def __init__(self, family: Family, generation: int) -> None:
        self._family = family
        self._generation = generation

    def __missing__(self, view: int) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        state, *around = view.to_bytes(1 + len(self._family.neighbours), "little")
        self[view] = outcome = self._family.next_state(state, around, self._generation)
        return outcome


_outcomes = lru_cache(maxsize=8)(_Outcomes)


@lru_cache(maxsize=2**14)
def _places(grid: Grid, cell: Cell) -> frozenset[Cell]:
    """The cell, and each place beyond the edge where it stands in.

    Touching is mutual, so those places lie beside the cells that it touches across the edge.
    """
    across = {grid.stand_in(place) for place in _block(cell) if place not in grid}
    beside_those = {place for other in across if other for place in _block(other)}
    return frozenset({cell} | {place for place in beside_those if grid.stand_in(place) == cell})


def _block(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
