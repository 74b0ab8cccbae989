"""What a search has found."""

from collections import Counter
from dataclasses import dataclass, field

from tui_life.analysis.kinds import Kind
from tui_life.analysis.objects.species import Species, Tally, ranked

LIFESPANS_KEPT = 10
UNSETTLED_KEPT = 10_000

_SOUPS_FOR_A_RARE_FIND = 100
_CELLS_OF_A_LARGE_OBJECT = 30


@dataclass
class SoupResults:
    """What some soups left. Each soup is known by its number in the series."""

    soups: int = 0
    counts: Counter[Species] = field(default_factory=Counter)
    examples: dict[Species, int] = field(default_factory=dict)  # the first soup that left one
    longest: list[tuple[int, int]] = field(default_factory=list)  # (lifespan, soup), longest first
    unsettled: list[int] = field(default_factory=list)  # only the first ones, so that memory stays flat
    unsettled_count: int = 0
    partly_counted: int = 0  # soups of which an earlier release counted only the gun or puffer

    def rows(self) -> Tally:
        return ranked(self.counts)

    @property
    def to_beat(self) -> int:
        """The lifespan that a soup needs to be among the longest."""
        return self.longest[-1][0] if len(self.longest) == LIFESPANS_KEPT else 0

    @property
    def growing(self) -> int:
        """How many soups made a gun or puffer."""
        return sum(count for species, count in self.counts.items() if species.kind.grows)

    @property
    def endless(self) -> int:
        """How many soups made a gun or puffer, or did not settle."""
        return self.unsettled_count + self.growing

    def add(self, species: Species, count: int, soup: int) -> None:
        self.counts[species] += count
        self.examples[species] = min(soup, self.examples.get(species, soup))

    def add_lifespan(self, lifespan: int, soup: int) -> None:
        self.longest = _longest([*self.longest, (lifespan, soup)])

    def merged(self, later: "SoupResults") -> "SoupResults":
        """Neither is changed, so results can be saved or drawn at any moment."""
        merged = SoupResults(
            soups=self.soups + later.soups,
            counts=self.counts.copy(),
            examples=self.examples.copy(),
            longest=_longest(self.longest + later.longest),
            unsettled=(self.unsettled + later.unsettled)[:UNSETTLED_KEPT],
            unsettled_count=self.unsettled_count + later.unsettled_count,
            partly_counted=self.partly_counted + later.partly_counted,
        )
        for species, count in later.counts.items():
            merged.add(species, count, later.examples[species])
        return merged


class RareFinds:
    """Picks out, once each, the spaceships, guns, puffers, slow oscillators and large objects that few soups leave."""

    def __init__(self, earlier: SoupResults) -> None:
        self._seen = len(earlier.counts)
        self._waiting: list[Species] = []

    def new_in(self, results: SoupResults) -> list[Species]:
        """One that comes early waits until enough soups have been run to show that it is rare."""
        new = list(results.counts)[self._seen :]  # they are in order of discovery
        self._seen = len(results.counts)
        self._waiting += filter(is_notable, new)
        most = results.soups // _SOUPS_FOR_A_RARE_FIND
        rare = [species for species in self._waiting if results.counts[species] <= most]
        self._waiting = [species for species in self._waiting if species not in rare]
        return rare


def is_notable(species: Species) -> bool:
    stays = species.kind in (Kind.STILL_LIFE, Kind.OSCILLATOR)
    return not stays or species.period > 2 or len(species.shape) >= _CELLS_OF_A_LARGE_OBJECT


def _longest(lives: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted(lives, key=lambda life: (-life[0], life[1]))[:LIFESPANS_KEPT]
