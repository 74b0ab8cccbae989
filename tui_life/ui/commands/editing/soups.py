"""Random soups: a new one at a key, or one of a given seed."""

from functools import partial

from tui_life.engine import World
from tui_life.explorer.editing.soup_recipe import MadeSoup, SoupOrder, new_seed, usual_size
from tui_life.formats import Pattern
from tui_life.ui.commands.context import Context

_SECONDS_TO_NOTE_A_SEED = 20


def soup(context: Context, seed: str = "") -> None:
    """Fill the selection, or else the view."""
    editor, document = context.explorer.editor, context.explorer.document
    area = editor.soup_area()
    made = MadeSoup.fitting(editor.soup_recipe, seed or new_seed(), area.width, area.height)

    def fill(cells: World) -> None:
        if context.explorer.document is document:  # and no other world was opened meanwhile
            editor.fill(area, cells)
            _announce(context, made)

    context.jobs.work("Making a soup", lambda _: made.recipe.make(area, made.seed), fill)


async def choose_soup(context: Context) -> None:
    from tui_life.ui.screens.soup_form import SoupForm

    explorer = context.explorer
    editor, rule = explorer.editor, explorer.world.rule

    def make(order: SoupOrder) -> None:
        editor.soup_recipe = order.recipe
        if order.size is None:
            soup(context, order.seed)
            return
        # It is a world of its own, as any other cells would make it run differently for each user.
        made = MadeSoup.fitting(order.recipe, order.seed or new_seed(), *order.size)
        context.jobs.work("Making a soup", lambda _: made.pattern(rule), partial(show, made))

    def show(made: MadeSoup, pattern: Pattern) -> None:
        explorer.open(pattern, unsaved=True)
        _announce(context, made)

    await context.ask(SoupForm(editor.soup_recipe, editor.last_soup, usual_size(rule), bool(editor.selection)), make)


def _announce(context: Context, made: MadeSoup) -> None:
    context.explorer.editor.last_soup = made
    hint = f"{context.key_for('soup-recipe')} takes a seed, to make the same soup anywhere"
    context.window.say(f"Soup: {made}", hint, seconds=_SECONDS_TO_NOTE_A_SEED)
