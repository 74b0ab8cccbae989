"""All the worlds that are open, and what they share: the clipboard, the autosave and the memory cap."""

import weakref
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tui_life.errors import UserError
from tui_life.explorer.editing.piece import HeldPiece
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.tabs.twin import LEFT, RIGHT, Twin, copy_of
from tui_life.formats import PatternError
from tui_life.rules import Rule
from tui_life.storage.autosave import Autosave
from tui_life.storage.catalogue import StoredAutosave
from tui_life.storage.open_tabs import MAX_TABS, OpenTabs, StoredTab
from tui_life.storage.session import LessonPlace, SessionSnapshot, new_key

if TYPE_CHECKING:  # the analysis is imported on first use, to keep the start quick
    from tui_life.explorer.reports.soup_finds import SoupSearch


class Tab:
    def __init__(self, sides: Sequence[Explorer], active: int = 0) -> None:
        self.first = sides[0]
        self.twin = Twin(sides[0], sides[1], active) if len(sides) > 1 else None

    @property
    def sides(self) -> tuple[Explorer, ...]:
        return self.twin.sides if self.twin else (self.first,)

    @property
    def explorer(self) -> Explorer:
        """The side that the user works on."""
        return self.twin.leader if self.twin else self.first

    @property
    def title(self) -> str:
        return self.first.document.name

    @property
    def unsaved(self) -> bool:
        return any(side.unsaved for side in self.sides)

    @property
    def lesson_place(self) -> LessonPlace | None:
        return next((side.lesson_place for side in self.sides if side.lesson_place), None)

    @property
    def jumping(self) -> bool:
        """Whether either side is still computing a generation that was asked for."""
        return not self.explorer.time.player.playing and any(side.time.jumping for side in self.sides)

    def stop(self) -> None:
        (self.twin or self.first.time).stop()

    @property
    def stored(self) -> StoredTab:
        return StoredTab(tuple(side.document.key for side in self.sides), self.twin.active if self.twin else 0)


@dataclass(frozen=True, eq=False)
class UnreadTab:
    """A tab from the last run. Its worlds stay on disk until it is shown, so that it costs no time and no memory."""

    autosaves: Sequence[StoredAutosave]
    active: int = 0

    @property
    def title(self) -> str:
        summary = self.autosaves[0].summary
        return summary.name or (Path(summary.path).name if summary.path else "Untitled")

    @property
    def unsaved(self) -> bool:
        return any(autosave.summary.unsaved for autosave in self.autosaves)

    @property
    def lesson_place(self) -> LessonPlace | None:
        return next((each.summary.lesson for each in self.autosaves if each.summary.lesson), None)

    @property
    def stored(self) -> StoredTab:
        return StoredTab(tuple(autosave.path.name for autosave in self.autosaves), self.active)


def check_tab_count(tabs: int) -> None:
    if tabs > MAX_TABS:
        raise UserError(f"At most {MAX_TABS} tabs can be open at once")


