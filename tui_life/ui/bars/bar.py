"""A single row of styled spans, some of which ask for a command when clicked, and the ways to lay one out."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_life.text.shortening import shortened
from tui_life.ui.keymap import CommandLabel, RunCommand
from tui_life.ui.themes import BarStyles

_SHORTEST_HEADING = 6
_KEYS_THAT_READ_AS_WORDS = ("A", "a", "I")


class Span(NamedTuple):
    text: str
    style: Style
    command: str | None = None
    choice: int | None = None


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def button(command: CommandLabel, label: str, styles: BarStyles) -> list[Span]:
    """A label with its command's key in front of it, or after it where the two would read as a phrase."""
    text = Span(f" {label} ", styles.button, command.id)
    if command.key in _KEYS_THAT_READ_AS_WORDS:
        return [text, Span(f"({command.key}) ", styles.key, command.id)]
    return [Span(f" {command.key}".rstrip(), styles.key, command.id), text]


def main_button(command: CommandLabel, label: str, styles: BarStyles) -> list[Span]:
    """The button that the user most likely wants next."""
    text = "".join(span.text for span in button(command, label, styles))
    return [Span(text, styles.main_button, command.id)]


def those_that_fit(buttons: Iterable[list[Span]], room: int) -> list[list[Span]]:
    """Each button is taken in turn, if there is still room for it."""
    taken = []
    for each in buttons:
        if width_of(each) <= room:
            taken.append(each)
            room -= width_of(each)
    return taken


def joined(buttons: Iterable[list[Span]]) -> list[Span]:
    return [span for each in buttons for span in each]


def at_both_ends(left: list[Span], right: list[Span], between: Style, width: int) -> list[Span]:
    gap = " " * (width - width_of(left + right))
    return [*left, Span(gap, between), *right]


def heading_and_buttons(heading: str, buttons: list[list[Span]], styles: BarStyles, width: int) -> list[Span]:
    """The first row of a panel. On a narrow screen the heading is cut short, and then the first buttons go."""
    while len(buttons) > 1 and width_of(joined(buttons)) + _SHORTEST_HEADING > width:
        buttons = buttons[1:]
    room = max(width - width_of(joined(buttons)), 2)
    title = Span(f" {shortened(heading, room - 1)}", styles.strong)
    return at_both_ends([title], joined(buttons), styles.text, width)


class Bar(Widget):
    DEFAULT_CSS = "Bar { width: 100%; height: 1; display: none; }"

    def __init__(self) -> None:
        super().__init__()
        self._spans: list[Span] = []

    @property
    def text(self) -> str:
        return "".join(span.text for span in self._spans)

    def show(self, spans: list[Span]) -> None:
        """The last span's style fills the rest of the row. With no spans the bar takes no room."""
        if spans != self._spans:
            self._spans = spans
            self.display = bool(spans)
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        filler = self._spans[-1].style if self._spans else self.rich_style
        strip = Strip(Segment(span.text, span.style) for span in self._spans)
        return [strip.crop_extend(crop.x, crop.right, filler)] * crop.height

    def on_click(self, event: events.Click) -> None:
        right = 0
        for span in self._spans:
            right += cell_len(span.text)
            if event.x < right:
                if span.command:
                    self.post_message(RunCommand(span.command, span.choice))
                return


class CornerBar(Bar):
    """Lies in the top right corner of its container, and is only as wide as what it shows."""

    DEFAULT_CSS = "CornerBar { dock: right; }"

    def show(self, spans: list[Span]) -> None:
        if spans != self._spans:
            self.styles.width = width_of(spans)
        super().show(spans)
