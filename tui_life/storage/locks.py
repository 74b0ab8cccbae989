"""A lock between running copies of the program. The system releases it when its holder is killed."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class LockFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._held: BaseFileLock | None = None

    def claim(self) -> bool:
        """Take the lock without waiting. False if another holds it, or if the file system has no locks."""
        from filelock import FileLock  # imported here, as it would delay the first frame

        if self._held is None:
            lock = FileLock(self._path, timeout=0, thread_local=False)
            with suppress(OSError, NotImplementedError):  # a lock that is held is an OSError too
                lock.acquire()
                self._held = lock
        return self._held is not None

    def release(self) -> None:
        if self._held is not None:
            self._held.release()
            self._held = None
