"""A rule as a circuit of and, or and xor, which steps as many cells at once as its operands have bits.

The operands are planes of cells. They can be Python integers, or the vectors from which machine code is made.

A circuit may start from the nine cells of a block and from the bits of their sum. Most isotropic rules that people use
differ from a B/S rule in a few arrangements, and once the sum is known, a few cells are enough to recognise those.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import permutations
from random import Random
from typing import NamedTuple

from tui_life.rules.gates import ALL_BLOCKS, Gate, GateFinder, Plane, Wire, choose

# The inputs of a circuit. The cells come first, each numbered by its bit in a block's index. Then comes their sum,
# which is ones + 2 * (carry + twos) + 4 * fours. Given the carry, either of twos and odd_pair tells the other.
_ALIVE, _NEIGHBOURS = 4, (0, 1, 2, 3, 5, 6, 7, 8)
_SUM = _ONES, _CARRY, _TWOS, _FOURS, _ODD_PAIR = range(9, 14)
# Of the orders in which to ask about cells alone, this one gave the smallest circuits on average.
_CELL_ORDER = (1, 7, 3, 5, 0, 8, 2, 4, 6)
_ADDING, _SHIFTING = 11, 2  # the instructions that it takes to have the sum, and to have the neighbours too
_EFFORT = 300  # gates that are tried out for one rule, which takes about a hundredth of a second


class Circuit(NamedTuple):
    gates: tuple[Gate, ...]
    answer: Wire
    adds: bool
    shifts: bool
    """Whether it reads the sum, and whether it reads single neighbours."""
    size: float
    """About how many instructions it takes, beyond those that add up the cells under Life."""


def next_plane(
    table: bytes, west: Plane, here: Plane, east: Plane, rows: Callable[[Plane], tuple[Plane, Plane, Plane]]
) -> Plane:
    """The next state of every cell.

    `west` and `east` hold each cell's neighbour on that side. `rows` gives a plane three times over:
    as seen one row up, in place, and one row down.
    """
    circuit = circuit_for(table)
    middle = rows(here)
    left, right = (rows(west), rows(east)) if circuit.shifts else (middle, middle)
    wires = [plane for row in zip(left, middle, right, strict=True) for plane in row][::-1]
    wires += _sum_of_rows(*map(rows, _add(west, here, east))) if circuit.adds else [middle[1]] * len(_SUM)
    nothing = middle[1] ^ middle[1]
    wires += nothing, ~nothing
    for gate in circuit.gates:
        wires.append(gate.operation(*(wires[wire] for wire in gate.wires)))
    return wires[circuit.answer]


@lru_cache(maxsize=64)
def circuit_for(table: bytes) -> Circuit:
    """The smallest of some circuits that are found by asking questions in different orders."""
    cells = [int(("1" * run + "0" * run) * (256 // run), 2) for run in (2**bit for bit in range(9))]
    lows, highs = zip(*(_add(*cells[start : start + 3]) for start in (6, 3, 0)), strict=True)
    inputs, chance = [*cells, *_sum_of_rows(lows, highs)], Random(1)
    live = sum(state << block for block, state in enumerate(table))
    orders = [order for pair in (_ODD_PAIR, _TWOS) for order in permutations((_ALIVE, _ONES, _CARRY, pair, _FOURS))]
    chance.shuffle(orders)
    found: list[Circuit] = []
    for order in orders:
        finder = GateFinder(inputs, chance)
        found.append(_circuit(finder.gates, finder.by_sum(live, ALL_BLOCKS ^ live, order)))
        if sum(len(circuit.gates) + 1 for circuit in found) > _EFFORT:
            break
    finder = GateFinder(cells + [0] * len(_SUM), chance)
    found.append(_circuit(finder.gates, finder.by_cells(live, _CELL_ORDER)))
    return min(found, key=lambda circuit: circuit.size)


def _circuit(gates: Sequence[Gate], answer: Wire) -> Circuit:
    used = {answer, *(wire for gate in gates for wire in gate.wires)}
    adds, shifts = not used.isdisjoint(_SUM), not used.isdisjoint(_NEIGHBOURS)
    size = sum(1.3 if gate.operation is choose else 1 for gate in gates) + (_ODD_PAIR in used)
    return Circuit(tuple(gates), answer, adds, shifts, size + _SHIFTING * shifts - _ADDING * (not adds))


def _sum_of_rows(lows: Sequence[Plane], highs: Sequence[Plane]) -> list[Plane]:
    """Each row of three cells is added once, to two bits, and serves three blocks."""
    ones, carry = _add(*lows)
    twos, fours = _add(*highs)
    return [ones, carry, twos, fours, carry ^ twos]


def _add(a: Plane, b: Plane, c: Plane) -> tuple[Plane, Plane]:
    differ = a ^ b
    return differ ^ c, choose(differ, a, c)
