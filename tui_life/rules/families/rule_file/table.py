"""A rule table: a list of transitions, of which the first that matches decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tui_life.geometry import Cell
from tui_life.rules.decision_tree import DecisionTree, TreeBuilder
from tui_life.rules.symmetry import Symmetry

NeighbourOrder = tuple[int, ...]


class Transition(NamedTuple):
    """A line of a table. A line in which a variable is repeated makes one of these for each of its values."""

    line: int
    centre: frozenset[int]
    around: tuple[frozenset[int], ...]
    result: int


@dataclass(frozen=True)
class RuleTable:
    states: int
    neighbours: tuple[Cell, ...]
    orders: tuple[NeighbourOrder, ...] | None
    """The orders in which a transition may list the neighbours, by the table's symmetry. None allows every order."""
    transitions: tuple[Transition, ...]

    def match(self, state: int, around: Sequence[int]) -> Transition | None:
        """The transition that applies, if any does."""
        views = [[around[at] for at in order] for order in self.orders or ()]
        for transition in self._by_centre[state]:
            if self.orders is None and _can_pair(transition.around, around):
                return transition
            if any(all(map(frozenset.__contains__, transition.around, view)) for view in views):
                return transition
        return None

    def declares(self, symmetry: Symmetry) -> bool:
        images = [symmetry(cell) for cell in self.neighbours]
        if set(images) != set(self.neighbours):
            return False
        return self.orders is None or tuple(map(self.neighbours.index, images)) in self.orders

    def decision_tree(self) -> DecisionTree:
        """Reads the cell itself first, so that the transitions of different states never multiply each other."""
        builder = TreeBuilder(self.states)

        builder.expect(sum(len(transition.centre) for transition in self.transitions) * len(self.orders or [()]))
        lines, begun = len({transition.line for transition in self.transitions}), set[int]()
        branches = {}
        # The states with the most transitions come first, so that the share of the lines keeps ahead of the work.
        for state in sorted(range(self.states), key=lambda state: -len(self._by_centre[state])):
            begun.update(transition.line for transition in self._by_centre[state])
            builder.allow(len(begun) / max(lines, 1))
            branches[state] = self._branch(builder, state)
        root = builder.node(branches[state] for state in range(self.states))
        return builder.finish(root, ((0, 0), *self.neighbours))

    def _branch(self, builder: TreeBuilder, state: int) -> int:
        """The tree that reads the neighbours of a cell in this state."""
        trees = []
        for _, _, around, result in self._by_centre[state]:
            if self.orders is None:
                trees.append(builder.in_any_order(around, result))
            else:
                trees += [builder.in_order([around[at] for at in order], result) for order in self.orders]
        return builder.first([*dict.fromkeys(trees), state])

    @cached_property
    def _by_centre(self) -> list[list[Transition]]:
        found: list[list[Transition]] = [[] for _ in range(self.states)]
        for transition in self.transitions:
            for state in transition.centre:
                found[state].append(transition)
        return found


def _can_pair(allowed: Sequence[frozenset[int]], around: Sequence[int]) -> bool:
    """Whether each neighbour can be given a set of its own that holds its state."""
    taken = {0}  # the choices of sets, as bits, that serve the neighbours so far
    for state in around:
        fitting = [1 << at for at, states in enumerate(allowed) if state in states]
        taken = {used | bit for used in taken for bit in fitting if not used & bit}
    return bool(taken)
