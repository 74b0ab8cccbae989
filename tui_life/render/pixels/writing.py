"""Writes signs and numbers inside cells that are drawn with pixels."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from tui_life.geometry import Rect
from tui_life.render.cell_signs import CellWriting, Sign
from tui_life.render.colourings import Mask
from tui_life.render.composition import Composition
from tui_life.render.palette import Tone
from tui_life.render.pixels.bitmap import Bitmap
from tui_life.render.pixels.letters import coverage
from tui_life.render.viewport import Viewport

_STROKES = {  # in hundredths of the badge
    Sign.RIGHT: [[(24, 52), (43, 71), (76, 30)]],
    Sign.WRONG: [[(29, 29), (71, 71)], [(29, 71), (71, 29)]],
}
_ROOM_FOR_BOTH = 20  # pixels that a cell needs to hold a number beside its sign


def write_in_cells(bitmap: Bitmap, writing: CellWriting, view: Viewport, composed: Composition) -> None:
    """A cell that has both gets its sign at the top left, and its number at the bottom right."""
    for cell, sign, number in writing.shown_in(view):
        left, top, right, bottom = view.layout.edges(Rect(*cell, 1, 1))
        side, x, y = min(right - left, bottom - top), (left + right + 1) // 2, (top + bottom + 1) // 2
        both = bool(sign and number) and side >= _ROOM_FOR_BOTH
        if sign:
            size, shift = (side * 3 // 5, side // 7) if both else (side * 3 // 4, 0)
            size = size * 2 // 3 if sign is Sign.GUESSED else size  # a solid disc would hide the cell
            _stamp(bitmap, _disc(size + 2), x - shift, y - shift, Tone.BACKGROUND)
            _stamp(bitmap, _badge(sign, size), x - shift, y - shift, sign.tone)
        if number and (both or not sign):
            size, shift = (side * 2 // 5, side // 4) if both else (max(side // 2, 11), 0)
            is_filled = composed.tones[view.window.dot_of(cell)[::-1]] >= Tone.LIVE
            digits = coverage(number, min(size, 3 * size // (len(number) + 1))) >= 96
            _stamp(bitmap, digits, x + shift, y + shift, Tone.BACKGROUND if is_filled else Tone.STAYING)


def _stamp(bitmap: Bitmap, mask: Mask, x: int, y: int, tone: Tone) -> None:
    """Centred on (x, y), leaving out whatever falls off the image."""
    left, top = x - mask.shape[1] // 2, y - mask.shape[0] // 2
    mask = mask[max(-top, 0) :, max(-left, 0) :]
    pixels = bitmap.indices[max(top, 0) :, max(left, 0) :][: mask.shape[0], : mask.shape[1]]
    pixels[mask[: pixels.shape[0], : pixels.shape[1]]] = tone


def _disc(size: int) -> Mask:
    distances = np.hypot(*(np.indices((size, size)) - (size - 1) / 2))
    return np.asarray(distances <= size / 2)


@lru_cache(maxsize=16)
def _badge(sign: Sign, size: int) -> Mask:
    """A disc with the sign's shape cut out of it."""
    pen = ImageDraw.Draw(cut := Image.new("L", (100, 100)))
    for stroke in _STROKES.get(sign, ()):
        pen.line(stroke, 255, 14, "curve")
    if sign is Sign.MISSED:
        pen.ellipse((18, 18, 81, 81), 255)
    return _disc(size) & (np.asarray(cut.resize((size, size))) < 128)
