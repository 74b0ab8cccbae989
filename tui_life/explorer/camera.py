"""Where the user is looking: the view and the cursor, and the ways they keep up with a changing world."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from tui_life.engine import SMALL, World
from tui_life.geometry import Cell, Rect
from tui_life.render.fitting import Fit
from tui_life.render.scene import Scene
from tui_life.render.viewport import SQUARES, PixelScreen, Position, Viewport
from tui_life.rules import Grid


@dataclass(frozen=True)
class Following:
    """A velocity of (dx, dy) cells in `period` generations, from the cell `start` at the generation `since`."""

    dx: int
    dy: int
    period: int
    since: int
    start: Cell

    def offset(self, generation: int, grid: Grid | None) -> Cell:
        """It depends on the generation alone, so a spaceship is at the same place whenever it is in the same phase."""
        elapsed, (left, top) = generation - self.since, self.start
        cell = left + self.dx * elapsed // self.period, top + self.dy * elapsed // self.period
        x, y = _across_edges(cell, grid) if grid else cell
        return x - left, y - top


def _across_edges(cell: Cell, grid: Grid) -> Cell:
    """Where a ship is that has flown straight on to this cell, however many joined edges it has crossed."""
    if grid.kind not in "CS":
        return grid.stand_in(cell) or cell
    # These two repeat after two grids in each direction, but `stand_in` knows them only one cell beyond an edge.
    width, height = grid.width, grid.height
    i, j = (cell[0] - grid.left) % (2 * width), (cell[1] - grid.top) % (2 * height)
    if i >= width and j >= height:
        i, j = 2 * width - 1 - i, 2 * height - 1 - j
    elif i >= width:
        i, j = (i - width, height - 1 - j) if grid.kind == "C" else (j, 2 * width - 1 - i)
    elif j >= height:
        i, j = (width - 1 - i, j - height) if grid.kind == "C" else (2 * height - 1 - j, i)
    return grid.left + i, grid.top + j


class Camera:
    """The cursor is always on screen: moving it scrolls the view, and scrolling the view carries it along."""

    def __init__(self) -> None:
        self.view = Viewport()
        self.cursor: Cell = (0, 0)
        self.keep_fitting = False
        self.following: Following | None = None
        self.on_cursor_step: Callable[[Cell, Cell], None] = lambda start, end: None
        """Hears of each move by `move_cursor`. A pen draws along those, and not where the view carries the cursor."""
        self.beside: World | None = None
        """The other side of a twin, which a fit takes in too."""
        self.close_up: Rect | None = None
        """An area that may fill the screen. The cursor reaches its edges without scrolling the view."""
        self._world = World()
        self._fit: Fit | None = None
        self._fitted: Viewport | None = None  # the view that it gave
        self._refitted = False
        self._followed: Cell = (0, 0)
        self._aimed = True  # false if the cursor was only put in a character that holds many cells

    @property
    def is_automatic(self) -> bool:
        """Whether the view moves by itself. If not, it stays where the user has put it."""
        return self.keep_fitting or self.following is not None

    def take_over(self, other: "Camera") -> None:
        """Look as another camera does. That one then stands still."""
        self.view, self.cursor, self._aimed = other.view, other.cursor, other._aimed
        self.keep_fitting, self.following, self._followed = other.keep_fitting, other.following, other._followed
        self._fit, self._fitted = other._fit, other._fitted
        other.release()

    def look(self, view: Viewport) -> None:
        self.view = view
        if self.cursor not in view.cells:
            self._put_cursor(view.clamp(self.cursor))

    def resize(self, columns: int, rows: int, pixels: PixelScreen | None = None) -> None:
        """A fit that the user has left alone is made again, unless its pattern has moved on and still shows.

        Once a smaller canvas has forced that, it is always made again, so that closing a panel undoes opening it.
        """
        view = replace(self.view.resized(columns, rows), pixels=pixels)
        if view == self.view:
            return
        if self._fit and self._fitted == self.view:
            area = self._fit.grid or self._fit.extent
            self._refitted |= area is not None and not view.shows(area)
            if self._refitted or pixels != self.view.pixels or self._fit.extent == self._world.extent:
                view = self._fit.applied_to(view)
            self._fitted = view
        self.look(view)
        if self.keep_fitting:
            self.keep_up(self._world)

    def point_at(self, cell: Cell) -> None:
        """Put the cursor where the pointer is. The view stays still."""
        self._put_cursor(self.view.clamp(cell))

    def move_cursor(self, right: int, down: int) -> None:
        start, (across, along) = self.cursor, self.view.stride
        self._put_cursor((start[0] + right * across, start[1] + down * along))
        stays = self.close_up and self.cursor in self.close_up and self.view.shows(self.close_up)
        view = self.view if stays else self.view.revealing(self.cursor)
        self.keep_fitting &= view == self.view
        self.view = view
        self.on_cursor_step(start, self.cursor)

    def send_cursor(self, cell: Cell) -> None:
        """Put the cursor on a cell, and the view there too if the cell is not in it."""
        if cell in self.view.cells:
            self.cursor, self._aimed = cell, True
        else:
            self.centre(cell)

    def scroll(self, columns: int, rows: int) -> None:
        """Move the view by characters, with the cursor. It moves by whole cells, and by at least one."""
        (left, top), (x, y) = self.view.position_at(0, 0), self.view.position_at(columns, rows)
        self.keep_fitting = False
        self._shift(round(x - left) or _sign(columns), round(y - top) or _sign(rows))

    def pull(self, grabbed: Position, column: float, row: float) -> None:
        """Move the view so that a place in the world lies under the pointer."""
        self.keep_fitting = False
        self.look(self.view.holding(grabbed, column, row))

    def centre(self, cell: Cell) -> None:
        self.release()
        self.view, self.cursor, self._aimed = self.view.centred(cell), cell, True

    def zoom(self, closer: int, world: World, pointer: tuple[float, float] | None = None) -> None:
        """Zoom about the cursor, which first goes to the pointer if there is one.

        When zooming in from far out, the cursor moves to the nearest live cells, so that they stay in view.
        """
        self.keep_fitting = False
        if pointer and not self._is_under(pointer):
            self.point_at(self.view.cells_at(*pointer).middle)
        for _ in range(abs(closer)):
            before = self.view
            self.view = before.zoomed(before.next_zoom(closer > 0), self.cursor, pointer)
            if closer > 0 and not self._aimed and not before.shows_single_cells:
                self.cursor, pointer = self.view.clamp(self._nearest_life(world)), None
        self.cursor = self.view.clamp(self.cursor)
        self._aimed |= self.view.shows_single_cells

    def fit(self, world: World, framing: Rect | None = None) -> None:
        """Show the whole pattern, or else the area that its author chose."""
        self._apply(replace(self._fit_of(world), framing=framing), world)

    def welcome(self, world: World) -> None:
        """Fit a gun that fires down and to the right, leaving the room there for its gliders."""
        self._apply(replace(Fit.of(world), firing=True), world)

    def show(self, area: Rect) -> None:
        """Centre on an area, zooming out only if it does not fit."""
        self.centre(area.middle)
        if not self.view.shows(area):
            self.view = self.view.fitted(area, min(self.view.zoom, SQUARES))

    def follow(self, dx: int, dy: int, period: int, generation: int) -> None:
        """Tie the view and the cursor to a velocity, from this generation."""
        self.keep_fitting, self._followed = False, (0, 0)
        self.following = Following(dx, dy, period, generation, self.cursor)

    def release(self) -> None:
        self.keep_fitting, self.following = False, None

    def keep_up(self, world: World) -> None:
        """Called whenever the world changes."""
        self._world = world
        if self.following:
            (x, y), before = self.following.offset(world.generation, world.rule.grid), self._followed
            self._followed = x, y
            self._shift(x - before[0], y - before[1])
        elif self.keep_fitting and (extent := self._fit_of(world).extent):
            # Slack on both sides keeps a pattern whose size wavers from shaking the view.
            roomy = Fit(extent.grown(min(extent.width, extent.height) // 8), Fit.of(world).grid).applied_to(self.view)
            if not self.view.shows(extent) or 3 * roomy.cells.width < 2 * self.view.cells.width:
                self.look(roomy)

    def steadied(self, scene: Scene) -> Scene:
        """Where a dot holds many cells, a followed spaceship would shimmer as it crossed them.

        So it is drawn moved back to the same place within its dots, if it is small enough to move in every frame.
        """
        size, world = 1 << self.view.scale, scene.world
        dx, dy = -(self._followed[0] % size), -(self._followed[1] % size)
        if (
            not self.following
            or self.beside is not None
            or not (dx or dy)
            or world.rule.grid
            or world.population > SMALL
        ):
            return scene
        upcoming = None if scene.upcoming is None else scene.upcoming.moved(dx, dy)
        cursor = self.cursor[0] + dx, self.cursor[1] + dy
        return replace(
            scene, world=world.moved(dx, dy), upcoming=upcoming, view=scene.view.moved(dx, dy), cursor=cursor
        )

    def _fit_of(self, world: World) -> Fit:
        fit, other = Fit.of(world), None if self.beside is None else self.beside.extent
        return replace(fit, extent=other | (fit.extent or other)) if other else fit

    def _apply(self, fit: Fit, world: World) -> None:
        self.following, self._world, self._fit, self._refitted = None, world, fit, False
        self.view = self._fitted = fit.applied_to(self.view)
        self._put_cursor((self.view.x, self.view.y))

    def _is_under(self, pointer: tuple[float, float]) -> bool:
        """Whether the cursor is there, so that a wheel that turns on keeps to the cell that it began with."""
        view = self.view
        return self.cursor in view.cells_at(*pointer) or (
            not view.clickable and view.character_of(self.cursor) == (int(pointer[0]), int(pointer[1]))
        )

    def _nearest_life(self, world: World) -> Cell:
        reach, scale = 8, self.view.scale
        x, y = self.cursor[0] >> scale, self.cursor[1] >> scale
        ys, xs = np.nonzero(world.sample(Rect(x, y, 1, 1).grown(reach), scale))
        if not len(xs):
            return self.cursor
        nearest, half = np.hypot(xs - reach, ys - reach).argmin(), (1 << scale) // 2
        return (x + int(xs[nearest]) - reach << scale) + half, (y + int(ys[nearest]) - reach << scale) + half

    def _shift(self, dx: int, dy: int) -> None:
        self.view = self.view.moved(dx, dy)
        self.cursor = self.view.clamp((self.cursor[0] + dx, self.cursor[1] + dy))

    def _put_cursor(self, cell: Cell) -> None:
        self.cursor, self._aimed = cell, self.view.shows_single_cells


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
