"""The rule picker. Its text field holds the whole answer; the list and the grids only write into it."""

from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static
from textual.widgets.input import Selection

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.editing.rule_choice import GRIDS, in_words, must_move, offered_size
from tui_life.formats import RuleFolders
from tui_life.library.entries import words_of
from tui_life.rules import NAMED_RULES, Grid, NamedRule, Rule, RuleError
from tui_life.text import printable
from tui_life.ui.screens.dialogs.dialog import CANCEL, TAB_TURNS, ListDialog
from tui_life.ui.widgets.field import TextField
from tui_life.ui.widgets.links import Link, Switcher
from tui_life.ui.widgets.rows import Rows, RowText

_FIELD_WIDTH = 70
_LONGEST_NAME = max(len(rule.name) for rule in NAMED_RULES)
_WIDE = 96  # columns at which there is room for each named rule's notation


class RulePicker(ListDialog[Rule, NamedRule]):
    DEFAULT_CSS = """
    RulePicker {
        .dialog { width: 96; height: 90%; max-height: 36; }
        #verdict { height: 3; padding: 0 1; }
        Rows { height: 1fr; margin-top: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [*TAB_TURNS, Binding("ctrl+r", "start_again", show=False)]

    def __init__(self, world: World, folders: RuleFolders, first: World | None = None) -> None:
        """In mid-run, `first` is the world that the run began with, from which it can start again."""
        keys = [Link("use it", "accept", "Enter")]
        if first is not None:
            keys.append(Link("use it from the start", "start_again", "Ctrl+R"))
        keys += [Link("named rules", "move('down')", "↑↓"), Link("next grid", "turn(1)", "Tab"), CANCEL]
        field = TextField(str(world.rule), placeholder="A name, or a rule such as B36/S23")
        super().__init__("Rule", field, Rows[NamedRule](self._label), *keys)
        self._bounds = world.extent
        self._first = first
        self.starts_again = False
        self._parse = partial(folders.rule, known=world.rule)
        built_in = {words_of(rule.name) for rule in NAMED_RULES}
        files = [NamedRule(name, name, "A rule file") for name in folders.names() if words_of(name) not in built_in]
        self._named = [*NAMED_RULES, *files]
        self._verdict = Static(id="verdict")
        self._grids = Switcher(list(GRIDS), title=lambda kind: GRIDS[kind][0], can_focus=False)

    def contents(self) -> ComposeResult:
        yield from (self.field, self._verdict, self._grids, self.rows)

    def list_rows(self) -> None:
        body = self._body
        try:
            rule = self._parse(body)
            name = rule.name or str(rule)
            place = next((place for place, each in enumerate(self._named) if each.name == name), None)
            self.rows.show(self._named, place)
        except RuleError:  # it may be the beginning of a name
            words = words_of(body)
            begun = [each for each in self._named if words and f" {words}" in f" {words_of(each.name)}"]
            self.rows.show(begun or self._named, 0 if begun else None)
        self._grids.value = self._kind
        self._verdict.update(self._judged(), layout=False)

    def row_changed(self) -> None:
        if named := self.rows.current:
            self._write(named.text + self._suffix, 0, len(named.text))

    def on_switcher_changed(self) -> None:
        """Write the grid after the rule, with its size selected so that typing replaces it."""
        kind = self._grids.value
        self.catch_up()
        body = self.rows.current.text if self.rows.current else self._body
        grid = None
        with suppress(RuleError):
            grid = Grid.parse(self._suffix, 1)
        if kind:
            before_size = f"{body}:{kind}"
            text = before_size + offered_size(kind, self._bounds, grid)
            self._write(text, len(before_size), len(text))
        else:
            self._write(body, 0, len(body))

    def accept(self) -> None:
        with suppress(RuleError, UserError):  # the verdict already gives the cause
            rule = self._meant()
            must_move(self._bounds, rule.grid)
            self.answer(rule)

    def action_start_again(self) -> None:
        if self._first is None:
            return
        self.catch_up()
        try:
            rule = self._meant()
            must_move(self._first.extent, rule.grid)
        except RuleError:
            return  # the verdict already gives the cause
        except UserError as refusal:
            self._verdict.update(Content.styled(str(refusal), "$text-error"), layout=False)
            return
        self.starts_again = True
        self.answer(rule)

    @property
    def _body(self) -> str:
        """The text without its grid, which is the `_suffix` from the colon on."""
        return self.field.value.partition(":")[0]

    @property
    def _suffix(self) -> str:
        return self.field.value.removeprefix(self._body)

    @property
    def _kind(self) -> str:
        letter = self._suffix[1:].strip()[:1].upper()
        return letter if letter in GRIDS else ""

    def _label(self, rule: NamedRule) -> RowText:
        shows_notation = self.size.width >= _WIDE and rule.text != rule.name
        return RowText(f"{rule.name:<{_LONGEST_NAME}}  {rule.description}", rule.text if shows_notation else "")

    def _meant(self) -> Rule:
        """The rule typed, or the named one that the text is the beginning of."""
        named = self.rows.current
        is_narrowed = len(self.rows.items) < len(self._named)
        if named and is_narrowed:
            return self._parse(named.text + self._suffix)
        return self._parse(self.field.value)

    def _write(self, text: str, start: int, end: int) -> None:
        self.field.value = text
        self.field.selection = Selection(start, end)
        self.catch_up()

    def _judged(self) -> Content:
        if not self.field.value.strip():
            return Content("")
        try:
            rule = self._meant()
            moved = must_move(self._bounds, rule.grid)
        except RuleError as error:
            pointer = ""
            if error.position is not None and len(self.field.value) < _FIELD_WIDTH:
                pointer = " " * error.position + "^\n"
            return Content.styled(pointer + printable(str(error)), "$text-error")
        except UserError as refusal:
            way_out = "Make the grid larger, or first clear the world or crop the pattern"
            return Content.assemble((str(refusal), "$text-error"), "\n", (way_out, "$foreground-muted"))
        behaviour, grid = in_words(rule)
        note = "\nThe cells will be moved to the middle of the grid" if moved else ""
        return Content.assemble(behaviour, "\n", (grid, "$foreground-muted"), (note, "$text-accent"))
