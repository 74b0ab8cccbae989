"""Draws a small object in a few characters."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tui_life.geometry import Cell
from tui_life.render.glyphs import packing
from tui_life.render.glyphs.frame import Frame
from tui_life.render.palette import Tone, state_tone
from tui_life.render.states import has_own_colours
from tui_life.rules import Rule


def draw_thumbnail(states: Mapping[Cell, int], rule: Rule, columns: int, rows: int, *, shades: bool) -> Frame:
    """Lying on its long side, in half blocks if it fits, and otherwise in braille, scaled down as need be."""
    # Where cells share a dot the last is drawn, so live ones and low states come last.
    cells = sorted(states, key=lambda cell: (states[cell] in rule.live_states, -states[cell]))
    ys, xs = _lying_flat(cells)
    fits_half_blocks = ys.max() < 2 * rows and xs.max() < columns
    height, width = (2 * rows, columns) if fits_half_blocks else (4 * rows, 2 * columns)
    cells_to_a_dot = max(ys.max() // height, xs.max() // width) + 1
    ys //= cells_to_a_dot
    xs //= cells_to_a_dot
    xs += (width - 1 - xs.max()) // 2  # to the middle

    coloured_rule = rule if has_own_colours(rule) else None
    tones = np.zeros((height, width), np.uint16)
    tones[ys, xs] = [state_tone(states[cell]) for cell in cells] if coloured_rule else Tone.LIVE
    ground = np.zeros_like(tones)
    if fits_half_blocks:
        frame = packing.half_blocks(tones, ground, packing.tone_glyphs(coloured_rule, shades), shades)
    else:
        frame = packing.braille(tones, ground, shades)
    return replace(frame, rule=coloured_rule)


def _lying_flat(cells: list[Cell]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows and the columns of the cells, counted from 0. The columns are along their longer side."""
    places = np.array(cells, object)  # they may be too far from the origin for NumPy's integers
    xs, ys = (places - places.min(axis=0)).astype(np.int64).T
    if xs.max() > ys.max():
        return ys, xs
    return xs, ys
