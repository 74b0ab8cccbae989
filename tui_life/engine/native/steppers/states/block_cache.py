"""Numbered blocks of 8x8 states, and what is known of four of them: the leaf that they make, and their future.

This is a cache beside the pool, in which new entries replace old ones.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tui_life.engine.native.jit.compiling import (
    Ids,
    Integers,
    Items,
    Record,
    Word,
    aligned_zeros,
    inner,
    records,
    signed,
    word,
)
from tui_life.engine.native.jit.intrinsics import as_bytes, prefetch, stack_words
from tui_life.engine.native.steppers.hashlife_kernels import FIRST_ROUND, PARTS
from tui_life.engine.native.steppers.states.lookup import (
    transposed,
)
from tui_life.engine.native.tree.pool import (
    LEAF_LEVEL,
    Leaves,
    Pool,
    home,
    leaf_hash,
    mix,
    plane_of,
)

ROOM_FOR_A_ROUND = FIRST_ROUND * (16 + PARTS) + 1
"""The most blocks that a round of a twig adds."""

BLOCK = np.dtype([("rows", "u8", 8)], align=True)  # a byte for each cell; block 0 is empty
# What is known of four blocks: that they are the leaf `number`, or that the block `number` is their future.
ENTRY = np.dtype([("upper", "u8"), ("lower", "u8"), ("kind", "i8"), ("number", "i8")], align=True)
BY_LEAF, BY_BLOCKS, FUTURE = 1, 2, 4  # kinds; a future adds twice its generations, and their first parity
USED, MISSES = 0, 1
BYTES_FOR_A_BLOCK = BLOCK.itemsize + 2 * 4 + 4 * ENTRY.itemsize


class BlockCache(NamedTuple):
    """It holds the ids of leaves, so it is good only until the next collection."""

    blocks: Annotated[Items, records(BLOCK)]
    slots: Ids
    """The hash table of the blocks."""
    entries: Annotated[Items, records(ENTRY)]
    counts: Integers
    """The blocks USED, and the futures that were MISSES."""


def empty_cache(size: int) -> BlockCache:
    """`size` is a power of two."""
    slots, counts = np.zeros(2 * size, np.uint32), np.array([1, 0], np.int64)
    return BlockCache(aligned_zeros(size, BLOCK), slots, aligned_zeros(4 * size, ENTRY), counts)


@inner
def pair(west: int, east: int) -> Word:
    return word(west) | word(east) << word(32)


@inner
def line_for(cache: BlockCache, upper: Word, lower: Word, kind: int) -> Word:
    """The first of the two entries, in one line of the processor's cache, where a fact may be."""
    return (mix(upper, lower) >> word(32)) + word(2 * kind) & word(len(cache.entries) - 2)


@inner
def _is_about(entry: Record, upper: Word, lower: Word, kind: int) -> bool:
    if kind == BY_LEAF:
        return bool(entry.kind == kind and word(entry.number) == upper)
    return bool(entry.kind == kind and entry.upper == upper and entry.lower == lower)


@inner
def entry_for(cache: BlockCache, upper: Word, lower: Word, kind: int) -> Record:
    """The entry with a fact, or else one of kind 0 to put it in, for which the older of the two has made way."""
    line = line_for(cache, upper, lower, kind)
    newer, older = cache.entries[line], cache.entries[line + word(1)]
    if _is_about(older, upper, lower, kind):
        return older
    if newer.kind and not _is_about(newer, upper, lower, kind):
        older.upper, older.lower, older.kind, older.number = newer.upper, newer.lower, newer.kind, newer.number
        newer.kind = 0
    return newer


@inner
def number_next_block(cache: BlockCache) -> int:
    """The number for the cells that have been written in the first unused block."""
    fresh = cache.counts[USED]
    rows, hashed, cells = cache.blocks[fresh].rows, word(0), word(0)
    for r in range(8):
        hashed, cells = hashed + mix(rows[r] ^ rows[r] >> word(29), word(r)), cells | rows[r]
    if not cells:
        return 0
    slot = home(cache.slots, hashed)
    while cache.slots[slot]:
        differs = word(0)
        for r in range(8):
            differs |= rows[r] ^ cache.blocks[cache.slots[slot]].rows[r]
        if not differs:
            return signed(cache.slots[slot])
        slot = slot + word(1) if slot + word(1) < word(len(cache.slots)) else word(0)
    cache.slots[slot] = fresh
    cache.counts[USED] += 1
    return signed(fresh)


@inner
def split(pool: Pool, cache: BlockCache, leaf: int, planes: int) -> Record:
    """The entry with the four blocks of a leaf."""
    entry = entry_for(cache, word(leaf), word(0), BY_LEAF)
    if not entry.kind:
        numbers = stack_words()
        for q in range(4):
            for r in range(8):
                row, bits = 8 * (q >> 1) + r, word(0)
                for plane in range(planes):
                    rows = pool.leaves[plane_of(pool, leaf, plane)].words[row >> 2]
                    bits |= (rows >> word(16 * (row & 3) + 8 * (q & 1)) & word(0xFF)) << word(8 * plane)
                cache.blocks[cache.counts[USED]].rows[r] = transposed(bits)
            numbers[q] = number_next_block(cache)
        entry.upper, entry.lower = pair(numbers[0], numbers[1]), pair(numbers[2], numbers[3])
        entry.kind, entry.number = BY_LEAF, leaf
    return entry


@inner
def block_of(cache: BlockCache, upper: Word, lower: Word, q: int) -> Record:
    return cache.blocks[(upper if q < 2 else lower) >> word(32 * (q & 1)) & word(2**32 - 1)]


@inner
def write_planes(pool: Pool, cache: BlockCache, upper: Word, lower: Word, planes: int, into: Leaves) -> None:
    """Write the planes of the leaf that four blocks make, and ask for their slots in the pool."""
    bits = stack_words()
    for q in range(4):
        rows = block_of(cache, upper, lower, q).rows
        for r in range(8):
            bits[16 * (q >> 1) + 2 * r + (q & 1)] = transposed(rows[r])
    for plane in range(planes):
        for w in range(4):
            cells = word(0)
            for i in range(8):
                cells |= word(as_bytes(bits)[64 * w + 8 * i + plane]) << word(8 * i)
            into[plane].words[w] = cells
        prefetch(pool.slots, home(pool.slots, leaf_hash(into[plane], LEAF_LEVEL)))


@inner
def note_leaf(cache: BlockCache, upper: Word, lower: Word, leaf: int, kind: int) -> None:
    entry = entry_for(cache, word(leaf), word(0), kind) if kind == BY_LEAF else entry_for(cache, upper, lower, kind)
    entry.upper, entry.lower, entry.kind, entry.number = upper, lower, kind, leaf
