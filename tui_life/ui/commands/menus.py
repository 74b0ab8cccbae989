"""The three ways of finding a command: the menu bar, the menu of a right click, and the palette."""

from tui_life.geometry import Rect
from tui_life.ui import menu_layout
from tui_life.ui.bars.menu_bar import MENU_COLUMNS
from tui_life.ui.commands.context import Context
from tui_life.ui.menu_layout import ALWAYS_LISTED, MENU_BAR, MenuSections
from tui_life.ui.screens.dialogs.list_picker import ListPicker, Option
from tui_life.ui.screens.dialogs.menu import Menu, MenuItem, MenuScreen

_ROW_UNDER_MORE = 2


async def open_menu(context: Context) -> None:
    menus = [Menu(title, MENU_COLUMNS[title], 0, _items(context, sections)) for title, sections in MENU_BAR.items()]
    await context.ask(MenuScreen(menus, context.choice or 0, context.pane.keymap), context.window.run_later)


async def open_menu_here(context: Context) -> None:
    """The More button over a selection gives its own column as the choice, and has the menu drop from there."""
    if context.choice is None:
        column, row = context.window.place_on_screen(context.explorer.camera.cursor)
        menu = Menu("", column + 2, row, _items(context, _what_applies(context)))
    else:
        sections = menu_layout.WHILE_PLACING if context.explorer.editor.piece else menu_layout.IN_THE_SELECTION
        menu = Menu("", context.choice, _ROW_UNDER_MORE, _items(context, sections))
    await context.ask(MenuScreen([menu], 0, context.pane.keymap), context.window.run_later)


async def open_palette(context: Context) -> None:
    options = []
    for group, commands in context.pane.keymap.grouped().items():
        for command in commands:
            if command.id != "palette":
                is_available = context.window.is_available(command.id)
                names = (command.id, *command.keywords.split())
                options.append(Option(command.id, command.title, command.key, is_available, names=names, also=group))
    await context.ask(ListPicker("Commands", options), context.window.run_later)


def _what_applies(context: Context) -> MenuSections:
    explorer = context.explorer
    editor = explorer.editor
    cursor = explorer.camera.cursor
    if editor.piece:
        return menu_layout.WHILE_PLACING
    if editor.selection and cursor in editor.selection:
        return menu_layout.IN_THE_SELECTION
    if explorer.world.within(Rect(*cursor, 1, 1).grown(context.reach)):
        return menu_layout.ON_AN_OBJECT
    return menu_layout.IN_EMPTY_SPACE


def _items(context: Context, sections: MenuSections) -> list[MenuItem | None]:
    """The items that apply now, with a dividing line between sections."""
    window = context.window
    commands = context.pane.keymap.commands
    items: list[MenuItem | None] = []
    for section in sections:
        listed = [
            MenuItem(command, name, commands[command].key, window.is_available(command), window.is_on(command))
            for command, name in section.items()
            if command in ALWAYS_LISTED or window.is_available(command)
        ]
        if items and listed:
            items.append(None)
        items += listed
    return items
