"""The `RuleCode` of a rule that is looked up in its decision tree, and HashLife for circuits of several planes."""

from functools import partial

import numpy as np

from tui_life.engine.limits import memory_cap
from tui_life.engine.native.steppers import costs
from tui_life.engine.native.steppers.states import bands, blocks, layered, tree_lookup
from tui_life.engine.native.tree.store import STORE
from tui_life.rules import Family

_FEWEST_BLOCKS, _MOST_BLOCKS = 2**10, 2**19
_GROWTH = 8
_SHARE_OF_CAP = 1 / 16

advance_by_circuit = partial(layered.advance, blocks.empty_cache(1), np.zeros(0, np.uint32))


class LookupCode:
    compiling_cost = 0.0
    step_square = 0
    # Its cache starts cold, and most such rules are made for machines, which repeat themselves.
    allowance_factor = 8.0

    def __init__(self, family: Family) -> None:
        self.planes = (family.states - 1).bit_length()
        self.sheets = self.planes + 1
        self.band_cost = costs.BAND_LOOKUP * bands.LOOKUPS_IN_A_BAND
        self.square_cost = costs.BLOCK_LOOKUP * blocks.LOOKUPS_IN_A_SQUARE
        self.step_band = int(bands.step_band.address)
        self._data = tree_lookup.data_of(family)
        self.data = int(self._data.ctypes.data)
        self._cache: blocks.BlockCache | None = None
        self._size = _FEWEST_BLOCKS
        self._collections = 0  # how many there had been when the cache was made

    def advance(self, *arguments: object) -> int:
        """Runs inside a `with STORE.turn()` block, so all steppers under this rule can share one cache."""
        return layered.advance(self._cache_with_room(), self._data, *arguments)  # type: ignore[arg-type]

    def _cache_with_room(self) -> blocks.BlockCache:
        """A cache that is full, or often misses, is replaced by a larger one while the memory cap allows."""
        if self._collections != STORE.collections:  # its leaves may have been freed
            self._cache = None
        cache = self._cache
        if cache is None:
            return self._new_cache()
        is_full = cache.counts[blocks.USED] + blocks.ROOM_FOR_A_ROUND > self._size
        misses_often = cache.counts[blocks.MISSES] > self._size // 2
        most_blocks = min(_MOST_BLOCKS, memory_cap() * _SHARE_OF_CAP / blocks.BYTES_FOR_A_BLOCK)
        if (is_full or misses_often) and self._size * _GROWTH <= most_blocks:
            self._size *= _GROWTH
        elif not is_full:
            return cache
        del cache  # its memory must be free before the new one is made
        return self._new_cache()

    def _new_cache(self) -> blocks.BlockCache:
        self.clear()
        STORE.caches.add(self)
        STORE.claim_tile_memory(self, self._size * blocks.BYTES_FOR_A_BLOCK)
        self._cache = cache = blocks.empty_cache(self._size)
        self._collections = STORE.collections
        return cache

    def clear(self) -> None:
        self._cache = None
        STORE.release_tile_memory(self)
