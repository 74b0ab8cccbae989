"""Converts between a few cells and a quadtree given as a list of squares."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tui_life.engine.body import Square
from tui_life.engine.limits import check_level
from tui_life.geometry import Cell, Rect, level_around


def level_of(squares: Sequence[Square]) -> int:
    """The level of a quadtree's root."""
    return squares[-1][0] if squares and not isinstance(squares[-1], int) else 3


def holds_states(squares: Iterable[Square]) -> bool:
    """Whether the lowest squares are 2x2 states, and not 8x8 bits."""
    return any(not isinstance(square, int) and square[0] == 1 for square in squares)


def states_in(squares: Sequence[Square], most: int) -> dict[Cell, int] | None:
    """The cells of a quadtree centred on the origin, or None if a square has more than `most` and the root may too."""
    populations, root_area = [0], 4 ** level_of(squares)
    for square in squares:
        if isinstance(square, int):
            populations.append(square.bit_count())
        else:
            populations.append(sum(bool(q) if square[0] == 1 else populations[q] for q in square[1:]))
        if most < min(populations[-1], root_area):
            return None
    states: dict[Cell, int] = {}
    corner = -(1 << level_of(squares) - 1)
    pending = [(len(squares), corner, corner)]
    while pending:
        number, x, y = pending.pop()
        if not populations[number]:
            continue
        square = squares[number - 1]
        if isinstance(square, int):
            states |= {(x + bit % 8, y + bit // 8): 1 for bit in range(64) if square >> bit & 1}
        elif square[0] == 1:
            states |= {(x + i % 2, y + i // 2): state for i, state in enumerate(square[1:]) if state}
        else:
            half = 1 << square[0] - 1
            pending += [(quarter, x + i % 2 * half, y + i // 2 * half) for i, quarter in enumerate(square[1:])]
    return states


def squares_of(states: Mapping[Cell, int], bounds: Rect, by_state: bool) -> Iterable[Square]:
    top_level = check_level(max(4, level_around(bounds)))
    half = 1 << top_level - 1
    numbers: dict[Square, int] = {}
    if by_state:
        layer = {(x + half, y + half): states[x, y] for x, y in sorted(states)}
    else:
        bits: defaultdict[Cell, int] = defaultdict(int)
        for x, y in states:
            bits[(x + half) >> 3, (y + half) >> 3] |= 1 << (8 * (y & 7) + (x & 7))
        layer = {place: numbers.setdefault(bits[place], len(numbers) + 1) for place in sorted(bits)}
    for level in range(1 if by_state else 4, top_level + 1):
        quarters: defaultdict[Cell, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
        for (x, y), number in layer.items():
            quarters[x >> 1, y >> 1][2 * (y & 1) + (x & 1)] = number
        layer = {
            place: numbers.setdefault((level, nw, ne, sw, se), len(numbers) + 1)
            for place, (nw, ne, sw, se) in quarters.items()
        }
    return numbers
