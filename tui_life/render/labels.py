"""Decides which labels show, and in which characters. Both back ends then write them there."""

import unicodedata
from collections.abc import Iterator

from tui_life.formats.viewer_script import ScriptLabel
from tui_life.geometry import Rect
from tui_life.render.scene import Scene

_PIXELS_AT_ZOOM_0 = 16  # a cell is then two columns wide, and a column is about 8 pixels
_FURTHEST = 3  # a label shows until the view is this many times further out than it was written for
_LONGEST_LABEL_LINE = 48


def placed(scene: Scene) -> Iterator[tuple[int, int, str]]:
    """The column, row and text of each line. A label that would run into an earlier one is left out."""
    view = scene.view
    taken: list[Rect] = []
    for label in scene.labels:
        if not _shows(label, scene):
            continue
        lines = [_one_column_each(line.strip()[:_LONGEST_LABEL_LINE]) for line in label.lines]
        width = max(map(len, lines))
        middle_column, middle_row = view.character_of(label.cell_at(scene.world.generation))
        left = max(min(middle_column - width // 2, view.columns - width), 0)
        top = middle_row - (len(lines) - 1) // 2
        area = Rect(left, top, width + 1, len(lines))  # with a space after it
        if any(area & other for other in taken):
            continue
        taken.append(area)
        for row, line in enumerate(lines, top):
            if line and 0 <= row < view.rows:
                yield left + (width - len(line)) // 2, row, line


def _shows(label: ScriptLabel, scene: Scene) -> bool:
    """Whether a label is for this generation, this zoom and a cell in view."""
    generation = scene.world.generation
    if label.generations and generation not in label.generations:
        return False
    cell_pixels = _PIXELS_AT_ZOOM_0 * 2.0 ** -min(scene.view.zoom, 64)
    return label.pixels <= _FURTHEST * cell_pixels and label.cell_at(generation) in scene.view.cells


def _one_column_each(text: str) -> str:
    """The text with a question mark for each character that is not one column wide."""
    return "".join(each if _is_one_column(each) else "?" for each in unicodedata.normalize("NFC", text))


def _is_one_column(character: str) -> bool:
    is_wide = unicodedata.east_asian_width(character) in ("W", "F")
    is_control_or_accent = unicodedata.category(character).startswith(("C", "M"))
    return not (is_wide or is_control_or_accent)
