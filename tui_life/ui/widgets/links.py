"""A run of words to click: the keys at the foot of a dialog, its tabs, or a choice in a form."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

T = TypeVar("T")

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


class Switcher(Links, Generic[T], can_focus=True):
    """Its options stand in a row, and one of them is chosen, by a click or, while it has the focus, by the arrows.

    One that can have the focus is a field, and marks its choice with a dot. One that cannot is a row of tabs.
    """

    DEFAULT_CSS = "Switcher { width: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "turn(-1)"), Binding("right,space", "turn(1)")]

    class Changed(Message):
        """The user has chosen an option."""

    def __init__(
        self, options: Sequence[T], value: T | None = None, title: Callable[[T], str] = str, *, can_focus: bool = True
    ) -> None:
        super().__init__()
        self.options = options
        self._title = title
        self.can_focus = can_focus
        self.value = options[0] if value is None else value

    @property
    def value(self) -> T:
        """Setting it shows the options anew, and posts no message."""
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        self._value = value
        look = Look.CHOICE if self.can_focus else Look.TAB
        self.show([Link(self._title(each), "", look=look, current=each == value) for each in self.options])

    def action_turn(self, by: int) -> None:
        self.follow((self.options.index(self.value) + by) % len(self.options))

    def follow(self, index: int) -> None:
        self.value = self.options[index]
        self.screen.post_message(self.Changed())  # straight there, so that it comes before the next key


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
