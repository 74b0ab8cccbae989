"""Chooses the view that shows a pattern best."""

from dataclasses import dataclass, replace

from tui_life.engine import World
from tui_life.geometry import Cell, Rect
from tui_life.render.viewport import SQUARES, Viewport

# Each pair is a margin in cells, and the closest zoom that is allowed if the screen has room for that margin.
_ROOMS = ((3, SQUARES - 1), (8, SQUARES - 2))
_SIDE_TO_MARGIN = 30
_CLEAR_OF_THE_EDGE = 2  # cells, for a ship's other phases


@dataclass(frozen=True)
class Fit:
    """What a view should show. It holds no world, so it can be kept until the screen changes size."""

    extent: Rect | None
    grid: Rect | None = None
    firing: bool = False  # the pattern is a gun that fires down and to the right, and gets the room there
    framing: Rect | None = None  # the view that the pattern's author chose
    ahead: Cell = (0, 0)  # how far the pattern should be able to move without leaving the view

    @classmethod
    def of(cls, world: World) -> "Fit":
        return cls(world.extent, world.rule.grid.bounds if world.rule.grid else None)

    def applied_to(self, view: Viewport) -> Viewport:
        """The author's view or the whole of a bounded grid is shown, unless that shrinks a small pattern to specks."""
        fitted = self._with_room(view)
        if self.extent and self.ahead != (0, 0):
            return self._with_room_ahead(self.extent, fitted)
        if self.framing:
            framed, holds_all = view.fitted(self.framing), self.extent and self.extent & self.framing == self.extent
            return fitted if holds_all and fitted.shows_single_cells and not framed.shows_single_cells else framed
        if self.grid:
            whole = view.resized(view.columns - 4, view.rows - 2).fitted(self.grid).resized(view.columns, view.rows)
            if whole.shows_single_cells or (whole.zoom <= fitted.zoom + 1 and not fitted.shows_single_cells):
                return whole
        if self.firing and (extent := self.extent):
            seen = fitted.cells
            return fitted.moved((seen.width - extent.width) // 6, (seen.height - extent.height) // 3)
        return fitted

    def _with_room_ahead(self, ship: Rect, fitted: Viewport) -> Viewport:
        """The room is cut short rather than have cells smaller than usual."""
        for thirds in (3, 2, 1):
            dx, dy = (round(cells * thirds / 3) for cells in self.ahead)
            flight = (ship | ship.moved(dx, dy)).grown(_CLEAR_OF_THE_EDGE)
            view = Fit(flight)._with_room(fitted)
            if view.zoom <= max(SQUARES, fitted.zoom):
                break
        return view

    def _with_room(self, view: Viewport) -> Viewport:
        """Cells grow past their usual size only if the pattern has room to grow as well."""
        if (extent := self.extent) is None:
            return replace(view.centred((0, 0)), zoom=SQUARES, stretch=0)
        tight = view.fitted(extent, SQUARES)
        if view.pixels or tight.scale:  # sizes come in fine steps here, so a margin costs little
            tight = view.fitted(extent.grown(max(extent.width, extent.height) // _SIDE_TO_MARGIN + 1), SQUARES)
        views = [tight]
        for least, closest in _ROOMS:
            across, down = (max(least, side // 4) for side in (extent.width, extent.height))
            room = Rect(extent.x - across, extent.y - down, extent.width + 2 * across, extent.height + 2 * down)
            views.append(view.fitted(room, closest))
        return min(views, key=lambda each: (each.zoom, -each.stretch))
