"""Keeps track of where the action is while a world runs.

Finding the action takes some milliseconds, so it is done on another thread, a few times a second. Each such answer is
a `Sighting`. Between sightings the action is foreseen: a ship goes on at its speed, and as long as no ship has escaped,
the action is simply all the live cells.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tui_life.engine import World
from tui_life.explorer.camera.framing import Margins
from tui_life.geometry import Rect, box_around

if TYPE_CHECKING:  # the analysis would delay the first frame
    from tui_life.analysis import Motion

SECONDS_BETWEEN_SIGHTINGS = 0.3
_REST_AFTER_A_SIGHTING = 25  # times as long as it took, so that a large world gives 4% of a core to them
_LONGEST_SIGHTING = 1.0  # seconds of processor time
_GENERATIONS_TRUSTED = 6  # after a sighting; a ship that escapes meanwhile cannot get far


@dataclass(frozen=True)
class Sighting:
    generation: int
    area: Rect | None
    motion: "Motion | None"  # of a ship or a rake
    repeats: bool  # so `area` holds every phase
    is_everything: bool  # no ship has escaped
    has_moved_on: bool  # from the task's earlier place
    rest: float  # the seconds that should pass before the next


@dataclass(frozen=True, eq=False)
class SightingTask:
    """Finds the action of a world, or of both sides of a twin. Any thread may run it."""

    worlds: tuple[World, ...]
    earlier_place: Rect | None  # action that has moved on from here may be a rake, which takes longer to tell

    def run(self, stopped: Callable[[], bool] = lambda: False) -> Sighting:
        from tui_life.analysis.action import action_of, rake_or_ship_motion
        from tui_life.analysis.budget import Budget, Runner

        began = time.thread_time()
        runner = Runner(Budget(None, _LONGEST_SIGHTING, stopped))
        living = [world for world in self.worlds if world]
        found = [action_of(world, runner) for world in living]
        actions = [action for action in found if action]
        area = box_around(action.area for action in actions)
        motions = [action.motion for action in actions]
        repeats = None not in motions
        has_moved_on = area is not None and self.earlier_place is not None and self.earlier_place.middle not in area
        if has_moved_on and not repeats:
            motions = [rake_or_ship_motion(world, runner) for world in living]
        everything = box_around([area, *(world.bounds for world in living)])
        return Sighting(
            generation=self.worlds[0].generation,
            area=area,
            motion=_shared_travel(motions),
            repeats=repeats,
            is_everything=everything == area,
            has_moved_on=has_moved_on,
            rest=_REST_AFTER_A_SIGHTING * (time.thread_time() - began),
        )


class ActionRecord:
    """What the sightings of one run have shown: how the action travels, and the ground that it has covered.

    If it travels, that ground is kept as seen from the ship, so a glider never covers more than a few cells.
    """

    def __init__(self) -> None:
        self.latest: Sighting | None = None
        self.motion: Motion | None = None
        self.covered_since = 0  # a generation
        self._rake_since: int | None = None  # the generation from which `motion` is that of a rake
        self.earlier_place: Rect | None = None  # of the action, when a rake was last looked for
        self._covered: Rect | None = None
        self._first_covered: Rect | None = None
        self._recent: deque[Rect] = deque()

    @property
    def growth(self) -> Margins:
        """How far the covered ground has spread on each side. What is known to repeat will spread no further."""
        if self._covered is None or self._first_covered is None or (self.latest and self.latest.repeats):
            return Margins()
        return Margins.between(self._first_covered, self._covered)

    def add(self, sighting: Sighting) -> None:
        self.latest = sighting
        if self.earlier_place is None or sighting.has_moved_on:
            self.earlier_place = sighting.area
        if self._rake_since is not None and sighting.generation >= self._rake_since:
            return  # a rake goes on for ever, so it is not looked for again
        is_a_rake = sighting.motion is not None and not sighting.repeats
        self._rake_since = sighting.generation if is_a_rake else None
        if sighting.motion != self.motion:
            self.motion = sighting.motion
            self.start_covering(None, sighting.generation)

    def foreseen(self, generation: int, live_cells: Rect | None, *, is_slow: bool) -> Rect | None:
        """Where the action is now, if that can be told without a new sighting.

        A world whose sightings are far apart is taken whole in between, if it `is_slow` enough for that to do no harm.
        """
        latest = self.latest
        if latest is None:  # nothing has escaped from a drawing
            return live_cells if generation <= _GENERATIONS_TRUSTED else None
        if latest.area and (self.motion or latest.repeats):
            return self._in_world(self._seen_from_ship(latest.area, latest.generation), generation)
        is_fresh = abs(generation - latest.generation) <= _GENERATIONS_TRUSTED
        are_far_apart = latest.rest > SECONDS_BETWEEN_SIGHTINGS
        if latest.is_everything and (is_fresh or (are_far_apart and is_slow)):
            return live_cells
        return None

    def covered(self, generation: int) -> Rect | None:
        return self._in_world(self._covered, generation) if self._covered else None

    def start_covering(self, area: Rect | None, generation: int) -> None:
        self._covered = self._seen_from_ship(area, generation) if area else None
        self._first_covered = self._covered
        self.covered_since = generation
        self._recent.clear()

    def cover(self, area: Rect, generation: int) -> Rect:
        """Add to the covered ground, and return all of it."""
        if self._covered is None:
            self.start_covering(area, generation)
            return area
        self._covered |= self._seen_from_ship(area, generation)
        return self._in_world(self._covered, generation)

    def covered_lately(self, area: Rect, generation: int, sightings: int) -> Rect | None:
        """Note a sighted area. Returns the ground of the last so many, once there have been that many."""
        self._recent.append(self._seen_from_ship(area, generation))
        if len(self._recent) > sightings:
            self._recent.popleft()
        if len(self._recent) != sightings:
            return None
        recent = box_around(self._recent)
        return self._in_world(recent, generation) if recent else None

    def _seen_from_ship(self, area: Rect, generation: int) -> Rect:
        dx, dy = self.motion.travel(generation) if self.motion else (0, 0)
        return area.moved(-dx, -dy)

    def _in_world(self, area: Rect, generation: int) -> Rect:
        return area.moved(*self.motion.travel(generation)) if self.motion else area


def _shared_travel(motions: "list[Motion | None]") -> "Motion | None":
    """The two sides of a twin have one view, which can travel only if they keep pace."""
    velocities = {motion.velocity if motion and motion.moves else None for motion in motions}
    return motions[0] if len(velocities) == 1 and None not in velocities else None
