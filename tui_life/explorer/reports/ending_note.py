"""The few words that say how a run ends: "Died at 130", "Repeats every 15 from gen 2"."""

from collections.abc import Callable
from typing import NamedTuple

from tui_life.analysis import Budget, Ending, Kind, Motion, NotAnalysable
from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import checked
from tui_life.analysis.settling.settling import Settling
from tui_life.engine import World
from tui_life.text import show_count

_MOST_CELLS_WATCHED = 1_000_000  # cells; a larger world is left to the command that runs to the end


class EndingNote(NamedTuple):
    text: str = ""
    since: int = 0  # the generation from which it is true
    mark: str = ""
    ending: Ending | None = None  # for the census, so that it finds nothing active in a world that has settled


class EndingSearch:
    """Looks for a run's end a part at a time, on any one thread at a time. `note` is None until there is an answer."""

    def __init__(self, start: World) -> None:
        self._start = start
        self._settling: Settling | None = None
        self.read_to = start.generation
        self.note: EndingNote | None = None
        if not start or start.population > _MOST_CELLS_WATCHED:
            self.note = EndingNote()

    def read(self, generations: int, stopped: Callable[[], bool]) -> "EndingSearch":
        """Go on, until this many generations have been examined in all."""
        if self.note is None:
            self.note = self._look_further(generations, stopped)
        return self

    def _look_further(self, generations: int, stopped: Callable[[], bool]) -> EndingNote | None:
        """An empty note if there is nothing to say, and None if there may yet be."""
        if self._settling is None:
            try:
                self._settling = Settling(checked(self._start, Runner()), Runner())
            except NotAnalysable:
                return EndingNote()
        settling = self._settling

        def should_stop() -> bool:
            return stopped() or settling.world.population > _MOST_CELLS_WATCHED

        ending = settling.resumed(Runner(Budget(generations, None, should_stop)))
        self.read_to = settling.world.generation
        if ending.settled:
            return _note_for(ending, settling.motion)
        if ending.kind is not Kind.UNKNOWN or ending.world.population > _MOST_CELLS_WATCHED:
            return EndingNote()
        return None


def _note_for(ending: Ending, motion: Motion | None) -> EndingNote:
    generation = ending.world.generation
    if ending.kind is Kind.DIES:
        return EndingNote(f"Died at {show_count(generation, 9)}", generation, ending.kind, ending)
    if ending.generations == 0:
        text = "Still life" if motion == Motion(1) else behaviour(motion)
        if motion and motion.moves:
            text += f", {motion.speed}"
        return EndingNote(text, ending=ending)
    text = f"{behaviour(motion)} from gen {show_count(generation, 9)}"
    return EndingNote(text, generation, ending.kind, ending)


def behaviour(motion: Motion | None) -> str:
    """What a settled world does, in words that a newcomer can check by watching it."""
    if motion is None:
        return "Parts repeat"
    if motion.moves:
        return "Spaceship"
    return f"Repeats every {show_count(motion.period, 9)}" if motion.period > 1 else "Still"
