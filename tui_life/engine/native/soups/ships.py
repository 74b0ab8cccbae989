"""Kernels that prove that spaceships hit nothing, and take those that have left the soup out of the arena.

Each region lies within an octagon, which has a least and a greatest value on each of four axes: x, y, x + y
and x - y. A ship's octagon moves at a steady speed. So on each axis two octagons are close for one interval
of time, and they can meet only if the four intervals overlap. The diagonal axes let a glider pass a corner
that a box would seem to hit.

A ship is taken out once it is well beyond everything else on one side, and is heading that way. That is only
a guess that nothing will catch it up. So it is remembered, no tile may wake as far out as its tail, and it is
part of the final proof that no two things meet. A soup for which the guess fails is run again.
"""

from math import inf

from tui_life.engine.native.jit.compiling import Record, Word, inner, lowest_one, outlined, word
from tui_life.engine.native.jit.soup_code import SHEET, SIDE, STRIDE, TILES_IN_A_ROW
from tui_life.engine.native.soups.arena import COPY, Arena, place_in_sheet, sheet_of
from tui_life.engine.native.soups.labelling import AXES, FAR, Labelling, Regions

NEVER = -1
STAYS = -1
"""In place of a side, which is twice the axis, plus 1 if the ship leaves towards greater numbers."""
_CONTACT = 2  # cells this close along x and along y share a neighbour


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
    same_motion = one.period == other.period and one.dx == other.dx and one.dy == other.dy
    if same_motion and one.generation == other.generation:
        return NEVER  # they repeat together, and were apart for a whole period
    first, last = float(max(one.generation, other.generation)), inf
    for axis in range(AXES):
        speed = _travel(one, axis) / one.period
        other_speed = _travel(other, axis) / other.period
        contact = 2 * _CONTACT if axis > 1 else _CONTACT  # a diagonal axis adds the distances along x and y
        gap = contact + 0.5  # the half is far more than rounding can lose
        # They are close at generation g if (speed - other_speed) * g lies between these two.
        head_start = speed * one.generation - other_speed * other.generation
        least = other.least[axis] - one.most[axis] - gap + head_start
        most = other.most[axis] - one.least[axis] + gap + head_start
        if speed != other_speed:
            early, late = least / (speed - other_speed), most / (speed - other_speed)
            first, last = max(first, min(early, late)), min(last, max(early, late))
        elif not least <= 0 <= most:
            return NEVER
        if first > last:
            return NEVER
    return int(first)


@outlined
def first_meeting(ships: Regions, others: Regions, same: bool) -> int:
    """When any that moves in the first list may first touch any of the second, or NEVER. They may be the `same`."""
    soonest = NEVER
    for i in range(len(ships)):
        if not moves(ships[i]):
            continue
        for j in range(len(others)):
            time = NEVER if same and i == j else _first_contact(ships[i], others[j])
            if time != NEVER:
                soonest = time if soonest == NEVER else min(soonest, time)
    return soonest


@outlined
def choose_leavers(regions: Regions, margin: int) -> None:
    """Give a side to each ship that is a margin beyond all that stays.

    At first all ships count as leaving. One that must stay widens the box around what stays, so all are
    judged again.
    """
    for region in regions:
        region.side = 0 if moves(region) else STAYS
    settled = False
    while not settled:
        settled = True
        left, top, right, bottom = FAR, FAR, -FAR, -FAR
        for region in regions:
            if region.side == STAYS:
                left, right = min(left, region.least[0]), max(right, region.most[0])
                top, bottom = min(top, region.least[1]), max(bottom, region.most[1])
        for region in regions:
            if region.side != STAYS:
                region.side = _leaving_side(region, left, top, right, bottom, margin)
                settled &= region.side != STAYS


@inner
def _leaving_side(ship: Record, left: int, top: int, right: int, bottom: int, margin: int) -> int:
    """Of the sides of a box that a ship is heading away from, the one that it is furthest beyond; or STAYS."""
    leads = left - ship.most[0], ship.least[0] - right, top - ship.most[1], ship.least[1] - bottom
    best_side, best_lead = STAYS, margin
    for side in range(4):
        travel = _travel(ship, side >> 1)
        heads_away = travel > 0 if side & 1 else travel < 0
        if heads_away and leads[side] >= best_lead:
            best_side, best_lead = side, leads[side]
    return best_side


@outlined
def take_out(arena: Arena, found: Labelling, ship: Record) -> None:
    """Erase a ship from the copy of the cells that was made when tracing began."""
    for i in range(ship.first, ship.end):
        cell = found.cells[i]
        row, column = cell.y // SIDE, cell.x // SIDE
        at = sheet_of(arena, COPY, row * TILES_IN_A_ROW + column) + place_in_sheet(cell.y - SIDE * row)
        bit = 1 << (STRIDE + cell.x - SIDE * column)
        for plane in range(arena.state[0].planes):
            arena.sheets[at + SHEET * plane] &= ~bit


@outlined
def may_reach(gone: Regions, columns: Word, rows: Word, generation: int) -> bool:
    """Whether a cell in these columns and rows of tiles could, from now on, touch a ship that was taken out."""
    for ship in gone:
        axis = ship.side >> 1
        tiles = rows if axis else columns
        flown = _travel(ship, axis) * (generation - ship.generation) / ship.period
        # If it leaves towards greater numbers, no tile from that of its tail on may be awake.
        if ship.side & 1:
            tail = min(int(ship.least[axis] + flown - _CONTACT - 1) // SIDE, 63)
            if tail < 0 or tiles >> word(tail):
                return True
        elif ship.most[axis] + flown + _CONTACT + 1 >= SIDE * lowest_one(tiles):
            return True
    return False
