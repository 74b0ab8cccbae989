"""Counts what a piece destroys, by holding the end of a meeting against what the world would have become alone."""

from tui_life.analysis.budget import Runner
from tui_life.analysis.counting import census
from tui_life.analysis.judging import without_walls
from tui_life.analysis.motion import Motion, phases
from tui_life.analysis.placing.meeting import generations_watched, survives
from tui_life.analysis.placing.side import Side
from tui_life.analysis.settling.ending import Ending
from tui_life.analysis.shapes import unmatched
from tui_life.engine import World
from tui_life.geometry import Rect

_LONGEST_PERIOD = 32  # an object with a longer one is not counted by itself


class Damage:
    """For the meetings with one world. `side` is that world on the plane."""

    def __init__(self, world: World, side: Side, runner: Runner) -> None:
        self._world, self._side, self._runner = world, side, runner
        items = (item for row in census(world, runner.budget, longest=_LONGEST_PERIOD) for item in row.items)
        self._objects = [(world & item.cells, item.motion) for item in items if item.motion is not None]
        self._engine = self._engine_area() if side.grows else None

    def destroyed(self, ending: Ending) -> int:
        """0 if the world survives. Or else how many of its objects are gone from their places, which is at least 1."""
        time = ending.world.generation - self._world.generation
        alone = self._after(self._world, self._side.motion if self._side.repeats else None, time)
        if self._survives(alone, ending, time):
            return 0
        if len(self._objects) <= 1:
            return 1
        missing = set(unmatched(alone, ending.world))
        gone = (not missing.isdisjoint(self._after(cells, motion, time)) for cells, motion in self._objects)
        return max(1, sum(gone))

    def _survives(self, alone: World, ending: Ending, time: int) -> bool:
        """A gun or puffer survives if its engine does, whatever becomes of what it gives off."""
        if not without_walls(self._world):
            return True
        if self._engine is None:
            return survives(alone, ending, self._runner)
        count = generations_watched(ending)
        both = zip(phases(alone, count, self._runner), phases(ending.world, count, self._runner), strict=True)
        for later, (own, real) in enumerate(both, time):
            engine = own.within(self._engine.moved(*self._side.pace.travel(later)))
            if engine and not unmatched(engine, real):
                return True
        return False

    def _engine_area(self) -> Rect | None:
        engine = self._world
        for cells, motion in self._objects:
            if motion.velocity != self._side.pace.velocity:
                engine -= cells
        return engine.bounds

    def _after(self, cells: World, motion: Motion | None, time: int) -> World:
        """Skips the whole laps of what repeats in one place."""
        if motion is not None and not motion.moves and cells.rule.grid is None:
            time %= motion.period
        return self._runner.step(cells, time)
