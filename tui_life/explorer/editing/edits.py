"""Edits, as functions from a world to a world. They work on the tree, so size hardly matters."""

from collections.abc import Iterable, Iterator
from enum import Enum

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.time.history import Change
from tui_life.geometry import Cell, Rect
from tui_life.rules.symmetry import ANTICLOCKWISE, CLOCKWISE, FLIP, MIRROR, Symmetry


class Turn(Enum):
    """A rotation or reflection about the origin."""

    CLOCKWISE = Change.CLOCKWISE
    ANTICLOCKWISE = Change.ANTICLOCKWISE
    MIRROR = Change.MIRROR
    FLIP = Change.FLIP

    @property
    def symmetry(self) -> Symmetry:
        return {Turn.CLOCKWISE: CLOCKWISE, Turn.ANTICLOCKWISE: ANTICLOCKWISE, Turn.MIRROR: MIRROR, Turn.FLIP: FLIP}[
            self
        ]

    def cell_of(self, area: Rect, filled: Rect, cell: Cell) -> Cell:
        """Where a cell goes when an area is turned and then fills another."""
        (x, y), turned = self.symmetry(cell), self.area(area)
        return x + filled.x - turned.x, y + filled.y - turned.y

    def area(self, area: Rect) -> Rect:
        return between(self.symmetry((area.x, area.y)), self.symmetry((area.right - 1, area.bottom - 1)))


def between(corner: Cell, opposite: Cell) -> Rect:
    return Rect(*corner, 1, 1) | Rect(*opposite, 1, 1)


def line(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells from start to end, with no gaps."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    for i in range(steps + 1):
        yield start[0] + (2 * dx * i + steps) // (2 * steps), start[1] + (2 * dy * i + steps) // (2 * steps)


def paint(world: World, cells: Iterable[Cell], state: int) -> World:
    """Cells outside a bounded grid are passed over."""
    grid = world.rule.grid
    inside = {cell for cell in cells if grid is None or cell in grid}
    return world.painted(inside, state)


def loose(world: World) -> World:
    """The same cells with no grid around them, free to be turned and moved."""
    return world.with_rule(world.rule.on(None)) if world.rule.grid else world


def clipped(piece: World, world: World) -> World:
    """The part of a piece that lies on the world's grid."""
    grid, bounds = world.rule.grid, piece.extent
    if grid is None or bounds is None:
        return piece
    inside = grid.clip(bounds)
    return piece.within(inside) if inside else World((), piece.rule)


def turn_in_place(world: World, area: Rect, turn: Turn) -> tuple[World, Rect]:
    """The cells of an area turned about its middle, and the area they then fill.

    Half cells are rounded towards zero, so that turning back, or four times, restores both exactly.
    """

    def half(length: int) -> int:
        return length // 2 if length >= 0 else -(-length // 2)

    turned = turn.area(area)
    dx = area.x + half(area.width - turned.width) - turned.x
    dy = area.y + half(area.height - turned.height) - turned.y
    return loose(world.within(area)).turned(turn.symmetry).moved(dx, dy), turned.moved(dx, dy)


def turn_area(world: World, area: Rect, turn: Turn) -> tuple[World, Rect]:
    """The world with an area turned about its middle, and the area that it then fills."""
    cells, filled = turn_in_place(world, area, turn)
    if clipped(cells, world).occupied < cells.occupied:
        raise UserError("That would turn cells off the grid")
    return world.without(area) | cells, filled
