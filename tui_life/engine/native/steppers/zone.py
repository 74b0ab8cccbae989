"""A zone: the tiles between two heights, which one core steps by itself.

A world on one core is one zone without bounds. Otherwise each zone also has a margin at each cut: a copy of its
neighbour's nearest row of tiles. The margin goes wrong from its far side, by one row of cells in each generation.
So the cores need to meet only once in MARGIN_LIFE generations, to renew the margins.

        zone 1   . . . . .
                 a a a a a     margin of zone 2   a a a a a
        margin   b b b b b     zone 2             b b b b b
                                                  . . . . .
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from tui_life.engine.checks import only_odd_live
from tui_life.engine.native.jit.compiling import Array
from tui_life.engine.native.steppers import costs, tile_kernels, zone_kernels
from tui_life.engine.native.steppers.grid_edges import COPIED, FAR, edges_of
from tui_life.engine.native.steppers.rule_code import rule_code
from tui_life.engine.native.steppers.tiles import PLACE, SHEET, SIDE, STATE, TILE, TILE_LEVEL, Tiles
from tui_life.engine.native.tree.pool import LEAF, UNKNOWN
from tui_life.engine.native.tree.store import STORE
from tui_life.engine.native.tree.tree import Tree
from tui_life.rules.rule import Rule

MARGIN_LIFE = SIDE - 2
"""In this many generations no error crosses a margin, and no tile is made but beside one that was there."""
WHOLE_WORLD = -FAR, FAR

_PACKED_AT_ONCE = 2048


def tile_bytes(rule: Rule) -> int:
    return rule_code(rule.family).sheets * (2 * SHEET.itemsize + COPIED.itemsize) + TILE.itemsize + PLACE.itemsize + 24


class Zone:
    def __init__(self, rule: Rule, size: int, heights: tuple[int, int]) -> None:
        """An empty zone with places for `size` tiles."""
        self.size, self.heights = size, heights
        self._code = code = rule_code(rule.family)
        crowd = size * 3 // 4 if heights == WHOLE_WORLD and not rule.grid else size
        self._tiles = Tiles(
            np.zeros((2, size, code.sheets), SHEET),
            np.zeros(size, TILE),
            np.zeros(size, PLACE),
            np.zeros(2 << size.bit_length(), np.uint32),
            np.zeros(size + 1, np.uint32),
            np.zeros(size + 1, np.uint32),
            np.zeros(2, np.int64),
            np.zeros(1, STATE),
        )
        self.state = self._tiles.state[0]
        """Its counters. A run stops early once it has more tiles than `crowd`."""
        self.state["count"], self.state["crowd"], (self.state["top"], self.state["bottom"]) = 1, crowd, heights
        self.state["step_band"], self.state["rule_data"] = code.step_band, code.data
        self.state["planes"], self.state["live_planes"] = code.planes, 1 if only_odd_live(rule) else code.planes
        self._edges, self._spare = edges_of(rule.grid, size, code.sheets), np.zeros(code.sheets, SHEET)
        self._collections = STORE.collections

    def load(self, tree: Tree, spots: Array, parity: int) -> None:
        self.state["parity"] = parity
        tile_kernels.load(STORE.pool, spots, tree.corner, self._tiles)

    def take_from(self, others: Iterable[Zone]) -> bool:
        """Copy what it needs of other zones' tiles. True if there is then room for MARGIN_LIFE generations."""
        zone_kernels.clear_margins(self._tiles)
        room = 0
        for other in others:
            room = zone_kernels.copy_tiles(other._tiles, self._tiles)
            self.state["age"], self.state["parity"] = other.state["age"], other.state["parity"]
            self._collections = min(self._collections, other._collections)
        return room >= 0 and not self.state["full"]

    def needed(self) -> Array:
        """The y of each of its own tiles that is still needed, and under that the number of its rows that are awake."""
        found = np.empty((2, self.state["count"]), np.int64)
        return found[:, : zone_kernels.list_needed(self._tiles, found[0], found[1])]

    def run(self, generations: int, counts: Array, budget: float = 1e6) -> int:
        """Gives the generations done. If `counts` has any places, it gets the population of each."""
        effort = 1 + int(budget / (self._code.band_cost + costs.VISIT))
        return tile_kernels.run(self._tiles, self._edges, generations, effort, counts, self._spare)

    def put_in(self, tree: Tree) -> Tree:
        """The tree with the zone's present cells. Only tiles that have changed since the last time are converted."""
        count, parity, planes = self.state["count"], self.state["parity"], self._code.planes
        tiles, xs, ys = self._tiles.each[:count], self._tiles.places["x"], self._tiles.places["y"]
        nodes, in_tree = tiles["node"], tiles["in_tree"]
        changed = np.flatnonzero(nodes[:, parity] != in_tree)
        if self.heights != WHOLE_WORLD:
            changed = changed[(self.heights[0] <= ys[changed]) & (ys[changed] < self.heights[1])]
        at_once, nodes_in_a_tile = _PACKED_AT_ONCE // planes, 16 * (planes + (planes > 1)) + 4 + 1
        packed = np.empty(len(changed), np.uint32)
        for start in range(0, len(changed), at_once):
            which = changed[start : start + at_once]
            with STORE.turn():
                pool = STORE.reserve(nodes_in_a_tile * len(which))
                if self._collections != STORE.collections:  # only the nodes in the tree are sure to be left
                    nodes[nodes != in_tree[:, None]], self._collections = UNKNOWN, STORE.collections
                work = np.empty(planes + 1, LEAF), np.empty(20, np.uint32)
                tile_kernels.pack(pool, self._tiles, self._edges, which, self._spare, *work)
                packed[start : start + at_once] = ids = nodes[which, parity]
                tree = tree.with_squares(xs[which], ys[which], ids, TILE_LEVEL)
        nodes[changed, parity] = in_tree[changed] = packed
        return tree
