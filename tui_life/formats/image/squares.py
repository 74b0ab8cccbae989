"""Reads an image in which each cell is drawn several pixels wide.

Each likely pitch gives a reading: the grey at the centre of each cell, which is either like the paper or like the ink.
The likeliest is checked by drawing it again. The middle of every cell must be as the reading has it, and any other ink
must belong to a live cell or to the lines of a grid. Where a frame or a margin runs round the board, the same is tried
within it. An image that looks like a board but fails all this is refused.

Several readings may give the image back: a square is also four smaller squares, and a block is also one large cell. So
`Board.is_likely` first asks for a sign that the squares are the cells. Lines or gaps between them are the best sign;
without those, the pattern must have parts that are one cell thin. Every share and count here was set by hand.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from tui_life.formats.errors import PatternError
from tui_life.formats.image.paper import Greys, Mask, Paper
from tui_life.formats.image.pitch import Floats, Indices, Ruling, edge_counts, is_regular, rulings

_LONGEST_SIDE = 2**16 - 1
_MOST_READINGS = 60
_MOST_PAIRS = 400
_FAINTEST = 16  # a line shows if it differs by one part in this many of the image's range of greys
_WIDE_MIDDLE = 0.7  # with this share of a cell plain, fewer pairs of cells suffice to show lines or gaps
_SMALLER, _LARGER = 0.8, 1.25  # pitches within these ratios of each other are versions of one reading
_MOST_OF_A_SIDE = 0.55  # an edge of a frame runs along this much of it
_LEAST_FRAME = 0.35  # of the image's width and height


@dataclass
class Board:
    """One reading of an image. `cells` is the grey of each cell, and `share` how much of a cell's side is plain."""

    greys: Greys
    down: Ruling
    across: Ruling
    step: int
    """A difference in grey that is too faint to count."""

    def __post_init__(self) -> None:
        height, width = self.greys.shape
        self._ys = self.down.centres(height)
        self._xs = self.across.centres(width)
        self.cells: Greys = self.greys[np.ix_(self._ys.astype(int), self._xs.astype(int))]
        self.share = min(self.down.share, self.across.share)
        self.paper = Paper.of(self.cells, self.step)
        self.live = self.paper.is_ink(self.cells)

    def _parted(self, among: Mask, step: int) -> Mask:
        """For some pairs of these cells that are side by side, whether another grey shows between them."""
        across = _parted_in_rows(self.greys, among, self._ys, self._xs, step)
        down = _parted_in_rows(self.greys.T, among.T, self._xs, self._ys, step)
        return np.concatenate([across, down])

    @cached_property
    def has_lines(self) -> bool:
        """Whether dead cells are parted. Those in a margin need not be."""
        rows = (self._ys > self.down.drawn.start) & (self._ys < self.down.drawn.stop)
        columns = (self._xs > self.across.drawn.start) & (self._xs < self.across.drawn.stop)
        least_pairs = 5 if self.share > _WIDE_MIDDLE else 10
        for dead in ~self.live & np.outer(rows, columns), ~self.live:
            parted = self._parted(dead, self.step)
            if parted.size >= least_pairs and parted.mean() > 0.75:
                return True
        return False

    @cached_property
    def has_lines_or_gaps(self) -> bool:
        """Whether cells are parted. A few squares that are half their width apart are rather blocks, with no gaps."""
        if self.has_lines:
            return True
        parted = self._parted(self.live, self.step)
        if self.share < 0.51 or not parted.size or parted.mean() < 0.9:
            return False
        if self.share > _WIDE_MIDDLE or parted.size > 4:
            return True
        return parted.size > 2 and not _shape(self.live).all()

    def is_likely(self) -> bool:
        """Whether these squares are better taken for cells than their pixels are, or than groups of them."""
        halfway = abs(self.cells.astype(np.int16) - self.paper.threshold) < np.ptp(self.cells) / 8
        if halfway.mean() > 0.2:  # these are the shades of a photograph
            return False
        if self.has_lines:
            return bool(self.live.any()) or self.share > 1 / 2
        if not 1 < np.count_nonzero(self.live) < self.live.size:
            return False
        parted = self._parted(self.live, self.step)
        middle = min(self.down.middle, self.across.middle)
        if (middle < 2.5 and parted.all()) or (middle < 3.5 and not parted.size):
            return False  # small squares that never touch are blocks, at one pixel a cell
        if self.has_lines_or_gaps:
            return True
        shape = _shape(self.live)
        is_one_square = shape.all() and len(shape) == len(shape.T)
        is_outline = min(shape.shape) > 8 and shape[[0, -1]].all() and shape[:, [0, -1]].all()
        are_thin = _has_thin_parts(self.live), _has_thin_parts(self.live.T)
        has_thin_parts = any(are_thin) if self.down.pitch == self.across.pitch else all(are_thin)
        return has_thin_parts and not is_one_square and not is_outline

    def has_tints_and_inks(self) -> bool:
        """Whether both dead and live cells come in several colours, which are not merely blurred."""
        beside = self.greys[np.ix_(self._ys.astype(int), (self._xs - 1).clip(0).astype(int))]
        live_and_dead = self.cells[self.live], self.cells[~self.live]
        is_varied = [cells.size and np.ptp(cells) > 2 for cells in live_and_dead]
        return all(is_varied) and np.array_equal(beside, self.cells)

    def gives_back_the_image(self) -> bool:
        """The image is cut into bands, by turns between the cells and within them. So cells have the odd indices."""
        height, width = self.greys.shape
        down = _bands(self.down, height)
        across = _bands(self.across, width)
        darkest_is_ink = self.paper.is_ink(_reduced(self.greys, down, across, np.minimum))
        lightest_is_ink = self.paper.is_ink(_reduced(self.greys, down, across, np.maximum))
        some_ink = darkest_is_ink | lightest_is_ink
        all_ink = darkest_is_ink & lightest_is_ink
        if (some_ink[1::2, 1::2] != self.live).any() or (all_ink[1::2, 1::2] != self.live).any():
            return False
        parted = self._parted(self.live, self.step * _FAINTEST // 2)
        if not self.has_lines_or_gaps and parted.any() and not parted.all():
            return False  # lines part some of the cells, so the true ones are larger
        drawn = np.zeros_like(some_ink)
        for y, x in np.ndindex(3, 3):  # a live cell may reach into the bands on every side of it
            drawn[y::2, x::2][: len(self.live), : self.live.shape[1]] |= self.live
        return self.has_lines or not (some_ink & ~drawn).any()


def find_board(greys: Greys) -> Board | None:
    """The board that the image shows. It is None if the image is plainly no board, or has one pixel to a cell."""
    if min(greys.shape) < 4 or max(greys.shape) > _LONGEST_SIDE or greys.min() == greys.max():
        return None
    step = (int(greys.max()) - int(greys.min())) // _FAINTEST
    counts = edge_counts(greys, step)
    inside = _inside_frame(greys, counts, step)
    corner = int(greys[0, 0])
    board = None
    if inside is not None and _is_mostly_unlike(inside, corner, step):  # the margin would pass for the paper
        board = _read_inside(inside, corner)
    board = board or _read(greys, counts, step) or _read_inside(inside, corner)
    if board and board.has_tints_and_inks():
        raise PatternError("has tinted cells and cells of several dark colours, and does not say which are live")
    if board and (board.has_lines_or_gaps or not _looks_like_a_board(board.cells)):
        return board
    if board or _looks_like_a_board(greys) or _is_board_with_writing(greys):
        raise PatternError(
            "looks like a board, but is not all cells of one size; crop it to one board with nothing drawn over it"
        )
    return None


def _is_board_with_writing(greys: Greys) -> bool:
    """Whether a board is left when all ink that is under four pixels thick is wiped away, as that of a caption is."""
    ink = Paper.of(greys).is_ink(greys)
    thick = ink.copy()
    for axis, shift in product((0, 1), (1, 2)):  # only one corner of each inked square of 4 x 4 stays
        thick &= np.roll(thick, shift, axis)
    if not thick.any():
        return False
    for axis, shift in product((0, 1), (1, 2)):  # the squares grow back from their corners
        thick |= np.roll(thick, -shift, axis)
    if np.array_equal(thick, ink):
        return False
    wiped = np.where(thick, np.uint8(0), np.uint8(255))
    board = _likeliest(wiped, edge_counts(wiped, 0), 0)
    if not board:
        return False
    has_plain_squares = board.share > 0.75 and board.across.pitch == board.down.pitch  # bold letters fit less well
    return has_plain_squares and min(_shape(board.live).shape) > 2


def _is_mostly_unlike(greys: Greys, grey: int, step: int) -> bool:
    sample = greys[::3, ::3].astype(np.int16)
    return bool(np.mean(abs(sample - grey) > step) > 0.6)


def _read_inside(inside: Greys | None, corner: int) -> Board | None:
    """The frame's own line may still lie around it. A few cells in the outside's colours are only a dense pattern."""
    if inside is None:
        return None
    for greys in inside, inside[1:-1, 1:-1], inside[2:-2, 2:-2]:
        step = int(np.ptp(greys)) // _FAINTEST
        if board := _read(greys, edge_counts(greys, step), step):
            is_pattern = board.cells.size < 64 and abs(board.cells.astype(int) - corner).min() <= step
            return board if board.live.any() and not is_pattern else None
    return None


def _read(greys: Greys, counts: list[Indices], step: int) -> Board | None:
    """Blurred edges spread over the cells. Between light and dark alone they are sharp again."""
    if board := _likeliest(greys, counts, step):
        return board
    darkest = int(greys.min())
    span = int(np.ptp(greys))
    for quarters in 2, 1, 3:  # lines of a middle grey break into specks at the first of these
        is_light = greys > darkest + span * quarters // 4
        sharp_counts = edge_counts(is_light.view(np.uint8), 0)
        if all(map(np.array_equal, counts, sharp_counts)):
            break
        board = _likeliest(greys, sharp_counts, step)
        if not board:
            continue
        # The strokes of letters often fit some small or rough squares, so these need lines to vouch for them.
        has_large_plain_squares = board.share > 0.6 and board.across.pitch == board.down.pitch > 6
        if board.has_lines_or_gaps or has_large_plain_squares:
            return board
    return None


def _likeliest(greys: Greys, counts: list[Indices], step: int) -> Board | None:
    """Lines or gaps between the cells show the pitch best. Without them it is the one with the plainest cells."""
    likely: list[Board] = []
    exact = None  # the first reading whose cells are plain from side to side
    for down, across in rulings(counts)[:_MOST_READINGS]:
        if exact and across.pitch < _LARGER * exact.across.pitch:
            continue
        if likely and across.pitch < _SMALLER * likely[0].across.pitch and across.middle < across.pitch:
            continue  # such squares are only parts of the cells
        board = Board(greys, down, across, step)
        if not board.is_likely():
            continue
        if board.has_lines_or_gaps:
            if board.gives_back_the_image():
                return board
        elif not exact and across.middle == across.pitch == down.middle:
            exact = board
        else:
            likely.append(board)
    best = exact or (_without_rivals(likely) if likely else None)
    return best if best and best.gives_back_the_image() else None


def _without_rivals(boards: list[Board]) -> Board | None:
    """Across a wide empty space, a slightly different pitch may fit as well, with one cell more or fewer."""
    close = [board for board in boards if _SMALLER < board.across.pitch / boards[0].across.pitch < _LARGER]
    rivals = [board for board in close if board.share > boards[0].share - 0.05]
    height, width = boards[0].greys.shape
    filling = [each for each in rivals if each.down.ends_with_a_cell(height) and each.across.ends_with_a_cell(width)]
    best, *others = filling or rivals
    differing = [other for other in others if not np.array_equal(_shape(other.live), _shape(best.live))]
    return None if any(other.gives_back_the_image() for other in differing) else best


def _parted_in_rows(greys: Greys, among: Mask, ys: Floats, xs: Floats, step: int) -> Mask:
    """For each pair of neighbours, whether a pixel halfway between their centres is unlike both."""
    pairs = among[:, 1:] & among[:, :-1]
    rows, columns = (indices[:_MOST_PAIRS] for indices in np.nonzero(pairs))
    left = xs[columns]
    right = xs[columns + 1]
    halfway = (left + right) / 2
    places = np.array([left, right, halfway - 0.5, halfway + 0.5]).astype(int)
    first, second, *between = greys[ys[rows].astype(int), places].astype(int)
    parted: Mask = (np.minimum(abs(between - first), abs(between - second)) > step).any(axis=0)
    return parted


def _shape(live: Mask) -> Mask:
    """The box around the live cells."""
    rows = np.flatnonzero(live.any(axis=1))
    columns = np.flatnonzero(live.any(axis=0))
    return live[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _has_thin_parts(live: Mask) -> bool:
    """Whether the runs of live cells in the rows are short enough for these to be cells, and not parts of cells.

    A few runs may all be two long or more, as in Kok's galaxy. Among many, one is a single cell unless all are blocks.
    """
    in_one_row = np.pad(live, ((0, 0), (1, 1))).ravel()
    changes = np.flatnonzero(np.diff(in_one_row))
    runs = changes[1::2] - changes[::2]
    if runs.min() == 2:
        return bool(len(runs) < 40 or runs.max() == 2)
    return bool(runs.min() == 1)


def _bands(ruling: Ruling, length: int) -> list[slice]:
    """The pixels along an axis, by turns between the cells and well within one."""
    centres = ruling.centres(length)
    reach = max(0, ruling.middle / 3 - 1)
    limits = np.column_stack([centres - reach, centres + reach + 1]).ravel().clip(0, length).astype(int)
    starts = np.minimum([0, *limits], length - 1).tolist()
    return [slice(start, max(end, start + 1)) for start, end in pairwise([*starts, length])]


def _reduced(greys: Greys, down: list[slice], across: list[slice], how: np.ufunc) -> Greys:
    """One grey for each crossing of two bands."""
    rows = np.array([how.reduce(greys[band]) for band in down]).T.copy()
    return np.array([how.reduce(rows[band]) for band in across]).T


def _inside_frame(greys: Greys, counts: list[Indices], step: int) -> Greys | None:
    """What lies within the outermost long edges, if they close a box. Outside are a margin, axes or a window."""
    rows, columns = (np.flatnonzero(count > _MOST_OF_A_SIDE * count.max()) for count in counts)
    if not (rows.size and columns.size):
        return None
    height, width = greys.shape
    if np.ptp(rows) / height < _LEAST_FRAME or np.ptp(columns) / width < _LEAST_FRAME:
        return None
    for view, lines, along in (greys, rows, columns), (greys.T, columns, rows):
        for line in lines[0], lines[-1]:
            is_edge = np.ptp(view[line - 1 : line + 1], axis=0) > step
            before, side, after = np.split(is_edge, [along[0], along[-1]])
            runs_on = any(len(beyond) > 3 and beyond.mean() > 0.7 for beyond in (before, after))  # as a grid line does
            if runs_on or len(side) < 8 or side.mean() < _MOST_OF_A_SIDE:
                return None
    return greys[rows[0] : rows[-1], columns[0] : columns[-1]]


def _looks_like_a_board(greys: Greys) -> bool:
    """Whether the strong edges are mostly straight and too regular for chance, or many and nearly all straight."""
    step = int(np.ptp(greys)) // 5
    are_regular = True
    are_straight = True
    edges = 0
    for count, view in zip(edge_counts(greys, step), (greys, greys.T), strict=True):
        rises = (view[1:] > view[:-1]) & (view[1:] - view[:-1] > step)
        three_in_line = rises[:, 2:] & rises[:, 1:-1] & rises[:, :-2]
        straight = int(np.count_nonzero(three_in_line)) / max(1, int(np.count_nonzero(rises)))
        if straight < 0.45:
            return False
        is_peak = (count > np.roll(count, 1)) & (count >= np.roll(count, -1))  # a blurred edge counts once
        are_regular = are_regular and is_regular(np.sqrt(count) * is_peak)
        are_straight = are_straight and straight > 0.88
        edges += int(is_peak.sum())
    return are_regular or (are_straight and edges > 8)
