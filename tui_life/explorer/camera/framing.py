"""Chooses the view for an area that may be growing: with room to spare, and most of it where the growth is."""

from dataclasses import dataclass, replace

from tui_life.geometry import Rect
from tui_life.render.dots import clamped, divided_up
from tui_life.render.viewport import BRAILLE, SQUARES, Viewport
from tui_life.rules import Grid

# These were set by hand.
_LEAST_ROOM = 3  # cells on each side
_LEAST_ROOM_TO_GROW = 7
_SIDE_TO_ROOM = 10  # a large area gets this fraction of its side as room


@dataclass(frozen=True)
class Margins:
    """A number of cells on each side of an area."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0

    @classmethod
    def between(cls, inner: Rect, outer: Rect) -> "Margins":
        return cls(inner.x - outer.x, inner.y - outer.y, outer.right - inner.right, outer.bottom - inner.bottom)

    def scaled(self, times: int, divided_by: int) -> "Margins":
        """Rounded up."""
        return Margins(*(divided_up(side * times, divided_by) for side in self._sides))

    def at_most(self, cells: int) -> "Margins":
        return Margins(*(min(side, cells) for side in self._sides))

    def at_least(self, cells: int) -> "Margins":
        return Margins(*(max(side, cells) for side in self._sides))

    def around(self, area: Rect) -> Rect:
        width = self.left + area.width + self.right
        height = self.top + area.height + self.bottom
        return Rect(area.x - self.left, area.y - self.top, width, height)

    @property
    def _sides(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom


def view_of(area: Rect, growth: Margins, closest: Viewport, grid: Grid | None) -> Viewport:
    """A view whose cells are no larger than those of `closest`.

    Each side gets room to grow as much again as it has, so the view widens about once each time the area doubles.
    """
    snug = on_grid(area.with_room(_LEAST_ROOM, _SIDE_TO_ROOM), grid)
    roomy = snug
    if growth != Margins():
        grown = growth.at_least(_LEAST_ROOM_TO_GROW).around(area)
        roomy = snug | on_grid(grown, grid)
    view = _fitted(roomy, closest)
    if closest.pixels is None:
        # Text has only three sizes that show single cells, so room to grow is not worth a step between them.
        plainer = _fitted(snug, closest)
        if plainer.zoom < view.zoom and plainer.zoom <= BRAILLE and view.zoom > SQUARES:
            view = _leaning_towards(roomy, snug, _no_closer_than_squares(plainer))
    if grid and grid.bounds:
        whole = closest.fitted(grid.bounds)
        if whole.cells.width <= 2 * view.cells.width:
            return whole
    return view


def on_grid(area: Rect, grid: Grid | None) -> Rect:
    """The part of an area that is on the grid, or all of it if no part is."""
    inside = grid.clip(area) if grid else None
    return inside or area


def _fitted(area: Rect, closest: Viewport) -> Viewport:
    view = closest.fitted(area)
    if view.cells.width < closest.cells.width:
        return replace(view, zoom=closest.zoom, stretch=closest.stretch)
    return view


def _no_closer_than_squares(view: Viewport) -> Viewport:
    return view if view.zoom >= SQUARES else replace(view, zoom=SQUARES, stretch=0)


def _leaning_towards(wished: Rect, needed: Rect, view: Viewport) -> Viewport:
    """A view that is centred on the needed area, moved towards the middle of the other as far as still shows it."""
    seen = view.cells
    spare_across = max(0, (seen.width - needed.width) // 2 - 1)
    spare_down = max(0, (seen.height - needed.height) // 2 - 1)
    dx = clamped(wished.middle[0] - needed.middle[0], -spare_across, spare_across)
    dy = clamped(wished.middle[1] - needed.middle[1], -spare_down, spare_down)
    return view.moved(dx, dy)
