"""The occurrences of a piece in a world: counted, visited by number, and replaced, all without listing them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from tui_life.analysis.budget import Budget, Runner
from tui_life.analysis.finding.edges import brought_onto, seen_beyond
from tui_life.analysis.finding.forms import CellArrays, PieceForm, Sought
from tui_life.analysis.finding.matching import matched
from tui_life.analysis.finding.piece_phases import MAX_PIECE_SIDE, check_piece
from tui_life.analysis.finding.windows import Windows, quarters_of
from tui_life.analysis.memory import check_room, room_for
from tui_life.analysis.objects.cycles import folded
from tui_life.engine import LimitError, World
from tui_life.geometry import Cell, Rect
from tui_life.rules import Marked, Symmetry
from tui_life.text import show_count

MAX_OCCURRENCES_LISTED = 1_000_000
MAX_STAMPED = 20_000_000  # cells, counting those in equal squares once
_BYTES_PER_LISTED = 220
_BYTES_PER_STAMPED_CELL = 200
_TRAIL_STATE = 2  # the state that a cell leaves behind under History and Super

_ORIENTATIONS = {
    (1, 0, 0, 1): "as drawn",
    (0, -1, 1, 0): "turned right",
    (-1, 0, 0, -1): "turned round",
    (0, 1, -1, 0): "turned left",
    (-1, 0, 0, 1): "flipped left to right",
    (1, 0, 0, -1): "flipped top to bottom",
    (0, 1, 1, 0): "flipped about \\",
    (0, -1, -1, 0): "flipped about /",
}


@dataclass(frozen=True, slots=True)
class Occurrence:
    """The piece as it is after `phase` generations, turned by `symmetry`, somewhere in a world."""

    _world: World = field(repr=False, compare=False)
    _form: PieceForm = field(repr=False)
    anchor: Cell  # one of its cells

    @property
    def phase(self) -> int:
        return self._form.phase

    @property
    def symmetry(self) -> Symmetry:
        return self._form.symmetry

    @property
    def orientation(self) -> str:
        a, b, c, d = self.symmetry
        if self._world.rule.family.hexagonal and (a, b, c, d) != (1, 0, 0, 1):
            sixths = ((1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)).index((a, c))  # where east goes
            return f"turned right by {60 * sixths}" if a * d > b * c else f"flipped about the line at {30 * sixths}"
        return _ORIENTATIONS[a, b, c, d]

    @property
    def bounds(self) -> Rect:
        """If it lies across a joined edge, a part of this is outside the grid."""
        return self._form.box.moved(*self.anchor)

    @property
    def cells(self) -> World:
        world, (x, y) = self._world, self.anchor
        listed = zip(*(each.tolist() for each in self._form.cells), strict=True)
        shape = folded({(x + dx, y + dy): state for dx, dy, state in listed}, world.rule.grid)
        if isinstance(world.rule.family, Marked):
            shape = {cell: world.state_at(cell) for cell in shape}
        return World(shape, world.rule, world.generation)


class Occurrences:
    """They are numbered square by square, so that those with near numbers mostly lie near each other."""

    def __init__(self, world: World, sought: Sought, runner: Runner, reach: int = 0) -> None:
        """`reach` leaves room around each anchor for a replacement that is larger than the piece."""
        self.world, self.sought = world, sought
        self._forms = sought.forms_at(world.generation, runner)
        seen = max((form.cells.reach for form in self._forms), default=0) + 1 + world.rule.family.checkered
        live = world.plain()
        self._windows = Windows([live, seen_beyond(live, seen)] if live.rule.grid else [live], max(seen, reach), runner)
        self._hits = matched(self._windows, self._forms, live.rule, runner)
        counts = np.bincount(self._hits.windows, minlength=len(self._windows))
        self._first_hits = np.r_[0, np.cumsum(counts)]
        self._counts = [counts]  # of the occurrences in each window, for each level from the top down
        for children in reversed(self._windows.children):
            below = self._counts[0]
            self._counts.insert(0, (below.astype(object) if below.max() >= 2**60 else below)[children].sum(axis=1))
        self.count = int(self._counts[0][1:].sum())

    def __getitem__(self, index: int) -> Occurrence:
        if not 0 <= index < self.count:
            raise IndexError(index)
        window, x, y = 1, self._windows.corner, self._windows.corner
        for depth in range(len(self._windows.children)):
            for child, count, corner in self._inside(depth, window, x, y):
                if index < count:
                    window, (x, y) = child, corner
                    break
                index -= count
        return self._at(window, x, y)[index]

    def __iter__(self) -> Iterator[Occurrence]:
        pending = [(0, 1, self._windows.corner, self._windows.corner)] if self.count else []
        while pending:
            depth, window, x, y = pending.pop()
            if depth == len(self._windows.children):
                yield from self._at(window, x, y)
            else:
                pending += [(depth + 1, child, *corner) for child, _, corner in self._inside(depth, window, x, y)[::-1]]

    def listed(self) -> list[Occurrence]:
        """In reading order."""
        if self.count > MAX_OCCURRENCES_LISTED:
            raise LimitError(
                f"there are {show_count(self.count, 30)} occurrences; at most {MAX_OCCURRENCES_LISTED:,} are listed"
            )
        check_room(self.count, _BYTES_PER_LISTED, "occurrences to list")
        return sorted(self, key=lambda each: (each.anchor[1], each.anchor[0]))

    def index_near(self, cell: Cell) -> int:
        """The number of an occurrence at or near a cell. There must be one."""

        def distance(x: int, y: int, side: int = 1) -> int:
            return max(x - cell[0], cell[0] - x - side, y - cell[1], cell[1] - y - side, 0)

        margin, corner = self._windows.side // 4, self._windows.corner
        nearest = [(0, 0, 1, corner, corner)]  # the distance, the number of its first occurrence, and the window
        for depth in range(len(self._windows.children)):
            side, inner = 1 << self._windows.top - depth - 1, []
            for _, index, window, x, y in nearest:
                for child, count, (left, top) in self._inside(depth, window, x, y):
                    inner.append((distance(left + margin, top + margin, side), index, child, left, top))
                    index += count
            nearest = sorted(inner)[:9]  # a square and those around it
        numbered = (each for _, index, *window in nearest for each in enumerate(self._at(*window), index))
        return min(numbered, key=lambda each: distance(*each[1].anchor))[0]

    def cells(self, budget: Budget | None = None) -> World:
        """The live cells of all of them."""
        live = self._stamped([form.cells for form in self._forms], Runner(budget))
        return self.world & brought_onto(self.world.rule.grid, live)

    def marks(self, budget: Budget | None = None) -> World:
        """Their cells and the empty cells that touch them, all in state 1, for tinting them on a screen."""
        stamps = [(border := form.with_border)._replace(states=np.ones_like(border.states)) for form in self._forms]
        return brought_onto(self.world.rule.grid, self._stamped(stamps, Runner(budget)), clipping=True)

    def replaced(self, replacement: World | None = None, budget: Budget | None = None) -> World:
        """The world with each occurrence taken out, and the replacement put in its place.

        The replacement is given as it would lie instead of the piece. It is advanced and turned as the piece was.
        """
        runner, rest = Runner(budget), self.world - self.cells(budget)
        if replacement is None or replacement.extent is None or not self.count:
            return rest
        if self.sought.box.grown(MAX_PIECE_SIDE) & replacement.extent is None:
            raise LimitError(f"a replacement must lie within {MAX_PIECE_SIDE:,} cells of the piece that it replaces")
        later, phase, stamps = self.sought.at_the_origin(check_piece(replacement), self.world.rule), 0, []
        later = later.with_generation(self.sought.generation)
        for form in self._forms:  # which are in order of phase
            if form.phase > phase:
                later, phase = check_piece(runner.step(later, form.phase - phase)), form.phase
                later = later.remapped({_TRAIL_STATE: 0}) if isinstance(later.rule.family, Marked) else later
            stamps.append(CellArrays.of(later, form.symmetry).counted_from(form.anchor))
        reach = max(stamp.reach for stamp in stamps)
        roomy = self if reach <= self._windows.side // 4 else Occurrences(self.world, self.sought, runner, reach)
        return rest | brought_onto(self.world.rule.grid, roomy._stamped(stamps, runner))

    def _inside(self, depth: int, window: int, x: int, y: int) -> list[tuple[int, int, Cell]]:
        """Those windows in a window that hold occurrences, each with their number and its first cell."""
        children, corners = self._windows.children[depth][window], quarters_of(x, y, self._windows.top - depth)
        inside = zip(children.tolist(), self._counts[depth + 1][children].tolist(), corners, strict=True)
        return [each for each in inside if each[1]]

    def _at(self, window: int, x: int, y: int) -> list[Occurrence]:
        part = slice(self._first_hits[window], self._first_hits[window + 1])
        hits = zip(*(each[part].tolist() for each in self._hits[1:]), strict=True)
        return [Occurrence(self.world, self._forms[form], (x + dx, y + dy)) for dx, dy, form in hits]

    def _stamped(self, stamps: Sequence[CellArrays], runner: Runner) -> World:
        """A world on no grid with, at each occurrence, the stamp for its form."""
        hits, rule = self._hits, self.world.rule
        if not self.count:
            return World((), rule.on(None))
        sizes = np.array([len(stamp.xs) for stamp in stamps])
        if sizes[hits.forms].sum() > MAX_STAMPED:
            raise LimitError(f"the occurrences have more than {MAX_STAMPED:,} cells, even with repeats counted once")
        # The cells of all stamps lie end to end, and so do those of the hits that are stamped at once.
        all_xs, all_ys, all_states = (np.concatenate(each) for each in zip(*stamps, strict=True))
        at_once = max(1, room_for(_BYTES_PER_STAMPED_CELL) // max(1, int(sizes.max())))
        world = World((), rule.on(None))
        for start in range(0, len(hits.forms), at_once):
            windows, xs, ys, forms = (each[start : start + at_once] for each in hits)
            hit = np.repeat(np.arange(len(forms)), sizes[forms])
            cell = np.arange(len(hit)) + (np.cumsum(sizes)[forms] - np.cumsum(sizes[forms]))[hit]
            cells = CellArrays(all_xs[cell] + xs[hit], all_ys[cell] + ys[hit], all_states[cell])
            world |= self._windows.world_of(windows[hit], cells, rule.on(None), runner)
        return world
