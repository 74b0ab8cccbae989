"""The tile stepper: a world spread out as tiles, which is quick for chaos, where HashLife finds nothing to reuse.

`tiles.py` explains how tiles are stepped, and `zone.py` how several cores share them. This module decides how
many zones there are, where they are cut, and how much memory they get.

It starts with one zone. Now and then it reviews where the awake rows lie, and predicts the pace for each
number of zones, with the cuts placed so that they share the work evenly. More zones mean less work for each,
but also more margins and a longer meeting. If the best cuts promise a clear gain, the tiles are copied to new
zones.

A zone has a fixed number of places, and never frees a tile, so a glider leaves a trail of empty ones. When a
zone is crowded, the tiles that are still needed are copied to a new one. When there is no memory for that it
runs until it is full, and is then loaded afresh from the tree. If even that does not help, the stepper has
`overflowed`.

The constants were set by hand. They change the speed and the use of memory, but never a result.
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
from tui_life.engine.native.steppers.zone import MARGIN_LIFE, WHOLE_WORLD, Heights, Zone, tile_bytes
from tui_life.engine.native.tree import surveying
from tui_life.engine.native.tree.store import STORE, TILE_SHARE
from tui_life.engine.native.tree.tree import Tree
from tui_life.rules.rule import Rule

DEEPEST = 60
"""Tiles have 64-bit positions, so they take trees up to this level."""

_PLACES_FOR_A_TILE = 4  # for each live tile: itself, the empty ones around it, and growth
_PLACES_FOR_A_TILE_WHEN_CUT = 10  # a zone that is not alone cannot stop, so it needs room for all 8 neighbours too
_SPARE_PLACES = 256
_SHORTEST_LIFE = 32  # generations; a zone that fills up sooner was too small
_FIRST_REVIEW, _LATER_REVIEWS = 3, 20  # the work before a review, in units of the cost of copying all tiles
_WORTHWHILE = 0.92  # new zones must promise this share of the present pace, or less
_MOST_ZONES = 8  # each margin is work done twice, and a container may not really get all the cores that it is shown
_MOST_AT_ONCE, _MOST_COUNTED_AT_ONCE = 2**60, 2**14  # generations in one call of a kernel


def tiles_of(tree: Tree, rule: Rule, most: float = inf) -> Array | None:
    """The SPOTs of a tree's live tiles, unless there are more than `most` or they cannot be loaded."""
    if tree.level > DEEPEST:
        return None
    most_that_fit = _most_places(rule) * 7 // 8  # the rest is for the empty tiles around them
    return surveying.squares(tree.root, tree.level - TILE_LEVEL, most=int(min(most, most_that_fit)))


def _most_places(rule: Rule) -> int:
    return int(memory_cap() * TILE_SHARE) // tile_bytes(rule)


