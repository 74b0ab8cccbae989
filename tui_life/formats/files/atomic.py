"""Writes a file so that a crash or a full disk leaves the old one whole."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Writes beside the file, then takes its place. Links and permissions are kept. Raises `OSError`."""
    path = Path(path)
    if is_stream(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):  # renaming alone would not notice
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".tui-life-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # there is no old file, or the disk knows no permissions
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def has_content(path: Path) -> bool:
    """Whether writing there would take the place of anything."""
    return path.is_file() and not is_stream(path) and path.stat().st_size > 0


def is_stream(path: Path) -> bool:
    """Pipes and devices must not be replaced, nor the file that /dev/stdout happens to lead to."""
    if not path.exists():
        return False
    return not path.is_file() or str(path.parent) in ("/dev", "/dev/fd", "/proc/self/fd")
