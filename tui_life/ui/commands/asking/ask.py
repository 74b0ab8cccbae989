"""Commands that ask questions about the world. The analysis is imported on first use, to keep the start quick."""

from functools import partial

from tui_life.ui.commands.command import Command, panel_is_open
from tui_life.ui.commands.context import Context
from tui_life.ui.keymap import Group


def identify(context: Context) -> None:
    from tui_life.ui.commands.asking import identify

    identify.identify(context)


def identify_world(context: Context) -> None:
    from tui_life.ui.commands.asking import identify

    identify.identify_world(context)


def run_to_end(context: Context) -> None:
    from tui_life.ui.commands.asking import answers

    answers.run_to_end(context)


def follow(context: Context) -> None:
    from tui_life.ui.commands.asking import answers

    answers.follow(context)


async def explain(context: Context) -> None:
    from tui_life.ui.panels.explainer import Explainer

    await context.window.toggle_panel(Explainer)


async def census(context: Context) -> None:
    from tui_life.ui.panels.census import CensusPanel

    await context.window.toggle_panel(CensusPanel)


async def graph(context: Context) -> None:
    from tui_life.ui.panels.graph import Graph

    await context.window.toggle_panel(Graph)


async def export(kind: str, context: Context) -> None:
    from tui_life.ui.commands.asking import answers

    await answers.export(context, kind)


async def search_soups(context: Context) -> None:
    from tui_life.explorer.reports.soup_finds import SoupSearch
    from tui_life.ui.screens.soup_search import ChosenFind, SearchScreen

    searches, rule = context.workspace.searches, context.explorer.world.rule
    names = context.pane.index_names().names

    def search_for(symmetry: str) -> SoupSearch:
        """The one that was used last is listed last."""
        key = rule, symmetry
        searches[key] = searches.pop(key) if key in searches else SoupSearch(rule, symmetry, names)
        return searches[key]

    def show(chosen: ChosenFind) -> None:
        there = context.window.open_in_tab(chosen.pattern)
        follow = f"{there.key_for('follow')} follows it; " if chosen.is_a_ship else ""
        there.say(f"{follow}{there.key_for('search')} goes on with the search")

    latest = search_for(next((symmetry for each, symmetry in reversed(searches) if each == rule), "C1"))
    await context.ask(SearchScreen(context.jobs, context.window.palette, latest, search_for), show)


COMMANDS = (
    Command(
        "identify",
        "Identify the object or selection",
        identify,
        ("i",),
        Group.ASK,
        short="Identify",
        words="what name period details apgcode heat mod volatility",
    ),
    Command("identify-world", "Identify the whole world", identify_world, ("I",), Group.ASK),
    Command(
        "explain",
        "Explain the cell under the cursor",
        explain,
        ("E",),
        Group.ASK,
        words="why neighbours neighbors",
        is_on=panel_is_open("explain"),
    ),
    Command(
        "census",
        "Census: count the objects",
        census,
        ("C",),
        Group.ASK,
        words="statistics",
        is_on=panel_is_open("census"),
    ),
    Command(
        "search",
        "Search soups for spaceships and rare objects",
        search_soups,
        ("@",),
        Group.ASK,
        words="discover random apgsearch catagolue",
    ),
    Command("end", "Run to the end: until it settles", run_to_end, ("e",), Group.TIME, words="finish lifespan"),
    Command("follow", "Follow the nearest spaceship", follow, ("t",), Group.VIEW, words="track"),
    Command("graph", "Population graph", graph, ("Y",), Group.VIEW, words="chart plot", is_on=panel_is_open("graph")),
    Command(
        "export",
        "Export a picture, filmstrip, worksheet or GIF",
        partial(export, "picture"),
        ("P",),
        Group.FILES,
        words="image png screenshot print slide",
    ),
    Command(
        "export-graph",
        "Export the population graph",
        partial(export, "graph"),
        (),
        Group.FILES,
        words="csv spreadsheet table excel",
    ),
)
