"""Takes a run to where it settles, and says what became of it. The sides of a twin go to the later of their ends."""

from dataclasses import replace
from typing import NamedTuple

from tui_life.analysis import Budget, Ending, settle
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.reports import verdicts
from tui_life.explorer.reports.background_names import BackgroundNames
from tui_life.explorer.time.history import Change
from tui_life.explorer.time.time_machine import TimeMachine
from tui_life.explorer.time.timeline import Timeline


class _Side(NamedTuple):
    """A run as it was when its end was asked for."""

    machine: TimeMachine
    timeline: Timeline
    start: World
    world: World


class EndOfSide(NamedTuple):
    ending: Ending
    verdict: str


class RunToEnd:
    """`work_out` may run on any thread. Its result then goes to `arrive`, on the thread that owns the machines."""

    def __init__(self, machine: TimeMachine, other_side: TimeMachine | None = None) -> None:
        machine.stop()
        self._machine = machine
        machines = [machine] if other_side is None else [machine, other_side]
        self._sides = [_Side(each, each.timeline, each.timeline.start, each.world) for each in machines]
        if all(side.start.extent is None for side in self._sides):
            raise UserError("The world is empty")

    def work_out(self, budget: Budget, names: BackgroundNames) -> list[EndOfSide]:
        """Only the budget's `stop` ends the running. Its limits hold for putting the ends into words."""
        endless = replace(budget, generations=None, seconds=None)
        ends = []
        for side in self._sides:
            ending = settle(side.world, endless)
            is_past_the_end = ending.settled and ending.generations == 0 and side.world is not side.start
            if is_past_the_end:
                ending = settle(side.start, endless)
            names.wait_briefly()
            ends.append(EndOfSide(ending, verdicts.ending(ending, side.start, budget, names)))
        return ends

    def arrive(self, ends: list[EndOfSide]) -> list[str]:
        """Mark each end on its timeline and go to the last. Returns lines for the user; none if a world was edited."""
        if any(side.machine.timeline is not side.timeline for side in self._sides):
            return []
        settled = [(side, end.ending) for side, end in zip(self._sides, ends, strict=True) if end.ending.settled]
        for side, ending in settled:
            side.timeline.marks[ending.world.generation] = ending.kind
        if settled:
            side, last = max(settled, key=lambda pair: pair[1].world.generation)
            self._machine.stop()
            if side.machine is self._machine:
                self._machine.place(last.world, Change.JUMP)
            else:
                self._machine.go_to(max(last.world.generation, self._machine.first))
        if len(ends) == 1:
            return [ends[0].verdict]
        return [f"This side: {ends[0].verdict}", f"The other side: {ends[1].verdict}"]
