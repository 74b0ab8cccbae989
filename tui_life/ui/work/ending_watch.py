"""Notices, unasked, when the world has died or settled, for the status line and the timeline."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from tui_life.explorer.time.time_machine import TimeMachine
from tui_life.explorer.time.timeline import Timeline
from tui_life.ui.work.jobs import Jobs

if TYPE_CHECKING:
    from tui_life.analysis import Ending
    from tui_life.explorer.reports.ending_note import EndingNote, EndingSearch

_JOB = "ending"
_LEAD = 256  # generations that the search runs ahead, at least, since a proof comes some time after the end
_SECONDS_WHILE_PAUSED = 1.0  # of work after play stops, so that a paused app soon falls idle


class EndingWatch:
    def __init__(self, machine: TimeMachine, jobs: Jobs) -> None:
        self._machine, self._jobs = machine, jobs
        self._notes: WeakKeyDictionary[Timeline, EndingNote] = WeakKeyDictionary()
        self._timeline: Timeline | None = None
        self._search: EndingSearch | None = None
        self._asked_at = 0  # the end of the timeline when the search was last taken up
        self._searching = False

    @property
    def text(self) -> str:
        """What is known to be true of the generation shown."""
        note = self._notes.get(self._machine.timeline)
        return note.text if note and self._machine.world.generation >= note.since else ""

    @property
    def ending(self) -> "Ending | None":
        """The proof of how this run ends, if one has been found."""
        note = self._notes.get(self._machine.timeline)
        return note.ending if note else None

    def keep_up(self) -> None:
        """Called after every change."""
        timeline = self._machine.timeline
        if timeline is not self._timeline:
            self._jobs.stop(_JOB)
            self._timeline, self._search, self._searching = timeline, None, False
            self._asked_at = timeline.start.generation
        if self._searching or timeline in self._notes or timeline.end <= self._asked_at:
            return
        length = timeline.end - timeline.start.generation
        ahead = max(_LEAD, length // 2)
        if self._search is None or timeline.end > self._search.read_to - ahead // 2:
            self._asked_at, self._searching = timeline.end, True
            search = partial(_search_on, timeline, self._search, length + ahead)
            self._jobs.paced(_JOB, search, partial(self._found, timeline), _SECONDS_WHILE_PAUSED)

    def _found(self, timeline: Timeline, search: "EndingSearch") -> None:
        self._searching, self._search = False, search
        if (note := search.note) is not None:
            self._search, self._notes[timeline] = None, note
            if note.mark:
                timeline.marks[note.since] = note.mark


def _search_on(
    timeline: Timeline, search: "EndingSearch | None", generations: int, stopped: Callable[[], bool]
) -> "EndingSearch":
    from tui_life.explorer.reports.ending_note import EndingSearch  # the analysis would delay the first frame

    return (search or EndingSearch(timeline.start)).read(generations, stopped)
