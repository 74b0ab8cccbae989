"""Whether cells fit a rule: its grid, and its states."""

from collections.abc import Mapping

from tui_life.engine.body import Body
from tui_life.errors import UserError
from tui_life.rules.rule import Rule
from tui_life.text import counted, printable


class OutsideGrid(UserError):
    """A cell would lie beyond the edge of a bounded grid."""


class UnknownState(UserError):
    """Cells would be in states that the rule does not have."""

    def __init__(self, message: str, states: tuple[int, ...] = (), cells: int = 0) -> None:
        super().__init__(message)
        self.states = states
        self.cells = cells


def check_grid(body: Body, rule: Rule) -> None:
    grid = rule.grid
    if not grid or not body.bounds:
        return
    inside = grid.clip(body.bounds)
    if inside == body.bounds:
        return
    outside = body.population - (body.within(inside).population if inside else 0)
    cells = counted(outside, "cell" if only_odd_live(rule) else "live cell")
    verb = "lies" if outside == 1 else "lie"
    size = f"{grid.width or 'infinite'} by {grid.height or 'infinite'}"
    raise OutsideGrid(f"{cells} {verb} outside the {size} {grid.name}")


def check_states(counts: Mapping[int, int], rule: Rule) -> None:
    """`counts` gives the number of cells in each state."""
    known = range(rule.states)
    unknown = tuple(sorted(state for state in counts if state not in known))
    if not unknown:
        return
    cells = sum(counts[state] for state in unknown)
    verb = "is" if cells == 1 else "are"
    which = f"state {unknown[0]}" if len(unknown) == 1 else f"states from {unknown[0]} to {unknown[-1]}"
    found = f"{counted(cells, 'cell')} {verb} in {which}"
    name = printable(str(rule.family))
    raise UnknownState(f"{found}, but {name} has only the states 0 to {known[-1]}", unknown, cells)


def only_odd_live(rule: Rule) -> bool:
    """Whether the even states are marks on dead cells, as under History and Super."""
    live = rule.live_states
    return 3 in live and 2 not in live
