"""Splits a world into groups of cells that cannot affect each other for a while.

On a bounded grid, groups may also touch across a seam, where two edges are joined. A rule that reaches one
cell runs on every kind of grid, whose seams are followed cell by cell. A wider rule has too many neighbours
for that, but its only grid with seams is the torus, which is simply copied side by side.
"""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from itertools import islice, pairwise, product
from operator import or_

from tui_life.analysis.budget import Runner
from tui_life.analysis.memory import check_room
from tui_life.analysis.motion import phases
from tui_life.analysis.shapes import check_size
from tui_life.engine import World
from tui_life.geometry import Cell
from tui_life.rules import Grid, Rule

_STRETCHES_PER_CHECK = 512
_BYTES_PER_COVERED_CELL = 250
_QUICKER_LISTED = 600  # cells; larger worlds are quicker to merge as trees

_BLOCK = list(product((-1, 0, 1), repeat=2))
_CELLS_PER_CHECK = 256
_IN_CONTACT = list(product(range(-2, 3), repeat=2))


def contact_distance(rule: Rule) -> int:
    """Two cells that are further apart than this share no neighbour."""
    return 2 * rule.reach


def regions(world: World, cells: Iterable[Cell], span: int, runner: Runner) -> list[list[Cell]]:
    """The ground covered in the next `span` generations, in parts that stay out of each other's reach.

    `cells` are the world's own. The caller has listed them already, and listing is much of the cost.
    """
    if world.population <= _QUICKER_LISTED:
        covered = set(cells)
        for phase in islice(phases(world, span, runner), 1, None):
            covered.update(check_size(phase))
            check_room(len(covered), _BYTES_PER_COVERED_CELL, "cells to tell objects apart")
    else:
        all_phases = reduce(or_, phases(world, span, runner))
        covered = set(check_size(all_phases, _BYTES_PER_COVERED_CELL))
    found = clusters(covered, world.rule, runner)
    if world.rule.grid is None:
        return found
    return _joined_across_seams(found, world.rule, world.rule.grid, runner)


def clusters(cells: Iterable[Cell], rule: Rule, runner: Runner) -> list[list[Cell]]:
    """The groups of cells that are in contact, on the plane.

    Each row is cut into stretches at its wide gaps, and each stretch joins those that it touches in the rows
    above.
    """
    distance = contact_distance(rule)
    rows: defaultdict[int, list[Cell]] = defaultdict(list)
    for cell in cells:
        rows[cell[1]].append(cell)
    groups: list[list[Cell]] = []  # one for each stretch; a group that has joined another is empty
    parents: list[int] = []  # for each stretch, one whose group it has joined, or else itself
    above: deque[tuple[int, int, list[int], list[int]]] = deque()  # y, first stretch, left ends, right ends
    for y in sorted(rows):
        first = len(groups)
        lefts, rights = _add_stretches(sorted(rows[y]), distance, groups)
        parents += range(first, len(groups))
        while above and y - above[0][0] > distance:
            above.popleft()
        for _, their_first, their_lefts, their_rights in above:
            for mine, left in enumerate(lefts):
                theirs = bisect_left(their_rights, left - distance)
                limit = rights[mine] + distance
                while theirs < len(their_lefts) and their_lefts[theirs] <= limit:
                    _join(first + mine, their_first + theirs, parents, groups)
                    theirs += 1
        above.append((y, first, lefts, rights))
        if first // _STRETCHES_PER_CHECK != len(groups) // _STRETCHES_PER_CHECK:
            runner.check()
    return [group for group in groups if group]


def _add_stretches(row: list[Cell], distance: int, groups: list[list[Cell]]) -> tuple[list[int], list[int]]:
    """Adds a group for each stretch of the row, and gives the columns of their left and their right ends."""
    lefts: list[int] = []
    rights: list[int] = []
    for cell in row:
        x = cell[0]
        if rights and x - rights[-1] <= distance:
            rights[-1] = x
            groups[-1].append(cell)
        else:
            lefts.append(x)
            rights.append(x)
            groups.append([cell])
    return lefts, rights


