"""Counts the live neighbours of every cell in an area, for showing in the cells."""

import numpy as np
from numpy.typing import NDArray

from tui_life.analysis.judging import wolfram_number
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.geometry import Cell, Rect
from tui_life.render.states import has_marks
from tui_life.rules import Rule

MAX_NEIGHBOURS = 1_000


def counted_states(rule: Rule) -> frozenset[int]:
    """The states that are born and die. Where every state counts as live, as in WireWorld, that is state 1."""
    return rule.live_states if has_marks(rule) else frozenset([1])


def check_countable(rule: Rule) -> None:
    if len(rule.neighbours) > MAX_NEIGHBOURS:
        raise UserError(f"A cell has over {MAX_NEIGHBOURS:,} neighbours under this rule, which is too many to count")


def neighbour_counts(world: World, area: Rect) -> dict[Cell, int]:
    """For the cells of the area that are live or have a live neighbour. There are none under a rule with too many.

    The array of live cells is shifted once towards each neighbour, and the shifted arrays are added up. On triangles
    those that point up have other neighbours than those that point down, and the two alternate like the squares of a
    chessboard. So there is a sum for the even squares and one for the odd, which under other rules are the same.
    """
    rule = world.rule
    inside = rule.grid.clip(area) if rule.grid else area
    if inside is None or len(rule.neighbours) > MAX_NEIGHBOURS:
        return {}
    left, top, width, height = inside.x, inside.y, inside.width, inside.height
    even_offsets = _offsets(rule, (left, top))
    odd_offsets = _offsets(rule, (left + 1, top))
    reach = max((max(abs(dx), abs(dy)) for dx, dy in even_offsets), default=0)
    live = _live(world, inside.grown(reach))

    def shifted(dx: int, dy: int) -> NDArray[np.bool_]:
        return live[reach + dy : reach + dy + height, reach + dx : reach + dx + width]

    def added_up(offsets: tuple[Cell, ...]) -> NDArray[np.int_]:
        total = np.zeros((height, width), int)
        for dx, dy in offsets:
            total += shifted(dx, dy)
        return total

    counts = added_up(even_offsets)
    if odd_offsets != even_offsets:
        rows, columns = np.indices((height, width))
        counts = np.where((rows + columns) % 2 == 1, added_up(odd_offsets), counts)
    is_shown = (counts > 0) | shifted(0, 0)
    return {(left + x, top + y): int(counts[y, x]) for y, x in np.argwhere(is_shown).tolist()}


def _offsets(rule: Rule, cell: Cell) -> tuple[Cell, ...]:
    """A one-dimensional rule looks only at the row above."""
    offsets = rule.neighbours_at(cell)
    if wolfram_number(rule) is None:
        return offsets
    return tuple((dx, dy) for dx, dy in offsets if dy < 0)


def _live(world: World, area: Rect) -> NDArray[np.bool_]:
    """Beyond a joined edge of a grid lie the cells of its other side."""
    states = world.sample_states(area)
    grid = world.rule.grid
    inside = grid.clip(area) if grid else None
    if grid and inside and inside != area:
        in_array = inside.moved(-area.x, -area.y)
        outside = np.ones(states.shape, bool)
        outside[in_array.y : in_array.bottom, in_array.x : in_array.right] = False
        for y, x in np.argwhere(outside).tolist():
            place = grid.stand_in((area.x + x, area.y + y))
            states[y, x] = 0 if place is None else world.state_at(place)
    return np.isin(states, list(counted_states(world.rule)))
