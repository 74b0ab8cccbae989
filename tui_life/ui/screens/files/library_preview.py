"""The right half of the library: an entry's moving picture, and its description."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from tui_life.explorer.reports.description import measures, reflowed
from tui_life.formats import Pattern, PatternError
from tui_life.library import Entry
from tui_life.library.film import Film
from tui_life.ui.palette import Palette
from tui_life.ui.widgets.preview import FilmPreview
from tui_life.ui.work.jobs import Jobs

MAX_PREVIEWED_BYTES = 2 * 2**20
_QUICK_BYTES = 20_000
_FRAMES_A_SECOND = 8
_MOST_LINES = 100
_QUIET_SECONDS = 0.2  # that the last entry may stay on show while the next is being read
_JOB = "preview"

_one_large_at_a_time = threading.Lock()  # or a held arrow key would be opening dozens of files at once


class EntryPreview(Vertical):
    DEFAULT_CSS = """
    EntryPreview {
        Preview { height: 3fr; }
        Static { padding-right: 1; }
        VerticalScroll { height: 2fr; min-height: 7; scrollbar-background: $surface; }
    }
    """

    def __init__(self, jobs: Jobs, palette: Palette, rule_folders: tuple[Path, ...]) -> None:
        super().__init__()
        self._jobs, self._rule_folders = jobs, rule_folders
        self.preview = FilmPreview(palette, _FRAMES_A_SECOND)
        self._words = Static()
        self.scroller = VerticalScroll(self._words, can_focus=False)
        self._entry: Entry | None = None
        self._waiting: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.preview
        yield self.scroller

    def show(self, entry: Entry) -> None:
        if entry is not self._entry:
            self._entry = entry
            room = self.preview.size.width, 2 * self.preview.size.height  # in half blocks, the last solid zoom
            self._jobs.paced(_JOB, partial(_prepared, entry, self._rule_folders, room), self._present)
            self._waiting = self._waiting or self.set_timer(_QUIET_SECONDS, self._show_wait)

    def say(self, line: str) -> None:
        """Show a line in place of any entry."""
        self._jobs.stop(_JOB)
        self._entry = None
        self._present((Content.styled(line, "$foreground-muted"), None))

    def _show_wait(self) -> None:
        self._waiting = None
        if self._entry and self._jobs.is_running(_JOB):
            self._present((_described(self._entry, Content.styled("Opening…", "$foreground-muted"), ""), None))

    def _present(self, prepared: tuple[Content, Film | None]) -> None:
        if self._waiting:
            self._waiting.stop()
        self._waiting = None
        words, film = prepared
        self._words.update(words)
        self.scroller.scroll_home(animate=False, immediate=True)
        self.preview.play(film)


def _prepared(
    entry: Entry, rule_folders: tuple[Path, ...], room: tuple[int, int], stopped: Callable[[], bool]
) -> tuple[Content, Film | None]:
    size = entry.source.size
    with _one_large_at_a_time if size > _QUICK_BYTES else nullcontext():
        if stopped() or size > MAX_PREVIEWED_BYTES:
            remark = Content.styled(f"{size >> 20:,} MB: too large to preview. Enter opens it.", "$text-accent")
            return _described(entry, remark, entry.description), None
        try:
            pattern = entry.load(rule_folders)
        except PatternError as error:
            return _described(entry, Content.styled(str(error), "$text-error"), entry.description), None
        try:
            film = Film.of(pattern.world, stopped, room)
        except (ValueError, MemoryError):  # it is at a limit of the engine, but can still be looked at
            film = Film((pattern.world,), pattern.world.bounds)
    description = entry.description or "\n".join(pattern.comments[:_MOST_LINES])
    return _described(entry, Content.styled(measures(pattern.world), "$foreground-muted"), description, pattern), film


def _described(entry: Entry, remark: Content, description: str, pattern: Pattern | None = None) -> Content:
    lines = [
        Content.styled(entry.name, "bold $primary"),
        remark,
        Content(reflowed(description.split("\n")[:_MOST_LINES])),
    ]
    if pattern:
        lines += [Content.styled(note, "$text-accent") for note in pattern.notes]
        lines.append(Content.styled(pattern.author, "italic"))
    lines.append(Content.styled(entry.place, "$foreground-muted"))
    return Content("\n").join(line for line in lines if line)
