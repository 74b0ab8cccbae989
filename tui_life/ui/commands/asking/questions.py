"""The questions that need no file of their own, as Identify and Find do.

They run to the end, follow a spaceship, search soups, and open the panels that report on a world.
"""

from typing import TYPE_CHECKING

from tui_life.errors import UserError
from tui_life.explorer.camera.camera import Subject
from tui_life.ui.commands.command import Command, panel_is_open
from tui_life.ui.commands.context import Context
from tui_life.ui.keymap import Group

if TYPE_CHECKING:
    from tui_life.analysis import Budget


def run_to_end(context: Context) -> None:
    from tui_life.explorer.reports.run_to_end import EndOfSide, RunToEnd

    twin = context.workspace.front.twin
    run = RunToEnd(context.explorer.time, twin.follower.time if twin else None)
    names = context.pane.index_names()

    def arrive(ends: list[EndOfSide]) -> None:
        if lines := run.arrive(ends):
            context.say(*lines)

    context.analyse("Running to the end", lambda budget: run.work_out(budget, names), arrive)


def follow(context: Context) -> None:
    from tui_life.explorer.camera.following import SightedShip, nearest_ship

    explorer = context.explorer
    camera = explorer.camera
    if camera.subject is Subject.SHIP:
        camera.release()
        context.say("No longer following")
        return
    world = explorer.world
    timeline = explorer.time.timeline
    cursor = camera.cursor
    seen = camera.view.cells
    reach = context.reach

    def look(budget: "Budget") -> SightedShip | None:
        return nearest_ship(world, cursor, reach, seen, budget)

    def lock_on(ship: SightedShip | None) -> None:
        if ship is None:
            raise UserError("Found no spaceship to follow; put the cursor on one")
        if explorer.time.timeline is timeline:
            ship.follow_with(camera, explorer.world)  # play has gone on while it was looked for
            context.say(f"Following the {ship.name}, {ship.motion.speed}; {context.key_for('follow')} lets go")

    context.analyse("Looking for a spaceship", look, lock_on)


async def explain(context: Context) -> None:
    from tui_life.ui.panels.explainer import Explainer

    await context.window.toggle_panel(Explainer)


async def census(context: Context) -> None:
    from tui_life.ui.panels.census import CensusPanel

    await context.window.toggle_panel(CensusPanel)


async def graph(context: Context) -> None:
    from tui_life.ui.panels.graph import Graph

    await context.window.toggle_panel(Graph)


async def search_soups(context: Context) -> None:
    from tui_life.explorer.reports.soup_finds import SoupSearch
    from tui_life.ui.screens.soup_search import ChosenFind, SearchScreen

    searches = context.workspace.searches
    rule = context.explorer.world.rule
    names = context.pane.index_names()

    def search_for(symmetry: str) -> SoupSearch:
        """The one that was used last is listed last."""
        key = rule, symmetry
        searches[key] = searches.pop(key) if key in searches else SoupSearch(rule, symmetry, names)
        return searches[key]

    def show(chosen: ChosenFind) -> None:
        there = context.window.open_in_tab(chosen.pattern)
        follow = f"{there.key_for('follow')} follows it; " if chosen.is_a_ship else ""
        there.say(f"{follow}{there.key_for('search')} goes on with the search")

    symmetries_used = [symmetry for searched_rule, symmetry in searches if searched_rule == rule]
    latest = search_for(symmetries_used[-1] if symmetries_used else "C1")
    await context.ask(SearchScreen(context.jobs, context.window.palette, latest, search_for), show)


COMMANDS = (
    Command(
        "explain",
        "Explain the cell under the cursor",
        explain,
        ("E",),
        Group.ASK,
        keywords="why neighbours neighbors",
        is_on=panel_is_open("explain"),
    ),
    Command(
        "census",
        "Census: count the objects",
        census,
        ("C",),
        Group.ASK,
        keywords="statistics",
        is_on=panel_is_open("census"),
    ),
    Command(
        "search",
        "Search soups for spaceships and rare objects",
        search_soups,
        ("@",),
        Group.ASK,
        keywords="discover random apgsearch catagolue",
    ),
    Command(
        "end",
        "Run to the end: until it settles",
        run_to_end,
        ("e",),
        Group.TIME,
        keywords="finish lifespan",
    ),
    Command("follow", "Follow the nearest spaceship", follow, ("t",), Group.VIEW, keywords="track"),
    Command(
        "graph",
        "Population graph",
        graph,
        ("Y",),
        Group.VIEW,
        keywords="chart plot",
        is_on=panel_is_open("graph"),
    ),
)
