"""Larger than Life: birth and survival by a count over a wide neighbourhood, which is a picture of weights."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tui_life.geometry import Cell
from tui_life.rules.decision_tree import DecisionTree
from tui_life.rules.errors import RuleError
from tui_life.rules.families.family import FATES, Family
from tui_life.rules.families.generations import aged, fading_names, fading_reason
from tui_life.rules.grid import Grid
from tui_life.rules.symmetry import Symmetry
from tui_life.text import counted

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Weights = NDArray[np.int32]

# The name of each, and the weight at (x, y) for range r. The coordinates are arrays, and lie within the
# range.
SHAPES: dict[str, tuple[str, Callable[[Any, Any, int], Any]]] = {
    "M": ("square", lambda x, y, r: abs(x) <= r),
    "N": ("diamond", lambda x, y, r: abs(x) + abs(y) <= r),
    "C": ("circle", lambda x, y, r: x * x + y * y <= r * r + r),
    "2": ("circle", lambda x, y, r: x * x + y * y <= r * r),
    "B": ("checkerboard", lambda x, y, r: (x + y) % 2 == 1),
    "D": ("checkerboard", lambda x, y, r: (x + y) % 2 == 0),
    "+": ("cross", lambda x, y, r: x * y == 0),
    "X": ("saltire", lambda x, y, r: abs(x) == abs(y)),
    "*": ("star", lambda x, y, r: (x * y == 0) | (abs(x) == abs(y))),
    "#": ("hash sign", lambda x, y, r: (abs(x) == 1) | (abs(y) == 1)),
    "H": ("hexagon", lambda x, y, r: abs(x - y) <= r),
    "A": ("asterisk", lambda x, y, r: (x * y == 0) | (x == y)),
    "3": ("tripod", lambda x, y, r: ((x * y == 0) & (x + y < 0)) | ((x == y) & (x > 0))),
    "G": ("Gaussian square", lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y))),
    "L": ("patch of triangles", lambda x, y, r: abs(x) <= 2 * r - abs(y) + (y < 0)),
}
CUSTOM, WEIGHTED = "@", "W"


def weights_of(kind: str, digits: str, radius: int) -> Weights:
    """A picture with the cell in its centre.

    Only a Gaussian or weighted neighbourhood gives that cell a weight.
    """
    import numpy as np  # Life itself starts without it.

    side = 2 * radius + 1
    if kind == CUSTOM:
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits), np.uint8))
        return np.insert(bits, len(bits) // 2, 0).astype(np.int32).reshape(side, side)
    if kind == WEIGHTED:
        # A weight is one hexadecimal digit or two. Its highest bit is its sign.
        one_digit_each = len(digits) == side * side
        two_digits_each = "0" + "0".join(digits) if one_digit_each else digits
        values = np.frombuffer(bytes.fromhex(two_digits_each), np.uint8).astype(np.int32)
        sign = 8 if one_digit_each else 128
        return np.where(values < sign, values, sign - values).astype(np.int32).reshape(side, side)
    across = 2 * radius if kind == "L" else radius
    y, x = np.mgrid[-radius : radius + 1, -across : across + 1]
    _, weight_at = SHAPES[kind]
    weights: Weights = weight_at(x, y, radius).astype(np.int32)
    if kind != "G":
        weights[radius, across] = 0
    return weights


CountRanges = tuple[tuple[int, int], ...]
"""The least and the most of each run of counts, ascending, with a gap between each run and the next."""


@dataclass(frozen=True)
class LargerThanLife(Family):
    """The fields are those of the notation with lists, as in R2,C2,S6-9,11,B7-8,NN."""

    radius: int
    state_count: int
    survivals: CountRanges
    births: CountRanges
    kind: str = "M"
    digits: str = ""
    """The hexadecimal picture of a custom or weighted neighbourhood."""
    state_digits: str = ""
    """A hexadecimal weight for each state. Without them, only state 1 counts."""
    tiling: str = ""
    """H or L, if a custom or weighted neighbourhood is meant for hexagons or for triangles."""
    middle: int | None = field(default=None, compare=False)
    """The M of a rule that was typed in the older notation.

    It is written back so, for programs that know no other.
    """

    def next_state(self, state: int, around: Sequence[int], generation: int = 0) -> int:
        births, survivals = self.ranges_at(generation)
        lives = _holds(survivals if state == 1 else births, self._count(state, around))
        return aged(state, self.states, lives)

    def reason(self, state: int, around: Sequence[int], generation: int = 0) -> str:
        if state > 1:
            return fading_reason(state, self.states)
        count = self._count(state, around)
        seen = f"a weighted count of {count:,}" if self._is_weighted else counted(count, "live neighbour")
        lives = self.next_state(state, around, generation) == 1
        fate = FATES[state][1 if lives else 0]
        event = "survival" if state else "birth"
        return f"With {seen}, it {fate}; {event} takes {_in_words(self.ranges_at(generation)[state])}."

    def _count(self, state: int, around: Sequence[int]) -> int:
        worth = self.state_weights
        weighted = zip(self._neighbour_weights, around, strict=True)
        others = sum(weight * worth[other] for weight, other in weighted)
        return others + self._own_weight * worth[state]

    def tree_at(self, generation: int) -> DecisionTree:
        raise TypeError("Larger than Life has too many neighbours for a decision tree")

    def ranges_at(self, generation: int) -> tuple[CountRanges, CountRanges]:
        """The counts for birth and for survival, for the cells that a world holds (see `LifeLike.table_at`)."""
        return self._shown_ranges[generation & 1]

    @cached_property
    def _shown_ranges(self) -> list[tuple[CountRanges, CountRanges]]:
        if not self.has_b0:
            return [(self.births, self.survivals)] * 2

        def others(ranges: CountRanges) -> CountRanges:
            """The counts that are in none of the ranges."""
            edges = [self.counts.start - 1, *(edge for pair in ranges for edge in pair), self.counts.stop]
            return tuple((a + 1, b - 1) for a, b in zip(edges[::2], edges[1::2], strict=True) if a + 1 < b)

        def counted_from_full(ranges: CountRanges) -> CountRanges:
            """The same ranges, when it is the dead cells among live ones that are counted."""
            both = self.count_among(0) + self.count_among(1)
            return tuple((both - most, both - least) for least, most in reversed(ranges))

        on_live = counted_from_full(self.survivals), counted_from_full(self.births)
        if self.strobes:
            return [(others(self.births), others(self.survivals)), on_live]
        return [(others(on_live[0]), others(on_live[1]))] * 2

    @cached_property
    def has_b0(self) -> bool:
        return _holds(self.births, self.count_among(0))

    @cached_property
    def strobes(self) -> bool:
        return self.has_b0 and not _holds(self.survivals, self.count_among(1))

    @cached_property
    def weights(self) -> Weights:
        """What each cell adds to the count of the one in the centre, by row and column, for an unflipped cell."""
        return weights_of(self.kind, self.digits, self.radius)

    @cached_property
    def state_weights(self) -> tuple[int, ...]:
        return tuple(int(digit, 16) for digit in self.state_digits or "01".ljust(self.states, "0"))

    @cached_property
    def counts(self) -> range:
        """All that the count can be."""
        most = max(self.state_weights)
        negative, positive = int(self.weights.clip(None, 0).sum()), int(self.weights.clip(0).sum())
        return range(most * negative, most * positive + 1)

    def count_among(self, state: int) -> int:
        """The count where every cell has this state."""
        return int(self.weights.sum()) * self.state_weights[state]

    @cached_property
    def _own_weight(self) -> int:
        return int(self.weights[self.radius, self.reach])

    @cached_property
    def neighbours(self) -> tuple[Cell, ...]:
        rows, columns = self.weights.nonzero()
        cells = zip((columns - self.reach).tolist(), (rows - self.radius).tolist(), strict=True)
        return tuple(cell for cell in cells if cell != (0, 0))

    @cached_property
    def _neighbour_weights(self) -> list[int]:
        rows = self.weights.tolist()
        return [rows[y + self.radius][x + self.reach] for x, y in self.neighbours]

    @property
    def reach(self) -> int:
        return 2 * self.radius if self.kind == "L" else self.radius

    @property
    def hexagonal(self) -> bool:
        return self.kind in "HA3" or self.tiling == "H"

    @property
    def checkered(self) -> bool:
        return "L" in (self.kind, self.tiling)

    def is_unchanged_by(self, symmetry: Symmetry) -> bool:
        if self.checkered and symmetry.b:
            return False
        rows, columns = self.weights.nonzero()
        x, y = columns - self.reach, rows - self.radius
        x, y = symmetry.a * x + symmetry.b * y, symmetry.c * x + symmetry.d * y
        if (abs(x) > self.reach).any() or (abs(y) > self.radius).any():
            return False
        return bool((self.weights[y + self.radius, x + self.reach] == self.weights[rows, columns]).all())

    @property
    def least_grid_side(self) -> int:
        """As in Golly. A patch of triangles reaches twice its range sideways, and that counts for the height too."""
        return 2 * self.reach

    def fitted(self, grid: Grid) -> Grid:
        if grid.kind not in "PT" or grid.shift_x or grid.shift_y:
            raise RuleError("Larger than Life runs on a plane or a torus with no shift, as in :P200,100 or :T200,100")
        return Grid(grid.kind, max(grid.width, self.least_grid_side), max(grid.height, self.least_grid_side))

    @cached_property
    def state_names(self) -> tuple[str, ...]:
        return fading_names(self.state_count)

    @property
    def ages(self) -> bool:
        return self.states > 2

    @property
    def _is_weighted(self) -> bool:
        return self.kind in ("G", WEIGHTED)

    @property
    def description(self) -> str:
        shape = {CUSTOM: "custom shape", WEIGHTED: "weighted square"}.get(self.kind) or SHAPES[self.kind][0]
        fades = f"; fades for {counted(self.states - 2, 'generation')}" if self.ages else ""
        counts = f"born with {_in_words(self.births)}; survives with {_in_words(self.survivals)}"
        article = "an" if shape.startswith("a") else "a"
        return f"In {article} {shape} of range {self.radius}: {counts}{fades}"

    @property
    def standard_text(self) -> str:
        return str(replace(self, middle=None))

    def __str__(self) -> str:
        state_digits = f",{self.state_digits}" if self.state_digits else ""
        shape = f",N{self.kind}{self.digits}{state_digits}{self.tiling}"
        if self.middle is None:
            counts = f"S{_listed(self.survivals, '-', ',')},B{_listed(self.births, '-', ',')}"
            return f"R{self.radius},C{self.states},{counts}{shape if self.kind != 'M' else ''}"
        (least, most), (first, last) = self.survivals[0], self.births[0]
        counts = f"S{least + self.middle}..{most + self.middle},B{first}..{last}"
        return f"R{self.radius},C{self.states if self.ages else 0},M{self.middle},{counts}{shape}"


def _holds(ranges: CountRanges, count: int) -> bool:
    return any(least <= count <= most for least, most in ranges)


def _listed(ranges: CountRanges, dash: str, comma: str) -> str:
    return comma.join(f"{least}{dash}{most}" if least < most else str(least) for least, most in ranges)


def _in_words(ranges: CountRanges) -> str:
    if not ranges:
        return "no count"
    first_few = _listed(ranges[:5], " to ", ", ")
    return f"{first_few} and more" if len(ranges) > 5 else first_few
