"""A choice among a few words: a field of a form, or the tabs of a dialog."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.message import Message

from tui_life.ui.widgets.links import Link, Links, Look

T = TypeVar("T")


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
