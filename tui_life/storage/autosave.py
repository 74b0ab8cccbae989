"""Keeps the user's work on disk without being asked, and finds it again."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

import platformdirs

from tui_life.engine.limits import caused_by_memory_cap
from tui_life.formats import PatternError
from tui_life.storage.autosave_history import HistoryWriter
from tui_life.storage.autosave_size import WriteAllowance
from tui_life.storage.catalogue import AutosaveCatalogue, StoredAutosave, cause_of
from tui_life.storage.open_tabs import OpenTabs, TabFiles
from tui_life.storage.session import SessionSnapshot
from tui_life.text import printable, show_count

DELAY = 2.0
"""Seconds from a change to its write, which gathers the changes made meanwhile."""

_DELAYS_AFTER_A_FAILURE = 10  # work that could not be written is tried again this much more slowly


class _Pending(NamedTuple):
    session: SessionSnapshot
    noted: float  # the time of day; the work that was noted last is the latest, whenever it is written


class Autosave:
    """Writes the snapshots that it is handed, on a thread of its own. It never looks at the app's own state.

    Any thread may call. `report` takes a line for the user, on any thread.
    """

    def __init__(self, report: Callable[[str], object], path: Path | None = None, delay: float = DELAY) -> None:
        self.path = path or platformdirs.user_state_path("tui-life", appauthor=False) / "autosave"
        self._report, self._delay = report, delay
        self._catalogue = AutosaveCatalogue(self.path, self._say)
        self._due, self._closed = threading.Event(), threading.Event()
        # One thread for all writes: the C allocator keeps the memory that each thread has once used.
        self._writer = threading.Thread(target=self._keep_writing, name="autosave", daemon=True)

        self._noting = threading.RLock()  # guards the next five
        self._pending: dict[str, _Pending] = {}
        self._last_noted = 0.0
        self._noted: WeakSet[SessionSnapshot] = WeakSet()
        self._tabs = OpenTabs()
        self._tabs_due = False

        self._writing = threading.RLock()  # guards the rest
        self._histories = HistoryWriter(self._catalogue.folder_name)
        self._tab_files = TabFiles(self.path / "tabs")
        self._latest: tuple[float, Path | None] = 0, None
        self._retry_at: dict[str, float] = {}  # by the keys of the work that could not be written
        self._outgrown: set[str] = set()
        self._failing = self._prune_due = False

    def note(self, session: SessionSnapshot) -> None:
        """Have the session written soon, unless it was noted before. This costs next to nothing."""
        with self._noting:
            if session in self._noted:
                return
            self._noted.add(session)
            self._last_noted = max(time.time(), self._last_noted + 1e-5)  # in order, however coarse the clock
            self._pending[session.document.key] = _Pending(session, self._last_noted)
            self._write_soon()

    def note_tabs(self, tabs: OpenTabs) -> None:
        """Remember which pieces of work are open, by their keys. Their sessions must have been noted already."""
        with self._noting:
            if tabs != self._tabs:
                self._tabs, self._tabs_due = tabs, True
                self._write_soon()

    def flush(self) -> Path | None:
        """Write what is waiting. Returns the file that holds the latest world, or None if it could not be written."""
        with self._writing:
            self._retry_at.clear()
            while self._write_round():
                pass
            return self._latest[1]

    def would_lose_work(self) -> bool:
        """Flush, and say whether unsaved work is left that could not be written."""
        self.flush()
        with self._noting:
            return any(each.session.history.unsaved for each in self._pending.values())

    def close(self) -> Path | None:
        """Flush, and hand the autosaves over to whichever copy runs next."""
        with self._noting:
            self._tabs_due |= not self._closed.is_set()  # of two copies, the one that quits last is resumed
            self._closed.set()
            self._due.set()
        with self._writing:
            latest = self.flush()
            self._catalogue.release_all()
            self._tab_files.release()
            return latest

    def resume(self) -> SessionSnapshot | None:
        """Carry on with the latest autosave that can be read, if there is one."""
        for stored in self._catalogue.listed():
            if sessions := self.reopen_readable([stored]):
                return sessions[0]
        return None

    def resume_tabs(self) -> tuple[list[tuple[list[StoredAutosave], int]], int]:
        """The unread autosaves and the active side of each tab that was left open, and the place of the front tab."""
        left = self._tab_files.latest()
        names = left.worlds
        found = {stored.path.name: stored for stored in self._catalogue.listed(lambda name: name in names)}
        tabs: list[tuple[list[StoredAutosave], int]] = []
        front = 0
        for place, tab in enumerate(left.tabs):
            if autosaves := [found.pop(name) for name in tab.worlds if name in found]:
                front = len(tabs) if place <= left.front else front
                tabs.append((autosaves, min(tab.active, len(autosaves) - 1)))
                for stored in autosaves:
                    self._catalogue.reserve(stored)
        return tabs, front

    def count_tabs_left_open(self) -> int:
        return len(self._tab_files.latest().tabs)

    def reopen_readable(
        self, autosaves: Iterable[StoredAutosave], *, wait_for_memory: bool = False
    ) -> list[SessionSnapshot]:
        """Those that cannot be read are reported. With `wait_for_memory`, a lack of memory raises PatternError."""
        sessions = []
        for stored in autosaves:
            try:
                sessions.append(self.reopen(stored))
            except PatternError as error:
                if wait_for_memory and caused_by_memory_cap(error):
                    raise
                self._say(str(error))
        return sessions

    def reopen(self, stored: StoredAutosave) -> SessionSnapshot:
        """Carry on with an autosave. Raises PatternError."""
        return self._catalogue.open(stored)

    def earlier(self, but: str = "") -> list[StoredAutosave]:
        """The autosaves worth going back to, latest first, leaving out that of the work with the key `but`."""
        current = self._catalogue.folder_name(but)
        return [found for found in self._catalogue.listed() if not found.summary.empty and found.path.name != current]

    def open_folders(self) -> set[str]:
        """The names of the autosaves that are open in this copy's tabs."""
        return self._tabs.renamed(self._catalogue.folder_name).worlds

    def _write_soon(self) -> None:
        self._due.set()
        if self._writer.ident is None:
            self._writer.start()

    def _keep_writing(self) -> None:
        took = 0.0  # a change that came during the last write has waited that long already
        while self._due.wait():
            if self._closed.wait(max(0, self._delay - took)):
                return
            began = time.monotonic()
            while self._write_round():
                pass
            took = time.monotonic() - began
            with self._noting:
                # Whatever is still due has changed meanwhile, or is to be tried again.
                if not (self._pending or self._tabs_due or self._closed.is_set()):
                    self._due.clear()
                    took = 0.0

    def _write_round(self) -> bool:
        """Write each waiting session as far as its allowance goes, and then the tabs. True if anything was put off.

        The next round starts from the newest changes, so an edit never waits for a long history to be written.
        """
        with self._writing:
            self._catalogue.claim_reserved()
            with self._noting:
                pending, tabs, tabs_due = list(self._pending.items()), self._tabs, self._tabs_due
            waiting = [(key, each) for key, each in pending if self._retry_at.get(key, 0) <= time.monotonic()]
            put_off = False
            for key, each in sorted(waiting, key=lambda item: item[1].session.start.occupied):  # the quickest first
                put_off |= self._write(key, each)
            if (waiting or tabs_due) and self._write_tabs(tabs) and self._prune_due:
                self._prune_due = False  # only now, as the earlier list of tabs may name what is pruned
                with suppress(OSError):
                    self._catalogue.prune(but=self.open_folders() | self._tab_files.open_elsewhere())
            return put_off

    def _write(self, key: str, pending: _Pending) -> bool:
        """True if a part was put off."""
        session, allowance, file = pending.session, WriteAllowance(), None
        try:
            if found := self._catalogue.folder_for(session):
                folder, is_new = found
                self._prune_due |= is_new
                summary = folder.write(session, pending.noted, self._histories, allowance)
                file = folder.path / summary.world
                if not allowance.put_off:
                    self._say_if_outgrown(session, summary.generation)
        except Exception as error:  # whatever keeps one piece of work from being written must not stop the others
            self._retry_at[key] = time.monotonic() + _DELAYS_AFTER_A_FAILURE * self._delay
            self._latest = pending.noted, None
            self._fail(error)
            return False
        self._retry_at.pop(key, None)
        if file and pending.noted >= self._latest[0]:
            self._latest = pending.noted, file
        with self._noting:
            if self._pending.get(key) is pending and not allowance.put_off:
                del self._pending[key]
        return allowance.put_off

    def _write_tabs(self, tabs: OpenTabs) -> bool:
        """This follows every write, as a piece of work may have been given another folder. False if it failed."""
        try:
            if tabs.tabs:
                self._tab_files.write(tabs.renamed(self._catalogue.folder_name))
        except OSError as error:
            self._fail(error)
            return False
        self._failing = bool(self._retry_at)
        with self._noting:
            self._tabs_due &= self._tabs is not tabs
        return True

    def _say_if_outgrown(self, session: SessionSnapshot, written: int) -> None:
        key = session.document.key
        if written == session.world.generation:
            self._outgrown.discard(key)
        elif key not in self._outgrown:
            self._outgrown.add(key)
            self._say(
                f"The world is now too large to autosave; it would resume at generation {show_count(written, 20)}"
            )

    def _fail(self, error: Exception) -> None:
        if not self._failing:
            self._say(f"Cannot autosave in {self.path}: {cause_of(error)}. Save your work elsewhere.")
        self._failing = True

    def _say(self, line: str) -> None:
        self._report(printable(line))
