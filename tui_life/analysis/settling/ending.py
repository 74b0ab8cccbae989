"""The answer to "how does this run end?"."""

from dataclasses import dataclass, field

from tui_life.analysis.kinds import Kind
from tui_life.analysis.memory import the_cap_in_words
from tui_life.analysis.settling.growth import Growth
from tui_life.analysis.settling.remains import Remains
from tui_life.engine import World
from tui_life.text import counted


@dataclass(frozen=True)
class Ending:
    """How a run ends: it `dies`, `settles`, is a `gun` or `puffer` and so never will, or is `unknown`.

    `world` is the first dead or settled generation, or else the furthest one reached.
    """

    kind: Kind
    world: World
    generations: int  # from the start to `world`
    growth: Growth | None = None
    remains: Remains | None = field(default=None, compare=False, repr=False)
    at_memory_cap: bool = False  # whether the cap is why the end is unknown

    @property
    def settled(self) -> bool:
        return self.kind in (Kind.DIES, Kind.SETTLES)

    def __str__(self) -> str:
        if self.settled:
            return f"{self.kind} at generation {self.world.generation:,}"
        if self.growth is not None:
            return f"never settles: a {self.kind} of period {self.growth.motion.period:,}"
        return unknown_in_words(self.generations, at_memory_cap=self.at_memory_cap)


def unknown_in_words(generations: int, *, at_memory_cap: bool) -> str:
    words = f"unknown after {counted(generations, 'generation')}"
    return f"{words}: it is too large for {the_cap_in_words()}" if at_memory_cap else words
