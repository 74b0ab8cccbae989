"""Kernels that go between a tree and positions in it: listing squares, and putting in cells or squares.

Positions count from the top left of the root and must fit a word, so a root here is at most WORD_LEVEL deep.

A node cannot be changed, and making a new path from the root for each added cell would fill the pool. So the
nodes to be changed are copied to *drafts*, which can be, and the drafts are turned into nodes once, from the
bottom up.
"""

from typing import Annotated

import numpy as np

from tui_life.engine.native.jit.compiling import (
    IdRows,
    Ids,
    Integers,
    Items,
    count_ones,
    inner,
    kernel,
    lowest_one,
    records,
    signed,
    word,
)
from tui_life.engine.native.tree.pool import LEAF, LEAF_LEVEL, Leaves, Pool, Spots, join, join_leaf, leaf_row

WORD_LEVEL = 62

# A node being changed. A quarter with DRAFTED set is the index of another draft, which always comes later.
DRAFT = np.dtype([("leaf", LEAF), ("quarters", "u4", 4), ("level", "u4"), ("node", "u4")], align=True)
Drafts = Annotated[Items, records(DRAFT)]
DRAFTED = 2**31


@inner
def _put(spots: Spots, index: int, x: int, y: int, node: int, depth: int) -> None:
    spot = spots[index]
    spot.x, spot.y, spot.node, spot.depth = x, y, node, depth


@kernel
def find_squares(pool: Pool, root: int, depth: int, window: Integers, found: Spots, stack: Spots) -> int:
    """List the squares `depth` levels down that are in the window (left, top, right, bottom) and not empty.

    Positions are in units of those squares. Gives their number, or -1 if they do not fit in `found`.
    """
    _put(stack, 0, 0, 0, root, depth)
    count = 0
    pending = 1 if root else 0
    while pending:
        pending -= 1
        spot = stack[pending]
        x, y, node, below = spot.x, spot.y, spot.node, signed(spot.depth)
        side = 1 << below
        if x >= window[2] or y >= window[3] or x + side <= window[0] or y + side <= window[1]:
            continue
        if below == 0:
            if count == len(found):
                return -1
            _put(found, count, x, y, node, below)
            count += 1
            continue
        for k in range(3, -1, -1):
            quarter = pool.nodes[node].quarters[k]
            dx, dy = (k & 1) << (below - 1), (k >> 1) << (below - 1)
            _put(stack, pending, x + dx, y + dy, quarter, below - 1)
            pending += quarter != 0  # an empty one is overwritten by the next, which saves a branch
    return count


@kernel
def list_cells(spots: Spots, leaves: Leaves, left: int, top: int, xs: Integers, ys: Integers) -> None:
    """List the cells of the leaves, each of which lies at its spot, in reading order within a leaf."""
    count = 0
    for i in range(len(spots)):
        spot = spots[i]
        for w in range(4):
            bits = leaves[i].words[w]
            while bits:
                bit = lowest_one(bits)
                bits &= bits - word(1)
                xs[count] = left + 16 * spot.x + (bit & 15)
                ys[count] = top + 16 * spot.y + 4 * w + (bit >> 4)
                count += 1


@kernel
def count_dots(spots: Spots, leaves: Leaves, scale: int, left: int, top: int, dots: IdRows) -> None:
    """Add the cells of the leaves to dots that are smaller than a leaf; dots[0, 0] is dot (left, top)."""
    across = 16 >> scale  # the dots in a row of a leaf
    mask = word((1 << (1 << scale)) - 1)  # the columns of the first of them
    for n in range(len(spots)):
        spot = spots[n]
        x = spot.x * across - left
        for r in range(16):
            row = leaf_row(leaves[n], r)
            y = spot.y * across + (r >> scale) - top
            if row and 0 <= y < dots.shape[0]:
                for i in range(max(0, -x), min(across, dots.shape[1] - x)):
                    dots[y, x + i] += count_ones((row >> word(i << scale)) & mask)


@inner
def _start_draft(pool: Pool, drafts: Drafts, index: int, node: int, level: int) -> None:
    draft = drafts[index]
    draft.level = level
    for k in range(4):
        draft.leaf.words[k] = pool.leaves[node].words[k]
        draft.quarters[k] = pool.nodes[node].quarters[k]


