"""The command that tries every placement of the piece in hand."""

from typing import TYPE_CHECKING

from tui_life.errors import UserError
from tui_life.ui.commands.command import PLACING, Command
from tui_life.ui.commands.context import Context
from tui_life.ui.keymap import Group

if TYPE_CHECKING:
    from tui_life.analysis import Outcome, Way


async def collide(context: Context) -> None:
    from tui_life.ui.screens.sweep import SweepScreen  # the analysis would delay the first frame

    explorer, piece = context.explorer, context.explorer.editor.piece
    assert piece is not None
    explorer.time.stop()
    rest, area = piece.surroundings(explorer.world), explorer.editor.target_area
    if not rest.occupied:
        raise UserError("There is nothing for the piece to meet; drop it once, and then try again")

    def place(chosen: "tuple[Outcome, Way]") -> None:
        outcome, way = chosen
        explorer.editor.drop_as(way.piece)
        context.say(f"Placed: {outcome.told_of(way)}. {context.key_for('play')} plays it")

    title = f"Every way to meet the {'selection' if area else 'world'}"
    target, cells = rest.within(area) if area else rest, piece.suited_to(rest).cells
    near = explorer.camera.cursor
    await context.ask(SweepScreen(title, target, cells, near, context.jobs, context.window.palette), place)


COMMANDS = (
    Command(
        "collide",
        "Try every placement",
        collide,
        ("!",),
        Group.PLACING,
        PLACING,
        words="collide collisions crash synthesis outcomes sweep aim reaction",
    ),
)
