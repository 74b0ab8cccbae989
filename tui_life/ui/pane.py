"""One world as it runs in the app: its explorer, the loop that plays it, and the jobs that work on it."""

import weakref
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.gestures import Gestures
from tui_life.geometry import Rect
from tui_life.render.scene import Scene
from tui_life.ui.keymap import Keymap
from tui_life.ui.work.action_watch import SIGHTING, ActionWatch
from tui_life.ui.work.ending_watch import EndingWatch
from tui_life.ui.work.find_watch import FindWatch
from tui_life.ui.work.jobs import Job, Jobs
from tui_life.ui.work.outcome_watch import OutcomeWatch
from tui_life.ui.work.pacing import Pacing
from tui_life.ui.work.playback import Playback

if TYPE_CHECKING:
    from tui_life.ui.work.name_indexing import NameIndexing

USER_ERRORS = (UserError, MemoryError, OSError)
"""Errors whose text is a line for the user. Any other is a fault in the program."""

ALL_DEAD = "Every cell has died."
COMPARISON = "comparison"  # the job that finds the differences of a twin

_SECONDS_TO_READ_AN_ANSWER = 30


class PaneHost(Protocol):
    """What a pane needs of the app that shows it."""

    def say(self, *lines: str, error: bool = False, seconds: float = 3, offer: str | None = None) -> None: ...
    def spawn(self, work: Callable[[], Awaitable[None]], name: str) -> None: ...
    def pane_changed(self) -> None: ...
    def index_names(self, pacing: Pacing) -> "NameIndexing": ...


@dataclass(frozen=True)
class _Answer:
    area: Rect | None
    message: tuple[str, ...]
    world: weakref.ref[World]


class Pane:
    def __init__(self, explorer: Explorer, host: PaneHost, keymap: Keymap, clock: Callable[[], float]) -> None:
        self.explorer, self.keymap, self._host = explorer, keymap, host
        self.gestures = Gestures(explorer)
        self.playback = playback = Playback(explorer.time, self.changing, clock)
        self.jobs = Jobs(host.spawn, self.changing, explorer.make_room_after, Pacing(lambda: playback.playing))
        self._action = ActionWatch(explorer, self.jobs, clock, self.changed, self._offer_everything)
        self.ending = EndingWatch(explorer.time, self.jobs)
        self.outcome = OutcomeWatch(explorer, self.jobs)
        self.finding = FindWatch(explorer, self.jobs)
        self.follower: Pane | None = None
        """The other side of a twin, while this one leads."""
        self.shows_counts = False
        self._leads = self._shows = True
        self._answer: _Answer | None = None

    @property
    def progress(self) -> Job | None:
        """The work that the user is waiting for."""
        return self.jobs.foreground or self.playback.job or (self.follower.playback.job if self.follower else None)

    def index_names(self) -> "NameIndexing":
        """The names in the user's collections, whose new and changed files are now read in the background."""
        return self._host.index_names(self.jobs.pacing)

    def take_role(self, *, leads: bool, shows: bool) -> None:
        """The pane that the user works on leads. A pane that is not on the screen gives its steppers' memory back."""
        if leads != self._leads:
            self._leads, self.gestures = leads, Gestures(self.explorer)  # a drag does not outlast a change of world
            self._watch()
        self._shows = shows
        if not shows:
            self.explorer.time.release_steppers()

    def scene(self, message: tuple[str, ...], marks: tuple[Rect, ...]) -> Scene:
        """What to draw, given the message that is showing and the areas that panels mark."""
        answer = self._answer
        if answer and answer.area and answer.message == message and answer.world() is self.explorer.world:
            marks += (answer.area,)
        marks += self.finding.highlights
        scene = replace(self.explorer.scene, highlights=marks, found=self.finding.marks, outcome=self.outcome.end)
        if self.explorer.tracker.hides_cursor and not self.gestures.asking:
            return replace(scene, cursor=None)
        return scene

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wraps every change to the explorer: a refusal becomes a message, and all that follows from it is done."""
        try:
            yield
        except USER_ERRORS as error:
            self._say(str(error) or "There is not enough memory for that", error=True)
        self.changed()

    def changed(self) -> None:
        self.playback.wake()
        self._watch()
        if self.explorer.pause_if_dead() and not self.explorer.lesson:  # a lesson has its own words for that
            self._host.say(ALL_DEAD, offer="reset")
        if lines := self.explorer.take_messages():
            self._host.say(*lines, error=True)
        self._host.pane_changed()

    def point_out(self, area: Rect | None, *lines: str) -> None:
        """Say something, and tint the area that it is about until the message or the world changes."""
        self._answer = _Answer(area, lines, weakref.ref(self.explorer.world))
        self._say(*lines, seconds=_SECONDS_TO_READ_AN_ANSWER)

    def is_answer(self, message: tuple[str, ...]) -> bool:
        return self._answer is not None and self._answer.message == message

    async def at_rest(self) -> None:
        """Returns once no step is due and the user is waiting for no job."""
        await self.playback.rested()
        while self.jobs.foreground or self.jobs.is_running(SIGHTING):
            await self.jobs.one_ends()
            await self.playback.rested()
        if follower := self.follower:
            await follower.at_rest()
            while self.jobs.is_running(COMPARISON):
                await self.jobs.one_ends()

    def close(self) -> None:
        self.jobs.stop_all()
        self.explorer.time.stop()
        self.playback.close()
        self._action.stop_gliding()
        self._leads = False

    def _say(self, *lines: str, error: bool = False, seconds: float = 3) -> None:
        """Work that ends in a tab behind says which tab it is about."""
        heading = [] if self._shows else [f"In the tab {self.explorer.document.name}:"]
        self._host.say(*heading, *lines, error=error, seconds=seconds)

    def _offer_everything(self) -> None:
        self._say(f"Ships that have flown off are left out; {self.keymap.describe('fit')} again shows everything")

    def _watch(self) -> None:
        if self._leads:
            self._action.keep_up(pointer_is_down=self.gestures.dragging)
            self.ending.keep_up()
            self.outcome.keep_up()
            self.finding.keep_up()