@inner
def _quarter_at(x: int, y: int, level: int) -> int:
    """Which quarter of a node of this level holds the position."""
    return ((x >> (level - 1)) & 1) + 2 * ((y >> (level - 1)) & 1)


@inner
def _descend(pool: Pool, drafts: Drafts, count: int, x: int, y: int, level: int) -> tuple[int, int]:
    """Draft every node from the root down to the one of this level around (x, y).

    Gives it, and the new count.
    """
    index = 0
    for above in range(signed(drafts[0].level), level, -1):
        quarters = drafts[index].quarters
        k = _quarter_at(x, y, above)
        if quarters[k] < DRAFTED:
            _start_draft(pool, drafts, count, signed(quarters[k]), above - 1)
            quarters[k] = DRAFTED + count
            count += 1
        index = signed(quarters[k]) - DRAFTED
    return index, count


@kernel
def draft(
    pool: Pool, root: int, level: int, xs: Integers, ys: Integers, ids: Ids, size: int, drafts: Drafts
) -> tuple[int, int]:
    """Draft the tree with a square of level `size` put at each position; with a size of 0, a cell in state 1.

    Single cells go only into a tree of two states.

    Stops when the drafts run out. Gives the number of positions done, and of drafts made.
    """
    _start_draft(pool, drafts, 0, root, level)
    lowest = max(LEAF_LEVEL, size + 1)
    index, count = 0, 1
    for i in range(len(xs)):
        x, y = xs[i], ys[i]
        is_in_another_node = i == 0 or ((x ^ xs[i - 1]) | (y ^ ys[i - 1])) >> lowest != 0
        if is_in_another_node:
            if count + level > len(drafts):
                return i, count
            index, count = _descend(pool, drafts, count, x, y, lowest)
        if size:
            drafts[index].quarters[_quarter_at(x, y, lowest)] = ids[i]
        else:
            drafts[index].leaf.words[(y >> 2) & 3] |= word(1) << word(16 * (y & 3) + (x & 15))
    return len(xs), count


@kernel
def commit(pool: Pool, drafts: Drafts) -> int:
    """Turn the drafts into nodes, and give the root."""
    for index in range(len(drafts) - 1, -1, -1):
        quarters = drafts[index].quarters
        level = signed(drafts[index].level)
        if level == LEAF_LEVEL:
            drafts[index].node = join_leaf(pool, drafts[index].leaf, LEAF_LEVEL)
            continue
        for k in range(4):
            if quarters[k] >= DRAFTED:
                quarters[k] = drafts[quarters[k] - DRAFTED].node
        drafts[index].node = join(pool, level, quarters[0], quarters[1], quarters[2], quarters[3])
    return signed(drafts[0].node)


@inner
def centre(pool: Pool, level: int, nw: int, ne: int, sw: int, se: int) -> int:
    """The square, as large as each of four nodes, where they meet."""
    nodes = pool.nodes
    inner_nw, inner_ne = nodes[nw].quarters[3], nodes[ne].quarters[2]
    inner_sw, inner_se = nodes[sw].quarters[1], nodes[se].quarters[0]
    return join(pool, level, inner_nw, inner_ne, inner_sw, inner_se)


@kernel
def widen(pool: Pool, root: int, level: int, wanted: int) -> int:
    """The same cells around the same centre under a higher root. Takes five nodes a level."""
    for below in range(level, wanted):
        quarters = pool.nodes[root].quarters
        nw, ne = join(pool, below, 0, 0, 0, quarters[0]), join(pool, below, 0, 0, quarters[1], 0)
        sw, se = join(pool, below, 0, quarters[2], 0, 0), join(pool, below, quarters[3], 0, 0, 0)
        root = join(pool, below + 1, nw, ne, sw, se)
    return root


@kernel
def trim(pool: Pool, root: int, level: int, lowest: int) -> tuple[int, int]:
    """The same cells around the same centre under the lowest root, and its level. Takes a node a level."""
    while level > lowest:
        quarters = pool.nodes[root].quarters
        outer = 0
        for q in range(4):
            for k in range(4):
                if k != 3 - q:  # the inner quarter of quarter q is 3 - q
                    outer |= pool.nodes[quarters[q]].quarters[k]
        if outer:
            break
        level -= 1
        root = centre(pool, level, quarters[0], quarters[1], quarters[2], quarters[3])
    return root, level
