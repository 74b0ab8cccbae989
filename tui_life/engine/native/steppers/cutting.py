"""Chooses the heights at which the tiles are cut into zones, one for each core that is worth waking."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tui_life.engine.native.jit.circuit_code import BAND_ROWS
from tui_life.engine.native.jit.compiling import Array
from tui_life.engine.native.steppers import costs
from tui_life.engine.native.steppers.tiles import SIDE
from tui_life.engine.native.steppers.zone import WHOLE_WORLD

Heights = tuple[int, int]

_MOST_ZONES = 8  # each margin is work done twice, and a container may not really get all the cores that it is shown


class Workload:
    """What the next generation will cost in each row of tiles."""

    def __init__(self, ys: Array, awake_rows: Array, band_cost: float, meeting: float) -> None:
        """The arrays have an item for each tile. `meeting` is what one more core adds to a generation."""
        order = np.argsort(ys, kind="stable")
        each = np.where(awake_rows, costs.VISIT + band_cost * np.ceil(awake_rows / (BAND_ROWS - 1)), 0)
        self._ys, self._above = ys[order], np.concatenate([[0], np.cumsum(each[order])])
        self._meeting = meeting

    def tiles_in(self, heights: Heights) -> int:
        """The tiles of a zone, with those of its margins."""
        first, end = self._span(heights)
        return end - first

    def pace(self, zones: Sequence[Heights]) -> float:
        """The cost of a generation, which is that of the slowest zone and of the cores' meetings."""
        slowest = max(self._above[end] - self._above[first] for first, end in map(self._span, zones))
        return float(slowest) + self._meeting * (len(zones) - 1)

    def best_zones(self, cores: int) -> list[Heights]:
        worth_waking = 1 + int((self._above[-1] / self._meeting) ** 0.5)
        return min(map(self._even_zones, range(1, min(cores, worth_waking, _MOST_ZONES) + 1)), key=self.pace)

    def _span(self, heights: Heights) -> list[int]:
        span: list[int] = self._ys.searchsorted([heights[0] - SIDE, heights[1] + SIDE]).tolist()
        return span

    def _even_zones(self, count: int) -> list[Heights]:
        cuts = set()
        for share in self._above[-1] * np.arange(1, count) / count:
            y = int(self._ys[self._above.searchsorted(share) - 1])
            above, below = self._above[self._ys.searchsorted([y, y + SIDE])]
            cuts.add(y if share - above < below - share else y + SIDE)
        return list(pairwise([WHOLE_WORLD[0], *sorted(cuts), WHOLE_WORLD[1]]))
