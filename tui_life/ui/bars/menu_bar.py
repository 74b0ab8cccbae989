"""The top row: the titles of the menus, and the ways to the lesson and the library."""

from itertools import accumulate

from tui_life.explorer.editing.editor import Tool
from tui_life.ui.bars.bar import Span, at_both_ends, joined, those_that_fit, width_of
from tui_life.ui.keymap import Keymap
from tui_life.ui.menu_layout import MENU_BAR
from tui_life.ui.themes import BarStyles

_TITLE_WIDTHS = [len(f" {title} ") for title in MENU_BAR]
MENU_COLUMNS = dict(zip(MENU_BAR, accumulate(_TITLE_WIDTHS, initial=0), strict=False))
"""The column at which each menu's title begins."""

_KEYS_TO_KNOW = ("menu", "help", "quit")


def menu_bar(tool: Tool | None, offers_lesson: bool, keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    """The mouse's tools are shown if `tool`, the one in use, is given. Learn leaves a gap, so that nothing moves."""
    titles = [Span(f" {title} ", styles.button, "menu", index) for index, title in enumerate(MENU_BAR)]
    learn = [Span(" Learn ", styles.key, "learn")]
    if not offers_lesson:
        learn = [Span(" " * width_of(learn), styles.label)]
    library = [Span(" Library ", styles.button, "library")]
    room = width - width_of(titles)
    tools = _tools(tool, keymap, styles, room) if tool else []
    room -= width_of(tools)
    right = joined(reversed(those_that_fit([library, learn], room)))
    reminder = joined(those_that_fit([_reminder(keymap, styles)], room - width_of(right)))
    return at_both_ends(titles + tools + reminder, right, styles.label, width)


def _tools(in_use: Tool, keymap: Keymap, styles: BarStyles, room: int) -> list[Span]:
    """The one in use has a tick, as in the menus. A filled background would make it look like an open menu."""
    spans = [Span("│", styles.label)]
    for tool in Tool:
        command = keymap.commands[f"{tool}-tool"]
        if tool is in_use:
            spans.append(Span(f" ✓{command.short}", styles.key, command.id))
        else:
            spans.append(Span(f"  {command.short}", styles.button, command.id))
    if width_of(spans) < room:
        return [*spans, Span(" ", styles.label)]
    if in_use is Tool.DRAW:
        return []
    return [Span(f" {in_use.capitalize()} × ", styles.key, "draw-tool")]  # no room for more than the way out


def _reminder(keymap: Keymap, styles: BarStyles) -> list[Span]:
    """For whoever has no mouse, or does not think of using it in a terminal."""
    commands = [keymap.commands[name] for name in _KEYS_TO_KNOW]
    keys = [f"{command.key} {command.id}" for command in commands if command.key]
    return [Span(f"   {' · '.join(keys)} ", styles.label)]
