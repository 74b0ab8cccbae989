"""A rule as a decision tree, which finds the next state with one look-up for each cell that it reads."""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from tui_life.geometry import Cell
from tui_life.rules.errors import RuleError

UNDECIDED = 256
"""Stands for a next state where no line of a table has matched yet."""
# Work is counted in entries of a node, at 8 bytes each, with _NODE_COST more for the node itself. The largest
# published table that was tried takes 14,000,000, and all 250 others take under _ALWAYS_ALLOWED.
_MOST_WORK = 60_000_000
_ALWAYS_ALLOWED = 4_000_000
_NODE_COST = 60
_PATH_COST = 10  # of one transition, for one state of its cell and in one of its turns
_UNEVENNESS = 4  # how many times its share of the work a part of a table may take
_MERGED_AT_ONCE = 8
_RECENT_MERGES = 4096  # most states of a node lead to the same few trees, and so do those of the next node


class TreeTooLargeError(RuleError):
    pass


@dataclass(frozen=True)
class DecisionTree:
    """From `root`, go to `nodes[here + state]` with the state at each offset in `order`.

    The end is the next state.
    """

    states: int
    order: tuple[Cell, ...]
    nodes: "array[int]"
    root: int

    def look_up(self, states: Iterable[int]) -> int:
        """The next state, given the states at `order`."""
        here = self.root
        for state in states:
            here = self.nodes[here + state]
        return here


