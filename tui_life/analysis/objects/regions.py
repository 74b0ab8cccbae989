"""Splits a world into groups of cells that cannot affect each other for a while."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterable
from functools import reduce
from itertools import islice
from operator import or_

from tui_life.analysis.budget import Runner
from tui_life.analysis.memory import check_room
from tui_life.analysis.motion import phases
from tui_life.analysis.objects.seams import copies_round_torus, touching_across_seams
from tui_life.analysis.shapes import check_size
from tui_life.engine import World
from tui_life.geometry import Cell
from tui_life.rules import Grid, Rule

_STRETCHES_PER_CHECK = 512
_BYTES_PER_COVERED_CELL = 250
_QUICKER_LISTED = 600  # cells; larger worlds are quicker to merge as trees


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
        covered = set(check_size(reduce(or_, phases(world, span, runner)), _BYTES_PER_COVERED_CELL))
    found = clusters(covered, world.rule, runner)
    return found if world.rule.grid is None else _joined_across_seams(found, world.rule, world.rule.grid, runner)


def clusters(cells: Iterable[Cell], rule: Rule, runner: Runner) -> list[list[Cell]]:
    """The groups of cells that are in contact, on the plane.

    Each row is cut into stretches at its wide gaps, and each stretch joins those that it touches in the rows above.
    """
    distance = contact_distance(rule)
    rows: defaultdict[int, list[Cell]] = defaultdict(list)
    for cell in cells:
        rows[cell[1]].append(cell)
    groups: list[list[Cell]] = []  # one for each stretch; a group that has joined another is empty
    parents: list[int] = []
    above: deque[tuple[int, int, list[int], list[int]]] = deque()  # y, first stretch, left ends, right ends
    for y in sorted(rows):
        first, lefts, rights = len(groups), list[int](), list[int]()
        for cell in sorted(rows[y]):
            if rights and cell[0] - rights[-1] <= distance:
                rights[-1] = cell[0]
                groups[-1].append(cell)
            else:
                lefts.append(cell[0])
                rights.append(cell[0])
                parents.append(len(groups))
                groups.append([cell])
        while above and y - above[0][0] > distance:
            above.popleft()
        for _, their_first, their_lefts, their_rights in above:
            for mine, left in enumerate(lefts):
                theirs, limit = bisect_left(their_rights, left - distance), rights[mine] + distance
                while theirs < len(their_lefts) and their_lefts[theirs] <= limit:
                    _join(first + mine, their_first + theirs, parents, groups)
                    theirs += 1
        above.append((y, first, lefts, rights))
        if first // _STRETCHES_PER_CHECK != len(groups) // _STRETCHES_PER_CHECK:
            runner.check()
    return [group for group in groups if group]


def _join(one: int, other: int, parents: list[int], groups: list[list[Cell]]) -> None:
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
    touching: Iterable[list[Cell]] = ()
    if rule.reach == 1:
        touching = touching_across_seams(owner, grid)
    elif grid.kind == "T":
        seen = copies_round_torus(owner, grid, contact_distance(rule))
        touching = ([seen[place] for place in places] for places in clusters(seen, rule, runner))
    parents = list(range(len(groups)))
    for cells in touching:
        first, *others = {owner[cell] for cell in cells if cell in owner}
        for other in others:
            _join(first, other, parents, groups)
    return [group for group in groups if group]
