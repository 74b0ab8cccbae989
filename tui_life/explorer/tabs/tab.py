"""A tab: one world, or a world and its twin."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tui_life.explorer.explorer import Explorer
from tui_life.explorer.tabs.twin import Twin
from tui_life.storage.catalogue import StoredAutosave
from tui_life.storage.open_tabs import StoredTab
from tui_life.storage.session import LessonPlace


class Tab:
    def __init__(self, sides: Sequence[Explorer], active: int = 0) -> None:
        self.first = sides[0]
        self.twin = Twin(sides[0], sides[1], active) if len(sides) > 1 else None

    @property
    def sides(self) -> tuple[Explorer, ...]:
        return self.twin.sides if self.twin else (self.first,)

    @property
    def explorer(self) -> Explorer:
        """The side that the user works on."""
        return self.twin.leader if self.twin else self.first

    @property
    def title(self) -> str:
        return self.first.document.name

    @property
    def unsaved(self) -> bool:
        return any(side.unsaved for side in self.sides)

    @property
    def lesson_place(self) -> LessonPlace | None:
        return next((side.lesson_place for side in self.sides if side.lesson_place), None)

    @property
    def jumping(self) -> bool:
        """Whether either side is still computing a generation that was asked for."""
        return not self.explorer.time.player.playing and any(side.time.jumping for side in self.sides)

    def stop(self) -> None:
        (self.twin or self.first.time).stop()

    @property
    def stored(self) -> StoredTab:
        return StoredTab(tuple(side.document.key for side in self.sides), self.twin.active if self.twin else 0)


@dataclass(frozen=True, eq=False)
class UnreadTab:
    """A tab from the last run. Its worlds stay on disk until it is shown, so that it costs no time and no memory."""

    autosaves: Sequence[StoredAutosave]
    active: int = 0

    @property
    def title(self) -> str:
        summary = self.autosaves[0].summary
        return summary.name or (Path(summary.path).name if summary.path else "Untitled")

    @property
    def unsaved(self) -> bool:
        return any(autosave.summary.unsaved for autosave in self.autosaves)

    @property
    def lesson_place(self) -> LessonPlace | None:
        return next((each.summary.lesson for each in self.autosaves if each.summary.lesson), None)

    @property
    def stored(self) -> StoredTab:
        return StoredTab(tuple(autosave.path.name for autosave in self.autosaves), self.active)
