"""Puts the end of a run into a line for the screen."""

from dataclasses import replace

from tui_life.analysis import Budget, Ending, Kind, census
from tui_life.analysis.budget import Runner, as_far_as_possible
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.species import Tally, ranked
from tui_life.analysis.settling.bystanders import bystanders
from tui_life.analysis.settling.growth import Growth
from tui_life.engine import World
from tui_life.explorer.reports.collection_names import CollectionNames
from tui_life.explorer.reports.ending_note import behaviour
from tui_life.explorer.reports.plurals import so_many
from tui_life.rules import Rule
from tui_life.text import capitalised, show_count

_LONGEST_LABEL = 30  # characters
_MOST_KINDS_NAMED = 8
_SECONDS_TO_COUNT_REMAINS = 1.5  # enough for a small object of a wide rule, which is stepped in Python


def ending(end: Ending, start: World, budget: Budget, names: CollectionNames | None = None) -> str:
    """How a run from `start` that had no limit but memory ended, and what it left, if that is quickly counted."""
    budget = replace(budget, seconds=_SECONDS_TO_COUNT_REMAINS)
    if end.growth is not None:
        verdict = str(end).capitalize()
        beside = _bystanders(end.growth, budget, names)
        return f"{verdict}. Beside it: {beside}" if beside else verdict
    if not end.settled:
        return capitalised(str(end))
    if end.kind is Kind.DIES:
        return f"Died at generation {show_count(end.world.generation, 20)}"
    verdict = _how_it_settled(end, start)
    remains = _remains(end, budget, names)
    return f"{verdict}: {remains}" if remains else verdict


def _how_it_settled(end: Ending, start: World) -> str:
    motion = None if end.remains is None else end.remains.motion
    if end.world.generation == start.generation:
        return f"{behaviour(motion)} from the start" if motion is not None else "Settled from the start"
    generation = f"generation {show_count(end.world.generation, 20)}"
    return f"{behaviour(motion)} from {generation}" if motion is not None else f"Settled at {generation}"


def _remains(end: Ending, budget: Budget, names: CollectionNames | None) -> str:
    with as_far_as_possible():
        rows = census(end.world, budget, ending=end)
        if all(row.species for row in rows):
            counts = tuple((row.species, row.count) for row in rows if row.species)
            return _commonest(counts, end.world.rule, budget, names)
    return ""


def _bystanders(growth: Growth, budget: Budget, names: CollectionNames | None) -> str:
    rule = growth.world.rule
    with as_far_as_possible():
        finder = ObjectFinder(rule, Runner(budget))
        return _commonest(ranked(bystanders(growth, finder)), rule, budget, names)
    return ""


def _commonest(counts: Tally, rule: Rule, budget: Budget, names: CollectionNames | None) -> str:
    shown = counts[:_MOST_KINDS_NAMED]
    if names:
        shown = names.named_tally(shown, rule, budget)
    listed = ", ".join(so_many(count, species, _LONGEST_LABEL) for species, count in shown)
    return f"{listed} and more" if len(counts) > len(shown) else listed
