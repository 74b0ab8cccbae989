"""Reads files out of a zip archive without unpacking it to disk. This is imported late, as `zipfile` is slow."""

import os
import zipfile
import zlib
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from tui_life.formats.errors import PatternError
from tui_life.formats.limits import MAX_BYTES, MAX_FILES

# zipfile bounds what one read unpacks for these methods only: a kilobyte of bzip2 can become a gigabyte at once.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_ENCRYPTED = 1  # a bit among a file's flags
_ENTRY = b"PK\x01\x02"  # starts each entry in the list at the end of an archive
_SEARCHED_FOR_ENTRIES = 400 * MAX_FILES  # bytes, which is enough for long paths


class TooManyFiles(PatternError):
    """An archive is sound, but too large to be listed."""


@dataclass(frozen=True, slots=True)
class ZipMember:
    """One file in an archive. Its name is only ever shown, never used as a path."""

    archive: zipfile.ZipFile
    info: zipfile.ZipInfo

    @property
    def place(self) -> str:
        return self.info.filename.replace("\\", "/")

    @property
    def name(self) -> str:
        return self.place.rpartition("/")[2]

    @property
    def size(self) -> int:
        return self.info.file_size

    def neighbours(self) -> list["ZipMember"]:
        """All files of its archive, starting with those in its own folder."""
        folder = self.place.removesuffix(self.name)
        return sorted(_files_of(self.archive), key=lambda other: other.place != folder + other.name)

    def read(self, most: int | None = None) -> bytes:
        """All its bytes, or only the first ones. Raises PatternError."""
        if most is None and self.size > MAX_BYTES:
            raise self._refusal(f"unpacks to {self.size >> 20:,} MB; the limit is {MAX_BYTES >> 20} MB")
        if self.info.compress_type not in _SAFE_METHODS:
            raise self._refusal("packed by an unusual method; unpack the zip and add its folder")
        if self.info.flag_bits & _ENCRYPTED:
            raise self._refusal("locked with a password; unpack the zip and add its folder")
        try:
            with self.archive.open(self.info) as file:
                return file.read(most or self.size + 1)
        except _DAMAGE as error:
            raise self._refusal("the zip archive is damaged here") from error

    def _refusal(self, cause: str) -> PatternError:
        return PatternError(cause, self.place)


def members(file: Path | IO[bytes]) -> list[ZipMember]:
    """The files of an archive, without the hidden ones that macOS adds. It stays open while any of them is kept."""
    with file.open("rb") if isinstance(file, Path) else nullcontext(file) as opened:
        _check_count(opened)
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise PatternError("is a zip archive that is damaged or cut short") from error
    return _files_of(archive)


def _check_count(file: IO[bytes]) -> None:
    """zipfile makes an object of every entry in the list at the end of an archive, so they are counted first."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - _SEARCHED_FOR_ENTRIES))
    entries = 0
    while part := file.read(2**20):
        entries += part.count(_ENTRY)
    if entries > MAX_FILES:
        raise TooManyFiles(f"is a zip archive of more than {MAX_FILES:,} files, which is the limit")


def _files_of(archive: zipfile.ZipFile) -> list[ZipMember]:
    found = (ZipMember(archive, info) for info in archive.infolist())
    return [member for member in found if member.name and not member.name.startswith(".")]  # a folder has no name
