"""A rule: a family, which says how a cell changes, and the grid that it runs on."""

from __future__ import annotations

from dataclasses import dataclass

from tui_life.geometry import Cell
from tui_life.rules.errors import RuleError
from tui_life.rules.families.family import Family
from tui_life.rules.families.history_and_super import History, Marked
from tui_life.rules.families.life_like import LifeLike
from tui_life.rules.families.rule_file.built_in import is_built_in
from tui_life.rules.families.rule_file.rule_file import RuleFile
from tui_life.rules.grid import Grid
from tui_life.rules.named_rules import name_of
from tui_life.rules.parsing import RuleFinder, read_family
from tui_life.rules.symmetry import Symmetry
from tui_life.text import quoted

# A weight of two digits for each neighbour at range 500 takes two million characters.
MAX_RULE_TEXT = 2_500_000


@dataclass(frozen=True, repr=False)
class Rule:
    family: Family
    grid: Grid | None = None

    @staticmethod
    def parse(text: str, find: RuleFinder | None = None) -> Rule:
        """Read a rule in any spelling, or by its name. Raises RuleError.

        `find` is asked for the rule file of any name that is no notation. What it finds overrides a built-in
        name.
        """
        if len(text) > MAX_RULE_TEXT:
            raise RuleError(f"rule {quoted(text)} is longer than any rule")
        body, colon, _ = text.partition(":")
        family = read_family(text, body, find)
        grid = Grid.parse(text, len(body) + 1, family.least_grid_side) if colon else None
        return Rule(family).on(grid)

    def __str__(self) -> str:
        return f"{self.family}:{self.grid}" if self.grid else str(self.family)

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"

    def on(self, grid: Grid | None) -> Rule:
        """The same rule on another grid.

        Larger than Life enlarges one that is too small, and refuses some kinds.
        """
        if grid == self.grid:
            return self
        return Rule(self.family, self.family.fitted(grid) if grid else None)

    def plain(self) -> Rule:
        """For a History or Super rule, the two-state rule beneath it. Any other rule is plain already."""
        return Rule(self.family.base, self.grid) if isinstance(self.family, Marked) else self

    def with_history(self) -> Rule:
        if not isinstance(self.family, LifeLike):
            raise RuleError("only a rule with two states and a 3x3 neighbourhood can keep a history")
        return Rule(History(self.family, self.family.neighbourhood), self.grid)

    @property
    def file_text(self) -> str | None:
        """The text of the rule file without which `str(rule)` cannot be read again, if there is one."""
        if isinstance(self.family, RuleFile) and not is_built_in(self.family):
            return self.family.text
        return None

    @property
    def name(self) -> str | None:
        return name_of(self.family.standard_text)

    @property
    def life_like(self) -> LifeLike | None:
        """The family, if the rule has two states and a 3x3 neighbourhood."""
        return self.family if isinstance(self.family, LifeLike) else None

    @property
    def states(self) -> int:
        return self.family.states

    @property
    def live_states(self) -> frozenset[int]:
        return self.family.live_states

    @property
    def reach(self) -> int:
        return self.family.reach

    @property
    def neighbours(self) -> tuple[Cell, ...]:
        return self.family.neighbours

    def neighbours_at(self, cell: Cell) -> tuple[Cell, ...]:
        """The `neighbours`, flipped for every other triangle.

        As in Golly, a grid's top left one is not flipped.
        """
        x, y = cell
        return self.family.neighbours_at((x - self.grid.left, y - self.grid.top) if self.grid else cell)

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.family.symmetries

    @property
    def has_b0(self) -> bool:
        return self.family.has_b0

    @property
    def strobes(self) -> bool:
        return self.family.strobes


LIFE = Rule.parse("B3/S23")
