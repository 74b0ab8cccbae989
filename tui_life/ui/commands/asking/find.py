"""Commands that find a piece in the world, visit its occurrences and replace them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.editing.piece import HeldPiece, NamedPiece
from tui_life.explorer.time.history import Change
from tui_life.geometry import Rect
from tui_life.library import Entry
from tui_life.text import capitalised, counted
from tui_life.ui.commands.command import Command, Condition
from tui_life.ui.commands.context import Context
from tui_life.ui.commands.editing.clipboard import clipboard_reader
from tui_life.ui.keymap import Group

if TYPE_CHECKING:
    from tui_life.analysis import Budget
    from tui_life.explorer.reports.finding import Found

T = TypeVar("T")

_AT_THE_CURSOR = "The object at the cursor"
_CLIPBOARD = "The clipboard"
_NOTHING = "Nothing: delete them"
_SECONDS_FOR_THE_OBJECT = 2.0

SEARCHING = Condition(lambda context: context.pane.finding.last, "No search is open; {find} finds a piece")


def find(context: Context) -> None:
    explorer = context.explorer
    explorer.time.stop()
    selected = explorer.selected
    if selected is not None and not explorer.editor.piece:
        _search(context, lambda _: NamedPiece("The selection", selected))
        return
    world = explorer.world
    cursor = explorer.camera.cursor
    reach = context.reach

    def at_the_cursor(budget: "Budget") -> NamedPiece:
        from tui_life.analysis import identify_at

        found = identify_at(world, cursor, replace(budget, seconds=_SECONDS_FOR_THE_OBJECT), within=reach)
        if found is None:
            raise UserError("There is no object at the cursor")
        cells, identity = found
        return NamedPiece(capitalised(identity.name or "The object"), cells)

    def chosen(choice: Entry | str) -> None:
        _search(context, at_the_cursor if choice == _AT_THE_CURSOR else _fetcher(context, choice))

    cells_near = world.within(Rect(*cursor, 1, 1).grown(reach))
    _choose(context, "Find", [_AT_THE_CURSOR, _CLIPBOARD] if cells_near else [_CLIPBOARD], chosen)


def visit(by: int, context: Context) -> None:
    def go(found: "Found") -> None:
        search = context.pane.finding
        search.visit = found.visit(context.explorer.camera, search.visit, by)
        context.say(found.describe(search.visit))

    _with_some_found(context, go)


def replace_all(context: Context) -> None:
    def ask(found: "Found") -> None:
        title = f"Replace {counted(found.count, 'occurrence', 20)} by"
        _choose(context, title, [_CLIPBOARD, _NOTHING], partial(_replace, context, found))

    _with_some_found(context, ask)


def _replace(context: Context, found: "Found", choice: Entry | str) -> None:
    explorer = context.explorer
    world = found.occurrences.world
    fetch = None if choice == _NOTHING else _fetcher(context, choice)

    def replaced(budget: "Budget") -> tuple[World, list[str]]:
        if fetch is None:
            return found.occurrences.replaced(None, budget), []
        return found.replaced_by(fetch(budget), budget)

    def apply(answer: tuple[World, list[str]]) -> None:
        new_world, notes = answer
        if explorer.world is not world:
            raise UserError("The world changed meanwhile, so nothing was replaced")
        explorer.editor.apply(new_world, Change.REPLACEMENT)
        if explorer.world is world:
            raise UserError("That is what is there already")
        context.pane.finding.close()
        verb = "Deleted" if choice == _NOTHING else "Replaced"
        how_many = counted(found.count, "occurrence", 20)
        context.say(f"{verb} {how_many}; {context.key_for('undo')} takes it back", *notes)

    _work(context, "Replacing", replaced, apply)


def _fetcher(context: Context, choice: Entry | str) -> Callable[["Budget"], NamedPiece]:
    """For a worker to call. It opens a pattern of the library, or else reads the clipboard."""
    read = clipboard_reader(context)
    own = context.workspace.clipboard
    rule = context.explorer.world.rule
    folders = context.rule_folders

    def fetch(_: "Budget") -> NamedPiece:
        name = choice.name if isinstance(choice, Entry) else choice
        pattern = choice.load(folders) if isinstance(choice, Entry) else read()
        if pattern is not None:
            return NamedPiece(name, HeldPiece.of(pattern, rule).cells, from_the_world=False)
        if own is None:
            raise UserError("There is no pattern on the clipboard")
        return NamedPiece(name, own.cells)

    return fetch


def _search(context: Context, piece: Callable[["Budget"], NamedPiece]) -> None:
    world = context.explorer.world

    def search(budget: "Budget") -> "Found":
        from tui_life.explorer.reports.finding import Found

        return Found.of(piece(budget), world, budget)

    def show(found: "Found") -> None:
        context.explorer.editor.select(None)  # whose tint would hide the first mark
        context.pane.finding.show(found)
        context.say(found.scope)

    _work(context, "Searching", search, show)


def _with_some_found(context: Context, then: Callable[["Found"], None]) -> None:
    """Goes on once the search is up to date with the world."""
    search = context.pane.finding
    context.explorer.time.stop()

    def go_on(found: "Found") -> None:
        if found is not search.current and search.last:
            search.show(found)
        if not found.count:
            raise UserError("None was found")
        if search.current:  # and the world has not changed again meanwhile
            then(found)

    if search.current:
        go_on(search.current)
    elif search.last:
        _work(context, "Searching", partial(search.last.again_in, context.explorer.world), go_on)


def _choose(context: Context, title: str, first: list[str], then: Callable[[Entry | str], None]) -> None:
    from tui_life.ui.screens.files.piece_picker import PiecePicker

    context.ask(PiecePicker(title, first, context.jobs, context.preferences.settings.collections), then)


def _work(context: Context, title: str, task: Callable[["Budget"], T], then: Callable[[T], object]) -> None:
    """A search has no limit of time, as Esc stops it."""
    context.analyse(title, lambda budget: task(replace(budget, seconds=None)), then)


_command = partial(Command, group=Group.FIND, when=SEARCHING)

COMMANDS = (
    Command(
        "find",
        "Find the selection or a pattern",
        find,
        ("*", "ctrl+f"),
        Group.FIND,
        keywords="search locate every where",
    ),
    _command("find-next", "Go to the next one found", partial(visit, 1), (")",), keywords="visit"),
    _command("find-previous", "Go to the previous one found", partial(visit, -1), ("(",), keywords="visit"),
    _command(
        "replace",
        "Replace or delete all that were found",
        replace_all,
        ("ctrl+r",),
        keywords="substitute remove",
    ),
    _command("find-close", "Close the find bar", lambda context: context.pane.finding.close()),
)
