"""The bottom row of buttons.

Where a button stands depends only on the width of the screen, so none ever moves from under the pointer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from rich.style import Style

from tui_life.explorer.camera.camera import Subject
from tui_life.explorer.explorer import Explorer
from tui_life.ui.bars.bar import Span, button, joined, those_that_fit, width_of
from tui_life.ui.keymap import Keymap
from tui_life.ui.themes import BarStyles


class _Room(IntEnum):
    """How much the row holds."""

    LITTLE = 0  # a word or sign for each button, and no more
    USUAL = 1
    MORE = 2  # also Back and the zoom
    AMPLE = 3  # also the keys


def controls(
    explorer: Explorer, applies: Callable[[str], bool], keymap: Keymap, styles: BarStyles, width: int
) -> list[Span]:
    for room in (_Room.AMPLE, _Room.MORE, _Room.USUAL):
        spans = joined(_Row(explorer, applies, keymap, styles, room).buttons())
        if width_of(spans) <= width:
            return spans
    fitting = those_that_fit(_Row(explorer, applies, keymap, styles, _Room.LITTLE).buttons(), width)
    return [*joined(fitting), Span("", styles.label)]


@dataclass(frozen=True)
class _Row:
    """Each button is as wide whatever the explorer is doing."""

    explorer: Explorer
    applies: Callable[[str], bool]
    keymap: Keymap
    styles: BarStyles
    room: _Room

    def buttons(self) -> list[list[Span]]:
        return [*self._running(), *self._viewing(), *self._editing()]

    def _running(self) -> list[list[Span]]:
        label = "‖ Pause" if self.explorer.time.player.playing else "▶ Play "
        back = [self._button("back", "Back")] if self.room >= _Room.MORE else []
        return [
            self._restyled(self._button("play", label), self.styles.main_button),
            self._button("step", "Step"),
            *back,
            self._button("reset", "Reset"),
            self._heading("│ Speed"),
            [Span(" − ", self.styles.button, "slower")],
            [Span(" + ", self.styles.button, "faster")],
        ]

    def _viewing(self) -> list[list[Span]]:
        """The word before Fit says who moves the view. Once that is the user, Fit stands out as the way back."""
        fit = self._button("fit", "Fit")
        camera = self.explorer.camera
        if camera.subject is Subject.EVERYTHING:
            sign = self._heading("│ Shows all ", "│All  ")
        elif camera.is_automatic:
            sign = self._heading("│ Auto view ", "│Auto ")
        elif camera.close_up and camera.view.shows(camera.close_up) and camera.view.clickable:
            # This is the view of a lesson or a guess, from which no way back is needed.
            sign = self._heading("│ Close-up  ", "│Close")
        else:
            sign = self._heading("│ Your view ", "│Yours")
            fit = self._restyled(fit, self.styles.lit_button)
        if self.room < _Room.MORE:
            return [sign, fit]
        return [sign, fit, self._button("zoom-out", "Zoom out"), self._button("zoom-in", "Zoom in")]

    def _editing(self) -> list[list[Span]]:
        undo = self._button("undo", "Undo")
        if not self.applies("undo"):
            undo = self._restyled(undo, self.styles.label)
        return [self._heading(" │"), undo, self._button("clear-all", "Clear"), self._button("soup", "Random")]

    def _button(self, command_id: str, label: str) -> list[Span]:
        if self.room is _Room.AMPLE:
            return button(self.keymap.commands[command_id], label, self.styles)
        return [Span(f" {label} ", self.styles.button, command_id)]

    def _heading(self, text: str, short_text: str = "│") -> list[Span]:
        return [Span(short_text if self.room is _Room.LITTLE else text, self.styles.label)]

    @staticmethod
    def _restyled(spans: list[Span], style: Style) -> list[Span]:
        return [span._replace(style=style) for span in spans]
