"""Draws the edge of a bounded grid, and the marks that point to cells off screen."""

from tui_life.engine import World
from tui_life.render import off_screen
from tui_life.render.dots import span
from tui_life.render.glyphs.frame import Frame
from tui_life.render.palette import Tone
from tui_life.render.viewport import Viewport
from tui_life.rules import Grid

_SOLID_LINE, _DASHED_LINE = ("─", "│"), ("╌", "╎")
_ARROWS = {(-1, 0): "◀", (1, 0): "▶", (0, -1): "▲", (0, 1): "▼"}


def outline(frame: Frame, grid: Grid, view: Viewport) -> None:
    """A line just outside the grid: solid where cells meet a dead edge, dashed where they wrap around."""
    if (box := _characters_around(grid, view)) is None:
        return
    left, top, right, bottom = box
    across, down = _SOLID_LINE if grid.kind == "P" else _DASHED_LINE
    rows, columns = span(top, bottom, view.rows), span(left, right, view.columns)
    for row in (top, bottom):
        frame.write(columns.start, row, across * (columns.stop - columns.start), Tone.EDGE)
    for row in range(rows.start, rows.stop):
        glyphs = "╭╮" if row == top else "╰╯" if row == bottom else down * 2
        frame.write(left, row, glyphs[0], Tone.EDGE)
        frame.write(right, row, glyphs[1], Tone.EDGE)
    label, start = f" {grid.name} ", max(left, 0) + 2
    if start + len(label) < right:
        frame.write(start, top, label, Tone.EDGE)


def _characters_around(grid: Grid, view: Viewport) -> tuple[int, int, int, int] | None:
    inside = grid.clip(view.cells.grown(8 << view.scale))
    if inside is None:
        return None
    (left, top, right, bottom), (width, height) = view.layout.edges(inside), view.character
    # A large cell has a gap on its left, so the right gets one too.
    return left // width - 1, top // height - 1, -(-right // width) + view.has_gaps, -(-bottom // height)


def point_off_screen(frame: Frame, world: World, view: Viewport) -> None:
    """An arrow on each side that has cells beyond it, level with the nearest of them."""
    for (dx, dy), (x, y) in off_screen.arrows(world, view):
        column, row = x // view.character[0], y // view.character[1]
        if dx:
            column = 0 if dx < 0 else view.columns - 1
        else:
            column, row = max(min(max(column, 1), view.columns - 2), 0), 0 if dy < 0 else view.rows - 1
        if frame.glyphs[row, column] == ord("█") and Tone.LIVE <= frame.ink[row, column] < Tone.STATE:
            # The arrow is cut out of a filled character, so that the cell there still shows.
            frame.write(column, row, _ARROWS[dx, dy], Tone.BACKGROUND, int(frame.ink[row, column]))
        else:
            behind = int(frame.paper[row, column])
            frame.write(column, row, _ARROWS[dx, dy], Tone.POINTER, behind if behind < Tone.LIVE else Tone.BACKGROUND)
