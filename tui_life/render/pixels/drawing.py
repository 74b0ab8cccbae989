"""Draws a scene in pixels: its composition, then the outlines, arrows and cursor over that."""

from collections.abc import Sequence

from tui_life.geometry import Cell, Rect
from tui_life.render import labels, off_screen
from tui_life.render.colourings import Ages, Bytes, looked_up
from tui_life.render.composition import Composition, compose
from tui_life.render.dots import DotLayout
from tui_life.render.landmarks import landmarks
from tui_life.render.palette import Colour, Tone
from tui_life.render.pixels import cells
from tui_life.render.pixels.bitmap import Bitmap
from tui_life.render.pixels.letters import coverage
from tui_life.render.pixels.writing import write_in_cells
from tui_life.render.scene import Scene
from tui_life.render.viewport import Viewport
from tui_life.rules import Grid

_NAME_SHADES = bytes([Tone.OUTSIDE, Tone.GRID, Tone.GRID_MARK, Tone.EDGE, Tone.EDGE])
_LABEL_SHADES = bytes([Tone.BACKGROUND, Tone.GRID_MARK, Tone.EDGE, Tone.POINTER, Tone.POINTER])
_DASH = 6  # pixels
_CLEAR_OF_CORNERS = 4  # columns' widths, as a row of text may lie over the top or the foot of the canvas


def paint(scene: Scene, colours: Sequence[Colour], text: Colour, ages: Ages | None = None) -> Bitmap:
    """The image of a scene whose view is in pixels, given the colour of each tone and that of text."""
    view, layout, composed = scene.view, scene.view.layout, compose(scene, ages)
    size = layout.across.size
    if size >= cells.SMALLEST_GAPPED:
        lined = scene.grid and size >= cells.SMALLEST_LINED
        bitmap = cells.tiled(composed, layout, colours, cells.GridLines(text) if lined else cells.GridLines(text, 0, 0))
    else:
        bitmap = cells.solid(composed, layout, colours)
    if scene.landmarks:
        _draw_landmarks(bitmap, view, composed)
    if grid := scene.world.rule.grid:
        draw_edge(bitmap, grid, layout)
        _draw_name(bitmap, grid, view)
    for area in scene.highlights:
        _outline(bitmap, _around(area, layout), Tone.HIGHLIGHTED)
    if scene.selection:
        _outline(bitmap, _around(scene.selection, layout), Tone.SELECTED)
    if ghost := scene.ghost:
        _outline(bitmap, _around(ghost.box.moved(ghost.dx, ghost.dy), layout), Tone.GHOST, dashed=True)
    for column, row, words in labels.placed(scene):
        _draw_label(bitmap, words, column, row, view)
    if scene.writing:
        write_in_cells(bitmap, scene.writing, view, composed)
    if scene.pointers:
        for direction, point in off_screen.arrows(scene.world, view):
            _draw_arrow(bitmap, direction, point, view.character[0])
    if scene.cursor is not None and scene.cursor in view.cells:
        _draw_cursor(bitmap, scene.cursor, view)
    return bitmap


def draw_edge(bitmap: Bitmap, grid: Grid, layout: DotLayout) -> None:
    """Solid where cells meet a dead edge, and dashed where they wrap around."""
    if inside := grid.clip(layout.window.cells.grown(2 << layout.scale)):
        _outline(bitmap, _around(inside, layout), Tone.EDGE, dashed=grid.kind != "P")


def _draw_landmarks(bitmap: Bitmap, view: Viewport, composed: Composition) -> None:
    """Each at the top left corner of its cell, where lines of the grid cross, unless the cell is live."""
    arm = view.character[0] // 2
    for cell in landmarks(view):
        column, row = view.window.dot_of(cell)
        if composed.tones[row, column] < Tone.LIVE:
            x, y, _, _ = view.layout.edges(Rect(*cell, 1, 1))
            bitmap.fill(x - arm, y, x + arm + 1, y + 1, Tone.EDGE)
            bitmap.fill(x, y - arm, x + 1, y + arm + 1, Tone.EDGE)


