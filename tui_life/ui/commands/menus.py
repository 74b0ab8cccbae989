"""The three ways of finding a command: the menu bar, the menu of a right click, and the palette."""

from collections.abc import Iterable

from tui_life.geometry import Rect
from tui_life.ui.bars.menu_bar import MENU_COLUMNS
from tui_life.ui.commands.context import Context
from tui_life.ui.keymap import MENUS, Group, key_name
from tui_life.ui.screens.dialogs.list_picker import ListPicker, Option
from tui_life.ui.screens.dialogs.menu import Menu, MenuItem, MenuScreen

_WHILE_PLACING = (
    ("drop", "rotate", "mirror", "shift", "paste-mode"),
    ("phase", "phase-back", "phase-by"),
    ("collide", "cancel"),
)
_IN_THE_SELECTION = (
    ("identify", "find", "copy", "cut", "move", "clear", "soup"),
    ("rotate", "mirror", "flip"),
    ("paste",),
)
_ON_AN_OBJECT = (("identify", "explain", "follow", "find", "pick-up"), ("paste", "select"), ("zoom-in", "fit"))
_IN_EMPTY_SPACE = (("library", "soup", "paste"), ("explain", "select"), ("zoom-in", "fit"))


async def open_menu(context: Context) -> None:
    grouped = context.pane.keymap.grouped()
    if not context.explorer.editor.piece:
        grouped[Group.PLACING] = []
    menus = [
        Menu(title, MENU_COLUMNS[title], 0, _items(context, ([each.id for each in grouped[group]] for group in groups)))
        for title, groups in MENUS.items()
    ]
    await context.ask(MenuScreen(menus, context.choice or 0, context.pane.keymap), context.window.run_later)


async def open_menu_here(context: Context) -> None:
    column, row = context.window.place_on_screen(context.explorer.camera.cursor)
    menu = Menu("", column + 2, row, _items(context, _what_applies(context)))
    await context.ask(MenuScreen([menu], 0, context.pane.keymap), context.window.run_later)


async def open_palette(context: Context) -> None:
    window, groups = context.window, context.pane.keymap.grouped().values()
    options = [
        Option(
            each.id,
            each.title,
            "  ".join(map(key_name, each.keys)),
            window.is_available(each.id),
            names=(each.id, *each.words.split()),
            also=each.group,
        )
        for group in groups
        for each in group
        if each.id != "palette"
    ]
    await context.ask(ListPicker("Commands", options), window.run_later)


def _what_applies(context: Context) -> Iterable[Iterable[str]]:
    explorer = context.explorer
    editor, cursor = explorer.editor, explorer.camera.cursor
    if editor.piece:
        return _WHILE_PLACING
    if editor.selection and cursor in editor.selection:
        return _IN_THE_SELECTION
    return _ON_AN_OBJECT if explorer.world.within(Rect(*cursor, 1, 1).grown(context.reach)) else _IN_EMPTY_SPACE


def _items(context: Context, sections: Iterable[Iterable[str]]) -> list[MenuItem | None]:
    items: list[MenuItem | None] = []
    for section in filter(None, sections):
        labels = [context.pane.keymap.commands[command] for command in section]
        items += [
            None,
            *(MenuItem(each.id, each.title, each.key, context.window.is_available(each.id)) for each in labels),
        ]
    return items[1:]
