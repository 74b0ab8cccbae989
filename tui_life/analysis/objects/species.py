"""The kinds of object, each with its apgcode and name."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.motion import Motion
from tui_life.analysis.names import name_of
from tui_life.analysis.objects.codes import apgcode_of, prefix
from tui_life.analysis.objects.cycles import Cycle
from tui_life.analysis.shapes import Shape, shape_of
from tui_life.geometry import Cell


@dataclass(frozen=True)
class Species:
    """A kind of object, whatever its phase, place and orientation."""

    apgcode: str
    name: str | None = field(compare=False)
    kind: Kind = field(compare=False)
    period: int = field(compare=False)
    shape: Shape = field(compare=False, repr=False)  # what one looks like
    motion: Motion | None = field(default=None, compare=False, repr=False)  # of one of them, heading any way

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset(self.shape)

    @property
    def is_uncoded(self) -> bool:
        """Whether its code, such as `ov_p30`, holds no cells, and so may stand for other objects too."""
        return self.apgcode.startswith("ov_")

    @property
    def description(self) -> str:
        """What it is, for those that have no name: `c/4 diagonal spaceship`, `period-3 oscillator`."""
        if self.motion is not None and self.motion.moves:
            return f"{self.motion.speed} {self.kind}"
        if self.kind == Kind.STILL_LIFE:
            return f"{len(self.shape):,}-cell still life"
        return f"period-{self.period:,} {self.kind}"

    def __str__(self) -> str:
        """Its name, or else what it is. An apgcode tells a reader little."""
        return self.name or self.description


Tally = tuple[tuple[Species, int], ...]


def ranked(counts: Counter[Species]) -> Tally:
    """The commonest first, and of those as common the smallest."""
    return tuple(sorted(counts.items(), key=lambda row: (-row[1], len(row[0].shape), row[0].apgcode)))


def in_words(counts: Tally, call: Callable[[Species], str] = str) -> str:
    """As in `2 x block, 1 glider, 1 x 8-cell still life`."""
    return ", ".join(f"{count:,}{' x' * (count > 1 or not each.name)} {call(each)}" for each, count in counts)


def kind_of(motion: Motion) -> Kind:
    return Kind.SPACESHIP if motion.moves else Kind.STILL_LIFE if motion.period == 1 else Kind.OSCILLATOR


def species_of(cycle: Cycle, runner: Runner) -> Species:
    """An object that is too large, or lives only thanks to a grid's edges or to walls, gets a code without cells."""
    world, kind, period = cycle.world, kind_of(cycle.motion), cycle.motion.period
    code = None if world.rule.grid is not None else apgcode_of(cycle, runner)
    if code is None:
        return Species(f"ov_{prefix(cycle)}", None, kind, period, shape_of(without_walls(world)), cycle.motion)
    return Species(code.text, name_of(code.text, world.rule), kind, period, code.shape, cycle.motion)
