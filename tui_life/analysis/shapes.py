"""Cells with their states. The analysis lists cells through this module, so no state is lost.

A triangular grid is drawn on the square one, with triangles that point up and down by turns. So a move by an
odd number of cells would turn each triangle over. `can_move` knows that, and `allowed_shift` mends such a
move.
"""

from collections.abc import Iterator, Mapping
from functools import reduce
from operator import or_

from tui_life.analysis.memory import check_room
from tui_life.engine import LimitError, World
from tui_life.geometry import Cell
from tui_life.rules import Rule, Symmetry

MAX_SHAPE_CELLS = 1_000_000
_BYTES_PER_CELL = 500  # once it is listed, put in a region, and counted as a part of an object

_AROUND_A_SQUARE = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)
_AROUND_A_HEXAGON = tuple((dx, dy) for dx, dy in _AROUND_A_SQUARE if dx != -dy)
_TRIANGLES = "R1,C0,M0,S2..3,B3..3,NL"  # a rule whose neighbours are the twelve triangles that share a corner

Shape = Mapping[Cell, int]
"""The state of every cell that is not in state 0."""

ShapeKey = frozenset[tuple[int, int, int]]
"""A shape as (x, y, state), moved to the origin, so that it is equal for all copies that face the same way.

This is the key for the few cells of one object, and `canonical.py` has the one for many cells. Neither would
do for both. Its arrays take five times as long for a glider, which slows a census of ash by a fifth. These
sets take fourteen times as long for all orientations of 20,000 cells, and have no order by which to pick one.
"""


def check_size(world: World, bytes_per_cell: int = _BYTES_PER_CELL) -> World:
    """The world, if its cells are few enough to be listed."""
    if world.population > MAX_SHAPE_CELLS:
        raise LimitError(f"too many cells to tell objects apart: the limit is {MAX_SHAPE_CELLS:,}")
    check_room(world.population, bytes_per_cell, "cells to tell objects apart")
    return world


def shape_of(world: World) -> dict[Cell, int]:
    check_size(world)
    return dict.fromkeys(world, 1) if world.rule.states == 2 else world.states()


def shifted(shape: Shape, dx: int, dy: int) -> dict[Cell, int]:
    return {(x + dx, y + dy): state for (x, y), state in shape.items()}


def turned(shape: Shape, symmetry: Symmetry) -> dict[Cell, int]:
    a, b, c, d = symmetry  # which is quicker than calling it for each cell
    return {(a * x + b * y, c * x + d * y): state for (x, y), state in shape.items()}


def least_period(rule: Rule) -> int:
    """Under a strobing rule the odd generations are negatives, so every period is even."""
    return 2 if rule.strobes else 1


def can_move(rule: Rule, dx: int, dy: int) -> bool:
    """Whether cells behave as before when moved so far."""
    return not rule.family.checkered or (dx + dy) % 2 == 0


def allowed_shift(rule: Rule, dx: int, dy: int) -> Cell:
    """The move itself, or one that goes a cell further right if it would turn the triangles over."""
    return (dx, dy) if can_move(rule, dx, dy) else (dx + 1, dy)


def key_and_corner(shape: Shape, rule: Rule) -> tuple[ShapeKey, Cell]:
    """The shape's key, and where the key's cell (0, 0) lies."""
    left, top = allowed_shift(rule, *min(shape))
    return frozenset([(x - left, y - top, state) for (x, y), state in shape.items()]), (left, top)


def keys_in_every_orientation(shape: Shape, rule: Rule) -> Iterator[ShapeKey]:
    """Only those orientations count that the rule cannot tell apart."""
    return (key_and_corner(turned(shape, symmetry), rule)[0] for symmetry in rule.symmetries)


def touching(rule: Rule, cell: Cell) -> tuple[Cell, ...]:
    """The offsets of the cells that share a side or a corner with a cell of the plane."""
    if rule.family.checkered:
        return tuple(Rule.parse(_TRIANGLES).neighbours_at(cell))
    return _AROUND_A_HEXAGON if rule.family.hexagonal else _AROUND_A_SQUARE


def stands_free(piece: World, world: World) -> bool:
    """Whether the world holds the piece, with no other cell touching it."""
    if not piece or unmatched(piece, world):
        return False
    rest = world - piece
    return not any((x + dx, y + dy) in rest for x, y in piece for dx, dy in touching(piece.rule, (x, y)))


def unmatched(world: World, other: World) -> World:
    """The cells of the world that the other lacks, or has in another state."""
    if world.rule.states == 2:
        return world - other
    return world & _differing(world, other)


def changes(world: World, later: World) -> int:
    """The number of cells whose states differ."""
    return _differing(world, later).population


def _differing(one: World, other: World) -> World:
    """Compares the states bit by bit, as whole worlds, which is far quicker than listing their cells."""
    if one.rule.states == 2:
        return one ^ other
    states = range(one.rule.states)
    differences = []
    for bit in range(states[-1].bit_length()):
        to_bit = {state: state >> bit & 1 for state in states}
        differences.append(one.remapped(to_bit) ^ other.remapped(to_bit))
    return reduce(or_, differences)
