"""The ways of colouring cells: each gives a tone for every dot on the screen."""

from enum import StrEnum
from math import ceil

import numpy as np
from numpy.typing import NDArray

from tui_life.geometry import Rect
from tui_life.render.dots import DotLayout, DotWindow
from tui_life.render.palette import AGE_SHADES, TRAIL_SHADES, Tone

Counts = NDArray[np.uint32]
Tones = NDArray[np.uint16]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

# A dot of 4 or 16 cells looks full with this many, as a measured peak would make the screen flicker.
_FULL_CROWD = {4: 3, 16: 8}
_PEAK_SAMPLE = 20_000  # dots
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


def looked_up(table: bytes, keys: Bytes) -> Bytes:
    """`table[keys]`, several times as quickly as NumPy does it, which matters at a million dots a frame."""
    return np.frombuffer(bytearray(keys.tobytes()).translate(table.ljust(256, b"\0")), np.uint8).reshape(keys.shape)


def plain(counts: Counts) -> Tones:
    tones: Tones = (counts > 0) * np.uint16(Tone.LIVE)
    return tones


def changes(now: Counts, upcoming: Counts) -> Tones:
    """Which dots gain cells in the next generation, which lose them, and which stay as they are."""
    born, dying = upcoming > now, upcoming < now
    tones = ((now > 0) | born) * np.uint8(Tone.STAYING)
    tones += born * np.uint8(Tone.BORN - Tone.STAYING) + dying * np.uint8(Tone.DYING - Tone.STAYING)
    wide: Tones = tones.astype(np.uint16)
    return wide


def crowding(counts: Counts, capacity: int, shades: list[int], power: float = 1) -> Bytes:
    """For each dot that is not empty, one of the shades: the last for the most crowded on the screen.

    A dot can hold `capacity` cells. A `power` below 1 lifts thin crowds, so that a lone glider still shows well.
    """
    peak = _FULL_CROWD.get(capacity) or _peak(counts)
    shift = max(0, peak.bit_length() - 8)
    clipped = np.minimum(counts, np.uint32(peak))
    keys = np.maximum((clipped >> shift).astype(np.uint8), counts > 0) if shift else clipped.astype(np.uint8)
    top = peak >> shift
    table = [0, *(shades[ceil((key / top) ** power * len(shades)) - 1] for key in range(1, top + 1))]
    return looked_up(bytes(table), keys)


def _peak(counts: Counts) -> int:
    """What the most crowded dots hold, leaving out a few extreme ones that would make all else faint."""
    sample = counts.reshape(-1)[:: counts.size // _PEAK_SAMPLE | 1]
    sample = sample[sample > 0]
    if len(sample) < 100:
        return max(1, int(counts.max()))
    rank = len(sample) * 97 // 100
    return int(np.partition(sample, rank)[rank])


def in_blocks(counts: Counts, layout: DotLayout) -> Counts:
    """Each dot with the cells of its whole block of 2x2 points."""
    (row_of_dot, rows), (column_of_dot, columns) = layout.down.pairs(), layout.across.pairs()
    capped = np.minimum(counts, np.uint32(2**30 - 1))
    sums = capped[rows[0::2]] + capped[rows[1::2]]
    blocks: Counts = (sums[:, columns[0::2]] + sums[:, columns[1::2]])[:, column_of_dot][row_of_dot]
    return blocks


def surroundings(counts: Counts, shades: list[int]) -> Bytes:
    """For each live cell, a shade that says how many others are near it."""
    (height, width), side = counts.shape, 2 * _NEARBY + 1
    padded = np.pad(counts.astype(np.uint8), _NEARBY)
    rows = sum((padded[y : y + height] for y in range(1, side)), padded[:height])
    near = sum((rows[:, x : x + width] for x in range(1, side)), rows[:, :width])
    full = side * side // 2
    table = [0, *(shades[min(count, full) * len(shades) // (full + 1)] for count in range(1, side * side + 1))]
    return looked_up(bytes(table), near * (counts > 0))


# An age is one byte. It is 0 for a dot with no past, 1 to _OLD for a live one, and for one that has died it is
# _TRAIL_START plus the generations since then. The tables that give the next age are indexed by the last one, plus
# _ALIVE_NOW if the dot is alive now.
_AGE_STEPS = (2, 3, 5, 8, 14, 26, 48)
_OLD, _FADED, _TRAIL_START, _ALIVE_NOW = _AGE_STEPS[-1], 3 * TRAIL_SHADES, 64, 128
_AFTER_A_STEP = bytes(
    [
        _TRAIL_START + 1 if 0 < age <= _OLD else age + 1 if _TRAIL_START < age < _TRAIL_START + _FADED else 0
        for age in range(_ALIVE_NOW)
    ]
    + [min(age + 1, _OLD) if age <= _OLD else 1 for age in range(_ALIVE_NOW)]
)
_AFTER_AN_EDIT = bytes(  # an erased cell leaves no trail
    [age if age > _TRAIL_START else 0 for age in range(_ALIVE_NOW)]
    + [age if 0 < age <= _OLD else 1 for age in range(_ALIVE_NOW)]
)
_TONES_BY_AGE = bytes(
    [0, *(Tone.AGE + AGE_SHADES - 1 - sum(age >= step for step in _AGE_STEPS) for age in range(1, _TRAIL_START + 1))]
    + [Tone.LIVE - 1 - since * TRAIL_SHADES // _FADED for since in range(_FADED)]
)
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
        table = _AFTER_A_STEP if generation > self._generation else _AFTER_AN_EDIT
        self._ages = looked_up(table, self._carried_to(window, generation) | alive * np.uint8(_ALIVE_NOW))
        self._window, self._generation = window, generation
        return looked_up(_FEW_TONES_BY_AGE if few_shades else _TONES_BY_AGE, self._ages).astype(np.uint16)

    def _carried_to(self, window: DotWindow, generation: int) -> Bytes:
        """The ages of the last frame, at their places in this one."""
        ages = np.zeros((window.dots.height, window.dots.width), np.uint8)
        before = self._window
        comparable = before and before.scale == window.scale and generation >= self._generation
        if before and comparable and (shared := before.dots & window.dots):
            ages[_part(shared, window.dots)] = self._ages[_part(shared, before.dots)]
        return ages


def _part(inner: Rect, outer: Rect) -> tuple[slice, slice]:
    return slice(inner.y - outer.y, inner.bottom - outer.y), slice(inner.x - outer.x, inner.right - outer.x)
