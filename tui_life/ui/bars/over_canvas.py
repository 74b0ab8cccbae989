"""The rows that lie over the top of the canvas. Each is empty, and takes no room, until it has something to say."""

from collections.abc import Callable

from rich.style import Style

from tui_life.explorer.explorer import Explorer
from tui_life.explorer.whereabouts import whereabouts
from tui_life.text.shortening import shortened
from tui_life.ui.bars.bar import Span, at_both_ends, button, joined, main_button, those_that_fit, width_of
from tui_life.ui.keymap import Keymap
from tui_life.ui.palette import BarStyles

_FAINT = Style(dim=True)
# Those that matter most come first: the last ones go when the row is short.
_HANDLING = (
    *("cancel", "drop", "copy", "cut", "paste", "move", "rotate", "phase"),
    *("phase-back", "mirror", "clear", "paste-mode", "soup", "identify", "save-selection"),
)
_AT_THE_END = ("phase-back", "phase", "paste-mode", "drop", "cancel")
_FIND_BUTTONS = {"find-previous": "Back", "find-next": "Next", "replace": "Replace", "find-close": "Close"}
_ROOM_FOR_WHAT_WAS_FOUND = 24  # columns


def handling_keys(applies: Callable[[str], bool], keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    """What can be done with a selection or a piece in hand. What does not apply just now is faint, and stays put."""
    buttons: dict[str, list[Span]] = {}
    for command in (keymap.commands[name] for name in _HANDLING):
        spans = button(command, command.short, styles)
        if (width := width - width_of(spans)) < 0:
            break
        buttons[command.id] = (
            spans if applies(command.id) else [span._replace(style=styles.label + _FAINT) for span in spans]
        )
    order = sorted(buttons, key=lambda command: _AT_THE_END.index(command) if command in _AT_THE_END else -1)
    return joined(buttons[command] for command in order)


def outcome_line(words: str | None, playing: bool, keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    """What dropping the piece in hand leads to, if it has something to meet."""
    if words is None:
        return []
    label = Span(" If dropped here: ", styles.faint)
    sweep = button(keymap.commands["collide"], "Try every placement" if width >= 80 else "Try all", styles)
    room = max(width - width_of([label, *sweep]), 2)
    answer = Span(shortened(words or "…", room - 1), styles.note)
    if playing:  # its key drops the piece just now, so it has a button
        answer = Span(" ‖ Pause to see ", styles.main_button, "play")
    return at_both_ends([label, answer], sweep, styles.text, width)


def find_line(name: str | None, words: str, keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    """What an open search has found, and its buttons."""
    if name is None:
        return []
    offered = (button(keymap.commands[command], label, styles) for command, label in _FIND_BUTTONS.items())
    answer, buttons = Span(words, styles.note), joined(those_that_fit(offered, width - _ROOM_FOR_WHAT_WAS_FOUND))
    label = Span(f" {shortened(name, max(width - width_of([answer, *buttons]) - 4, 2))}: ", styles.faint, "find")
    return at_both_ends([label, answer], buttons, styles.text, width)


def whereabouts_line(explorer: Explorer, keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    """Where the live cells are, if none of them is in view."""
    if not (where := whereabouts(explorer.world, explorer.camera.view)):
        return []
    show = main_button(keymap.commands["fit"], "Show", styles)
    return [*show, Span(f" {shortened(where, width - width_of(show) - 1)}", styles.note, "fit")]
