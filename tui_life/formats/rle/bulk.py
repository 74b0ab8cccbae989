"""Run-length data of large patterns, to and from arrays. `runs` has the same in plain Python."""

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
    x = y = population = 0
    for chunk in _chunks(data):
        counts, tags = _items(chunk)
        if with_states:
            counts, tags, states = _with_states(counts, tags)
        live = np.flatnonzero((tags != _DEAD) & (tags != _NEXT_ROW))
        lefts, ys, lengths, (x, y) = _live_runs(counts, tags, live, (x, y))
        population += int(lengths.sum())
        if population > MAX_CELLS:
            raise too_many_cells(MAX_CELLS)
        for xs, in_batch in _columns(lefts, lengths):
            rows = np.repeat(ys, in_batch)
            yield (xs, rows, np.repeat(states.take(live), in_batch)) if with_states else (xs, rows)


def _chunks(data: bytes) -> Iterator[NDArray[np.uint8]]:
    """The data in pieces that end with a tag."""
    start = 0
    while start < len(data):
        tag = _TAG.search(data, start + _CHUNK)
        end = tag.end() if tag else len(data)
        yield np.frombuffer(data, np.uint8, end - start, start)
        start = end


def _items(chunk: NDArray[np.uint8]) -> tuple[Numbers, NDArray[np.uint8]]:
    """The count and the tag of each item. Counts are read from their last digit backwards, all at once."""
    values = chunk - np.uint8(_ZERO)  # a tag comes out above 9; so does index -1, as the chunk ends with a tag
    places = np.flatnonzero(values > 9)
    ones = values.take(places - 1)
    has_count = ones <= 9
    counts = (ones * has_count).astype(np.int64)
    longer = np.flatnonzero(has_count & (values.take(places - 2, mode="wrap") <= 9))
    back = 2
    while longer.size:
        counts[longer] += values[places[longer] - back].astype(np.int64) * 10 ** (back - 1)
        back += 1
        longer = longer[values[places[longer] - back] <= 9]
    return np.maximum(counts, 1, out=counts), chunk.take(places)


def _with_states(counts: Numbers, tags: NDArray[np.uint8]) -> tuple[Numbers, NDArray[np.uint8], States]:
    """The items and their states. So far a prefix has passed for an item, which now takes in the letter after it."""
    states = _STATE_OF_LETTER.take(tags)
    prefixes = np.flatnonzero(tags >= _FIRST_PREFIX)
    states[prefixes] = (tags[prefixes] - (_FIRST_PREFIX - 1)) * len(LETTERS) + states[prefixes + 1]
    return np.delete(counts, prefixes + 1), np.delete(tags, prefixes + 1), np.delete(states, prefixes + 1)


def _live_runs(
    counts: Numbers, tags: NDArray[np.uint8], live: Numbers, cursor: Cell
) -> tuple[Numbers, Numbers, Numbers, Cell]:
    """The x, y and length of each live run, and where the cursor stands after the last item."""
    travelled = np.cumsum(counts)
    breaks = np.flatnonzero(tags == _NEXT_ROW)
    row_starts = np.concatenate(([-cursor[0]], travelled[breaks]))
    row_ys = cursor[1] + np.concatenate(([0], np.cumsum(counts[breaks])))
    runs_in_row = np.diff(np.searchsorted(live, breaks), prepend=0, append=live.size)
    lengths = counts.take(live)
    lefts = travelled.take(live) - lengths - np.repeat(row_starts, runs_in_row)
    return lefts, np.repeat(row_ys, runs_in_row), lengths, (int(travelled[-1] - row_starts[-1]), int(row_ys[-1]))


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
    xs, ys, states = world.state_arrays((left, cursor[1]))
    order = np.lexsort((xs, ys))
    xs, ys, states = xs[order], ys[order], states[order].astype(np.int64)
    down = np.diff(ys, prepend=0)
    gaps = np.where(down > 0, xs, np.diff(xs, prepend=cursor[0] - left - 1) - 1)
    starts = np.flatnonzero((down > 0) | (gaps > 0) | (np.diff(states, prepend=0) != 0))
    # Each run is three items, of which the first two may have a count of 0: rows down, a gap, and the cells.
    tags = (*tags_for(world.rule)[: int(states.max()) + 1], "$")
    counts = np.column_stack((down[starts], gaps[starts], np.diff(starts, append=xs.size))).ravel()
    kinds = np.column_stack((np.full(starts.size, len(tags) - 1), np.zeros_like(starts), states[starts])).ravel()
    counts, kinds = counts[counts > 0], kinds[counts > 0]
    table = np.array([[item(count, tag) for tag in tags] for count in range(_COMMON_COUNTS)], object)
    items = table[counts.clip(max=_COMMON_COUNTS - 1), kinds]
    rare = np.flatnonzero(counts >= _COMMON_COUNTS)
    items[rare] = [item(count, tags[kind]) for count, kind in zip(counts[rare].tolist(), kinds[rare], strict=True)]
    return "".join(items.tolist()), left + int(xs[-1]) + 1
