"""The rows that say what the colours mean: the rule's states, which can be picked to draw in, and the colouring's."""

from collections.abc import Iterable

from rich.cells import cell_len

from tui_life.render.colourings import Colouring
from tui_life.render.scene import Scene
from tui_life.rules import Rule
from tui_life.text.shortening import shortened
from tui_life.ui.bars.bar import Span, width_of
from tui_life.ui.keymap import Keymap
from tui_life.ui.themes import Palette

_AROUND_A_NAME = 4  # columns: the swatch, and the brackets that mark the chosen state
_PAGE_BUTTONS = 6


def state_strip(rule: Rule, chosen: int, keymap: Keymap, palette: Palette, width: int) -> list[Span]:
    """Nothing under a rule of two states.

    The names have their numbers if there is room. If even the bare names do not fit, they are shown a page at
    a time.
    """
    if rule.states <= 2:
        return []
    styles = palette.bars
    spans = [Span(f" {keymap.commands['next-state'].key} ", styles.knob, "next-state")]
    room = width - width_of(spans)
    names = dict(enumerate(rule.family.state_names[1:], start=1))
    numbered = {state: _numbered(state, name) for state, name in names.items()}
    if _fit_with_gaps(numbered, room):
        names = numbered
    elif _width_of(names.values()) > room:
        room -= _PAGE_BUTTONS
        pages = _pages(numbered, room)
        page = next((number for number, each in enumerate(pages) if chosen in each), 0)
        previous_page = pages[page - 1]
        next_page = pages[(page + 1) % len(pages)]
        spans.append(Span(" ◀ ", styles.elapsed, "next-state", min(previous_page)))
        spans.append(Span(" ▶ ", styles.elapsed, "next-state", min(next_page)))
        names = pages[page]
    gap = " " if _fit_with_gaps(names, room) else ""
    for state, name in names.items():
        spans.append(Span(*palette.state_swatch(rule, state), "next-state", state))
        if state == chosen:
            spans.append(Span(f"[{name}]{gap}", styles.knob, "next-state", state))
        else:
            spans.append(Span(f" {name} {gap}", styles.caption, "next-state", state))
    return [*spans, Span("", styles.caption)]


def colour_legend(scene: Scene, palette: Palette, width: int) -> list[Span]:
    """Nothing while the colours need no explaining. Any colouring but the plain one has a button that ends it."""
    styles = palette.bars
    spans = []
    for swatches, meaning in palette.legend(scene.colouring, scene.world.rule, scene.view):
        spans += [
            Span(" ", styles.caption),
            *(Span(*swatch) for swatch in swatches),
            Span(f" {meaning} ", styles.caption),
        ]
    if scene.colouring is Colouring.PLAIN:
        return spans
    way_out = Span(f" Colour: {scene.colouring} × ", styles.note, "colour-plain")
    if width_of([*spans, way_out]) > width:  # as beside a panel; the colours still show, without their words
        spans = [span for span in spans if span.style is not styles.caption]
    return [*spans, way_out]


def _width_of(names: Iterable[str]) -> int:
    return sum(cell_len(name) + _AROUND_A_NAME for name in names)


def _fit_with_gaps(names: dict[int, str], room: int) -> bool:
    return _width_of(names.values()) + len(names) <= room


def _pages(names: dict[int, str], room: int) -> list[dict[int, str]]:
    """A name is cut short only if it is too long for a page of its own."""
    pages: list[dict[int, str]] = []
    left = 0
    for state, name in names.items():
        needed = _width_of([name]) + 1
        if needed > left:
            pages.append({})
            left = room
        pages[-1][state] = shortened(name, max(room - _AROUND_A_NAME, 2))
        left -= needed
    return pages


def _numbered(state: int, name: str) -> str:
    return name if str(state) in name.split() else f"{state} {name}"
