"""The signs of the modes that are on, at the end of the timeline's row. A click on one ends its mode."""

from typing import NamedTuple

from tui_life.explorer.camera.camera import Subject
from tui_life.rules import Marked
from tui_life.text import show_count
from tui_life.ui.pane import Pane


class ModeSign(NamedTuple):
    text: str
    command: str | None = None  # that ends the mode
    choice: int | None = None


def mode_signs(pane: Pane) -> tuple[ModeSign, ...]:
    """Panels, the twin, the colourings, the tools, a search and a selection have rows that show their own way out."""
    explorer, cancel = pane.explorer, pane.keymap.commands["cancel"].key
    signs = []
    if explorer.editor.pen_down:
        signs.append(ModeSign(f"Pen down ({cancel}) ×", "pen"))
    if explorer.camera.subject is Subject.SHIP:
        signs.append(ModeSign("Following ×", "follow"))
    if (step_size := explorer.time.player.unit) > 1:
        signs.append(ModeSign(f"Steps of {show_count(step_size, 5)} ×", "step-size", 1))
    if pane.shows_counts:
        signs.append(ModeSign("Counts ×", "neighbour-counts"))
    if isinstance(explorer.world.rule.family, Marked):
        signs.append(ModeSign("History ×", "history"))
    return tuple(signs)
