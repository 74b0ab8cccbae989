"""Starts a run again under another rule, so that rules can be compared on the same cells."""

from tui_life.engine import World
from tui_life.explorer.editing.states import under_rule
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.time.change import Change
from tui_life.rules import Rule

_NOT_A_START = (Change.RULE, Change.RUN, Change.STEPS, Change.JUMP, Change.SCRUB)


def first_world(explorer: Explorer) -> World:
    """The soup or the drawing that the run began with, however often its rule has changed since."""
    history = explorer.time.history
    done = history.steps[: len(history.steps) - len(history.undone)]
    return next((step for step in reversed(done) if step.change not in _NOT_A_START), done[0]).timeline.start


def start_again(explorer: Explorer, rule: Rule) -> None:
    """Raises UserError if the first world does not fit the rule's grid."""
    machine = explorer.time
    world = machine.with_room(lambda: under_rule(first_world(explorer), rule))
    machine.edit(world, Change.RULE)
    if rule.grid or (world.extent and not explorer.camera.view.shows(world.extent)):
        explorer.editor.select(None)
        explorer.camera.fit(world)
