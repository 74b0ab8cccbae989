"""Says what dropping a piece in one place leads to."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from math import lcm

from tui_life.analysis.budget import Budget, OutOfBudget, Runner
from tui_life.analysis.judging import without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.species import ranked
from tui_life.analysis.placing.ash import Ash, listed
from tui_life.analysis.placing.meeting import judged_alike, survives
from tui_life.analysis.settling.ending import Ending
from tui_life.analysis.settling.remains import CensusItem
from tui_life.analysis.settling.settling import Settling
from tui_life.engine import LimitError, MemoryCapReached, World
from tui_life.text import counted

_LONGEST_COMPARED = 4096  # generations in which a touch that leaves no trace is looked for
_CLEARING = 16  # generations for each cell of a gun's surroundings, after which its ships have passed them all


@dataclass(frozen=True)
class Prediction:
    """`ash` leaves out the objects that the piece never disturbs."""

    ash: Ash
    world: World  # the first settled generation, or else the furthest one reached
    contact: bool = True
    changes_the_world: bool = True  # whether anything that would have been there is gone
    piece_survives: bool = False

    def __str__(self) -> str:
        ash, when = self.ash, f"at {self.world.generation:,}"
        if not self.contact:
            return "no contact"
        if ash.kind is Kind.UNKNOWN:
            return f"not settled after {counted(self.world.generation, 'generation')}"
        if ash.period is not None:
            return str(ash)
        if ash.objects:
            return f"{listed(ash.objects)} {when}" + "; the piece survives" * self.piece_survives
        if self.piece_survives:
            return f"only the piece survives, {when}" if self.changes_the_world else "both go on unchanged"
        return f"both vanish {when}" if self.changes_the_world else f"the piece vanishes {when}"


def predict(world: World, piece: World, budget: Budget | None = None, *, together: World | None = None) -> Prediction:
    """What becomes of the world with the piece in it, where the piece lies.

    `together` is the world with the piece in it, if that is not simply `world | piece`.
    """
    runner, piece = Runner(budget), World(piece, world.rule, world.generation)
    together = world | piece if together is None else together
    with suppress(OutOfBudget, LimitError, MemoryCapReached):
        world, piece, together = judged_alike(runner, world, piece, together)
        settling = Settling(together, runner)
        ending = settling.ending()
        if ending.kind is Kind.UNKNOWN:
            return Prediction(Ash(Kind.UNKNOWN), ending.world)
        return _compared(world, piece, together, ending, settling.finder)
    return Prediction(Ash(Kind.UNKNOWN), together)


def _compared(world: World, piece: World, together: World, ending: Ending, finder: ObjectFinder) -> Prediction:
    """Holds the end against what the world and the piece would each have become alone."""
    runner, end = finder.runner, ending.world
    apart = [runner.step(each, ending.generations) for each in (world, piece)]
    lap, ash = _lap(ending), Ash.of(ending, finder)
    # At the end alone they might agree by chance. If they still do a lap later, they have both repeated.
    if end == apart[0] | apart[1] and runner.step(end, lap) == runner.step(apart[0], lap) | runner.step(apart[1], lap):
        span = min(ending.generations + lap, _LONGEST_COMPARED)
        counts = zip(*(runner.count(each, span)[1] for each in (together, world, piece)), strict=True)
        contact = any(both != one + other for both, one, other in counts)
        return Prediction(Ash(Kind.SETTLES), end, contact, False, bool(without_walls(apart[1])))
    found = Prediction(ash, end, True, bool(apart[0] - end), survives(apart[1], ending, runner))
    items = ending.remains.objects_in(end, finder) if ending.remains else None
    if items is None:
        return found
    sides = [(side, runner.step(side, lap)) for side in apart[: 1 + found.piece_survives]]
    made = Counter(item.species for item in items if item.species and not _undisturbed(item, sides, lap))
    return replace(found, ash=replace(ash, objects=ranked(made)))


def _undisturbed(item: CensusItem, sides: list[tuple[World, World]], lap: int) -> bool:
    """Whether one side alone has the object too, both now and a lap later."""
    assert item.motion is not None
    dx, dy = item.motion.travel(lap)
    return any(all((x, y) in now and (x + dx, y + dy) in later for x, y in item.cells) for now, later in sides)


def _lap(ending: Ending) -> int:
    """A time in which all of a settled world repeats, or in which a gun's ships pass everything around it."""
    if ending.remains is not None:
        return lcm(*(cycle.motion.period for cycle in ending.remains.few_cycles()))
    box = ending.world.bounds
    assert box is not None
    return _CLEARING * (box.width + box.height)
