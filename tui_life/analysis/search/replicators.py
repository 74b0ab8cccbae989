"""Notices a replicator that has broken free of its soup, as one does from every three hundred soups of HighLife.

Such a soup neither settles nor becomes a gun or puffer, and running it to the limit to see so takes minutes.
This is no proof, and its constants were set by hand. A soup that it picks out is only listed as one that did
not settle.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import hypot

from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import repeats_every
from tui_life.analysis.objects.regions import clusters
from tui_life.analysis.shapes import Shape, least_period, shape_of
from tui_life.engine import World
from tui_life.geometry import Cell

# The least empty space around a replicator. What turns one into a ship or a puffer follows it closely, so the
# narrow gap is only for a soup that has had the time to be proved one of those.
WIDE_GAP = 32
NARROW_GAP = 20
_WIDEST_REPLICATOR = 48  # cells across
_LONGEST_COPYING = 400  # generations in which it must have copied itself
_CLEAR_LANE = 64  # cells on each side of its path
_ASH_PERIOD = 120  # nearly all ash repeats in this time
_FIRST_LOOK = 1000  # generations
_LAST_LOOK = 4500
_LOOKS_AT_ONE_PACE = 16  # after so many, the looks are a further ash period apart
_STEADY_LOOKS = 3  # with the same population, which show that the soup has died down
_MOST_CELLS_SEARCHED = 10_000
_GENERATIONS_TO_SEE_ASH = 16


def frees_a_replicator(soup: World, runner: Runner, gap: int = WIDE_GAP) -> bool:
    """A replicator that trails junk is clear of it only now and then, so this looks often while the soup is active."""
    if soup.rule.grid is not None:
        return False
    world = runner.step(soup, _FIRST_LOOK)
    populations = []
    while world.generation < soup.generation + _LAST_LOOK and world.population < _MOST_CELLS_SEARCHED:
        populations.append(world.population)
        if populations[-_STEADY_LOOKS:].count(world.population) == _STEADY_LOOKS:
            return False
        if has_free_replicator(world, runner, gap):
            return True
        periods = 1 + len(populations) // _LOOKS_AT_ONE_PACE
        world = runner.step(world, periods * _ASH_PERIOD)
    return False


def has_free_replicator(world: World, runner: Runner, gap: int = WIDE_GAP) -> bool:
    """Whether some cells, far from all others, turn into two copies of themselves, with nothing in the way of one."""
    if world.rule.grid is not None:
        return False
    for cells in _small_groups(world, gap, runner):
        piece = World(cells, world.rule, world.generation)
        start = min(cells)
        for heading in _shifts_of_copies(piece, runner):
            ash = world & runner.step(world, _ASH_PERIOD)  # ships ahead of it are leaving too
            if not any(_in_lane(cell, start, heading) for cell in ash if cell not in cells):
                return True
    return False


def _small_groups(world: World, gap: int, runner: Runner) -> Iterator[Shape]:
    """The groups of cells that have the gap around them, and are no wider than a replicator."""
    states = shape_of(world)
    blocks: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for x, y in states:
        blocks[2 * x // gap, 2 * y // gap].append((x, y))  # clusters are two empty blocks apart
    for group in clusters(blocks, world.rule, runner):
        cells = {cell: states[cell] for block in group for cell in blocks[block]}
        xs, ys = zip(*cells, strict=True)
        if max(xs) - min(xs) < _WIDEST_REPLICATOR and max(ys) - min(ys) < _WIDEST_REPLICATOR:
            yield cells


def _shifts_of_copies(piece: World, runner: Runner) -> list[Cell]:
    """Which ways the two copies that the piece turns into have moved, if it does so."""
    _, counts = runner.count(piece, _GENERATIONS_TO_SEE_ASH)
    if repeats_every(counts, 4) or repeats_every(counts, 3):  # as for nearly all ash and ships
        return []
    _, counts = runner.count(piece, _LONGEST_COPYING)
    later = piece
    for time in range(0, _LONGEST_COPYING + 1, least_period(piece.rule)):
        if counts[time] != 2 * counts[0]:
            continue
        later = runner.step(later, piece.generation + time - later.generation)
        one = _shift_between(min(piece), min(later))
        other = _shift_between(max(piece), max(later))
        if later == piece.moved(*one) | piece.moved(*other):
            return [shift for shift in (one, other) if shift != (0, 0)]
    return []


def _shift_between(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


def _in_lane(cell: Cell, start: Cell, heading: Cell) -> bool:
    x, y = _shift_between(start, cell)
    dx, dy = heading
    is_ahead = x * dx + y * dy > 0
    return is_ahead and abs(x * dy - y * dx) < _CLEAR_LANE * hypot(dx, dy)
