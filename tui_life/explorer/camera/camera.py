"""Where the user is looking: the view and the cursor, and the ways in which they can move."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from tui_life.engine import SMALL, World
from tui_life.explorer.camera.glide import Glide
from tui_life.geometry import Cell, Rect, box_around
from tui_life.render.fitting import Fit
from tui_life.render.scene import Scene
from tui_life.render.viewport import BRAILLE, SQUARES, PixelScreen, Position, Viewport
from tui_life.rules import Grid

_WIDEST_BY_WHEEL = 2  # the wheel stops once the view is this many times as large as the pattern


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


class Subject(Enum):
    """What a view that moves by itself keeps in sight."""

    ACTION = auto()
    EVERYTHING = auto()
    SHIP = auto()  # one that the user has chosen. The view keeps pace with it, however the user scrolls and zooms.


class Camera:
    """The cursor is always on screen: moving it scrolls the view, and scrolling the view carries it along.

    While the camera has a `subject`, a `Tracker` moves it. Any scroll or zoom takes the subject away, and the view
    then stays where the user has put it until the next fit.
    """

    def __init__(self) -> None:
        self.view = Viewport()
        self.cursor: Cell = (0, 0)
        self.cursor_was_used = False
        """Whether the user has moved the cursor since play began."""
        self.subject: Subject | None = Subject.ACTION
        self.following: Following | None = None
        self.glide: Glide | None = None
        self.on_cursor_step: Callable[[Cell, Cell], None] = lambda start, end: None
        """Hears of each move by `move_cursor`. A pen draws along those, and not where the view carries the cursor."""
        self.on_fit: Callable[[], None] = lambda: None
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
        return self.subject is not None

    @property
    def destination(self) -> Viewport:
        """The view once any glide has ended."""
        return self.glide.end if self.glide else self.view

    def look_like(self, other: "Camera") -> None:
        self.view, self.cursor, self._aimed = other.destination, other.cursor, other._aimed
        self.subject, self.following, self._followed = other.subject, other.following, other._followed
        self._fit, self._fitted = other._fit, other._fitted
        self.on_fit()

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
        self.glide = None
        if self._fit and self._fitted == self.view:
            area = self._fit.grid or self._fit.extent
            self._refitted |= area is not None and not view.shows(area)
            if self._refitted or pixels != self.view.pixels or self._fit.extent == self._world.extent:
                view = self._fit.applied_to(view)
            self._fitted = view
        self.look(view)

    # What the user does

    def point_at(self, cell: Cell) -> None:
        """Put the cursor where the pointer is. The view stays still."""
        self._put_cursor(self.view.clamp(cell))

    def move_cursor(self, right: int, down: int) -> None:
        self.cursor_was_used = True
        start, (across, along) = self.cursor, self.view.stride
        self._put_cursor((start[0] + right * across, start[1] + down * along))
        stays = self.close_up and self.cursor in self.close_up and self.view.shows(self.close_up)
        view = self.view if stays else self.view.revealing(self.cursor)
        if view != self.view:
            self._leave_to_user()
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
        self._leave_to_user()
        self._shift(round(x - left) or _sign(columns), round(y - top) or _sign(rows))

    def pull(self, grabbed: Position, column: float, row: float) -> None:
        """Move the view so that a place in the world lies under the pointer."""
        self._leave_to_user()
        self.look(self.view.holding(grabbed, column, row))

    def centre(self, cell: Cell) -> None:
        self.release()
        self.view, self.cursor, self._aimed = self.view.centred(cell), cell, True

    def zoom(self, closer: int, world: World, pointer: tuple[float, float] | None = None) -> None:
        """Zoom about the cursor, which first goes to the pointer if there is one.

        When zooming in from far out, the cursor moves to the nearest live cells, so that they stay in view.
        """
        if closer:
            self._leave_to_user()
        if pointer and not self._is_under(pointer):
            self.point_at(self.view.cells_at(*pointer).middle)
        for _ in range(abs(closer)):
            before = self.view
            self.view = before.zoomed(before.next_zoom(closer > 0), self.cursor, pointer)
            if closer > 0 and not self._aimed and not before.shows_single_cells:
                self.cursor, pointer = self.view.clamp(self._nearest_life(world)), None
        self.cursor = self.view.clamp(self.cursor)
        self._aimed |= self.view.shows_single_cells

    def is_far_enough_out(self, world: World) -> bool:
        """Whether zooming further out would only shrink the pattern to a speck."""
        if self.view.zoom < BRAILLE:  # there is always room to draw something larger
            return False
        fit = self.fit_of(world)
        pattern = box_around([fit.extent, fit.grid])
        if pattern is None:
            return True
        whole = pattern | Rect(*self.cursor, 1, 1)
        seen = self.view.cells
        return seen.width >= _WIDEST_BY_WHEEL * whole.width and seen.height >= _WIDEST_BY_WHEEL * whole.height

    def show(self, area: Rect) -> None:
        """Centre on an area and stay there, zooming out only if it does not fit."""
        self.centre(area.middle)
        if not self.view.shows(area):
            self.view = self.view.fitted(area, min(self.view.zoom, SQUARES))

    def make_room_for(self, area: Rect) -> None:
        """Like `show`, but a view that moved by itself will go on doing so."""
        subject = None if self.subject is Subject.SHIP else self.subject
        self.show(area)
        self.subject = subject

    def follow_ship(self, dx: int, dy: int, period: int, generation: int) -> None:
        self.subject = Subject.SHIP
        self.travel(dx, dy, period, generation)

    def release(self) -> None:
        """Stand still until the next fit."""
        self.subject = None
        self.halt()

    # Fitting

    def fit(self, world: World, framing: Rect | None = None, ahead: Cell = (0, 0)) -> None:
        """Show the whole pattern, with room for it to move so far `ahead`, and keep the action in view from here on.

        If its author chose a `framing`, that is shown instead, and the view stays there.
        """
        self._apply(replace(self.fit_of(world), framing=framing, ahead=ahead), world)

    def welcome(self, world: World) -> None:
        """Fit a gun that fires down and to the right, leaving the room there for its gliders."""
        self._apply(replace(Fit.of(world), firing=True), world)

    def fit_of(self, world: World) -> Fit:
        other = None if self.beside is None else self.beside.extent
        return replace(Fit.of(world), extent=box_around([world.extent, other]))

    # What the tracker does

    def travel(self, dx: int, dy: int, period: int, generation: int) -> None:
        """Tie the view and the cursor to a velocity, from this generation."""
        self._followed = 0, 0
        self.following = Following(dx, dy, period, generation, self.cursor)

    def halt(self) -> None:
        self.following = self.glide = None

    def cut_to(self, view: Viewport) -> None:
        self.glide = None
        self._look_by_itself(view)

    def glide_to(self, view: Viewport) -> None:
        self.glide = None if view == self.view else Glide(self.view, view, is_under_way=self.glide is not None)

    def glide_on(self, now: float) -> None:
        """Move the view to where a glide has got by this time."""
        if (glide := self.glide) is None:
            return
        glide = glide.begun_by(now)
        self.glide = None if glide.is_over(now) else glide
        self._look_by_itself(glide.view_at(now))

    def keep_up(self, world: World) -> None:
        """Called whenever the world changes."""
        self._world = world
        if self.following:
            (x, y), before = self.following.offset(world.generation, world.rule.grid), self._followed
            self._followed = x, y
            self._shift(x - before[0], y - before[1])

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

    def _apply(self, fit: Fit, world: World) -> None:
        self.halt()
        self.subject = None if fit.framing else Subject.ACTION
        self._world, self._fit, self._refitted = world, fit, False
        self.view = self._fitted = fit.applied_to(self.view)
        has_room_ahead = fit.ahead != (0, 0)
        self._put_cursor(fit.extent.middle if fit.extent and has_room_ahead else (self.view.x, self.view.y))
        self.on_fit()

    def _look_by_itself(self, view: Viewport) -> None:
        """A cursor that is left behind goes to the middle, as at the edge it would be of no use."""
        self.view = view
        if self.cursor not in view.cells:
            self._put_cursor(self.view.clamp((self.destination.x, self.destination.y)))

    def _leave_to_user(self) -> None:
        if self.subject is not Subject.SHIP:
            self.release()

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
        if self.glide:
            self.glide = self.glide.moved(dx, dy)
        self.cursor = self.view.clamp((self.cursor[0] + dx, self.cursor[1] + dy))

    def _put_cursor(self, cell: Cell) -> None:
        self.cursor, self._aimed = cell, self.view.shows_single_cells


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
