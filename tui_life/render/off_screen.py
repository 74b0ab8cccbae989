"""Finds where the arrows go that point to live cells off screen."""

from collections.abc import Iterator

import numpy as np

from tui_life.engine import World
from tui_life.geometry import Cell, Rect
from tui_life.render.dots import in_dots, nearest_in
from tui_life.render.viewport import Viewport

_MAP_BITS = 5  # off-screen cells are looked for on a map at most 2^5 dots wide


def arrows(world: World, view: Viewport) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """For each side that has cells beyond it, its direction, and the point on the screen nearest to them."""
    bounds, seen = world.bounds, view.cells
    if bounds is None or view.shows(bounds):
        return
    past = {
        (-1, 0): (bounds.x, bounds.y, seen.x, bounds.bottom),
        (1, 0): (seen.right, bounds.y, bounds.right, bounds.bottom),
        (0, -1): (bounds.x, bounds.y, bounds.right, seen.y),
        (0, 1): (bounds.x, seen.bottom, bounds.right, bounds.bottom),
    }
    surroundings = seen.grown(max(seen.width, seen.height))
    for direction, limits in past.items():
        if side := Rect.between(*limits):
            nearest = _nearest(world, side & surroundings, view) or _nearest(world, side & bounds, view)
            yield direction, view.layout.middle_of(view.clamp(nearest or (view.x, view.y)))


def _nearest(world: World, area: Rect | None, view: Viewport) -> Cell | None:
    """Roughly the live cell of an area that is nearest to the middle of the view, found on a coarse map."""
    if area is None:
        return None
    scale = max(0, max(area.width, area.height).bit_length() - _MAP_BITS)
    dots = in_dots(area, scale)
    left, top = dots.x, dots.y
    ys, xs = np.nonzero(world.sample(dots, scale))
    if not len(xs):
        return None
    x, y = nearest_in(dots, (view.x >> scale, view.y >> scale))
    best = np.hypot(xs - (x - left), ys - (y - top)).argmin()
    dot = Rect(left + int(xs[best]) << scale, top + int(ys[best]) << scale, 1 << scale, 1 << scale)
    return nearest_in(dot, (view.x, view.y))
