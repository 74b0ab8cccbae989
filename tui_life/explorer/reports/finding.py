"""A search of the world on the screen: what is sought, what was found, and the words for both."""

from dataclasses import dataclass
from typing import NamedTuple

from tui_life.analysis.budget import Budget, Runner
from tui_life.analysis.finding.forms import Sought, centred_on
from tui_life.analysis.finding.matches import Occurrences
from tui_life.engine import LimitError, World
from tui_life.explorer.camera.camera import Camera
from tui_life.explorer.editing.piece import NamedPiece
from tui_life.geometry import Rect
from tui_life.text import counted, show_count


class Visit(NamedTuple):
    """An occurrence that the user has gone to."""

    number: int  # counted from 0
    area: Rect


@dataclass(frozen=True)
class Found:
    piece: NamedPiece
    occurrences: Occurrences
    marks: World | None  # None if there are too many to tint

    @classmethod
    def of(cls, piece: NamedPiece, world: World, budget: Budget, sought: Sought | None = None) -> "Found":
        runner = Runner(budget)
        if sought is None or sought.rule != world.rule:
            sought = Sought(piece.cells, world.rule, runner)
        occurrences = Occurrences(world, sought, runner)
        try:
            return cls(piece, occurrences, occurrences.marks(budget))
        except LimitError:
            return cls(piece, occurrences, None)

    def again_in(self, world: World, budget: Budget) -> "Found":
        return self.of(self.piece, world, budget, self.occurrences.sought)

    @property
    def count(self) -> int:
        return self.occurrences.count

    def summary(self, visit: Visit | None) -> str:
        count = show_count(self.count, 13)
        if visit is None:
            return f"{count} found" if self.count else "none found"
        return f"{show_count(visit.number + 1, 13)} of {count}"

    def visit(self, camera: Camera, last: Visit | None, by: int) -> Visit:
        """Take the camera to the next or the previous occurrence. The first visit is to one near the cursor."""
        number = self.occurrences.index_near(camera.cursor) if last is None else (last.number + by) % self.count
        occurrence = self.occurrences[number]
        area = occurrence.bounds.grown(1)
        if not camera.view.shows_single_cells:  # from afar it would be one dot among many
            camera.centre(occurrence.anchor)
            camera.zoom(max(camera.view.zoom, 0), self.occurrences.world)
        if not camera.view.shows(area):
            camera.show(area)
        camera.send_cursor(occurrence.anchor)
        return Visit(number, area)

    def describe(self, visit: Visit) -> str:
        occurrence = self.occurrences[visit.number]
        place = f"At {show_count(occurrence.bounds.x, 20)}, {show_count(occurrence.bounds.y, 20)}"
        phase = f", phase {occurrence.phase}" if self.occurrences.sought.has_phases else ""
        return f"{place}: {occurrence.orientation}{phase}"

    @property
    def scope(self) -> str:
        """What was looked for."""
        period = self.occurrences.sought.period
        if period is None:
            return "Sought in every orientation, but only in this phase, as it is not seen to repeat"
        if period == 1:
            return "Sought in every orientation"
        return f"Sought in every orientation and all {counted(period, 'phase')}"

    def replaced_by(self, other: NamedPiece, budget: Budget) -> tuple[World, list[str]]:
        """The new world, and any notes on rules and states.

        A copy that was made on top of the piece sought is an edited form of it, so it stays where it is.
        """
        box = self.occurrences.sought.box
        cells, notes = other.suited_to(self.occurrences.world)
        is_edited = self.piece.from_the_world and other.from_the_world and cells.within(box).occupied > 0
        if not is_edited:
            cells = centred_on(box, cells)
        return self.occurrences.replaced(cells, budget), notes