class TreeBuilder:
    """Makes and combines trees, in which equal branches are one node.

    A tree is a number. One below 256 is that next state, whatever cells are still to be read. One above
    UNDECIDED is a node, which reads the next cell and has a tree for each state. Trees that are combined must
    read the same cells.
    """

    def __init__(self, states: int) -> None:
        self.states = states
        self.any_state = frozenset(range(states))
        # A next state can be treated as a node too: all its branches lead to itself.
        self._branches = [(result,) * states for result in range(UNDECIDED + 1)]
        self._trees = {branches: tree for tree, branches in enumerate(self._branches)}
        # Whether no path ends in UNDECIDED.
        self._decided = [tree != UNDECIDED for tree in range(UNDECIDED + 1)]
        # What `first`, `choose`, `in_order` and `in_any_order` have made already.
        self._firsts: dict[tuple[int, ...], int] = {}
        self._choices: dict[tuple[int, int, int], int] = {}
        self._matches: dict[tuple[frozenset[int], int], int] = {}
        self._shuffles: dict[tuple[tuple[frozenset[int], ...], int], int] = {}
        self._work = 0
        self._allowed = _MOST_WORK
        self._node_work = states + _NODE_COST

    def expect(self, paths: int) -> None:
        """Refuses at once so many paths that following them would take longer than the largest tree takes to make."""
        self._check_room(paths * _PATH_COST)

    def allow(self, share: float) -> None:
        """Says how much of a table has been begun, so that one that would end far past the limit is given up early."""
        self._allowed = min(_MOST_WORK, max(_ALWAYS_ALLOWED, int(_UNEVENNESS * share * _MOST_WORK)))

    def node(self, trees: Iterable[int]) -> int:
        self._check_room(self._node_work)
        self._work += self._node_work
        branches = tuple(trees)
        tree = self._trees.setdefault(branches, len(self._branches))
        if tree == len(self._branches):
            self._branches.append(branches)
            self._decided.append(all(map(self._decided.__getitem__, branches)))
        return tree

    def _branches_of(self, trees: Iterable[int]) -> Iterator[tuple[int, ...]]:
        return map(self._branches.__getitem__, trees)

    def _check_room(self, work: int) -> None:
        if self._work + work > self._allowed:
            raise TreeTooLargeError("it tells too many cases apart to be run as a decision tree")

    def in_order(self, allowed: Sequence[frozenset[int]], result: int) -> int:
        """Gives the result if each cell has one of the states allowed for it, and is otherwise undecided."""
        for states in reversed(allowed):
            if (states, result) not in self._matches:
                branches = [result if state in states else UNDECIDED for state in range(self.states)]
                self._matches[states, result] = self.node(branches)
            result = self._matches[states, result]
        return result

    def in_any_order(self, allowed: Iterable[frozenset[int]], result: int) -> int:
        """As `in_order`, but the cells may be matched up with the sets of states in any way."""
        left = tuple(sorted(allowed, key=hash))
        if not left:
            return result
        if (left, result) not in self._shuffles:
            # The next cell may be matched with any of the sets, which leaves the rest for the other cells.
            ways = {states: left[:at] + left[at + 1 :] for at, states in enumerate(left)}
            by_state: list[tuple[int, ...]] = [()] * self.states
            for states, rest in ways.items():
                tree = self.in_any_order(rest, result)
                for state in states & self.any_state:
                    by_state[state] += (tree,)
            merged = {trees: self.first(trees) for trees in set(by_state)}
            self._shuffles[left, result] = self.node(map(merged.__getitem__, by_state))
        return self._shuffles[left, result]

    def first(self, trees: Sequence[int]) -> int:
        """Gives what the first of the trees gives that is not undecided."""
        # Merging a few at a time joins equal branches early. Merging all at once would follow each of them to
        # its end.
        if len(trees) > _MERGED_AT_ONCE:
            size = math.ceil(len(trees) / _MERGED_AT_ONCE)
            trees = [self.first(trees[at : at + size]) for at in range(0, len(trees), size)]
        merges: list[tuple[int, ...]] = []
        tree = self._ask_for_merge(trees, merges)
        return self._merge(merges) if merges else tree

    def _ask_for_merge(self, trees: Sequence[int], merges: list[tuple[int, ...]]) -> int:
        """The merged tree, if it has been made.

        Else it joins `merges`, and goes by the negative number ~index.
        """
        needed: list[int] = []
        for tree in trees:
            if tree != UNDECIDED and tree not in needed:
                needed.append(tree)
                if self._decided[tree]:
                    break
        if len(needed) < 2:
            return needed[0] if needed else UNDECIDED
        key = tuple(needed)
        if key not in self._firsts:
            self._firsts[key] = ~len(merges)
            merges.append(key)
        return self._firsts[key]

    def _merge(self, merges: list[tuple[int, ...]]) -> int:
        """Makes the one merge in the list, and all that its branches need.

        They are first listed from the top, a level at a time. Where cases multiply, the list is then known to
        be too long when only a few of its entries have been looked into.
        """
        ask = lru_cache(_RECENT_MERGES)(lambda *trees: self._ask_for_merge(trees, merges))
        rows = []
        for key in merges:  # it grows meanwhile
            # For each state, the merge of the trees' branches.
            rows.append(tuple(map(ask, *self._branches_of(key))))
            self._check_room(len(merges) * self._node_work)

        def make(index: int) -> int:
            key, row = merges[index], rows[index]
            if self._firsts[key] < 0:
                made = {tree: make(~tree) for tree in set(row) if tree < 0}
                self._firsts[key] = self.node(map(made.get, row, row) if made else row)
                rows[index] = ()  # to free its memory
            return self._firsts[key]

        return make(0)

    def choose(self, question: int, no: int, yes: int) -> int:
        """Follows `no` where the tree `question` gives 0, and `yes` where it gives 1."""
        if question <= 1 or no == yes:
            return yes if question else no
        key = question, no, yes
        if key not in self._choices:
            self._choices[key] = self.node(map(self.choose, *self._branches_of(key)))
        return self._choices[key]

    def from_table(self, table: bytes, index: int, bits: Sequence[int], live: Set[int]) -> int:
        """Looks up a table of two-state blocks, adding each cell's bit to the index if its state counts as live."""
        if not bits:
            return table[index]
        no, yes = (self.from_table(table, index + bit, bits[1:], live) for bit in (0, bits[0]))
        return self.node(yes if state in live else no for state in range(self.states))

    def swapped(self, tree: int, depth: int) -> int:
        """The same rule, with the cells at this depth and the next read the other way round."""
        done: dict[tuple[int, int], int] = {}

        def swap(tree: int, depth: int) -> int:
            if (tree, depth) not in done:
                branches = self._branches[tree]
                if depth:
                    new_branches = [swap(branch, depth - 1) for branch in branches]
                else:
                    by_second_cell = zip(*self._branches_of(branches), strict=True)
                    new_branches = list(map(self.node, by_second_cell))
                done[tree, depth] = self.node(new_branches)
            return done[tree, depth]

        return swap(tree, depth)

    def add(self, tree: DecisionTree) -> int:
        """The opposite of `finish`."""
        done: dict[int, int] = {}

        def copy(here: int, cells: int) -> int:
            if not cells:
                return here
            if here not in done:
                branches = tree.nodes[here : here + self.states]
                done[here] = self.node([copy(branch, cells - 1) for branch in branches])
            return done[here]

        return copy(tree.root, len(tree.order))

    def finish(self, tree: int, order: Sequence[Cell]) -> DecisionTree:
        """Lay the tree out in one array, a level at a time, with every path at full length."""
        nodes = array("I")
        level = [tree]
        for depth in range(len(order)):
            entries = list(chain.from_iterable(self._branches_of(level)))
            if depth == len(order) - 1:
                nodes.extend(entries)  # these are next states
            else:
                level = list(dict.fromkeys(entries))
                start = len(nodes) + len(entries)
                places = {below: start + at * self.states for at, below in enumerate(level)}
                nodes.extend(map(places.__getitem__, entries))
        return DecisionTree(self.states, tuple(order), nodes, 0)
