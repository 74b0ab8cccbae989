"""Investigator: a Life-like rule on states 0 and 1, among fixed cells that kill, give birth or count as neighbours."""

from collections.abc import Sequence

from tui_life.rules.decision_tree import TreeBuilder
from tui_life.rules.families.extension import FixedExtension

# The name of each state, and the colour that Golly gives it.
_LOOKS = (
    ("dead", (0, 0, 0)),
    ("live", (0, 236, 91)),
    ("live killer", (0, 192, 254)),
    ("dead killer", (254, 0, 0)),
    ("always live", (254, 254, 254)),
    ("always dead", (75, 75, 75)),
    ("blinking killer, live", (233, 41, 254)),
    ("blinking killer, dead", (64, 0, 128)),
    ("live egg", (254, 230, 0)),
    ("dead egg", (150, 128, 0)),
    ("blinking, live", (130, 200, 0)),
    ("blinking, dead", (0, 120, 40)),
    ("blinking egg, live", (254, 140, 0)),
    ("blinking egg, dead", (140, 70, 0)),
    ("inverter", (0, 0, 254)),
    ("catalyst", (192, 192, 192)),
    ("killing catalyst", (128, 128, 128)),
    ("live for births", (254, 112, 140)),
    ("live for survival", (174, 0, 168)),
    ("blinking, live for births", (0, 152, 127)),
    ("blinking, live for survival", (0, 73, 59)),
)
_BLINKS_TO = {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}
_ALWAYS_COUNTED = frozenset({1, 2, 4, 6, 8, 10, 12, 15, 16})
# The neighbours that count as live for a cell in state 0, and for one in state 1.
_COUNTED = (_ALWAYS_COUNTED | {17, 19}, _ALWAYS_COUNTED | {18, 20})
_KILLERS = frozenset({2, 3, 6, 7, 14, 16})
_EGGS = frozenset({8, 9, 12, 13, 14})
_CATALYSTS = frozenset({15, 16})


class Investigator(FixedExtension):
    looks = _LOOKS

    def next_state(self, state: int, around: Sequence[int], generation: int = 0) -> int:
        if forced := _forced(state, around):
            return forced[0]
        return self.base.table_at(generation)[self._block(state == 1, around, _COUNTED[state])]

    def reason(self, state: int, around: Sequence[int], generation: int = 0) -> str:
        if forced := _forced(state, around):
            return forced[1]
        return f"{self.base.verdict(self._block(state == 1, around, _COUNTED[state]), generation)}."

    def __str__(self) -> str:
        return f"{self._base_text}Investigator"

    @property
    def description(self) -> str:
        return f"{self.base.description}; with fixed cells that kill or give birth"

    def _branches(self, builder: TreeBuilder, generation: int) -> list[int]:
        born, survives = (self._base_tree(builder, generation, state == 1, _COUNTED[state]) for state in (0, 1))
        unhelped = self._beside(builder, 0, _CATALYSTS, rest=builder.any_state - {1})
        return [
            builder.first([self._beside(builder, 1, _EGGS), unhelped, born]),
            builder.first([self._beside(builder, 0, _KILLERS), survives]),
            *(_BLINKS_TO.get(state, state) for state in range(2, self.states)),
        ]


def _forced(state: int, around: Sequence[int]) -> tuple[int, str] | None:
    """The next state and the reason for it, where the base rule has no say."""
    if state in _BLINKS_TO:
        return _BLINKS_TO[state], "It blinks in every generation, whatever its neighbours are."
    if state > 1:
        return state, "This state never changes."
    if state == 1 and _KILLERS.intersection(around):
        return 0, "Beside a killer or an inverter, it dies."
    if state == 0 and _EGGS.intersection(around):
        return 1, "Beside an egg or an inverter, it is born."
    if state == 0 and _CATALYSTS.intersection(around) and 1 not in around:
        return 0, "Beside a catalyst and no ordinary live cell, it stays dead."
    return None
