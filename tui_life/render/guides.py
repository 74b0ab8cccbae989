"""Finds where the marks go that help the user keep their bearings. Both back ends then draw them there.

Arrows point to live cells that are off screen. Landmarks are crosses that are fixed to the ground: while the view
travels with a ship, they show that it moves.
"""

from collections.abc import Iterator

import numpy as np

from tui_life.engine import World
from tui_life.geometry import Cell, Rect
from tui_life.render.dots import divided_up, in_cells, in_dots, nearest_in
from tui_life.render.viewport import Viewport

Direction = tuple[int, int]
LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)

_MAP_BITS = 5  # off-screen cells are looked for on a map at most 2^5 dots wide
_CLOSEST_LANDMARKS = 5  # cells; from there the spacing doubles, and so keeps to every tenth line of the grid
_LEAST_COLUMNS_APART = 16


def arrows(world: World, view: Viewport) -> Iterator[tuple[Direction, tuple[int, int]]]:
    """For each side that has cells beyond it, its direction, and the point on the screen nearest to them."""
    bounds = world.bounds
    if bounds is None or view.shows(bounds):
        return
    seen = view.cells
    beyond_each_side = {
        LEFT: Rect.between(bounds.x, bounds.y, seen.x, bounds.bottom),
        RIGHT: Rect.between(seen.right, bounds.y, bounds.right, bounds.bottom),
        UP: Rect.between(bounds.x, bounds.y, bounds.right, seen.y),
        DOWN: Rect.between(bounds.x, seen.bottom, bounds.right, bounds.bottom),
    }
    centre = view.x, view.y
    surroundings = seen.grown(max(seen.width, seen.height))  # looked at first, as their map is finer
    for direction, beyond in beyond_each_side.items():
        if beyond:
            nearest = _nearest(world, beyond & surroundings, centre) or _nearest(world, beyond & bounds, centre)
            yield direction, view.layout.middle_of(view.clamp(nearest or centre))


def _nearest(world: World, area: Rect | None, centre: Cell) -> Cell | None:
    """Roughly the live cell of an area that is nearest to the centre, found on a coarse map."""
    if area is None:
        return None
    scale = max(0, max(area.width, area.height).bit_length() - _MAP_BITS)
    dots = in_dots(area, scale)
    rows, columns = np.nonzero(world.sample(dots, scale))
    if not len(rows):
        return None
    x, y = nearest_in(dots, (centre[0] >> scale, centre[1] >> scale))
    distances = np.hypot(columns - (x - dots.x), rows - (y - dots.y))
    best = distances.argmin()
    dot = Rect(dots.x + int(columns[best]), dots.y + int(rows[best]), 1, 1)
    return nearest_in(in_cells(dot, scale), centre)


def landmarks(view: Viewport) -> Iterator[Cell]:
    """The cells in view that get a cross."""
    seen = view.cells
    spacing = _CLOSEST_LANDMARKS
    while spacing * view.columns < _LEAST_COLUMNS_APART * seen.width:
        spacing *= 2
    first_x = divided_up(seen.x, spacing) * spacing
    first_y = divided_up(seen.y, spacing) * spacing
    for y in range(first_y, seen.bottom, spacing):
        for x in range(first_x, seen.right, spacing):
            yield x, y
