"""The joined edges of a bounded grid: what is seen beyond them, and where cells that cross them belong.

A piece is found while it lies across an edge only if the grid tiles the plane. On others, cells only touch across one.
"""

from collections.abc import Iterator

from tui_life.analysis.objects.cycles import folded
from tui_life.analysis.objects.seams import tiles_the_plane
from tui_life.analysis.shapes import shape_of
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.geometry import Cell, Rect
from tui_life.rules import Grid


def seen_beyond(world: World, reach: int) -> World:
    """The cells that seem to lie outside the grid, up to `reach` from it."""
    grid, plane = world.rule.grid, world.rule.on(None)
    if grid is None or grid.kind == "P" or world.extent is None:
        return World((), plane)
    reach = reach if tiles_the_plane(grid) else 1
    area = grid.stretch(world.extent)
    across, down = reach * bool(grid.width), reach * bool(grid.height)
    inner = Rect.between(area.x + across, area.y + down, area.right - across, area.bottom - down)
    near = shape_of(world.without(inner) if inner else world)
    if tiles_the_plane(grid):
        seen = area.grown(reach)
        return World(
            {image: state for cell, state in near.items() for image in _images(cell, grid) if image in seen}, plane
        )
    beside = {(x + dx, y + dy) for x, y in near for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return World([cell for cell in beside if cell not in grid and grid.stand_in(cell) in near], plane)


def brought_onto(grid: Grid | None, cells: World, *, clipping: bool = False) -> World:
    """Cells of the plane, with those outside the grid where they belong. `clipping` drops those that have no place."""
    if grid is None or cells.extent is None:
        return cells
    inside = cells.within(grid.stretch(cells.extent))
    outside = shape_of(cells.without(grid.stretch(cells.extent)))
    if tiles_the_plane(grid):
        return inside.overlaid(folded(outside, grid))
    if outside and not clipping:
        raise UserError(f"that would put cells beyond the edge of the {grid.name}")
    return inside


def _images(cell: Cell, grid: Grid) -> Iterator[Cell]:
    """Where a cell is seen in the eight copies of a torus or Klein bottle that surround it."""
    for right in (-1, 0, 1) if grid.width else (0,):
        for down in (-1, 0, 1) if grid.height else (0,):
            if right or down:
                left, top = grid.left + right * grid.width, grid.top + down * grid.height
                first = grid.stand_in((left, top))
                assert first is not None
                dx = (cell[0] - first[0]) * (-1 if down and grid.twist_x else 1)
                dy = (cell[1] - first[1]) * (-1 if right and grid.twist_y else 1)
                yield left + (dx % grid.width if grid.width else dx), top + (dy % grid.height if grid.height else dy)
