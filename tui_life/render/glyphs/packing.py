"""Packs dots into characters: large cells, squares, half blocks or braille.

With `shades` the terminal has colours enough to tell all tones apart. Without them, the glyphs in `spelt` must.
"""

import numpy as np
from numpy.typing import NDArray

from tui_life.render.colourings import Mask, Tones
from tui_life.render.dots import Axis
from tui_life.render.glyphs.frame import Frame
from tui_life.render.glyphs.spelling import Glyphs
from tui_life.render.palette import StateShade, Tone, state_tone
from tui_life.render.viewport import Viewport
from tui_life.rules import MAX_STATES

BLANK, _FULL = ord(" "), ord("█")
_MARK_EVERY = 10  # cells
_BLOCK_GLYPHS = np.array([ord(glyph) for glyph in " ▀▄█"], np.uint32)

# The bit of each dot in a braille character, whose code point is 0x2800 plus their sum.
#    1   8
#    2  16
#    4  32
#   64 128
_BRAILLE_BITS = ((0, 3), (1, 4), (2, 5), (6, 7))
_BRAILLE_GLYPHS = np.array([BLANK, *range(0x2801, 0x2900)], np.uint32)

# Where states share a character the lowest wins, as a signal is state 1 and its wire or wake a higher one. They
# rank with plain live cells, below the marks of the other colourings and of the editor.
_TONES_BY_RANK = np.array(
    [
        *range(Tone.LIVE),
        *(state_tone(state, shade) for state in reversed(range(MAX_STATES)) for shade in StateShade),
        *range(Tone.LIVE, Tone.STATE),
    ],
    np.uint16,
)
_RANK_OF_TONE = _TONES_BY_RANK.argsort().astype(np.uint16)


def large_cells(tones: Tones, ground: Tones, view: Viewport, spelt: Glyphs, shades: bool, grid: bool) -> Frame:
    """Each cell as a square of half blocks, with a gap above it and on its left. Dead cells are faint tiles."""
    bodies = np.where(tones, tones, ground)
    if grid and shades:
        bodies = np.where(bodies, bodies, np.uint16(Tone.TILE))
    (rows, row_in_cell), (columns, column_in_cell) = (
        _half_blocks_along(view.layout.down),
        _half_blocks_along(view.layout.across),
    )
    gap = (row_in_cell == 0)[:, None] | (column_in_cell == 0)
    behind = np.where(ground == Tone.OUTSIDE, ground, np.uint16(Tone.BACKGROUND))
    dots = np.where(gap, behind[rows][:, columns], bodies[rows][:, columns])
    middle = view.layout.across.size // 4
    centres = (row_in_cell == middle).reshape(-1, 2).any(axis=1)[:, None] & (column_in_cell == middle)
    if shades:
        frame = seamless(half_blocks(dots * (dots >= Tone.TRAIL), dots * (dots < Tone.TRAIL), spelt, shades))
        for fate, sign in ((Tone.BORN, "+"), (Tone.DYING, "-")):  # for those who cannot tell green from red
            where = centres & (frame.ink == fate) & (frame.paper == fate)
            frame.glyphs[where], frame.ink[where] = ord(sign), Tone.BACKGROUND
        return frame
    frame = half_blocks(dots * (dots >= Tone.LIVE), dots * (dots < Tone.GRID), spelt, shades)
    _spell(frame, spelt, frame.ink >= Tone.LIVE)
    if grid:
        empty = centres & (frame.glyphs == BLANK) & (frame.paper == Tone.BACKGROUND)
        frame.glyphs[empty], frame.ink[empty] = ord("·"), Tone.GRID
    return frame


