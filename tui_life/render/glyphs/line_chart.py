"""Draws a series of numbers as a line of braille dots."""

from collections.abc import Sequence

import numpy as np

from tui_life.render.glyphs.packing import braille
from tui_life.render.palette import Tone


def line_chart(values: Sequence[int | None], top: int, rows: int) -> list[str]:
    """Two values to a character, on a scale from 0 up to `top`. The line has a gap where a value is None."""
    width = len(values) + len(values) % 2
    dots = np.zeros((4 * rows, width), np.uint16)
    before = None
    for x, value in enumerate(values):
        if value is None:
            before = None
            continue
        y = _row_of(value, top, last_row=len(dots) - 1)
        dots[y, x] = Tone.LIVE
        if before is not None:  # a steep line is filled in between the two heights
            dots[min(y, before) + 1 : max(y, before), x] = Tone.LIVE
        before = y
    return braille(dots, np.zeros_like(dots), shades=False).lines()


def _row_of(value: int, top: int, last_row: int) -> int:
    """The nearest row, found in whole numbers, as a population may be too large for a float."""
    height = (2 * value * last_row + top) // (2 * top)
    return last_row - height


def overlaid(line: str, other: str) -> str:
    """One row of two charts, with the dots of both."""
    return "".join(_with_dots_of_both(*pair) for pair in zip(line, other, strict=True))


def _with_dots_of_both(one: str, other: str) -> str:
    if one == " ":
        return other
    if other == " ":
        return one
    return chr(ord(one) | ord(other))  # the bits of a braille character's code are its dots
