"""Cells that are proved to repeat, so that every generation of them is known, earlier ones too."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import Motion
from tui_life.analysis.shapes import Shape, shape_of, shifted
from tui_life.engine import World
from tui_life.geometry import Cell
from tui_life.rules import Grid, Rule


@dataclass(frozen=True, eq=False)
class Cycle:
    """A world and how it repeats. A common shape is proved once, and all its copies share one `Cycle`."""

    world: World
    motion: Motion
    octagon: list[tuple[int, int]] = field(default_factory=list)  # `never_meeting.py` fills it in when it is needed

    @cached_property
    def shape(self) -> Shape:
        return shape_of(self.world)

    def after(self, generations: int, runner: Runner) -> World:
        """The cells so many generations later, or earlier if the number is negative."""
        laps, rest = divmod(generations, self.motion.period)
        later = runner.step(self.world, rest)
        if laps == 0 or not self.motion.moves:
            return later
        return later.moved(laps * self.motion.dx, laps * self.motion.dy)


class PlacedCycle(NamedTuple):
    """A copy of a cycle in a world: the cycle's cell (0, 0) lies at (x, y)."""

    cycle: Cycle
    x: int = 0
    y: int = 0

    def placed(self, shape: Shape, grid: Grid | None) -> dict[Cell, int]:
        """Where one phase of the cycle lies in the world."""
        there = shifted(shape, self.x, self.y)
        return there if grid is None else folded(there, grid)


class Region(NamedTuple):
    """Cells that nothing else can affect for a while, and the cycle that they are if they repeat in that time."""

    shape: Shape
    copy: PlacedCycle | None


def gathered(copies: Iterable[PlacedCycle]) -> list[Cycle]:
    """One cycle for all copies that have the same motion.

    Those that move are on the plane, even if from a grid.
    """
    shapes: defaultdict[tuple[Motion, Rule, int], dict[Cell, int]] = defaultdict(dict)
    for copy in copies:
        cycle = copy.cycle
        group = cycle.motion, cycle.world.rule, cycle.world.generation
        shapes[group].update(copy.placed(cycle.shape, None))
    return [Cycle(World(shape, rule, parity), motion) for (motion, rule, parity), shape in shapes.items()]


def foreseen(cycles: Iterable[Cycle], generations: int, rule: Rule, runner: Runner) -> World:
    """What the cycles will be, or were, if they never meet."""
    world = World({}, rule)
    for cycle in cycles:
        later = cycle.after(generations, runner)
        if later.rule != rule:  # it was run on the plane, and belongs on a grid
            later = World(folded(shape_of(later), rule.grid), rule)
        world |= later
    return world


def folded(shape: Shape, grid: Grid | None) -> dict[Cell, int]:
    """Cells of the plane, brought onto a grid. Those that have no place on it are dropped."""
    if grid is None:
        return dict(shape)
    on_the_grid = {}
    for cell, state in shape.items():
        inside = grid.stand_in(cell)
        if inside is not None:
            on_the_grid[inside] = state
    return on_the_grid
