"""A rule table, read from a @TABLE section: a list of transitions, of which the first that matches decides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from math import prod
from typing import NamedTuple

from tui_life.geometry import Cell
from tui_life.rules.decision_tree import DecisionTree, TreeBuilder
from tui_life.rules.families.family import MAX_STATES
from tui_life.rules.families.rule_file.sections import RuleLineError, RuleSection, read_number
from tui_life.rules.symmetry import Symmetry
from tui_life.text import either, quoted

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
    """The orders in which a transition may list the neighbours, by the table's symmetry.

    None allows every order.
    """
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
        orders = len(self.orders) if self.orders else 1
        builder.expect(orders * sum(len(transition.centre) for transition in self.transitions))
        lines = len({transition.line for transition in self.transitions})
        begun: set[int] = set()
        branches = {}
        # The states with the most transitions come first, so that the share of the lines keeps ahead of the
        # work.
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


MAX_TRANSITIONS = 500_000
MAX_STATES_IN_VARIABLES = 2_000_000
"""The states of all variables together, each counted as often as it is listed."""

_NEIGHBOURS: dict[str, tuple[Cell, ...]] = {
    "Moore": ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)),
    "vonNeumann": ((0, -1), (1, 0), (0, 1), (-1, 0)),
    "hexagonal": ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)),
    "oneDimensional": ((-1, 0), (1, 0)),
}
# For each symmetry, its number of turns and whether it reflects.
_SQUARE = {
    "none": (1, False),
    "reflect_horizontal": (1, True),
    "rotate4": (4, False),
    "rotate4reflect": (4, True),
}
_HEXAGONAL = {
    "none": (1, False),
    "rotate2": (2, False),
    "rotate3": (3, False),
    "rotate6": (6, False),
    "rotate6reflect": (6, True),
}
_SYMMETRIES = {
    "Moore": _SQUARE | {"rotate8": (8, False), "rotate8reflect": (8, True)},
    "vonNeumann": _SQUARE,
    "hexagonal": _HEXAGONAL,
    "oneDimensional": {"none": (1, False), "reflect": (2, False)},
}
_SETTINGS = ("n_states", "neighborhood", "symmetries")
_SETTING = re.compile(r"(\w+)\s*:\s*(.*)")
_TERM = re.compile(r"[^\s,={}\[\]]+")


def read_table(section: RuleSection) -> RuleTable:
    lines = section.lines()
    settings: dict[str, tuple[int, str]] = {}
    following = next(lines, None)
    while following and (found := _SETTING.fullmatch(following[1])):
        line = following[0]
        name = found[1].lower().replace("neighbour", "neighbor")
        if name not in _SETTINGS:
            raise RuleLineError(line, f"{quoted(found[1])} is none of {either(_SETTINGS)}")
        settings[name] = line, found[2]
        following = next(lines, None)
    for name in _SETTINGS:
        if name not in settings:
            line = following[0] if following else section.line
            raise RuleLineError(line, f"{name}: must come first in a table")
    states = read_number(*settings["n_states"], "n_states", range(2, MAX_STATES + 1))
    neighbourhood = _read_choice(*settings["neighborhood"], "the neighborhood", list(_NEIGHBOURS))
    symmetries = _SYMMETRIES[neighbourhood]
    neighbours = _NEIGHBOURS[neighbourhood]
    symmetry = _read_choice(*settings["symmetries"], f"a symmetry of {neighbourhood}", [*symmetries, "permute"])
    reader = _TransitionReader(states, len(neighbours))
    for line, content in chain([following] if following else [], lines):
        reader.read(line, content)
    orders = None if symmetry == "permute" else _orders(len(neighbours), *symmetries[symmetry])
    return RuleTable(states, neighbours, orders, tuple(reader.transitions))


def _read_choice(line: int, content: str, what: str, choices: list[str]) -> str:
    for choice in choices:
        if choice.lower() == content.lower():
            return choice
    raise RuleLineError(line, f"{what} is {either(choices)}, not {quoted(content)}")


def _orders(count: int, turns: int, reflects: bool) -> tuple[NeighbourOrder, ...]:
    """The neighbours are listed clockwise, so a turn starts the list elsewhere, and a reflection runs it backwards."""
    orders = []
    for way in (1, -1) if reflects else (1,):
        for start in range(0, count, count // turns):
            orders.append(tuple((start + way * at) % count for at in range(count)))
    return tuple(orders)


class _TransitionReader:
    def __init__(self, states: int, neighbours: int) -> None:
        self.transitions: list[Transition] = []
        self._states = states
        self._neighbours = neighbours
        self._only = [frozenset({state}) for state in range(states)]
        # A variable's states keep the order in which they were listed, since that is the order in which they
        # are tried.
        self._values: dict[str, tuple[int, ...]] = {str(state): (state,) for state in range(states)}
        self._sets = {str(state): self._only[state] for state in range(states)}
        self._listed = 0

    def read(self, line: int, content: str) -> None:
        terms = _TERM.findall(content)
        if terms[:1] == ["var"]:
            self._declare(line, terms[1:])
            return
        if content.isdigit() and self._states <= 10:
            terms = list(content)
        if len(terms) != self._neighbours + 2 or "{" in content:
            expected = f"the cell, its {self._neighbours} neighbours and its next state"
            raise RuleLineError(line, f"a transition lists {expected}, not {quoted(content)}")
        self._add(line, [term if term in self._values else self._known(line, term) for term in terms])

    def _declare(self, line: int, terms: list[str]) -> None:
        if len(terms) < 2 or terms[0].isdigit():
            raise RuleLineError(line, "a variable is written like var a={0,1,2}")
        values: list[int] = []
        for term in terms[1:]:
            values += self._values[self._known(line, term)]
            if self._listed + len(values) > MAX_STATES_IN_VARIABLES:
                raise RuleLineError(line, f"the variables list more than {MAX_STATES_IN_VARIABLES:,} states in all")
        self._listed += len(values)
        name = terms[0]
        self._values[name] = tuple(dict.fromkeys(values))
        self._sets[name] = frozenset(values)

    def _known(self, line: int, term: str) -> str:
        if term in self._values:
            return term
        if not term.isdigit():
            raise RuleLineError(line, f"no variable {quoted(term)} has been declared")
        number = term.lstrip("0") or "0"
        if number not in self._values:
            raise RuleLineError(line, f"there is no state {quoted(term)}; the last is {self._states - 1}")
        return number

    def _add(self, line: int, terms: list[str]) -> None:
        *inputs, result = terms
        # A variable that comes more than once in a line is bound: it has the same value in each place.
        bound = sorted(term for term in set(terms) if len(self._values[term]) > 1 and terms.count(term) > 1)
        if len(self._values[result]) > 1 and result not in bound:
            raise RuleLineError(line, f"the next state {quoted(result)} must also stand for the cell or a neighbour")
        if len(self.transitions) + prod(len(self._values[term]) for term in bound) > MAX_TRANSITIONS:
            cause = f"with each value of a repeated variable, there are more than {MAX_TRANSITIONS:,} transitions"
            raise RuleLineError(line, cause)
        # Where two bindings match, Golly takes the first in this order: the first name changes fastest.
        for values in product(*(self._values[term] for term in reversed(bound))):
            binding = dict(zip(reversed(bound), values, strict=True))
            centre, *around = [self._only[binding[term]] if term in binding else self._sets[term] for term in inputs]
            next_state = binding.get(result, self._values[result][0])
            self.transitions.append(Transition(line, centre, tuple(around), next_state))
