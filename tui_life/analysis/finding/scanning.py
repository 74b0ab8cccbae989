"""Looks for the forms of a piece in the distinct windows of a world.

The windows are drawn one below the other on a canvas of one dimension, so that a cell is a number, and the
same step leads from any anchor to the same cell of a form. Every live cell in the middle of a window may be
an anchor. The six cells beside it give a code, which rules out most forms at one look. The rest are compared
a few cells at a time, for all anchors at once, and an anchor drops out at its first difference.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_life.analysis.budget import Runner
from tui_life.analysis.canonical import Numbers
from tui_life.analysis.finding.forms import PieceForm, grid_parity
from tui_life.analysis.finding.windows import BYTES_PER_DRAWN_CELL, Windows
from tui_life.analysis.memory import check_room, room_for
from tui_life.analysis.objects.regions import tiles_the_plane
from tui_life.analysis.shapes import can_move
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
    """The first world of the windows is the one to search.

    On a grid, the second is what is seen beyond its edges.
    """
    side = windows.side
    area = side**2
    cells_at_once = min(_CELLS_DRAWN_AT_ONCE, room_for(BYTES_PER_DRAWN_CELL))
    at_once = min(len(windows), max(1, cells_at_once // area))
    canvas = np.zeros(at_once * area, np.int16)
    forms_by_code = _by_surroundings(forms, rule)
    found = [np.zeros((2, 0), np.int64)]  # the places of the hits, above the numbers of their forms
    hit_count = 0
    for start in range(0, len(windows), at_once):
        drawn, states = windows.cells(0, start, start + at_once)
        canvas[drawn] = states
        anchors = _in_the_middle(drawn, side)
        if rule.grid:
            beyond, states = windows.cells(1, start, start + at_once)
            canvas[beyond] = states if tiles_the_plane(rule.grid) else _IN_THE_WAY
            drawn = np.r_[drawn, beyond]
        codes = _codes_of(anchors, canvas, side, rule)
        for code, numbers in forms_by_code.items():
            candidates = anchors[codes == code]
            if len(candidates) == 0:
                continue
            for number in numbers:
                runner.check()
                places = _matching(canvas, side, candidates, forms[number]) + start * area
                found.append(np.stack([places, np.full_like(places, number)]))
                hit_count += len(places)
                check_room(hit_count, _BYTES_PER_HIT, "occurrences to keep")
        canvas[drawn] = 0
    hits = np.concatenate(found, axis=1)
    places, which = hits[:, np.argsort(hits[0], kind="stable")]
    return Hits(windows=places // area, xs=places % side, ys=places // side % side, forms=which)


def _in_the_middle(places: Numbers, side: int) -> Numbers:
    """Those in the middle half of their window, both across and down."""
    margin = side // 4
    across = (places - margin) % side < side // 2
    down = (places // side - margin) % side < side // 2
    return places[across & down]


def _codes_of(anchors: Numbers, canvas: NDArray[np.int16], side: int, rule: Rule) -> Numbers:
    """For each anchor, a bit for which way its triangle points, and then one for each cell beside it that is live."""
    codes = np.zeros_like(anchors)
    if rule.family.checkered:
        codes = (anchors + anchors // side + grid_parity(rule)) % 2
    for dx, dy in _ALWAYS_TOUCHING:
        is_live = canvas[anchors + dy * side + dx] != 0
        codes = codes << 1 | is_live
    return codes


def _by_surroundings(forms: Sequence[PieceForm], rule: Rule) -> dict[int, list[int]]:
    """The numbers of the forms, by the code that `_codes_of` would give their anchors."""
    forms_by_code = defaultdict(list)
    for number, form in enumerate(forms):
        xs, ys, _ = form.cells
        near = (np.abs(xs) <= 1) & (np.abs(ys) <= 1)
        live = set(zip(xs[near].tolist(), ys[near].tolist(), strict=True))
        code = 0 if can_move(rule, *form.anchor) else 1
        for offset in _ALWAYS_TOUCHING:
            code <<= 1
            if offset in live:
                code |= 1
        forms_by_code[code].append(number)
    return forms_by_code


def _matching(canvas: NDArray[np.int16], side: int, anchors: Numbers, form: PieceForm) -> Numbers:
    """The anchors at which the canvas holds the form, with an empty border."""
    xs, ys, states = form.with_border
    done = 0
    while done < len(xs) and len(anchors):
        part = slice(done, done + max(2, _CELLS_IN_A_COMPARISON // len(anchors)))
        steps = ys[part] * side + xs[part]
        seen = canvas[steps[:, None] + anchors]  # a row for each cell of the form, and a column for each anchor
        anchors = anchors[(seen == states[part, None]).all(axis=0)]
        done = part.stop
    return anchors
