"""Where the user is looking: the view and the cursor, and the ways in which they can move."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from math import ceil, log2

import numpy as np

from tui_life.engine import SMALL, World
from tui_life.geometry import Cell, Rect, box_around
from tui_life.render.fitting import Fit
from tui_life.render.scene import Scene
from tui_life.render.viewport import BRAILLE, SQUARES, STRETCHES, PixelScreen, Position, Viewport
from tui_life.rules import Grid

_GLIDE_SECONDS = 0.5
_GLIDE_PARTS = 1000  # of the way, so that the view's fractions stay small
_WIDEST_BY_WHEEL = 2  # the wheel stops once the view is this many times as large as the pattern
_DOTS_SEARCHED_FOR_LIFE = 8  # on each side of the cursor, when zooming in


@dataclass(frozen=True)
class Glide:
    """A smooth move from one view to another."""

    start: Viewport
    end: Viewport
    began: float | None = None  # None until its first frame
    is_under_way: bool = False  # it takes over from another, and so need not gather speed

    def begun_by(self, now: float) -> "Glide":
        return replace(self, began=now) if self.began is None else self

    def moved(self, dx: int, dy: int) -> "Glide":
        return replace(self, start=self.start.moved(dx, dy), end=self.end.moved(dx, dy))

    def is_over(self, now: float) -> bool:
        return self.began is not None and now - self.began >= _GLIDE_SECONDS

    def view_at(self, now: float) -> Viewport:
        if self.began is None or now <= self.began:
            return self.start
        if self.is_over(now):
            return self.end
        time = (now - self.began) / _GLIDE_SECONDS
        # Both curves rise from 0 to 1 and end flat. The second also begins flat.
        slowing_down = time * (2 - time)
        speeding_up_first = time * time * (3 - 2 * time)
        eased = slowing_down if self.is_under_way else speeding_up_first
        return _between(self.start, self.end, Fraction(round(eased * _GLIDE_PARTS), _GLIDE_PARTS))


def _between(start: Viewport, end: Viewport, share: Fraction) -> Viewport:
    x, inset_x = divmod(_blend(start.x + start.inset[0], end.x + end.inset[0], share), 1)
    y, inset_y = divmod(_blend(start.y + start.inset[1], end.y + end.inset[1], share), 1)
    distance = _distance(start) + (_distance(end) - _distance(start)) * share
    zoom = ceil(distance)
    stretch = min(round(STRETCHES * (2 ** (zoom - distance) - 1)), STRETCHES - 1)
    return replace(start, x=x, y=y, inset=(inset_x, inset_y), zoom=zoom, stretch=stretch)


def _blend(start: Fraction, end: Fraction, share: Fraction) -> Fraction:
    return start + (end - start) * share


def _distance(view: Viewport) -> float:
    """The zoom as one number, which grows by 1 when cells halve in size."""
    return view.zoom - log2(1 + view.stretch / STRETCHES)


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
        elapsed = generation - self.since
        left, top = self.start
        cell = left + self.dx * elapsed // self.period, top + self.dy * elapsed // self.period
        x, y = _across_edges(cell, grid) if grid else cell
        return x - left, y - top


def _across_edges(cell: Cell, grid: Grid) -> Cell:
    """Where a ship is that has flown straight on to this cell, however many joined edges it has crossed."""
    if grid.kind not in "CS":
        return grid.stand_in(cell) or cell
    # `stand_in` knows a cross-surface and a sphere only one cell beyond an edge. Both repeat after two grids in each
    # direction, so the cell is first brought into a square of four copies, of which the top left is the grid itself.
    width, height = grid.width, grid.height
    copy_across, x = divmod((cell[0] - grid.left) % (2 * width), width)
    copy_down, y = divmod((cell[1] - grid.top) % (2 * height), height)
    mirrored_x = width - 1 - x
    flipped_y = height - 1 - y
    is_sphere = grid.kind == "S"  # its copies are turned, where those of a cross-surface are reflected
    if copy_across and copy_down:
        x, y = mirrored_x, flipped_y
    elif copy_across:
        x, y = (y, mirrored_x) if is_sphere else (x, flipped_y)
    elif copy_down:
        x, y = (flipped_y, x) if is_sphere else (mirrored_x, y)
    return grid.left + x, grid.top + y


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
        self._refitted = False  # whether a smaller canvas has forced the fit to be made again
        self._followed: Cell = (0, 0)  # how far `following` has moved the view so far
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
        self.view = other.destination
        self.cursor = other.cursor
        self.subject = other.subject
        self.following = other.following
        self._aimed = other._aimed
        self._followed = other._followed
        self._fit = other._fit
        self._fitted = other._fitted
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
            if area is not None and not view.shows(area):
                self._refitted = True
            pattern_is_as_fitted = self._fit.extent == self._world.extent
            if self._refitted or pattern_is_as_fitted or pixels != self.view.pixels:
                view = self._fit.applied_to(view)
            self._fitted = view
        self.look(view)

    # What the user does

    def point_at(self, cell: Cell) -> None:
        """Put the cursor where the pointer is. The view stays still."""
        self._put_cursor(self.view.clamp(cell))

    def move_cursor(self, right: int, down: int) -> None:
        self.cursor_was_used = True
        start = self.cursor
        across, along = self.view.stride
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
            self._aim_at(cell)
        else:
            self.centre(cell)

    def scroll(self, columns: int, rows: int) -> None:
        """Move the view by characters, with the cursor. It moves by whole cells, and by at least one."""
        left, top = self.view.position_at(0, 0)
        x, y = self.view.position_at(columns, rows)
        self._leave_to_user()
        self._shift(round(x - left) or _sign(columns), round(y - top) or _sign(rows))

    def pull(self, grabbed: Position, column: float, row: float) -> None:
        """Move the view so that a place in the world lies under the pointer."""
        self._leave_to_user()
        self.look(self.view.holding(grabbed, column, row))

    def centre(self, cell: Cell) -> None:
        self.release()
        self.view = self.view.centred(cell)
        self._aim_at(cell)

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
                self.cursor = self.view.clamp(self._nearest_life(world))
                pointer = None  # the remaining steps keep to the cursor
        self.cursor = self.view.clamp(self.cursor)
        if self.view.shows_single_cells:
            self._aimed = True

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
        if view == self.view:
            self.glide = None
        else:
            self.glide = Glide(self.view, view, is_under_way=self.glide is not None)

    def glide_on(self, now: float) -> None:
        """Move the view to where a glide has got by this time."""
        if self.glide is None:
            return
        glide = self.glide.begun_by(now)
        self.glide = None if glide.is_over(now) else glide
        self._look_by_itself(glide.view_at(now))

    def keep_up(self, world: World) -> None:
        """Called whenever the world changes."""
        self._world = world
        if self.following:
            old_x, old_y = self._followed
            x, y = self.following.offset(world.generation, world.rule.grid)
            self._followed = x, y
            self._shift(x - old_x, y - old_y)

    def steadied(self, scene: Scene) -> Scene:
        """Where a dot holds many cells, a followed spaceship would shimmer as it crossed them.

        So it is drawn moved back to the same place within its dots, if it is small enough to move in every frame.
        """
        if not self.following or self.beside is not None:
            return scene
        world = scene.world
        dot_side = 1 << self.view.scale
        dx = -(self._followed[0] % dot_side)
        dy = -(self._followed[1] % dot_side)
        if (dx, dy) == (0, 0) or world.rule.grid or world.population > SMALL:
            return scene
        upcoming = None if scene.upcoming is None else scene.upcoming.moved(dx, dy)
        cursor = self.cursor[0] + dx, self.cursor[1] + dy
        return replace(
            scene, world=world.moved(dx, dy), upcoming=upcoming, view=scene.view.moved(dx, dy), cursor=cursor
        )

    def _apply(self, fit: Fit, world: World) -> None:
        self.halt()
        self.subject = None if fit.framing else Subject.ACTION
        self._world = world
        self._fit = fit
        self._refitted = False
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
        if self.cursor in view.cells_at(*pointer):
            return True
        character = int(pointer[0]), int(pointer[1])
        return not view.clickable and view.character_of(self.cursor) == character

    def _nearest_life(self, world: World) -> Cell:
        """The middle of the nearest dot that holds live cells, or the cursor if none is near."""
        reach, scale = _DOTS_SEARCHED_FOR_LIFE, self.view.scale
        searched = Rect(self.cursor[0] >> scale, self.cursor[1] >> scale, 1, 1).grown(reach)  # in dots
        rows, columns = np.nonzero(world.sample(searched, scale))
        if len(columns) == 0:
            return self.cursor
        nearest = np.hypot(columns - reach, rows - reach).argmin()
        dot_x = searched.x + int(columns[nearest])
        dot_y = searched.y + int(rows[nearest])
        half_a_dot = (1 << scale) // 2
        return (dot_x << scale) + half_a_dot, (dot_y << scale) + half_a_dot

    def _shift(self, dx: int, dy: int) -> None:
        self.view = self.view.moved(dx, dy)
        if self.glide:
            self.glide = self.glide.moved(dx, dy)
        self.cursor = self.view.clamp((self.cursor[0] + dx, self.cursor[1] + dy))

    def _put_cursor(self, cell: Cell) -> None:
        self.cursor = cell
        self._aimed = self.view.shows_single_cells

    def _aim_at(self, cell: Cell) -> None:
        """This very cell is meant, however far out the view is."""
        self.cursor = cell
        self._aimed = True


def _sign(number: int) -> int:
    if number == 0:
        return 0
    return 1 if number > 0 else -1
