"""Turns the dots of a composition into pixels: plain squares when small, and rounded tiles on a grid when large."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_life.render.colourings import Bytes, Tones
from tui_life.render.composition import Composition
from tui_life.render.dots import Axis, DotLayout
from tui_life.render.palette import Colour, Tone
from tui_life.render.pixels.bitmap import MAX_COLOURS, Bitmap, reduced

SMALLEST_GAPPED, SMALLEST_LINED = 4, 7  # pixels to a cell
_LINE_EVERY = 10  # cells between the stronger lines
_SOLID = 3  # a pixel of a tile is covered 0 to 3 thirds by its cell
_ON_LINE = _SOLID + 1
_BORN_WIDTH = 0.55  # of a cell that is not there yet


class GridLines(NamedTuple):
    """The colour of a grid's lines, as shares of the way from the background to `towards`."""

    towards: Colour
    share: float = 0.085
    every_tenth: float = 0.19


def solid(composed: Composition, layout: DotLayout, colours: Sequence[Colour]) -> Bitmap:
    """Each dot as a square of one colour. The tones below Tone.STATE are their own indices, here and in `tiled`."""
    tones = composed.tones + composed.ground * (composed.tones == 0) if composed.ground.any() else composed.tones
    if len(colours) <= MAX_COLOURS:
        indices = tones.astype(np.uint8)
    else:
        used = np.flatnonzero(np.bincount(tones.reshape(-1))[Tone.STATE :]) + Tone.STATE
        table = np.arange(len(colours)).astype(np.uint8)
        colours, table[used] = _beside_the_tones(colours, [colours[tone] for tone in used.tolist()])
        indices = table.take(tones)
    if layout.across.size != 1:
        indices = indices.repeat(layout.across.widths(), axis=1).repeat(layout.down.widths(), axis=0)
    return Bitmap(indices, colours)


def tiled(composed: Composition, layout: DotLayout, colours: Sequence[Colour], lines: GridLines) -> Bitmap:
    """Each cell as a tile, with a gap or a line of the grid along its top and left.

    A tile is drawn once for each pair of a cell's tone and its ground that occurs, and then copied.
    """
    width, height = int(layout.across.size), int(layout.down.size)
    marked = composed.ground >= Tone.STATE
    bodies = np.where(marked & (composed.tones == 0), composed.ground, composed.tones)
    keys: Tones = bodies * np.uint16(Tone.GRID) + composed.ground * ~marked
    used = np.flatnonzero(np.bincount(keys.reshape(-1)))
    pairs = [divmod(key, Tone.GRID) for key in used.tolist()]

    blends = []
    for body, ground in pairs:
        behind = colours[ground]
        blends += [behind.blend(colours[body or ground], thirds / _SOLID) for thirds in range(_SOLID)]
        blends += [
            colours[body or ground],
            behind if ground == Tone.OUTSIDE else behind.blend(lines.towards, lines.share),
        ]
    colours, indices = _beside_the_tones(
        colours, [*blends, colours[Tone.BACKGROUND].blend(lines.towards, lines.every_tenth)]
    )
    tables = indices[:-1].reshape(len(pairs), _ON_LINE + 1)
    tiles = tables[:, _tile(width, height, 1)]
    born = [body == Tone.BORN for body, _ in pairs]
    if any(born) and width >= SMALLEST_LINED:
        tiles[born] = tables[born][:, _tile(width, height, _BORN_WIDTH)]

    numbers = np.zeros(used[-1] + 1, np.intp)
    numbers[used] = range(len(used))
    # The same row of every tile is taken at once, so that the last copy moves whole rows of the image.
    pixels = tiles.swapaxes(0, 1).take(numbers.take(keys), axis=1).swapaxes(0, 1).reshape(len(keys) * height, -1)
    if lines.every_tenth > lines.share:
        inside = composed.ground != Tone.OUTSIDE
        _strengthen(pixels, inside, layout.down, width, indices[-1])
        _strengthen(pixels.T, inside.T, layout.across, height, indices[-1])
    left, top = (-axis.point_of(axis.first) for axis in (layout.across, layout.down))
    return Bitmap(pixels[top : top + layout.down.length, left : left + layout.across.length], colours)


def _tile(width: int, height: int, share: float) -> Bytes:
    """A rounded square, of this share of the largest size, in thirds of each pixel covered."""
    side = min(width, height) - 1
    side -= 2 * ((side + 9) // 28)  # a large cell stands clear of the lines
    side -= 2 * round(side * (1 - share) / 2)
    radius = side / 6 if side >= 9 else 0

    def beyond_the_straight(length: int) -> NDArray[np.float64]:
        middle = 1 + (length - 1 - side) // 2 + side / 2
        return np.abs(np.arange(length) + 0.5 - middle) - (side / 2 - radius)

    xs, ys = beyond_the_straight(width)[None, :], beyond_the_straight(height)[:, None]
    outside = np.hypot(np.maximum(xs, 0), np.maximum(ys, 0)) + np.minimum(np.maximum(xs, ys), 0) - radius
    tile: Bytes = np.rint(np.clip(0.5 - outside, 0, 1) * _SOLID).astype(np.uint8)
    tile[0] = tile[:, 0] = _ON_LINE
    return tile


def _strengthen(pixels: Bytes, inside: NDArray[np.bool_], axis: Axis, width: int, index: int) -> None:
    """Draw every tenth row's line more strongly."""
    first, size = -axis.first % _LINE_EVERY, int(axis.size)
    rows = pixels[first * size :: _LINE_EVERY * size]
    rows[inside[first::_LINE_EVERY].repeat(width, axis=1)] = index


def _beside_the_tones(colours: Sequence[Colour], more: Sequence[Colour]) -> tuple[list[Colour], Bytes]:
    """The colours of the tones below Tone.STATE with more after them, and the indices of those."""
    chosen, indices = reduced(more, MAX_COLOURS - Tone.STATE)
    return [*colours[: Tone.STATE], *chosen], indices + np.uint8(Tone.STATE)