class Workspace:
    """There is always a tab in front. `note_changes` must follow every change."""

    def __init__(self, tabs: Sequence[Tab | UnreadTab], front: Tab, autosave: Autosave) -> None:
        self.tabs, self.front, self.autosave = list(tabs), front, autosave
        self.clipboard: HeldPiece | None = None
        self.searches: dict[tuple[Rule, str], SoupSearch] = {}  # by rule and symmetry
        self._writers: dict[str, weakref.ref[Explorer]] = {}  # who last wrote to each autosave

    @classmethod
    def of(cls, explorers: Sequence[Explorer], autosave: Autosave) -> "Workspace":
        """A tab for each explorer, with the first in front."""
        tabs = [Tab([explorer]) for explorer in explorers]
        return cls(tabs, tabs[0], autosave)

    @classmethod
    def resuming(cls, autosave: Autosave) -> "Workspace | None":
        """The tabs as they were left. If none of them can be read, the latest autosave that can, if there is one."""
        stored, place = autosave.resume_tabs()
        unread = [UnreadTab(*each) for each in stored]
        for candidate in (*unread[place:], *reversed(unread[:place])):
            if sessions := autosave.reopen_readable(candidate.autosaves):
                front = _tab_of(sessions, candidate.active)
                return cls([front if each is candidate else each for each in unread], front, autosave)
            unread.remove(candidate)
        session = autosave.resume()
        return cls.of([Explorer.resuming(session)], autosave) if session else None

    @property
    def current(self) -> Explorer:
        return self.front.explorer

    @property
    def explorers(self) -> list[Explorer]:
        """Those in memory, with the one in front last."""
        others = (side for tab in self.tabs if isinstance(tab, Tab) for side in tab.sides if side is not self.current)
        return [*others, self.current]

    def neighbour(self, by: int) -> Tab | UnreadTab:
        return self.tabs[(self.tabs.index(self.front) + by) % len(self.tabs)]

    def tab_with_lesson(self, digest: str | None = None) -> Tab | UnreadTab | None:
        """The one in front, or else the last, that is in a lesson: any, or that from a file with this digest."""
        tabs = (self.front, *reversed(self.tabs))
        return next((tab for tab in tabs if (place := tab.lesson_place) and digest in (None, place.digest)), None)

    def add(self, explorer: Explorer) -> None:
        """Show an explorer in a new tab, after the others."""
        check_tab_count(len(self.tabs) + 1)
        self.tabs.append(tab := Tab([explorer]))
        self.show(tab)
        self._writers.pop(explorer.document.key, None)  # if it comes from an autosave, that is its own from now on

    def show(self, tab: Tab) -> None:
        """The colouring and the tool are the user's choice and not the world's, so they stay as they are."""
        old, new = self.current, tab.explorer
        old.editor.end_stroke()
        new.colouring, new.editor.tool = old.colouring, old.editor.tool
        self.front = tab

    def take_in(self, unread: UnreadTab, sessions: Sequence[SessionSnapshot]) -> Tab:
        """Put the worlds that were read for a tab in its place. If none could be, the tab goes."""
        if not sessions:
            self.tabs.remove(unread)
            raise PatternError(f'The autosave of "{unread.title}" cannot be read, so its tab is closed')
        tab = self.tabs[self.tabs.index(unread)] = _tab_of(sessions, unread.active)
        return tab

    def restore(self, explorer: Explorer, session: SessionSnapshot) -> None:
        """Go back to an autosave, which is this explorer's from now on."""
        explorer.restore(session)
        self._writers.pop(explorer.document.key, None)

    def move_front(self, by: int) -> None:
        place = min(max(self.tabs.index(self.front) + by, 0), len(self.tabs) - 1)
        self.tabs.remove(self.front)
        self.tabs.insert(place, self.front)

    def close(self, tab: Tab) -> None:
        """Close a tab that is not in front. Its worlds become the latest on the Recent shelf."""
        for side in tab.sides:
            self._note(side, again=True)
        self.tabs.remove(tab)

    def open_twin(self) -> None:
        self.front.twin = twin = Twin(self.current, copy_of(self.current), LEFT)
        twin.switch()

    def close_twin(self) -> Explorer:
        """Leave the left side alone in its tab, and return the right, which is then on the Recent shelf."""
        twin = self.front.twin
        assert twin
        if twin.active == RIGHT:
            twin.switch()
        twin.part()
        self._note(twin.follower, again=True)
        self.front.twin = None
        return twin.follower

    def note_changes(self) -> None:
        """Hand the present state of every world to the autosave. This is cheap enough to follow every change."""
        explorers = self.explorers
        machines = [explorer.time for explorer in explorers]
        for explorer in explorers:
            explorer.time.sharing_memory = machines
            self._note(explorer)
        self.autosave.note_tabs(OpenTabs(tuple(tab.stored for tab in self.tabs), self.tabs.index(self.front)))

    def _note(self, explorer: Explorer, *, again: bool = False) -> None:
        """Undo can lead back to a piece of work that another tab has taken up since. It then gets a new autosave."""
        document = explorer.document
        writer = self._writers.get(document.key)
        if writer is None or writer() is not explorer:
            unread = (tab.stored.worlds for tab in self.tabs if isinstance(tab, UnreadTab))
            if writer or any(document.key in worlds for worlds in unread):
                document.key = new_key()
                explorer.time.history.document_changed()
            self._writers[document.key] = weakref.ref(explorer)
        self.autosave.note(replace(explorer.session) if again else explorer.session)


def side_width(columns: int) -> int:
    """The columns of each side of a twin, which have one between them."""
    return (columns - 1) // 2


def _tab_of(sessions: Sequence[SessionSnapshot], active: int) -> Tab:
    return Tab([Explorer.resuming(session) for session in sessions], active if len(sessions) > 1 else 0)
