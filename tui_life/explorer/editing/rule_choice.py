"""What the rule picker says about a rule, and the grids that it offers."""

from tui_life.errors import UserError
from tui_life.geometry import Rect
from tui_life.rules import Grid, Rule
from tui_life.rules.grid import MAX_SIDE
from tui_life.text import any_of

GRIDS = {
    "": ("Infinite", "no edges"),
    "P": ("Plane", "all is dead beyond the edges"),
    "T": ("Torus", "opposite edges are joined"),
    "K": ("Klein bottle", "opposite edges are joined, one pair with a twist"),
    "C": ("Cross-surface", "opposite edges are joined, both pairs with a twist"),
    "S": ("Sphere", "top is joined to left, and bottom to right"),
}
"""The name and a description of each kind of grid, by its letter."""

_SMALLEST_OFFERED = 20


def offered_size(kind: str, bounds: Rect | None, grid: Grid | None) -> str:
    """The size to offer for a kind of grid: that of the grid so far, or else a round one with room for the cells."""
    if grid and grid.width and grid.height:
        width, height = grid.width, grid.height
    else:
        sides = (bounds.width, bounds.height) if bounds else (0, 0)
        width, height = (min(max((side + 19) // 10 * 10, _SMALLEST_OFFERED), MAX_SIDE) for side in sides)
    return str(max(width, height)) if kind == "S" else f"{width},{height}"


def must_move(bounds: Rect | None, grid: Grid | None) -> bool:
    """Whether cells have to be moved to lie on a grid. Raises UserError if they cannot fit."""
    if bounds is None or grid is None:
        return False
    if 0 < grid.width < bounds.width or 0 < grid.height < bounds.height:
        raise UserError(f"The pattern is {bounds.width:,} x {bounds.height:,}; this {grid.name} would cut cells off")
    return grid.clip(bounds) != bounds


def in_words(rule: Rule) -> tuple[str, str]:
    """A line for the rule and a line for its grid."""
    plain, grid = rule.on(None), rule.grid
    counts = rule.life_like.counts_at(0) if rule.life_like and not rule.has_b0 else None
    if counts:
        out_of = f" of {len(rule.neighbours)}" if len(rule.neighbours) != 8 else ""
        births = f"born with {any_of(counts[0])}{out_of} neighbours" if counts[0] else "never born"
        behaviour = f"{births}, {f'survives with {any_of(counts[1])}' if counts[1] else 'never survives'}"
    elif rule.has_b0:
        behaviour = "empty space comes alive; cells that differ from it are shown"
    else:
        behaviour = rule.family.description[:1].lower() + rule.family.description[1:]
    name, nature = GRIDS[grid.kind if grid else ""]
    size = f" of {grid.width or 'infinite'} x {grid.height or 'infinite'}" if grid else ""
    return f"{plain.name or str(plain)[:30]}: {behaviour}", f"{name}{size}: {nature}"
