"""History and Super: a Life-like rule on the odd states, with trails, marks, labels and walls kept in the rest."""

from collections.abc import Sequence, Set
from functools import cached_property

from tui_life.rules.decision_tree import TreeBuilder
from tui_life.rules.families.extension import FixedExtension

WALL = 6
ENVELOPE = (2, 10, 12)
"""The states that a live cell leaves behind under History and Super."""

# The name of each state of Super, and the colour that Golly gives it. History has the first seven.
_LOOKS = (
    ("dead", (48, 48, 48)),
    ("live", (0, 255, 0)),
    ("once live", (0, 0, 160)),
    ("marked live", (255, 216, 255)),
    ("marked dead", (255, 0, 0)),
    ("live at start", (255, 255, 0)),
    ("wall", (96, 96, 96)),
    ("trail's end, live", (255, 105, 180)),
    ("trail's end, dead", (128, 0, 128)),
    ("blue live", (0, 191, 255)),
    ("blue trail", (0, 64, 128)),
    ("turquoise live", (64, 224, 208)),
    ("turquoise trail", (0, 128, 64)),
    ("white live", (255, 255, 255)),
    ("vanishing label", (255, 99, 71)),
    ("salmon live", (250, 128, 114)),
    ("erasable label", (219, 112, 147)),
    ("orange live", (255, 165, 0)),
    ("cycling label 1", (245, 222, 179)),
    ("cyan live", (0, 255, 255)),
    ("cycling label 2", (192, 192, 192)),
    ("lime live", (192, 255, 128)),
    ("cycling label 3", (255, 182, 193)),
    ("mint live", (0, 255, 127)),
    ("hidden label", (1, 1, 1)),
    ("rose live", (255, 0, 127)),
)
_HISTORY_COLOURS = {2: (0, 0, 128), 3: (216, 255, 216)}
_LIVE = frozenset(range(1, 26, 2))
_DEAD = frozenset(range(0, 26, 2))
_WITHOUT_TRAIL = frozenset(range(13, 26, 2))
_CLEARED_BY_WALL = frozenset({7, 8, *range(13, 26)})
_BORN_ON = {4: 3, 8: 7}  # a cell that is born on a mark keeps it
# The sets of live neighbours that pass their colour on to a newborn cell.
_INHERITED = {
    **{frozenset({state}): state for state in (9, 11, *_WITHOUT_TRAIL)},
    **{frozenset({3, state}): state for state in _WITHOUT_TRAIL},
    **{frozenset({7, state}): state for state in (9, 11)},
}
# What a label turns into, and beside which states.
_LABEL_CHANGES = {
    14: (0, _LIVE | _DEAD),
    16: (14, _LIVE | {14}),
    18: (22, frozenset({22})),
    20: (18, frozenset({18})),
    22: (20, frozenset({20})),
    24: (18, _LIVE | {14, 18}),
}


class Marked(FixedExtension):
    """History is Super with only its first seven states, so this one definition serves both."""

    def next_state(self, state: int, around: Sequence[int], generation: int = 0) -> int:
        if state == WALL:
            return WALL
        if WALL in around and state in _CLEARED_BY_WALL:
            return 0
        lives = self.base.table_at(generation)[self._block(state in _LIVE, around, _LIVE)]
        if state in _LIVE:
            return state if lives and WALL not in around else _after_death(state)
        if lives:
            return _BORN_ON.get(state) or _newborn(_LIVE.intersection(around))
        changed, beside = _LABEL_CHANGES.get(state, (state, frozenset()))
        return changed if beside.intersection(around) else state

    def reason(self, state: int, around: Sequence[int], generation: int = 0) -> str:
        if state == WALL:
            return "A wall never changes."
        if WALL in around and state in _LIVE | _CLEARED_BY_WALL:
            verdict = f"Beside a wall, it {'dies' if state in _LIVE else 'is cleared'}"
        else:
            verdict = self.base.verdict(self._block(state in _LIVE, around, _LIVE), generation)
        result = self.next_state(state, around, generation)
        if result in (0, 1, state):
            return f"{verdict}."
        return f'{verdict}, and becomes "{self.state_names[result]}".'

    @cached_property
    def live_states(self) -> frozenset[int]:
        return frozenset(range(1, self.states, 2))

    def _branches(self, builder: TreeBuilder, generation: int) -> list[int]:
        born, survives = (self._base_tree(builder, generation, is_live, _LIVE) for is_live in (False, True))
        inherited = [
            self._beside(builder, state, *({parent} for parent in parents), rest=_DEAD | parents)
            for parents, state in _INHERITED.items()
            if state < self.states
        ]
        without_trail = self._beside(builder, 13, _WITHOUT_TRAIL | {7}, rest=_DEAD | _WITHOUT_TRAIL | {7})
        newborn = builder.first([*inherited, without_trail, 1])

        def branch(state: int) -> int:
            if state in _LIVE:
                tree = builder.choose(survives, _after_death(state), state)
            else:
                changed, beside = _LABEL_CHANGES.get(state, (state, frozenset()))
                stays_dead = builder.first([self._beside(builder, changed, beside), state])
                tree = builder.choose(born, stays_dead, _BORN_ON.get(state, newborn))
            if state in _LIVE | _CLEARED_BY_WALL:
                by_wall = 0 if state in _CLEARED_BY_WALL else _after_death(state)
                return builder.first([self._beside(builder, by_wall, {WALL}), tree])
            return tree

        return [WALL if state == WALL else branch(state) for state in range(self.states)]


class History(Marked):
    looks = tuple(
        (name, _HISTORY_COLOURS.get(state, colour)) for state, (name, colour) in enumerate(_LOOKS[: WALL + 1])
    )

    def __str__(self) -> str:
        return f"{self._base_text}History"

    @property
    def description(self) -> str:
        return f"{self.base.description}; shows where cells have been"


class Super(Marked):
    looks = _LOOKS

    def __str__(self) -> str:
        return f"{self._base_text}Super"

    @property
    def description(self) -> str:
        return f"{self.base.description}; with coloured cells, trails and labels"


def _after_death(state: int) -> int:
    if state in _WITHOUT_TRAIL:
        return 0
    return 4 if state == 5 else state + 1


def _newborn(parents: Set[int]) -> int:
    """The state of a cell that is born beside these live states.

    `Marked._branches` says the same as a tree.
    """
    if frozenset(parents) in _INHERITED:
        return _INHERITED[frozenset(parents)]
    return 13 if parents <= _WITHOUT_TRAIL | {7} else 1
