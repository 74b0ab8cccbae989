"""The forms that a piece can take: each of its phases, in each orientation that the rule cannot tell apart."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_life.analysis.budget import Runner
from tui_life.analysis.finding.piece_phases import check_piece, one_period, until_turned
from tui_life.analysis.shapes import can_move, least_period, touching
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.geometry import Cell, Rect
from tui_life.rules import Rule, Symmetry

Numbers = NDArray[np.int64]


class CellArrays(NamedTuple):
    xs: Numbers
    ys: Numbers
    states: NDArray[np.uint8]

    @classmethod
    def of(cls, world: World, symmetry: Symmetry, origin: Cell = (0, 0)) -> "CellArrays":
        """The world's cells, counted from `origin` and turned about it, in reading order."""
        (xs, ys, states), (a, b, c, d) = world.state_arrays(origin), symmetry
        xs, ys = a * xs + b * ys, c * xs + d * ys
        order = np.lexsort((xs, ys))
        return cls(xs[order], ys[order], states[order])

    def counted_from(self, cell: Cell) -> "CellArrays":
        return self._replace(xs=self.xs - cell[0], ys=self.ys - cell[1])

    @property
    def reach(self) -> int:
        return int(max(np.abs(self.xs).max(initial=0), np.abs(self.ys).max(initial=0)))

    @property
    def key(self) -> bytes:
        return b"".join(each.tobytes() for each in self)


@dataclass(frozen=True, eq=False)
class PieceForm:
    """The piece after `phase` generations, turned by `symmetry`. Its `cells` count from one of them, the anchor."""

    phase: int
    symmetry: Symmetry
    anchor: Cell
    cells: CellArrays
    rule: Rule

    @cached_property
    def box(self) -> Rect:
        xs, ys, _ = self.cells
        return Rect(int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1)

    @cached_property
    def with_border(self) -> CellArrays:
        """Its cells, and after them all that touch them, in state 0."""
        (xs, ys, states), box = self.cells, self.box.grown(2)
        places, odd = (ys - box.y) * box.width + xs - box.x, (xs + ys + sum(self.anchor)) % 2
        around = [
            places[odd == parity, None] + [dy * box.width + dx for dx, dy in touching(self.rule, (parity, 0))]
            for parity in (0, 1)
        ]
        rows, columns = np.divmod(np.setdiff1d(np.concatenate(around), places), box.width)
        return CellArrays(np.r_[xs, columns + box.x], np.r_[ys, rows + box.y], np.pad(states, (0, len(rows))))


class Sought:
    """A piece to look for under a rule. It is worked out once, and serves for any number of worlds."""

    def __init__(self, piece: World, rule: Rule, runner: Runner) -> None:
        self.rule, cells = rule, piece.plain()
        if (box := cells.bounds) is None:
            raise UserError("there is nothing to look for, as the piece has no live cells")
        check_piece(cells)
        self.box, self._corner = box, (box.x + (box.x + box.y + grid_parity(piece.rule)) % 2, box.y)
        self.generation = piece.generation
        first = self.at_the_origin(cells, rule.plain())
        cycle = one_period(first, runner)
        self.period = len(cycle) or None
        """After how many generations it is back. None if it is not, so that only the phase as drawn is sought."""
        self._phases = until_turned(cycle, runner) or ([first, runner.step(first, 1)] if rule.strobes else [first])
        self._forms: dict[int, list[PieceForm]] = {}

    @property
    def has_phases(self) -> bool:
        return len(self._phases) > 1

    def at_the_origin(self, cells: World, rule: Rule) -> World:
        """Cells that lie on or beside the piece, moved as it was, under a rule but on no grid."""
        return cells.with_rule(rule.on(None)).moved(-self._corner[0], -self._corner[1])

    def forms_at(self, generation: int, runner: Runner) -> list[PieceForm]:
        """Under a strobing rule, odd generations are negatives, so they have phases of their own."""
        stride = least_period(self.rule)
        if (parity := generation % stride) not in self._forms:
            forms: dict[tuple[bytes, bool], PieceForm] = {}
            for phase, world in enumerate(self._phases):
                runner.check()
                for symmetry in self.rule.symmetries if world and world.generation % stride == parity else ():
                    form = self._form(phase, symmetry, CellArrays.of(world, symmetry))
                    if self._fits(form.box):
                        forms.setdefault((form.cells.key, can_move(self.rule, *form.anchor)), form)
            self._forms[parity] = list(forms.values())
        return self._forms[parity]

    def _form(self, phase: int, symmetry: Symmetry, cells: CellArrays) -> PieceForm:
        # What lies across a twisted edge is seen from both sides, once as a mirror image. So that it counts once,
        # the anchor is in the row or column that comes first in both.
        first = int(cells.xs.argmin()) if self.rule.grid and self.rule.grid.twist_y else 0
        anchor = int(cells.xs[first]), int(cells.ys[first])
        return PieceForm(phase, symmetry, anchor, cells.counted_from(anchor), self.rule)

    def _fits(self, box: Rect) -> bool:
        grid = self.rule.grid
        return not grid or (box.width <= (grid.width or box.width) and box.height <= (grid.height or box.height))


def grid_parity(rule: Rule) -> int:
    """1 if the triangles of a bounded grid point the other way than those of the plane."""
    return (rule.grid.left + rule.grid.top) % 2 if rule.grid and rule.family.checkered else 0


def centred_on(box: Rect, cells: World) -> World:
    """A replacement moved so that its middle is that of the piece's box, or as near as its triangles allow."""
    own = cells.bounds or cells.extent or box
    dx, dy = box.x - own.x + (box.width - own.width) // 2, box.y - own.y + (box.height - own.height) // 2
    return cells.with_rule(cells.rule.on(None)).moved(dx + (not can_move(cells.rule, dx, dy)), dy)
