"""Commands that find, open and save patterns."""

from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tui_life.explorer.explorer import Explorer
from tui_life.formats import Pattern, PatternError, load, loads
from tui_life.library import Collection, shipped
from tui_life.library.entries import File
from tui_life.library.paths import shown
from tui_life.rules import LIFE
from tui_life.storage.catalogue import StoredAutosave
from tui_life.storage.recent_files import remember
from tui_life.storage.session import SessionSnapshot
from tui_life.text import capitalised, printable
from tui_life.ui.commands.command import SELECTED, Command
from tui_life.ui.commands.context import Context
from tui_life.ui.commands.editing.placing import place
from tui_life.ui.commands.editing.rule import read_pattern
from tui_life.ui.keymap import Group

if TYPE_CHECKING:
    from tui_life.ui.screens.files.library import ChosenEntry

# The screens are imported as they are needed, to keep them out of the time to the first frame.


def browse(context: Context, adding: Path | None = None) -> Awaitable[None]:
    from tui_life.explorer.reports.recent import recent_entries
    from tui_life.ui.screens.files.library import LibraryBrowser

    recent = partial(recent_entries, context.workspace.autosave, context.explorer.document)
    return context.ask(
        LibraryBrowser(context.jobs, context.preferences, context.window.palette, recent, adding),
        partial(_take, context),
    )


async def choose_file(context: Context) -> None:
    from tui_life.ui.screens.files.file_picker import OpenPicker

    opened = context.explorer.document.path
    picker = OpenPicker(opened.absolute().parent if opened else None, partial(_open_text, context))
    await context.ask(picker, lambda path: _open_file(context, path, picker.in_new_tab))


async def save_as(context: Context) -> None:
    from tui_life.explorer import saving
    from tui_life.ui.commands.save import Save

    await Save(context, saving.plans(context.explorer)).ask_where()


async def save_again(context: Context) -> None:
    from tui_life.explorer import saving
    from tui_life.ui.commands.save import Save

    await Save(context, saving.plans(context.explorer)).to_own_file()


async def save_selection(context: Context) -> None:
    from tui_life.explorer import saving
    from tui_life.ui.commands.save import Save

    await Save(context, [saving.selection_plan(context.explorer)]).ask_where()


async def read_comments(context: Context) -> None:
    from tui_life.ui.screens.files.comments import Comments

    document = context.explorer.document
    place = f"File: {shown(document.path.absolute())}" if document.path else ""
    await context.ask(Comments(printable(document.name), document.pattern, place), lambda _: edit_words(context))


def edit_words(context: Context) -> Awaitable[None]:
    from tui_life.ui.screens.files.words_form import WordsForm

    explorer = context.explorer

    def keep_draft(name: str, author: str, comments: str) -> None:
        with context.pane.changing():
            explorer.edit_metadata(name, author, comments, continuing=True)

    return context.ask(WordsForm(explorer.document.pattern, keep_draft), lambda words: explorer.edit_metadata(*words))


def new(context: Context) -> None:
    context.explorer.new()
    key, rule = context.key_for, context.explorer.world.rule
    hint = f"Click or press {key('toggle')} to draw, then {key('play')} to play"
    kept = f"The rule is still {rule}, not plain Life; {key('rule')} changes it"
    context.say(f"{hint}. {key('undo')} brings the old world back", *[kept] * (rule != LIFE))


def _take(context: Context, taken: "ChosenEntry") -> None:
    entry, title = taken.entry, f"Opening {taken.entry.name}"
    if taken.to_place:
        context.jobs.work(title, lambda _: entry.load(context.preferences.rule_folders), partial(place, context))
    elif isinstance(stored := entry.source, StoredAutosave):
        context.jobs.work(
            title, lambda _: context.workspace.autosave.reopen(stored), partial(_restore, context, taken.in_new_tab)
        )
    elif isinstance(entry.source, File) and all(entry.source != each.source for each in shipped()):
        _open_file(context, Path(entry.source.path), taken.in_new_tab)
    else:
        context.jobs.work(
            title, lambda _: entry.load(context.preferences.rule_folders), partial(_open, context, taken.in_new_tab)
        )


def _restore(context: Context, in_new_tab: bool, session: SessionSnapshot) -> None:
    if in_new_tab:
        context.workspace.add(Explorer.resuming(session))
    else:
        context.workspace.restore(context.explorer, session)


def _open(
    context: Context, in_new_tab: bool, pattern: Pattern, path: Path | None = None, *, pasted: bool = False
) -> None:
    replaces_work = not in_new_tab and context.explorer.unsaved
    if in_new_tab:
        context.window.open_in_tab(pattern, path)
    else:
        context.explorer.open(pattern, path, unsaved=pasted)
    notes = [capitalised("; ".join(pattern.notes))] if pattern.notes else []
    if replaces_work:
        opened = f"Opened {context.explorer.document.name}. {context.key_for('undo')} brings your own cells back"
        context.say(*notes, opened, offer="undo")
    elif notes:
        context.say(*notes)


def _open_text(context: Context, text: str) -> None:
    with context.pane.changing():
        read = partial(loads, text, "paste", context.rule_folders)
        read_pattern(context, "Opening the paste", read, partial(_open, context, False, pasted=True))


def _open_file(context: Context, path: Path, in_new_tab: bool) -> None:
    def read() -> Pattern | None:
        try:
            pattern = load(path, context.preferences.rule_folders)
        except PatternError:
            if path.suffix.lower() == ".zip" and len(Collection.at(path).entries()) > 1:
                return None
            raise
        remember(path)
        return pattern

    def show(pattern: Pattern | None) -> None:
        if pattern:
            _open(context, in_new_tab, pattern, path)
        else:  # a zip of several patterns becomes a shelf
            browse(context, adding=path.resolve())

    read_pattern(context, f"Opening {printable(path.name)}", read, show)


COMMANDS = (
    Command("new", "New empty world", new, ("n",), Group.FILES, words="blank"),
    Command(
        "library",
        "Browse the library",
        browse,
        ("/",),
        Group.FILES,
        short="Library",
        words="examples patterns gallery presets search recent",
    ),
    Command("open", "Open a file", choose_file, ("o",), Group.FILES, short="Open", words="load import read"),
    Command("save", "Save as", save_as, ("w",), Group.FILES, short="Save", words="write store download"),
    Command("save-again", "Save to the same file", save_again, ("ctrl+s",), Group.FILES, words="write"),
    Command("save-selection", "Save only the selection", save_selection, ("W",), Group.FILES, SELECTED, "Save"),
    Command(
        "comments",
        "Read the pattern's comments",
        read_comments,
        ("#",),
        Group.FILES,
        short="Comments",
        words="about description info author",
    ),
    Command(
        "edit-words",
        "Edit the name, author and comments",
        edit_words,
        ("ctrl+e",),
        Group.FILES,
        words="rename title notes",
    ),
)
