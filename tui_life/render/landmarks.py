"""Crosses that are fixed to the ground. While the view travels with a ship, they show that it moves."""

from collections.abc import Iterator

from tui_life.geometry import Cell
from tui_life.render.viewport import Viewport

_CLOSEST = 5  # cells; from there the spacing doubles, and so keeps to every tenth line of the grid
_LEAST_COLUMNS_APART = 16


def landmarks(view: Viewport) -> Iterator[Cell]:
    """The cells in view that get a cross."""
    seen, spacing = view.cells, _CLOSEST
    while spacing * view.columns < _LEAST_COLUMNS_APART * seen.width:
        spacing *= 2
    for y in range(seen.y + -seen.y % spacing, seen.bottom, spacing):
        for x in range(seen.x + -seen.x % spacing, seen.right, spacing):
            yield x, y
