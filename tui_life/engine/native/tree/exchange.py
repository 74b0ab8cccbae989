"""Converts between a tree and a quadtree given as a list of squares, which ends in 8x8 bits or in 2x2 states."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from itertools import islice

import numpy as np

from tui_life.engine.body import Square
from tui_life.engine.native.jit.compiling import Array
from tui_life.engine.native.tree import leaves
from tui_life.engine.native.tree.algebra import distinct_rows
from tui_life.engine.native.tree.facts import distinct
from tui_life.engine.native.tree.pool import LEAF_LEVEL
from tui_life.engine.native.tree.store import STORE

_BATCH = 4096


def from_listing(squares: Sequence[Square]) -> int:
    """The node for the last square, which is above the leaves. Runs inside a `with STORE.turn()` block."""
    by_level: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)
    for number, square in enumerate(squares, 1):
        if not isinstance(square, int):
            by_level[square[0]].append((number, *square[1:]))
    # Squares of states below the leaves are not nodes. Their `ids` are places among the `pictures` of their
    # level.
    ids = np.zeros(len(squares) + 1, np.uint32)
    pictures = np.arange(256, dtype=np.uint8).reshape(-1, 1, 1)
    for level in range(1, max(by_level) + 1):
        listed = np.array(by_level[level], np.int64).reshape(-1, 5)
        numbers, quarters = listed[:, 0], listed[:, 1:]
        if level < LEAF_LEVEL:
            places: Array = np.vstack([[0, 0, 0, 0], quarters if level == 1 else ids[quarters]])
            pictures = _put_together(pictures[places])
            ids[numbers] = np.arange(1, len(places))
        elif level > LEAF_LEVEL:
            ids[numbers] = STORE.join(level, ids[quarters])
        elif by_level[1] and len(listed):
            ids[numbers] = _leaves_of_states(pictures, ids[quarters])
        else:
            ids[numbers] = _leaves_of_bits(squares, quarters)
    return int(ids[-1])


def _leaves_of_states(pictures: Array, quarters: Array) -> Array:
    """The leaf for each row of four places among some pictures of 8x8 states."""
    highest = int(pictures.max())
    batches = np.array_split(quarters, 1 + len(quarters) // _BATCH)
    planes = [leaves.planes_of(_put_together(pictures[batch]), highest) for batch in batches]
    return leaves.join_planes(np.concatenate(planes))


def _leaves_of_bits(squares: Sequence[Square], quarters: Array) -> Array:
    """The leaf for each row of four numbers of squares of 8x8 bits."""
    bits = np.array([0, *(square if isinstance(square, int) else 0 for square in squares)], "<u8")
    # Bytes by (upper or lower, left or right, row) become bytes by (upper or lower, row, left or right).
    rows = np.ascontiguousarray(bits[quarters]).view(np.uint8).reshape(-1, 2, 2, 8).transpose(0, 1, 3, 2)
    return STORE.join_leaves(rows.reshape(-1, 32).view("<u2"))


def outgrows(root: int, level: int, squares: int, by_state: bool) -> bool:
    """Whether the listing has more than this many squares. It stops counting there."""
    layer = np.array([root], np.uint32)
    for _ in range(level - LEAF_LEVEL):
        layer = distinct(STORE.quarters(layer))
        squares -= len(layer)
        if squares < 0:
            return True
    if by_state:
        # The leaves have been counted already, but are listed again.
        past_the_limit = islice(_list_states(layer[layer != 0]), squares + len(layer), None)
        return any(past_the_limit)
    return len(distinct(_small_squares(layer))) > squares


def listing(root: int, level: int, by_state: bool) -> Iterator[Square]:
    """Each distinct square under the root, after its quarters."""
    if not root:
        return
    layers = [np.array([0, root], np.uint32)]  # each is sorted, and starts with the empty node
    for _ in range(level - LEAF_LEVEL):
        layers.append(distinct(STORE.quarters(layers[-1])))
    below = layers.pop()
    list_leaves = _list_states if by_state else _list_bits
    numbers = yield from list_leaves(below[1:])  # in the listing, of each node of `below`
    for above, layer in enumerate(reversed(layers), LEAF_LEVEL + 1):
        for batch in _batches(layer[1:]):
            quarters = numbers[np.searchsorted(below, STORE.quarters(batch))]
            yield from ((above, nw, ne, sw, se) for nw, ne, sw, se in quarters.tolist())
        below = layer
        numbers = np.r_[0, numbers[-1] + np.arange(1, len(layer))]


def _list_bits(ids: Array) -> Generator[Square, None, Array]:
    """List some leaves and all under them.

    Gives 0 followed by their numbers, the last of which is the highest.
    """
    small = distinct(_small_squares(np.r_[0, ids]))
    for batch in _batches(small[1:]):
        yield from batch.tolist()
    for batch in _batches(ids):
        quarters = np.searchsorted(small, _small_squares(batch))
        yield from ((LEAF_LEVEL, nw, ne, sw, se) for nw, ne, sw, se in quarters.tolist())
    return np.r_[0, len(small) + np.arange(len(ids))]  # type: ignore[no-any-return]


def _list_states(ids: Array) -> Generator[Square, None, Array]:
    """The same, down to 2x2 states."""
    known: dict[Square, int] = {(level, 0, 0, 0, 0): 0 for level in range(1, LEAF_LEVEL)}
    numbers = np.zeros(len(ids) + 1, np.int64)
    count = 0
    for batch, grids in leaves.pictures_in_batches(ids):
        # Each level replaces the 2x2 items of a leaf's grid by the number of their square, until one is left.
        for level in range(1, LEAF_LEVEL + 1):
            side = 16 >> level
            quarters = grids.reshape(-1, side, 2, side, 2).transpose(0, 1, 3, 2, 4).reshape(-1, 4)
            if level == 1:
                packed, places = distinct_rows(np.ascontiguousarray(quarters).view(np.uint32))
                rows = packed.view(np.uint8)
            elif level < LEAF_LEVEL:
                rows, places = distinct_rows(np.ascontiguousarray(quarters))
            else:
                rows, places = quarters, np.arange(len(quarters))
            found = []
            for nw, ne, sw, se in rows.tolist():
                square = level, nw, ne, sw, se
                if square not in known:
                    count += 1
                    known[square] = count
                    yield square
                found.append(known[square])
            grids = np.array(found, np.uint32)[places]
        numbers[1:][batch] = grids
    return numbers


def _put_together(quarters: Array) -> Array:
    """One picture from each row of four."""
    count, _, side, _ = quarters.shape
    return quarters.reshape(count, 2, 2, side, side).transpose(0, 1, 3, 2, 4).reshape(count, 2 * side, 2 * side)


def _small_squares(ids: Array) -> Array:
    """The four 8x8 squares of each leaf of bits."""
    rows = STORE.rows(ids).view(np.uint8).reshape(-1, 2, 8, 2).transpose(0, 1, 3, 2)
    return np.ascontiguousarray(rows).view("<u8").reshape(-1, 4)


def _batches(values: Array) -> Iterator[Array]:
    """A few at a time, as Python's numbers are ten times the size."""
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))
