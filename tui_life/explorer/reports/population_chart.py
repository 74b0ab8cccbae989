"""The population over a run, in a few hundred buckets however long the run is.

A bucket holds the highest population among as many generations as the stride says. When the run outgrows the buckets,
the stride doubles and neighbouring buckets merge, so a peak that was once seen is never lost.
"""

import time
from typing import NamedTuple

from tui_life.analysis.budget import Runner
from tui_life.engine import World

_MOST_BUCKETS = 512
_WIDEST_COUNTED = 64  # in wider buckets only the last generation is looked at
_LARGEST_COUNTED = 100_000  # cells
_COUNTED_AT_ONCE = 512
_SECONDS_AT_ONCE = 0.05


class ChartPart(NamedTuple):
    """Populations by generation, and the world that they lead up to."""

    populations: dict[int, int]
    world: World


class PopulationChart:
    """`read` runs cells, on any thread; the rest belongs to the thread that draws."""

    def __init__(self, start: World) -> None:
        self.first = start.generation
        self.frontier = start  # everything up to here has been read
        self.peak = start.generation, start.population
        self._stride = 1
        self._buckets = {0: start.population}  # the highest population seen in each stride of generations

    def read(self, end: int, runner: Runner) -> ChartPart:
        """Run a part of the way from the frontier to `end`."""
        world = self.frontier
        stride = self._stride_for(end)
        began = time.thread_time()
        found: dict[int, int] = {}
        while world.generation < end and time.thread_time() - began < _SECONDS_AT_ONCE:
            left = end - world.generation
            if stride <= _WIDEST_COUNTED and world.population <= _LARGEST_COUNTED:
                later, counts = runner.count(world, min(left, _COUNTED_AT_ONCE))
                found.update(enumerate(counts, world.generation))
            else:
                to_next_bucket = stride - (world.generation - self.first) % stride
                later = runner.step(world, min(left, to_next_bucket))
                found[later.generation] = later.population
            world = later
        return ChartPart(found, world)

    def absorb(self, part: ChartPart) -> None:
        self.frontier = part.world
        for generation, population in part.populations.items():
            self.note(generation, population)

    def note(self, generation: int, population: int) -> None:
        if generation - self.first >= self._stride * _MOST_BUCKETS:
            self._widen_to(self._stride_for(generation))
        self._add_to_bucket(generation - self.first, population)
        peak_generation, peak_population = self.peak
        is_as_high_and_earlier = population == peak_population and generation < peak_generation
        if population > peak_population or is_as_high_and_earlier:
            self.peak = generation, population

    def highest(self, generations: range) -> int | None:
        """None where nothing is known yet."""
        first = (generations[0] - self.first) // self._stride
        last = (generations[-1] - self.first) // self._stride
        known = (self._buckets[bucket] for bucket in range(first, last + 1) if bucket in self._buckets)
        return max(known, default=None)

    def _widen_to(self, stride: int) -> None:
        old_stride, old_buckets = self._stride, self._buckets
        self._stride = stride
        self._buckets = {}
        for bucket, highest in old_buckets.items():
            self._add_to_bucket(bucket * old_stride, highest)

    def _add_to_bucket(self, elapsed: int, population: int) -> None:
        bucket = elapsed // self._stride
        self._buckets[bucket] = max(population, self._buckets.get(bucket, 0))

    def _stride_for(self, end: int) -> int:
        """The least power of two with which the buckets reach a generation. The stride never shrinks."""
        too_narrow = (end - self.first) // _MOST_BUCKETS
        return max(self._stride, 1 << too_narrow.bit_length())


def generations_by_column(first: int, last: int, columns: int) -> list[range]:
    """What each column stands for, just as on the timeline. A short run repeats a generation over several."""
    length = last - first
    gaps = max(columns - 1, 1)
    ranges = []
    previous_end = first - 1
    for column in range(columns):
        # The last generation that the timeline puts to the left of the next column.
        elapsed = ((column + 1) * length - 1) // gaps
        end = first + min(length, max(0, elapsed))
        ranges.append(range(min(previous_end + 1, end), end + 1))
        previous_end = end
    return ranges
