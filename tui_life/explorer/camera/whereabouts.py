"""Says where the live cells are when none of them is in view."""

from bisect import bisect_left
from math import hypot

import numpy as np

from tui_life.engine import MemoryCapReached, World
from tui_life.geometry import Cell, Rect, level_around
from tui_life.render.viewport import Viewport
from tui_life.text import show_count

_REACH = 64  # dots on each side of the view's middle that one search looks at


def whereabouts(world: World, view: Viewport) -> str:
    """The way from the middle of the view to the nearest live cells. Nothing if some are in view, or there are none."""
    bounds = world.bounds
    if bounds is None or _has_life_in(world, bounds, view.cells):
        return ""
    right, down, scale = _nearest_dot(world, bounds, view.cells.middle)
    distance = round(hypot(right, down)) << scale
    digits_dropped = max(0, len(str(distance)) - 2)
    rounded = show_count(round(distance, -digits_dropped), 9)
    past_right = _beyond(_far_side(right, scale), view.cells.width)
    past_down = _beyond(_far_side(down, scale), view.cells.height)
    return f"The nearest live cells are about {rounded} cells away, {_direction(past_right, past_down)}"


def _nearest_dot(world: World, bounds: Rect, centre: Cell) -> tuple[int, int, int]:
    """How many dots to the right and down the nearest live one is, and the scale of those dots.

    A square of dots about the centre is sampled, each of 2^scale cells a side. Bisection finds the finest scale at
    which it reaches a live cell. That gives the distance to within a few hundredths, however large it is.
    """

    def reaches_life(scale: int) -> bool:
        return bool(world.sample(_searched(centre, scale), scale).any())

    scales = range(level_around(bounds.moved(-centre[0], -centre[1])))
    scale = bisect_left(scales, True, key=reaches_life)
    rows, columns = np.nonzero(world.sample(_searched(centre, scale), scale))
    nearest = np.hypot(columns - _REACH, rows - _REACH).argmin()
    return int(columns[nearest]) - _REACH, int(rows[nearest]) - _REACH, scale


def _far_side(dots: int, scale: int) -> int:
    """In cells. A dot is taken at its far side, or one that lies across the view's edge would seem to be inside."""
    if dots > 0:
        dots += 1
    return dots << scale


def _beyond(offset: int, side: int) -> int:
    """How far past the view's edge an offset from its middle lies. A cell at the very edge counts as just past it."""
    past = max(0, abs(offset) - side // 2 + 1)
    return past if offset > 0 else -past


def _direction(right: int, down: int) -> str:
    """The way to scroll. The second direction is named only if it is at least half of the first."""
    sideways = "to the right" if right > 0 else "to the left"
    if 2 * abs(down) < abs(right):
        return sideways
    if 2 * abs(right) < abs(down):
        return "below" if down > 0 else "above"
    upright = "down" if down > 0 else "up"
    return f"{upright} and {sideways}"


def _searched(centre: Cell, scale: int) -> Rect:
    return Rect(centre[0] >> scale, centre[1] >> scale, 1, 1).grown(_REACH)


def _has_life_in(world: World, bounds: Rect, area: Rect) -> bool:
    """This is asked for every frame, so the area is cut out of the world only if a coarse look does not settle it."""
    overlap = bounds & area
    if overlap is None or overlap == bounds:
        return overlap is not None
    scale = (max(area.width, area.height) // _REACH).bit_length()
    # The dots that lie wholly inside the area: its left and top are rounded up, and its other sides down.
    nearly_a_dot = (1 << scale) - 1
    left = (area.x + nearly_a_dot) >> scale
    top = (area.y + nearly_a_dot) >> scale
    inner = Rect.between(left, top, area.right >> scale, area.bottom >> scale)
    if inner and world.sample(inner, scale).any():
        return True
    try:
        return bool(world.within(area))
    except MemoryCapReached:
        return True  # saying nothing is better than saying what may be untrue
