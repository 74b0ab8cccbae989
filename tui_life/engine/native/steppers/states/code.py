"""The `RuleCode` of a rule that is looked up in its decision tree, and HashLife for circuits of several planes."""

from functools import partial

import numpy as np

from tui_life.engine.limits import memory_cap
from tui_life.engine.native.steppers import costs
from tui_life.engine.native.steppers.states import bands, blocks, layered, lookup
from tui_life.engine.native.tree.store import STORE
from tui_life.rules import Family

_FEWEST_BLOCKS, _MOST_BLOCKS = 2**10, 2**19
_GROWTH = 8
_SHARE_OF_CAP = 1 / 16

advance_by_circuit = partial(layered.advance, blocks.empty_cache(1), np.zeros(0, np.uint32))


class LookupCode:
    compiling_cost = 0.0
    step_square = 0
    stakes = 8.0  # its cache starts cold, and most such rules are made for machines, which repeat themselves

    def __init__(self, family: Family) -> None:
        self.planes = (family.states - 1).bit_length()
        self.sheets = self.planes + 1
        self.band_cost = costs.BAND_LOOKUP * bands.LOOKUPS_IN_A_BAND
        self.square_cost = costs.BLOCK_LOOKUP * blocks.LOOKUPS_IN_A_SQUARE
        self.step_band = int(bands.step_band.address)
        self._data = lookup.data_of(family)
        self.data = int(self._data.ctypes.data)
        self._cache: blocks.BlockCache | None = None
        self._size, self._collections = _FEWEST_BLOCKS, 0

    def advance(self, *arguments: object) -> int:
        """Runs inside a `with STORE.turn()` block, so all steppers under this rule can share one cache."""
        cache = self._cache if self._collections == STORE.collections else None
        if cache:
            is_full = cache.counts[blocks.USED] + blocks.ROOM_FOR_A_ROUND > self._size
            most = min(_MOST_BLOCKS, memory_cap() * _SHARE_OF_CAP / blocks.BYTES_FOR_A_BLOCK)
            if (is_full or cache.counts[blocks.MISSES] > self._size // 2) and self._size * _GROWTH <= most:
                self._size, cache = self._size * _GROWTH, None
            elif is_full:
                cache = None
        if cache is None:
            self.clear()
            STORE.caches.add(self)
            STORE.claim_tile_memory(self, self._size * blocks.BYTES_FOR_A_BLOCK)
            self._cache = cache = blocks.empty_cache(self._size)
            self._collections = STORE.collections
        return layered.advance(cache, self._data, *arguments)  # type: ignore[arg-type]

    def clear(self) -> None:
        self._cache = None
        STORE.release_tile_memory(self)
