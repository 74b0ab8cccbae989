"""Packs dots into characters: large cells, squares, half blocks or braille.

A character has one glyph and two colours, its ink and its paper. With `shades` the terminal has colours enough to tell
all tones apart. Without them, the tones are spelt: each has a glyph of its own, from `tone_glyphs`.
"""

import numpy as np
from numpy.typing import NDArray

from tui_life.render.colourings import Mask, Tones
from tui_life.render.dots import Axis
from tui_life.render.glyphs.frame import Frame
from tui_life.render.palette import CROWD_SHADES, GLYPHS_FOR_COLOURS, TRAIL_SHADES, StateShade, Tone, state_tone
from tui_life.render.states import state_glyphs
from tui_life.render.viewport import Viewport
from tui_life.rules import MAX_STATES, Rule

Glyphs = NDArray[np.uint32]

BLANK, _UPPER_BLOCK, _LOWER_BLOCK, FULL_BLOCK = map(ord, " ▀▄█")
_BLOCK_GLYPHS = np.array([BLANK, _UPPER_BLOCK, _LOWER_BLOCK, FULL_BLOCK], np.uint32)
_UPPER, _LOWER, _BOTH = 1, 2, 3  # places in _BLOCK_GLYPHS
_CROWD_GLYPHS = "░░▒▒▓█"
_MARK_EVERY = 10  # cells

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


