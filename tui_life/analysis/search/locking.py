"""Keeps a second search away from the file of one that is running, as each would save over the other's soups."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tui_life.errors import UserError
from tui_life.formats.files.atomic import is_stream


class SearchFileInUse(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is in use by another search; stop that one, or give --save another file")


@contextmanager
def only_search_on(path: Path) -> Iterator[None]:
    """Hold this from before the file is read until after its last save. Raises `SearchFileInUse`, without waiting.

    Each save puts a new file in the old one's place, so the lock is on a hidden file beside it. The system releases the
    lock if its holder is killed.
    """
    file = Path(os.path.realpath(path))  # the same by whichever link it is named
    lock_file = file.parent / f".{file.name}.lock"
    lock = FileLock(lock_file, timeout=0)
    try:
        if file.parent.is_dir() and not is_stream(path):  # `SavedSearch` says what is wrong with any other
            lock.acquire()
    except Timeout:
        raise SearchFileInUse(path) from None
    except (OSError, NotImplementedError):
        pass  # the disk has no locks, or the folder cannot be written, which the first save reports
    if lock.is_locked and not lock_file.exists():  # its last holder removed it just as it was opened
        lock.release()
        raise SearchFileInUse(path)
    try:
        yield
    finally:
        if lock.is_locked:
            with suppress(OSError):
                lock_file.unlink()
            lock.release()
