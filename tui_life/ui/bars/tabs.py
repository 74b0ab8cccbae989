"""The row of tabs, and the row that heads the two sides of a twin. Neither shows while there is only one world."""

from collections import Counter

from rich.cells import cell_len
from rich.style import Style

from tui_life.engine import World
from tui_life.explorer.tabs.twin import LEFT, RIGHT, Twin
from tui_life.explorer.tabs.workspace import Workspace, side_width
from tui_life.render.colourings import Colouring
from tui_life.text import printable, show_count
from tui_life.text.shortening import shortened
from tui_life.ui.bars.bar import Span, at_both_ends, button, width_of
from tui_life.ui.keymap import Keymap
from tui_life.ui.palette import BarStyles, Palette

_SHORTEST_TITLE, _LONGEST_TITLE = 10, 28
_AROUND_A_TITLE = 5  # columns
_NEW_TAB_BUTTON, _PAGE_BUTTONS = 3, 6
_IN_FRONT = Style(bold=True, underline=True)  # a filled title would look like an open menu


def tab_bar(workspace: Workspace, keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    """Titles are cut to fit. Tabs too many for the row are shown a page at a time.

    A tab is as wide in front as behind, so that the second click of a double click never lands on its `×`.
    """
    tabs, front = workspace.tabs, workspace.tabs.index(workspace.front)
    if len(tabs) < 2:
        return []
    names = tab_names(workspace)
    longest = _longest_title(list(map(cell_len, names)), width - _NEW_TAB_BUTTON)
    places, spans = range(len(tabs)), []
    if longest is None:
        longest = _SHORTEST_TITLE
        page = max((width - _NEW_TAB_BUTTON - _PAGE_BUTTONS) // (longest + _AROUND_A_TITLE), 1)
        places = places[front - front % page :][:page]
        for arrow, beyond in ((" ◀ ", places[0] - 1), (" ▶ ", places[-1] + 1)):
            spans.append(Span(arrow, styles.key, "choose-tab", beyond % len(tabs)))
    for place in places:
        title = f" {shortened(names[place], longest)}{'*' if tabs[place].unsaved else ' '} "
        if place == front:
            spans += [Span(title, styles.note + _IN_FRONT), Span("× ", styles.note, "close-tab")]
        else:
            spans += [Span(title, styles.text, "choose-tab", place), Span("│ ", styles.faint)]
    spans.append(Span(" + ", styles.strong, "new-tab"))
    previous, following = keymap.commands["previous-tab"], keymap.commands["next-tab"]
    keys = button(previous, "Previous tab", styles) + button(following, "Next tab", styles)
    return at_both_ends(spans, keys if width_of(spans + keys) <= width else [], styles.text, width)


def tab_names(workspace: Workspace) -> list[str]:
    """Titles that are the same get a number, in front, where it is not cut off."""
    titles = [printable(tab.title) for tab in workspace.tabs]
    totals, seen, names = Counter(titles), Counter[str](), []
    for title in titles:
        seen[title] += 1
        names.append(f"{seen[title]}: {title}" if totals[title] > 1 else title)
    return names


def _longest_title(lengths: list[int], room: int) -> int | None:
    """The length to cut titles to, or None if even the shortest leaves no room for all."""
    fitting = (
        longest
        for longest in range(_LONGEST_TITLE, _SHORTEST_TITLE - 1, -1)
        if sum(min(length, longest) + _AROUND_A_TITLE for length in lengths) <= room
    )
    return next(fitting, None)


def twin_bar(twin: Twin | None, keymap: Keymap, palette: Palette, width: int) -> list[Span]:
    """The rule and population of each side, and how many cells differ, which is also the legend of their colour."""
    if twin is None:
        return []
    styles, shown, half = palette.bars, twin.shown, side_width(width)
    close = Span(" × ", styles.strong, "twin")
    right = _side(twin, RIGHT, shown.worlds[RIGHT], [*_differences(twin, palette), close], styles, width - half - 1)
    hint = [
        Span(f" {keymap.commands['other-side'].key}", styles.note, "other-side"),
        Span(" Other side ", styles.faint, "other-side"),
    ]
    return [*_side(twin, LEFT, shown.worlds[LEFT], hint, styles, half), Span("│", styles.faint), *right]


def _side(twin: Twin, side: int, world: World, end: list[Span], styles: BarStyles, width: int) -> list[Span]:
    """The side that is being worked on has a mark, besides its colour."""
    is_active, population = side == twin.active, [Span(f" Pop {show_count(world.population, 7)} ", styles.faint)]
    rule = printable(str(world.rule))
    population *= width_of(population + end) + 3 + min(len(rule), _SHORTEST_TITLE) <= width
    label = f"{'▶' if is_active else ' '} {shortened(rule, max(width - width_of(population + end) - 3, 1))} "
    start = [Span(label, styles.main_button if is_active else styles.text, "rule" if is_active else None), *population]
    spans = at_both_ends(start, end, styles.text, width)
    return [span if span.command or is_active else span._replace(command="other-side") for span in spans]


def _differences(twin: Twin, palette: Palette) -> list[Span]:
    styles, shown = palette.bars, twin.shown
    if twin.in_step and shown.worlds[LEFT].generation != shown.worlds[RIGHT].generation:
        side = "Left" if twin.active == RIGHT else "Right"
        return [Span(f"{side} waits at {show_count(twin.follower.world.generation, 7)}", styles.note)]
    if shown.differences is None:
        return [Span("Too large to compare" if twin.in_step else "Comparing…", styles.note)]
    if not (count := shown.differences.population):
        return [Span("No difference", styles.faint)]
    swatch = [Span(*palette.difference_swatch)] * (twin.leader.colouring is not Colouring.CHANGES)
    return [*swatch, Span(f" {show_count(count, 7)} differ{'s' * (count == 1)}", styles.strong)]
