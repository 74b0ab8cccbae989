"""Runs a world until its end is proved, and finds the exact generation at which that end began.

The populations only say when to look. The proof is that the world falls into parts which each repeat on their own and
can never meet. Those parts are then run backwards, to the first generation at which the real world was the same.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import cycle, pairwise

from tui_life.analysis.budget import Budget, OutOfBudget, Runner
from tui_life.analysis.judging import checked, judged, wall_count, without_walls, world_of
from tui_life.analysis.kinds import Kind
from tui_life.analysis.memory import NoRoom, has_room
from tui_life.analysis.motion import Motion, motion_of, tail_period
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle, foreseen
from tui_life.analysis.objects.finder import SHORT_SPAN, ObjectFinder
from tui_life.analysis.settling.ending import Ending, Remains
from tui_life.analysis.settling.growth import Growth, growth_of
from tui_life.analysis.settling.never_meeting import quiet_for
from tui_life.engine import LimitError, MemoryCapReached, World
from tui_life.formats import Pattern

_FIRST_STRETCH = 64
_EASY_STRETCH = 1024  # up to this, starting a run costs more than its generations do
_MOST_COUNTS = 2_000_000
_BYTES_PER_COUNT = 100  # with the copies that are made in looking for a period
_QUICKLY_TAKEN_APART = 5_000  # cells
_WORTH_A_JUMP = 256
_MOST_CHECKPOINTS = 64
_SPREADING_LOOKS = 6
_FIRST_LOOK_WITHOUT_A_PERIOD = 2048


def settle(world: World | Pattern, budget: Budget | None = None) -> Ending:
    """Run to the first generation that holds only still lifes, oscillators and escaping spaceships."""
    runner = Runner(budget)
    world = world_of(world)
    try:
        ending = Settling(checked(world, runner), runner).ending()
    except (OutOfBudget, MemoryCapReached) as error:
        return Ending(Kind.UNKNOWN, world, 0, at_memory_cap=isinstance(error, MemoryCapReached))
    return ending if ending.world.rule == world.rule else _with_trails(ending, world, runner.budget)


def _with_trails(ending: Ending, start: World, budget: Budget) -> Ending:
    """The ending of a History or Super world, which was found without its trails and marks, with them put back."""
    runner, run = Runner.until(budget.stop), start.run(ending.generations)
    try:
        while not run.work():
            runner.check()
    except (OutOfBudget, MemoryCapReached) as error:
        return Ending(Kind.UNKNOWN, run.world, run.done, at_memory_cap=isinstance(error, MemoryCapReached))
    return replace(ending, world=run.world)


class Settling:
    """One world's run to its end, which can be stopped and taken up again. Its worlds are all `judged` ones.

    A gun or puffer is first looked for after `growth_after` generations. A `finder` from an earlier run under the same
    rule saves proving the common objects again.
    """

    def __init__(
        self, world: World, runner: Runner, growth_after: int = 128, finder: ObjectFinder | None = None
    ) -> None:
        self.start = self.world = world = judged(world)
        self._least = self._most = world.population
        self.remains: Remains | None = None
        self.growth: Growth | None = None
        self.finder = finder or ObjectFinder(world.rule, runner)
        self._runner = self.finder.runner = runner
        self._checkpoints = [world]
        self._examined = 0
        self._misses = 0  # looks in a row at which the population was steady but the world not settled
        self._lacked_room = False  # whether the latest look was given up for want of memory
        self._next_growth_look = growth_after
        self._next_look_without_a_period = _FIRST_LOOK_WITHOUT_A_PERIOD
        self._begin_counting()

    def resumed(self, runner: Runner) -> Ending:
        """Go on from an unknown ending, with a new budget whose generations count from the start."""
        self._runner = self.finder.runner = runner
        return self.ending()

    def ending(self) -> Ending:
        try:
            self.run()
            if self.growth is not None:
                return Ending(self.growth.kind, self.world, self._elapsed, self.growth)
            first = self.first_settled()
        except MemoryCapReached:
            return Ending(Kind.UNKNOWN, self.world, self._elapsed, at_memory_cap=True)
        except OutOfBudget:
            return Ending(Kind.UNKNOWN, self.world, self._elapsed, at_memory_cap=self._lacked_room)
        kind = Kind.SETTLES if without_walls(first) else Kind.DIES
        return Ending(kind, first, first.generation - self.start.generation, remains=self.remains)

    def run(self) -> None:
        """Go on until the world has settled, perhaps some time ago, or is a gun or puffer."""
        while self.world and self.remains is None and self.growth is None:
            self._count_on()
            try:
                if self.world:
                    self.remains = self._proof()
                    self.growth = None if self.remains else self._growth()
                self._lacked_room = False
            except NoRoom as error:
                self._lacked_room = True
                # Ash that ships are leaving will neither shrink nor repeat as a whole, so waiting would not help.
                if self._misses >= _SPREADING_LOOKS and self._is_spreading():
                    raise MemoryCapReached from error
            except LimitError:  # too many cells to take apart, for now
                self._lacked_room = False
        if not self.world:
            self.remains = Remains(self.world, [])

    @property
    def motion(self) -> Motion | None:
        """Of the settled world, if all of it keeps together."""
        return None if self.remains is None else self.remains.motion

    @property
    def populations(self) -> tuple[int, int]:
        """The least and the most so far."""
        walls = wall_count(self.start)
        return self._least - walls, self._most - walls

    def first_settled(self) -> World:
        known = [] if self.remains is None else self.remains.few_cycles()
        now, runner = self.world.generation, self._runner

        def is_settled(generation: int) -> bool:
            return self._at(generation) == foreseen(known, generation - now, self.world.rule, runner)

        # Nearly always, the last change shows in the population. If not, the search widens.
        earliest = latest = self._first_with_final_population(known)
        gap = 1
        while latest < now and not is_settled(latest):
            earliest, latest, gap = latest + 1, min(now, latest + gap), gap * 2
        while earliest < latest:
            middle = (earliest + latest) // 2
            earliest, latest = (earliest, middle) if is_settled(middle) else (middle + 1, latest)
        return self._at(latest)

    @property
    def _elapsed(self) -> int:
        return self.world.generation - self.start.generation

    def _begin_counting(self) -> None:
        self._counts = [self.world.population]

    def _count_on(self) -> None:
        if len(self._counts) > _MOST_COUNTS or not has_room(len(self._counts), _BYTES_PER_COUNT):
            del self._counts[: len(self._counts) // 2]
        seen = len(self._counts)
        stretch = max(_FIRST_STRETCH, min(2 * seen, _EASY_STRETCH), seen // 3)
        if (limit := self._runner.budget.generations) is not None:
            stretch = min(stretch, limit - self._examined)
            if stretch <= 0:
                raise OutOfBudget
        run = self.world.run(stretch, counting=True)
        try:
            while not run.work():
                self._report(self._elapsed + run.done)
        finally:  # what an interrupted run has done is kept, so that it can be taken up again
            self._examined += run.done
            self._counts += run.populations[1:]
            self._least, self._most = min(self._least, min(run.populations)), max(self._most, max(run.populations))
            self._arrive(run.world)
        self._report(self._elapsed)

    def _arrive(self, world: World) -> None:
        self.world = world
        if len(self._checkpoints) >= _MOST_CHECKPOINTS:
            del self._checkpoints[1:-8:2]
        self._checkpoints.append(world)

    def _report(self, generations: int) -> None:
        if (progress := self._runner.budget.progress) is not None:
            progress(generations)
        self._runner.check()

    def _at(self, generation: int) -> World:
        place = bisect_right(self._checkpoints, generation, key=lambda world: world.generation)
        nearest = self._checkpoints[place - 1]
        if nearest.generation < generation:
            nearest = self._runner.step(nearest, generation - nearest.generation)
            self._checkpoints.insert(place, nearest)
        return nearest

    def _proof(self) -> Remains | None:
        """What the world consists of, if it can be shown to have settled."""
        world, runner, seen = self.world, self._runner, len(self._counts)
        period = tail_period(self._counts, max(min(seen // 2, 48), seen // 8, 2))
        self._misses = 0 if period is None else self._misses + 1
        if period is None:
            longest = self._span_without_a_period()
        else:
            # A steady population may hide a far longer period, as when gliders go round a loop.
            whole = period if self._misses == 1 else seen
            worth_it = (whole > SHORT_SPAN or world.population > _QUICKLY_TAKEN_APART) and not self._is_spreading()
            motion = motion_of(world, whole, runner) if worth_it else None
            if motion is not None and not self._on_grid_with_ships(motion):
                return Remains(world, whole=motion)
            longest = max(SHORT_SPAN, min(period, seen // 8), seen // 16 * (self._misses > 1))
        copies = self.finder.cycles_within(world, longest) if longest else None
        if copies is None:
            return None
        self._misses = 0
        wait = quiet_for(copies, world.rule, runner)
        if wait is None:
            return Remains(world, copies)
        grid = world.rule.grid
        finite = grid is not None and bool(grid.width and grid.height)
        return self._jump(wait, copies) if finite or wait >= _WORTH_A_JUMP else None

    def _is_spreading(self) -> bool:
        """Whether the world has long been growing wider, as when ships part. Then it does not repeat as a whole."""
        sizes = [box.width + box.height for world in self._checkpoints[-_SPREADING_LOOKS:] if (box := world.bounds)]
        return len(sizes) == _SPREADING_LOOKS and all(earlier < later for earlier, later in pairwise(sizes))

    def _on_grid_with_ships(self, motion: Motion) -> bool:
        """A glider that goes round a torus is still a glider, not a slow oscillator."""
        if self.world.rule.grid is None or motion.period <= SHORT_SPAN:
            return False
        copies = self.finder.cycles(self.world, SHORT_SPAN)
        return copies is not None and any(copy.cycle.motion.moves for copy in copies)

    def _jump(self, wait: int, copies: list[PlacedCycle]) -> Remains | None:
        """Jump over a stretch in which ships only fly. On a finite grid, the world may then be back as it was."""
        later = self._runner.step(self.world, wait)
        if later == self.world:  # stay here, where the counted populations end
            return Remains(self.world, copies, Motion(wait))
        self._arrive(later)
        self._begin_counting()
        return None

    def _span_without_a_period(self) -> int:
        """Objects of many periods side by side have no common period in sight, so look now and then all the same."""
        counts = self._counts
        if len(counts) < self._next_look_without_a_period:
            return 0
        self._next_look_without_a_period *= 4
        if 2 * counts[-1] > 3 * max(counts[: len(counts) // 2]):
            return 0
        earlier, now = self._checkpoints[len(self._checkpoints) * 3 // 4 - 1].bounds, self.world.bounds
        spreads = earlier is None or now is None or earlier.grown(8) | now != earlier.grown(8)
        return len(counts) // (256 if spreads else 16)

    def _growth(self) -> Growth | None:
        if self._examined < self._next_growth_look:
            return None
        self._next_growth_look = self._examined * 3 // 2
        return growth_of(self.world, self._counts, self.finder)

    def _first_with_final_population(self, known: list[Cycle]) -> int:
        """The generation since which the population has been what the cycles, run backwards, would give."""
        counts = self._counts
        if any(each.motion.period > len(counts) for each in known):
            return self.start.generation
        backwards = [self._runner.count(each.world, each.motion.period)[1][:0:-1] for each in known]
        expected = map(sum, zip(cycle([0]), *map(cycle, backwards), strict=False))
        for ago, (count, foretold) in enumerate(zip(reversed(counts), expected, strict=False)):
            if count != foretold:
                return self.world.generation - ago + 1
        return self.start.generation
