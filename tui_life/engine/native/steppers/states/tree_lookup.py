"""Looks a cell's next state up in a rule's decision tree, for rules that have no small circuit.

The states that are read lie in a grid of bytes, into which they are first spread out from their planes.
"""

import numpy as np

from tui_life.engine.native.jit.compiling import (
    Array,
    BytesAt,
    Items,
    Word,
    inner,
    signed,
    word,
)
from tui_life.rules import DecisionTree, Family

# A rule's *data* is one array of numbers. These are the places of its parts.
PLANES = 0
DEPTH = 1  # how many cells its tree reads
DIAGONAL = 2  # whether it reads any of the four corners
STROBES = 3
ROOTS = 4  # for even and for odd generations
IN_BAND = 6  # nine offsets: where each cell that it reads lies in a band's grid, from the corner of the 3x3 block
IN_BLOCKS = 15  # the same in the grid of four blocks
TREES = 24

BAND_STRIDE = 10
"""The words from one column of a band's grid to the next."""
BLOCKS_WIDTH = 16


def data_of(family: Family) -> Array:
    trees = [family.tree_at(0), family.tree_at(1)] if family.strobes else [family.tree_at(0)]
    order = trees[0].order
    data = np.zeros(TREES, np.uint32)
    data[PLANES] = (family.states - 1).bit_length()
    data[DEPTH] = len(order)
    data[DIAGONAL] = any(dx and dy for dx, dy in order)
    data[STROBES] = family.strobes
    for at, across, down in ((IN_BAND, 8 * BAND_STRIDE, 8), (IN_BLOCKS, 1, BLOCKS_WIDTH)):
        data[at : at + len(order)] = [across * (dx + 1) + down * (dy + 1) for dx, dy in order]
    for parity, tree in enumerate(trees):
        data[ROOTS + parity : ROOTS + 2] = len(data) + tree.root  # a single tree serves both parities
        data = np.concatenate([data, _nodes_from(len(data), tree)])
    return data


def _nodes_from(start: int, tree: DecisionTree) -> Array:
    """The tree's nodes, to be put at `start`.

    The entries of the last level are states, and stay as they are.
    """
    nodes = np.frombuffer(tree.nodes, np.uint32).copy()
    level = np.array([tree.root])
    for _ in tree.order[1:]:
        entries = level[:, None] + np.arange(tree.states)
        level = np.unique(nodes[entries])
        nodes[entries] += start
    return nodes


@inner
def transposed(bits: Word) -> Word:
    """Bit j of byte i becomes bit i of byte j.

    That turns a byte from each plane into eight states, and back.
    """
    for shift, mask in ((7, 0x00AA00AA00AA00AA), (14, 0x0000CCCC0000CCCC), (28, 0x00000000F0F0F0F0)):
        swapped = (bits ^ (bits >> word(shift))) & word(mask)
        bits ^= swapped ^ (swapped << word(shift))
    return bits


@inner
def places_in(data: Items, at: int) -> Items:
    """The nine offsets from `at` on, as a tuple, which can stay in registers."""
    return (
        data[at], data[at + 1], data[at + 2], data[at + 3], data[at + 4],
        data[at + 5], data[at + 6], data[at + 7], data[at + 8],
    )  # fmt: skip


@inner
def look_up(data: Items, root: int, depth: int, places: Items, grid: BytesAt, corner: int) -> int:
    """The next state of the cell whose 3x3 block starts at `corner`. A tree reads 3, 5, 7 or 9 cells."""
    here = data[root + grid[corner + places[0]]]
    here = data[here + grid[corner + places[1]]]
    here = data[here + grid[corner + places[2]]]
    if depth > 3:
        here = data[here + grid[corner + places[3]]]
        here = data[here + grid[corner + places[4]]]
    if depth > 5:
        here = data[here + grid[corner + places[5]]]
        here = data[here + grid[corner + places[6]]]
    if depth > 7:
        here = data[here + grid[corner + places[7]]]
        here = data[here + grid[corner + places[8]]]
    return signed(here)


@inner
def widened(cells: Word) -> Word:
    """Each cell of a row with the one to its left and the one to its right."""
    return cells << word(1) | cells | cells >> word(1)
