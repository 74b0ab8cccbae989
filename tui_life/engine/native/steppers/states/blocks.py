"""Numbered blocks of 8x8 states, and what is known of four of them: the leaf that they make, and their future.

This is a cache beside the pool, in which new entries replace old ones.

Steps a square of four leaves by a decision tree, remembering the future of each 16x16 part of it.

A square takes up to 4,400 look-ups, and machines such as loops and tapes have far more distinct squares than distinct
parts. So HashLife goes on one level below the leaves, on numbered blocks of 8x8 states: four blocks give the block at
their centre, up to four generations on.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tui_life.engine.native.jit.compiling import (
    Ids,
    Integers,
    Items,
    Record,
    Word,
    WordsAt,
    aligned_zeros,
    as_bytes,
    count_ones,
    inner,
    lowest_one,
    prefetch,
    records,
    signed,
    stack_words,
    word,
)
from tui_life.engine.native.steppers.hashlife_kernels import FIRST_ROUND, PARTS
from tui_life.engine.native.steppers.states.lookup import (
    BLOCKS_WIDTH,
    DEPTH,
    DIAGONAL,
    IN_BLOCKS,
    PLANES,
    ROOTS,
    STROBES,
    look_up,
    places_in,
    transposed,
    widened,
)
from tui_life.engine.native.tree.pool import (
    LEAF_LEVEL,
    UNKNOWN,
    Leaves,
    Pool,
    home,
    join_planes,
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


LOOKUPS_IN_A_SQUARE = 64
"""The look-ups that are counted as one square of work."""


@inner
def _occupied(states: Word) -> Word:
    """A bit for each of eight states that is not 0. Adding carries into a byte's top bit, and multiplying gathers."""
    low = word(0x7F7F7F7F7F7F7F7F)
    return (((states & low) + low | states) & ~low) * word(0x0002040810204081) >> word(56)


@inner
def _evolve(words: WordsAt, changed: WordsAt, generations: int, parity: int, data: Ids) -> int:
    """Step 16x16 states, as far out as the centre needs and only beside the last changes. Gives the look-ups.

    `changed` has a bit for each cell, four rows to a word, between two empty words.
    """
    grid, results, lookups = as_bytes(words), as_bytes(stack_words()), 0
    depth, places = signed(data[DEPTH]), places_in(data, IN_BLOCKS)
    for generation in range(generations):
        root, margin = signed(data[ROOTS + (parity + generation & 1)]), 5 - generations + generation
        columns, above = (word(0xFFFF) >> word(2 * margin) << word(margin)) * word(0x0001000100010001), word(0)
        rows = (
            ~word(0) << word(16 * margin - 1) << word(1),
            ~word(0),
            ~word(0),
            ~word(0) >> word(16 * margin - 1) >> word(1),
        )
        for w in range(4):
            here, found = changed[w + 1], word(0)
            upright = here << word(16) | above >> word(48) | here >> word(16) | changed[w + 2] << word(48)
            cells = upright | widened(here | upright if data[DIAGONAL] else here)
            cells, above = (columns if data[STROBES] else cells & columns) & rows[w], here
            lookups += count_ones(cells)
            while cells:
                at = 64 * w + lowest_one(cells)
                cells &= cells - word(1)
                results[at] = state = look_up(data, root, depth, places, grid, at - BLOCKS_WIDTH - 1)
                found |= word(state != grid[at]) << word(at & 63)
            changed[w + 1] = found
        for w in range(4):
            cells = changed[w + 1]
            while cells:
                at = 64 * w + lowest_one(cells)
                cells &= cells - word(1)
                grid[at] = results[at]
    return lookups


