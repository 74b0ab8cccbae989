"""The tile stepper: a tree spread out as tiles, which is quick for chaos, where HashLife finds nothing to reuse.

It starts with one zone. Now and then it looks at where the work lies, and may copy the tiles to new zones.

Chooses the heights at which the tiles are cut into zones, one for each core that is worth waking.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from threading import Thread

import numpy as np

from tui_life.engine.limits import MemoryCapReached, cores, memory_cap
from tui_life.engine.native.jit.circuit_code import BAND_ROWS
from tui_life.engine.native.jit.compiling import Array
from tui_life.engine.native.steppers import costs
from tui_life.engine.native.steppers.rule_code import rule_code
from tui_life.engine.native.steppers.tiles import SIDE, TILE_LEVEL
from tui_life.engine.native.steppers.zone import MARGIN_LIFE, WHOLE_WORLD, Zone, tile_bytes
from tui_life.engine.native.tree import surveying
from tui_life.engine.native.tree.store import STORE, TILE_SHARE
from tui_life.engine.native.tree.tree import Tree
from tui_life.rules.rule import Rule

Heights = tuple[int, int]

DEEPEST = 60
"""Tiles have 64-bit positions, so they take trees up to this level."""

_HEADROOM, _SPARE_PLACES = 4, 256  # places for each live tile, and more: for the empty ones around it, and for growth
_ZONE_HEADROOM = 10  # a tile may lack 8 neighbours, and a zone that is not alone must have room for them all
_SHORTEST_LIFE = 32  # generations; tiles that fill up sooner were too few
_FIRST_REVIEW, _LATER_REVIEWS = 3, 20  # the work before the zones are reviewed, in units of the cost of copying them
_WORTHWHILE = 0.92  # new zones must promise this share of the present pace
_MOST_COUNTED = 2**14


def tiles_of(tree: Tree, rule: Rule, most: float = inf) -> Array | None:
    """The SPOTs of a tree's live tiles, unless there are more than `most` or they cannot be loaded."""
    if tree.level > DEEPEST:
        return None
    return surveying.squares(tree.root, tree.level - TILE_LEVEL, most=int(min(most, _most_tiles(rule) * 7 // 8)))


def _most_tiles(rule: Rule) -> int:
    return int(memory_cap() * TILE_SHARE) // tile_bytes(rule)


class TileStepper:
    """Steps a tree. Once it has `overflowed`, the world needs more tiles than the memory cap allows."""

    def __init__(self, tree: Tree, spots: Array, rule: Rule, generation: int) -> None:
        self.cost = 0.0
        self.pace = 0.0
        """The cost of a generation, lately."""
        self.bands = self.visits = 0
        """The work counted so far, on all cores."""
        self.overflowed = False
        self._rule, self._code = rule, rule_code(rule.family)
        self._between_meetings, self._margin_life = MARGIN_LIFE, 0
        self._tree = tree
        self._zones: list[Zone] = []
        self._load(spots, generation & 1, 0)
        self._next_review = inf if rule.grid else _FIRST_REVIEW * self._copying_cost()

    @property
    def count(self) -> int:
        return sum(int(zone.state["count"]) for zone in self._zones)

    def begin(self, generations: int) -> None:
        self._between_meetings = min(generations, MARGIN_LIFE)

    def tree(self) -> Tree:
        for zone in self._zones:
            self._tree = zone.put_in(self._tree)
        return self._tree

    def work(self, left: int, populations: list[int] | None, budget: float = costs.SLICE) -> int:
        if self.overflowed:
            raise MemoryCapReached
        generations = min(left, 2**60 if populations is None else _MOST_COUNTED)
        if self.cost >= self._next_review:
            self._review()
        if len(self._zones) > 1:
            return self._run_side_by_side(generations, populations, budget)
        return self._run_alone(generations, populations, min(budget, self._next_review - self.cost + costs.HANDOVER))

    def _run_alone(self, generations: int, populations: list[int] | None, budget: float) -> int:
        zone, counts = self._zones[0], np.empty(0 if populations is None else generations, np.int64)
        done = zone.run(generations, counts, budget)
        if populations is not None:
            populations += counts[:done].tolist()
        cost = self._count_work(zone, done)
        self.cost, self.pace = self.cost + cost, cost / done if done else self.pace
        if zone.state["full"]:
            del zone
            self._reload()
        elif zone.state["count"] > zone.state["crowd"]:
            self._gather()
        return done

    def _run_side_by_side(self, generations: int, populations: list[int] | None, budget: float) -> int:
        done, until = 0, self.cost + budget * 3 / 4
        while done < generations and self.cost < until:
            if not self._margin_life and not self._renew_margins():
                self._gather()
                self._next_review = self.cost
                break
            length = min(generations - done, self._margin_life, 1 + int(budget / (self.pace or budget)))
            self._run_zones(length, populations)
            done += length
        return done

    def _run_zones(self, generations: int, populations: list[int] | None) -> None:
        """A pool of threads would refuse work once the main thread has ended, while another may still be stepping."""
        first, *others = self._zones
        counts = np.empty((len(self._zones), 0 if populations is None else generations), np.int64)
        threads = [
            Thread(target=zone.run, args=(generations, row), name="tiles")
            for zone, row in zip(others, counts[1:], strict=True)
        ]
        for thread in threads:
            thread.start()
        done = first.run(generations, counts[0])
        for thread in threads:
            thread.join()
        assert done == generations and all(zone.state["age"] == first.state["age"] for zone in others)
        if populations is not None:
            populations += counts.sum(axis=0).tolist()
        self._margin_life -= generations
        slowest, meeting = max(self._count_work(zone, generations) for zone in self._zones), costs.MEETING * len(others)
        self.cost, self.pace = self.cost + slowest + meeting, slowest / generations + meeting / self._between_meetings

    def _count_work(self, zone: Zone, generations: int) -> float:
        """Gives the cost of a zone's last run."""
        bands, visits = int(zone.state["bands"]), int(zone.state["visits"]) + generations
        self.bands, self.visits = self.bands + bands, self.visits + visits
        return self._code.band_cost * bands + costs.VISIT * visits

    def _renew_margins(self) -> bool:
        """False if a zone may run out of places before the next time."""
        zones, self._margin_life = self._zones, MARGIN_LIFE
        return all(zone.take_from(zones[max(i - 1, 0) : i] + zones[i + 1 : i + 2]) for i, zone in enumerate(zones))

    def _copying_cost(self) -> float:
        return costs.HANDOVER + costs.COPY * self._code.sheets * self.count

    def _review(self) -> None:
        """Copy the tiles to other zones if those would be quicker."""
        self._next_review = self.cost + _LATER_REVIEWS * self._copying_cost()
        alone = len(self._zones) == 1
        if alone and (cores() == 1 or self.pace * self._between_meetings < 3 * costs.MEETING):
            return
        ys, awake_rows = self._needed()
        workload = Workload(ys, awake_rows, self._code.band_cost, costs.MEETING / self._between_meetings)
        best = workload.best_zones(cores())
        if workload.pace(best) < _WORTHWHILE * workload.pace([zone.heights for zone in self._zones]):
            if len(best) > 1:
                self._cut(best, workload)
            else:
                self._gather()

    def _needed(self) -> Array:
        return np.concatenate([zone.needed() for zone in self._zones], axis=1)

    def _cut(self, best: list[Heights], workload: Workload) -> None:
        """Go over to these zones if they fit. They may take half of the memory, as the old ones lie beside them."""
        half = _most_tiles(self._rule) // 2
        sizes = {heights: _ZONE_HEADROOM * workload.tiles_in(heights) + _SPARE_PLACES for heights in best}
        share = min(1.0, half / sum(sizes.values()))
        if 1.25 * self.count < half:
            zones = self._empty_zones({heights: 1 + int(share * size) for heights, size in sizes.items()})
            if all(zone.take_from(self._zones) for zone in zones):
                self._zones, self._margin_life = zones, MARGIN_LIFE

    def _gather(self) -> None:
        """Copy the tiles to one zone, which frees the empty ones. With no memory for that, let them fill up."""
        most = _most_tiles(self._rule)
        if len(self._zones) == 1 and 2 * self.count > most:
            self._zones[0].state["crowd"] = self._zones[0].size
        else:
            [zone] = self._empty_zones({WHOLE_WORLD: min(most, _HEADROOM * self._needed().shape[1] + _SPARE_PLACES)})
            zone.take_from(self._zones)
            self._zones = [zone]

    def _reload(self) -> None:
        """Load the cells afresh from their tree. That is slower than copying, but needs no room for two sets."""
        tree, size = self.tree(), self._zones[0].size
        age, parity = (int(self._zones[0].state[name]) for name in ("age", "parity"))
        too_soon = age < _SHORTEST_LIFE
        spots = None if too_soon and size >= _most_tiles(self._rule) else tiles_of(tree, self._rule)
        if spots is None:
            self.overflowed = True
        else:
            self._zones = []
            self._load(spots, parity, 2 * size if too_soon else 0)

    def _load(self, spots: Array, parity: int, at_least: int) -> None:
        size = min(_most_tiles(self._rule), max(at_least, _HEADROOM * len(spots) + _SPARE_PLACES))
        self._zones = self._empty_zones({WHOLE_WORLD: size})
        self._zones[0].load(self._tree, spots, parity)

    def _empty_zones(self, sizes: dict[Heights, int]) -> list[Zone]:
        STORE.claim_tile_memory(self, sum(sizes.values()) * tile_bytes(self._rule))
        return [Zone(self._rule, size, heights) for heights, size in sizes.items()]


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
