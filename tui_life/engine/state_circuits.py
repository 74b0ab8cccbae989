"""Rules of any number of states as circuits on bit planes: one plane for each bit of a state, lowest first.

The operands are those of `rules.circuit`, which has the circuits for two states that these are made from.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Protocol

import numpy as np

from tui_life.rules import BIT_AT, DecisionTree, Family, History, LifeLike
from tui_life.rules.circuit import Plane, choose, circuit_for, next_plane

Thrice = Callable[[Plane], tuple[Plane, Plane, Plane]]
"""Gives a plane as seen one row up, in place, and one row down."""

# Past these, a decision tree is about as quick, and takes no time to compile.
_MOST_TABLES, _MOST_GATES = 6, 400
_MOST_ENTRIES = 2**21  # a tree that has a small circuit is smaller, even with 256 states


class PlaneCircuit(Protocol):
    planes: int
    gates: float
    """About how many instructions a generation takes, beyond adding up the neighbours."""

    def next_planes(
        self, parity: int, west: Sequence[Plane], here: Sequence[Plane], east: Sequence[Plane], rows: Thrice[Plane]
    ) -> list[Plane]:
        """The next state of every cell. `west` and `east` hold each cell's neighbour on that side."""


def circuit_of(family: Family) -> PlaneCircuit | None:
    """The circuit for a family on the 3x3 block, if it has a small one."""
    if isinstance(family, LifeLike):
        return _TwoStates(family)
    if isinstance(family, History):
        return _WithHistory(family)
    tree = family.tree_at(0)
    return None if family.strobes or len(tree.nodes) > _MOST_ENTRIES else _OneSignal.of(tree)


class _TwoStates:
    planes = 1

    def __init__(self, family: LifeLike) -> None:
        self._tables = family.shown_tables
        self.gates = sum(circuit_for(table).size for table in set(self._tables))

    def next_planes(
        self, parity: int, west: Sequence[Plane], here: Sequence[Plane], east: Sequence[Plane], rows: Thrice[Plane]
    ) -> list[Plane]:
        return [next_plane(self._tables[parity], west[0], here[0], east[0], rows)]


class _WithHistory:
    """The lowest plane follows the base rule, but for walls, and the other two follow from its births and deaths."""

    planes = 3

    def __init__(self, family: History) -> None:
        self._base, self._neighbours = _TwoStates(family.base), family.neighbours
        self.gates = self._base.gates + 50

    def next_planes(
        self, parity: int, west: Sequence[Plane], here: Sequence[Plane], east: Sequence[Plane], rows: Thrice[Plane]
    ) -> list[Plane]:
        walls = [rows(side[1] & side[2]) for side in (west, here, east)]
        by_wall = reduce(or_, [walls[dx + 1][dy + 1] for dx, dy in self._neighbours])
        ones, twos, fours = (rows(plane)[1] for plane in here)
        live = self._base.next_planes(parity, west, here, east, rows)[0] & ~(walls[1][1] | ones & by_wall)
        # Born: 0 and 2 become 1, and 4 becomes 3. Dying: 1 becomes 2, and 3 and 5 become 4.
        changes, marked = live ^ ones, twos | fours
        return [live, choose(changes, twos, choose(ones, fours, ~marked)), choose(changes, fours, ones & marked)]


class _OneSignal:
    """A rule in which a cell sees only whether each neighbour is in a signalling state, as Generations or WireWorld.

    Each bit of the next state is then a choice, by the cell's own state, between a few rules of two states.
    """

    def __init__(self, signals: list[int], tables: list[bytes], picks: list[list[int]]) -> None:
        """A pick, by plane and state, is 0 or 1 for a constant, or 2 + twice a table's index, plus 1 to invert it."""
        self._signals, self._tables, self._picks = signals, tables, picks
        self.planes = len(picks)
        self.gates = sum(circuit_for(table).size for table in tables) + 4 * self.planes
        self.gates += sum(len(_choices(tuple(each), self.planes)) for each in (*picks, signals, signals, signals))

    @classmethod
    def of(cls, tree: DecisionTree) -> PlaneCircuit | None:
        nodes, states = np.frombuffer(tree.nodes, np.uint32), np.arange(tree.states)
        level, on_neighbours = np.array([tree.root]), []
        for cell in tree.order:
            branches = nodes[level[:, None] + states]
            on_neighbours += [branches] if cell != (0, 0) else []
            level = np.unique(branches)
        branches = np.concatenate(on_neighbours)
        differs = (branches != branches[:, :1]).any(axis=0)
        signal = int(differs.argmax())
        if (branches != branches[:, differs * signal]).any():
            return None
        outcomes = np.full((tree.states, 512), tree.root)
        for cell in tree.order:
            seen = states[:, None] if cell == (0, 0) else signal * (np.arange(512) & BIT_AT[cell] > 0)
            outcomes = nodes[outcomes + seen]
        tables = {bytes(512): 0}
        picks = [
            [2 * tables.setdefault((bits ^ bits[0]).tobytes(), len(tables)) + int(bits[0]) for bits in plane]
            for plane in ((outcomes >> bit & 1).astype(np.uint8) for bit in range((tree.states - 1).bit_length()))
        ]
        if len(tables) > 1 + _MOST_TABLES:
            return None
        circuit = cls(differs.astype(int).tolist(), list(tables)[1:], picks)
        return circuit if circuit.gates <= _MOST_GATES else None

    def next_planes(
        self, parity: int, west: Sequence[Plane], here: Sequence[Plane], east: Sequence[Plane], rows: Thrice[Plane]
    ) -> list[Plane]:
        left, middle, right = (_by_state(side, self._signals, []) for side in (west, here, east))
        answers = [next_plane(table, left, middle, right, rows) for table in self._tables]
        own = [rows(plane)[1] for plane in here]
        return [_by_state(own, picks, answers) for picks in self._picks]


def _by_state(planes: Sequence[Plane], picks: list[int], answers: list[Plane]) -> Plane:
    """For each cell, what is picked for its state."""
    values: dict[tuple[int, ...], Plane] = {}
    for pick, plane in enumerate([planes[0] ^ planes[0], *answers]):
        values[2 * pick,], values[2 * pick + 1,] = plane, ~plane
    for key, (bit, no, yes) in (choices := _choices(tuple(picks), len(planes))).items():
        values[key] = choose(planes[bit], values[no], values[yes])
    return values[list(choices)[-1] if choices else (picks[0],)]


def _choices(picks: tuple[int, ...], bits: int) -> dict[tuple[int, ...], tuple[int, tuple[int, ...], tuple[int, ...]]]:
    """A decision diagram that finds a state's pick from its bits: each node's bit and branches, with the root last."""
    choices = {}

    def node(part: tuple[int, ...], bit: int) -> tuple[int, ...]:
        if len(set(part)) == 1:
            return part[:1]
        no, yes = node(part[: 1 << bit], bit - 1), node(part[1 << bit :] or part, bit - 1)  # no state may have the bit
        if no == yes:
            return no
        choices[part] = bit, no, yes
        return part

    node(picks, bits - 1)
    return choices
