"""Run-length data of large patterns, to and from arrays. `runs` has the same in plain Python.

An item is a count and a tag, as in "3o". A loop over the items would move a cursor; here running sums stand in for it.
The sum of all counts so far says how far the cursor has travelled. An item's x is that, less what had been travelled
by the last "$". Its y is the sum of the counts of every "$" before it.

    items         2b   3o   2$   b   2o
    travelled      2    5    7   8   10
    live runs          x = 5 - 3 - 0 = 2, y = 0
                                     x = 10 - 2 - 7 = 1, y = 2

The data is taken in chunks, and the cursor is carried from each to the next.
"""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tui_life.engine import World
from tui_life.formats.errors import too_many_cells
from tui_life.formats.limits import MAX_CELLS
from tui_life.formats.rle.tags import LETTERS, PREFIXES, STATE_OF_TAG, item, tags_for
from tui_life.geometry import Cell

Numbers = NDArray[np.int64]
States = NDArray[np.uint8]

_CHUNK = 1 << 17  # bytes of data at a time: the arrays made from them stay in the processor's cache
_BATCH = 1 << 20  # cells at a time, however long the runs are
_TAG = re.compile(rb"[bo$A-X]")
_DEAD, _NEXT_ROW, _ZERO = b"b$0"
_STATE_OF_LETTER = np.array([STATE_OF_TAG.get(chr(letter), 0) for letter in range(128)], np.uint8)
_FIRST_PREFIX = ord(PREFIXES[0])
_COMMON_COUNTS = 256  # items with lower counts are looked up in a table when writing


def decode(data: bytes, with_states: bool) -> Iterator[tuple[Numbers, Numbers] | tuple[Numbers, Numbers, States]]:
    """The xs and ys of the cells that are not in state 0, in batches, and their states if asked."""
    cursor = 0, 0
    population = 0
    for chunk in _chunks(data):
        counts, tags = _items(chunk)
        if with_states:
            counts, tags, states = _with_states(counts, tags)
        live = np.flatnonzero((tags != _DEAD) & (tags != _NEXT_ROW))
        lefts, rows, lengths, cursor = _live_runs(counts, tags, live, cursor)
        population += int(lengths.sum())
        if population > MAX_CELLS:
            raise too_many_cells(MAX_CELLS)
        for xs, lengths_in_batch in _columns(lefts, lengths):
            ys = np.repeat(rows, lengths_in_batch)
            if with_states:
                yield xs, ys, np.repeat(states.take(live), lengths_in_batch)
            else:
                yield xs, ys


def _chunks(data: bytes) -> Iterator[NDArray[np.uint8]]:
    """The data in pieces that end with a tag."""
    start = 0
    while start < len(data):
        tag = _TAG.search(data, start + _CHUNK)
        end = tag.end() if tag else len(data)
        yield np.frombuffer(data, np.uint8, end - start, start)
        start = end


def _items(chunk: NDArray[np.uint8]) -> tuple[Numbers, NDArray[np.uint8]]:
    """The count and the tag of each item. Counts are read from their last digit backwards, all at once.

    Looking back from the first item comes round to the end of the chunk. That is a tag, so the count ends there.
    """
    digits = chunk - np.uint8(_ZERO)  # a tag comes out above 9, as bytes wrap round
    ends = np.flatnonzero(digits > 9)
    ones = digits.take(ends - 1)
    has_count = ones <= 9
    counts = (ones * has_count).astype(np.int64)  # masking by a product is quicker than np.where
    has_tens = has_count & (digits.take(ends - 2, mode="wrap") <= 9)
    unfinished = np.flatnonzero(has_tens)
    back = 2
    while unfinished.size:
        counts[unfinished] += digits[ends[unfinished] - back].astype(np.int64) * 10 ** (back - 1)
        back += 1
        unfinished = unfinished[digits[ends[unfinished] - back] <= 9]
    np.maximum(counts, 1, out=counts)  # no count means 1
    return counts, chunk.take(ends)


