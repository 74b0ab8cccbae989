"""Moves the world through time and through its history."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from tui_life.engine import MemoryCapReached, StepperCache, World, memory_pressure
from tui_life.engine.limits import caused_by_memory_cap
from tui_life.errors import UserError
from tui_life.explorer.document import Document
from tui_life.explorer.time.history import Change, HistoryStep, UndoHistory
from tui_life.explorer.time.player import Player
from tui_life.explorer.time.step_task import StepTask, plan_for
from tui_life.explorer.time.timeline import Timeline
from tui_life.geometry import Rect
from tui_life.storage.session import StartingWorld
from tui_life.text import show_count

T = TypeVar("T")
_SHORT_OF_MEMORY_ABOVE = 0.6  # the share of the memory cap past which history gives its checkpoints back


class TimeMachine:
    """Holds the world that is shown. It never steps one itself.

    A request only sets a goal. Whoever drives the machine asks for `next_task`, has it worked on
    any thread, and hands it to `absorb`; `settle` does all three on the spot.
    """

    def __init__(self, history: UndoHistory, on_change: Callable[[], None]) -> None:
        self.history = history
        self.world = self.timeline.start
        self.player = Player()
        self.goal: int | None = None
        self.task: StepTask | None = None
        self.wants_upcoming = False  # keep the next generation ready too
        self.not_before = 0  # the start of a twin's timeline
        self.sharing_memory: Sequence[TimeMachine] = (self,)
        """The machines of all open worlds, in the order in which their histories are given up."""
        self.given_up = 0  # the undo steps that went to make room, in any world, since the user was last told
        self._change: Change | None = None  # the kind of move to the goal; None while an undo recomputes its world
        self._short_of_memory = False
        self._thinned_at = 0.0
        self._steppers = StepperCache()
        self._on_change = on_change

    @property
    def timeline(self) -> Timeline:
        return self.history.now.timeline

    @property
    def first(self) -> int:
        """The earliest generation that can be gone to."""
        return max(self.timeline.start.generation, self.not_before)

    @property
    def upcoming(self) -> World | None:
        return self.timeline.at(self.world.generation + 1)

    @property
    def heading_for(self) -> int:
        return self.world.generation if self.goal is None else self.goal

    @property
    def jumping(self) -> bool:
        """Whether a generation that was asked for is still being computed."""
        return self.goal is not None and not self.player.playing

    def edit(
        self,
        world: World,
        change: Change,
        *,
        document: Document | None = None,
        selections: tuple[Rect, Rect] | None = None,
    ) -> None:
        """Start a new future from this world. Play goes on, from it."""
        self._abandon()
        document = document or self.history.now.document
        step = HistoryStep(change, document, Timeline(StartingWorld(world)), world.generation, world, selections)
        self.history.record(step, continuing=change is Change.STROKE)
        self._show(world)

    def take_up(self, steps: list[HistoryStep], index: int = 0) -> None:
        """Add the steps of another piece of work to the history, and show the start of one of them, paused."""
        self.stop()
        self._short_of_memory = False
        self.history.extend(steps, index)
        self._show(self.timeline.start)

    def place(self, world: World, change: Change | None) -> None:
        """Show a world that is known to follow from the timeline's start."""
        self.timeline.keep(world)
        self.timeline.end = max(self.timeline.end, world.generation)
        if change is None or (change is Change.RUN and self.history.open_change is Change.STROKE):
            self.history.amend(world)
        elif world.generation != self.world.generation:
            step = replace(self.history.now, change=change, generation=world.generation, world=world, selections=None)
            self.history.record(step, continuing=True)
        self._show(world)

    def undo(self) -> HistoryStep:
        """Take back the last change, and return it."""
        undone = self.history.now
        self._shift(-1)
        return undone

    def redo(self) -> HistoryStep:
        self._shift(1)
        return self.history.now

    def play(self, direction: int = 1) -> None:
        if direction < 0:
            self.check_reachable(self.world.generation - 1)
        self.stop()
        self.player.start(direction)

    def stop(self) -> None:
        """Pause, and give up any goal, at the generation that is shown."""
        self._abandon()
        self.player.direction = 0
        if self.history.open_change is not Change.STROKE:
            self.history.close()

    def change_speed(self, by: int) -> None:
        self.player.change_speed(by)
        if self.player.playing and by < 0:
            self._abandon()  # the step under way may be the one that was too large

    def step(self, generations: int) -> None:
        if self.player.playing:
            self.stop()
        self.go_to(self.heading_for + generations, Change.STEPS)

    def reset(self) -> None:
        self.go_to(self.first)

    def go_to(self, generation: int, change: Change = Change.JUMP) -> None:
        self.check_reachable(generation)
        if self.player.playing or change is Change.JUMP:
            self.stop()
        elif self.task and self.task.target > generation:
            self._abandon()
        self._head_for(generation, change)

    def follow(self, generation: int) -> None:
        """Keep in step with another machine. The move is that one's to undo, so it is not recorded here."""
        if generation != self.heading_for:
            if self.task and self.task.target > generation:
                self._abandon()
            self._head_for(generation, None)

    def check_reachable(self, generation: int) -> None:
        start = self.timeline.start.generation
        if generation < start:
            further = "; undo goes further back" if start and self.history.can_undo else ""
            raise UserError(f"This world starts at generation {show_count(start, 20)}{further}")
        if generation < self.not_before:
            raise UserError(f"The other side starts at generation {show_count(self.not_before, 20)}")

    def next_task(self, now: float | None) -> StepTask | None:
        """The work that is due, if there is any. Without a time, play stands still."""
        idle = self.task is None and self.goal is None
        if idle and now is not None and self.player.playing and not self.player.wait(now):
            self.player.take_step(now)
            self._head_for(self.player.next_generation(self.world.generation, self.first), Change.RUN)
        if self.task is None and (self.goal is not None or (self.wants_upcoming and self.upcoming is None)):
            target = self.heading_for
            start = self.timeline.nearest(target)
            if start.generation < self.world.generation <= target:
                start = self.world
            plan = plan_for(backwards=target < self.world.generation, jumping=self._change is Change.JUMP)
            self.task = StepTask(start, target, plan, self._steppers, self.wants_upcoming, not self._short_of_memory)
        return self.task

    def absorb(self, task: StepTask) -> None:
        """Take in what a task has done so far. Raises its error, paused, if it cannot go on."""
        if task is not self.task:
            return
        for world in task.take_checkpoints():
            self.timeline.keep(world)
        if task.upcoming is not None:
            self.timeline.keep(task.upcoming)
        arrived = task.reached.generation == task.target
        if arrived and self.goal is not None and (task.finished or self._change is not Change.RUN):
            self._arrive(task.reached)
        elif self._change is Change.JUMP and task.reached.generation > self.world.generation:
            self.place(task.reached, Change.JUMP)
        if task.finished:
            self.task = None
        if task.error:
            self._fail(task, task.error)
        elif (pressure := memory_pressure()) != self._thinned_at:
            self._thinned_at, self._short_of_memory = pressure, pressure > _SHORT_OF_MEMORY_ABOVE
            if self._short_of_memory:
                self._thin_all()

    def settle(self, now: float | None = None) -> None:
        """Do all the work that is due, on this thread."""
        while task := self.next_task(now):
            task.work(float("inf"))
            self.absorb(task)

    def with_room(self, work: Callable[[], T]) -> T:
        """Do some work that changes nothing if it fails, making room whenever it meets the memory cap."""
        while True:
            try:
                return work()
            except (MemoryCapReached, UserError) as error:
                if not self.make_room_after(error):
                    raise

    def make_room_after(self, error: BaseException) -> bool:
        """If the error came of the memory cap, free what can be computed again, or else old steps. False if neither."""
        if not caused_by_memory_cap(error):
            return False
        if self._thin_all():
            return True
        lost = next(filter(None, (machine.history.give_up_oldest() for machine in self.sharing_memory)), 0)
        self.given_up += lost
        return lost > 0

    def release_steppers(self) -> None:
        """Free the tiles that make the next step quick."""
        self._steppers.clear()

    def _thin_all(self) -> bool:
        thinned = [machine.history.thin(machine.world) for machine in self.sharing_memory]
        return any(thinned)

    def _fail(self, task: StepTask, error: Exception) -> None:
        """When memory runs out, the history is given up first. The world stops only if that is not enough."""
        if isinstance(error, MemoryCapReached):
            self._short_of_memory = True
            if task.with_checkpoints:
                self._thin_all()
                return
            if self.make_room_after(error):
                return
            if task.target < self.world.generation:
                # The earlier generation fitted once, so it fits again if the present one makes way for it.
                self._show(self.timeline.start)
                self.history.thin(self.world)
                return
        self.wants_upcoming = self.wants_upcoming and self.goal is not None
        self.stop()
        raise UserError(f"Paused at generation {show_count(self.world.generation, 20)}: {error}")

    def _head_for(self, generation: int, change: Change | None) -> None:
        self.goal, self._change = generation, change
        known = self.world if generation == self.world.generation else self.timeline.at(generation)
        upcoming_first = change is Change.RUN and self.wants_upcoming and self.timeline.at(generation + 1) is None
        if known is not None and not upcoming_first:
            self._abandon()
            self.goal = generation
            self._arrive(known)

    def _arrive(self, world: World) -> None:
        self.place(world, self._change)
        if world.generation == self.goal:
            self.goal = None
        if self.player.reach(world.generation, self.first):
            self.stop()

    def _shift(self, by: int) -> None:
        self.stop()
        self.with_room(lambda: self.history.neighbour(by).timeline.start)  # one from an autosave is parsed only now
        self.history.shift(by)
        step = self.history.now
        world = step.timeline.nearest(step.generation) if step.world is None else step.world
        step.timeline.keep(world)
        self._show(world)
        if world.generation != step.generation:
            self._head_for(step.generation, None)

    def _abandon(self) -> None:
        if self.task:
            self.task.abandoned = True
        self.task = self.goal = None

    def _show(self, world: World) -> None:
        self.world = world
        self._on_change()
