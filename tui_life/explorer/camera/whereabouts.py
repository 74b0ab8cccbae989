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
    centre = view.cells.middle
    # The finest scale at which the search reaches a live cell gives the distance to within a few hundredths.
    scales = range(level_around(bounds.moved(-centre[0], -centre[1])))
    scale = bisect_left(scales, True, key=lambda scale: bool(world.sample(_searched(centre, scale), scale).any()))
    rows, columns = np.nonzero(world.sample(_searched(centre, scale), scale))
    nearest = np.hypot(columns - _REACH, rows - _REACH).argmin()
    right, down = int(columns[nearest]) - _REACH, int(rows[nearest]) - _REACH
    distance = round(hypot(right, down)) << scale
    rounded = show_count(round(distance, min(0, 2 - len(str(distance)))), 9)
    # A dot is taken at its far side, or one that lies across the view's edge would seem to be inside.
    far_right, far_down = (dots + (dots > 0) << scale for dots in (right, down))
    direction = _direction(_beyond(far_right, view.cells.width), _beyond(far_down, view.cells.height))
    return f"The nearest live cells are about {rounded} cells away, {direction}"


def _beyond(offset: int, side: int) -> int:
    """How far past the view's edge an offset from its middle lies. A cell at the very edge counts as just past it."""
    past = abs(offset) - side // 2 + 1
    return 0 if past <= 0 else past if offset > 0 else -past


def _direction(right: int, down: int) -> str:
    """The way to scroll. The second direction is named only if it is at least half of the first."""
    upright, sideways = "down" if down > 0 else "up", "to the right" if right > 0 else "to the left"
    if 2 * abs(down) < abs(right):
        return sideways
    return ("below" if down > 0 else "above") if 2 * abs(right) < abs(down) else f"{upright} and {sideways}"


def _searched(centre: Cell, scale: int) -> Rect:
    return Rect(centre[0] >> scale, centre[1] >> scale, 1, 1).grown(_REACH)


def _has_life_in(world: World, bounds: Rect, area: Rect) -> bool:
    """This is asked for every frame, so the area is cut out of the world only if a coarse look does not settle it."""
    overlap = bounds & area
    if overlap is None or overlap == bounds:
        return overlap is not None
    scale = (max(area.width, area.height) // _REACH).bit_length()
    inner = Rect.between(-(-area.x >> scale), -(-area.y >> scale), area.right >> scale, area.bottom >> scale)
    if inner and world.sample(inner, scale).any():
        return True
    try:
        return bool(world.within(area))
    except MemoryCapReached:
        return True  # saying nothing is better than saying what may be untrue