def _with_states(counts: Numbers, tags: NDArray[np.uint8]) -> tuple[Numbers, NDArray[np.uint8], States]:
    """The items and their states. So far a prefix has passed for an item, which now takes in the letter after it."""
    states = _STATE_OF_LETTER.take(tags)
    prefixes = np.flatnonzero(tags >= _FIRST_PREFIX)
    letters = prefixes + 1
    rounds_of_letters = tags[prefixes] - _FIRST_PREFIX + 1
    states[prefixes] = rounds_of_letters * len(LETTERS) + states[letters]
    return np.delete(counts, letters), np.delete(tags, letters), np.delete(states, letters)


def _live_runs(
    counts: Numbers, tags: NDArray[np.uint8], live: Numbers, cursor: Cell
) -> tuple[Numbers, Numbers, Numbers, Cell]:
    """The x, y and length of each live run, and where the cursor stands after the last item."""
    x, y = cursor
    travelled = np.cumsum(counts)
    breaks = np.flatnonzero(tags == _NEXT_ROW)
    row_starts = np.concatenate(([-x], travelled[breaks]))  # the first row began before this chunk
    row_ys = y + np.concatenate(([0], np.cumsum(counts[breaks])))
    runs_in_row = np.diff(np.searchsorted(live, breaks), prepend=0, append=live.size)
    lengths = counts.take(live)
    lefts = travelled.take(live) - lengths - np.repeat(row_starts, runs_in_row)
    ys = np.repeat(row_ys, runs_in_row)
    cursor_after = int(travelled[-1] - row_starts[-1]), int(row_ys[-1])
    return lefts, ys, lengths, cursor_after


def _columns(lefts: Numbers, lengths: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """The x of every cell of the runs, in batches, with the number of cells that each run has in the batch.

    Numbering the cells in order, a cell's x is its number plus its run's shift.
    """
    ends = np.cumsum(lengths)
    starts = ends - lengths
    shifts = lefts - starts
    total = int(ends[-1]) if ends.size else 0
    for first in range(0, total, _BATCH):
        last = min(first + _BATCH, total)
        in_batch = lengths if total <= _BATCH else ends.clip(first, last) - starts.clip(first, last)
        yield np.repeat(shifts, in_batch) + np.arange(first, last), in_batch


def encode(world: World, cursor: Cell, left: int) -> tuple[str, int]:
    """The data that draws the world going on from `cursor`, and the column after its last cell."""
    x, y = cursor
    xs, ys, unordered_states = world.state_arrays((left, y))
    order = np.lexsort((xs, ys))
    xs, ys = xs[order], ys[order]
    states = unordered_states[order].astype(np.int64)

    # What lies between each cell and the one before it.
    rows_down = np.diff(ys, prepend=0)
    gaps_within_rows = np.diff(xs, prepend=x - left - 1) - 1
    gaps = np.where(rows_down > 0, xs, gaps_within_rows)
    changes_state = np.diff(states, prepend=0) != 0
    run_starts = np.flatnonzero((rows_down > 0) | (gaps > 0) | changes_state)
    run_lengths = np.diff(run_starts, append=xs.size)

    # Each run is three items, of which the first two may have a count of 0: rows down, a gap, and the cells.
    tags = (*tags_for(world.rule)[: int(states.max()) + 1], "$")
    next_row = np.full(run_starts.size, tags.index("$"), np.int64)
    dead = np.zeros(run_starts.size, np.int64)
    counts = np.column_stack((rows_down[run_starts], gaps[run_starts], run_lengths)).ravel()
    tag_indices = np.column_stack((next_row, dead, states[run_starts])).ravel()
    are_written = counts > 0
    data = _spelled(counts[are_written], tag_indices[are_written], tags)
    return data, left + int(xs[-1]) + 1


def _spelled(counts: Numbers, tag_indices: Numbers, tags: tuple[str, ...]) -> str:
    """The items as text. The common ones are looked up in a table, and only the others are made one by one."""
    table = np.array([[item(count, tag) for tag in tags] for count in range(_COMMON_COUNTS)], object)
    items = table[counts.clip(max=_COMMON_COUNTS - 1), tag_indices]
    rare = np.flatnonzero(counts >= _COMMON_COUNTS)
    rare_items = zip(counts[rare].tolist(), tag_indices[rare], strict=True)
    items[rare] = [item(count, tags[index]) for count, index in rare_items]
    return "".join(items.tolist())
