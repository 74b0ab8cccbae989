"""Finds the objects that stay for ever beside a gun or puffer, and are no part of it or of what it gives off.

The proof in `growth.py` shifts the world of one period later back by the engine's travel, and lays it over
the present world. Each object that the engine has given off is then covered by the next one. That leaves two
sorts of bystander:

- One that drifts away from the engine is not covered, so the proof has followed it already. By chance it may
  be covered by an equal bystander, so from each one that is not, the search goes back along any such row.
- One that keeps pace with the engine covers itself, as the engine does. It is told from the engine by staying
  out of its reach for a whole period, and must still be there once everything else has gone by.
"""

from collections import Counter
from contextlib import suppress

from tui_life.analysis.budget import Runner
from tui_life.analysis.judging import without_walls
from tui_life.analysis.motion import Motion
from tui_life.analysis.names import name_of
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle, foreseen, gathered
from tui_life.analysis.objects.finder import SHORT_SPAN, ObjectFinder, PlacedObject
from tui_life.analysis.objects.species import Species
from tui_life.analysis.settling.growth import Growth
from tui_life.analysis.shapes import Shape, shape_of, shifted, unmatched
from tui_life.engine import LimitError, World


def engine_species(growth: Growth, runner: Runner) -> Species:
    """The gun or puffer itself, as a kind of object. It has no cells."""
    key = growth.fingerprint(runner)
    name = name_of(key, growth.world.rule)
    return Species(key, name, growth.kind, growth.motion.period, shape={}, motion=growth.motion)


def bystanders(growth: Growth, finder: ObjectFinder) -> Counter[Species]:
    """How many objects of each kind are proved to stay beside the gun or puffer."""
    drifting = _drifting(growth, finder)
    found = Counter(species for _, species in drifting)
    drifting_cycles = gathered(copy for copy, _ in drifting)
    rest = growth.world - foreseen(drifting_cycles, 0, growth.world.rule, finder.runner)
    with suppress(LimitError):  # the engine covers too much ground to tell what is out of its reach
        found += finder.species(_keeping_pace(rest, growth, finder))
    return found


def _drifting(growth: Growth, finder: ObjectFinder) -> list[PlacedObject]:
    world, motion = growth.world, growth.motion
    runner = finder.runner
    now = shape_of(world)
    cover = shifted(shape_of(runner.step(world, motion.period)), -motion.dx, -motion.dy)
    candidates = [
        (PlacedCycle(part.cycle, copy.x + part.x, copy.y + part.y), species)
        for copy in growth.left_behind
        for part, species in finder.objects(copy.cycle)
    ]
    found = [(copy, species) for copy, species in candidates if not _lies_in(copy, cover)]
    taken = {cell for copy, _ in found for cell in _cells(copy)}
    for copy, species in found:  # the list grows while it is gone through
        runner.check()
        later = Cycle(copy.cycle.after(motion.period, runner), copy.cycle.motion)
        covered = PlacedCycle(later, copy.x - motion.dx, copy.y - motion.dy)
        cells = _cells(covered)
        if not taken.isdisjoint(cells):
            continue
        # What it covers may be the like of itself, or smaller objects whose cells are among its own.
        if _lies_in(covered, now):
            behind = [(covered, species)]
        else:
            behind = [(smaller, kind) for smaller, kind in candidates if _lies_in(smaller, cells)]
        found += behind
        taken.update(cell for each, _ in behind for cell in _cells(each))
    return found


def _keeping_pace(rest: World, growth: Growth, finder: ObjectFinder) -> list[PlacedCycle]:
    motion, runner = growth.motion, finder.runner
    if motion.moves and not _has_ship_in_step(rest, motion, finder):  # a quick look that spares most puffers the rest
        return []
    apart = [region.copy for region in finder.survey(rest, motion.period) if region.copy is not None]
    in_step = [copy for copy in apart if copy.cycle.motion.velocity == motion.velocity]
    if not in_step:
        return []
    far = runner.step(growth.world, growth.clear_after)

    def is_still_there(copy: PlacedCycle) -> bool:
        expected = foreseen(gathered([copy]), growth.clear_after, far.rule, runner)
        return not unmatched(expected, far)

    return [copy for copy in in_step if is_still_there(copy)]


def _has_ship_in_step(world: World, motion: Motion, finder: ObjectFinder) -> bool:
    for shape, copy in finder.survey(world, SHORT_SPAN):
        if copy is not None:
            in_step = copy.cycle.motion.velocity == motion.velocity
        else:
            alone = World(shape, world.rule, world.generation)
            in_step = finder.runner.step(alone, motion.period) == alone.moved(motion.dx, motion.dy)
        if in_step:
            return True
    return False


def _cells(copy: PlacedCycle) -> Shape:
    return shifted(shape_of(without_walls(copy.cycle.world)), copy.x, copy.y)


def _lies_in(copy: PlacedCycle, shape: Shape) -> bool:
    return _cells(copy).items() <= shape.items()
