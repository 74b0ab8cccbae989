"""Writes signs and numbers inside cells that are drawn with characters."""

from tui_life.geometry import Cell, Rect
from tui_life.render.cell_signs import CellWriting
from tui_life.render.composition import Composition
from tui_life.render.glyphs.frame import Frame
from tui_life.render.palette import Tone
from tui_life.render.viewport import Viewport

_NARROW_CELL = 3  # columns


def write_in_cells(
    frame: Frame, writing: CellWriting, view: Viewport, composed: Composition, cursor: Cell | None, shades: bool
) -> None:
    """Each sign has its own colour. Where room is short, the number and the cursor's brackets give way to it."""
    for cell, sign, number in writing.shown_in(view):
        left, top, right, bottom = view.layout.edges(Rect(*cell, 1, 1))
        first, row = left // 2 + view.has_gaps, (top + bottom) // 2 // 4
        room, text = right // 2 - first, (sign or "") + number
        if len(text) > room:
            text = sign or "+"
        elif sign and len(text) + 2 <= room - (2 if cell == cursor else 1):
            text = f" {text} "
        column = first + (room - len(text) + 1) // 2
        tone = int(composed.tones[view.window.dot_of(cell)[::-1]])
        if sign and shades:
            badge = (
                text if room > _NARROW_CELL else sign
            )  # a small cell would be hidden by a badge with the number in it
            if tone >= Tone.STATE:  # which may have the sign's own colour
                frame.write(column, row, badge, sign.tone, Tone.BACKGROUND)
            elif view.has_gaps:
                frame.write(column, row, badge, Tone.BACKGROUND, sign.tone)
            elif tone >= Tone.LIVE:  # two columns have no room for a badge, so the whole cell takes its colour
                tone = sign.tone
                frame.write(first, row, "[" if cell == cursor else " ", Tone.BACKGROUND, tone)
                frame.write(column, row, badge, Tone.BACKGROUND, tone)
            else:
                frame.write(column, row, badge, sign.tone)
            column, text = column + len(badge), text[len(badge) :]
        if tone >= Tone.LIVE:
            frame.write(column, row, text, Tone.BACKGROUND, tone)
        else:
            if not shades and cell != cursor:  # the grid's dot would look like a part of the number
                frame.write(first, row, " " * room, Tone.STAYING)
            frame.write(column, row, text, sign.tone if sign and not shades else Tone.STAYING)
