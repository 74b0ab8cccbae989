"""Lists the places from which a piece may meet a world.

Where the two travel differently, the piece is aimed: it starts just outside the action, once for every
direction, lane and timing. A gun is aimed by its stream. Anything else is put down in every phase and
orientation near the action.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil, gcd, inf, lcm
from typing import NamedTuple

from tui_life.analysis.budget import Runner
from tui_life.analysis.colliding.footprint import Footprint
from tui_life.analysis.colliding.sides import Side
from tui_life.analysis.memory import check_room
from tui_life.analysis.motion import phases
from tui_life.analysis.objects.regions import contact_distance
from tui_life.analysis.shapes import ShapeKey, can_move, key_and_corner, least_period, shape_of
from tui_life.engine import LimitError
from tui_life.geometry import Cell, Rect
from tui_life.rules import Rule
from tui_life.rules.symmetry import IDENTITY, Symmetry

MAX_PLACES = 2_000_000  # that are looked at, whether or not anything is near them
_BYTES_PER_PLACEMENT = 300
_ROOM_FOR_A_GUN = 6  # cells, so that sparks from what its stream hits do not reach it


class Placement(NamedTuple):
    """The piece is turned about (0, 0), advanced by `phase` generations, and moved."""

    symmetry: Symmetry
    phase: int
    dx: int
    dy: int
    horizon: int  # if they have not met after so many generations, they miss


def symmetries_of(rule: Rule) -> tuple[Symmetry, ...]:
    """On a triangular grid, a turn about a cell would not take triangles to triangles."""
    return (IDENTITY,) if rule.family.checkered else rule.symmetries


def placements(target: Side, piece: Side, runner: Runner) -> list[Placement]:
    """Raises `LimitError` if there are too many. Some of them miss, and some lead to the same meeting."""
    return _Lister(target, runner).all_of(piece)


class _Lister:
    def __init__(self, target: Side, runner: Runner) -> None:
        self._target = target
        self._runner = runner
        self._rule = target.world.rule
        self._stride = least_period(self._rule)
        self._area = target.area(target.action, runner).grown(contact_distance(self._rule))
        self._places = 0

    def all_of(self, piece: Side) -> list[Placement]:
        found: list[Placement] = []
        for placement in self._in_every_orientation(piece):
            if can_move(self._rule, placement.dx, placement.dy):
                found.append(placement)
                check_room(len(found), _BYTES_PER_PLACEMENT, "placements to try")
        return found

    def _in_every_orientation(self, piece: Side) -> Iterator[Placement]:
        orientations = list(self._orientations(piece))
        for symmetry, turned in orientations:
            ship = turned.first_ship or turned
            if ship.motion is not None and ship.pace.velocity != self._target.pace.velocity:
                yield from self._aimed(symmetry, turned, ship)
            elif not ship.pace.moves:
                yield from self._beside(symmetry, turned, len(orientations))

    def _orientations(self, piece: Side) -> Iterator[tuple[Symmetry, Side]]:
        """Leaves out an orientation that is just a phase of another, as a glider's mirror image is."""
        seen: set[ShapeKey] = set()
        for symmetry in symmetries_of(self._rule):
            turned = piece.turned(symmetry)
            ship = turned.first_ship or turned
            count = ship.pace.period if ship.repeats else 1
            every = list(phases(ship.world, count, self._runner))
            keys = [key_and_corner(shape_of(phase), self._rule)[0] for phase in every[:: self._stride]]
            if keys[0] not in seen:
                seen.update(keys)
                yield symmetry, turned

    def _aimed(self, symmetry: Symmetry, piece: Side, ship: Side) -> Iterator[Placement]:
        """`ship` is the piece itself, or the first of its stream if it is a gun.

        After a lap both sides are in the same phase again, so two starts that lie a lap's travel apart are
        one way.
        """
        mine, theirs = ship.pace, self._target.pace
        lap = lcm(mine.period, theirs.period)
        my_dx, my_dy = mine.travel(lap)
        their_dx, their_dy = theirs.travel(lap)
        gain_x, gain_y = my_dx - their_dx, my_dy - their_dy
        near = self._offsets_near(ship.area(mine.period, self._runner)).grown(self._rule.reach)
        too_near_for_a_gun = None
        time_to_fire = 0
        if ship is not piece:
            gun = piece.area(piece.pace.period, self._runner)
            too_near_for_a_gun = self._offsets_near(gun).grown(_ROOM_FOR_A_GUN)
            time_to_fire = piece.action
        for phase in range(0, gcd(mine.period, theirs.period), self._stride):
            box = near.moved(*mine.travel(-phase))
            for (dx, dy), laps in self._starts(box, gain_x, gain_y):
                while too_near_for_a_gun is not None and (dx, dy) in too_near_for_a_gun:
                    dx, dy = dx - gain_x, dy - gain_y
                    laps += 1
                yield Placement(symmetry, phase, dx, dy, horizon=ceil(laps * lap) + time_to_fire)

    def _starts(self, box: Rect, gain_x: int, gain_y: int) -> Iterator[tuple[Cell, float]]:
        """The offsets outside the box that come into it within a lap, and after how many laps each has left it."""
        swept = box | box.moved(-gain_x, -gain_y)
        self._count(swept.area - box.area)
        whole_row = range(swept.x, swept.right)
        beside_the_box = [*range(swept.x, box.x), *range(box.right, swept.right)]
        for y in range(swept.y, swept.bottom):
            self._runner.check()
            enters_rows, leaves_rows = _inside(y, gain_y, box.y, box.bottom)
            columns = beside_the_box if box.y <= y < box.bottom else whole_row
            for x in columns:
                enters_columns, leaves_columns = _inside(x, gain_x, box.x, box.right)
                enters = max(enters_columns, enters_rows)
                leaves = min(leaves_columns, leaves_rows)
                if 0 < enters <= min(1, leaves):
                    yield (x, y), leaves

    def _beside(self, symmetry: Symmetry, piece: Side, orientations: int) -> Iterator[Placement]:
        """Every phase and place in which the ground that the piece covers comes close to the target's."""
        target, runner = self._target, self._runner
        both_repeat = piece.repeats and target.repeats
        horizon = lcm(piece.action, target.action) if both_repeat else max(piece.action, target.action)
        phase_count = piece.pace.period if piece.repeats else 1
        box = self._offsets_near(piece.area(piece.action, runner))
        target_time = target.action
        if target.pace.moves:
            box |= box.moved(*target.pace.travel(horizon))
            target_time = horizon
        self._count(box.area * phase_count, orientations)
        theirs = _ground(target, target_time, box.width, runner).grown(contact_distance(self._rule))
        mine = _ground(piece, piece.action, box.width, runner)
        for dy in range(box.y, box.bottom):
            runner.check()
            near = [dx for dx in range(box.x, box.right) if theirs.touches(mine, dx, dy)]
            for dx, phase in product(near, range(0, phase_count, self._stride)):
                yield Placement(symmetry, phase, dx, dy, horizon)

    def _offsets_near(self, piece: Rect) -> Rect:
        """The moves that bring an area within reach of the action."""
        area = self._area
        left, top = area.x - piece.right + 1, area.y - piece.bottom + 1
        return Rect(left, top, area.width + piece.width - 1, area.height + piece.height - 1)

    def _count(self, places: int, times: int = 1) -> None:
        """`times` as many are known to be coming in all, which lets a refusal come at once."""
        self._places += places
        if max(self._places, places * times) > MAX_PLACES:
            raise LimitError(f"there are more than {MAX_PLACES:,} places to try; take a smaller part of the world")


def _inside(start: int, speed: int, low: int, high: int) -> tuple[float, float]:
    """From when until when a moving coordinate lies in `range(low, high)`."""
    if not speed:
        return (-inf, inf) if low <= start < high else (inf, -inf)
    times = (low - start) / speed, (high - 1 - start) / speed
    return min(times), max(times)


def _ground(side: Side, generations: int, width: int, runner: Runner) -> Footprint:
    cells = {cell for phase in phases(side.world, generations, runner) for cell in phase}
    return Footprint.of(cells, width)
