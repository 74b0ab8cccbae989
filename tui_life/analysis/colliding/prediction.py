"""Says what dropping a piece in one place leads to."""

from collections import Counter
from dataclasses import dataclass, replace
from math import lcm

from tui_life.analysis.budget import Budget, Runner, as_far_as_possible
from tui_life.analysis.colliding.ash import Ash, listed
from tui_life.analysis.colliding.sides import judged_alike, survives
from tui_life.analysis.judging import without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.species import ranked
from tui_life.analysis.settling.ending import CensusItem, Ending
from tui_life.analysis.settling.settling import Settling
from tui_life.engine import World
from tui_life.formats.pattern import Pattern, world_of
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
        ash = self.ash
        when = f"at {self.world.generation:,}"
        if not self.contact:
            return "no contact"
        if ash.kind is Kind.UNKNOWN:
            return f"not settled after {counted(self.world.generation, 'generation')}"
        if ash.period is not None:
            return str(ash)
        if ash.objects:
            made = f"{listed(ash.objects)} {when}"
            return f"{made}; the piece survives" if self.piece_survives else made
        if self.piece_survives:
            return f"only the piece survives, {when}" if self.changes_the_world else "both go on unchanged"
        return f"both vanish {when}" if self.changes_the_world else f"the piece vanishes {when}"


def predict(
    world: World | Pattern,
    piece: World | Pattern,
    budget: Budget | None = None,
    *,
    together: World | Pattern | None = None,
) -> Prediction:
    """What becomes of the world with the piece in it, where the piece lies. Its ash is unknown if the budget ends.

    `together` is the world with the piece in it, if that is not simply `world | piece`.
    """
    runner = Runner(budget)
    world = world_of(world)
    piece = World(world_of(piece), world.rule, world.generation)
    both = world | piece if together is None else world_of(together)
    with as_far_as_possible():
        world, piece, both = judged_alike(runner, world, piece, both)
        settling = Settling(both, runner)
        ending = settling.ending()
        if ending.kind is Kind.UNKNOWN:
            return Prediction(Ash(Kind.UNKNOWN), ending.world)
        return _compared(world, piece, both, ending, settling.finder)
    return Prediction(Ash(Kind.UNKNOWN), both)


def _compared(world: World, piece: World, together: World, ending: Ending, finder: ObjectFinder) -> Prediction:
    """Holds the end against what the world and the piece would each have become alone."""
    runner = finder.runner
    end = ending.world
    world_alone = runner.step(world, ending.generations)
    piece_alone = runner.step(piece, ending.generations)
    lap = _lap(ending)
    ash = Ash.of(ending, finder)
    if _is_sum_of(end, world_alone, piece_alone, lap, runner):
        contact = _populations_differ(together, world, piece, ending.generations + lap, runner)
        piece_survives = bool(without_walls(piece_alone))
        return Prediction(Ash(Kind.SETTLES), end, contact, changes_the_world=False, piece_survives=piece_survives)
    piece_survives = survives(piece_alone, ending, runner)
    items = ending.remains.objects_in(end, finder) if ending.remains else None
    if items is not None:
        survivors = [world_alone, piece_alone] if piece_survives else [world_alone]
        sides = [(side, runner.step(side, lap)) for side in survivors]
        made = Counter(item.species for item in items if item.species and not _undisturbed(item, sides, lap))
        ash = replace(ash, objects=ranked(made))
    return Prediction(ash, end, changes_the_world=bool(world_alone - end), piece_survives=piece_survives)


def _is_sum_of(end: World, world: World, piece: World, lap: int, runner: Runner) -> bool:
    """At the end alone they might agree by chance. If they still do a lap later, they have both repeated."""
    return end == world | piece and runner.step(end, lap) == runner.step(world, lap) | runner.step(piece, lap)


def _populations_differ(together: World, world: World, piece: World, generations: int, runner: Runner) -> bool:
    """Whether the two ever have more or fewer cells together than apart, which shows a touch that left no trace."""
    span = min(generations, _LONGEST_COMPARED)
    counts = [runner.count(each, span)[1] for each in (together, world, piece)]
    return any(both != one + other for both, one, other in zip(*counts, strict=True))


def _undisturbed(item: CensusItem, sides: list[tuple[World, World]], lap: int) -> bool:
    """Whether one side alone has the object too, both now and a lap later."""
    assert item.motion is not None
    dx, dy = item.motion.travel(lap)

    def has_it(now: World, later: World) -> bool:
        return all((x, y) in now and (x + dx, y + dy) in later for x, y in item.cells)

    return any(has_it(now, later) for now, later in sides)


def _lap(ending: Ending) -> int:
    """A time in which all of a settled world repeats, or in which a gun's ships pass everything around it."""
    if ending.remains is not None:
        return lcm(*(cycle.motion.period for cycle in ending.remains.few_cycles()))
    box = ending.world.bounds
    assert box is not None
    return _CLEARING * (box.width + box.height)
