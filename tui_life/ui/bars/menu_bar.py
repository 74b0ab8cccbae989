"""The top row: the titles of the menus, the mouse's tools, and the way out."""

from itertools import accumulate

from tui_life.explorer.editing.tool import Tool
from tui_life.ui.bars.bar import Span, at_both_ends, button, joined, those_that_fit, width_of
from tui_life.ui.keymap import Keymap
from tui_life.ui.menu_layout import MENU_BAR
from tui_life.ui.palette import BarStyles

MENU_COLUMNS = dict(zip(MENU_BAR, accumulate((len(title) + 2 for title in MENU_BAR), initial=0), strict=False))
_FROM_THE_RIGHT = {"quit": "Quit", "menu": "Menu", "palette": "Commands"}


def menu_bar(tool: Tool, keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    left = [Span(f" {title} ", styles.button, "menu", index) for index, title in enumerate(MENU_BAR)]
    left.append(Span("│", styles.label))
    for each in Tool:
        command = keymap.commands[f"{each}-tool"]
        left.append(Span(f" {command.short} ", styles.main_button if each is tool else styles.button, command.id))
    offered = (button(keymap.commands[command], label, styles) for command, label in _FROM_THE_RIGHT.items())
    right = joined(reversed(those_that_fit(offered, width - width_of(left))))
    return at_both_ends(left, right, styles.label, width)
