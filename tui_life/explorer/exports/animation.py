"""Decides what an animation shows: a seamless loop of whatever repeats, and otherwise the run to its end."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tui_life.analysis import Kind, Motion
from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import motion_of
from tui_life.analysis.settling.settling import Settling
from tui_life.engine import World
from tui_life.explorer.exports.picture_area import PictureArea, around, around_the_action, with_margin
from tui_life.geometry import Rect
from tui_life.render.look import MAX_FRAMES
from tui_life.render.pixels.pictures import TRAIL, AnimationFrame
from tui_life.render.states import has_marks
from tui_life.text import counted

_SECONDS_TO_FIND_A_LOOP = 5.0
_UNKNOWN_LENGTH = 200  # generations shown of a pattern whose end is not in sight
_HARDLY_BEGUN = 10_000_000  # cells in all generations together; a search that got no further is given a second try
_GENERATIONS_AFTER_THE_END = 12
# In cells. An orthogonal ship may fly further, as that makes the picture wider but no taller.
_SHORTEST_CROSSING, _SHORTEST_ORTHOGONAL_CROSSING = 10, 20


@dataclass(frozen=True)
class Animation:
    frames: list[AnimationFrame]
    area: PictureArea
    summary: str
    lead_in: int = 0  # frames at the start that only leave their trails
    rests: bool = False  # on its first and last frames, as it is a whole run and not a loop


@dataclass(frozen=True)
class AnimationPlan:
    """The user's choices. What is left open is chosen to suit the pattern."""

    runner: Runner
    area: Rect | None
    trails: bool
    whole: bool
    follow: bool

    def of(self, world: World, length: int | None) -> Animation:
        if length is not None:
            return self._run(world, length)
        runner = self.runner
        budget = replace(runner.budget, seconds=_SECONDS_TO_FIND_A_LOOP)
        settling = Settling(world, Runner(budget))
        ending = settling.ending()
        if ending.kind is Kind.UNKNOWN and ending.generations * ending.world.population < _HARDLY_BEGUN:
            ending = settling.resumed(Runner(budget))  # on a first run, the time goes on compiling the engine
        if ending.growth is not None:
            area = self.area or _round_the_engine(world)
            if steady := _steady(world, ending.growth.world.generation, ending.growth.motion, area, runner):
                return self._loop(steady[0], ending.growth.motion, steady[1])
            if not self.area:  # it began to grow far from where it was drawn, as Langton's ant does
                return self._whole_run(world, max(ending.generations, _UNKNOWN_LENGTH))
        elif ending.settled and ending.generations == 0 and (motion := _as_a_whole(world, settling.motion, runner)):
            if not has_marks(world.rule):
                crosses = motion.moves and not (self.follow or self.area or world.rule.grid)
                return self._crossing(world, motion) if crosses else self._loop(world, motion, self.area)
            # The live cells repeat from the start, but their envelope has yet to fill the picture.
            area = self.area or around([runner.step(world, motion.period)])
            if steady := _steady(world, world.generation, motion, area, runner):
                return self._loop(steady[0], motion, steady[1])
        return self._whole_run(
            world, ending.generations + _GENERATIONS_AFTER_THE_END if ending.settled else _UNKNOWN_LENGTH
        )

    def _whole_run(self, world: World, length: int) -> Animation:
        return replace(self._run(world, length), rests=True)

    def _run(self, world: World, length: int) -> Animation:
        stride = -(-length // (MAX_FRAMES - 1)) or 1
        worlds = run_through(world, [*range(0, length, stride), length], self.runner)
        if self.area or self.whole:
            area = PictureArea(self.area or around(worlds))
        else:
            area = around_the_action(worlds, self.runner)
        summary = f"generations {world.generation:,} to {worlds[-1].generation:,} in {counted(len(worlds), 'frame')}"
        return Animation([AnimationFrame(each) for each in worlds], area, summary)

    def _loop(self, world: World, motion: Motion, area: Rect | None) -> Animation:
        """One period, with the camera keeping pace."""
        times, lead_in = self._times(motion.period)
        vx, vy = motion.per_generation
        frames = [
            AnimationFrame(each, vx * time, vy * time)
            for time, each in zip(times, run_through(world, times, self.runner), strict=True)
        ]
        seen = (box.moved(-round(dx), -round(dy)) for each, dx, dy in frames if (box := each.extent))
        summary = f"a seamless loop of period {motion.period:,} in {counted(len(times) - lead_in, 'frame')}"
        return Animation(frames, PictureArea(area or with_margin(seen, world.rule)), summary, lead_in)

    def _crossing(self, ship: World, motion: Motion) -> Animation:
        """The camera stands still. As the ship leaves on one side, a copy comes in on the other and takes its place."""
        period, dx, dy = motion.period, motion.dx, motion.dy
        own_area = self._loop(ship, motion, None).area.cells
        clear = min(-(-side // abs(way)) for side, way in ((own_area.width, dx), (own_area.height, dy)) if way)
        shortest = _SHORTEST_CROSSING if dx and dy else _SHORTEST_ORTHOGONAL_CROSSING
        across = max(clear, -(-shortest // max(abs(dx), abs(dy))))  # in periods, as `clear` is
        laps = across + clear
        times, lead_in = self._times(laps * period)
        needed = sorted({time % period for time in times})
        phases = dict(zip(needed, run_through(ship, needed, self.runner), strict=True))
        frames = []
        for time in times:
            self.runner.check()
            lap, phase = time // period % laps, phases[time % period]
            both = phase.moved(lap * dx, lap * dy) | phase.moved((lap - laps) * dx, (lap - laps) * dy)
            frames.append(AnimationFrame(both.with_generation(ship.generation + time % (laps * period))))
        summary = f"a seamless loop of a ship of period {period:,} in {counted(len(times) - lead_in, 'frame')}"
        return Animation(frames, PictureArea(own_area | own_area.moved(across * dx, across * dy)), summary, lead_in)

    def _times(self, length: int) -> tuple[list[int], int]:
        """The generations of a loop's frames, and how many of them come before it to leave their trails."""
        frames = min(length, MAX_FRAMES)
        lead_in = frames * -(-len(TRAIL) // frames) if self.trails else 0
        return [number * length // frames for number in range(lead_in + frames)], lead_in


def run_through(world: World, times: Iterable[int], runner: Runner) -> list[World]:
    """The world so many generations on, for each of some rising times."""
    worlds, start = [], world.generation
    for time in times:
        worlds.append(world := runner.step(world, start + time - world.generation))
        if runner.budget.progress is not None:
            runner.budget.progress(time)
    return worlds


def _as_a_whole(world: World, motion: Motion | None, runner: Runner) -> Motion | None:
    """On a grid the camera stays still, so a ship must come round to its own place."""
    if world.rule.grid is None or (motion is not None and not motion.moves):
        return motion
    return motion_of(world, 8 * MAX_FRAMES, runner)


def _round_the_engine(world: World) -> Rect:
    box = around([world])
    return box.grown(max(box.width, box.height) // 4)


def _steady(world: World, generation: int, motion: Motion, area: Rect, runner: Runner) -> tuple[World, Rect] | None:
    """A generation from which the area repeats, as a gun's start-up has left it, and where that area then is.

    None if there is none, or if what moves is no longer in the area.
    """
    laps = (generation - world.generation) // motion.period + 1
    for _ in range(8):
        later, there = runner.step(world, laps * motion.period), area.moved(laps * motion.dx, laps * motion.dy)
        seen = there.grown(motion.period)  # nothing from further away can get in within a period
        following = runner.step(later, motion.period)
        if following.moved(-motion.dx, -motion.dy).within(seen) == later.within(seen):
            return None if motion.moves and following.within(there) == later.within(there) else (later, there)
        laps *= 2
    return None
