"""Converts between a few cells and a quadtree given as a list of squares."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tui_life.engine.body import Square
from tui_life.engine.limits import check_level
from tui_life.geometry import Cell, Rect, level_around


def level_of(squares: Sequence[Square]) -> int:
    """The level of a quadtree's root."""
    if not squares or isinstance(squares[-1], int):
        return 3
    return squares[-1][0]


def holds_states(squares: Iterable[Square]) -> bool:
    """Whether the lowest squares are 2x2 states, and not 8x8 bits."""
    return any(not isinstance(square, int) and square[0] == 1 for square in squares)


def states_in(squares: Sequence[Square], most: int) -> dict[Cell, int] | None:
    """The cells of a quadtree centred on the origin, or None if a square has more than `most` and the root may too."""
    populations = _populations(squares, most)
    if populations is None:
        return None
    states: dict[Cell, int] = {}
    corner = -(1 << (level_of(squares) - 1))
    pending = [(len(squares), corner, corner)]
    while pending:
        number, x, y = pending.pop()
        if not populations[number]:
            continue
        square = squares[number - 1]
        if isinstance(square, int):
            states |= {(x + bit % 8, y + bit // 8): 1 for bit in range(64) if square & (1 << bit)}
            continue
        level, *quarters = square
        half = 1 << (level - 1)
        for quarter, (dx, dy) in zip(quarters, ((0, 0), (half, 0), (0, half), (half, half)), strict=True):
            if level > 1:
                pending.append((quarter, x + dx, y + dy))
            elif quarter:
                states[x + dx, y + dy] = quarter
    return states


def _populations(squares: Sequence[Square], most: int) -> list[int] | None:
    """By the number of the square. It stops as soon as there are too many cells."""
    root_area = 4 ** level_of(squares)
    populations = [0]
    for square in squares:
        if isinstance(square, int):
            population = square.bit_count()
        elif square[0] == 1:
            population = 4 - square[1:].count(0)
        else:
            population = sum(populations[quarter] for quarter in square[1:])
        if min(population, root_area) > most:
            return None
        populations.append(population)
    return populations


def squares_of(states: Mapping[Cell, int], bounds: Rect, by_state: bool) -> Iterable[Square]:
    """Each distinct square, after its quarters. They are made from the bottom up, a level at a time."""
    top_level = check_level(max(4, level_around(bounds)))
    half = 1 << (top_level - 1)
    numbers: dict[Square, int] = {}

    def number_of(square: Square) -> int:
        return numbers.setdefault(square, len(numbers) + 1)

    # A layer has the state, or the number of the square, at each place that is not empty.
    if by_state:
        layer = {(x + half, y + half): states[x, y] for x, y in sorted(states)}
    else:
        bits: defaultdict[Cell, int] = defaultdict(int)
        for x, y in states:
            bits[(x + half) // 8, (y + half) // 8] |= 1 << (8 * (y % 8) + x % 8)
        layer = {place: number_of(bits[place]) for place in sorted(bits)}
    for level in range(1 if by_state else 4, top_level + 1):
        quarters: defaultdict[Cell, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
        for (x, y), number in layer.items():
            quarters[x // 2, y // 2][2 * (y % 2) + x % 2] = number
        layer = {place: number_of((level, nw, ne, sw, se)) for place, (nw, ne, sw, se) in quarters.items()}
    return numbers