def _draw_name(bitmap: Bitmap, grid: Grid, view: Viewport) -> None:
    """Above the grid's top left corner, if there is room."""
    if inside := grid.clip(view.cells.grown(2 << view.scale)):
        left, top, right, _ = view.layout.edges(inside)
        lettering = looked_up(_NAME_SHADES, _lettering(grid.name.replace("×", "x"), view.character[1] * 3 // 4))
        (height, width), left, bottom = lettering.shape, max(left, 0) + 2, top - 4
        if height <= bottom <= view.layout.down.length and left + width < min(right, view.layout.across.length):
            bitmap.indices[bottom - height : bottom, left : left + width] = lettering


def _draw_label(bitmap: Bitmap, text: str, column: int, row: int, view: Viewport) -> None:
    """In the middle of the characters that it would take as text."""
    (across, down), (rows, columns) = view.character, bitmap.indices.shape
    lettering = _lettering(text, down * 4 // 5)
    left = max((2 * column + len(text)) * across // 2 - lettering.shape[1] // 2, 0)
    top = row * down + max(down - lettering.shape[0], 0) // 2
    lettering = lettering[: max(rows - top, 0), : max(columns - left, 0)]
    bitmap.indices[top : top + lettering.shape[0], left : left + lettering.shape[1]] = looked_up(
        _LABEL_SHADES, lettering
    )


def _lettering(text: str, size: int) -> Bytes:
    """How much of each pixel the letters cover, from 0 to 4."""
    return coverage(text, size) // 52


def _around(area: Rect, layout: DotLayout) -> tuple[int, int, int, int]:
    """The pixels just outside an area. Where cells have gaps, those along its top and left are such pixels."""
    left, top, right, bottom = layout.edges(area)
    clear = layout.across.size < cells.SMALLEST_GAPPED
    return left - clear, top - clear, right, bottom


def _outline(bitmap: Bitmap, box: tuple[int, int, int, int], tone: Tone, *, dashed: bool = False) -> None:
    """A line of one pixel through the box's corners."""
    left, top, right, bottom = box
    for pixels, lines, start, stop in (
        (bitmap.indices, (top, bottom), left, right),
        (bitmap.indices.T, (left, right), top, bottom),
    ):
        for line in lines:
            if 0 <= line < len(pixels) and stop >= 0 and start < pixels.shape[1]:
                run = pixels[line, max(start, 0) : min(stop + 1, pixels.shape[1])]
                for offset in range(_DASH if dashed else 1):
                    run[offset :: _DASH + _DASH // 2 if dashed else 1] = tone


def _draw_arrow(bitmap: Bitmap, direction: tuple[int, int], point: tuple[int, int], size: int) -> None:
    """A triangle at the edge, on a rim of the background that sets it off from a crowd."""
    (dx, dy), (x, y) = direction, point
    canvas = Bitmap(bitmap.indices.T if dy else bitmap.indices, bitmap.colours)
    (height, width), outwards = canvas.indices.shape, dx or dy
    level = min(max(x if dy else y, _CLEAR_OF_CORNERS * size), height - _CLEAR_OF_CORNERS * size)
    for tone, tip, length in ((Tone.BACKGROUND, 0, size + 5), (Tone.POINTER, 3, size)):
        for step in range(length):
            column, half = tip + step if outwards < 0 else width - 1 - tip - step, step * 3 // 4
            canvas.fill(column, level - half, column + 1, level + half + 1, tone)


def _draw_cursor(bitmap: Bitmap, cursor: Cell, view: Viewport) -> None:
    """A ring around the cell, or where that is too small to see, cross hairs that leave it clear."""
    if view.shows_single_cells:
        left, top, right, bottom = _around(Rect(*cursor, 1, 1), view.layout)
        for ring in range(1 + (right - left >= 14) + (right - left >= 48)):
            _outline(bitmap, (left - ring, top - ring, right + ring, bottom + ring), Tone.CURSOR)
        return
    (x, y), near, far = view.layout.middle_of(cursor), 3, 3 + view.character[0] * 2 // 3
    for tone, rim in ((Tone.BACKGROUND, 1), (Tone.CURSOR, 0)):
        for start, stop in ((-far, 1 - near), (near, far + 1)):
            bitmap.fill(x + start - rim, y - rim, x + stop + rim, y + 1 + rim, tone)
            bitmap.fill(x - rim, y + start - rim, x + 1 + rim, y + stop + rim, tone)