def _join(one: int, other: int, parents: list[int], groups: list[list[Cell]]) -> None:
    """Moves the cells of the smaller of two groups into the larger."""
    while parents[one] != one:
        one = parents[one]
    while parents[other] != other:
        other = parents[other]
    if one != other:
        if len(groups[one]) > len(groups[other]):
            one, other = other, one
        parents[one] = other
        groups[other] += groups[one]
        groups[one] = []


def _joined_across_seams(groups: list[list[Cell]], rule: Rule, grid: Grid, runner: Runner) -> list[list[Cell]]:
    owner = {cell: number for number, group in enumerate(groups) for cell in group}
    parents = list(range(len(groups)))
    for cells in _touching_across_seams(owner, rule, grid, runner):
        first, *others = {owner[cell] for cell in cells if cell in owner}
        for other in others:
            _join(first, other, parents, groups)
    return [group for group in groups if group]


def _touching_across_seams(cells: Iterable[Cell], rule: Rule, grid: Grid, runner: Runner) -> Iterator[list[Cell]]:
    """Lists of places near the edges. The cells in any one of them are in contact."""
    if rule.reach == 1:
        for cell in cells:
            if on_edge(cell, grid, 1):
                yield [far for near in _block(cell, grid) for far in _block(near, grid)]
    elif grid.kind == "T":
        seen = _copies_round_torus(cells, grid, contact_distance(rule))
        for places in clusters(seen, rule, runner):
            yield [seen[place] for place in places]


def _block(cell: Cell, grid: Grid) -> Iterator[Cell]:
    """The cells of the grid in the 3x3 block around a cell."""
    for dx, dy in _BLOCK:
        near = grid.stand_in((cell[0] + dx, cell[1] + dy))
        if near is not None:
            yield near


def _copies_round_torus(cells: Iterable[Cell], grid: Grid, margin: int) -> dict[Cell, Cell]:
    """The places within the margin of the seams, on either side, and the cell that is seen at each."""
    shifts = {(dx * grid.width, dy * grid.height) for dx, dy in _BLOCK}
    near_a_seam = (cell for cell in cells if on_edge(cell, grid, margin))
    return {(x + dx, y + dy): (x, y) for x, y in near_a_seam for dx, dy in shifts}


def tiles_the_plane(grid: Grid) -> bool:
    """A torus or a Klein bottle can be laid side by side with its copies, so a ship crosses its seams unchanged."""
    return grid.kind in "TK"


def on_edge(cell: Cell, grid: Grid, reach: int) -> bool:
    """Whether some of the cell's neighbours may lie beyond an edge."""
    x, y = cell
    return (x - reach, y - reach) not in grid or (x + reach, y + reach) not in grid


def unrolled(region: Collection[Cell], grid: Grid, reach: int, runner: Runner) -> dict[Cell, Cell]:
    """Where each cell of a region would lie on the plane, were the grid's seams laid open."""
    if reach > 1:
        return _unrolled_torus(region, grid) if grid.kind == "T" else {cell: cell for cell in region}
    # Spread out over the plane from one cell, and ask the grid which cell is seen at each place.
    ground = set(region)
    start = min(ground)
    places = {start: start}
    frontier = [start]
    tried = {start}
    for number, (x, y) in enumerate(frontier):  # the list grows while it is gone through
        if number % _CELLS_PER_CHECK == 0:
            runner.check()
        for dx, dy in _IN_CONTACT:
            place = x + dx, y + dy
            if place in tried:
                continue
            tried.add(place)
            cell = grid.stand_in(place)
            if cell is not None and cell in ground and cell not in places:
                places[cell] = place
                frontier.append(place)
    return places


def _unrolled_torus(region: Collection[Cell], grid: Grid) -> dict[Cell, Cell]:
    columns = _unrolled_ring({x for x, _ in region}, grid.width)
    rows = _unrolled_ring({y for _, y in region}, grid.height)
    return {(x, y): (columns[x], rows[y]) for x, y in region}


def _unrolled_ring(coordinates: set[int], length: int) -> dict[int, int]:
    """Where coordinates on a ring of this length lie once it is cut open at the longest stretch without any."""
    ordered = sorted(coordinates)
    neighbours = pairwise([ordered[-1] - length, *ordered])
    _, first = max(neighbours, key=lambda pair: pair[1] - pair[0])
    return {each: each + length if each < first else each for each in ordered}
