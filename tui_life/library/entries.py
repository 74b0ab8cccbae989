"""One line of the library: what is known of a pattern before it is opened, and the way to open it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from tui_life import formats
from tui_life.formats import Pattern, PatternError, describe
from tui_life.formats.files.reading import load_member
from tui_life.formats.files.suffixes import stem
from tui_life.formats.limits import HEAD_BYTES
from tui_life.text import printable

if TYPE_CHECKING:
    from tui_life.formats.files.archives import ZipMember

_BETWEEN_WORDS = re.compile(r"[\W_]+")


class Source(Protocol):
    """Where an entry's pattern is kept."""

    @property
    def size(self) -> int:
        """Bytes that opening it will read, or 0 if that cannot be told."""

    def head(self) -> bytes:
        """The first bytes of the file, or none if it cannot be read."""

    def load(self, rule_folders: Iterable[Path] = ()) -> Pattern: ...


@dataclass(frozen=True, slots=True)
class File:
    """A pattern file on disk."""

    path: str  # making ten thousand Path objects takes longer than listing the files

    @property
    def size(self) -> int:
        try:
            return Path(self.path).stat().st_size
        except OSError:
            return 0

    def head(self) -> bytes:
        try:
            with Path(self.path).open("rb") as file:
                return file.read(HEAD_BYTES)
        except OSError:
            return b""

    def load(self, rule_folders: Iterable[Path] = ()) -> Pattern:
        return formats.load(Path(self.path), rule_folders)


@dataclass(frozen=True, slots=True)
class ZippedFile:
    """A pattern file in a zip archive."""

    member: "ZipMember"

    @property
    def size(self) -> int:
        return self.member.size

    def head(self) -> bytes:
        try:
            return self.member.read(HEAD_BYTES)
        except PatternError:
            return b""

    def load(self, rule_folders: Iterable[Path] = ()) -> Pattern:
        return load_member(self.member, rule_folders)


@dataclass(slots=True, eq=False)
class Entry:
    """A pattern in a list. It goes by its file's name until `read_head` has looked inside."""

    name: str
    kind: str
    source: Source
    place: str = ""
    """The file's path within its collection."""
    description: str = ""
    searched_name: str = field(init=False)
    """The name as searches see it."""
    searched_text: str = field(init=False)
    """All that searches look in: the name, and once there is a description, the place, the kind and that too."""

    def __post_init__(self) -> None:
        self.name, self.place = printable(self.name), printable(self.place)
        self.searched_name = self.searched_text = words_of(self.name)
        if self.description:
            self._index()

    @property
    def file_stem(self) -> str:
        """Its file's name without folders or suffix, which is the name that commands take."""
        return stem(self.place.rpartition("/")[2])

    def read_head(self) -> None:
        """Take the name and description that the file gives itself."""
        name, comments = describe(self.source.head())
        self.name = stem(name) or self.name
        self.description = "\n".join(comments).strip()
        self._index()

    def load(self, rule_folders: Iterable[Path] = ()) -> Pattern:
        """The pattern itself. Raises PatternError."""
        pattern = self.source.load(rule_folders)
        return pattern if pattern.name else replace(pattern, name=self.name)

    def _index(self) -> None:
        self.searched_name = words_of(self.name)
        parts = self.searched_name, words_of(self.place), self.place, self.kind, self.description
        self.searched_text = " ".join(parts).casefold()


def words_of(text: str) -> str:
    """The text as searches see it: "Kok's_Galaxy" gives "koks galaxy"."""
    without_apostrophes = text.casefold().replace("'", "").replace("’", "")
    return _BETWEEN_WORDS.sub(" ", without_apostrophes).strip()
