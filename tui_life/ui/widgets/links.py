"""A run of words to click, such as the keys at the foot of a dialog."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

MUTED = "$foreground 58%"


class Look(Enum):
    """Only what acts when it is clicked may look like a button, so a choice or a tab is never filled with colour."""

    BUTTON = auto()
    CHOICE = auto()
    TAB = auto()


class Link(NamedTuple):
    title: str
    action: str
    """The screen's action that a click runs, if any."""
    key: str = ""
    look: Look = Look.BUTTON
    current: bool = False  # of a choice or a tab


class Links(Widget):
    """Takes as many rows as it needs, and never breaks a link across two."""

    DEFAULT_CSS = "Links { height: auto; text-wrap: nowrap; }"

    def __init__(self, links: Sequence[Link] = ()) -> None:
        super().__init__()
        self._links = links

    def show(self, links: Sequence[Link]) -> None:
        if links != self._links:
            height = len(self._rows(self.size.width))
            self._links = links
            self.refresh(layout=height != len(self._rows(self.size.width)))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        lines = [Content("").join(map(_drawn, row)) for row in self._rows(self.size.width)]
        return Content("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        rows = self._rows(self.size.width)
        if not 0 <= event.y < len(rows):
            return
        links_above = sum(map(len, rows[: event.y]))
        right = 0
        for index, link in enumerate(rows[event.y], start=links_above):
            right += _width(link)
            if event.x < right:
                self.follow(index)
                return

    def follow(self, index: int) -> None:
        if action := self._links[index].action:
            self.screen.call_next(self.screen.run_action, action)

    def _rows(self, width: int) -> list[list[Link]]:
        rows: list[list[Link]] = [[]]
        for link in self._links:
            if rows[-1] and sum(map(_width, [*rows[-1], link])) > width:
                rows.append([])
            rows[-1].append(link)
        return rows


def _width(link: Link) -> int:
    return _drawn(link).cell_length


def _drawn(link: Link) -> Content:
    if link.look is Look.CHOICE:
        if link.current:
            return Content.assemble((" ● ", "$primary"), (link.title, "bold"), " ")
        return Content.styled(f" ◦ {link.title} ", "$foreground-muted")
    if link.look is Look.TAB:
        style = "bold underline $primary" if link.current else "$foreground-muted"
        return Content.assemble(" ", (link.title, style), " ")
    if link.key == "Enter" and link.action:  # the dialog's main button
        return Content.styled(f" {link.key} {link.title} ", "bold reverse $primary")
    return Content.assemble((f" {link.key}".rstrip(), "bold $text-accent"), f" {link.title} ")
