"""Commands that choose how cells are coloured."""

from functools import partial

from tui_life.render.colourings import Colouring
from tui_life.ui.commands.command import Command
from tui_life.ui.commands.context import Context
from tui_life.ui.keymap import Group

_LEGENDS = {
    Colouring.PLAIN: "Colouring: plain",
    Colouring.AGE: "Colouring: age. A cell's colour says how long it has lived, and dead ones leave a fading trail",
    Colouring.CHANGES: "Colouring: changes. Each cell shows what the next generation will do to it",
    Colouring.DENSITY: "Colouring: density. Zoomed out, crowded places glow",
}


def use_colouring(colouring: Colouring, context: Context) -> None:
    context.explorer.colouring = colouring
    context.say(_LEGENDS[colouring])
    context.preferences.file.write(colouring=colouring.value)


def next_colouring(context: Context) -> None:
    use_colouring(context.explorer.colouring.following, context)


def _choosing(colouring: Colouring, title: str) -> Command:
    return Command(
        f"colour-{colouring}",
        title,
        partial(use_colouring, colouring),
        group=Group.VIEW,
        is_on=lambda context: context.explorer.colouring is colouring,
    )


COMMANDS = (
    Command(
        "colouring",
        "Next colouring: plain, age, changes, density",
        next_colouring,
        ("c",),
        Group.VIEW,
        words="color colour colors heat trails",
    ),
    _choosing(Colouring.PLAIN, "Plain colour"),
    _choosing(Colouring.AGE, "Colour cells by their age"),
    _choosing(Colouring.CHANGES, "Colour cells by what happens to them next"),
    _choosing(Colouring.DENSITY, "Colour places by how crowded they are"),
)
