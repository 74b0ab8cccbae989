"""The names in the user's collections, read on a thread of their own while the app runs."""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from tui_life.explorer.reports.collection_names import CollectionNames
from tui_life.library import own_folder

_SECONDS_TO_WAIT = 1.0  # enough to check an index that is on disk against its files
_Stopped = Callable[[], bool]


class BackgroundNames(CollectionNames):
    def __init__(self) -> None:
        super().__init__()
        self._reader: threading.Thread | None = None
        self._added: Sequence[Path] = ()
        self._reading_began = 0.0

    def update_in_background(self, added: Sequence[Path], pace: Callable[[_Stopped], _Stopped]) -> None:
        """Begin an `update` on a thread of its own, unless one for the same collections is under way.

        It stops when other collections are given. `pace` is called on that thread, and may slow the reading down.
        """
        if self.is_reading and added is self._added:
            return
        has_nothing_to_read = not added and not own_folder().is_dir()
        if has_nothing_to_read and self._reader is None:
            return

        def read() -> None:
            self.update(added, pace(lambda: added is not self._added))

        self._added = added
        self._reading_began = time.monotonic()
        self._reader = threading.Thread(target=read, name="names", daemon=True)
        self._reader.start()

    @property
    def is_reading(self) -> bool:
        return self._reader is not None and self._reader.is_alive()

    def wait_briefly(self) -> None:
        """Give the reading in the background a moment to end. A worker calls this before it asks for names."""
        if self._reader is not None:
            seconds_left = self._reading_began + _SECONDS_TO_WAIT - time.monotonic()
            self._reader.join(max(0, seconds_left))
