"""A rule as a circuit of and, or and xor, which steps as many cells at once as its operands have bits.

The operands are *planes* of cells. They can be Python integers, or the vectors from which machine code is
made.

A circuit may start from the nine cells of a block and from the bits of their sum. Most isotropic rules that
people use differ from a B/S rule in a few arrangements, and once the sum is known, a few cells are enough to
recognise those.

To find a small circuit, each wire is known by the blocks for which it is on: an integer with a bit for each
of the 512. So a gate is tried out on all of them with one operation, and a circuit that is found is right for
every block.
"""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import permutations, product
from random import Random
from typing import Any, NamedTuple, Protocol, Self, TypeVar


class Bits(Protocol):
    def __and__(self, other: Self, /) -> Self: ...
    def __or__(self, other: Self, /) -> Self: ...
    def __xor__(self, other: Self, /) -> Self: ...
    def __invert__(self) -> Self: ...


Plane = TypeVar("Plane", bound=Bits)
"""One bit for each of many cells."""

ALL_BLOCKS = 2**512 - 1

Wire = int
"""A place in the list of the inputs, then the wires that are always off and always on, and then the gates."""


class Gate(NamedTuple):
    operation: Callable[..., Any]
    wires: tuple[Wire, ...]


def _but_not(a: Plane, b: Plane) -> Plane:
    return a & ~b


def _or_not(a: Plane, b: Plane) -> Plane:
    return a | ~b


def choose(question: Plane, no: Plane, yes: Plane) -> Plane:
    return no ^ (question & (no ^ yes))


class GateFinder:
    """Splits the blocks by one input after another, as a decision tree does, until a gate or a known wire will do.

    Input n, for n below 9, is the cell that is bit n of a block's index.
    """

    def __init__(self, inputs: Sequence[int], chance: Random) -> None:
        self.gates: list[Gate] = []
        self._wires = [*inputs, 0, ALL_BLOCKS]
        self._chance = chance

    def by_sum(self, on: int, off: int, first: Sequence[Wire]) -> Wire:
        """A wire that is on for some blocks and off for others. For the rest it may be either.

        It asks about the `first` inputs in their order, and then about whichever cell tells most.
        """
        wire = self._at_hand(on, off)
        if wire is not None:
            return wire
        question = self._question(on, off, first)
        found = [0, 0]
        for answer in self._chance.sample((0, 1), 2):
            half = self._wires[question] if answer else ~self._wires[question]
            # If a half has only blocks of one kind, the question itself tells, and the other half is enough.
            if on & half and off & half:
                found[answer] = self.by_sum(on & half, off & half, first)
                wire = self._at_hand(on, off)
                if wire is not None:
                    return wire
        return self._add(choose, question, *found)

    def by_cells(self, on: int, cells: Sequence[Wire]) -> Wire:
        """A wire that is on for just these blocks.

        It asks about the cells in their order, and nothing else.
        """
        wire = self._at_hand(on, ALL_BLOCKS ^ on)
        if wire is not None:
            return wire
        cell, *rest = cells
        # Each half is repeated in the place of the other, so that other branches can use its wire too.
        dead, live = on & ~self._wires[cell], on & self._wires[cell]
        if_dead = self.by_cells(dead | (dead << 2**cell), rest)
        if_live = self.by_cells(live | (live >> 2**cell), rest)
        wire = self._at_hand(on, ALL_BLOCKS ^ on)
        return self._add(choose, cell, if_dead, if_live) if wire is None else wire

    def _at_hand(self, on: int, off: int) -> Wire | None:
        """A known wire that will do, or else one gate on two known wires."""
        both = on | off
        known: dict[int, Wire] = {}  # by those of the blocks that matter; of equal wires, the earliest
        for wire in reversed(range(len(self._wires))):
            known[self._wires[wire] & both] = wire
        if on in known:
            return known[on]
        # By how a wire's blocks lie: within `on`, around it, outside it, or around all that is outside it.
        within, around, outside, beyond = [], [], [], []
        for blocks, wire in known.items():
            if blocks ^ on in known:
                return self._add(operator.xor, wire, known[blocks ^ on])
            if not blocks & off:
                within.append(blocks)
            elif blocks & on == on:
                around.append(blocks)
            elif not blocks & on:
                outside.append(blocks)
            elif blocks & off == off:
                beyond.append(blocks)
        for operation, firsts, seconds in (
            (operator.and_, around, around),
            (_but_not, around, outside),
            (operator.or_, within, within),
            (_or_not, within, beyond),
        ):
            for a, b in product(firsts, seconds):
                if operation(a, b) & both == on:
                    return self._add(operation, known[a], known[b])
        return None

    def _question(self, on: int, off: int, first: Sequence[Wire]) -> Wire:
        def splits(wire: Wire) -> bool:
            both = on | off
            return self._wires[wire] & both not in (0, both)

        def confusion(wire: Wire) -> float:
            """How mixed the two halves would be, blurred a little so that each try differs."""
            halves = (self._wires[wire], ~self._wires[wire])
            counts = [((on & half).bit_count(), (off & half).bit_count()) for half in halves]
            return float(sum((a * b / (a + b)) ** 0.5 for a, b in counts)) * self._chance.uniform(1, 1.5)

        wire = next(filter(splits, first), None)
        return min(filter(splits, range(9)), key=confusion) if wire is None else wire

    def _add(self, operation: Callable[..., Any], *wires: Wire) -> Wire:
        self.gates.append(Gate(operation, wires))
        self._wires.append(operation(*(self._wires[wire] for wire in wires)) & ALL_BLOCKS)
        return len(self._wires) - 1


