"""Finds an earlier generation of cells that repeat, such as a salvo of spaceships."""

from collections import defaultdict

from tui_life.analysis.budget import Budget, Runner
from tui_life.analysis.census_taking import census
from tui_life.analysis.motion import Motion
from tui_life.analysis.objects.cycles import Cycle
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.geometry import Cell

_STANDING_STILL = Motion(period=1)


def rewound(world: World, generations: int, budget: Budget | None = None) -> World:
    """Cells that become the world's after some generations, each object having only gone on as it does now.

    The world lies on the plane. Under History and Super, marks, trails and whatever stands still stay as they
    are. Raises `UserError` if there are no such cells, and `OutOfBudget`.
    """
    runner = Runner(budget)
    plain = world.plain()
    cells_by_motion: defaultdict[Motion, set[Cell]] = defaultdict(set)
    for row in census(plain, budget):
        for item in row.items:
            if item.motion is None:
                raise UserError("Only what repeats can be rewound, and some of these cells do not")
            if item.motion != _STANDING_STILL:
                cells_by_motion[item.motion].update(item.cells)
    earlier = world - set().union(*cells_by_motion.values())
    for motion, cells in cells_by_motion.items():
        earlier |= Cycle(plain & cells, motion).after(-generations, runner)
    if plain.rule.strobes:
        earlier = earlier.with_generation((world.generation - generations) % 2)
    if runner.step(earlier.plain(), generations) != plain:
        raise UserError("These objects cannot be rewound that far, as they would have run into each other")
    return earlier
