"""The Search screen: runs soups under one rule for as long as it is open, and shows what they leave."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tui_life import engine
from tui_life.analysis import Kind
from tui_life.analysis.search.layouts import SYMMETRIES
from tui_life.errors import UserError
from tui_life.explorer.reports.soup_finds import FindKind, SoupFind, SoupSearch
from tui_life.formats import Pattern
from tui_life.library.film import Film
from tui_life.text import printable
from tui_life.ui.palette import Palette
from tui_life.ui.screens.dialogs.dialog import CLOSE, TAB_TURNS, Dialog
from tui_life.ui.screens.dialogs.list_picker import ListPicker, Option
from tui_life.ui.widgets.gallery import Card, Gallery
from tui_life.ui.widgets.links import Link
from tui_life.ui.widgets.switcher import Switcher
from tui_life.ui.work.jobs import Job, Jobs

_SEARCHING, _FILMING = "soup search", "films of finds"
_FRAMES_A_SECOND = 8
_SECONDS_BETWEEN_LISTS = 0.5
_FILMS_KEPT = 100
_KEYS = ("left", "right", "up", "down", "pageup", "pagedown", "home", "end")


class ChosenFind(NamedTuple):
    pattern: Pattern
    is_a_ship: bool


class SearchScreen(Dialog[ChosenFind]):
    """`search_for` gives the search under a symmetry, with all that it has found before."""

    DEFAULT_CSS = """
    SearchScreen {
        background: $background;
        .dialog { width: 100%; height: 100%; }
        Static { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        #details { color: $text-muted; }
        Gallery { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"move('{key}')", show=False) for key in _KEYS),
        *TAB_TURNS,
        Binding("enter", "take(False)", show=False),
        Binding("s", "take(True)", show=False),
        Binding("space", "pause", show=False),
        Binding("y", "symmetry", show=False),
        Binding("at", "leave", show=False),
    ]

    def __init__(
        self, jobs: Jobs, palette: Palette, search: SoupSearch, search_for: Callable[[str], SoupSearch]
    ) -> None:
        rule = search.series.rule
        super().__init__(f"Soup search under {printable(rule.name or str(rule))[:50]}")
        self._jobs, self.search, self._search_for = jobs.separate(), search, search_for
        self._fault = ""
        self._finds: list[SoupFind] = []
        self._index = 0
        self._films: dict[SoupFind, Film] = {}
        self._summary, self._details = Static(), Static(id="details")
        self._tabs = Switcher(list(FindKind), search.kind_shown, can_focus=False)
        self.gallery = Gallery(palette)

    def contents(self) -> ComposeResult:
        yield from (self._summary, self._tabs, self.gallery, self._details)

    def on_mount(self) -> None:
        self.set_interval(1 / _FRAMES_A_SECOND, self.gallery.next_frame)
        self.set_interval(_SECONDS_BETWEEN_LISTS, self.list_finds)
        self._start()

    def on_unmount(self) -> None:
        self._jobs.stop_all()

    def on_gallery_resized(self) -> None:
        self._show()

    def on_gallery_clicked(self, message: Gallery.Clicked) -> None:
        index = self._page.start + message.place
        if index == self._index and self.search.chosen:
            self.action_take(False)
        else:
            self._go_to(index)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move("down")

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move("up")

    def action_move(self, key: str) -> None:
        across, page, total = self.gallery.across, self.gallery.across * self.gallery.down, len(self._finds)
        forwards = {"right": 1, "down": across, "pagedown": page, "end": total}
        backwards = {"left": 1, "up": across, "pageup": page, "home": total}
        self._go_to(self._index + forwards.get(key, 0) - backwards.get(key, 0))

    def on_switcher_changed(self) -> None:
        self.search.kind_shown, self.search.chosen = self._tabs.value, None
        self.list_finds()

    def action_take(self, its_soup: bool) -> None:
        if self._finds:
            find = self._finds[self._index]
            is_ship = find.species is not None and find.species.kind is Kind.SPACESHIP
            self.answer(ChosenFind(find.soup_pattern() if its_soup else find.pattern(), is_ship and not its_soup))

    def action_pause(self) -> None:
        if self._jobs.stop(_SEARCHING):
            self.list_finds()
        else:
            self._start()

    async def action_symmetry(self) -> None:
        def change(symmetry: str | None) -> None:
            if symmetry is not None:
                self.search, self._films = self._search_for(symmetry), {}
                self._tabs.value = self.search.kind_shown
                self._start()

        options = [Option(name, name, words) for name, words in SYMMETRIES.items()]
        await self.app.push_screen(ListPicker("Symmetry of the soups", options, self.search.series.symmetry), change)

    def list_finds(self) -> None:
        self._finds = self.search.finds(self._tabs.value)
        self._index = self._finds.index(self.search.chosen) if self.search.chosen in self._finds else 0
        self._show()

    def _start(self) -> None:
        def run(job: Job, search: SoupSearch = self.search) -> str:
            try:
                search.run(lambda: job.stopped)
            except (UserError, OSError) as error:
                return str(error)
            return ""

        def ended(fault: str) -> None:
            self._fault = printable(fault)
            self.list_finds()

        self._fault = ""
        self._jobs.background(_SEARCHING, run, ended)
        self.list_finds()

    def _go_to(self, index: int) -> None:
        if self._finds:
            self._index = min(max(index, 0), len(self._finds) - 1)
            self.search.chosen = self._finds[self._index]
            self._show()

    @property
    def _page(self) -> slice:
        length = self.gallery.across * self.gallery.down
        return slice(self._index - self._index % length, self._index - self._index % length + length)

    def _show(self) -> None:
        running, shown = self._jobs.is_running(_SEARCHING), self._finds[self._page]
        self._summary.update(Content((shown and self._fault) or self.search.summary(running)), layout=False)
        place = f"{self._index + 1:,} of {len(self._finds):,}: {self._finds[self._index].details}" if shown else ""
        self._details.update(Content(place), layout=False)
        waiting = "; on the first run the engine is compiled first" if engine.preparing() else ""
        cards = [Card(find.title, find.remark, self._films.get(find)) for find in shown]
        self.gallery.show(cards, self._index - self._page.start, self._fault or f"None yet{waiting}")
        self.foot.show(
            [
                Link("open", "take(False)", "Enter"),
                Link("its soup", "take(True)", "s"),
                Link("kinds", "turn(1)", "Tab"),
                Link("pause" if running else "go on", "pause", "Space"),
                Link(f"symmetry {self.search.series.symmetry}", "symmetry", "y"),
                CLOSE,
            ]
        )
        if (missing := [find for find in shown if find not in self._films]) and not self._jobs.is_running(_FILMING):
            self._film(missing, shown)

    def _film(self, missing: list[SoupFind], shown: list[SoupFind]) -> None:
        search, (columns, rows) = self.search, self.gallery.card_size

        def film(stopped: Callable[[], bool]) -> dict[SoupFind, Film]:
            return {find: Film.of(find.pattern().world, stopped, (2 * columns, 4 * rows)) for find in missing}

        def filmed(films: dict[SoupFind, Film]) -> None:
            if len(self._films) > _FILMS_KEPT:
                self._films = {find: film for find, film in self._films.items() if find in shown}
            self._films |= films if search is self.search else {}
            self._show()

        self._jobs.paced(_FILMING, film, filmed)
