"""Goes back to the world as it was last drawn or opened, across any changes of rule since."""

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.editing.state_changes import under_rule
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.time.history import Change
from tui_life.rules import Rule

_NOT_A_START = (Change.RULE, Change.RESET, Change.METADATA, Change.RUN, Change.STEPS, Change.JUMP, Change.SCRUB)


def first_world(explorer: Explorer) -> World:
    """The soup or the drawing that the run began with, however often its rule has changed since."""
    done = explorer.time.history.done
    starts = (step for step in reversed(done) if step.change not in _NOT_A_START)
    return next(starts, done[0]).timeline.start


def rule_changed_in_mid_run(explorer: Explorer) -> bool:
    """Whether the timeline begins at a change of rule, later than the drawing."""
    return first_world(explorer).generation < explorer.time.timeline.start.generation


def start_again(explorer: Explorer, rule: Rule, change: Change = Change.RULE) -> None:
    """Raises UserError if the first world does not fit the rule's grid."""
    machine = explorer.time
    world = machine.with_room(lambda: under_rule(first_world(explorer), rule))
    machine.edit(world, change)
    is_out_of_view = world.extent and not explorer.camera.view.shows(world.extent)
    if rule.grid or is_out_of_view:
        explorer.editor.select(None)
        explorer.camera.fit(world)


def reset_across_rules(explorer: Explorer) -> None:
    """Bring the drawing back, paused. The present rule stays, unless its grid is too small for the drawing."""
    explorer.time.stop()
    try:
        start_again(explorer, explorer.world.rule, Change.RESET)
    except UserError:
        start_again(explorer, first_world(explorer).rule, Change.RESET)
