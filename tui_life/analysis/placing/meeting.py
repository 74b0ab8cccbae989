"""What the prediction for one place and the sweep of every place have in common."""

from tui_life.analysis.budget import Budget, Runner
from tui_life.analysis.judging import Walled, checked, without_walls
from tui_life.analysis.motion import phases
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.settling.ending import Ending
from tui_life.analysis.settling.settling import Settling
from tui_life.analysis.shapes import stands_free
from tui_life.engine import World

MAX_GAIN = 5_000  # cells by which a world may grow before it is given up

_LONGEST_WATCHED = 120  # generations; a piece that goes on eating ships is whole in only some of them


def judged_alike(runner: Runner, *worlds: World) -> list[World]:
    """The judged worlds under one rule, even if only some of them have walls. Each keeps its grid."""
    each = [checked(world, runner) for world in worlds]
    walled = next((world.rule for world in each if isinstance(world.rule.family, Walled)), None)
    return [world.with_rule(walled.on(world.rule.grid)) if walled else world for world in each]


def limited_settling(world: World, generations: int, runner: Runner, finder: ObjectFinder | None = None) -> Settling:
    """A run that is given up by what it does, never by the clock, so that every machine finds the same."""
    stop = runner.budget.stop

    def too_large_or_stopped() -> bool:
        return settling.world.population > world.population + MAX_GAIN or (stop is not None and stop())

    settling = Settling(world, Runner(Budget(generations, None, too_large_or_stopped)), finder=finder)
    return settling


def survives(piece: World, ending: Ending, runner: Runner) -> bool:
    """Whether the piece ends up just as it would have alone. `piece` is at the generation of the ending."""
    if not without_walls(piece) or not piece & ending.world:
        return False
    count = generations_watched(ending)
    both = zip(phases(piece, count, runner), phases(ending.world, count, runner), strict=True)
    return any(stands_free(alone, world) for alone, world in both)


def generations_watched(ending: Ending) -> int:
    """In how many generations from the ending a survivor is looked for."""
    motion = ending.growth.motion if ending.growth else ending.remains.motion if ending.remains else None
    return min(motion.period if motion else 1, _LONGEST_WATCHED)
