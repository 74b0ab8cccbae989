"""Decides which labels show, and in which characters. Both back ends then write them there."""

import unicodedata
from collections.abc import Iterator

from tui_life.geometry import Rect
from tui_life.render.scene import Scene

_PIXELS_AT_ZOOM_0 = 16  # a cell is then two columns wide, and a column is about 8 pixels
_FURTHEST = 3  # a label shows until the view is this many times further out than it was written for
_LONGEST_LABEL_LINE = 48


def placed(scene: Scene) -> Iterator[tuple[int, int, str]]:
    """The column, row and text of each line. A label that would run into an earlier one is left out."""
    view, generation = scene.view, scene.world.generation
    cells, taken = view.cells, list[Rect]()
    pixels = _FURTHEST * _PIXELS_AT_ZOOM_0 * 2.0 ** -min(view.zoom, 64)
    for label in scene.labels:
        cell = label.cell_at(generation)
        if cell not in cells or label.pixels > pixels or (label.generations and generation not in label.generations):
            continue
        lines = [_one_column_each(line.strip()[:_LONGEST_LABEL_LINE]) for line in label.lines]
        (column, row), width = view.character_of(cell), max(map(len, lines))
        left = max(min(column - width // 2, view.columns - width), 0)
        area = Rect(left, row - (len(lines) - 1) // 2, width + 1, len(lines))
        if not any(area & other for other in taken):
            taken.append(area)
            for row, line in enumerate(lines, area.y):
                if line and 0 <= row < view.rows:
                    yield left + (width - len(line)) // 2, row, line


def _one_column_each(text: str) -> str:
    return "".join(
        "?" if unicodedata.east_asian_width(each) in "WF" or unicodedata.category(each)[0] in "CM" else each
        for each in unicodedata.normalize("NFC", text)
    )