@inner
def _future(cache: BlockCache, job: Record, upper: Word, lower: Word, kind: int, data: Ids) -> int:
    """The block at the centre of four, some generations on."""
    entry = entry_for(cache, upper, lower, kind)
    if not entry.kind:
        cache.counts[MISSES] += 1
        words, changed = stack_words(), stack_words()
        for w in range(6):
            changed[w] = 0
        for q in range(4):
            rows = block_of(cache, upper, lower, q).rows
            for r in range(8):
                at = 16 * (q >> 1) + 2 * r + (q & 1)
                words[at], as_bytes(changed)[8 + at] = rows[r], _occupied(rows[r])
        job.squares += 2 + _evolve(words, changed, (kind - FUTURE) >> 1, kind & 1, data) // LOOKUPS_IN_A_SQUARE
        for r in range(8):
            cache.blocks[cache.counts[USED]].rows[r] = words[2 * r + 8] >> word(32) | words[2 * r + 9] << word(32)
        entry.upper, entry.lower, entry.kind, entry.number = upper, lower, kind, number_next_block(cache)
    return signed(entry.number)


@inner
def _part(grids: WordsAt, at: int, side: int, index: int) -> tuple[Word, Word]:
    """One of the overlapping 2x2 parts of a grid of blocks."""
    at += index + (index // 3 if side == 4 else index >> 1)
    return pair(grids[at], grids[at + 1]), pair(grids[at + side], grids[at + side + 1])


@inner
def step_squares(
    pool: Pool, cache: BlockCache, job: Record, nodes: WordsAt, count: int, data: Ids, scratch: Leaves
) -> None:
    """Replace each of some nodes of four leaves by the leaf at its centre, some generations on.

    A node's 4x4 blocks give 3x3, those 2x2, and those the leaf. The nodes go through each stage together, and all its
    entries are asked for before any is waited for.
    """
    planes, grids, parity = signed(data[PLANES]), stack_words(), job.parity * data[STROBES]
    for i in range(4 * count):
        prefetch(cache.entries, line_for(cache, word(pool.nodes[nodes[i >> 2]].quarters[i & 3]), word(0), BY_LEAF))
    for i in range(4 * count):
        entry = split(pool, cache, pool.nodes[nodes[i >> 2]].quarters[i & 3], planes)
        at = 16 * (i >> 2) + 4 * (i & 2) + 2 * (i & 1)
        grids[at], grids[at + 1] = entry.upper & word(2**32 - 1), entry.upper >> word(32)
        grids[at + 4], grids[at + 5] = entry.lower & word(2**32 - 1), entry.lower >> word(32)
    for side in (4, 3):
        generations = 1 << min(job.exponent, 2) if side == 3 or job.exponent > 2 else 0
        kind, parts = FUTURE + 2 * generations + parity, (side - 1) * (side - 1)
        for n in range(count):
            for i in range(parts):
                upper, lower = _part(grids, 16 * n, side, i)
                prefetch(cache.entries, line_for(cache, upper, lower, kind))
        for n in range(count):
            for i in range(parts):  # each result replaces a block that is no longer needed
                upper, lower = _part(grids, 16 * n, side, i)
                grids[16 * n + i] = _future(cache, job, upper, lower, kind, data) if upper | lower else 0
    for n in range(count):
        upper, lower = _part(grids, 16 * n, 2, 0)
        prefetch(cache.entries, line_for(cache, upper, lower, BY_BLOCKS))
    for n in range(count):
        upper, lower = _part(grids, 16 * n, 2, 0)
        entry = entry_for(cache, upper, lower, BY_BLOCKS)
        nodes[n] = entry.number if entry.kind else UNKNOWN
        if not entry.kind:
            write_planes(pool, cache, upper, lower, planes, scratch[n * (planes + 1) :])
    for n in range(count):
        if nodes[n] == UNKNOWN:
            upper, lower = _part(grids, 16 * n, 2, 0)
            nodes[n] = leaf = join_planes(pool, scratch[n * (planes + 1) :], planes)
            for kind in (BY_BLOCKS, BY_LEAF):  # it will be split as soon as it is stepped
                note_leaf(cache, upper, lower, leaf, kind)
    job.squares += count
