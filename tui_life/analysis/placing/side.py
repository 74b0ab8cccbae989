"""One side of a collision: what it does when it is left alone, which decides the ways in which it can be met."""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import Motion, motion_of, phases
from tui_life.analysis.objects.cycles import Cycle
from tui_life.analysis.objects.finder import SHORT_SPAN, ObjectFinder
from tui_life.analysis.placing.meeting import limited_settling
from tui_life.analysis.settling.growth import Growth
from tui_life.analysis.shapes import shape_of, turned
from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.rules.symmetry import Symmetry

TIMINGS = 60  # generations in which a ship may arrive at a pattern that does not repeat
ACTION_GENERATIONS = 120  # the action of such a pattern, or of a gun, is the ground that it covers in this time
_LONGEST_LOOK = 2048


@dataclass(frozen=True)
class Side:
    world: World
    motion: Motion | None = None  # of all of it, or of the engine of a gun or puffer
    grows: bool = False
    first_ship: "Side | None" = None  # of a gun's stream, run back to the gun's own generation

    @classmethod
    def of(cls, world: World, runner: Runner) -> "Side":
        if motion := motion_of(world, SHORT_SPAN, runner):
            return cls(world, motion)
        settling = limited_settling(world, _LONGEST_LOOK, runner)
        ending = settling.ending()
        if (growth := ending.growth) is not None:
            return cls(world, growth.motion, True, _first_ship(world, growth, settling.finder))
        return cls(world, settling.motion if ending.settled and not ending.generations else None)

    @property
    def repeats(self) -> bool:
        return self.motion is not None and not self.grows

    @property
    def pace(self) -> Motion:
        """What does not repeat is taken to stand still, with as many phases as there are timings to try."""
        return self.motion or Motion(TIMINGS)

    @property
    def action(self) -> int:
        """For how many generations it does things that are worth meeting."""
        return self.pace.period if self.repeats else max(ACTION_GENERATIONS, self.pace.period)

    def area(self, generations: int, runner: Runner) -> Rect:
        """The ground that it covers in that time, as seen by someone who travels along with it."""
        pace, boxes = self.pace, []
        for time, phase in enumerate(phases(self.world, generations, runner)):
            if (box := phase.bounds) is not None:
                boxes.append(box.moved(*pace.travel(-time)))
        return reduce(or_, boxes).grown(pace.moves)  # for the rounding

    def turned(self, symmetry: Symmetry) -> "Side":
        motion = self.motion
        if motion is not None:
            dx, dy = symmetry((motion.dx, motion.dy))
            motion = replace(motion, dx=dx, dy=dy)
        ship = self.first_ship and self.first_ship.turned(symmetry)
        return Side(turned_world(self.world, symmetry), motion, self.grows, ship)


def turned_world(world: World, symmetry: Symmetry) -> World:
    """`World.turned` knows only the symmetries of a square grid."""
    return World(turned(shape_of(world), symmetry), world.rule, world.generation)


def _first_ship(gun: World, growth: Growth, finder: ObjectFinder) -> Side | None:
    """The ship that has flown furthest from a gun."""
    box, wait = gun.bounds, max(ACTION_GENERATIONS, 2 * growth.motion.period)
    if growth.motion.moves or box is None:
        return None
    span = max([SHORT_SPAN, *(species.period for species, _ in growth.emits)])
    copies = [region.copy for region in finder.survey(finder.runner.step(gun, wait), span) if region.copy]
    ships = [copy for copy in copies if copy.cycle.motion.moves]
    if not ships:
        return None
    ship = max(ships, key=lambda copy: abs(2 * copy.x - box.x - box.right) + abs(2 * copy.y - box.y - box.bottom))
    there = Cycle(World(ship.placed(ship.cycle.shape, None), gun.rule, gun.generation + wait), ship.cycle.motion)
    return Side(there.after(-wait, finder.runner).with_generation(gun.generation), there.motion)