# The inputs of a circuit. The cells come first, each numbered by its bit in a block's index. Then comes their
# sum, which is ones + 2 * (carry + twos) + 4 * fours. Given the carry, either of twos and odd_pair tells the
# other.
_ALIVE = 4
_NEIGHBOURS = (0, 1, 2, 3, 5, 6, 7, 8)
_SUM = _ONES, _CARRY, _TWOS, _FOURS, _ODD_PAIR = range(9, 14)
# Of the orders in which to ask about cells alone, this one gave the smallest circuits on average.
_CELL_ORDER = (1, 7, 3, 5, 0, 8, 2, 4, 6)
_ADDING, _SHIFTING = 11, 2  # the instructions that it takes to have the sum, and to have the neighbours too
_CHOICE_SIZE = 1.3  # of a `choose`, where the other gates count 1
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
    # Inputs that the circuit does not read are not worked out. Any plane fills their places.
    left, right = (rows(west), rows(east)) if circuit.shifts else (middle, middle)
    in_reading_order = [plane for row in zip(left, middle, right, strict=True) for plane in row]
    wires = in_reading_order[::-1]
    if circuit.adds:
        low, high = _add(west, here, east)
        wires += _sum_of_rows(rows(low), rows(high))
    else:
        wires += [middle[1]] * len(_SUM)
    nothing = middle[1] ^ middle[1]
    wires += nothing, ~nothing
    for gate in circuit.gates:
        wires.append(gate.operation(*(wires[wire] for wire in gate.wires)))
    return wires[circuit.answer]


@lru_cache(maxsize=64)
def circuit_for(table: bytes) -> Circuit:
    """The smallest of some circuits that are found by asking questions in different orders."""
    cells = [_blocks_with(bit) for bit in range(9)]
    lows, highs = zip(*(_add(*cells[start : start + 3]) for start in (6, 3, 0)), strict=True)
    inputs = [*cells, *_sum_of_rows(lows, highs)]
    live = sum(state << block for block, state in enumerate(table))
    orders = [
        *permutations((_ALIVE, _ONES, _CARRY, _ODD_PAIR, _FOURS)),
        *permutations((_ALIVE, _ONES, _CARRY, _TWOS, _FOURS)),
    ]
    chance = Random(1)  # so that a rule always gets the same circuit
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


def _blocks_with(bit: int) -> int:
    """The blocks whose index has this bit. They come in runs, between equal runs of those that lack it."""
    run = 2**bit
    return int(("1" * run + "0" * run) * (256 // run), 2)


def _circuit(gates: Sequence[Gate], answer: Wire) -> Circuit:
    used = {answer, *(wire for gate in gates for wire in gate.wires)}
    adds = not used.isdisjoint(_SUM)
    shifts = not used.isdisjoint(_NEIGHBOURS)
    size: float = sum(_CHOICE_SIZE if gate.operation is choose else 1 for gate in gates)
    if _ODD_PAIR in used:
        size += 1
    if shifts:
        size += _SHIFTING
    if not adds:
        size -= _ADDING
    return Circuit(tuple(gates), answer, adds, shifts, size)


def _sum_of_rows(lows: Sequence[Plane], highs: Sequence[Plane]) -> list[Plane]:
    """Each row of three cells is added once, to two bits, and serves three blocks."""
    ones, carry = _add(*lows)
    twos, fours = _add(*highs)
    return [ones, carry, twos, fours, carry ^ twos]


def _add(a: Plane, b: Plane, c: Plane) -> tuple[Plane, Plane]:
    """The low and the high bit of the sum."""
    differ = a ^ b
    return differ ^ c, choose(differ, a, c)
