"""A dialog that picks from a list, narrowed as the user types. The command palette is one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_life.text import near_matches
from tui_life.ui.screens.dialogs.dialog import CANCEL, ListDialog
from tui_life.ui.widgets.field import TextField
from tui_life.ui.widgets.links import Link
from tui_life.ui.widgets.rows import Rows, RowText

T = TypeVar("T")


@dataclass(frozen=True)
class Option(Generic[T]):
    value: T
    title: str
    aside: str = ""  # shown on the right
    available: bool = True
    names: Sequence[str] = ()  # what else it is called, the most usual first
    also: str = ""  # further words that find it


def matching(options: Sequence[Option[T]], typed: str) -> list[Option[T]]:
    """Those in which every typed word begins a word, the best names first; failing any, those that come close."""
    query = typed.strip().casefold()
    if not query:
        return list(options)

    def holds_every_word(option: Option[T]) -> bool:
        text = " ".join((option.title, option.aside, *option.names, option.also)).casefold()
        return all(re.search(rf"(?<!\w){re.escape(word)}", text) for word in query.split())

    def rank(option: Option[T]) -> tuple[bool, ...]:
        """Each part decides only among options that the parts before it leave equal. False comes first."""
        title = option.title.casefold()
        is_name = query in option.names
        return (
            not (is_name and option.available),
            not is_name,
            not title.startswith(query),
            not option.available,
            query not in title,
        )

    found = sorted(filter(holds_every_word, options), key=rank)
    if found:
        return found
    titles = [option.title for option in options]
    return [options[index] for index in near_matches(query, titles)]


class ListPicker(ListDialog[T, Option[T]]):
    DEFAULT_CSS = """
    ListPicker {
        .dialog { width: 70; height: 90%; max-height: 34; }
        TextField { margin: 0 1 1 1; }
        Rows { height: 1fr; }
        Rows > .rows--remark { color: $text-accent; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "move('down')", show=False)]

    def __init__(
        self,
        title: str,
        options: Sequence[Option[T]],
        current: T | None = None,
        try_out: Callable[[T], object] = lambda _: None,
    ) -> None:
        """The list opens at `current`. `try_out` is given each value that the user comes to."""
        rows = Rows[Option[T]](lambda each: RowText(each.title, each.aside, not each.available), one_click=True)
        field = TextField(placeholder="Type to search")
        super().__init__(title, field, rows, Link("choose", "accept", "Enter"), CANCEL)
        self._options = options
        self._try_out = try_out
        self._first = next((index for index, each in enumerate(options) if each.value == current), 0)

    def contents(self) -> ComposeResult:
        yield from (self.field, self.rows)

    def list_rows(self) -> None:
        typed = self.field.value
        self.rows.show(matching(self._options, typed), 0 if typed.strip() else self._first)
        self.row_changed()

    def row_changed(self) -> None:
        option = self.rows.current
        if option and self.is_active:
            self._try_out(option.value)

    def accept(self) -> None:
        if option := self.rows.current:
            self.answer(option.value)
