"""The ways of colouring cells: each gives a tone for every dot on the screen, and has a legend."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_life.geometry import Rect
from tui_life.render.dots import DotLayout, DotWindow
from tui_life.render.palette import AGE_SHADES, CLEAREST_TRAIL, CROWD_SHADES, TRAIL_SHADES, Tone
from tui_life.render.states import has_own_colours
from tui_life.render.viewport import Viewport
from tui_life.rules import Rule

Counts = NDArray[np.uint32]
Tones = NDArray[np.uint16]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

# These were set by hand.
# A dot of 4 or 16 cells looks full with this many, as a measured peak would make the screen flicker.
_FULL_CROWD = {4: 3, 16: 8}
_PEAK_SAMPLE = 20_000  # dots
_FEWEST_FOR_A_PERCENTILE = 100  # dots
_PEAK_PERCENTILE = 97
_NEARBY = 2  # cells each way that count as a cell's surroundings


class Colouring(StrEnum):
    PLAIN = "plain"
    AGE = "age"
    CHANGES = "changes"
    DENSITY = "density"

    @property
    def following(self) -> "Colouring":
        order = list(Colouring)
        return order[(order.index(self) + 1) % len(order)]


class LegendEntry(NamedTuple):
    tones: Sequence[int]
    meaning: str


def legend(colouring: Colouring, rule: Rule, view: Viewport) -> list[LegendEntry]:
    """Empty where there is nothing to explain. The colours of states are explained by their names."""
    if colouring is Colouring.AGE:
        return [
            LegendEntry([Tone.AGE + AGE_SHADES - 1], "newborn"),
            LegendEntry([Tone.AGE + AGE_SHADES // 2], "young"),
            LegendEntry([Tone.AGE], "old"),
            LegendEntry([CLEAREST_TRAIL], "just died"),
        ]
    if colouring is Colouring.CHANGES:
        entries = [LegendEntry([Tone.BORN], "will be born"), LegendEntry([Tone.DYING], "will die")]
        if not has_own_colours(rule):
            entries.append(LegendEntry([Tone.STAYING], "stays"))
        return entries
    if colouring is Colouring.PLAIN and (not view.scale or has_own_colours(rule)):
        return []
    first = Tone.DENSITY if colouring is Colouring.DENSITY else Tone.SHADE
    tones = [first + thirds * (CROWD_SHADES - 1) // 3 for thirds in range(4)]
    return [LegendEntry(tones, "sparse to crowded")]


def looked_up(table: bytes, keys: Bytes) -> Bytes:
    """`table[keys]`, several times as quickly as NumPy does it, which matters at a million dots a frame."""
    translated = bytearray(keys.tobytes()).translate(table.ljust(256, b"\0"))
    return np.frombuffer(translated, np.uint8).reshape(keys.shape)


def plain(counts: Counts) -> Tones:
    tones: Tones = (counts > 0) * np.uint16(Tone.LIVE)
    return tones


def changes(now: Counts, upcoming: Counts) -> Tones:
    """Which dots gain cells in the next generation, which lose them, and which stay as they are."""
    born = upcoming > now
    dying = upcoming < now
    # Masks are multiplied and added in bytes, as choosing between arrays takes several times as long.
    tones = ((now > 0) | born) * np.uint8(Tone.STAYING)
    tones += born * np.uint8(Tone.BORN - Tone.STAYING)
    tones += dying * np.uint8(Tone.DYING - Tone.STAYING)
    wide: Tones = tones.astype(np.uint16)
    return wide


def crowding(counts: Counts, capacity: int, shades: list[int], power: float = 1) -> Bytes:
    """For each dot that is not empty, one of the shades: the last for the most crowded on the screen.

    A dot can hold `capacity` cells. A `power` below 1 lifts thin crowds, so that a lone glider still shows well.
    """
    peak = _FULL_CROWD.get(capacity) or _peak(counts)
    clipped = np.minimum(counts, np.uint32(peak))
    # The counts are scaled down to fit in a byte, so that a table can give their shades.
    shift = max(0, peak.bit_length() - 8)
    if shift:
        keys = (clipped >> shift).astype(np.uint8)
        keys = np.maximum(keys, counts > 0)  # no dot may be rounded down to empty
    else:
        keys = clipped.astype(np.uint8)
    top = peak >> shift
    table = [0]
    for key in range(1, top + 1):
        share = (key / top) ** power
        table.append(shades[ceil(share * len(shades)) - 1])
    return looked_up(bytes(table), keys)


def _peak(counts: Counts) -> int:
    """What the most crowded dots hold, leaving out a few extreme ones that would make all else faint."""
    stride = (counts.size // _PEAK_SAMPLE) | 1  # odd, so that it does not keep to the even columns
    sample = counts.reshape(-1)[::stride]
    sample = sample[sample > 0]
    if len(sample) < _FEWEST_FOR_A_PERCENTILE:
        return max(1, int(counts.max()))
    rank = len(sample) * _PEAK_PERCENTILE // 100
    return int(np.partition(sample, rank)[rank])


def in_blocks(counts: Counts, layout: DotLayout) -> Counts:
    """Each dot with the cells of its whole block of 2x2 points."""
    block_of_row, rows = layout.down.pairs()
    block_of_column, columns = layout.across.pairs()
    capped = np.minimum(counts, np.uint32(2**30 - 1))  # so that the sum of four fits
    row_sums = capped[rows[0::2]] + capped[rows[1::2]]
    block_sums = row_sums[:, columns[0::2]] + row_sums[:, columns[1::2]]
    by_dot: Counts = block_sums[:, block_of_column][block_of_row]
    return by_dot


def surroundings(counts: Counts, shades: list[int]) -> Bytes:
    """For each live cell, a shade that says how many others are near it."""
    height, width = counts.shape
    side = 2 * _NEARBY + 1
    padded = np.pad(counts.astype(np.uint8), _NEARBY)
    # The square around each cell is summed first down and then across.
    columns = sum((padded[y : y + height] for y in range(1, side)), padded[:height])
    near = sum((columns[:, x : x + width] for x in range(1, side)), columns[:, :width])

    full = side * side // 2  # the count that gets the last shade
    table = [0]
    for count in range(1, side * side + 1):
        table.append(shades[min(count, full) * len(shades) // (full + 1)])
    return looked_up(bytes(table), near * (counts > 0))


# The age of a dot is one byte, so that tables can give its next age and its tone:
#
#   0                   a dot with no past
#   1 to _OLD           a live dot, and the generations for which it has been alive
#   _TRAIL_START + n    a dot that died n generations ago, until n is _FADED
#
# The tables of next ages are indexed by the last age, plus _ALIVE_NOW if the dot is alive now.
_AGE_STEPS = (2, 3, 5, 8, 14, 26, 48)  # the ages at which a cell takes its next shade, set by hand
_OLD = _AGE_STEPS[-1]
_TRAIL_START = 64
_FADED = 3 * TRAIL_SHADES
_ALIVE_NOW = 128


def _age_after_a_step(key: int) -> int:
    age = key % _ALIVE_NOW
    was_alive = 0 < age <= _OLD
    if key >= _ALIVE_NOW:
        return min(age + 1, _OLD) if was_alive else 1
    if was_alive:
        return _TRAIL_START + 1
    is_fading = _TRAIL_START < age < _TRAIL_START + _FADED
    return age + 1 if is_fading else 0


def _age_after_an_edit(key: int) -> int:
    """No time has passed, and an erased cell leaves no trail."""
    age = key % _ALIVE_NOW
    if key >= _ALIVE_NOW:
        return age if 0 < age <= _OLD else 1
    return age if age > _TRAIL_START else 0


def _tone_of_age(age: int) -> int:
    if age == 0:
        return Tone.BACKGROUND
    if age <= _TRAIL_START:
        newborn = Tone.AGE + AGE_SHADES - 1
        return newborn - bisect_right(_AGE_STEPS, age)
    generations_fading = age - _TRAIL_START - 1
    return CLEAREST_TRAIL - generations_fading * TRAIL_SHADES // _FADED


_AFTER_A_STEP = bytes(map(_age_after_a_step, range(2 * _ALIVE_NOW)))
_AFTER_AN_EDIT = bytes(map(_age_after_an_edit, range(2 * _ALIVE_NOW)))
_TONES_BY_AGE = bytes(map(_tone_of_age, range(_TRAIL_START + _FADED + 1)))
_FEW_SHADES = {  # for each tone of an age or a trail, the one that stands for it
    **{Tone.AGE + shade: Tone.AGE + kept for shade, kept in enumerate((0, 0, 0, 4, 4, 4, 7, 7))},
    **{Tone.TRAIL + shade: Tone.TRAIL + kept for shade, kept in enumerate((1, 1, 1, 4, 4, 4))},
}
_FEW_TONES_BY_AGE = bytes(_FEW_SHADES.get(tone, tone) for tone in _TONES_BY_AGE)


class Ages:
    """For how many of the generations shown each dot has been alive, or dead.

    Only the screen is remembered, so ages cost the same in a world of any size.
    """

    def __init__(self) -> None:
        self._ages: Bytes = np.zeros((1, 1), np.uint8)
        self._window: DotWindow | None = None
        self._generation = 0

    def tones(self, alive: Mask, window: DotWindow, generation: int, *, few_shades: bool = False) -> Tones:
        """Takes in the next frame, and gives its tones."""
        keys = self._carried_to(window, generation)
        keys |= alive * np.uint8(_ALIVE_NOW)
        next_ages = _AFTER_A_STEP if generation > self._generation else _AFTER_AN_EDIT
        self._ages = looked_up(next_ages, keys)
        self._window = window
        self._generation = generation
        tones_by_age = _FEW_TONES_BY_AGE if few_shades else _TONES_BY_AGE
        return looked_up(tones_by_age, self._ages).astype(np.uint16)

    def _carried_to(self, window: DotWindow, generation: int) -> Bytes:
        """The ages of the last frame, at their places in this one. Zooming and going back forget them."""
        ages = np.zeros((window.dots.height, window.dots.width), np.uint8)
        before = self._window
        if before is None or before.scale != window.scale or generation < self._generation:
            return ages
        if shared := before.dots & window.dots:
            ages[_part(shared, window.dots)] = self._ages[_part(shared, before.dots)]
        return ages


def _part(inner: Rect, outer: Rect) -> tuple[slice, slice]:
    """The rows and columns of a rectangle, in an array of a larger one."""
    within = inner.moved(-outer.x, -outer.y)
    return slice(within.y, within.bottom), slice(within.x, within.right)
