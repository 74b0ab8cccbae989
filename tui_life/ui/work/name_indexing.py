"""Indexes the user's collections on a thread of its own, from the first time that their names may be wanted."""

import threading
import time
from collections.abc import Sequence
from pathlib import Path

from tui_life.analysis import Budget, Identity
from tui_life.engine import World
from tui_life.explorer.reports.collection_names import CollectionNames
from tui_life.library import own_folder
from tui_life.ui.work.pacing import Pacing

_SECONDS_TO_WAIT = 1.0  # enough to check an index that is on disk against its files
_SECONDS_TO_NAME = 2.0


class NameIndexing:
    def __init__(self) -> None:
        self.names = CollectionNames()
        self._thread: threading.Thread | None = None
        self._collections: Sequence[Path] = ()
        self._began = 0.0

    def keep_up(self, collections: Sequence[Path], pacing: Pacing) -> None:
        """Looks for new and changed files, unless it is doing so already."""
        if self.is_reading and collections is self._collections:
            return
        if not (self._thread or collections or own_folder().is_dir()):
            return

        def index() -> None:
            self.names.update(collections, pacing.pace(lambda: collections is not self._collections))

        self._collections, self._began = collections, time.monotonic()
        self._thread = threading.Thread(target=index, name="names", daemon=True)
        self._thread.start()

    @property
    def is_reading(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def wait_briefly(self) -> CollectionNames:
        """Called on a worker, before it asks for names."""
        if self._thread is not None:
            self._thread.join(max(0, self._began + _SECONDS_TO_WAIT - time.monotonic()))
        return self.names

    def named(self, found: Identity, world: World, budget: Budget) -> tuple[Identity, list[str]]:
        """Called on a worker. Gives the identity with more names, and a line to add if some may be missing."""
        if not found.lacks_names:
            return found, []
        names, unfinished = self.wait_briefly(), self.is_reading
        found = names.named(found, world, Budget(None, _SECONDS_TO_NAME, budget.stop))
        return found, ["Your collections are still being read for names"] * (unfinished and found.name is None)
