"""How one piece of work is kept on disk.

    2026-05-17-093012-4f1c9a/
        session.json               names the files of the world and of the history, and holds the view
        history-9c8d7e6f5a4b.json  the steps of undo and redo, which name the other files
        world-0a1b2c3d4e5f.rle     the world as it was left, and one for each edit
        words-5f4e3d2c1b0a.json    a name, an author and comments
        lock                       held by the running copy that writes here

All other files are named after their content and never changed. Replacing session.json is therefore the one step that
moves the autosave from one whole state to the next, and a change of view rewrites nothing else.
"""

import json
import shutil
import weakref
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.formats import loads, write_atomically
from tui_life.storage import autosave_files as files
from tui_life.storage.autosave_files import DamagedAutosave, StoredFile, UnparsedWorld
from tui_life.storage.autosave_history import OLD_BOOKMARK, HistoryWriter, read_history
from tui_life.storage.autosave_size import WriteAllowance, run_fits
from tui_life.storage.locks import LockFile
from tui_life.storage.session import (
    GuessPlace,
    LessonPlace,
    SessionSnapshot,
    StartingWorld,
    StoredDocument,
    StoredHistory,
    StoredStep,
)
from tui_life.text import printable

VERSION = 2
_OLD_STEP = "lesson_step"


@dataclass(frozen=True)
class AutosaveSummary:
    """The contents of session.json: enough to list an autosave without opening its worlds."""

    written: float
    name: str
    unsaved: bool
    empty: bool
    world: str
    start: str
    view: dict[str, int]
    path: str | None
    history: str = ""  # version 1 has none
    generation: int = 0  # version 1 has it only in the world's file
    lesson: LessonPlace | None = None
    only_viewed: bool = False  # earlier releases did not note it, so what they stored is kept
    guess: GuessPlace | None = None


class NewerAutosave(UserError):
    """An autosave was written by a later release, and is left for it."""


class AutosaveFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = LockFile(path / "lock")
        # Weak, as the autosave must never be what keeps a large world in memory.
        self._last_world: Callable[[], World | None] = lambda: None
        self._last: AutosaveSummary | None = None

    def claim(self) -> bool:
        """Become the only writer here, unless another running copy is."""
        return self._lock.claim()

    def release(self) -> None:
        self._lock.release()

    def delete(self) -> None:
        (self.path / "session.json").unlink(missing_ok=True)  # first, so that nobody reads half an autosave
        self.release()
        shutil.rmtree(self.path, ignore_errors=True)

    def summary(self) -> AutosaveSummary:
        """Raises DamagedAutosave, NewerAutosave, or OSError (FileNotFoundError before the first write is complete)."""
        stored = files.parse_json((self.path / "session.json").read_bytes(), "session.json")
        match stored:
            case {"version": int(version)} if version > VERSION:
                raise NewerAutosave("it is from a later release")
            case {
                "written": int(written) | float(written),
                "name": str(name),
                "unsaved": bool(unsaved),
                "empty": bool(empty),
                "world": str(world),
                "start": str(start),
                "view": dict(view),
                "path": str() | None as path,
            } if 0 <= written < 2**35 and all(isinstance(value, int) for value in view.values()):
                summary = AutosaveSummary(written, printable(name), unsaved, empty, world, start, view, path)
                match stored:
                    case {"version": 1}:
                        return summary
                    case {"version": 2, "history": str(history), "generation": int(now)} if history and now >= 0:
                        lesson, viewed = _lesson_in(stored), stored.get("only_viewed") is True
                        summary = replace(summary, history=history, generation=now, only_viewed=viewed)
                        return replace(summary, lesson=lesson, guess=_guess_in(stored))
        raise DamagedAutosave("session.json is incomplete")

    def read(self, say: Callable[[str], object]) -> SessionSnapshot:
        """Parses only the world and its start. Raises as `summary` does, or PatternError if memory is short."""
        summary = self.summary()
        if not summary.history:
            return self._read_version_1(summary)
        history = read_history(self.path, summary.history, summary.view, say)
        world = start = history.now.start.world
        if summary.generation < start.generation:
            raise DamagedAutosave("its world comes before its start")
        if summary.generation > start.generation:
            data = files.read_file(self.path, summary.world)
            world = UnparsedWorld(summary.world, data, summary.generation).parse()
        self._last, self._last_world = summary, weakref.ref(world)
        view = {name: number for name, number in summary.view.items() if not name.startswith((OLD_BOOKMARK, _OLD_STEP))}
        return SessionSnapshot(world, start, history, view, summary.lesson, summary.guess)

    def write(
        self, session: SessionSnapshot, written: float, histories: HistoryWriter, allowance: WriteAllowance
    ) -> AutosaveSummary:
        """Store the session, as far as the allowance goes. If this fails, the session stored before is whole."""
        self.path.mkdir(parents=True, exist_ok=True)  # the user may have tidied it away
        before = {file.name for file in self.path.iterdir()}
        try:
            history, start, *others = (file.path.name for file in histories.write(session, self.path, allowance))
            world, generation = self._write_world(session, start, allowance)
            summary = AutosaveSummary(
                written=written,
                name=session.document.pattern.title,
                unsaved=session.history.unsaved,
                empty=_holds_nothing(session),
                world=world,
                start=start,
                view={name: int(value) for name, value in session.view.items()},
                path=str(session.document.path.absolute()) if session.document.path else None,
                history=history,
                generation=generation,
                lesson=session.lesson,
                guess=session.guess,
                only_viewed=session.history.only_viewed,
            )
            text = json.dumps({"version": VERSION, **vars(summary)}, indent=2)
            write_atomically(self.path / "session.json", f"{text}\n".encode())
        except Exception:
            self._sweep(before)
            raise
        self._last = summary
        self._last_world = weakref.ref(session.world) if generation == session.world.generation else lambda: None
        self._sweep({history, start, world, *others})
        return summary

    def _write_world(self, session: SessionSnapshot, start: str, allowance: WriteAllowance) -> tuple[str, int]:
        """The file and generation to resume at. If the world is too large or must wait, they are the last written."""
        world, last = session.world, self._last
        at_start = start, session.start.generation
        if world.generation == session.start.generation:
            return at_start
        if last and not (last.start == start and (self.path / last.world).exists()):
            last = None
        if (last and self._last_world() is world) or not run_fits(world) or not allowance.allows_another():
            return (last.world, last.generation) if last else at_start
        unparsed = UnparsedWorld.of(world)
        return files.write_file(self.path, unparsed.name, unparsed.data).path.name, world.generation

    def _sweep(self, kept: set[str]) -> None:
        """Remove the files that nothing names any more, and drafts left by a crash."""
        for file in self.path.iterdir():
            if file.suffix == ".tmp" or (files.FILE_NAME.fullmatch(file.name) and file.name not in kept):
                file.unlink(missing_ok=True)

    def _read_version_1(self, summary: AutosaveSummary) -> SessionSnapshot:
        """Version 1 has no history, and keeps the words and the generation in the two pattern files."""
        pattern = loads(files.read_file(self.path, summary.world), source=summary.world)
        data = files.read_file(self.path, summary.start)
        world = pattern.world if summary.start == summary.world else loads(data, source=summary.start).world
        start = StartingWorld(world, StoredFile(self.path / summary.start, len(data)))
        words = replace(pattern.with_world(World()), name=summary.name, source="")
        path = Path(summary.path) if summary.path else None
        kept = None if summary.unsaved else start
        document = StoredDocument(self.path.name, words, path, kept=kept, kept_in=path, made_by_user=True)
        history = StoredHistory((StoredStep("start", document, start, pattern.world.generation),))
        return SessionSnapshot(pattern.world, world, history, summary.view)


def _holds_nothing(session: SessionSnapshot) -> bool:
    """No cells at any step, and no words that the user typed."""
    steps = session.history.own_steps
    if session.world.extent or not all(step.start.empty for step in steps):
        return False
    words = (step.document.pattern for step in steps)
    return session.history.only_viewed or not any(each.name or each.author or each.comments for each in words)


def _guess_in(stored: object) -> GuessPlace | None:
    match stored:
        case {"guess": [[int(right), int(cells), int(perfect), int(rounds)], int(generation), list(marks), checked]}:
            marked = []
            for mark in marks:
                match mark:
                    case [int(x), int(y)]:
                        marked.append((x, y))
            return GuessPlace((right, cells, perfect, rounds), generation, tuple(marked), checked is True)
    return None


def _lesson_in(stored: object) -> LessonPlace | None:
    """Release 0.2.0 kept only the step of the app's own lesson, among the numbers of the view."""
    match stored:
        case {"lesson": [str(file), str(digest), int(step), list(passed)]}:
            return LessonPlace(file, digest, step, tuple(each for each in passed if isinstance(each, int)))
        case {"view": dict(view)} if _OLD_STEP in view:
            return LessonPlace(step=view[_OLD_STEP])
    return None
