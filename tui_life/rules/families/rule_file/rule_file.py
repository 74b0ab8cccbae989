"""A rule that is defined by the text of a rule file."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tui_life.geometry import Cell
from tui_life.rules.decision_tree import DecisionTree, TreeBuilder, TreeTooLargeError
from tui_life.rules.errors import RuleError
from tui_life.rules.families.family import RGB, Family
from tui_life.rules.families.rule_file.sections import (
    RuleLineError,
    RuleSection,
    read_colours,
    read_names,
    read_sections,
    read_tree,
)
from tui_life.rules.families.rule_file.table import RuleTable, read_table
from tui_life.rules.families.rule_file.wording import Influence
from tui_life.rules.symmetry import Symmetry
from tui_life.text import printable, quoted

MAX_RULE_FILE_BYTES = 16 * 2**20
_LONGEST_RULE_NAME = 250
_SHARED_SECTIONS = ("NAMES", "COLORS")
_NO_SECTION = RuleSection(0, "")
# Searching a tree of this many entries for a symmetry that the file does not declare takes about a second.
_LARGEST_SEARCHED = 30_000


@dataclass(frozen=True)
class RuleFile(Family):
    """Make one with `parse`, which checks the text."""

    name: str
    text: str = field(repr=False)

    @staticmethod
    def parse(text: str, source: str = "the rule file", first_line: int = 1) -> RuleFile:
        """Raises RuleError, which starts with `source` and the number of the line."""
        check_rule_size(len(text), source)
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
        blank_start = text[: len(text) - len(text.lstrip())]
        first_line += blank_start.count("\n")
        try:
            rule_file = RuleFile(_read_name(text.lstrip()), text.strip() + "\n")
            rule_file._check()
        except RuleLineError as error:
            raise RuleError(f"{printable(source)}, line {first_line + error.line - 1}: {error}") from None
        return rule_file

    def _check(self) -> None:
        """Builds the tree, so that a rule that cannot be run is refused when it is opened."""
        line = self._sections[self._kind].line
        try:
            self.tree_at(0)
        except TreeTooLargeError as error:
            raise RuleLineError(line, str(error)) from None
        empty = [0] * len(self.neighbours)
        if self.next_state(0, empty):
            transition = self._table.match(0, empty) if self._table else None
            cause = "state 0 among nothing but state 0 must stay 0, or all empty space would fill at once"
            raise RuleLineError(transition.line if transition else line, cause)

    def next_state(self, state: int, around: Sequence[int], generation: int = 0) -> int:
        if not self._table:
            return self._tree.look_up([*around, state])
        transition = self._table.match(state, around)
        return transition.result if transition else state

    def reason(self, state: int, around: Sequence[int], generation: int = 0) -> str:
        if state not in self._influences:
            self._influences[state] = Influence.on(state, self._tree)
        placed = list(zip(self.neighbours, around, strict=True))
        result = self.next_state(state, around)
        sentence = self._influences[state].reason(state, result, placed, self.state_names)
        transition = self._table.match(state, around) if self._table else None
        return f"{sentence} (line {transition.line} of the rule)." if transition else f"{sentence}."

    def tree_at(self, generation: int) -> DecisionTree:
        return self._tree

    def __str__(self) -> str:
        return self.name

    @property
    def description(self) -> str:
        return f"A rule {self._kind.lower()} with {self.states} states and {len(self.neighbours)} neighbours"

    @cached_property
    def state_names(self) -> tuple[str, ...]:
        names = {0: "empty"} | read_names(self._sections.get("NAMES", _NO_SECTION))
        states = (self._table or self._tree).states
        return tuple(names.get(state, f"state {state}") for state in range(states))

    @cached_property
    def colours(self) -> Mapping[int, RGB]:
        return read_colours(self._sections.get("COLORS", _NO_SECTION), self.states)

    @property
    def lacks_looks(self) -> bool:
        return any(name not in self._sections for name in _SHARED_SECTIONS)

    def with_looks_of(self, other: RuleFile) -> RuleFile:
        """With the other's state names or colours added to its text, where it has none of its own."""
        added = [name for name in _SHARED_SECTIONS if name in other._sections and name not in self._sections]
        text = self.text + "".join(f"\n@{name}{other._sections[name].text.rstrip()}\n" for name in added)
        return RuleFile(self.name, text) if added else self

    @cached_property
    def neighbours(self) -> tuple[Cell, ...]:
        return self._table.neighbours if self._table else self._tree.order[:-1]

    @property
    def hexagonal(self) -> bool:
        return len(self.neighbours) == 6

    def is_unchanged_by(self, symmetry: Symmetry) -> bool:
        if self._table and self._table.declares(symmetry):
            return True
        order = list(self._tree.order)
        images = [symmetry(cell) for cell in order]
        if images == order:
            return True
        if set(images) != set(order) or len(self._tree.nodes) > _LARGEST_SEARCHED:
            return False
        # Equal trees are one node, so the rule is symmetric if reading the images of the cells gives the same
        # node.
        builder = TreeBuilder(self.states)
        tree = original = builder.add(self._tree)
        try:
            for place, image in enumerate(images):
                for depth in reversed(range(place, order.index(image))):
                    tree = builder.swapped(tree, depth)
                    order[depth], order[depth + 1] = order[depth + 1], order[depth]
        except TreeTooLargeError:
            return False
        return tree == original

    @cached_property
    def _influences(self) -> dict[int, Influence]:
        return {}

    @cached_property
    def _sections(self) -> dict[str, RuleSection]:
        return read_sections(self.text)

    @cached_property
    def _kind(self) -> str:
        for name in self._sections:
            if name in ("TABLE", "TREE"):
                return name
        raise RuleLineError(1, "the rule has no @TABLE and no @TREE")

    @cached_property
    def _table(self) -> RuleTable | None:
        return read_table(self._sections["TABLE"]) if self._kind == "TABLE" else None

    @cached_property
    def _tree(self) -> DecisionTree:
        return self._table.decision_tree() if self._table else read_tree(self._sections["TREE"])


def check_rule_size(size: int, source: str) -> None:
    if size > MAX_RULE_FILE_BYTES:
        raise RuleError(f"{printable(source)} is larger than {MAX_RULE_FILE_BYTES // 2**20} MB, the most for a rule")


def _read_name(text: str) -> str:
    found = re.match(r"@RULE[ \t]+(\S+)", text)
    if not found:
        raise RuleLineError(1, "a rule file starts with @RULE and the rule's name")
    name = found[1]
    if len(name) > _LONGEST_RULE_NAME or not name.isprintable() or re.search(r"^\.|[:/\\]", name):
        raise RuleLineError(1, f"{quoted(name)} cannot be a rule's name; use letters, digits, - and _")
    return name
