"""What happens to groups of cells at the edges of a bounded grid.

A rule that reaches one cell runs on every kind of grid, whose seams are followed cell by cell. A wider rule has too
many neighbours for that, but its only grid with seams is the torus, which is simply copied side by side.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise, product

from tui_life.analysis.budget import Runner
from tui_life.geometry import Cell
from tui_life.rules import Grid

_BLOCK = list(product((-1, 0, 1), repeat=2))
_CELLS_PER_CHECK = 256
_IN_CONTACT = list(product(range(-2, 3), repeat=2))


def tiles_the_plane(grid: Grid) -> bool:
    """A torus or a Klein bottle can be laid side by side with its copies, so a ship crosses its seams unchanged."""
    return grid.kind in "TK"


def on_edge(cell: Cell, grid: Grid, reach: int) -> bool:
    """Whether some of the cell's neighbours may lie beyond an edge."""
    x, y = cell
    return (x - reach, y - reach) not in grid or (x + reach, y + reach) not in grid


def touching_across_seams(cells: Iterable[Cell], grid: Grid) -> Iterator[list[Cell]]:
    """For each cell on an edge, the places with which it shares a neighbour under a 3x3 rule."""
    for cell in cells:
        if on_edge(cell, grid, 1):
            yield [far for near in _block(cell, grid) for far in _block(near, grid)]


def copies_round_torus(cells: Iterable[Cell], grid: Grid, margin: int) -> dict[Cell, Cell]:
    """The places within the margin of the seams, on either side, and the cell that is seen at each."""
    shifts = {(dx * grid.width, dy * grid.height) for dx, dy in _BLOCK}
    return {(x + dx, y + dy): (x, y) for x, y in cells if on_edge((x, y), grid, margin) for dx, dy in shifts}


def unrolled(region: Collection[Cell], grid: Grid, reach: int, runner: Runner) -> dict[Cell, Cell]:
    """Where each cell of a region would lie on the plane, were the grid's seams laid open."""
    if reach > 1:
        width, height = (grid.width, grid.height) if grid.kind == "T" else (0, 0)
        left, top = _after_widest_gap({x for x, _ in region}, width), _after_widest_gap({y for _, y in region}, height)
        return {(x, y): (x + width * (x < left), y + height * (y < top)) for x, y in region}
    ground = set(region)
    start = min(ground)
    places, frontier, tried = {start: start}, [start], {start}
    for number, (x, y) in enumerate(frontier):
        if number % _CELLS_PER_CHECK == 0:
            runner.check()
        for dx, dy in _IN_CONTACT:
            if (place := (x + dx, y + dy)) not in tried:
                tried.add(place)
                cell = grid.stand_in(place)
                if cell is not None and cell in ground and cell not in places:
                    places[cell] = place
                    frontier.append(place)
    return places


def _after_widest_gap(coordinates: set[int], length: int) -> int:
    """Of coordinates on a ring of this length, the one that follows the longest stretch without any."""
    ordered = sorted(coordinates)
    return max(pairwise([ordered[-1] - length, *ordered]), key=lambda pair: pair[1] - pair[0])[1]


def _block(cell: Cell, grid: Grid) -> Iterator[Cell]:
    for dx, dy in _BLOCK:
        if (near := grid.stand_in((cell[0] + dx, cell[1] + dy))) is not None:
            yield near
