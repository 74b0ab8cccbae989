"""A world cut into overlapping windows, of which each distinct one is kept once.

A window is 2x2 squares of the world's quadtree, and there is one at every square. So each cell is in the
middle of exactly one window, with half a square to spare on every side. A window holds four windows of the
level below:

    a b c .        [a b]  [b c]  [d e]  [e f]
    d e f .        [d e]  [e f]  [g h]  [h i]
    g h i .
    . . . .

Going down level by level, and merging equal windows, costs what the distinct squares cost, however often they
repeat.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from tui_life.analysis.budget import Runner
from tui_life.analysis.canonical import CellArrays, Numbers
from tui_life.analysis.memory import NoRoom, check_room, room_for
from tui_life.engine import Square, World
from tui_life.rules import Rule

BYTES_PER_DRAWN_CELL = 64  # for each live one, while some windows are drawn and matched

_BYTES_PER_SQUARE = 160
_LOWEST_LEVEL = 4
_BITS_LEVEL = 3  # of the squares that a quadtree of two states lists as 8x8 bits


class Windows:
    """The windows of some worlds that lie over each other.

    Number 0 is an empty window or square of any level.
    """

    def __init__(self, worlds: Sequence[World], reach: int, runner: Runner) -> None:
        """A window of the lowest level shows at least `reach` cells all round each cell of its middle."""
        self.level = max(_LOWEST_LEVEL, (2 * reach - 1).bit_length())
        self.side = 2 << self.level
        self._by_state = worlds[0].rule.states > 2
        if any(world.outgrows(room_for(_BYTES_PER_SQUARE)) for world in worlds):
            raise NoRoom.to_hold("cells to search")
        listings = [list(world.quadtree()) for world in worlds]
        self.top = max(self.level, *map(_level_of, listings)) + 1
        """The level of the one highest window."""
        self.corner = -3 * (1 << (self.top - 2))
        """Both coordinates of its first cell.

        The origin is in the middle of the last quarter of its first square.
        """
        for listing in listings:
            _widen(listing, self.top)
        self._squares = [_as_arrays(listing) for listing in listings]
        self.children: list[Numbers] = []
        """From the top down, the numbers of the four windows in each window."""
        empty = [[0, 0, 0, 0] for _ in listings]
        highest = [[len(listing), 0, 0, 0] for listing in listings]
        self._windows = np.array([empty, highest])  # for each window and each world, its four squares
        for _ in range(self.top - self.level):
            runner.check()
            self._descend()

    def __len__(self) -> int:
        """The number of distinct windows of the lowest level."""
        return len(self._windows)

    def cells(self, world: int, start: int, stop: int) -> tuple[Numbers, Numbers]:
        """The places and states of a world's cells in some windows, as if those were drawn one below the other."""
        quarters, bits = self._squares[world]
        squares = self._windows[start:stop, world]
        places = np.arange(len(squares)) * self.side**2
        lowest = 0 if self._by_state else _BITS_LEVEL
        for level in range(self.level, lowest - 1, -1):
            check_room(int(np.count_nonzero(squares)), BYTES_PER_DRAWN_CELL, "cells to search for so large a piece")
            which, quarter = np.nonzero(squares)
            row, column = quarter >> 1, quarter & 1
            places = places[which] + ((row * self.side + column) << level)
            found = squares[which, quarter]
            if level > lowest:
                squares = quarters[found]
        if self._by_state:  # a square of one cell is numbered by its state
            return places, found
        is_live = np.unpackbits(bits[found].view(np.uint8), bitorder="little").view(np.bool_)
        check_room(int(np.count_nonzero(is_live)), BYTES_PER_DRAWN_CELL, "cells to search for so large a piece")
        live = np.flatnonzero(is_live)  # each is 64 * square + 8 * row + column
        places = places[live >> 6]
        places += ((live >> 3) & 7) * self.side
        places += live & 7
        return places, np.ones_like(live)

    def world_of(self, windows: Numbers, cells: CellArrays, rule: Rule, runner: Runner) -> World:
        """The world that has each of these cells in every copy of its window of the lowest level."""
        world = World((), rule)
        xs, ys, states = cells
        half = 1 << self.level
        centre = self.corner + (1 << (self.top - 1))
        # The windows overlap, but the same quarter of each does not, so a world is built for each quarter.
        for right, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
            runner.check()
            chosen = (xs >> self.level == right) & (ys >> self.level == down)
            if not chosen.any():
                continue
            listing: list[Square] = []
            part = CellArrays(xs[chosen] % half, ys[chosen] % half, states[chosen])
            squares = self._list_squares(listing, windows[chosen], part)
            for level, children in enumerate(reversed(self.children), self.level + 1):
                squares = _add_squares(listing, level, squares[children])
            world |= World.from_quadtree(listing, (centre + right * half, centre + down * half), rule)
        return world

    def _descend(self) -> None:
        """Goes down a level: each window becomes the four that the picture at the head of this module shows."""
        each_world = [quarters[self._windows[:, world]] for world, (quarters, _) in enumerate(self._squares)]
        grids = np.stack(each_world, axis=1)
        count, worlds = grids.shape[:2]
        # Four squares of four quarters each are laid out as four rows of four.
        grids = grids.reshape(count, worlds, 2, 2, 2, 2).swapaxes(3, 4).reshape(count, worlds, 4, 4)
        inner = np.stack([grids[:, :, y : y + 2, x : x + 2] for y in (0, 1) for x in (0, 1)], axis=1)
        windows, numbers = _distinct(inner.reshape(4 * count, 4 * worlds))
        self._windows = windows.reshape(-1, worlds, 4)
        self.children.append(numbers.reshape(count, 4))

    def _list_squares(self, listing: list[Square], windows: Numbers, cells: CellArrays) -> Numbers:
        """Lists one square for each window, from single cells up, and gives their numbers."""
        xs, ys = cells.xs, cells.ys
        numbers = cells.states.astype(np.int64)
        for level in range(1, self.level + 1):
            # The place of a square of this level is one number: its window, then its row and its column in
            # `bits` each.
            bits = self.level - level
            mask = (1 << bits) - 1
            rows, columns = ys >> 1, xs >> 1
            places, parents = np.unique((windows << 2 * bits) | (rows << bits) | columns, return_inverse=True)
            quarters = np.zeros((len(places), 4), np.int64)
            quarters[parents, 2 * (ys & 1) + (xs & 1)] = numbers
            numbers = _add_squares(listing, level, quarters)
            windows = places >> 2 * bits
            ys = (places >> bits) & mask
            xs = places & mask
        squares = np.zeros(len(self), np.int64)
        squares[windows] = numbers
        return squares


