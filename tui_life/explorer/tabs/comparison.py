"""Finds the cells in which two worlds differ."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from tui_life.engine import LimitError, MemoryCapReached, World
from tui_life.rules import LIFE


@dataclass(frozen=True, eq=False)
class Comparison:
    worlds: tuple[World, World]
    differences: World | None
    """A live cell wherever they differ. None if there is no memory for it."""

    @classmethod
    def of(cls, one: World, other: World) -> "Comparison":
        try:
            return cls((one, other), differences(one, other))
        except (MemoryCapReached, LimitError):
            return cls((one, other), None)

    @property
    def generation(self) -> int:
        return self.worlds[0].generation


def differences(one: World, other: World) -> World:
    """The places where two worlds have different states, whatever their rules. History's marks do not count.

    Two states differ if any of their binary digits does, so 256 states take eight comparisons.
    """
    one, other = one.plain(), other.plain()
    digits = (max(one.rule.states, other.rule.states) - 1).bit_length()
    return reduce(or_, (_digit(one, digit) ^ _digit(other, digit) for digit in range(digits)))


def _digit(world: World, digit: int) -> World:
    """The cells whose state has a 1 as this binary digit."""
    if world.rule.states == 2 and not digit:
        return world.with_rule(LIFE)
    return world.remapped({state: state >> digit & 1 for state in range(1, world.rule.states)}, LIFE)
