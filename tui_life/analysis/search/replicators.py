"""Notices a replicator that has broken free of its soup, as one does from every three hundred soups of HighLife.

Such a soup neither settles nor becomes a gun or puffer, and running it to the limit to see so takes minutes.
"""

from collections import defaultdict
from math import hypot

from tui_life.analysis.budget import Runner
from tui_life.analysis.objects.regions import clusters
from tui_life.analysis.shapes import least_period, shape_of
from tui_life.engine import World
from tui_life.geometry import Cell

# The least empty space around a replicator. What turns one into a ship or a puffer follows it closely, so the narrow
# gap is only for a soup that has had the time to be proved one of those.
WIDE_GAP, NARROW_GAP = 32, 20
_WIDEST_REPLICATOR = 48  # cells across
_LONGEST_COPYING = 400  # generations in which it must have copied itself
_CLEAR_LANE = 64  # cells on each side of its path
_ASH_PERIOD = 120
_FIRST_LOOK, _LAST_LOOK = 1000, 4500
_MOST_CELLS_SEARCHED = 10_000
_GENERATIONS_TO_SEE_ASH = 16


def frees_a_replicator(soup: World, runner: Runner, gap: int = WIDE_GAP) -> bool:
    """A replicator that trails junk is clear of it only now and then, so this looks often while the soup is active."""
    if soup.rule.grid is not None:
        return False
    world, populations = runner.step(soup, _FIRST_LOOK), []
    while world.generation < soup.generation + _LAST_LOOK and world.population < _MOST_CELLS_SEARCHED:
        populations.append(world.population)
        if populations[-3:] == [world.population] * 3:
            return False
        if has_free_replicator(world, runner, gap):
            return True
        world = runner.step(world, _ASH_PERIOD * (1 + len(populations) // 16))
    return False


def has_free_replicator(world: World, runner: Runner, gap: int = WIDE_GAP) -> bool:
    """Whether some cells, far from all others, turn into two copies of themselves, with nothing in the way of one."""
    if world.rule.grid is not None:
        return False
    states, blocks = shape_of(world), defaultdict[Cell, list[Cell]](list)
    for x, y in states:
        blocks[2 * x // gap, 2 * y // gap].append((x, y))  # clusters are two empty blocks apart
    for group in clusters(blocks, world.rule, runner):
        cells = {cell: states[cell] for block in group for cell in blocks[block]}
        if all(max(along) - min(along) < _WIDEST_REPLICATOR for along in zip(*cells, strict=True)):
            for heading in _shifts_of_copies(World(cells, world.rule, world.generation), runner):
                ash = world & runner.step(world, _ASH_PERIOD)  # ships ahead of it are leaving too
                if not any(_in_lane(cell, min(cells), heading) for cell in ash if cell not in cells):
                    return True
    return False


def _shifts_of_copies(piece: World, runner: Runner) -> list[Cell]:
    _, counts = runner.count(piece, _GENERATIONS_TO_SEE_ASH)
    if any(counts[period:] == counts[:-period] for period in (4, 3)):  # as for nearly all ash and ships
        return []
    _, counts = runner.count(piece, _LONGEST_COPYING)
    later = piece
    for time in range(0, _LONGEST_COPYING + 1, least_period(piece.rule)):
        if counts[time] == 2 * counts[0]:
            later = runner.step(later, piece.generation + time - later.generation)
            shifts = [(end(later)[0] - end(piece)[0], end(later)[1] - end(piece)[1]) for end in (min, max)]
            if later == piece.moved(*shifts[0]) | piece.moved(*shifts[1]):
                return [shift for shift in shifts if any(shift)]
    return []


def _in_lane(cell: Cell, start: Cell, heading: Cell) -> bool:
    x, y, (dx, dy) = cell[0] - start[0], cell[1] - start[1], heading
    return x * dx + y * dy > 0 and abs(x * dy - y * dx) < _CLEAR_LANE * hypot(dx, dy)
