"""Writes an undo history into an autosave's folder, and reads it back. docs/settings.md describes the files."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import astuple
from operator import index as integer
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from tui_life.engine import World
from tui_life.formats import Pattern, PatternError
from tui_life.geometry import Rect
from tui_life.storage import autosave_files as files
from tui_life.storage.autosave_files import DamagedAutosave, StoredFile, UnparsedWorld
from tui_life.storage.autosave_size import HistoryBudget, WriteAllowance
from tui_life.storage.session import (
    Bookmark,
    FileContents,
    SessionSnapshot,
    StartingWorld,
    StoredDocument,
    StoredHistory,
    StoredStep,
)

OLD_BOOKMARK = "bookmark "

_Words = tuple[str, str, tuple[str, ...], str, tuple[int, ...] | None]


class HistoryWriter:
    """Writes only what no autosave holds yet. `folder_name` says in which folder the work with a key is kept."""

    def __init__(self, folder_name: Callable[[str], str]) -> None:
        self._folder_name = folder_name
        self._words: dict[_Words, StoredFile] = {}
        self._written: WeakKeyDictionary[StoredHistory, list[StoredFile]] = WeakKeyDictionary()

    def write(self, session: SessionSnapshot, folder: Path, allowance: WriteAllowance) -> list[StoredFile]:
        """Returns the history's own file, then that of the present starting world, and then all others it names."""
        history = session.history
        written = self._written.get(history)
        if not written or not all(file.path.parent == folder and file.path.exists() for file in written):
            written = self._write(session, folder, allowance)
            self._written[history] = [] if allowance.put_off else written
        return written

    def _write(self, session: SessionSnapshot, folder: Path, allowance: WriteAllowance) -> list[StoredFile]:
        history = session.history
        worlds = _write_worlds(session, folder, allowance)
        numbers = {start: number for number, start in enumerate(worlds)}
        steps = [step for step in history.steps if step.start in worlds]
        documents = list(dict.fromkeys(step.document for step in steps))
        self._words = {words: self._write_words(words, folder) for words in map(_words_of, documents)}
        record = {
            "now": steps.index(history.now),
            "steps": [
                {
                    "change": step.change,
                    "document": documents.index(step.document),
                    "world": numbers[step.start],
                    "generation": step.generation,
                    "selections": step.selections and [astuple(area) for area in step.selections],
                }
                for step in steps
            ],
            "worlds": [
                {"file": file.path.name, "generation": start.generation, "empty": start.empty}
                for start, file in worlds.items()
            ],
            "documents": [
                {
                    "folder": self._folder_name(document.key),
                    "words": self._words[_words_of(document)].path.name,
                    "path": document.path and str(document.path.absolute()),
                    "contents": document.contents and vars(document.contents),
                    "kept": document.kept and numbers.get(document.kept),
                    "kept_in": document.kept_in and str(document.kept_in.absolute()),
                    "bookmarks": document.bookmarks,
                    "made_by_user": document.made_by_user,
                }
                for document in documents
            ],
        }
        return [files.write_json(folder, "history", record), *worlds.values(), *self._words.values()]

    def _write_words(self, words: _Words, folder: Path) -> StoredFile:
        linked = self._words[words].linked_into(folder) if words in self._words else None
        record = dict(zip(("name", "author", "comments", "source", "script_box"), words, strict=True))
        return linked or files.write_json(folder, "words", record)


def _words_of(document: StoredDocument) -> _Words:
    pattern = document.pattern
    return (
        pattern.name,
        pattern.author,
        pattern.comments,
        pattern.source,
        astuple(pattern.script_box) if pattern.script_box else None,
    )


def _write_worlds(session: SessionSnapshot, folder: Path, allowance: WriteAllowance) -> dict[StartingWorld, StoredFile]:
    """The present start, and as many others as fit: those of undo first, then those of redo."""

    def linked(start: StartingWorld) -> StoredFile | None:
        if file := start.file and start.file.linked_into(folder):
            start.file = file
        return file

    def written(start: StartingWorld, content: World | UnparsedWorld) -> StoredFile:
        unparsed = UnparsedWorld.of(content) if isinstance(content, World) else content
        start.file = files.write_file(folder, unparsed.name, unparsed.data)
        allowance.written += start.file.size
        return start.file

    steps, index = session.history.steps, session.history.index
    present, budget = steps[index].start, HistoryBudget()
    worlds = {present: linked(present) or written(present, session.start)}
    for start in dict.fromkeys(step.start for step in (*reversed(steps[:index]), *steps[index:])):
        content = start.content  # read once, as the app may discard it at any moment
        # A step that is too large for a file, or for the memory that is left, must not cost the rest.
        with suppress(PatternError, MemoryError):
            if start is not present and content is not None and budget.may_fit(start):
                file = linked(start) or (written(start, content) if allowance.allows_another() else None)
                if file and budget.take(file.size):
                    worlds[start] = file
    return worlds