def tone_glyphs(rule: Rule | None, shades: bool) -> Glyphs:
    """For each tone, the two code points of a cell that is two columns wide."""
    pairs = ["  "] * Tone.GRID + ["██"] * (Tone.STATE - Tone.GRID)
    pairs[Tone.GRID] = "· "
    pairs[Tone.GRID_MARK] = "+ "
    pairs[Tone.BORN] = "++"
    pairs[Tone.DYING] = "▒▒"
    pairs[Tone.GHOST] = "▓▓"
    if not shades:
        crowds = [2 * _CROWD_GLYPHS[shade * len(_CROWD_GLYPHS) // CROWD_SHADES] for shade in range(CROWD_SHADES)]
        pairs[Tone.TRAIL : Tone.LIVE] = ["░░"] * TRAIL_SHADES
        pairs[Tone.SHADE : Tone.DENSITY] = crowds
        pairs[Tone.DENSITY : Tone.AGE] = crowds
        for tone, glyph in GLYPHS_FOR_COLOURS.items():
            pairs[tone] = 2 * glyph
    text = "".join(pairs)
    if rule and shades:
        text += "██" * len(StateShade) * rule.states
    elif rule:
        text += "".join(pair * len(StateShade) for pair in state_glyphs(rule))
    return np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(-1, 2)


def large_cells(tones: Tones, ground: Tones, view: Viewport, spelling: Glyphs, shades: bool, grid: bool) -> Frame:
    """Each cell as a square of half blocks, with a gap above it and on its left. Dead cells are faint tiles."""
    bodies = _over(tones, ground)
    if grid and shades:
        bodies = _over(bodies, np.uint16(Tone.TILE))
    gaps = np.where(ground == Tone.OUTSIDE, ground, np.uint16(Tone.BACKGROUND))

    rows, row_in_cell = _half_blocks_along(view.layout.down)
    columns, column_in_cell = _half_blocks_along(view.layout.across)
    is_gap = (row_in_cell == 0)[:, None] | (column_in_cell == 0)
    halves = np.where(is_gap, gaps[rows][:, columns], bodies[rows][:, columns])

    middle = view.layout.across.size // 4  # half of the half blocks in a cell
    is_middle_row = (row_in_cell == middle).reshape(-1, 2).any(axis=1)
    is_centre = is_middle_row[:, None] & (column_in_cell == middle)
    if shades:
        return _shaded_large_cells(halves, is_centre, spelling)

    frame = half_blocks(halves * (halves >= Tone.LIVE), halves * (halves < Tone.GRID), spelling, shades)
    _spell(frame, spelling, frame.ink >= Tone.LIVE)
    if grid:
        is_empty = is_centre & (frame.glyphs == BLANK) & (frame.paper == Tone.BACKGROUND)
        frame.put(is_empty, "·", Tone.GRID)
    return frame


def _shaded_large_cells(halves: Tones, is_centre: Mask, spelling: Glyphs) -> Frame:
    is_cell = halves >= Tone.TRAIL
    frame = seamless(half_blocks(halves * is_cell, halves * ~is_cell, spelling, shades=True))
    for fate, sign in ((Tone.BORN, "+"), (Tone.DYING, "-")):  # for those who cannot tell green from red
        frame.put(is_centre & (frame.ink == fate) & (frame.paper == fate), sign, Tone.BACKGROUND)
    return frame


def _half_blocks_along(axis: Axis) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each half block, which is two points long, its dot and its place in that dot."""
    blocks_in_dot = int(axis.size) // 2
    start_of_first_dot = axis.point_of(axis.first) // 2
    return np.divmod(np.arange(axis.length // 2) - start_of_first_dot, blocks_in_dot)


def squares(tones: Tones, ground: Tones, view: Viewport, spelling: Glyphs, grid: bool) -> Frame:
    """Two columns for each cell, on a grid of dots with a cross at every tenth."""
    is_marked = ground >= Tone.STATE  # marks are drawn as cells are
    tones = np.where(is_marked & (tones == 0), ground, tones)
    ground = ground * ~is_marked
    if grid:
        tones = _over(tones, _grid_dots(ground, view))
    glyphs = spelling[tones].reshape(view.rows, -1)
    is_grid_on_tint = (ground > Tone.OUTSIDE) & (tones < Tone.EDGE)
    ink = np.where(is_grid_on_tint, np.uint16(Tone.EDGE), tones)
    on_screen = np.s_[:, : view.columns]
    return Frame(glyphs[on_screen], ink.repeat(2, axis=1)[on_screen], ground.repeat(2, axis=1)[on_screen])


def _grid_dots(ground: Tones, view: Viewport) -> Tones:
    grid = np.full_like(ground, Tone.GRID)
    first_row = -view.window.dots.y % _MARK_EVERY
    first_column = -view.window.dots.x % _MARK_EVERY
    grid[first_row::_MARK_EVERY, first_column::_MARK_EVERY] = Tone.GRID_MARK
    grid[ground == Tone.OUTSIDE] = Tone.BACKGROUND
    return grid


def half_blocks(tones: Tones, ground: Tones, spelling: Glyphs, shades: bool) -> Frame:
    """Two dots to a character. Given enough shades, each has its own colour, and the higher tone is the ink."""
    if not shades:
        return _half_blocks_in_one_colour(_without_trails(tones), ground, spelling)
    upper = _over(tones[0::2], ground[0::2])
    lower = _over(tones[1::2], ground[1::2])
    are_alike = upper == lower
    full_or_blank = np.where(tones[0::2] > 0, _BOTH, 0)
    higher_half = np.where(upper > lower, _UPPER, _LOWER)
    glyphs = _BLOCK_GLYPHS[np.where(are_alike, full_or_blank, higher_half)]
    paper = np.where(are_alike, ground[0::2], np.minimum(upper, lower))
    return Frame(glyphs, np.maximum(upper, lower), paper)


def _half_blocks_in_one_colour(tones: Tones, ground: Tones, spelling: Glyphs) -> Frame:
    filled_halves = np.where(tones[0::2] > 0, _UPPER, 0) | np.where(tones[1::2] > 0, _LOWER, 0)
    frame = Frame(_BLOCK_GLYPHS[filled_halves], _foremost(tones, 2, 1), highest(ground, 2, 1))
    _spell(frame, spelling, frame.ink >= Tone.STATE)
    _spell_changes(frame, _change(tones, 2, 1))
    return frame


def braille(tones: Tones, ground: Tones, shades: bool) -> Frame:
    """Eight dots to a character, all in one colour. Trails and marks show only where nothing is alive."""
    if not shades:
        tones = _without_trails(tones)
    ink = _foremost(tones, 4, 2)
    least_shown = np.where(ink >= Tone.LIVE, np.uint16(Tone.LIVE), np.uint16(Tone.TRAIL))
    bits = _braille_bits(tones, least_shown)
    paper = highest(ground, 4, 2)
    is_marked = paper >= Tone.STATE
    if is_marked.any():
        shows_mark = is_marked & (ink < Tone.LIVE)
        ink = np.where(shows_mark, paper, ink)
        bits = np.where(shows_mark, _braille_bits(ground, paper), bits)
        paper = highest(ground * (ground < Tone.STATE), 4, 2)
    frame = Frame(_BRAILLE_GLYPHS[bits], ink, paper)

    if (ink == Tone.DYING).any() or (ink == Tone.BORN).any():
        # A character with both births and deaths takes the colour of whichever there are more of.
        change = _change(tones, 4, 2)
        ink[(ink == Tone.DYING) & (change > 0)] = Tone.BORN
        ink[(ink == Tone.DYING) & (change == 0)] = Tone.STAYING
        if not shades:
            _spell_changes(frame, change)
    return frame


def _braille_bits(tones: Tones, least: Tones) -> NDArray[np.uint8]:
    """For each character, the bits of those dots whose tone is at least its `least`."""
    bits = np.zeros(least.shape, np.uint8)
    for y, row in enumerate(_BRAILLE_BITS):
        for x, bit in enumerate(row):
            is_shown = tones[y::4, x::2] >= least
            bits |= is_shown.view(np.uint8) << bit
    return bits


def shaded(tones: Tones, ground: Tones, spelling: Glyphs, shades: bool) -> Frame:
    """Braille-sized dots merged four at a time, so that their colour or weight shows instead of their shape."""
    if shades:
        return seamless(half_blocks(_foremost(tones, 2, 2), highest(ground, 2, 2), spelling, shades))
    ink = _foremost(tones, 4, 2)
    return Frame(spelling[ink, 1], ink, highest(ground, 4, 2))


def seamless(frame: Frame) -> Frame:
    """In many fonts the blocks stop short of the foot of their row, so the lower colour is put behind them.

    In xterm an upper block also starts a fraction of a pixel late, which leaves a faint line of the lower colour
    above it. Every other way to draw an edge in the middle of a row leaves a stronger line, inside the cell.
    """
    is_lower = frame.glyphs == _LOWER_BLOCK
    is_full = frame.glyphs == FULL_BLOCK
    glyphs = np.where(is_lower, np.uint32(_UPPER_BLOCK), frame.glyphs)
    ink = np.where(is_lower, frame.paper, frame.ink)
    paper = np.where(is_lower | is_full, frame.ink, frame.paper)
    return Frame(glyphs, ink, paper)


def _over(tones: Tones, behind: Tones | np.uint16) -> Tones:
    """The tones, with what is behind them showing wherever they are BACKGROUND."""
    return np.where(tones, tones, behind)


def _foremost(tones: Tones, tall: int, wide: int) -> Tones:
    """The tone that matters most in each block of dots."""
    if tones.max() < Tone.STATE:
        return highest(tones, tall, wide)
    return _TONES_BY_RANK.take(highest(_RANK_OF_TONE.take(tones), tall, wide))


def highest(tones: Tones, tall: int, wide: int) -> Tones:
    """The highest tone in each block of dots."""
    best = tones[::tall, ::wide].copy()
    for y in range(tall):
        for x in range(wide):
            np.maximum(best, tones[y::tall, x::wide], out=best)
    return best


def _change(tones: Tones, tall: int, wide: int) -> NDArray[np.int8]:
    """Births less deaths in each block of dots."""
    births = (tones == Tone.BORN).view(np.int8)
    deaths = (tones == Tone.DYING).view(np.int8)
    each = births - deaths
    total: NDArray[np.int8] = np.zeros_like(each[::tall, ::wide])
    for y in range(tall):
        for x in range(wide):
            total += each[y::tall, x::wide]
    return total


def _spell(frame: Frame, spelling: Glyphs, where: Mask) -> None:
    """Gives their own glyphs to the tones that have any. The others keep the shape of their dots."""
    own = spelling[frame.ink, 1]
    np.copyto(frame.glyphs, own, where=where & (own != FULL_BLOCK))


def _spell_changes(frame: Frame, change: NDArray[np.int8]) -> None:
    """Without colour, a character that gains cells shows a plus, and one that loses them a minus."""
    frame.put(change > 0, "+", Tone.BORN)
    frame.put(change < 0, "-", Tone.DYING)


def _without_trails(tones: Tones) -> Tones:
    return np.where(tones >= Tone.LIVE, tones, np.uint16(Tone.BACKGROUND))
