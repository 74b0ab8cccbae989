"""One world with its history, camera and editor, and the changes that touch several of them at once."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tui_life.engine import World
from tui_life.explorer.camera.camera import Camera, Subject
from tui_life.explorer.camera.tracker import Tracker
from tui_life.explorer.document import Document
from tui_life.explorer.editing.editor import Editor
from tui_life.explorer.editing.metadata import labels_while_moving
from tui_life.explorer.editing.state_changes import losses, under_rule
from tui_life.explorer.time.history import Change, HistoryStep, UndoHistory, steps_of
from tui_life.explorer.time.player import DEFAULT_SPEED, FASTEST
from tui_life.explorer.time.time_machine import TimeMachine
from tui_life.explorer.time.timeline import Timeline
from tui_life.formats import Pattern
from tui_life.formats.heading import check_comments
from tui_life.formats.viewer.script import ScriptLabel
from tui_life.formats.viewer.words import has_script
from tui_life.geometry import Rect
from tui_life.render.colourings import Colouring
from tui_life.render.scene import Scene
from tui_life.render.viewport import MAX_ZOOM, MIN_ZOOM, SQUARES, STRETCHES
from tui_life.rules import ENVELOPE, Marked, Rule
from tui_life.storage.session import GuessPlace, LessonPlace, SessionSnapshot, new_key
from tui_life.text import counted

if TYPE_CHECKING:
    from tui_life.explorer.teaching.lesson import LessonProgress

_EDITS_THAT_RENAME = (Change.PASTE, Change.METADATA, Change.CLEARING, Change.SOUP)
_STORED_SUBJECTS = (None, Subject.ACTION, Subject.EVERYTHING)  # an autosave holds the camera's place in this list


class Explorer:
    def __init__(self, first: Document | UndoHistory) -> None:
        history = UndoHistory([_first_step(first, Change.START)]) if isinstance(first, Document) else first
        self.camera = Camera()
        self.time = TimeMachine(history, self._world_changed)
        self.editor = Editor(self.time, self.camera)
        self.tracker = Tracker(self.time, self.camera, self.editor)
        self.view_extras: dict[str, int] = {}
        """Numbers in an autosave's view that this release does not know. They are written back as they came."""
        self.shows_labels = True
        self.lesson: LessonProgress | None = None
        self.lesson_left: LessonPlace | None = None
        """The place in a lesson of an earlier run, whose file is read only when the user goes back to it."""
        self.guess: GuessPlace | None = None
        """Set for as long as the user is asked to guess this world's next generation."""
        self._colouring = Colouring.PLAIN
        self._session: SessionSnapshot | None = None

    @classmethod
    def resuming(cls, session: SessionSnapshot) -> "Explorer":
        """An explorer with an autosave's world, view and undo history."""
        explorer = cls(UndoHistory(steps_of(session.history.steps), session.history.index))
        explorer._take_up(session)
        return explorer

    @property
    def world(self) -> World:
        return self.time.world

    @property
    def document(self) -> Document:
        return self.time.history.now.document

    @property
    def pattern(self) -> Pattern:
        """The world as it is now, with its name and comments."""
        return self.document.pattern.with_world(self.world)

    @property
    def selected(self) -> World | None:
        area = self.editor.selection
        return self.time.with_room(lambda: self.world.within(area)) if area else None

    @property
    def unsaved(self) -> bool:
        return self.time.timeline.origin is not self.document.kept

    @property
    def lesson_place(self) -> LessonPlace | None:
        return self.lesson.place if self.lesson else self.lesson_left

    @property
    def colouring(self) -> Colouring:
        return self._colouring

    @colouring.setter
    def colouring(self, colouring: Colouring) -> None:
        self._colouring = colouring
        self.time.wants_upcoming = colouring is Colouring.CHANGES

    @property
    def scene(self) -> Scene:
        editor, cursor = self.editor, self.camera.cursor
        rest = editor.piece.left_behind if editor.piece else None
        scene = Scene(
            self.world if rest is None else rest,
            self.camera.view,
            self.colouring,
            self.time.upcoming if self.time.wants_upcoming and rest is None else None,
            cursor,
            editor.selection or (editor.piece.aimed_at if editor.piece else None),
            editor.piece.held_at(cursor) if editor.piece else None,
            labels=self._labels if self.shows_labels else (),
            landmarks=self.camera.following is not None,
        )
        return self.camera.steadied(scene)

    @property
    def _labels(self) -> tuple[ScriptLabel, ...]:
        piece, labels = self.editor.piece, self.document.script.labels
        if not (labels and piece and piece.lifted_from):
            return labels
        place = partial(piece.cell_at, self.camera.cursor)
        return labels_while_moving(self.document, self.world, piece.lifted_from, place)

    @property
    def session(self) -> SessionSnapshot:
        """What the autosave keeps. It is the same object until something in it changes."""
        view, (cursor_x, cursor_y) = self.camera.view, self.camera.cursor
        place = {**self.view_extras, "x": view.x, "y": view.y, "zoom": view.zoom, "speed": self.time.player.speed}
        place |= {"stretch": view.stretch, "cursor_x": cursor_x, "cursor_y": cursor_y, "step": self.time.player.unit}
        place["subject"] = _STORED_SUBJECTS.index(self.camera.subject) if self.camera.subject in _STORED_SUBJECTS else 0
        history, last = self.time.history.stored, self._session
        rest = place, self.lesson_place, self.guess
        if last is None or last.history is not history or (last.view, last.lesson, last.guess) != rest:
            last = self._session = SessionSnapshot(self.world, self.time.timeline.start, history, *rest)
        return last

    def take_messages(self) -> list[str]:
        """What the user has yet to be told."""
        lost, self.time.given_up = self.time.given_up, 0
        return [f"Memory is full, so {counted(lost, 'undo step')} had to be given up, oldest first"] if lost else []

    @property
    def is_dead(self) -> bool:
        """Whether no cell lives, nor on the other side of a twin."""
        return not self.world and not self.camera.beside

    def pause_if_dead(self) -> bool:
        """True if play has just been stopped because the last cell died."""
        if self.time.player.direction <= 0 or not self.is_dead:
            return False
        self.time.stop()
        return bool(self.time.timeline.start)

    def make_room_after(self, error: BaseException) -> bool:
        """If a job failed at the memory cap, free some memory. True if it is worth running the job again."""
        return self.time.make_room_after(error)

    def open(self, pattern: Pattern, path: Path | None = None, *, unsaved: bool = False) -> None:
        """Show a pattern, paused and fitted. It is `unsaved` if it was pasted or made, and so is nowhere else."""
        document = Document(pattern) if unsaved else Document.opened(pattern, path)
        self._begin([_first_step(document, Change.OPENING)])
        self.show_as_opened()

    def show_as_opened(self) -> None:
        """Fit the pattern, unless its script says where to look. That may also say when to stop."""
        script, player = self.document.script, self.time.player
        self.tracker.show_start(script.view)
        if player.stop_at is None and script.stop is not None and script.stop > self.world.generation:
            player.stop_at = script.stop

    def edit_metadata(self, name: str, author: str, comments: str, *, continuing: bool = False) -> None:
        """Change the words that are saved with the pattern. Raises UserError if they are too many for a file.

        While the user is `continuing` to type, the next such change joins this one in a single undo step.
        """
        old, history = self.document.pattern, self.time.history
        words = Pattern(old.world, name, (comments.rstrip(),) if comments.strip() else (), author)
        if words == old:
            if not continuing:
                history.close()
            return
        check_comments(words)
        box = (old.script_box or self.world.extent or Rect(0, 0, 1, 1)) if has_script(words.comments) else None
        document = self.document.with_metadata(replace(words, script_box=box))
        self.editor.end_stroke()
        history.record(
            replace(history.now, change=Change.METADATA, document=document, selections=None), continuing=continuing
        )
        history.document_changed()  # which a step that joins the one before it does not report
        self._world_changed()

    def new(self) -> None:
        """An empty world under the same rule."""
        self._begin([_first_step(Document.opened(Pattern(World((), self.world.rule))), Change.NEW)])
        self.camera.fit(self.world)

    def restore(self, session: SessionSnapshot) -> None:
        """Go back to an autosave. Undo then goes through the edits that made it, and on to the world before."""
        stored, steps, index = session.history, self._reopening(session), 0
        if not steps:
            own = stored.own_steps
            start, words = stored.now.start, stored.now.document.pattern
            if all(step.start is start and step.document.pattern == words for step in own):  # it was only run
                own = [stored.now]
            steps, index = steps_of(own), own.index(stored.now)
            steps[0].change = Change.OPENING
        self._begin(steps, index)
        self._take_up(session)
        self.camera.look(self.camera.view)

    def rule_question(self, rule: Rule) -> str | None:
        """What to ask before a change of rule, if it would lose states."""
        lost = losses(self.world, rule)
        return f"{lost}." if lost else None

    def history_question(self) -> str | None:
        """What to ask before `toggle_history`. The user means to lose the envelope, but not marks and walls."""
        lost = losses(self.world, self.world.rule.plain(), but=ENVELOPE)
        return f"{lost}." if lost else None

    def toggle_history(self) -> None:
        """Raises UserError under a rule that can keep no history."""
        rule = self.world.rule
        self.change_rule(rule.plain() if isinstance(rule.family, Marked) else rule.with_history())

    def change_rule(self, rule: Rule) -> None:
        """Cells that would lie outside the rule's grid move to its middle. Raises UserError if they cannot fit."""
        grid, extent = self.world.rule.grid, self.world.extent
        self.editor.edit(Change.RULE, lambda world: under_rule(world, rule))
        if rule.grid and rule.grid != grid:
            self.camera.fit(self.world)
            if self.world.extent != extent:
                self.editor.select(None)

    def undo(self) -> Change:
        """Returns what was undone."""
        self.editor.end_stroke()
        document, undone = self.document, self.time.undo()
        self._arrive_from(document, undone, 0)
        return undone.change

    def redo(self) -> Change:
        self.editor.end_stroke()
        document, redone = self.document, self.time.redo()
        self._arrive_from(document, redone, 1)
        return redone.change

    def _arrive_from(self, document: Document, step: HistoryStep, side: int) -> None:
        """After undo or redo, another piece of work is fitted. An edit may begin one too, but stays in view."""
        if self.document.key != document.key and step.change not in _EDITS_THAT_RENAME:
            self.editor.select(None)
            self.tracker.show_start()
        self.tracker.after_undo()
        if step.selections:
            self.editor.select(step.selections[side])

    def _reopening(self, session: SessionSnapshot) -> list[HistoryStep]:
        """The one step back to an autosave, if the history has its edits already. Otherwise none."""
        history, key, start = self.time.history, session.document.key, session.history.now.start
        known = [step for step in history.steps if step.document.key == key]
        if not any(step.document.key == key for step in history.undone):  # those are about to be dropped
            for step in known:
                if step.timeline.origin.file_name == start.file_name:
                    return [replace(step, change=Change.OPENING, selections=None)]
        for step in known:  # the autosave has moved on from these, so they must not be written over it
            step.document.key = new_key()
        return []

    def _begin(self, steps: list[HistoryStep], index: int = 0) -> None:
        self.time.player.stop_at, self.time.player.speed = None, DEFAULT_SPEED
        self.time.player.unit = 1
        while self.editor.cancel():
            pass
        self.camera.release()
        self.time.take_up(steps, index)

    def _take_up(self, session: SessionSnapshot) -> None:
        self.time.place(session.world, None)
        place = dict(session.view)
        zoom = min(max(place.pop("zoom", SQUARES), MIN_ZOOM), MAX_ZOOM)
        x, y, stretch = place.pop("x", 0), place.pop("y", 0), place.pop("stretch", 0) % STRETCHES
        self.camera.view = replace(self.camera.view, x=x, y=y, zoom=zoom, stretch=stretch)
        self.camera.cursor = place.pop("cursor_x", 0), place.pop("cursor_y", 0)
        stored = place.pop("subject", 0)
        self.camera.release()
        self.camera.subject = _STORED_SUBJECTS[stored] if 0 <= stored < len(_STORED_SUBJECTS) else None
        self.tracker.begin_afresh()
        self.time.player.speed = min(max(place.pop("speed", DEFAULT_SPEED), 0), FASTEST)
        self.time.player.unit = max(place.pop("step", 1), 1)
        self.view_extras, self.lesson_left = place, session.lesson
        self.guess = session.guess

    def _world_changed(self) -> None:
        self._session = None
        self.editor.world_changed()
        self.tracker.world_changed()


def _first_step(document: Document, change: Change) -> HistoryStep:
    start = document.take_start()
    return HistoryStep(change, document, Timeline(start), start.generation)