def read_history(folder: Path, name: str, view: Mapping[str, int], say: Callable[[str], object]) -> StoredHistory:
    """The history, with no world parsed. Raises DamagedAutosave only if its present step cannot be read."""
    record = files.parse_json(files.read_file(folder, name), name)
    try:
        now = record["steps"][record["now"]]
        worlds: dict[int, StartingWorld] = {}
        for number, entry in enumerate(record["worlds"]):
            with suppress(*([] if number == now["world"] else [DamagedAutosave])):
                worlds[number] = _read_world(folder, entry)
        documents: dict[int, StoredDocument] = {}
        for number, entry in enumerate(record["documents"]):
            present = entry["folder"] == record["documents"][now["document"]]["folder"]
            with suppress(*([] if number == now["document"] else [DamagedAutosave])):
                # The user may have renamed the folder.
                key = folder.name if present else entry["folder"]
                documents[number] = _read_document(folder, entry, key, worlds, _read_bookmarks(entry, view))
        whole = [step for step in record["steps"] if step["world"] in worlds and step["document"] in documents]
        steps = tuple(_read_step(step, documents[step["document"]], worlds[step["world"]]) for step in whole)
        index = next(place for place, step in enumerate(whole) if step is now)
    except DamagedAutosave:
        raise
    except (LookupError, TypeError, ValueError, StopIteration) as error:
        raise DamagedAutosave(f"{name} is incomplete") from error
    if len(whole) < len(record["steps"]):
        say(f"Some undo steps are left out, as their files in {folder} are damaged")
    return StoredHistory(steps, index)


def _read_world(folder: Path, entry: Any) -> StartingWorld:
    name, data = entry["file"], files.read_file(folder, entry["file"])
    unparsed = UnparsedWorld(name, data, integer(entry["generation"]), bool(entry["empty"]))
    return StartingWorld(unparsed, StoredFile(folder / name, len(data)))


def _read_document(
    folder: Path, entry: Any, key: str, worlds: dict[int, StartingWorld], bookmarks: dict[str, Bookmark]
) -> StoredDocument:
    if Path(key).name != key or key in ("", ".."):
        raise DamagedAutosave("it names a folder that is no autosave")
    words, held = files.parse_json(files.read_file(folder, entry["words"]), entry["words"]), entry["contents"]
    box = Rect(*map(integer, words["script_box"])) if words.get("script_box") else None
    return StoredDocument(
        key,
        Pattern(
            World(), words["name"], tuple(words["comments"]), words["author"], source=words["source"], script_box=box
        ),
        Path(entry["path"]) if entry["path"] else None,
        FileContents(held["digest"], integer(held["generation"]), held["left_out"]) if held else None,
        worlds.get(entry["kept"]),
        Path(entry["kept_in"]) if entry["kept_in"] else None,
        bookmarks,
        bool(entry.get("made_by_user", True)),  # earlier releases did not note it, so it may have been
    )


def _read_bookmarks(entry: Any, view: Mapping[str, int]) -> dict[str, Bookmark]:
    """Release 0.2.0 kept them among the numbers of the view, with names such as "bookmark FOLDER x NAME"."""
    if "bookmarks" in entry:
        return {name: Bookmark(*map(integer, place)) for name, place in dict(entry["bookmarks"]).items()}
    prefix = f"{OLD_BOOKMARK}{entry['folder']} "
    names = [key.removeprefix(f"{prefix}x ") for key in view if key.startswith(f"{prefix}x ")]
    return {name: Bookmark(*(view.get(f"{prefix}{part} {name}", 0) for part in Bookmark._fields)) for name in names}


def _read_step(entry: Any, document: StoredDocument, start: StartingWorld) -> StoredStep:
    areas = entry["selections"]
    selections = (Rect(*areas[0]), Rect(*areas[1])) if areas else None
    return StoredStep(entry["change"], document, start, integer(entry["generation"]), selections)
