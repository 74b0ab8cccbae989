"""Decides what the undo histories of all open worlds give up when the memory cap is reached.

First go the worlds that can be computed again: checkpoints, and the ends of runs. Losing those costs only time. Only
when there are none left do undo steps go, the oldest large ones first, and then the user is told.
"""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from tui_life.engine import MemoryCapReached, World
from tui_life.engine.limits import caused_by_memory_cap
from tui_life.errors import UserError
from tui_life.explorer.time.history import UndoHistory
from tui_life.text import counted

T = TypeVar("T")


class OpenWorld(Protocol):
    """The world that is shown, and its history. A `TimeMachine` is one."""

    world: World
    history: UndoHistory


class HistoryMemory:
    """The workspace has one for all its tabs. An explorer that is in no workspace has its own."""

    def __init__(self, open_worlds: Sequence[OpenWorld] = ()) -> None:
        self.open_worlds = open_worlds
        """In the order in which their undo steps are given up."""
        self._steps_given_up = 0  # since the user was last told

    def with_room(self, work: Callable[[], T]) -> T:
        """Do some work that changes nothing if it fails, making room whenever it meets the memory cap."""
        while True:
            try:
                return work()
            except (MemoryCapReached, UserError) as error:
                if not self.make_room_after(error):
                    raise

    def make_room_after(self, error: BaseException) -> bool:
        """If the error came of the memory cap, free something. True if it is worth trying again."""
        if not caused_by_memory_cap(error):
            return False
        return self.drop_checkpoints() or self._give_up_steps()

    def drop_checkpoints(self) -> bool:
        """Let go of all that can be computed again. True if there was anything."""
        dropped = [each.history.drop_checkpoints(each.world) for each in self.open_worlds]
        return any(dropped)

    def take_messages(self) -> list[str]:
        """What the user has yet to be told."""
        if not self._steps_given_up:
            return []
        steps = counted(self._steps_given_up, "undo step")
        self._steps_given_up = 0
        return [f"Memory is full, so {steps} had to be given up, oldest first"]

    def _give_up_steps(self) -> bool:
        for each in self.open_worlds:
            if lost := each.history.give_up_oldest():
                self._steps_given_up += lost
                return True
        return False
