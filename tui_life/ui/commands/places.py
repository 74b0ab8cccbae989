"""Commands that go to a place: by its coordinates, or by a bookmark."""

from functools import partial
from itertools import count

from tui_life.engine import MAX_LEVEL
from tui_life.errors import UserError
from tui_life.explorer.camera.bookmarks import Bookmarks
from tui_life.geometry import Cell
from tui_life.text import printable
from tui_life.text.counts import parse_pair
from tui_life.ui.bars.status import describe_cell
from tui_life.ui.commands.command import Command, Condition
from tui_life.ui.commands.context import Context
from tui_life.ui.keymap import Group
from tui_life.ui.screens.dialogs.list_picker import ListPicker, Option
from tui_life.ui.screens.dialogs.prompt import Prompt


def parse_cell(text: str) -> Cell:
    cell = parse_pair(text)
    if max(map(abs, cell)) >= 2 ** (MAX_LEVEL - 2):
        raise UserError(f"That is further than 2^{MAX_LEVEL - 2} cells")
    return cell


async def go_to_cell(context: Context) -> None:
    camera = context.explorer.camera
    hint = f"Now at {describe_cell(camera.cursor)}. x grows to the right and y downwards, as in 120, -45"
    await context.ask(Prompt("Go to x, y", hint, parse_cell), camera.centre)


async def add_bookmark(context: Context) -> None:
    bookmarks = Bookmarks(context.explorer)
    taken = bookmarks.all()
    names = (f"Place {number}" for number in count(1))
    offered = next(name for name in names if name not in taken)

    def add(name: str) -> None:
        bookmarks.add(name)
        context.say(f"Bookmarked. {context.key_for('bookmarks')} comes back here")

    hint = f"A name for {describe_cell(context.explorer.camera.cursor)}, at this zoom"
    await context.ask(Prompt("Bookmark", hint, lambda text: text.strip() or offered, offered), add)


async def choose_bookmark(context: Context, *, to_forget: bool = False) -> None:
    bookmarks = Bookmarks(context.explorer)
    options = []
    for name, (x, y, _zoom) in bookmarks.all().items():
        options.append(Option(name, printable(name), describe_cell((x, y))))
    if to_forget:
        await context.ask(ListPicker("Forget a bookmark", options), bookmarks.forget)
    else:
        await context.ask(ListPicker("Bookmarks", options), bookmarks.visit)


_BOOKMARKED = Condition(
    lambda context: Bookmarks(context.explorer).all(), "There are no bookmarks yet; {bookmark} makes one"
)
_command = partial(Command, group=Group.VIEW)

COMMANDS = (
    _command("go-to-cell", "Go to x, y", go_to_cell, ("G",), keywords="coordinates position"),
    _command("bookmark", "Bookmark this place", add_bookmark, ('"',), keywords="remember"),
    _command("bookmarks", "Go to a bookmark", choose_bookmark, ("'",), when=_BOOKMARKED),
    _command(
        "forget-bookmark",
        "Forget a bookmark",
        partial(choose_bookmark, to_forget=True),
        when=_BOOKMARKED,
    ),
)
