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
    if end.growth is not None:
        beside = _bystanders(end.growth, replace(budget, seconds=_SECONDS_TO_COUNT_REMAINS), names)
        return ". Beside it: ".join(filter(None, (str(end).capitalize(), beside)))
    if not end.settled:
        return capitalised(str(end))
    generation = show_count(end.world.generation, 20)
    if end.kind is Kind.DIES:
        return f"Died at generation {generation}"
    from_start = end.world.generation == start.generation
    motion = end.remains.motion if end.remains is not None else None
    if motion is None:
        verdict = "Settled from the start" if from_start else f"Settled at generation {generation}"
    else:
        verdict = f"{behaviour(motion)} from {'the start' if from_start else f'generation {generation}'}"
    return ": ".join(filter(None, (verdict, _remains(end, replace(budget, seconds=_SECONDS_TO_COUNT_REMAINS), names))))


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
        return _commonest(ranked(bystanders(growth, ObjectFinder(rule, Runner(budget)))), rule, budget, names)
    return ""


def _commonest(counts: Tally, rule: Rule, budget: Budget, names: CollectionNames | None) -> str:
    shown = counts[:_MOST_KINDS_NAMED]
    if names:
        shown = names.named_tally(shown, rule, budget)
    words = ", ".join(so_many(count, species, _LONGEST_LABEL) for species, count in shown)
    return f"{words} and more" if len(counts) > len(shown) else words
