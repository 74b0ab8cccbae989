"""Refuses a reading of an image whose live cells are more likely the parts of larger ones.

Discs, or squares with wide gaps, show no grid to read them by. What gives them away is that all the ink lies in solid
marks of one size, which stand in rows and columns:

    ....##....
    ....##....      The rows that have ink come in bands of one height, and the columns in bands of that width.
    ..........
    ##..##..##      Where two bands cross, there is either a mark or nothing.
    ##..##..##

Marks that are one or two cells wide may well be true cells or blocks, so those must also be evenly spaced. The shares
and counts were set by hand.
"""

import numpy as np

from tui_life.formats.errors import PatternError
from tui_life.formats.image.paper import Mask
from tui_life.formats.image.pitch import Indices

_LEAST_FILL = 0.65  # of the box around a mark; a disc fills 0.79 of it


def refuse_larger_cells(live: Mask) -> None:
    tops, heights = _bands(live)
    lefts, widths = _bands(live.T)
    sides = np.concatenate([heights, widths])
    if not sides.size or np.ptp(sides) > sides.max() // 4:
        return
    ink_in_columns = np.logical_or.reduceat(live, lefts, axis=1)
    marks = np.logical_or.reduceat(ink_in_columns, tops, axis=0)
    centres = live[np.ix_(tops + heights // 2, lefts + widths // 2)]
    if not np.array_equal(centres, marks):  # hollow ones are objects, such as ships
        return
    count = np.count_nonzero(marks)
    fill = np.count_nonzero(live) / (count * heights.mean() * widths.mean())
    side = sides.max()
    if count == 1 and fill == 1 and _could_be_block(side, [tops[0], lefts[0]], live.shape):
        raise PatternError("shows one solid square, which could be one cell, a block or more; draw it with grid lines")
    if count < 3 or fill < _LEAST_FILL:
        return
    is_field_of_blocks = side == 2 and marks.all()
    is_a_shape = count > 3 or marks.all()  # three marks make one only in a row, as a blinker does
    if side > 2 or (is_a_shape and _are_evenly_spaced(tops, lefts) and not is_field_of_blocks):
        raise PatternError(
            "shows equal marks in rows and columns, but not where each cell ends; "
            "draw the cells as squares of 3 pixels or more, with grid lines"
        )


def _could_be_block(side: int, corner: list[int], size: tuple[int, ...]) -> bool:
    """Whether cells of half this side would fill the image, and have one of their corners here."""
    in_cells = np.array([*corner, *size]) / (side / 2)
    is_whole = abs(in_cells - in_cells.round()) < 0.1
    return bool(side > 3 and is_whole.all())


def _bands(live: Mask) -> tuple[Indices, Indices]:
    """The start and the length of each run of rows that have ink."""
    changes = np.flatnonzero(np.diff(np.pad(live.any(axis=1), 1)))
    return changes[::2], changes[1::2] - changes[::2]


def _are_evenly_spaced(tops: Indices, lefts: Indices) -> bool:
    """Whether every distance between bands is a multiple of the least."""
    distances = np.concatenate([np.diff(tops), np.diff(lefts)])
    return not (distances % distances.min()).any()