class TileStepper:
    """A `Stepper` for the infinite plane or a bounded grid. `spots` come from `tiles_of`."""

    def __init__(self, tree: Tree, spots: Array, rule: Rule, generation: int) -> None:
        self.cost = 0.0
        """The work so far. Of zones that run side by side, only the slowest counts."""
        self.pace = 0.0
        """The cost of a generation, lately."""
        self.bands = self.visits = 0
        """The work counted so far, on all cores."""
        self.overflowed = False
        """Whether the world needs more tiles than the memory cap allows. Its `tree` is still right."""
        self._tree = tree
        self._rule = rule
        self._code = rule_code(rule.family)
        self._between_meetings = MARGIN_LIFE  # generations
        self._margin_life = 0  # the generations for which the present margins are still good
        self._zones: list[Zone] = []
        self._load(spots, generation & 1, least_size=0)
        # A grid is never cut, as its edges join tiles that lie far apart.
        self._next_review = inf if rule.grid else _FIRST_REVIEW * self._copying_cost()

    @property
    def count(self) -> int:
        """The number of tiles, with the empty ones."""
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
        generations = min(left, _MOST_AT_ONCE if populations is None else _MOST_COUNTED_AT_ONCE)
        if self.cost >= self._next_review:
            self._review()
        if len(self._zones) > 1:
            return self._run_side_by_side(generations, populations, budget)
        until_review = self._next_review - self.cost + costs.HANDOVER
        return self._run_alone(generations, populations, min(budget, until_review))

    # Running the zones

    def _run_alone(self, generations: int, populations: list[int] | None, budget: float) -> int:
        zone = self._zones[0]
        counts = np.empty(0 if populations is None else generations, np.int64)
        done = zone.run(generations, counts, budget)
        if populations is not None:
            populations += counts[:done].tolist()
        cost = self._count_work(zone, done)
        self.cost += cost
        if done:
            self.pace = cost / done
        if zone.state["full"]:
            del zone  # its memory must be free before the new zone is made
            self._reload()
        elif zone.state["count"] > zone.state["crowd"]:
            self._gather()
        return done

    def _run_side_by_side(self, generations: int, populations: list[int] | None, budget: float) -> int:
        """Run several zones, and renew their margins as needed.

        All must do the same generations, so none can stop when its budget is spent. The length of each run is
        worked out beforehand from the pace.
        """
        done = 0
        enough = self.cost + budget * 3 / 4
        while done < generations and self.cost < enough:
            if not self._margin_life and not self._renew_margins():
                self._gather()
                self._next_review = self.cost
                break
            within_budget = 1 + int(budget / (self.pace or budget))
            length = min(generations - done, self._margin_life, within_budget)
            self._run_zones(length, populations)
            done += length
        return done

    def _run_zones(self, generations: int, populations: list[int] | None) -> None:
        """Run the first zone on this thread, and each other on a new one.

        A pool of threads would refuse work once the main thread has ended, while another may still be
        stepping.
        """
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
        slowest = max(self._count_work(zone, generations) for zone in self._zones)
        meeting = costs.MEETING * len(others)
        self.cost = self.cost + slowest + meeting
        self.pace = slowest / generations + meeting / self._between_meetings

    def _count_work(self, zone: Zone, generations: int) -> float:
        """Add a zone's last run to the counters, and give its cost."""
        bands = int(zone.state["bands"])
        # A generation costs a little even if all tiles sleep.
        visits = int(zone.state["visits"]) + generations
        self.bands += bands
        self.visits += visits
        return self._code.band_cost * bands + costs.VISIT * visits

    def _renew_margins(self) -> bool:
        """False if a zone may run out of places before the next meeting."""
        self._margin_life = MARGIN_LIFE
        for index, zone in enumerate(self._zones):
            above = self._zones[max(index - 1, 0) : index]
            below = self._zones[index + 1 : index + 2]
            if not zone.take_from(above + below):
                return False
        return True

    # Making new zones

    def _review(self) -> None:
        """Copy the tiles to other zones if those would be quicker."""
        self._next_review = self.cost + _LATER_REVIEWS * self._copying_cost()
        too_little_to_share = self.pace * self._between_meetings < 3 * costs.MEETING
        if len(self._zones) == 1 and (cores() == 1 or too_little_to_share):
            return
        ys, awake_rows = self._needed()
        workload = _WorkByHeight(ys, awake_rows, self._code.band_cost, costs.MEETING / self._between_meetings)
        best = workload.best_zones(cores())
        present = [zone.heights for zone in self._zones]
        if workload.pace(best) < _WORTHWHILE * workload.pace(present):
            if len(best) > 1:
                self._cut(best, workload)
            else:
                self._gather()

    def _copying_cost(self) -> float:
        return costs.HANDOVER + costs.COPY * self._code.sheets * self.count

    def _needed(self) -> Array:
        """See `Zone.needed`."""
        return np.concatenate([zone.needed() for zone in self._zones], axis=1)

    def _cut(self, best: list[Heights], workload: _WorkByHeight) -> None:
        """Go over to these zones if they fit.

        They may take half of the memory, as the old ones lie beside them.
        """
        most_places = _most_places(self._rule) // 2
        if 1.25 * self.count >= most_places:  # too little would be left for margins and growth
            return
        wanted = {zone: _PLACES_FOR_A_TILE_WHEN_CUT * workload.tiles_in(zone) + _SPARE_PLACES for zone in best}
        share = min(1.0, most_places / sum(wanted.values()))
        zones = self._empty_zones({heights: 1 + int(share * size) for heights, size in wanted.items()})
        if all(zone.take_from(self._zones) for zone in zones):
            self._zones = zones
            self._margin_life = MARGIN_LIFE

    def _gather(self) -> None:
        """Copy the tiles to one zone, which frees the empty ones.

        With no memory for that, let the zone fill up.
        """
        most_places = _most_places(self._rule)
        if len(self._zones) == 1 and 2 * self.count > most_places:
            self._zones[0].state["crowd"] = self._zones[0].size
            return
        wanted = _PLACES_FOR_A_TILE * self._needed().shape[1] + _SPARE_PLACES
        [zone] = self._empty_zones({WHOLE_WORLD: min(wanted, most_places)})
        zone.take_from(self._zones)
        self._zones = [zone]

    def _reload(self) -> None:
        """Load the cells afresh from their tree.

        That is slower than copying, but needs no room for two zones.
        """
        tree = self.tree()
        size = self._zones[0].size
        parity = int(self._zones[0].state["parity"])
        was_too_small = int(self._zones[0].state["age"]) < _SHORTEST_LIFE
        can_grow = size < _most_places(self._rule)
        spots = tiles_of(tree, self._rule) if can_grow or not was_too_small else None
        if spots is None:
            self.overflowed = True
        else:
            self._zones = []
            self._load(spots, parity, least_size=2 * size if was_too_small else 0)

    def _load(self, spots: Array, parity: int, least_size: int) -> None:
        wanted = max(least_size, _PLACES_FOR_A_TILE * len(spots) + _SPARE_PLACES)
        self._zones = self._empty_zones({WHOLE_WORLD: min(wanted, _most_places(self._rule))})
        self._zones[0].load(self._tree, spots, parity)

    def _empty_zones(self, sizes: dict[Heights, int]) -> list[Zone]:
        STORE.claim_tile_memory(self, sum(sizes.values()) * tile_bytes(self._rule))
        return [Zone(self._rule, size, heights) for heights, size in sizes.items()]


