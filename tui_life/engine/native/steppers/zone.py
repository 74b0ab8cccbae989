"""A zone: the tiles between two heights, which one core steps by itself.

Cores that shared one set of tiles would have to meet in every generation, which pays only on very large
worlds. So the world is cut into zones, one above the other, each with arrays of its own. At each cut a zone
also has a *margin*: a copy of its neighbour's nearest row of tiles, which it steps like its own.

        zone 1 holds                  zone 2 holds
        . . . . .   its own
        a a a a a   its own           a a a a a   margin
        b b b b b   margin            b b b b b   its own
                                      . . . . .   its own

A margin sees nothing beyond its far side, so it goes wrong from there. But nothing travels faster than one
cell in a generation, and a tile is 64 cells high. So for MARGIN_LIFE generations the zone's own tiles are
exactly right, and the cores need not talk. Then they meet, and each margin is thrown away and copied afresh
from its owner. Only a zone's own tiles are counted, or put back in the tree.

A zone has its own lists and counters and touches no other while it runs, so the cores need no locks.

A world on one core is one zone without bounds or margins. `tile_stepper.py` decides where to cut.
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

Heights = tuple[int, int]
"""The y of a zone's first row of cells, and that of the row after its last."""

WHOLE_WORLD = -FAR, FAR

MARGIN_LIFE = SIDE - 2
"""The generations between two meetings, which are a little fewer than anything needs to cross a tile.

So no error crosses a margin. Nor can a change cross a tile that was made since the last meeting and call for
one beyond it, so a zone needs free places only for the missing neighbours of its present tiles.
"""

_PACKED_AT_ONCE = 2048  # planes of tiles that are put in the tree in one turn at the store
_BYTES_IN_LISTS = 24  # what a tile takes in the hash table and in the two lists


def tile_bytes(rule: Rule) -> int:
    """The memory for one place in a zone."""
    for_a_plane = 2 * SHEET.itemsize + COPIED.itemsize
    return rule_code(rule.family).sheets * for_a_plane + TILE.itemsize + PLACE.itemsize + _BYTES_IN_LISTS


class Zone:
    def __init__(self, rule: Rule, size: int, heights: Heights) -> None:
        """An empty zone with places for `size` tiles."""
        self.size = size
        self.heights = heights
        self._code = code = rule_code(rule.family)
        self._tiles = Tiles(
            sheets=np.zeros((2, size, code.sheets), SHEET),
            each=np.zeros(size, TILE),
            places=np.zeros(size, PLACE),
            slots=np.zeros(2 << size.bit_length(), np.uint32),
            waiting=np.zeros(size + 1, np.uint32),
            bordering=np.zeros(size + 1, np.uint32),
            populations=np.zeros(2, np.int64),
            state=np.zeros(1, STATE),
        )
        self._edges = edges_of(rule.grid, size, code.sheets)
        self._spare = np.zeros(code.sheets, SHEET)
        # The number of collections when the tiles' nodes were last known to be good.
        self._collections = STORE.collections

        self.state = state = self._tiles.state[0]
        """Its STATE record."""
        state["count"] = 1  # tile 0 stands for the missing ones
        state["top"], state["bottom"] = heights
        can_be_gathered = heights == WHOLE_WORLD and not rule.grid
        state["crowd"] = size * 3 // 4 if can_be_gathered else size
        state["step_band"] = code.step_band
        state["rule_data"] = code.data
        state["planes"] = code.planes
        state["live_planes"] = 1 if only_odd_live(rule) else code.planes

    def load(self, tree: Tree, spots: Array, parity: int) -> None:
        self.state["parity"] = parity
        tile_kernels.load(STORE.pool, spots, tree.corner, self._tiles)

    def take_from(self, others: Iterable[Zone]) -> bool:
        """Copy what it needs of other zones' tiles.

        True if there is then room for MARGIN_LIFE generations.
        """
        zone_kernels.clear_margins(self._tiles)
        room = 0
        for other in others:
            room = zone_kernels.copy_tiles(other._tiles, self._tiles)
            self.state["age"] = other.state["age"]
            self.state["parity"] = other.state["parity"]
            self._collections = min(self._collections, other._collections)
        return room >= 0 and not self.state["full"]

    def needed(self) -> Array:
        """A column for each of its own tiles that is still needed: its y, and how many of its rows are awake."""
        found = np.empty((2, self.state["count"]), np.int64)
        count = zone_kernels.list_needed(self._tiles, found[0], found[1])
        return found[:, :count]

    def run(self, generations: int, counts: Array, budget: float = 1e6) -> int:
        """Gives the generations done. If `counts` has any places, it gets the population of each."""
        most_bands = 1 + int(budget / (self._code.band_cost + costs.VISIT))
        return tile_kernels.run(self._tiles, self._edges, generations, most_bands, counts, self._spare)

    def put_in(self, tree: Tree) -> Tree:
        """The tree with the zone's present cells.

        Only tiles that have changed since the last time are converted.
        """
        parity = self.state["parity"]
        planes = self._code.planes
        tiles = self._tiles.each[: self.state["count"]]
        nodes, in_tree = tiles["node"], tiles["in_tree"]
        xs, ys = self._tiles.places["x"], self._tiles.places["y"]

        changed = np.flatnonzero(nodes[:, parity] != in_tree)
        if self.heights != WHOLE_WORLD:
            top, bottom = self.heights
            changed = changed[(top <= ys[changed]) & (ys[changed] < bottom)]

        nodes_in_a_leaf = planes + 1 if planes > 1 else 1
        nodes_in_a_tile = 16 * nodes_in_a_leaf + 4 + 1
        at_once = _PACKED_AT_ONCE // planes
        packed = np.empty(len(changed), np.uint32)
        for start in range(0, len(changed), at_once):
            batch = changed[start : start + at_once]
            with STORE.turn():
                pool = STORE.reserve(nodes_in_a_tile * len(batch))
                if self._collections != STORE.collections:  # only the nodes in the tree are sure to be left
                    nodes[nodes != in_tree[:, None]] = UNKNOWN
                    self._collections = STORE.collections
                scratch = np.empty(planes + 1, LEAF), np.empty(20, np.uint32)
                tile_kernels.pack(pool, self._tiles, self._edges, batch, self._spare, *scratch)
                ids = nodes[batch, parity]
                packed[start : start + at_once] = ids
                tree = tree.with_squares(xs[batch], ys[batch], ids, TILE_LEVEL)
        nodes[changed, parity] = in_tree[changed] = packed
        return tree
