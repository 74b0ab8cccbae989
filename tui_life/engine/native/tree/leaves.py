"""Reads and makes leaves of any number of states, many at a time.

The planes of some leaves are an array of rows of bits, by leaf, then by bit of the state, then by row.
"""

from collections.abc import Iterator

import numpy as np

from tui_life.engine.native.jit.compiling import Array
from tui_life.engine.native.tree.pool import LAYERED, PLANES
from tui_life.engine.native.tree.store import STORE

_BATCH = 2**12


def plane_ids(leaves: Array) -> Array:
    """The leaves of bits in each leaf, along a last axis that is only as long as the highest state needs."""
    pool = STORE.pool
    layered = pool.levels.take(leaves) == LAYERED
    if not np.count_nonzero(layered):
        return leaves[..., None]
    ids: Array = pool.leaves.view(np.uint32).reshape(-1, PLANES).take(leaves, axis=0)
    ids[~layered] = 0
    ids[..., 0] = np.where(layered, ids[..., 0], leaves)
    used = next(plane for plane in reversed(range(PLANES)) if ids[..., plane].any())
    return ids[..., : used + 1]


def cells(leaves: Array, odd: bool) -> Array:
    """The 16 rows of each leaf, with a bit for each cell in an odd state, or else in any state but 0."""
    ids = plane_ids(leaves)
    rows = STORE.rows(ids[..., 0])
    if not odd:
        for plane in range(1, ids.shape[-1]):
            rows |= STORE.rows(ids[..., plane])
    return rows


def pictures(leaves: Array) -> Array:
    """The 16x16 states of each leaf."""
    return states_of(STORE.rows(plane_ids(leaves)))


def pictures_in_batches(leaves: Array) -> Iterator[tuple[slice, Array]]:
    """The same a few at a time, as a picture is eight times the size of a leaf."""
    for start in range(0, len(leaves), _BATCH):
        batch = slice(start, start + _BATCH)
        yield batch, pictures(leaves[batch])


def states_of(planes: Array) -> Array:
    count, depth, height = planes.shape
    states = np.zeros((count, height, 16), np.uint8)
    for plane in reversed(range(depth)):
        bits = np.unpackbits(np.ascontiguousarray(planes[:, plane]).view(np.uint8), bitorder="little")
        states += states  # moves the higher planes up by one bit
        states |= bits.reshape(states.shape)
    return states


def planes_of(states: Array, highest: int) -> Array:
    """The planes for pictures of leaves, given the highest state that may be in them."""
    depth = max(1, highest.bit_length())
    bits = [np.packbits(states & (1 << plane), bitorder="little") for plane in range(depth)]
    return np.stack([plane.view(np.uint16).reshape(-1, 16) for plane in bits], axis=1)


def join_planes(planes: Array) -> Array:
    """The id of each leaf. Runs inside a `with STORE.turn()` block."""
    return STORE.join_layers(STORE.join_leaves(planes).reshape(planes.shape[:2]))


def lowest_states(leaves: Array, scale: int, odd: bool) -> Array:
    """For each dot of 2**scale cells square in each leaf, its lowest state above 0. If `odd`, odd states go first.

    From the highest bit down, the cells with that bit drop out wherever their dot has one without it.
    """
    if not scale:
        return pictures(leaves)
    side = 1 << scale
    by_leaf = STORE.rows(plane_ids(leaves))
    # By plane, then row of dots, then row within a dot, then leaf.
    shape = by_leaf.shape[1], 16 // side, side, len(leaves)
    planes = np.ascontiguousarray(by_leaf.transpose(1, 2, 0)).reshape(shape)

    def whole_dots(rows: Array) -> Array:
        """Every dot filled that has any of these cells:  .1.. .... ..11  ->  1111 .... 1111"""
        found: Array = np.bitwise_or.reduce(rows, axis=1, keepdims=True)
        for step in range(scale):
            found |= found >> (1 << step)
        one_dot = (1 << side) - 1
        first_columns = 0xFFFF // one_dot
        return (found & first_columns) * np.uint16(one_dot)

    candidates = np.bitwise_or.reduce(planes)
    if odd:
        candidates &= planes[0] | ~whole_dots(planes[0])
    for plane in planes[::-1]:
        candidates &= ~(plane & whole_dots(candidates & ~plane))
    lowest = np.stack([whole_dots(candidates & plane)[:, 0] for plane in planes])
    return states_of(lowest.transpose(2, 0, 1))[:, :, ::side]