class _WorkByHeight:
    """What the next generation will cost in each row of tiles, and so where it is best to cut."""

    def __init__(self, ys: Array, awake_rows: Array, band_cost: float, meeting_cost: float) -> None:
        """The arrays have an item for each tile.

        `meeting_cost` is what one more core adds to a generation.
        """
        bands = np.ceil(awake_rows / (BAND_ROWS - 1))  # a band seldom has all its rows awake
        tile_costs = np.where(awake_rows, costs.VISIT + band_cost * bands, 0)
        order = np.argsort(ys, kind="stable")
        self._ys = ys[order]
        self._cost_before = np.concatenate([[0], np.cumsum(tile_costs[order])])  # of the first so many tiles
        self._total = self._cost_before[-1]
        self._meeting_cost = meeting_cost

    def tiles_in(self, heights: Heights) -> int:
        first, end = self._span(heights)
        return end - first

    def pace(self, zones: Sequence[Heights]) -> float:
        """The cost of a generation, which is that of the slowest zone and of the cores' meetings."""
        spans = map(self._span, zones)
        slowest = max(self._cost_before[end] - self._cost_before[first] for first, end in spans)
        return float(slowest) + self._meeting_cost * (len(zones) - 1)

    def best_zones(self, cores: int) -> list[Heights]:
        # With n zones the pace is about total / n + meeting * n, which is least at n = sqrt(total / meeting).
        worth_using = 1 + int((self._total / self._meeting_cost) ** 0.5)
        most = min(cores, worth_using, _MOST_ZONES)
        return min((self._even_zones(count) for count in range(1, most + 1)), key=self.pace)

    def _span(self, heights: Heights) -> list[int]:
        """The first tile of a zone with its margins, and the one after its last."""
        top, bottom = heights
        span: list[int] = self._ys.searchsorted([top - SIDE, bottom + SIDE]).tolist()
        return span

    def _even_zones(self, count: int) -> list[Heights]:
        cuts = set()
        for wanted in self._total * np.arange(1, count) / count:
            # The ideal cut runs through the row of tiles at y. Take the nearer of its top and its bottom.
            y = int(self._ys[self._cost_before.searchsorted(wanted) - 1])
            at_top, at_bottom = self._cost_before[self._ys.searchsorted([y, y + SIDE])]
            cuts.add(y if wanted - at_top < at_bottom - wanted else y + SIDE)
        return list(pairwise([WHOLE_WORLD[0], *sorted(cuts), WHOLE_WORLD[1]]))
