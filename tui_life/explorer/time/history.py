"""Undo and redo of everything that changes the world."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tui_life.engine import World, memory_cap
from tui_life.explorer.document import Document
from tui_life.explorer.time.timeline import Timeline
from tui_life.geometry import Rect
from tui_life.storage.autosave_size import KEPT_STEPS
from tui_life.storage.session import StoredHistory, StoredStep


class Change(StrEnum):
    """A value completes "Undid the ...". Autosaves store it, and one that is not known here reads as EDIT."""

    # Moves along one timeline
    RUN = "run"
    STEPS = "steps"
    JUMP = "jump"
    SCRUB = "timeline move"

    # Beginnings of a piece of work
    START = "start"
    OPENING = "opening"
    NEW = "new world"

    # Edits
    EDIT = "edit"
    CELL = "cell"
    STROKE = "stroke"
    CLEARING = "clearing"
    CUT = "cut"
    PASTE = "paste"
    MOVE = "move"
    REPLACEMENT = "replacement"
    ADVANCE = "advance"
    SOUP = "soup"
    METADATA = "change to the name or comments"
    RULE = "rule change"
    RESET = "reset"
    ENVELOPE = "clearing of the envelope"
    MARKING = "marking"
    UNMARKING = "unmarking"
    CLOCKWISE = "rotation"
    ANTICLOCKWISE = "rotation back"
    MIRROR = "flip left to right"
    FLIP = "flip top to bottom"

    @classmethod
    def _missing_(cls, value: object) -> "Change":
        return cls.EDIT


_RECENT_TIMELINES = 3
# A live cell takes under a byte in a soup and about 7 in its ash, so worlds with one cell for this many bytes of the
# memory cap take up too little of it to be worth losing.
_CAP_BYTES_PER_SPARED_CELL = 128


@dataclass(eq=False)
class HistoryStep:
    """A place in history: a generation of a timeline, and the change that led there."""

    change: Change
    document: Document
    timeline: Timeline
    generation: int
    world: World | None = None  # None once dropped to save memory; the timeline can compute it again
    selections: tuple[Rect, Rect] | None = None  # before and after, if the change moved the selection


def steps_of(stored: Sequence[StoredStep]) -> list[HistoryStep]:
    """The steps of an autosave, with their worlds still unparsed."""
    documents = {step.document: Document.from_stored(step.document) for step in stored}
    timelines = {step.start: Timeline(step.start) for step in stored}
    for step in stored:
        timelines[step.start].end = max(timelines[step.start].end, step.generation)
    return [
        HistoryStep(
            Change(step.change), documents[step.document], timelines[step.start], step.generation, None, step.selections
        )
        for step in stored
    ]


class UndoHistory:
    """A list of steps and a place in it. An edit is the start of a timeline."""

    def __init__(self, steps: Sequence[HistoryStep], index: int = 0) -> None:
        self._steps = list(steps)
        self._index = index
        self._open = False
        self._recent = deque([self.now.timeline])
        self._stored: StoredHistory | None = None

    @property
    def steps(self) -> Sequence[HistoryStep]:
        return self._steps

    @property
    def undone(self) -> Sequence[HistoryStep]:
        return self._steps[self._index + 1 :]

    @property
    def now(self) -> HistoryStep:
        return self._steps[self._index]

    @property
    def can_undo(self) -> bool:
        return self._index > 0

    @property
    def can_redo(self) -> bool:
        return self._index + 1 < len(self._steps)

    @property
    def open_change(self) -> Change | None:
        """The change that is still going on, such as a stroke or a run."""
        return self.now.change if self._open else None

    @property
    def stored(self) -> StoredHistory:
        """What the autosave keeps. It stays the same object while the world only moves on within a step."""
        if self._stored is None:
            first = max(0, self._index - KEPT_STEPS)
            steps = self._steps[first : self._index + KEPT_STEPS + 1]
            documents = {document: document.stored() for document in {step.document for step in steps}}
            stored = tuple(
                StoredStep(
                    step.change, documents[step.document], step.timeline.origin, step.generation, step.selections
                )
                for step in steps
            )
            self._stored = StoredHistory(stored, self._index - first)
        return self._stored

    def document_changed(self) -> None:
        self._stored = None

    def neighbour(self, by: int) -> HistoryStep:
        return self._steps[self._index + by]

    def record(self, step: HistoryStep, *, continuing: bool = False) -> None:
        """Add a change. While it is `continuing`, later changes of its kind become part of it."""
        merges = step.change is self.open_change
        if not (merges and step.timeline is self.now.timeline):
            self._stored = None
        self._index += not merges
        self._steps[self._index :] = [step]
        self._open = continuing
        self._visit(step.timeline)

    def extend(self, steps: Sequence[HistoryStep], index: int) -> None:
        """Add several steps, and go to one of them."""
        self._steps[self._index + 1 :] = steps
        self.shift(1 + index)

    def amend(self, world: World) -> None:
        """Move the present step along its timeline, as part of the change that made it."""
        self._steps[self._index] = replace(self.now, generation=world.generation, world=world)

    def close(self) -> None:
        """End the change that is going on."""
        self._open = False

    def shift(self, by: int) -> None:
        self._index += by
        self._open, self._stored = False, None
        self._visit(self.now.timeline)

    def thin(self, shown: World) -> bool:
        """Let go of every world that can be computed again, but for the one that is shown. True if there was any."""
        dropped = False
        for step in self._steps:
            dropped |= step.world is not None and step.world is not shown and step.world is not step.timeline.start
            dropped |= any(world is not shown for world in step.timeline.forget())
            step.world = None
        self.now.timeline.keep(shown)
        return dropped

    def give_up_oldest(self) -> int:
        """Remove the older half of the edits whose worlds are large, and return how many steps went with them.

        Small worlds stay however old they are: losing a drawing would free next to nothing.
        """
        now, undo, redo = self.now, self._steps[: self._index], self._steps[self._index :]
        starts = dict.fromkeys(step.timeline.origin for step in (*undo, *reversed(redo)))
        del starts[now.timeline.origin]
        room = memory_cap() // _CAP_BYTES_PER_SPARED_CELL
        for start in sorted(starts, key=lambda start: start.cells_in_memory):
            room -= start.cells_in_memory
            if room >= 0:
                del starts[start]
        lost = set(list(starts)[: (len(starts) + 1) // 2])
        for start in lost:
            start.discard()
        before, self._steps = len(self._steps), [step for step in self._steps if step.timeline.origin not in lost]
        self._index, self._stored = self._steps.index(now), None
        return before - len(self._steps)

    def _visit(self, timeline: Timeline) -> None:
        """Only the last few timelines keep their checkpoints."""
        if timeline not in self._recent:
            self._recent.append(timeline)
            if len(self._recent) > _RECENT_TIMELINES:
                self._recent.popleft().forget()
