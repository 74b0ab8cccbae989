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
from tui_life.ui.themes import BarStyles, Palette

_SHORTEST_TITLE = 10
_LONGEST_TITLE = 28
_AROUND_A_TITLE = 5  # columns
_AROUND_A_RULE = 3
_NEW_TAB_BUTTON = 3
_PAGE_BUTTONS = 6
_IN_FRONT = Style(bold=True, underline=True)  # a filled title would look like an open menu


def tab_bar(workspace: Workspace, keymap: Keymap, styles: BarStyles, width: int) -> list[Span]:
    """Titles are cut to fit. Tabs too many for the row are shown a page at a time.

    A tab is as wide in front as behind, so that the second click of a double click never lands on its `×`.
    """
    tabs = workspace.tabs
    front = workspace.tabs.index(workspace.front)
    if len(tabs) < 2:
        return []
    names = tab_names(workspace)
    longest = _longest_title(list(map(cell_len, names)), width - _NEW_TAB_BUTTON)
    places = range(len(tabs))
    spans = []
    if longest is None:
        longest = _SHORTEST_TITLE
        room = width - _NEW_TAB_BUTTON - _PAGE_BUTTONS
        tabs_to_a_page = max(room // (longest + _AROUND_A_TITLE), 1)
        first_shown = front - front % tabs_to_a_page
        places = places[first_shown : first_shown + tabs_to_a_page]
        for arrow, beyond in ((" ◀ ", places[0] - 1), (" ▶ ", places[-1] + 1)):
            spans.append(Span(arrow, styles.key, "choose-tab", beyond % len(tabs)))
    for place in places:
        edited = "*" if tabs[place].unsaved else " "
        title = f" {shortened(names[place], longest)}{edited} "
        if place == front:
            spans += [Span(title, styles.note + _IN_FRONT), Span("× ", styles.note, "close-tab")]
        else:
            spans += [Span(title, styles.text, "choose-tab", place), Span("│ ", styles.faint)]
    spans.append(Span(" + ", styles.strong, "new-tab"))
    previous = keymap.commands["previous-tab"]
    following = keymap.commands["next-tab"]
    keys = button(previous, "Previous tab", styles) + button(following, "Next tab", styles)
    return at_both_ends(spans, keys if width_of(spans + keys) <= width else [], styles.text, width)


def tab_names(workspace: Workspace) -> list[str]:
    """Titles that are the same get a number, in front, where it is not cut off."""
    titles = [printable(tab.title) for tab in workspace.tabs]
    totals = Counter(titles)
    seen = Counter[str]()
    names = []
    for title in titles:
        seen[title] += 1
        names.append(f"{seen[title]}: {title}" if totals[title] > 1 else title)
    return names


def _longest_title(lengths: list[int], room: int) -> int | None:
    """The length to cut titles to, or None if even the shortest leaves no room for all."""
    for longest in range(_LONGEST_TITLE, _SHORTEST_TITLE - 1, -1):
        if sum(min(length, longest) + _AROUND_A_TITLE for length in lengths) <= room:
            return longest
    return None


def twin_bar(twin: Twin | None, keymap: Keymap, palette: Palette, width: int) -> list[Span]:
    """The rule and population of each side, and how many cells differ, which is also the legend of their colour."""
    if twin is None:
        return []
    styles = palette.bars
    shown = twin.shown
    half = side_width(width)
    close = Span(" × ", styles.strong, "twin")
    right_end = [*_differences(twin, palette), close]
    right = _side(twin, RIGHT, shown.worlds[RIGHT], right_end, styles, width - half - 1)
    hint = [
        Span(f" {keymap.commands['other-side'].key}", styles.note, "other-side"),
        Span(" Other side ", styles.faint, "other-side"),
    ]
    return [*_side(twin, LEFT, shown.worlds[LEFT], hint, styles, half), Span("│", styles.faint), *right]


def _side(twin: Twin, side: int, world: World, end: list[Span], styles: BarStyles, width: int) -> list[Span]:
    """The side that is being worked on has a mark, besides its colour. A click on the other side goes there."""
    rule = printable(str(world.rule))
    population = [Span(f" Pop {show_count(world.population, 7)} ", styles.faint)]
    if width_of(population + end) + _AROUND_A_RULE + min(len(rule), _SHORTEST_TITLE) > width:
        population = []
    rule = shortened(rule, max(width - width_of(population + end) - _AROUND_A_RULE, 1))
    if side == twin.active:
        return at_both_ends([Span(f"▶ {rule} ", styles.main_button, "rule"), *population], end, styles.text, width)
    spans = at_both_ends([Span(f"  {rule} ", styles.text), *population], end, styles.text, width)
    return [span if span.command else span._replace(command="other-side") for span in spans]


def _differences(twin: Twin, palette: Palette) -> list[Span]:
    styles = palette.bars
    shown = twin.shown
    if twin.in_step and shown.worlds[LEFT].generation != shown.worlds[RIGHT].generation:
        side = "Left" if twin.active == RIGHT else "Right"
        return [Span(f"{side} waits at {show_count(twin.follower.world.generation, 7)}", styles.note)]
    if shown.differences is None:
        return [Span("Too large to compare" if twin.in_step else "Comparing…", styles.note)]
    count = shown.differences.population
    if not count:
        return [Span("No difference", styles.faint)]
    swatch = [] if twin.leader.colouring is Colouring.CHANGES else [Span(*palette.difference_swatch)]
    verb = "differs" if count == 1 else "differ"
    return [*swatch, Span(f" {show_count(count, 7)} {verb}", styles.strong)]
