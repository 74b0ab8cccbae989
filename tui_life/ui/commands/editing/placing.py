"""Commands for the piece in hand. While there is one, they take their keys from other commands."""

from functools import partial
from math import ceil

from tui_life.explorer.editing.piece import HeldPiece, PasteMode
from tui_life.explorer.editing.state_changes import losses
from tui_life.explorer.explorer import Explorer
from tui_life.formats import Pattern
from tui_life.text import capitalised, counted
from tui_life.ui.commands.command import PLACING, Command
from tui_life.ui.commands.context import Context
from tui_life.ui.keymap import Group

_MODES = {
    PasteMode.OR: "Adding (OR): the piece is added to what is there",
    PasteMode.COPY: "Replacing (COPY): the piece replaces everything in its box",
    PasteMode.XOR: "Toggling (XOR): the piece toggles the cells under it",
    PasteMode.AND: "Masking (AND): in the piece's box, only the cells under the piece stay",
}


def place(context: Context, what: Pattern | HeldPiece) -> None:
    """Put a pattern in the user's hand, as a ghost."""
    editor, world = context.explorer.editor, context.explorer.world
    piece = what if isinstance(what, HeldPiece) else editor.piece_of(what)
    editor.hold(piece)
    _uncover(context.explorer)
    notes = [*(what.notes if isinstance(what, Pattern) else ()), *editor.rule_notes(piece)]
    if world.extent and losses(piece.cells, world.rule):
        notes.append(f"in a new tab ({context.key_for('new-tab')}) it would be pasted whole")
    hint = f"Move it by arrows or mouse; {context.key_for('drop')} or a click drops it"
    context.say(capitalised("; ".join(notes)) or hint)


def _uncover(explorer: Explorer) -> None:
    """Scroll a pattern that is all in view out from under the rows that come with a piece in hand.

    They are the first, with its buttons, and the last, with its outcome.
    """
    view, extent = explorer.camera.view, explorer.world.extent
    if not extent or not view.shows(extent):
        return
    top = view.character_of((extent.x, extent.y))[1]
    bottom = view.character_of((extent.x, extent.bottom - 1))[1]
    cells_in_a_row = ceil(view.position_at(0, 1)[1] - view.position_at(0, 0)[1])
    if top == 0:
        explorer.camera.look(view.moved(0, -cells_in_a_row))
    elif top > 1 and bottom == view.rows - 1:
        explorer.camera.look(view.moved(0, cells_in_a_row))


def drop(context: Context) -> None:
    editor = context.explorer.editor
    if missed := editor.drop():
        context.say(f"Dropped, but for {counted(missed, 'cell')} outside the grid")
    elif editor.piece:
        context.say(f"Dropped. Move it and drop another, or press {context.key_for('cancel')} to finish")


def next_mode(context: Context) -> None:
    editor = context.explorer.editor
    editor.paste_mode = editor.paste_mode.following
    context.say(_MODES[editor.paste_mode])


_command = partial(Command, group=Group.PLACING, when=PLACING)

COMMANDS = (
    _command("drop", "Drop the piece", drop, ("enter",), short="Drop"),
    _command("paste-mode", "Next paste mode: add, replace, toggle, mask", next_mode, ("M",), short="Mode"),
)
