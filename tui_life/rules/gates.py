"""Finds few gates that tell one set of 3x3 blocks from another.

A wire is known by the blocks for which it is on: an integer with a bit for each of the 512. So a gate can be tried out
on all of them with one operation.
"""

import operator
from collections.abc import Callable, Sequence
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
        self._wires, self._chance = [*inputs, 0, ALL_BLOCKS], chance

    def by_sum(self, on: int, off: int, first: Sequence[Wire]) -> Wire:
        """A wire that is on for some blocks and off for others. For the rest it may be either.

        It asks about the `first` inputs in their order, and then about whichever cell tells most.
        """
        if (wire := self._at_hand(on, off)) is not None:
            return wire
        question = self._question(on, off, first)
        found = [0, 0]
        for answer in self._chance.sample((0, 1), 2):
            half = self._wires[question] if answer else ~self._wires[question]
            if on & half and off & half:  # otherwise the question itself tells, and the other half will be enough
                found[answer] = self.by_sum(on & half, off & half, first)
                if (wire := self._at_hand(on, off)) is not None:
                    return wire
        return self._add(choose, question, *found)

    def by_cells(self, on: int, cells: Sequence[Wire]) -> Wire:
        """A wire that is on for just these blocks. It asks about the cells in their order, and nothing else."""
        if (wire := self._at_hand(on, ALL_BLOCKS ^ on)) is not None:
            return wire
        cell, *rest = cells
        # Each half is repeated in the place of the other, so that other branches can use its wire too.
        dead, live = on & ~self._wires[cell], on & self._wires[cell]
        found = self.by_cells(dead | dead << 2**cell, rest), self.by_cells(live | live >> 2**cell, rest)
        wire = self._at_hand(on, ALL_BLOCKS ^ on)
        return self._add(choose, cell, *found) if wire is None else wire

    def _at_hand(self, on: int, off: int) -> Wire | None:
        """A known wire that will do, or else one gate on two known wires."""
        both = on | off
        known = {blocks & both: wire for wire, blocks in reversed(list(enumerate(self._wires)))}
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
            for a in firsts:
                for b in seconds:
                    if operation(a, b) & both == on:
                        return self._add(operation, known[a], known[b])
        return None

    def _question(self, on: int, off: int, first: Sequence[Wire]) -> Wire:
        def splits(wire: Wire) -> bool:
            return 0 != self._wires[wire] & (on | off) != on | off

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
