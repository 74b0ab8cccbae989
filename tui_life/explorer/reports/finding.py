"""A search of the world on the screen: what is sought, what was found, and the words for both."""

from dataclasses import dataclass

from tui_life.analysis.budget import Budget, Runner
from tui_life.analysis.finding.forms import Sought, centred_on
from tui_life.analysis.finding.matches import Occurrences
from tui_life.engine import LimitError, World
from tui_life.explorer.editing.piece import NamedPiece
from tui_life.text import counted, show_count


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

    def words(self, visited: int | None) -> str:
        count = show_count(self.count, 13)
        if visited is None:
            return f"{count} found" if self.count else "none found"
        return f"{show_count(visited + 1, 13)} of {count}"

    def describe(self, visited: int) -> str:
        each = self.occurrences[visited]
        place = f"At {show_count(each.bounds.x, 20)}, {show_count(each.bounds.y, 20)}"
        return f"{place}: {each.orientation}" + f", phase {each.phase}" * self.occurrences.sought.has_phases

    @property
    def scope(self) -> str:
        """What was looked for."""
        period = self.occurrences.sought.period
        if period is None:
            return "Sought in every orientation, but only in this phase, as it is not seen to repeat"
        return "Sought in every orientation" + f" and all {counted(period, 'phase')}" * (period > 1)

    def replaced_by(self, other: NamedPiece, budget: Budget) -> tuple[World, list[str]]:
        """The new world, and any notes on rules and states.

        A copy that was made on top of the piece sought is an edited form of it, so it stays where it is.
        """
        box, (cells, notes) = self.occurrences.sought.box, other.suited_to(self.occurrences.world)
        is_edited = self.piece.from_the_world and other.from_the_world and cells.within(box).occupied
        return self.occurrences.replaced(cells if is_edited else centred_on(box, cells), budget), notes
