"""Takes the steps of the proof that is explained at the head of this package, and decides when each is worth taking.

The world is run in stretches, with a look after each. A look at a world that has not settled is wasted, so
the stretches grow with the run, and so does the effort of a look. That keeps the looks to a share of the
whole.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import cycle, pairwise

from tui_life.analysis.budget import Budget, NoAnswer, Runner, ask
from tui_life.analysis.judging import checked, judged, wall_count, without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.memory import NoRoom, has_room
from tui_life.analysis.motion import Motion, motion_of, tail_period
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle, foreseen
from tui_life.analysis.objects.finder import SHORT_SPAN, ObjectFinder
from tui_life.analysis.settling.ending import Ending, Remains
from tui_life.analysis.settling.growth import Growth, growth_of
from tui_life.analysis.settling.never_meeting import quiet_for
from tui_life.engine import LimitError, MemoryCapReached, World
from tui_life.formats.pattern import Pattern, world_of

# All of these were set by hand. A name that ends in _PART is a divisor of the number of generations counted
# so far.

# How far to run before the next look.
_FIRST_STRETCH = 64  # generations
_EASY_STRETCH = 1024  # up to this, starting a run costs more than its generations do
_STRETCH_PART = 3
_WORTH_A_JUMP = 256  # generations; a meeting that comes sooner is simply run to

# How many of the latest populations must have been seen before, for the population to be steady.
_USUAL_WINDOW = 48
_WINDOW_PART = 8

# How long a span to look for cycles in.
_SPAN_PART = 8  # at most, when the population has just become steady
_SPAN_PART_AFTER_A_MISS = 16  # at least, once a look has found that the population's own period is not enough
_QUICKLY_TAKEN_APART = 5_000  # cells; a larger world is first tried as a whole, however short its period

# The rare looks at a world whose population is not steady.
_FIRST_BLIND_LOOK = 2048  # generations
_BLIND_LOOK_FACTOR = 4  # from one to the next
_BLIND_SPAN_PART = 16
_BLIND_SPAN_PART_IF_SPREADING = 256  # ships keep covering new ground, so a long span costs more
_STILL_GROWING = 1.5  # times the highest population in the first half of the run
_SPREADING_MARGIN = 8  # cells

_SPREADING_LOOKS = 6  # in a row, at each of which the world was larger
_FIRST_GROWTH_LOOK = 128  # generations; each further one comes half as late again

# What is kept of the run, to go back through.
_MOST_COUNTS = 2_000_000
_BYTES_PER_COUNT = 100  # with the copies that are made in looking for a period
_MOST_CHECKPOINTS = 64  # then every other one is dropped, but for the first and the latest few
_LATEST_CHECKPOINTS = 8


def settle(world: World | Pattern, budget: Budget | None = None) -> Ending:
    """Run to the first generation that holds only still lifes, oscillators and escaping spaceships."""
    runner = Runner(budget)
    world = world_of(world)
    judged_world = ask(lambda: checked(world, runner))
    if isinstance(judged_world, NoAnswer):
        return _unknown(world, 0, judged_world)
    ending = Settling(judged_world, runner).ending()
    return ending if ending.world.rule == world.rule else _with_trails(ending, world, runner.budget)


def _with_trails(ending: Ending, start: World, budget: Budget) -> Ending:
    """The ending of a History or Super world, which was found without its trails and marks, with them put back."""
    run = start.run(ending.generations)
    whole = ask(lambda: Runner.until(budget.stop).finish(run))
    if isinstance(whole, NoAnswer):
        return _unknown(run.world, run.done, whole)
    return replace(ending, world=whole)


def _unknown(world: World, generations: int, why: NoAnswer, *, lacked_room: bool = False) -> Ending:
    why.raise_if_refused()
    return Ending(Kind.UNKNOWN, world, generations, at_memory_cap=why.at_memory_cap or lacked_room)


class Settling:
    """One world's run to its end, which can be stopped and taken up again. Its worlds are all `judged` ones.

    A gun or puffer is first looked for after `growth_after` generations. A `finder` from an earlier run under
    the same rule saves proving the common objects again.
    """

    def __init__(
        self, world: World, runner: Runner, growth_after: int = _FIRST_GROWTH_LOOK, finder: ObjectFinder | None = None
    ) -> None:
        world = judged(world)
        self.start = world
        self.world = world  # the furthest generation reached
        self.remains: Remains | None = None  # the proof that it has settled
        self.growth: Growth | None = None  # or else that it never will
        self.finder = finder or ObjectFinder(world.rule, runner)
        self._runner = self.finder.runner = runner
        self._counts = [world.population]  # of the latest generations, up to `self.world`
        self._counts_before_jumps: dict[int, int] = {}  # by generation
        self._least = self._most = world.population
        self._checkpoints = [world]
        self._examined = 0  # generations that were counted, and not jumped over
        self._misses = 0  # looks in a row at which the population was steady but the world not settled
        self._lacked_room = False  # whether the latest look was given up for want of memory
        self._next_growth_look = growth_after
        self._next_blind_look = _FIRST_BLIND_LOOK

    @property
    def motion(self) -> Motion | None:
        """Of the settled world, if all of it keeps together."""
        return None if self.remains is None else self.remains.motion

    @property
    def populations(self) -> tuple[int, int]:
        """The least and the most so far."""
        walls = wall_count(self.start)
        return self._least - walls, self._most - walls

    def resumed(self, runner: Runner) -> Ending:
        """Go on from an unknown ending, with a new budget whose generations count from the start."""
        self._runner = self.finder.runner = runner
        return self.ending()

    def ending(self) -> Ending:
        """How the run ends, which is unknown if the budget ends first."""
        ending = ask(self._proved_ending)
        if isinstance(ending, NoAnswer):
            return _unknown(self.world, self._elapsed, ending, lacked_room=self._lacked_room)
        return ending

    def run(self) -> None:
        """Go on until the world has settled, perhaps some time ago, or is a gun or puffer.

        Raises `OutOfBudget`.
        """
        while self.world and self.remains is None and self.growth is None:
            self._count_on()
            if self.world:
                self._look()
        if not self.world:
            self.remains = Remains(self.world, [])

    def _proved_ending(self) -> Ending:
        self.run()
        if self.growth is not None:
            return Ending(self.growth.kind, self.world, self._elapsed, self.growth)
        first = self.first_settled()
        kind = Kind.SETTLES if without_walls(first) else Kind.DIES
        return Ending(kind, first, first.generation - self.start.generation, remains=self.remains)

    @property
    def _elapsed(self) -> int:
        return self.world.generation - self.start.generation

    # Step 1: run on, and count.

    def _count_on(self) -> None:
        self._make_room_for_counts()
        seen = len(self._counts)
        while_it_is_cheap = min(2 * seen, _EASY_STRETCH)
        wanted = max(_FIRST_STRETCH, while_it_is_cheap, seen // _STRETCH_PART)
        run = self.world.run(self._runner.generations_left(self._examined, wanted), counting=True)
        try:
            while not run.work():
                self._report(self._elapsed + run.done)
        finally:  # what an interrupted run has done is kept, so that it can be taken up again
            self._examined += run.done
            self._counts += run.populations[1:]
            self._least = min(self._least, min(run.populations))
            self._most = max(self._most, max(run.populations))
            self._arrive(run.world)
        self._report(self._elapsed)

    def _make_room_for_counts(self) -> None:
        kept = len(self._counts) + len(self._counts_before_jumps)
        if kept <= _MOST_COUNTS and has_room(kept, _BYTES_PER_COUNT):
            return
        if self._counts_before_jumps:
            self._counts_before_jumps.clear()
        else:
            del self._counts[: len(self._counts) // 2]

    def _arrive(self, world: World) -> None:
        self.world = world
        if len(self._checkpoints) >= _MOST_CHECKPOINTS:
            del self._checkpoints[1:-_LATEST_CHECKPOINTS:2]
        self._checkpoints.append(world)

    def _report(self, generations: int) -> None:
        self._runner.report(generations)
        self._runner.check()

    # Steps 2 to 4: look for a proof.

    def _look(self) -> None:
        try:
            self.remains = self._proof()
            if self.remains is None:
                self.growth = self._growth()
            self._lacked_room = False
        except NoRoom as error:
            self._lacked_room = True
            # Ash that ships are leaving will neither shrink nor repeat as a whole, so waiting would not help.
            if self._misses >= _SPREADING_LOOKS and self._is_spreading():
                raise MemoryCapReached from error
        except LimitError:  # too many cells to take apart, for now
            self._lacked_room = False

    def _proof(self) -> Remains | None:
        """What the world consists of, if it can be shown to have settled."""
        period = self._period_of_population()
        if period is None:
            self._misses = 0
            span = self._span_of_a_blind_look()
            return None if span == 0 else self._proof_by_cycles(span)
        self._misses += 1
        return self._proof_as_a_whole(period) or self._proof_by_cycles(self._span_for(period))

    def _period_of_population(self) -> int | None:
        seen = len(self._counts)
        usual = min(_USUAL_WINDOW, seen // 2)
        window = max(usual, seen // _WINDOW_PART, 2)
        return tail_period(self._counts, window)

    def _proof_as_a_whole(self, period: int) -> Remains | None:
        """Step 2. `period` is that of the population."""
        # A steady population may hide a far longer period, as when gliders go round a loop.
        longest = period if self._misses == 1 else len(self._counts)
        is_quicker_taken_apart = longest <= SHORT_SPAN and self.world.population <= _QUICKLY_TAKEN_APART
        if is_quicker_taken_apart or self._is_spreading():
            return None
        motion = motion_of(self.world, longest, self._runner)
        if motion is None or self._on_grid_with_ships(motion):
            return None
        return Remains(self.world, whole=motion)

    def _proof_by_cycles(self, longest_span: int) -> Remains | None:
        """Steps 3 and 4."""
        copies = self.finder.cycles_within(self.world, longest_span)
        if copies is None:
            return None
        self._misses = 0
        wait = quiet_for(copies, self.world.rule, self._runner)
        if wait is None:
            return Remains(self.world, copies)
        grid = self.world.rule.grid
        is_finite = grid is not None and grid.width > 0 and grid.height > 0
        if is_finite or wait >= _WORTH_A_JUMP:
            return self._jump(wait, copies)
        return None

    def _jump(self, wait: int, copies: list[PlacedCycle]) -> Remains | None:
        """Jump over a stretch in which ships only fly.

        On a finite grid, the world may then be back as it was.
        """
        later = self._runner.step(self.world, wait)
        if later == self.world:  # stay here, where the counted populations end
            return Remains(self.world, copies, Motion(wait))
        first_counted = self.world.generation - len(self._counts) + 1
        self._counts_before_jumps.update(enumerate(self._counts, first_counted))
        self._arrive(later)
        self._counts = [later.population]
        return None

    def _span_for(self, period: int) -> int:
        """The longest span that is worth trying while the population has this period."""
        seen = len(self._counts)
        span = max(SHORT_SPAN, min(period, seen // _SPAN_PART))
        if self._misses > 1:  # an oscillator may have the same population in several of its phases
            span = max(span, seen // _SPAN_PART_AFTER_A_MISS)
        return span

    def _span_of_a_blind_look(self) -> int:
        """The span for a look while the population has no period, or 0 if no such look is due."""
        seen = len(self._counts)
        if seen < self._next_blind_look:
            return 0
        self._next_blind_look *= _BLIND_LOOK_FACTOR
        if self.world.population > _STILL_GROWING * max(self._counts[: seen // 2]):
            return 0
        if self._has_left_its_box():
            return seen // _BLIND_SPAN_PART_IF_SPREADING
        return seen // _BLIND_SPAN_PART

    def _has_left_its_box(self) -> bool:
        """Whether it has spread in the last quarter of the checkpoints."""
        earlier = self._checkpoints[len(self._checkpoints) * 3 // 4 - 1].bounds
        now = self.world.bounds
        if earlier is None or now is None:
            return True
        box = earlier.grown(_SPREADING_MARGIN)
        return box | now != box

    def _is_spreading(self) -> bool:
        """Whether the world has long been growing wider, as when ships part. Such a world does not repeat."""
        boxes = [world.bounds for world in self._checkpoints[-_SPREADING_LOOKS:]]
        sizes = [box.width + box.height for box in boxes if box is not None]
        return len(sizes) == _SPREADING_LOOKS and all(earlier < later for earlier, later in pairwise(sizes))

    def _on_grid_with_ships(self, motion: Motion) -> bool:
        """A glider that goes round a torus is still a glider, not a slow oscillator."""
        if self.world.rule.grid is None or motion.period <= SHORT_SPAN:
            return False
        copies = self.finder.cycles(self.world, SHORT_SPAN)
        return copies is not None and any(copy.cycle.motion.moves for copy in copies)

    def _growth(self) -> Growth | None:
        if self._examined < self._next_growth_look:
            return None
        self._next_growth_look = self._examined * 3 // 2
        return growth_of(self.world, self._counts, self.finder)

    # Step 5: go back to where the end began.

    def first_settled(self) -> World:
        """The first generation that is just what the proved cycles, run backwards, would give.

        It cannot come before the last one whose population differs from theirs, and nearly always it is the
        very next. If it is not, the search goes on in steps that double, and then halves the last step.

        The populations are more than a short cut. Two sparks may touch and leave no trace, so that the world
        is what the cycles would give both before and after. Only its population shows such a touch.
        """
        known = [] if self.remains is None else self.remains.few_cycles()
        now = self.world.generation

        def is_settled(generation: int) -> bool:
            return self._at(generation) == foreseen(known, generation - now, self.world.rule, self._runner)

        earliest = latest = self._first_with_final_population(known)
        step = 1
        while latest < now and not is_settled(latest):
            earliest = latest + 1
            latest = min(now, latest + step)
            step *= 2
        while earliest < latest:
            middle = (earliest + latest) // 2
            if is_settled(middle):
                latest = middle
            else:
                earliest = middle + 1
        return self._at(latest)

    def _first_with_final_population(self, known: list[Cycle]) -> int:
        """The generation since which the population has been what the cycles, run backwards, would give."""
        if any(each.motion.period > len(self._counts) for each in known):
            return self.start.generation
        now = self.world.generation
        foretold = [self._populations_backwards(each) for each in known]
        for ago, (count, *parts) in enumerate(zip(reversed(self._counts), *map(cycle, foretold), strict=False)):
            if count != sum(parts):
                return now - ago + 1
        for generation, count in reversed(self._counts_before_jumps.items()):
            ago = now - generation
            if count != sum(counts[ago % len(counts)] for counts in foretold):
                return generation + 1
        return self.start.generation

    def _populations_backwards(self, known: Cycle) -> list[int]:
        """The population that a cycle has now, and in each generation before, for one period."""
        _, counts = self._runner.count(known.world, known.motion.period)
        return list(reversed(counts[1:]))  # the last of them is a period on, and so the same as now

    def _at(self, generation: int) -> World:
        """An earlier generation of the run, from the nearest checkpoint before it."""
        place = bisect_right(self._checkpoints, generation, key=lambda world: world.generation)
        nearest = self._checkpoints[place - 1]
        if nearest.generation < generation:
            nearest = self._runner.step(nearest, generation - nearest.generation)
            self._checkpoints.insert(place, nearest)
        return nearest
