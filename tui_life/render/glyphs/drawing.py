"""Draws a scene in characters: its composition, then the edges, arrows and cursor over that."""

from dataclasses import replace

import numpy as np

from tui_life.engine import World
from tui_life.geometry import Cell, Rect
from tui_life.render import labels
from tui_life.render.colourings import Ages, Colouring, Tones
from tui_life.render.composition import compose, shows_crowds
from tui_life.render.glyphs import edges, packing
from tui_life.render.glyphs.frame import Frame
from tui_life.render.glyphs.spelling import Glyphs, tone_glyphs
from tui_life.render.glyphs.writing import write_in_cells
from tui_life.render.landmarks import landmarks
from tui_life.render.palette import StateShade, Tone, state_tone
from tui_life.render.scene import Scene
from tui_life.render.states import ENVELOPE_STATE, has_marks, has_own_colours
from tui_life.render.viewport import HALF_BLOCKS, SQUARES, Viewport


def draw(scene: Scene, ages: Ages | None = None, *, shades: bool = True) -> Frame:
    """The frame for a scene. Without `shades` (16 colours or none) glyphs carry every meaning."""
    if scene.view.pixels:
        scene = replace(scene, view=replace(scene.view, pixels=None))
    world, view, grid = scene.world, scene.view, scene.world.rule.grid
    rule = world.rule if has_own_colours(world.rule) else None
    composed, spelt = compose(scene, ages), tone_glyphs(rule, shades)
    tones, ground, large = composed.tones, composed.ground, view.has_gaps
    cursor = scene.cursor if scene.cursor is not None and scene.cursor in view.cells else None
    on_live_cell = cursor is not None and view.shows_single_cells and cursor in world
    if cursor is not None and shades and (large or view.zoom == HALF_BLOCKS):
        dot = view.window.dot_of(cursor)[::-1]
        if not large:
            tones[dot] = Tone.CURSOR if on_live_cell else Tone.CURSOR_DEAD
        elif tones[dot] < Tone.LIVE and ground[dot] < Tone.STATE:
            tones[dot], ground[dot] = Tone.BACKGROUND, Tone.CURSOR_GROUND

    tones, ground = _on_points(tones, view), _on_points(ground, view)
    if large:
        frame = packing.large_cells(tones, ground, view, spelt, shades, scene.grid)
    elif view.zoom == SQUARES:
        frame = packing.squares(tones, ground, view, spelt, scene.grid)
    elif view.zoom == HALF_BLOCKS:
        frame = packing.half_blocks(tones, ground, spelt, shades)
        frame = packing.seamless(frame) if rule and shades else frame  # states come in large solid areas
    elif shows_crowds(view, scene.colouring):
        frame = packing.shaded(tones, ground, spelt, shades)
    else:
        frame = packing.braille(tones, ground, shades)
        if has_marks(world.rule):
            _clarify_marks(frame, scene, shades)

    if not shades:
        _spell_grounds(frame, spelt)
        frame.glyphs[frame.ink == Tone.DIFFERENT] = spelt[Tone.DIFFERENT, 1]
    if scene.landmarks:
        _draw_landmarks(frame, view)
    if grid:
        edges.outline(frame, grid, view)
    for column, row, text in labels.placed(scene):
        frame.write(column, row, text, Tone.POINTER, Tone.BACKGROUND)
    if scene.pointers:
        edges.point_off_screen(frame, world, view)
    if cursor is not None and large:
        _bracket_large_cell(frame, view, cursor, on_live_cell)
    elif cursor is not None:
        _draw_cursor(frame, view, cursor, on_live_cell, tones, shades)
    if scene.writing:
        write_in_cells(frame, scene.writing, view, composed, cursor, shades)
    return replace(frame, rule=rule)


def _draw_landmarks(frame: Frame, view: Viewport) -> None:
    """Only on characters that show nothing but the ground."""
    for cell in landmarks(view):
        column, row = view.character_of(cell)
        is_on_screen = 0 <= column < view.columns and 0 <= row < view.rows
        if is_on_screen and max(frame.ink[row, column], frame.paper[row, column]) <= Tone.GRID_MARK:
            frame.write(column, row, "+", Tone.EDGE)


