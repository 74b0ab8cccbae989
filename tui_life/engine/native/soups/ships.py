"""Kernels that prove that spaceships hit nothing, and take those that have left the soup out of the arena.

A ship is taken out once it is well beyond everything else on one side, and is heading that way. That is only a guess
that nothing will catch it up. So it is remembered, no tile may wake as far out as its tail, and it is part of the
final proof that no two things meet. A soup for which the guess fails is run again.
"""

from math import inf

from tui_life.engine.native.jit.compiling import Record, Word, inner, lowest_one, outlined, word
from tui_life.engine.native.jit.soup_code import SHEET, SIDE, STRIDE, TILES_IN_A_ROW
from tui_life.engine.native.soups.arena import Arena, place_in_sheet, sheet_of
from tui_life.engine.native.soups.labelling import AXES, FAR, Labelling, Regions

NEVER = -1
STAYS = -1
"""In place of a side, which is twice the axis, plus 1 if the ship leaves towards greater numbers."""
_CONTACT = 2


@inner
def moves(region: Record) -> bool:
    return bool(region.dx != 0 or region.dy != 0)


@inner
def _travel(region: Record, axis: int) -> int:
    """How far it goes along an axis in one period."""
    travel: int = (region.dx, region.dy, region.dx + region.dy, region.dx - region.dy)[axis]
    return travel


@outlined
def widen_octagon(ship: Record) -> None:
    """Widen the octagon around a whole period's ground, so that it holds the ship when moved at a steady speed."""
    for axis in range(AXES):
        ship.least[axis] -= max(_travel(ship, axis), 0)
        ship.most[axis] -= min(_travel(ship, axis), 0)


@inner
def _first_contact(one: Record, other: Record) -> int:
    """The first generation, since both were traced, at which their octagons may be in contact, or NEVER."""
    same_pace = one.dx * other.period == other.dx * one.period and one.dy * other.period == other.dy * one.period
    if same_pace and one.period == other.period and one.generation == other.generation:
        return NEVER  # they repeat together, and were apart for a whole period
    first, last = float(max(one.generation, other.generation)), inf
    for axis in range(AXES):
        mine, theirs = _travel(one, axis) / one.period, _travel(other, axis) / other.period
        lead = mine * one.generation - theirs * other.generation
        gap = _CONTACT * (1 + (axis > 1)) + 0.5  # the half is far more than rounding can lose
        least, most = other.least[axis] - one.most[axis] - gap + lead, other.most[axis] - one.least[axis] + gap + lead
        if mine != theirs:
            early, late = least / (mine - theirs), most / (mine - theirs)
            first, last = max(first, min(early, late)), min(last, max(early, late))
        if first > last or (mine == theirs and not least <= 0 <= most):
            return NEVER
    return int(first)


@outlined
def first_meeting(ships: Regions, others: Regions, same: bool) -> int:
    """When any that moves in the first list may first touch any of the second, or NEVER. They may be the `same`."""
    soonest = NEVER
    for i in range(len(ships)):
        for j in range(len(others) if moves(ships[i]) else 0):
            time = NEVER if same and i == j else _first_contact(ships[i], others[j])
            if time != NEVER:
                soonest = time if soonest == NEVER else min(soonest, time)
    return soonest


@outlined
def choose_leavers(regions: Regions, margin: int) -> None:
    """Give a side to each ship that is a margin beyond all that stays."""
    for region in regions:
        region.side = 0 if moves(region) else STAYS
    settled = False
    while not settled:
        left, top, right, bottom, settled = FAR, FAR, -FAR, -FAR, True
        for region in regions:
            if region.side == STAYS:
                left, right = min(left, region.least[0]), max(right, region.most[0])
                top, bottom = min(top, region.least[1]), max(bottom, region.most[1])
        for region in regions:
            if region.side != STAYS:
                leads = (left - region.most[0], region.least[0] - right, top - region.most[1], region.least[1] - bottom)
                region.side, best = STAYS, margin
                for side in range(4):
                    if _travel(region, side >> 1) * (2 * (side & 1) - 1) > 0 and leads[side] >= best:
                        region.side, best = side, leads[side]
                settled &= region.side != STAYS


@outlined
def take_out(arena: Arena, found: Labelling, ship: Record) -> None:
    """Erase a ship from the copy of the cells that was made when tracing began."""
    for i in range(ship.first, ship.end):
        cell = found.cells[i]
        row, column = cell.y // SIDE, cell.x // SIDE
        at = sheet_of(arena, 2, row * TILES_IN_A_ROW + column) + place_in_sheet(cell.y - SIDE * row)
        for plane in range(arena.state[0].planes):
            arena.sheets[at + SHEET * plane] &= ~(1 << STRIDE + cell.x - SIDE * column)


@outlined
def may_reach(gone: Regions, columns: Word, rows: Word, generation: int) -> bool:
    """Whether a cell in these columns and rows of tiles could, from now on, touch a ship that was taken out."""
    for ship in gone:
        axis = ship.side >> 1
        tiles = rows if axis else columns
        flown = _travel(ship, axis) * (generation - ship.generation) / ship.period
        if ship.side & 1:
            tail = min(int(ship.least[axis] + flown - _CONTACT - 1) // SIDE, 63)
            if tail < 0 or tiles >> word(tail):
                return True
        elif ship.most[axis] + flown + _CONTACT + 1 >= SIDE * lowest_one(tiles):
            return True
    return False
