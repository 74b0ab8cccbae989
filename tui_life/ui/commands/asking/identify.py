"""Says what a pattern is, in a sentence beside its picture. The same command again opens the details."""

from dataclasses import dataclass, replace
from functools import partial

from tui_life import analysis
from tui_life.analysis import Budget, Identity, Kind
from tui_life.engine import World
from tui_life.explorer.reports.identity_words import Fact, facts, sentence
from tui_life.ui.commands.asking.answers import analyse
from tui_life.ui.commands.context import Context
from tui_life.ui.commands.editing.clipboard import copy_text
from tui_life.ui.screens.identity_details import IdentityDetails
from tui_life.ui.widgets.notice import Illustration
from tui_life.ui.widgets.preview import Preview

_TALLEST_PICTURE = 8  # rows


@dataclass(frozen=True)
class _Answer:
    cells: World
    found: Identity
    remarks: list[str]


def identify(context: Context) -> None:
    """The selection, or else the object at the cursor, or else the world."""
    explorer = context.explorer
    world, cursor, reach = explorer.world, explorer.camera.cursor, context.reach
    if (selected := explorer.selected) is not None:
        _identify_all_of(context, "identify", selected, "The selection")
        return
    names = context.pane.index_names()

    def question(budget: Budget) -> _Answer:
        pointed_at = analysis.identify_at(world, cursor, budget, within=reach)
        cells, found = pointed_at or (world, analysis.identify(world, budget))
        return _Answer(cells, *names.named(found, cells, budget))

    def show(answer: _Answer) -> None:
        lines, area = [sentence(answer.found, world.generation), *answer.remarks], None
        if answer.cells.population != world.population:
            lines.append(f"That is one object. For the whole world, press {context.key_for('identify-world')}.")
            area = answer.cells.bounds if explorer.world is world else None
        context.pane.point_out(area, *lines)
        _illustrate(context, "identify", answer)

    analyse(context, "Identifying", question, show)


def identify_world(context: Context) -> None:
    _identify_all_of(context, "identify-world", context.explorer.world, "This world")


def _identify_all_of(context: Context, command_id: str, cells: World, subject: str) -> None:
    names = context.pane.index_names()

    def question(budget: Budget) -> _Answer:
        return _Answer(cells, *names.named(analysis.identify(cells, budget), cells, budget))

    def show(answer: _Answer) -> None:
        context.pane.point_out(None, sentence(answer.found, cells.generation, subject), *answer.remarks)
        _illustrate(context, command_id, answer)

    analyse(context, "Identifying", question, show)


def _illustrate(context: Context, command_id: str, answer: _Answer) -> None:
    if (extent := answer.cells.extent) is None or answer.found.kind is Kind.EMPTY:
        return
    picture = Preview(context.window.palette)
    picture.show(answer.cells)
    picture.styles.max_height = min(extent.height + 2, _TALLEST_PICTURE)
    button = replace(context.pane.keymap.commands[command_id], short="Details")
    context.window.illustrate(Illustration(picture, button, partial(_show_details, context, answer.found)))


async def _show_details(context: Context, found: Identity) -> None:
    def copy(fact: Fact) -> None:
        copy_text(context, fact.text, f'"{fact.label}"')

    await context.ask(IdentityDetails(facts(found)), copy)
