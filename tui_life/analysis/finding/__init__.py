"""Finds a piece in a world, in any orientation and phase, wherever no other live cell touches it.

`forms.py` works out what the piece can look like. `windows.py` cuts the world into windows and keeps each
distinct one once. `scanning.py` looks for the forms in those. `matches.py` counts, lists and replaces what
was found.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui_life.analysis.budget import Budget, Runner
from tui_life.engine import World
from tui_life.formats.pattern import Pattern, world_of

if TYPE_CHECKING:
    from tui_life.analysis.finding.matches import Occurrence, Occurrences


def occurrences(world: World | Pattern, piece: World | Pattern, budget: Budget | None = None) -> Occurrences:
    """All occurrences, counted but not listed, so that there may be any number. Raises `OutOfBudget`."""
    from tui_life.analysis.finding.forms import Sought  # NumPy would slow down every other question
    from tui_life.analysis.finding.matches import Occurrences

    runner = Runner(budget)
    world = world_of(world)
    return Occurrences(world, Sought(world_of(piece), world.rule, runner), runner)


def find(world: World | Pattern, piece: World | Pattern, budget: Budget | None = None) -> list[Occurrence]:
    """One item for each occurrence, from the top left. Raises `LimitError` if there are too many to list."""
    return occurrences(world, piece, budget).listed()
