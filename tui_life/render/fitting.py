"""Chooses the view that shows a pattern best."""

from dataclasses import dataclass, replace

from tui_life.engine import World
from tui_life.geometry import Cell, Rect
from tui_life.render.viewport import SQUARES, Viewport

# These were set by hand.
# Each pair is a margin in cells, and the closest zoom that is allowed if the screen has room for that margin.
_MARGINS_AND_ZOOMS = ((3, SQUARES - 1), (8, SQUARES - 2))
_SIDE_TO_MARGIN = 30  # a large pattern gets a margin of this part of its side
_SIDE_TO_ROOM = 4  # and its cells grow only if there is room for this part
_CLEAR_OF_THE_EDGE = 2  # cells, for a ship's other phases
_COLUMNS_FOR_OUTLINE, _ROWS_FOR_OUTLINE = 4, 2  # around a bounded grid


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
        grid = world.rule.grid
        return cls(world.extent, grid.bounds if grid else None)

    def applied_to(self, view: Viewport) -> Viewport:
        """The author's view or the whole of a bounded grid is shown, unless that shrinks a small pattern to specks."""
        fitted = self._with_room(view)
        if self.extent and self.ahead != (0, 0):
            return self._with_room_ahead(self.extent, fitted)
        if self.framing:
            return self._framed(self.framing, view, fitted)
        if self.grid:
            whole = _showing_grid(self.grid, view)
            is_hardly_smaller = whole.zoom <= fitted.zoom + 1 and not fitted.shows_single_cells
            if whole.shows_single_cells or is_hardly_smaller:
                return whole
        if self.firing and self.extent:
            spare_across = fitted.cells.width - self.extent.width
            spare_down = fitted.cells.height - self.extent.height
            return fitted.moved(spare_across // 6, spare_down // 3)
        return fitted

    def _framed(self, framing: Rect, view: Viewport, fitted: Viewport) -> Viewport:
        framed = view.fitted(framing)
        holds_all = self.extent is not None and (self.extent & framing) == self.extent
        loses_single_cells = fitted.shows_single_cells and not framed.shows_single_cells
        return fitted if holds_all and loses_single_cells else framed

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
        extent = self.extent
        if extent is None:
            return replace(view.centred((0, 0)), zoom=SQUARES, stretch=0)
        tight = view.fitted(extent, SQUARES)
        if view.pixels or tight.scale:  # sizes come in fine steps here, so a margin costs little
            margin = max(extent.width, extent.height) // _SIDE_TO_MARGIN + 1
            tight = view.fitted(extent.grown(margin), SQUARES)
        views = [tight]
        for least_margin, closest in _MARGINS_AND_ZOOMS:
            views.append(view.fitted(extent.with_room(least_margin, _SIDE_TO_ROOM), closest))
        return max(views, key=_closeness)


def _showing_grid(grid: Rect, view: Viewport) -> Viewport:
    inside_outline = view.resized(view.columns - _COLUMNS_FOR_OUTLINE, view.rows - _ROWS_FOR_OUTLINE)
    return inside_outline.fitted(grid).resized(view.columns, view.rows)


def _closeness(view: Viewport) -> tuple[int, int]:
    return -view.zoom, view.stretch
