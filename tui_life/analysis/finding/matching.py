"""Looks for the forms of a piece in the distinct windows of a world."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_life.analysis.budget import Runner
from tui_life.analysis.finding.forms import Numbers, PieceForm, grid_parity
from tui_life.analysis.finding.windows import BYTES_PER_DRAWN_CELL, Windows
from tui_life.analysis.memory import check_room, room_for
from tui_life.analysis.objects.seams import tiles_the_plane
from tui_life.rules import Rule

_CELLS_DRAWN_AT_ONCE = 2**22
_BYTES_PER_HIT = 100
_CELLS_IN_A_COMPARISON = 4_000  # for fewer, a call into NumPy costs more than the comparing
_ALWAYS_TOUCHING = ((-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1))  # squares, hexagons and triangles alike
_IN_THE_WAY = -1  # the state of a cell that may touch a piece, but cannot be a part of it


class Hits(NamedTuple):
    """For each match, in order of place: the window, the anchor's place in it, and the number of the form."""

    windows: Numbers
    xs: Numbers
    ys: Numbers
    forms: Numbers


def matched(windows: Windows, forms: Sequence[PieceForm], rule: Rule, runner: Runner) -> Hits:
    """The first world of the windows is the one to search. On a grid, the second is what is seen beyond its edges."""
    side, found = windows.side, [np.zeros((2, 0), np.int64)]
    cells_at_once, hit_count = min(_CELLS_DRAWN_AT_ONCE, room_for(BYTES_PER_DRAWN_CELL)), 0
    at_once = min(len(windows), max(1, cells_at_once // side**2))
    canvas, alike = np.zeros(at_once * side**2, np.int16), _by_surroundings(forms, rule)
    for start in range(0, len(windows), at_once):
        drawn, states = windows.cells(0, start, start + at_once)
        canvas[drawn] = states
        anchors = drawn[((drawn - side // 4) % side < side // 2) & ((drawn // side - side // 4) % side < side // 2)]
        if rule.grid:
            beyond, states = windows.cells(1, start, start + at_once)
            canvas[beyond], drawn = states if tiles_the_plane(rule.grid) else _IN_THE_WAY, np.r_[drawn, beyond]
        codes = (anchors + anchors // side + grid_parity(rule)) % 2 * rule.family.checkered
        for dx, dy in _ALWAYS_TOUCHING:
            codes = 2 * codes + (canvas[anchors + dy * side + dx] != 0)
        for code, numbers in alike.items():
            candidates = anchors[codes == code]
            for number in numbers if len(candidates) else ():
                runner.check()
                places = _matching(canvas, side, candidates, forms[number]) + start * side**2
                found.append(np.stack([places, np.full_like(places, number)]))
                hit_count += len(places)
                check_room(hit_count, _BYTES_PER_HIT, "occurrences to keep")
        canvas[drawn] = 0
    hits = np.concatenate(found, axis=1)
    places, which = hits[:, np.argsort(hits[0], kind="stable")]
    return Hits(places // side**2, places % side, places // side % side, which)


def _by_surroundings(forms: Sequence[PieceForm], rule: Rule) -> dict[int, list[int]]:
    """The forms by which cells beside their anchors are live, which rules out most cells of a world at one look."""
    alike = defaultdict(list)
    for number, form in enumerate(forms):
        xs, ys, _ = form.cells
        near = (np.abs(xs) <= 1) & (np.abs(ys) <= 1)
        live, code = set(zip(xs[near].tolist(), ys[near].tolist(), strict=True)), sum(form.anchor) % 2
        code *= rule.family.checkered
        for offset in _ALWAYS_TOUCHING:
            code = 2 * code + (offset in live)
        alike[code].append(number)
    return alike


def _matching(canvas: NDArray[np.int16], side: int, anchors: Numbers, form: PieceForm) -> Numbers:
    xs, ys, states = form.with_border
    done = 0
    while done < len(xs) and len(anchors):
        part = slice(done, done := done + max(2, _CELLS_IN_A_COMPARISON // len(anchors)))
        anchors = anchors[(canvas[(ys[part] * side + xs[part])[:, None] + anchors] == states[part, None]).all(axis=0)]
    return anchors
