"""The bottom row of buttons.

Where a button stands depends only on the width of the screen, so none ever moves from under the pointer.
"""

from tui_life.ui.bars.bar import Span, button, joined, those_that_fit, width_of
from tui_life.ui.keymap import Keymap
from tui_life.ui.palette import BarStyles

_IF_THERE_IS_ROOM = {"undo": "Undo", "identify": "Identify", "save": "Save", "open": "Open", "go-to": "Go to"}


def controls(playing: bool, keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    """On a wide screen the buttons also show their keys."""
    spans = _buttons(playing, keymap, styles, with_keys=True)
    more = [button(keymap.commands[command], label, styles) for command, label in _IF_THERE_IS_ROOM.items()]
    if width_of(spans) > width:
        spans = _buttons(playing, keymap, styles, with_keys=False)
        more = [[Span(f" {label} ", styles.button, command)] for command, label in _IF_THERE_IS_ROOM.items()]
    return spans + joined(those_that_fit(more, width - width_of(spans)))


def _buttons(playing: bool, keymap: Keymap, styles: BarStyles, *, with_keys: bool) -> list[Span]:
    def plain(command: str, label: str, wide_label: str = "") -> list[Span]:
        if with_keys:
            return button(keymap.commands[command], wide_label or label, styles)
        return [Span(f" {label} ", styles.button, command)]

    def heading(words: str, command: str | None = None) -> list[Span]:
        return [Span(f"│ {words}".rstrip(), styles.label, command)]

    key = f"{keymap.commands['play'].key} " * with_keys
    return [
        *(
            plain("reset", "Reset") if with_keys else [Span(" |◀", styles.button, "reset")]
        ),  # 80 columns are just enough
        *plain("back", "◀|", "Back"),
        Span(f" {key}‖ Pause " if playing else f" {key}▶ Play  ", styles.main_button, "play"),
        *plain("step", "Step"),
        *heading("" if with_keys else "Speed", "speed"),
        *plain("slower", "−", "Slower"),
        *plain("faster", "+", "Faster"),
        *heading("Zoom"),
        *plain("zoom-out", "Out"),
        *plain("zoom-in", "In"),
        *plain("fit", "Fit"),
        *heading(""),
        *plain("soup", "Random"),
        *plain("clear-all", "Clear"),
        *plain("library", "Library"),
    ]
