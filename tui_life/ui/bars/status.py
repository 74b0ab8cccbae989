"""The status line: name, generation, population and speed, and other figures while they matter."""

from rich.cells import cell_len

from tui_life.explorer.explorer import Explorer
from tui_life.explorer.time.player import Player
from tui_life.geometry import Cell
from tui_life.rules import LIFE
from tui_life.text import printable, show_count
from tui_life.text.shortening import shortened
from tui_life.ui.bars.bar import Span, at_both_ends, width_of
from tui_life.ui.themes import BarStyles

_SHORTEST_NAME = 18
_LONGEST_NAME = 48
_LONGEST_RULE = 26
_LARGEST_STEP_IN_FULL = 1024  # a larger one is shown as a power of two
_GAP = "  "


def describe_speed(player: Player) -> str:
    """Generations a second, or once that passes the frame rate, generations a frame."""
    if player.unit > 1:
        return f"{player.rate} × {show_count(player.step, 7)} gen/s"
    if player.exponent == 0:
        return f"{player.rate} gen/s"
    if player.step <= _LARGEST_STEP_IN_FULL:
        return f"{player.step:,} gen/frame"
    return f"2^{player.exponent} gen/frame"


def signed(number: int, width: int) -> str:
    text = str(abs(number)) if abs(number) < 10**width else show_count(abs(number), width)
    return f"-{text}" if number < 0 else text


def describe_cell(cell: Cell, digits: int = 15) -> str:
    return f"({signed(cell[0], digits)}, {signed(cell[1], digits)})"


def status_line(explorer: Explorer, note: str, styles: BarStyles, width: int) -> list[Span]:
    """Where room is short the name is cut first, and then the least needed figures go."""
    world = explorer.world
    digits = 27 if width >= 140 else 13
    counts = [
        Span(f"{_GAP}Gen ", styles.faint),
        Span(show_count(world.generation, digits), styles.strong),
        Span(f"{_GAP}Pop ", styles.faint),
        Span(show_count(world.population, digits), styles.strong),
        Span(_GAP + note if note else "", styles.note),
    ]
    figures = _figures(explorer, digits, styles)
    name = shortened(printable(explorer.document.name), _LONGEST_NAME)
    inner_width = width - 2  # as there is a space at each end
    least_for_name = min(cell_len(name), _SHORTEST_NAME)
    while figures and width_of(counts + figures) + least_for_name > inner_width:
        del figures[0]
    room = inner_width - width_of(counts + figures)
    edited = "*" if explorer.unsaved else ""
    name = shortened(name, max(room - len(edited), 1))
    left = [Span(f" {name}{edited}", styles.strong), *counts]
    return at_both_ends(left, [*figures, Span(" ", styles.text)], styles.text, width)


def _figures(explorer: Explorer, digits: int, styles: BarStyles) -> list[Span]:
    """Those that matter just now, the least needed first. The rule is last, as it is a button and must not move."""
    camera = explorer.camera
    player = explorer.time.player
    rule = explorer.world.rule
    figures = []
    if not camera.is_automatic:
        figures.append(Span(_GAP + camera.view.describe(), styles.faint))
    if not (player.playing and camera.is_automatic):
        figures.append(Span(_GAP + describe_cell(camera.cursor, digits // 2 + 1), styles.faint))
    figures.append(Span(_GAP + describe_speed(player), styles.faint))
    if rule != LIFE:
        figures.append(Span(_GAP + shortened(str(rule), _LONGEST_RULE), styles.text, "rule"))
    return figures
