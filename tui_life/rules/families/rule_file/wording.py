"""Says in plain words why a rule file gives a cell its next state.

A line of a table is made of the author's variables, which mean nothing to a pupil. The decision tree shows
which neighbours matter at all, and whether only their number does.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from tui_life.geometry import Cell
from tui_life.rules.decision_tree import DecisionTree
from tui_life.text import all_of, any_of, either

_LARGEST_EXAMINED = 300_000  # entries of a tree, which take about a tenth of a second
_FIRST_NODE = 256  # lower numbers are next states
_MOST_PLACED = 2  # neighbours; more are only counted
_MOST_NAMED = 3  # states
_PLACES = {
    (0, -1): "above it",
    (0, 1): "below it",
    (-1, 0): "to its left",
    (1, 0): "to its right",
    (-1, -1): "at its top left",
    (1, -1): "at its top right",
    (-1, 1): "at its bottom left",
    (1, 1): "at its bottom right",
}


@dataclass(frozen=True)
class Influence:
    """How the neighbours decide what becomes of a cell in one state."""

    states: frozenset[int]
    """Those in which a neighbour can have another effect than an empty one."""
    by_count: tuple[int, ...] | None = None
    """The next state for each number of such neighbours, if nothing else matters."""

    @classmethod
    def on(cls, state: int, tree: DecisionTree) -> "Influence":
        if len(tree.nodes) > _LARGEST_EXAMINED:
            return cls(frozenset(range(1, tree.states)))
        nodes = _nodes_for(state, tree)
        states = frozenset(other for other in range(tree.states) if any(node[other] != node[0] for node in nodes))

        @cache
        def outcomes(here: int) -> frozenset[tuple[int, int]]:
            """Each number of neighbours that matter among those still to be read, with each result that it can have."""
            if here < _FIRST_NODE:
                return frozenset([(0, here)])
            node = nodes[here - _FIRST_NODE]
            branches = {(1 if other in states else 0, branch) for other, branch in enumerate(node)}
            return frozenset((count + more, result) for more, branch in branches for count, result in outcomes(branch))

        root = _FIRST_NODE + len(nodes) - 1
        found = sorted(outcomes(root))
        each_count_has_one_result = len(found) == len(dict(found))
        return cls(states, tuple(result for _, result in found) if each_count_has_one_result else None)

    def reason(self, state: int, result: int, around: Sequence[tuple[Cell, int]], names: Sequence[str]) -> str:
        """A sentence without its full stop."""
        fate = "it stays as it is" if result == state else f'it becomes "{names[result]}"'
        if not self.states:
            return f"Whatever its neighbours are, {fate}"
        seen = [(place, other) for place, other in around if other in self.states]
        if self.by_count and len(self.states) <= _MOST_NAMED:
            kinds = either([f'"{names[other]}"' for other in sorted(self.states)])
            changing = [count for count, after in enumerate(self.by_count) if after != state]
            alike = [count for count, after in enumerate(self.by_count) if after == result]
            needs = f"a change takes {any_of(changing)}" if result == state else f"that takes {any_of(alike)}"
            return f"With {len(seen) or 'no'} {kinds} beside it, {fate}; {needs} of those"
        if not seen:
            return f"With nothing beside it that affects it, {fate}"
        if len(seen) <= _MOST_PLACED:
            placed = [f'"{names[other]}" {_PLACES[place]}' for place, other in seen]
            return f"With {all_of(placed)}, {fate}"
        counted = [f'{count} "{names[other]}"' for other, count in Counter(other for _, other in seen).items()]
        return f"With {all_of(counted)} around it like this, {fate}"


def _nodes_for(state: int, tree: DecisionTree) -> list[tuple[int, ...]]:
    """The tree for a cell in one state, in which equal branches have one number. Its root comes last."""
    centre = tree.order.index((0, 0))
    numbers: dict[tuple[int, ...], int] = {}

    @cache
    def number(here: int, depth: int) -> int:
        if depth == len(tree.order):
            return here
        if depth == centre:
            return number(tree.nodes[here + state], depth + 1)
        branches = tuple(number(branch, depth + 1) for branch in tree.nodes[here : here + tree.states])
        return numbers.setdefault(branches, _FIRST_NODE + len(numbers))

    number(tree.root, 0)
    return list(numbers)
