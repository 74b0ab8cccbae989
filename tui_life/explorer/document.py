"""One piece of work: where a world came from and what it is called."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path

from tui_life.engine import World
from tui_life.formats import Pattern
from tui_life.formats.files.atomic import is_stream
from tui_life.formats.viewer_script import ViewerScript
from tui_life.storage.session import Bookmark, FileContents, StartingWorld, StoredDocument, new_key


@dataclass(eq=False)
class Document:
    """Shared by every step of history between one opening and the next."""

    pattern: Pattern = field(default_factory=lambda: Pattern(World()))
    """Its metadata: the name, author and comments. The cells pass to the history when the work begins."""
    path: Path | None = None
    contents: FileContents | None = None
    """What the file at `path` is known to hold."""
    kept: StartingWorld | None = None
    """The starting world that also exists elsewhere. Any other is unsaved work."""
    kept_in: Path | None = None
    """The user's file that holds `kept`. It is not `path` once a later generation was saved under another name."""
    bookmarks: Mapping[str, Bookmark] = field(default_factory=dict)
    """It is replaced and never changed, as the autosave's thread may be reading it."""
    made_by_user: bool = False
    """Whether `kept` was drawn, pasted or typed here and then saved, rather than opened."""
    key: str = field(default_factory=new_key)
    """What its autosave is known by."""

    @classmethod
    def opened(cls, pattern: Pattern, path: Path | None = None) -> "Document":
        if path and is_stream(path):  # what came down a pipe is nowhere else
            return cls(pattern)
        contents = FileContents(digest_of(path), pattern.world.generation) if path else None
        return cls(pattern, path, contents, kept=StartingWorld(pattern.world), kept_in=path)

    @classmethod
    def from_stored(cls, stored: StoredDocument) -> "Document":
        return cls(**vars(stored))

    @property
    def name(self) -> str:
        if self.pattern.title:
            return self.pattern.title
        return self.path.name if self.path else "Untitled"

    @cached_property
    def script(self) -> ViewerScript:
        return ViewerScript.read(self.pattern.comments, self.pattern.script_box)

    def stored(self) -> StoredDocument:
        return StoredDocument(**{each.name: getattr(self, each.name) for each in fields(self)})

    def take_start(self) -> StartingWorld:
        """Hand the first world over to the history, which alone decides how long it stays in memory."""
        start = self.kept or StartingWorld(self.pattern.world)
        self.pattern = self.pattern.with_world(World())
        return start

    def succeeded_by(self, metadata: Pattern) -> "Document":
        """The work that begins when this one's cells are gone, and others come with metadata of their own."""
        contents = self.contents
        if contents and has_metadata(self.pattern) and metadata != self.pattern:
            contents = replace(contents, left_out="another pattern's name or comments")
        pattern = Pattern(
            World(),
            name=metadata.name,
            comments=metadata.comments,
            author=metadata.author,
            source=self.pattern.source if self.path else "",  # which would otherwise lend it a title
            script_box=metadata.script_box,
        )
        return Document(pattern, self.path, contents, bookmarks=self.bookmarks)

    def with_metadata(self, metadata: Pattern) -> "Document":
        """The same work with another name, author and comments, which no file holds yet."""
        pattern = replace(
            self.pattern,
            name=metadata.name,
            comments=metadata.comments,
            author=metadata.author,
            script_box=metadata.script_box,
        )
        return replace(self, pattern=pattern, kept=None, kept_in=None)


def has_metadata(pattern: Pattern) -> bool:
    return bool(pattern.name or pattern.author or pattern.comments)


def digest_of(path: Path) -> str:
    """A checksum of a file, or nothing if it cannot be read. A pipe is left alone, as reading would empty it."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        pass
    return ""
