"""Moves the camera by itself, so that the action stays in view.

Finding the action takes some milliseconds, so it is done on another thread, a few times a second. Each such answer
is a `Sighting`. Between sightings the action is foreseen: a ship goes on at its speed, and as long as no ship has
escaped, the action is simply the whole world.

The view moves as seldom as it can:

- During play it keeps all the ground that the action has covered in view. That only grows, so an oscillator cannot
  shake it. It glides when that ground nears an edge, and leaves room to spare. It closes in again only on action
  that has been much smaller for some seconds.
- A ship or a rake flies to the middle of the view, and from there the view travels with it. The ground that it covers
  is measured as seen from the ship.
- After a jump the view cuts to the action, unless it is about right as it is. Back at the start of the run, it is as
  the user left it there.
- An edit never moves it, and it holds still while the user draws, selects or places a piece.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf
from typing import TYPE_CHECKING

from tui_life.engine import World
from tui_life.explorer.camera import Camera, Subject
from tui_life.explorer.editing.editor import Editor
from tui_life.explorer.framing import Margins, on_grid, view_of
from tui_life.explorer.time.time_machine import TimeMachine
from tui_life.geometry import Cell, Rect, box_around
from tui_life.render.viewport import SQUARES, Viewport

if TYPE_CHECKING:  # the analysis would delay the first frame
    from tui_life.analysis import Motion

_SECONDS_BETWEEN_SIGHTINGS = 0.3
_REST_AFTER_A_SIGHTING = 25  # times as long as it took, so that a large world gives 4% of a core to this
_SECONDS_FOR_A_SIGHTING = 1.0
_GENERATIONS_TRUSTED = 6  # after a sighting; a ship that escapes meanwhile cannot get far
_LONGEST_STEP = 8  # generations; a paused world that moves further has jumped
_SIGHTINGS_BEFORE_CLOSING_IN = 10
_TOO_WIDE_IN_PLAY, _TOO_WIDE_AFTER_A_JUMP = 3, 2  # times as wide as the view need be
_SECONDS_OF_WARNING = 0.8  # before growth would reach the edge; the next sighting and a glide take about that

_GENERATIONS_OF_ROOM_TO_FLY = 48  # so at the usual speed a ship takes 1.6 seconds to reach the middle
_MOST_ROOM_TO_FLY = 24  # cells
_LARGEST_SHIP_KNOWN_AT_ONCE = 300  # cells


class _Cut(Enum):
    """Why the view is to change at once when the next sighting comes."""

    JUMP = auto()
    FIT = auto()


@dataclass(frozen=True)
class Sighting:
    generation: int
    area: Rect | None
    motion: "Motion | None"  # of a ship or a rake
    repeats: bool  # so `area` holds every phase
    is_everything: bool  # no ship has escaped
    seconds: float  # of processor time


@dataclass(frozen=True, eq=False)
class SightingTask:
    """Finds the action of a world, or of both sides of a twin. Any thread may run it."""

    worlds: tuple[World, ...]
    may_be_a_rake: bool

    def run(self, stopped: Callable[[], bool] = lambda: False) -> Sighting:
        from tui_life.analysis.action import action_of, rake_or_ship_motion
        from tui_life.analysis.budget import Budget, Runner

        began, runner = time.thread_time(), Runner(Budget(None, _SECONDS_FOR_A_SIGHTING, stopped))
        living = [world for world in self.worlds if world]
        actions = [action for world in living if (action := action_of(world, runner))]
        area = box_around(action.area for action in actions)
        motions = [action.motion for action in actions]
        repeats = None not in motions
        if self.may_be_a_rake and not repeats:
            motions = [rake_or_ship_motion(world, runner) for world in living]
        everything = box_around([area, *(world.bounds for world in living)])
        return Sighting(
            generation=self.worlds[0].generation,
            area=area,
            motion=_shared_travel(motions),
            repeats=repeats,
            is_everything=everything == area,
            seconds=time.thread_time() - began,
        )


class Tracker:
    """Whoever drives it asks for `next_task`, has it run on any thread, and hands the sighting to `absorb`."""

    def __init__(self, machine: TimeMachine, camera: Camera, editor: Editor) -> None:
        self._machine, self._camera, self._editor = machine, camera, editor
        self._pointer_is_down = False
        self._timeline = machine.timeline
        self._generation = machine.world.generation
        self._home: Viewport | None = None  # the view as it was when the run left its start
        self._sighted_at = -inf
        self.begin_afresh()
        camera.on_fit = self.begin_afresh

    def begin_afresh(self) -> None:
        """Forget the past, and take the world and the view as they are."""
        self.task: SightingTask | None = None
        self._cut: _Cut | None = None
        self._fit_was_pressed = False
        self._canvas = _canvas_of(self._camera.view)
        self._asked_about = self._machine.world.generation
        self._sighting: Sighting | None = None
        self._first_area: Rect | None = None  # of the sightings since the last search for a rake
        self._motion: Motion | None = None
        self._rake_since: int | None = None  # the generation from which `_motion` is that of a rake
        self._sightings_to_close_in = _SIGHTINGS_BEFORE_CLOSING_IN
        # These areas are as seen from the ship, if there is one.
        self._covered: Rect | None = None  # by the action, since the view last closed in on it
        self._first_covered: Rect | None = None
        self._covered_since = 0  # the generation of that
        self._recent: deque[Rect] = deque()
        if self._camera.subject is not Subject.SHIP:
            self._camera.halt()

    # What the user asks for

    def show_start(self, framing: Rect | None = None) -> None:
        """Fit the world as a whole, with room for a ship to fly."""
        world = self._machine.world
        self._camera.fit(world, framing, (0, 0) if framing else _room_to_fly(world))

    def fit(self) -> None:
        """Frame the action. If the last fit did just that and left something out, show everything."""
        camera, world = self._camera, self._machine.world
        is_second_press = self._fit_was_pressed and camera.subject is Subject.ACTION
        if is_second_press and self.leaves_something_out:
            self.show_everything()
            return
        if world.generation == 0 or not world:  # all that was drawn is meant to be seen
            self.show_start()
        else:
            camera.subject = Subject.ACTION
            self.begin_afresh()
            self._cut = _Cut.FIT
        self._fit_was_pressed = True

    def show_everything(self) -> None:
        self._camera.fit(self._machine.world)
        self._camera.subject = Subject.EVERYTHING

    def after_undo(self) -> None:
        if self._cut is None and self._machine.world is not self._machine.timeline.start:
            self._cut = _Cut.JUMP
        elif self._is_tracking and not self._sees_any_life():
            self.fit()

    @property
    def leaves_something_out(self) -> bool:
        extent = self._camera.fit_of(self._machine.world).extent
        return extent is not None and not self._camera.view.shows(extent)

    # Keeping up

    def world_changed(self) -> None:
        machine, camera = self._machine, self._camera
        before, self._generation = self._generation, machine.world.generation
        start = machine.timeline.start.generation
        if machine.timeline is not self._timeline:
            self._timeline, self._home = machine.timeline, None
            self.begin_afresh()
            before = self._generation
            if self._is_tracking and machine.world.extent is None and not camera.view.clickable:
                camera.fit(machine.world)  # an empty world is there to be drawn on
        elif before == start != self._generation:
            self._leave_start()
        if self._is_held and camera.subject is not Subject.SHIP:
            camera.halt()
        camera.keep_up(machine.world)
        if not self._is_tracking or self._is_held or before == self._generation:
            return
        if self._generation == start:
            self._go_home()
        elif not machine.player.playing and abs(self._generation - before) > _LONGEST_STEP:
            self._jumped()
        elif self._cut is None and (area := self._foreseen_area()):
            self._keep_in_view(area)

    def keep_up(self, now: float, *, pointer_is_down: bool = False) -> None:
        """Called after every change of any kind, and for each frame of a glide."""
        camera, self._pointer_is_down = self._camera, pointer_is_down
        if self._is_held:
            camera.glide = None
        camera.glide_on(now)
        before, self._canvas = self._canvas, _canvas_of(camera.view)
        if before != self._canvas and self._is_tracking and not self._is_held and self._sighting and self._covered:
            self._cut_to(self._in_world(self._covered), _Cut.JUMP)

    def next_task(self, now: float) -> SightingTask | None:
        """The sighting that is due, if there is one and no other is under way."""
        if self.task or not self._is_tracking or self._is_held:
            return None
        machine, beside = self._machine, self._camera.beside
        if self._cut is None and self._asked_about == machine.world.generation:
            return None
        is_moving = machine.player.playing or machine.jumping
        if is_moving and now < self._sighted_at + self._pause and self._cut is not _Cut.FIT:
            return None
        self._asked_about = machine.world.generation
        worlds = (machine.world,) if beside is None else (machine.world, beside)
        self.task = SightingTask(worlds, self._has_drifted())
        return self.task

    def absorb(self, task: SightingTask, sighting: Sighting, now: float) -> None:
        if task is not self.task:
            return
        self.task = None
        self._sighted_at = now
        cut, self._cut = self._cut, None
        self._learn(task, sighting)
        if not self._is_tracking or self._is_held or sighting.area is None:
            return
        area = self._foreseen_area() or sighting.area
        if cut:
            self._cut_to(area, cut)
        else:
            self._keep_in_view(area)
            self._close_in_if_small(area)

    def settle(self, now: float) -> None:
        """Do what is due, on this thread."""
        if task := self.next_task(now):
            self.absorb(task, task.run(), now)
        self.keep_up(now)

    @property
    def _is_tracking(self) -> bool:
        return self._camera.subject in (Subject.ACTION, Subject.EVERYTHING)

    @property
    def _is_held(self) -> bool:
        """A fit is made even with a piece in hand."""
        return (self._pointer_is_down or self._editor.is_busy) and self._cut is not _Cut.FIT

    @property
    def _pause(self) -> float:
        """The seconds between two sightings of a moving world. One that has outgrown the view cannot wait."""
        if (sighting := self._sighting) is None:
            return 0
        rest = _REST_AFTER_A_SIGHTING * sighting.seconds
        live_cells = self._box_of_live_cells()
        if sighting.is_everything and live_cells and not self._camera.destination.shows(self._soon(live_cells)):
            return rest
        return max(rest, _SECONDS_BETWEEN_SIGHTINGS)

    def _box_of_live_cells(self) -> Rect | None:
        beside = self._camera.beside
        return box_around([self._machine.world.bounds, None if beside is None else beside.bounds])

    def _sees_any_life(self) -> bool:
        extent = self._machine.world.extent
        return extent is None or bool(extent & self._camera.view.cells)

    # Where the action is

    def _learn(self, task: SightingTask, sighting: Sighting) -> None:
        self._sighting = sighting
        if self._first_area is None or task.may_be_a_rake:
            self._first_area = sighting.area
        if self._rake_since is not None and sighting.generation >= self._rake_since:
            return
        motion = sighting.motion
        if self._camera.subject is Subject.EVERYTHING and not sighting.is_everything:
            motion = None
        is_a_rake = motion is not None and not sighting.repeats
        self._rake_since = sighting.generation if is_a_rake else None
        if motion != self._motion:
            self._motion, self._camera.following = motion, None
            self._start_covering(None)

    def _has_drifted(self) -> bool:
        """Whether the action has left its place, though it is not known to be a ship."""
        area = self._sighting.area if self._sighting else None
        if self._motion or area is None or self._first_area is None:
            return False
        return self._first_area.middle not in area

    def _foreseen_area(self) -> Rect | None:
        """Where the action is in the generation shown, if that can be told without a new sighting."""
        world, sighting = self._machine.world, self._sighting
        if self._camera.subject is Subject.EVERYTHING:
            return self._camera.fit_of(world).extent
        if sighting and sighting.area and (self._motion or sighting.repeats):
            return self._in_world(self._seen_from_ship(sighting.area, sighting.generation))
        if sighting is None:  # nothing has escaped from a drawing
            return self._box_of_live_cells() if world.generation <= _GENERATIONS_TRUSTED else None
        is_fresh = abs(world.generation - sighting.generation) <= _GENERATIONS_TRUSTED
        is_long_in_coming = _REST_AFTER_A_SIGHTING * sighting.seconds > _SECONDS_BETWEEN_SIGHTINGS
        is_slow = self._machine.player.step == 1 and self._cut is None
        if sighting.is_everything and (is_fresh or (is_long_in_coming and is_slow)):
            return self._box_of_live_cells()
        return None

    def _seen_from_ship(self, area: Rect, generation: int) -> Rect:
        dx, dy = self._motion.travel(generation) if self._motion else (0, 0)
        return area.moved(-dx, -dy)

    def _in_world(self, area: Rect) -> Rect:
        return area.moved(*self._motion.travel(self._generation)) if self._motion else area

    def _start_covering(self, area: Rect | None) -> None:
        self._covered = self._first_covered = area and self._seen_from_ship(area, self._generation)
        self._covered_since = self._generation
        self._recent.clear()

    # How the view answers

    def _leave_start(self) -> None:
        camera = self._camera
        self._home = camera.destination if self._is_tracking else None
        if self._machine.timeline.start.generation == 0:
            self._start_covering(camera.fit_of(self._machine.timeline.start).extent)
            self._covered_since = 0

    def _go_home(self) -> None:
        camera, home, subject = self._camera, self._home, self._camera.subject
        self.begin_afresh()
        if home and _canvas_of(home) == _canvas_of(camera.view):
            camera.cut_to(home)
        elif self._generation == 0:
            self.show_start()
            camera.subject = subject
        else:
            self._cut = _Cut.JUMP

    def _jumped(self) -> None:
        self.task = None  # it is about another time
        self._cut = self._cut or _Cut.JUMP
        if area := self._foreseen_area():  # so that a ship is never out of sight, even for a frame
            self._cut_to(area, self._cut)

    def _cut_to(self, area: Rect, cut: _Cut) -> None:
        camera = self._camera
        self._start_covering(area)
        if cut is _Cut.FIT:
            camera.cut_to(replace(camera.fit_of(self._machine.world), extent=area).applied_to(camera.view))
            camera.point_at(area.middle)
            return
        best = self._view_of(area)
        is_too_wide = camera.view.cells.width >= _TOO_WIDE_AFTER_A_JUMP * best.cells.width
        if is_too_wide or not camera.view.shows(area):
            camera.cut_to(best)

    def _keep_in_view(self, area: Rect) -> None:
        camera = self._camera
        if self._covered is None:
            self._start_covering(area)
        assert self._covered
        self._covered |= self._seen_from_ship(area, self._generation)
        covered = self._in_world(self._covered)
        sets_off = self._should_set_off(covered)
        if sets_off and (motion := self._motion):
            camera.travel(motion.dx, motion.dy, motion.period, self._generation)
        is_off_centre = sets_off and not _is_near_the_middle(covered, camera.destination)
        if sets_off and camera.destination.cells.width >= _TOO_WIDE_IN_PLAY * self._view_of(covered).cells.width:
            camera.glide_to(self._view_of(covered))
        elif is_off_centre or not camera.destination.shows(self._soon(covered)):
            view = self._view_of(self._soon(covered), self._growth, camera.destination)
            if _shows_most_of(area, camera.view):
                camera.glide_to(view)
            else:
                camera.cut_to(view)

    def _should_set_off(self, ship: Rect) -> bool:
        """The view starts to travel once the ship has reached its middle. It never does if it shows a whole grid."""
        view, motion, grid = self._camera.destination, self._motion, self._machine.world.rule.grid
        if motion is None or self._camera.following or (grid and grid.bounds and view.shows(grid.bounds)):
            return False
        past_the_middle = (ship.middle[0] - view.x) * motion.dx + (ship.middle[1] - view.y) * motion.dy
        direction = self._machine.player.direction or 1
        return past_the_middle * direction >= 0 or not view.shows(ship.grown(1))

    @property
    def _growth(self) -> Margins:
        """How far the covered ground has spread on each side."""
        if self._covered is None or self._first_covered is None or (self._sighting and self._sighting.repeats):
            return Margins()
        return Margins.between(self._first_covered, self._covered)

    def _soon(self, covered: Rect) -> Rect:
        """The area as it will be by the time that a glide has made room, if it goes on growing as it has."""
        player, seen = self._machine.player, self._camera.destination.cells
        so_far = max(1, abs(self._generation - self._covered_since))
        ahead = max(1, player.step * round(player.rate * _SECONDS_OF_WARNING))
        growth = self._growth.scaled(min(ahead, so_far), so_far)
        growth = growth.at_most(min(seen.width, seen.height) // 4)
        return on_grid(growth.around(covered), self._machine.world.rule.grid)

    def _close_in_if_small(self, area: Rect) -> None:
        """Each time, the next must wait twice as long, so that a pattern that swells and shrinks is left in peace."""
        self._recent.append(self._seen_from_ship(area, self._generation))
        if len(self._recent) > self._sightings_to_close_in:
            self._recent.popleft()
        recent = box_around(self._recent)
        if recent is None or len(self._recent) < self._sightings_to_close_in or not self._machine.player.playing:
            return
        view = self._view_of(self._in_world(recent))
        if self._camera.destination.cells.width >= _TOO_WIDE_IN_PLAY * view.cells.width:
            self._sightings_to_close_in *= 2
            self._start_covering(self._in_world(recent))
            self._camera.glide_to(view)

    def _view_of(self, area: Rect, growth: Margins | None = None, closest: Viewport | None = None) -> Viewport:
        grid = self._machine.world.rule.grid
        return view_of(area, growth or Margins(), closest or self._closest_view(), grid)

    def _closest_view(self) -> Viewport:
        """By itself the view gives cells their usual size at most, or the size that they had at the start."""
        usual = replace(self._camera.view, zoom=SQUARES, stretch=0)
        if self._home and self._home.zoom <= SQUARES:
            return replace(usual, zoom=self._home.zoom, stretch=self._home.stretch)
        return usual


def _room_to_fly(world: World) -> Cell:
    """This is asked before the first frame, and so only about a world that is quick to run."""
    if not 0 < world.population <= _LARGEST_SHIP_KNOWN_AT_ONCE or world.rule.reach > 1 or world.rule.grid:
        return 0, 0
    from tui_life.analysis.action import quick_motion

    motion = quick_motion(world)
    if motion is None or not motion.moves:
        return 0, 0
    to_fly_furthest = _MOST_ROOM_TO_FLY * motion.period // max(abs(motion.dx), abs(motion.dy))
    return motion.travel(min(_GENERATIONS_OF_ROOM_TO_FLY, to_fly_furthest))


def _shared_travel(motions: "list[Motion | None]") -> "Motion | None":
    """The two sides of a twin have one view, which can travel only if they keep pace."""
    velocities = {motion.velocity if motion and motion.moves else None for motion in motions}
    return motions[0] if len(velocities) == 1 and None not in velocities else None


def _is_near_the_middle(area: Rect, view: Viewport) -> bool:
    (x, y), seen = area.middle, view.cells
    return 8 * abs(x - view.x) <= seen.width and 8 * abs(y - view.y) <= seen.height


def _shows_most_of(area: Rect, view: Viewport) -> bool:
    """If not, the world is moving too fast for a glide."""
    shown = area & view.cells
    return shown is not None and 4 * shown.area >= 3 * area.area


def _canvas_of(view: Viewport) -> object:
    return view.columns, view.rows, view.pixels