def _half_blocks_along(axis: Axis) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each half block, which is two points long, its dot and its place in that dot."""
    size = int(axis.size) // 2
    return np.divmod(np.arange(axis.length // 2) - axis.point_of(axis.first) // 2, size)


def squares(tones: Tones, ground: Tones, view: Viewport, spelt: Glyphs, grid: bool) -> Frame:
    """Two columns for each cell, on a grid of dots with a cross at every tenth."""
    marked = ground >= Tone.STATE
    tones, ground = np.where(marked & (tones == 0), ground, tones), ground * ~marked
    if grid:
        tones = np.where(tones, tones, _grid_dots(ground, view))
    glyphs = spelt[tones].reshape(view.rows, -1)
    ink = np.where((ground > Tone.OUTSIDE) & (tones < Tone.EDGE), np.uint16(Tone.EDGE), tones)  # to show on a tint
    columns = slice(None), slice(view.columns)
    return Frame(glyphs[columns], ink.repeat(2, axis=1)[columns], ground.repeat(2, axis=1)[columns])


def _grid_dots(ground: Tones, view: Viewport) -> Tones:
    grid, dots = np.full_like(ground, Tone.GRID), view.window.dots
    grid[-dots.y % _MARK_EVERY :: _MARK_EVERY, -dots.x % _MARK_EVERY :: _MARK_EVERY] = Tone.GRID_MARK
    grid[ground == Tone.OUTSIDE] = Tone.BACKGROUND
    return grid


def half_blocks(tones: Tones, ground: Tones, spelt: Glyphs, shades: bool) -> Frame:
    """Two dots to a character. Given enough shades, each has its own colour."""
    if not shades:
        tones = _without_trails(tones)
        glyphs = _BLOCK_GLYPHS[(tones[0::2] > 0) + 2 * (tones[1::2] > 0)]
        frame = Frame(glyphs, _foremost(tones, 2, 1), highest(ground, 2, 1))
        _spell(frame, spelt, frame.ink >= Tone.STATE)
        _spell_changes(frame, _change(tones, 2, 1))
        return frame
    upper, lower = np.where(tones[0::2], tones[0::2], ground[0::2]), np.where(tones[1::2], tones[1::2], ground[1::2])
    upper_is_ink = upper > lower
    glyphs = _BLOCK_GLYPHS[np.where(upper == lower, 3 * (tones[0::2] > 0), np.where(upper_is_ink, 1, 2))]
    return Frame(glyphs, np.maximum(upper, lower), np.where(upper == lower, ground[0::2], np.minimum(upper, lower)))


def braille(tones: Tones, ground: Tones, shades: bool) -> Frame:
    """Eight dots to a character, all in one colour. Trails and marks show only where nothing is alive."""
    if not shades:
        tones = _without_trails(tones)
    ink = _foremost(tones, 4, 2)
    bits = _braille_bits(tones, np.where(ink >= Tone.LIVE, np.uint16(Tone.LIVE), np.uint16(Tone.TRAIL)))
    paper = highest(ground, 4, 2)
    if (marked := paper >= Tone.STATE).any():
        shown = marked & (ink < Tone.LIVE)
        ink, bits = np.where(shown, paper, ink), np.where(shown, _braille_bits(ground, paper), bits)
        paper = highest(ground * (ground < Tone.STATE), 4, 2)
    frame = Frame(_BRAILLE_GLYPHS[bits], ink, paper)
    if (ink == Tone.DYING).any() or (ink == Tone.BORN).any():
        change = _change(tones, 4, 2)
        ink[(ink == Tone.DYING) & (change > 0)] = Tone.BORN
        ink[(ink == Tone.DYING) & (change == 0)] = Tone.STAYING
        if not shades:
            _spell_changes(frame, change)
    return frame


def _braille_bits(tones: Tones, least: Tones) -> NDArray[np.uint8]:
    bits = np.zeros(least.shape, np.uint8)
    for y, row in enumerate(_BRAILLE_BITS):
        for x, bit in enumerate(row):
            bits |= (tones[y::4, x::2] >= least).view(np.uint8) << bit
    return bits


def shaded(tones: Tones, ground: Tones, spelt: Glyphs, shades: bool) -> Frame:
    """Braille-sized dots merged four at a time, so that their colour or weight shows instead of their shape."""
    if shades:
        return seamless(half_blocks(_foremost(tones, 2, 2), highest(ground, 2, 2), spelt, shades))
    ink = _foremost(tones, 4, 2)
    return Frame(spelt[ink, 1], ink, highest(ground, 4, 2))


def seamless(frame: Frame) -> Frame:
    """In many fonts the blocks stop short of the foot of their row, so the lower colour is put behind them.

    In xterm an upper block also starts a fraction of a pixel late, which leaves a faint line of the lower colour above
    it. Every other way to draw an edge in the middle of a row leaves a stronger line, inside the cell.
    """
    lower, full = frame.glyphs == _BLOCK_GLYPHS[2], frame.glyphs == _FULL
    glyphs, ink = np.where(lower, _BLOCK_GLYPHS[1], frame.glyphs), np.where(lower, frame.paper, frame.ink)
    return Frame(glyphs, ink, np.where(lower | full, frame.ink, frame.paper))


def _foremost(tones: Tones, tall: int, wide: int) -> Tones:
    """The tone that matters most in each block of dots."""
    if tones.max() < Tone.STATE:
        return highest(tones, tall, wide)
    return _TONES_BY_RANK.take(highest(_RANK_OF_TONE.take(tones), tall, wide))


def highest(tones: Tones, tall: int, wide: int) -> Tones:
    best = tones[::tall, ::wide].copy()
    for y in range(tall):
        for x in range(wide):
            np.maximum(best, tones[y::tall, x::wide], out=best)
    return best


def _change(tones: Tones, tall: int, wide: int) -> NDArray[np.int8]:
    """Births less deaths in each block of dots."""
    each = (tones == Tone.BORN).view(np.int8) - (tones == Tone.DYING).view(np.int8)
    total: NDArray[np.int8] = np.zeros_like(each[::tall, ::wide])
    for y in range(tall):
        for x in range(wide):
            total += each[y::tall, x::wide]
    return total


def _spell(frame: Frame, spelt: Glyphs, where: Mask) -> None:
    """Give their own glyphs to the tones that have any; the others keep the shape of their dots."""
    own = spelt[frame.ink, 1]
    np.copyto(frame.glyphs, own, where=where & (own != _FULL))


def _spell_changes(frame: Frame, change: NDArray[np.int8]) -> None:
    """Without colour, a character that gains cells shows a plus, and one that loses them a minus."""
    frame.glyphs[change > 0], frame.ink[change > 0] = ord("+"), Tone.BORN
    frame.glyphs[change < 0], frame.ink[change < 0] = ord("-"), Tone.DYING


def _without_trails(tones: Tones) -> Tones:
    return np.where(tones >= Tone.LIVE, tones, np.uint16(0))
