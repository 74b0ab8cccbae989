"""The settings while the app runs. A change holds until quitting even if the file cannot be written."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import App
from textual.theme import Theme

from tui_life.render.colourings import Colouring
from tui_life.storage.settings import SettingsFile
from tui_life.ui import themes
from tui_life.ui.work.pacing import Pacing

if TYPE_CHECKING:
    from tui_life.explorer.reports.collection_names import CollectionNames


class Preferences:
    """Whatever stores a setting raises SettingsError if the file cannot be written."""

    def __init__(self, app: App[None], commands: Collection[str], rule_folders: tuple[Path, ...]) -> None:
        self.rule_folders = rule_folders  # from the command line
        themes.register(app)
        self._app = app
        self.file = SettingsFile()
        self.settings = self.file.read(themes=list(self.themes), colourings=list(Colouring), commands=commands)
        app.theme = self.settings.theme or themes.DARK.name

    @property
    def themes(self) -> Mapping[str, Theme]:
        return self._app.available_themes

    @property
    def theme(self) -> Theme:
        return self._app.current_theme

    @cached_property
    def _names(self) -> "CollectionNames":
        # The analysis would delay the first frame.
        from tui_life.explorer.reports.collection_names import CollectionNames

        return CollectionNames()

    def index_names(self, pacing: Pacing) -> "CollectionNames":
        """The names in the user's collections, whose new and changed files are now read in the background."""
        self._names.update_in_background(self.settings.collections, pacing.pace)
        return self._names

    def try_theme(self, name: str) -> None:
        self._app.theme = name

    def store_collection(self, path: Path, *, listed: bool) -> None:
        def changed(paths: tuple[Path, ...]) -> tuple[Path, ...]:
            others = tuple(other for other in paths if other != path)
            return (*others, path) if listed else others

        self.settings = replace(self.settings, collections=changed(self.settings.collections))
        self.file.write(collections=changed(self.file.read().collections))  # another copy may have added some
