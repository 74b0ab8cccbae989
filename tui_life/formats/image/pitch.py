"""Finds how far apart the cells of a drawn board may be. That distance is the pitch, and need not be a whole number.

A board changes colour only near the sides of its cells, where there may be lines, gaps or rounded corners:

    |.####.|......|.####.|
    ^^    ^^^    ^^^    ^^   the edges: columns that differ from the one before

Edges that repeat with some pitch make a peak in their Fourier transform, so only the peaks need be tried. Divided by
the right pitch, all edges leave remainders that lie close together. The rest of it is a cell's plain middle.
The limits in this module were set by hand.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tui_life.formats.image.paper import Greys

Indices = NDArray[np.intp]
Floats = NDArray[np.float64]

_FINENESS = 16  # the pitches that are tried drift apart by one part in this many of a cell, over the whole image
_LEAST_PEAK = 0.2  # where 1 would be edges that all leave the same remainder
_MOST_PEAKS = 1500
_LEAST_MIDDLE = 1.2  # pixels
_LEAST_SHARE = 0.34  # of the pitch, for the middle
_OBLONG_PENALTY = 0.03  # both are counted as shares of the pitch
_WHOLE_NUMBER_BONUS = 0.005


@dataclass(frozen=True)
class Ruling:
    """Where the cells lie along one axis: the middle of one starts at pixel `start`, and is `middle` pixels long."""

    pitch: float
    start: float
    middle: float
    drawn: range
    """From the first edge to the last."""

    @property
    def share(self) -> float:
        """How much of the pitch is plain. Rounding to pixels blurs one, so no board has more than the rest."""
        return min(self.middle, self.pitch - 1) / self.pitch

    def centres(self, length: int) -> Floats:
        first = min((self.start + self.middle / 2) % self.pitch, length - 1)
        end = length - 0.001  # rounding must not put the last one outside the image
        return np.arange(first, end, self.pitch, dtype=np.float64)

    def ends_with_a_cell(self, length: int) -> bool:
        """Whether both ends of the image lie between cells."""
        return all(not 1 < (end - self.start) % self.pitch < self.middle - 1 for end in (0, length))


def edge_counts(greys: Greys, step: int) -> list[Indices]:
    """How many pixels of each row, and then of each column, differ from the one before by more than `step`."""
    counts = []
    for axis, (later, earlier) in enumerate([(greys[1:], greys[:-1]), (greys[:, 1:], greys[:, :-1])]):
        differs = np.maximum(later, earlier) - np.minimum(later, earlier) > step
        count = differs.view(np.uint8).sum(axis=1 - axis, dtype=np.uint16)  # small types sum fastest
        counts.append(np.append(0, count))
    return counts


def rulings(counts: list[Indices]) -> list[tuple[Ruling, Ruling]]:
    """The ways, down and across, in which all edges lie between cells. Those with the plainest cells come first."""
    pitches = _likely_pitches(counts)
    down, across = (_fitted(np.flatnonzero(count), pitches) for count in counts)
    found = [(down[pitch], across[pitch]) for pitch in down if pitch in across]
    if down and across and all(np.count_nonzero(count) > 3 for count in counts):  # the cells may be oblong
        plainest_down = max(down.values(), key=lambda ruling: ruling.share)
        plainest_across = max(across.values(), key=lambda ruling: ruling.share)
        found.append((plainest_down, plainest_across))
    return sorted(found, key=_plainness, reverse=True)


def _plainness(pair: tuple[Ruling, Ruling]) -> float:
    """Of two that fit about as well, a whole number is likelier than a fraction, and a square than an oblong."""
    down, across = pair
    share = min(down.share, across.share)
    if down.pitch != across.pitch:
        return share - _OBLONG_PENALTY
    return share + _WHOLE_NUMBER_BONUS if down.pitch.is_integer() else share


def is_regular(weights: Floats) -> bool:
    """Whether edges of these weights repeat with some pitch.

    This is Rayleigh's test: for edges at random, their number times the square of the strength is near 1. Edges of
    unequal weights count as fewer. A nearly perfect repeat needs less evidence than a rough one.
    """
    pitches, strengths = _spectrum(weights, len(weights))
    strength = strengths[(pitches > 2.5) & (pitches < len(weights) / 4)].max(initial=0)
    edges = weights.sum() ** 2 / max(weights @ weights, 1)
    least_evidence = 5 if strength > 0.95 else 9
    return bool(strength > 0.45 and strength**2 * edges > least_evidence)


def _spectrum(weights: NDArray[np.generic], length: int) -> tuple[Floats, Floats]:
    """Pitches from 2 pixels up, and for each how well the weights repeat with it, from 0 to 1."""
    size = _FINENESS << length.bit_length()
    strengths = np.abs(np.fft.rfft(weights.astype(np.float64), size))
    return size / np.arange(1, len(strengths)), strengths[1:] / max(strengths[0], 1)


def _likely_pitches(counts: list[Indices]) -> Floats:
    lengths = [len(count) for count in counts]
    pitches, down = _spectrum(counts[0], max(lengths))
    _, across = _spectrum(counts[1], max(lengths))
    likely = [np.array([2.0])]
    for strengths in (down + across) / 2, down, across:
        inner = strengths[1:-1]
        is_peak = (inner > _LEAST_PEAK) & (inner >= strengths[:-2]) & (inner > strengths[2:])
        peaks = 1 + np.flatnonzero(is_peak)
        strongest_first = peaks[np.argsort(-strengths[peaks])]
        likely.append(pitches[strongest_first[: _MOST_PEAKS // 3]])
    found = np.concatenate(likely)
    found = np.concatenate([found, found.round(), 2 * found.round()])  # lines as wide as the cells hide their peak
    return np.unique(found[found <= min(lengths)])


def _fitted(edges: Indices, pitches: Floats) -> dict[float, Ruling]:
    """For each pitch that leaves one, the longest stretch of a cell that has no edge."""
    edges = edges if edges.size else np.zeros(1, np.intp)
    remainders = np.sort(edges % pitches[:, None], axis=1)
    gaps = np.diff(remainders, axis=1, append=remainders[:, :1] + pitches[:, None])
    middles = gaps.max(axis=1)
    starts = remainders[np.arange(len(pitches)), gaps.argmax(axis=1)]
    fits = middles >= np.maximum(_LEAST_MIDDLE, _LEAST_SHARE * pitches)
    found = zip(pitches[fits].tolist(), starts[fits].tolist(), middles[fits].tolist(), strict=True)
    drawn = range(edges[0], edges[-1])
    return {pitch: Ruling(pitch, start, middle, drawn) for pitch, start, middle in found}
