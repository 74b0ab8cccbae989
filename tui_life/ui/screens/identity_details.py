"""The dialog that lists all that is known of an identified pattern, and hands one fact over to be copied."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tui_life.explorer.reports.identity_words import Fact
from tui_life.text import capitalised, printable
from tui_life.text.shortening import padded, shortened
from tui_life.ui.screens.dialogs.dialog import CLOSE, Dialog
from tui_life.ui.widgets.links import MUTED, Link
from tui_life.ui.widgets.rows import MOVES, Rows, RowText

_LABEL_COLUMNS = 15
_LONGEST_IN_A_ROW = 54  # characters
_LONGEST_SHOWN = 280  # which fills the four lines under the meaning


class IdentityDetails(Dialog[Fact]):
    """Under the list stands what the current fact means, and its text if the row had to cut that short."""

    DEFAULT_CSS = """
    IdentityDetails {
        .dialog { width: 76; }
        Rows { max-height: 50vh; }
        #about { padding: 0 1; border-top: solid $panel; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [*MOVES, Binding("enter", "copy", show=False)]

    def __init__(self, facts: Sequence[Fact]) -> None:
        super().__init__("Details", Link("copy", "copy", "Enter"), Link("choose", "move('down')", "↑↓"), CLOSE)
        self._facts = facts
        self._rows = Rows[Fact](_row)
        self._about = Static(id="about")
        self._rows.styles.height = len(facts)
        self._about.styles.height = 6 if any(len(fact.text) > _LONGEST_IN_A_ROW for fact in facts) else 3

    def contents(self) -> ComposeResult:
        yield from (self._rows, self._about)

    def on_mount(self) -> None:
        labels = [fact.label for fact in self._facts]
        self._rows.show(self._facts, labels.index("apgcode") if "apgcode" in labels else 0)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        if fact := self._rows.current:
            lines = [Content.styled(fact.meaning, MUTED)] if fact.meaning else []
            if len(fact.text) > _LONGEST_IN_A_ROW:
                lines.append(Content(printable(shortened(fact.text, _LONGEST_SHOWN))))
            self._about.update(Content("\n").join(lines), layout=False)

    def on_rows_chosen(self) -> None:
        self.action_copy()

    def action_move(self, key: str) -> None:
        self._rows.move(key)

    def action_copy(self) -> None:
        self.answer(self._rows.current)


def _row(fact: Fact) -> RowText:
    label = padded(capitalised(fact.label), _LABEL_COLUMNS)
    return RowText(label + printable(shortened(fact.text, _LONGEST_IN_A_ROW)))