def quarters_of(x: int, y: int, level: int) -> Iterator[tuple[int, int]]:
    """The first cells of the four windows in the one that begins at (x, y)."""
    half = 1 << (level - 1)
    yield from ((x, y), (x + half, y), (x, y + half), (x + half, y + half))


def _level_of(listing: list[Square]) -> int:
    return listing[-1][0] if listing and not isinstance(listing[-1], int) else 0


def _widen(listing: list[Square], top: int) -> None:
    """Gives the root a margin up to the level below `top`, and then puts it last in a square of that level.

    That leaves room for the windows that begin above and to the left of it.
    """
    levels = range(_level_of(listing), top - 1) if listing else ()
    for level in levels:
        root = listing[-1]
        assert not isinstance(root, int)
        _, nw, ne, sw, se = root
        last = len(listing)
        listing += [(level, 0, 0, 0, nw), (level, 0, 0, ne, 0), (level, 0, sw, 0, 0), (level, se, 0, 0, 0)]
        listing.append((level + 1, last + 1, last + 2, last + 3, last + 4))
    listing.append((top, 0, 0, 0, len(listing)))


def _as_arrays(listing: list[Square]) -> tuple[Numbers, Numbers]:
    """The quarters of each square, and the bits of each that has none."""
    empty = (0, 0, 0, 0, 0)
    levels_and_quarters = [empty if isinstance(square, int) else square for square in listing]
    bits = [square if isinstance(square, int) else 0 for square in listing]
    return np.array([empty, *levels_and_quarters])[:, 1:], np.array([0, *bits], "<u8")


def _add_squares(listing: list[Square], level: int, quarters: Numbers) -> Numbers:
    """Lists the distinct ones of these squares, and gives the number of each."""
    distinct, numbers = _distinct(np.vstack([[0, 0, 0, 0], quarters]))
    numbers = np.where(numbers, numbers + len(listing), 0)[1:]
    listing += [(level, nw, ne, sw, se) for nw, ne, sw, se in distinct[1:].tolist()]
    return numbers


def _distinct(rows: Numbers) -> tuple[Numbers, Numbers]:
    """The distinct rows in order, and the place of each row among them.

    `np.unique` takes five times as long.
    """
    packed = (rows[:, 0::2] << 32) | rows[:, 1::2]  # two columns in one, which halves the sorting
    order = np.lexsort(packed.T)
    is_new = np.r_[True, (packed[order[1:]] != packed[order[:-1]]).any(axis=1)]
    places = np.empty(len(rows), np.int64)
    places[order] = np.cumsum(is_new) - 1
    return rows[order[is_new]], places
