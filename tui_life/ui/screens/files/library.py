"""The library browser: search, shelves, and a preview of the current pattern."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from tui_life.library import Collection, Entry, is_only_near, rank
from tui_life.library.shelves import Shelf, collection_shelves, read_heads, shipped_shelves
from tui_life.library.start_here import start_here
from tui_life.storage.settings import SettingsError
from tui_life.text import counted
from tui_life.ui.palette import Palette
from tui_life.ui.preferences import Preferences
from tui_life.ui.screens.dialogs.dialog import CLOSE, TAB_TURNS
from tui_life.ui.screens.dialogs.list_dialog import ListDialog
from tui_life.ui.screens.files.file_picker import CollectionPicker
from tui_life.ui.screens.files.library_preview import EntryPreview
from tui_life.ui.widgets.field import TextField
from tui_life.ui.widgets.links import Link
from tui_life.ui.widgets.rows import Rows, RowText
from tui_life.ui.widgets.switcher import Switcher
from tui_life.ui.work.jobs import Jobs

_LONGEST_TITLE = 24


@dataclass(frozen=True)
class ChosenEntry:
    """An entry, to be opened or else placed in the present world."""

    entry: Entry
    to_place: bool
    in_new_tab: bool = False


class LibraryBrowser(ListDialog[ChosenEntry, Entry]):
    DEFAULT_CSS = """
    LibraryBrowser {
        background: $background;
        .dialog { width: 100%; max-width: 160; height: 100%; }
        #search { height: 1; padding: 0 1; }
        TextField { width: 1fr; }
        #count { width: 22; text-align: right; color: $text-muted; }
        Links { max-height: 4; }
        #shelf { height: 1fr; border-top: solid $panel; }
        Rows { width: 45%; max-width: 56; }
        EntryPreview { width: 1fr; padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *TAB_TURNS,
        Binding("shift+down", "read(3)", show=False),
        Binding("shift+up", "read(-3)", show=False),
        # Of each pair the first is shown, as browsers and editors keep the second for themselves.
        Binding("ctrl+l,ctrl+p", "take(True)", show=False),
        Binding("ctrl+o,ctrl+t", "take(False, True)", show=False),
        Binding("ctrl+d,ctrl+n", "add", show=False, priority=True),
        Binding("ctrl+r", "remove", show=False),
    ]

    def __init__(
        self,
        jobs: Jobs,
        preferences: Preferences,
        palette: Palette,
        recent: Callable[[], list[Entry]],
        adding: Path | None = None,
    ) -> None:
        super().__init__("Library", TextField(placeholder="Search names and descriptions"), Rows[Entry](self._label))
        self._jobs, self._preferences, self._list_recent, self._adding = jobs.separate(), preferences, recent, adding
        self._all = Shelf("All")
        self._recent = Shelf("Recent", when_empty="Your earlier work, and the files that you open, are listed here.")
        self._first = Shelf("Start here", start_here())
        self._shipped = shipped_shelves()
        collections = collection_shelves(preferences.settings.collections)
        self._shelves = [self._first, *self._shipped, self._recent, *collections]
        self._tabs = Switcher(self._shelves, title=lambda shelf: shelf.title[:_LONGEST_TITLE], can_focus=False)
        self._count = Static(id="count")
        self.entry_preview = EntryPreview(self._jobs, palette, preferences.rule_folders)

    def contents(self) -> ComposeResult:
        yield Horizontal(self.field, self._count, id="search")
        yield self._tabs
        yield Horizontal(self.rows, self.entry_preview, id="shelf")

    def on_mount(self) -> None:
        self._jobs.background(_job_of(self._recent), lambda _: self._list_recent(), self._show_recent)
        for shelf in self._shelves:
            if shelf.collection:
                self._fill(shelf)
        if self._adding:
            self._add(self._adding)

    def on_unmount(self) -> None:
        self._jobs.stop_all()

    def on_switcher_changed(self) -> None:
        self._list()

    def list_rows(self) -> None:
        """While there are words to search for, All takes the place of the first shelf.

        A search that begins on a shipped shelf goes there too, as nobody knows which pattern stands on which.
        """
        shelf, old_first = self._shelf, self._shelves[0]
        first = self._shelves[0] = self._all if self.field.value.strip() else self._first
        search_begins = first is self._all and old_first is self._first
        if shelf is old_first or (search_begins and shelf in self._shipped):
            shelf = first
        self._turn_to(shelf)

    def accept(self) -> None:
        self.action_take(False)

    def row_changed(self) -> None:
        self._jobs.pacing.key_arrived()
        if entry := self.rows.current:
            self.entry_preview.show(entry)
        elif self._shelf.entries:
            self.entry_preview.say(f"Nothing {'' if self._shelf is self._all else 'on this shelf '}matches that.")
        else:
            self.entry_preview.say(self._shelf.when_empty)

    def action_read(self, lines: int) -> None:
        self.entry_preview.scroller.scroll_relative(y=lines, animate=False)

    def action_take(self, to_place: bool, in_new_tab: bool = False) -> None:
        self.catch_up()
        if entry := self.rows.current:
            self.answer(ChosenEntry(entry, to_place, in_new_tab))

    async def action_add(self) -> None:
        await self.app.push_screen(CollectionPicker(), self._add)

    def action_remove(self) -> None:
        if self._shelf.collection and self._is_added(self._shelf):
            self._store(self._shelf.collection.path, listed=False)
            self._jobs.stop(_job_of(self._shelf))
            self._shelves.remove(self._shelf)
            self._turn_to(self._shelves[0])

    @property
    def _shelf(self) -> Shelf:
        return self._tabs.value

    def _turn_to(self, shelf: Shelf) -> None:
        self._tabs.value = shelf
        self._list()

    def _add(self, path: Path | None) -> None:
        if path is None:
            return
        shelf = next((shelf for shelf in self._shelves if shelf.collection and shelf.collection.path == path), None)
        if shelf is None:
            shelf = Shelf.of(Collection.at(path))
            self._shelves.append(shelf)
            self._store(path, listed=True)
            self._fill(shelf)
        self.field.clear()
        self._turn_to(shelf)

    def _store(self, path: Path, *, listed: bool) -> None:
        try:
            self._preferences.store_collection(path, listed=listed)
        except SettingsError as error:
            self.notify(str(error), severity="error", markup=False)
        self._preferences.index_names(self._jobs.pacing)

    def _is_added(self, shelf: Shelf) -> bool:
        return shelf.collection is not None and shelf.collection.path in self._preferences.settings.collections

    def _fill(self, shelf: Shelf) -> None:
        """Show the files' names as soon as they are listed, and search their descriptions once those are read."""

        def filled(_: None) -> None:
            self._list(keep_place=True)
            self._jobs.paced(_job_of(shelf), partial(read_heads, shelf.entries), lambda _: self._list(keep_place=True))

        self._jobs.background(_job_of(shelf), lambda _: shelf.fill(), filled)

    def _show_recent(self, entries: list[Entry]) -> None:
        self._recent.entries = entries
        self._list(keep_place=True)

    def _list(self, keep_place: bool = False) -> None:
        self._jobs.pacing.key_arrived()
        shelf, query = self._shelf, self.field.value
        if shelf is self._all:
            others = [other for other in self._shelves if other not in (self._all, self._recent)]
            shelf.entries = [entry for other in others for entry in other.entries]
        found = rank(query, shelf.entries)
        current = self.rows.current if keep_place and self.rows.index else None
        self.rows.show(found, found.index(current) if current and current in found else 0)
        total = counted(len(shelf.entries), "pattern")
        among = f"of {len(shelf.entries):,}"
        matches = f"0 {among}; similar:" if is_only_near(query, found) else f"{len(found):,} {among}"
        self._count.update(matches if query.strip() else total, layout=False)
        self._show_keys()
        self.row_changed()

    def _show_keys(self) -> None:
        removable = self._is_added(self._shelf)
        self.foot.show(
            [
                Link("open", "take(False)", "Enter"),
                Link("in a new tab", "take(False, True)", "Ctrl+O"),
                Link("place", "take(True)", "Ctrl+L"),
                Link("shelves", "turn(1)", "Tab"),
                Link("remove shelf", "remove", "Ctrl+R") if removable else Link("add folder or zip", "add", "Ctrl+D"),
                CLOSE,
            ]
        )

    def _label(self, entry: Entry) -> RowText:
        if self._shelf.collection:
            return RowText(entry.name, entry.place.rpartition("/")[0].rpartition("/")[2])
        return RowText(entry.name, entry.kind)


def _job_of(shelf: Shelf) -> str:
    return f"shelf {id(shelf)}"
