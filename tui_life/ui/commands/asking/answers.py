"""Run to the end, follow and export: each asks the analysis on another thread, and shows the answer."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from tui_life import analysis
from tui_life.analysis import Budget, Ending, OutOfBudget
from tui_life.analysis.budget import Runner
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.camera.camera import Subject
from tui_life.explorer.exports.run_table import TableExport
from tui_life.explorer.reports import verdicts
from tui_life.explorer.reports.following import SightedShip, nearest_ship
from tui_life.explorer.saving import file_stem
from tui_life.explorer.time.history import Change
from tui_life.text import counted
from tui_life.ui.commands.context import Context
from tui_life.ui.work.jobs import Job

if TYPE_CHECKING:
    from tui_life.explorer.exports.picture_export import Export

T = TypeVar("T")


def analyse(context: Context, title: str, question: Callable[[Budget], T], then: Callable[[T], object]) -> None:
    """Put a question to the analysis on another thread, with a progress bar, and a budget that Esc ends."""

    def task(job: Job) -> T:
        def report(generations: int) -> None:
            job.report(None, counted(generations, "generation"))

        try:
            return question(Budget(stop=lambda: job.stopped, progress=report))
        except OutOfBudget:
            raise UserError("There is too much here to tell in time; select a part") from None

    context.jobs.work(title, task, then)


def run_to_end(context: Context) -> None:
    """The two sides of a twin go to the later of their ends."""
    machine, twin = context.explorer.time, context.workspace.front.twin
    machine.stop()
    sides = [machine, *([twin.follower.time] if twin else [])]
    runs = [(side.world, side.timeline) for side in sides]
    if all(timeline.start.extent is None for _, timeline in runs):
        raise UserError("The world is empty")
    names = context.pane.index_names()

    def end_of(world: World, start: World, budget: Budget) -> tuple[Ending, str]:
        endless = replace(budget, generations=None, seconds=None)
        ending = analysis.settle(world, endless)
        if ending.settled and ending.generations == 0 and world is not start:
            ending = analysis.settle(start, endless)
        return ending, verdicts.ending(ending, start, budget, names.wait_briefly())

    def arrive(answers: list[tuple[Ending, str]]) -> None:
        if any(side.timeline is not timeline for side, (_, timeline) in zip(sides, runs, strict=True)):
            return
        ends = [(side, ending) for side, (ending, _) in zip(sides, answers, strict=True) if ending.settled]
        for side, ending in ends:
            side.timeline.marks[ending.world.generation] = ending.kind
        if ends:
            side, last = max(ends, key=lambda end: end[1].world.generation)
            machine.stop()
            if side is machine:
                machine.place(last.world, Change.JUMP)
            else:
                machine.go_to(max(last.world.generation, machine.first))
        headings = ("This side: ", "The other side: ") if twin else ("",)
        context.say(*(heading + verdict for heading, (_, verdict) in zip(headings, answers, strict=True)))

    analyse(context, "Running to the end", lambda budget: [end_of(now, run.start, budget) for now, run in runs], arrive)


def follow(context: Context) -> None:
    explorer, camera = context.explorer, context.explorer.camera
    if camera.subject is Subject.SHIP:
        camera.release()
        context.say("No longer following")
        return
    world, timeline = explorer.world, explorer.time.timeline
    cursor, seen, reach = camera.cursor, camera.view.cells, context.reach

    def lock_on(ship: SightedShip | None) -> None:
        if ship is None:
            raise UserError("Found no spaceship to follow; put the cursor on one")
        if explorer.time.timeline is timeline:
            ship.follow_with(camera, explorer.world)  # play has gone on while it was looked for
            context.say(f"Following the {ship.name}, {ship.motion.speed}; {context.key_for('follow')} lets go")

    analyse(
        context, "Looking for a spaceship", lambda budget: nearest_ship(world, cursor, reach, seen, budget), lock_on
    )


async def export(context: Context, kind: str) -> None:
    from tui_life.ui.screens.files.export import GRAPH, ExportDialog  # which brings in Pillow

    explorer, graph = context.explorer, kind == GRAPH
    selected, timeline = None if graph else explorer.selected, explorer.time.timeline
    world = explorer.world if selected is None else selected
    if (timeline.start if graph else world).extent is None:
        raise UserError(
            f"There are no cells to {'count' if graph else 'draw'}{' in the selection' * (selected is not None)}"
        )
    other_start = twin.follower.time.timeline.start if (twin := context.workspace.front.twin) else None
    stem, run_length = file_stem(explorer.document.name), timeline.end - timeline.start.generation

    def write(job: "Export | TableExport") -> None:
        def task(budget: Budget) -> str:
            budget = replace(budget, seconds=None)
            if isinstance(job, TableExport):
                return job.write(timeline.start, Runner(budget), other_start)
            return job.write(world, budget)

        analyse(context, "Exporting", task, lambda summary: context.say(f"Wrote {job.path}: {summary}"))

    dark = context.preferences.theme.dark
    await context.ask(ExportDialog(stem, selected is not None, dark, run_length, kind), write)