def _clarify_marks(frame: Frame, scene: Scene, shades: bool) -> None:
    """In braille the envelope needs a lighter colour, and the tints must lie behind marks as well as between them."""
    if shades:
        frame.ink[frame.ink == state_tone(ENVELOPE_STATE)] = state_tone(ENVELOPE_STATE, StateShade.SELECTED)
    if scene.selection or scene.highlights or scene.found or scene.ghost:
        tints = compose(replace(scene, world=World((), scene.world.rule), colouring=Colouring.PLAIN)).ground
        frame.paper[:] = packing.highest(_on_points(tints, scene.view), 4, 2)


def _on_points(dots: Tones, view: Viewport) -> Tones:
    """In a stretched view there are fewer dots than points, so some are shown twice."""
    if not (view.scale and view.stretch):
        return dots
    return dots[view.layout.down.pairs()[1]][:, view.layout.across.pairs()[1]]


def _spell_grounds(frame: Frame, spelt: Glyphs) -> None:
    """Tints vanish among 16 colours, so empty characters on a tinted or marked ground get a glyph of their own."""
    where, marked = (frame.ink < Tone.TRAIL) & (frame.paper >= Tone.SELECTION), frame.paper >= Tone.STATE
    np.copyto(frame.glyphs, spelt[frame.paper, 1], where=where)
    np.copyto(frame.ink, np.where(marked, frame.paper, np.uint16(Tone.EDGE)), where=where)
    frame.paper[marked] = Tone.BACKGROUND


def _bracket_large_cell(frame: Frame, view: Viewport, cursor: Cell, on_live_cell: bool) -> None:
    """The brackets stand inside the cell, on a row that it fills, and it keeps its colour."""
    left, top, right, bottom = view.layout.edges(Rect(*cursor, 1, 1))
    row = min(max((top + bottom) // 2 // 4, 0), view.rows - 1)
    for column, bracket in ((left // 2 + 1, "["), (right // 2 - 1, "]")):
        if 0 <= column < view.columns:
            if (ink := int(frame.ink[row, column])) >= Tone.STATE and not on_live_cell:  # a mark may be very faint
                frame.write(column, row, bracket, Tone.CURSOR, Tone.BACKGROUND)
            elif ink >= Tone.LIVE:
                frame.write(column, row, bracket, Tone.BACKGROUND, ink)
            else:
                frame.write(column, row, bracket, Tone.CURSOR)


def _draw_cursor(frame: Frame, view: Viewport, cursor: Cell, on_live_cell: bool, tones: Tones, shades: bool) -> None:
    column, row = view.character_of(cursor)
    ink = int(frame.ink[row, column])
    if view.zoom == SQUARES and ink >= Tone.STATE:  # the state keeps the right half of the cell
        frame.write(column, row, "[", Tone.CURSOR, Tone.CURSOR_GROUND)
    elif view.zoom == SQUARES:
        filled = on_live_cell or ink == Tone.GHOST
        paper = Tone.CURSOR if on_live_cell else Tone.GHOST if filled else Tone.CURSOR_GROUND
        fate_shows = ink in (Tone.BORN, Tone.DYING)  # its mark keeps the right half of the cell
        frame.write(column, row, "[" if fate_shows else "[]", Tone.BACKGROUND if filled else Tone.CURSOR, paper)
    elif view.zoom == HALF_BLOCKS and shades:
        # The cell itself is coloured, but is small; brackets draw the eye to it wherever they hide no cell.
        for beside, bracket in ((column - 1, "["), (column + 1, "]")):
            if 0 <= beside < view.columns and tones[2 * row : 2 * row + 2, beside].max() < Tone.LIVE:
                frame.write(beside, row, bracket, Tone.CURSOR)
    elif max(ink, frame.paper[row, column]) < Tone.LIVE:
        frame.write(column, row, "+", Tone.CURSOR, Tone.CURSOR_GROUND)
    else:
        frame.write(column, row, "+", Tone.BACKGROUND, Tone.CURSOR)
