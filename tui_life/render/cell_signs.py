"""What can be written inside cells: the signs of a guess, and numbers. Both back ends draw them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tui_life.geometry import Cell
from tui_life.render.palette import Tone
from tui_life.render.viewport import SQUARES, Viewport

_SMALLEST_IN_PIXELS = 12  # the size of a cell in which a digit can be read


class Sign(StrEnum):
    """Each has a shape of its own, so that none depends on its colour."""

    GUESSED = "●"
    RIGHT = "✓"
    MISSED = "○"
    WRONG = "✗"

    @property
    def tone(self) -> Tone:
        return _TONES[self]


_TONES = {
    Sign.GUESSED: Tone.SELECTED,
    Sign.RIGHT: Tone.BORN,
    Sign.MISSED: Tone.CURSOR,
    Sign.WRONG: Tone.DYING,
}


@dataclass(frozen=True)
class CellWriting:
    signs: Mapping[Cell, Sign] = field(default_factory=dict)
    numbers: Mapping[Cell, int] = field(default_factory=dict)

    def shown_in(self, view: Viewport) -> Iterator[tuple[Cell, Sign | None, str]]:
        """Each cell on the screen that has a sign or a number."""
        if not has_room_to_write(view):
            return
        visible = view.cells
        for cell in {**self.numbers, **self.signs}:
            if cell in visible:
                yield cell, self.signs.get(cell), str(self.numbers.get(cell, ""))


def has_room_to_write(view: Viewport) -> bool:
    if view.pixels:
        return view.layout.across.size >= _SMALLEST_IN_PIXELS
    return view.zoom <= SQUARES
