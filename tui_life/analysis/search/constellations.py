"""Takes apart the commonest new shapes, which are still lifes and blinkers side by side, with little work.

If each connected piece is one island and lives alone as it does among the others, no split can be finer.
"""

from collections.abc import Callable, Iterator

from tui_life.analysis.budget import Runner
from tui_life.analysis.objects.species import Species
from tui_life.analysis.shapes import Shape
from tui_life.engine import World
from tui_life.geometry import Cell
from tui_life.rules import Rule

_Phases = tuple[frozenset[Cell], frozenset[Cell]]


class Constellations:
    def __init__(self, rule: Rule, runner: Runner, species_of: Callable[[Shape], Species]) -> None:
        self._rule, self._runner, self._species_of = rule, runner, species_of
        self._pieces: dict[_Phases, Species | None] = {}
        self._beside = {(way * dx, way * dy) for dx, dy in rule.neighbours for way in (1, -1)}

    def objects(self, shape: Shape) -> tuple[Species, ...] | None:
        """None if the shape is anything else."""
        if self._rule.states > 2 or self._rule.strobes:
            return None
        now = frozenset(shape)
        later = self._stepped(now)
        if later != now and self._stepped(later) != now:
            return None
        objects = []
        for piece in self._connected(set(now | later)):
            left, top = min(piece)
            one, other = (frozenset([(x - left, y - top) for x, y in piece & phase]) for phase in (now, later))
            if (one, other) not in self._pieces:
                self._pieces[one, other] = self._alone(one, other)
            if (species := self._pieces[one, other]) is None:
                return None
            objects.append(species)
        return tuple(objects)

    def _alone(self, one: frozenset[Cell], other: frozenset[Cell]) -> Species | None:
        """A connected still life is one island, and so is an oscillator with a cell that sees all the others."""
        block = [(0, 0), *self._rule.neighbours]
        is_island = one == other or any(one <= {(x + dx, y + dy) for dx, dy in block} for x, y in other)
        if one and is_island and self._stepped(one) == other and self._stepped(other) == one:
            return self._species_of(dict.fromkeys(one, 1))
        return None

    def _stepped(self, cells: frozenset[Cell]) -> frozenset[Cell]:
        return frozenset(self._runner.step(World(dict.fromkeys(cells, 1), self._rule), 1))

    def _connected(self, cells: set[Cell]) -> Iterator[set[Cell]]:
        while cells:
            piece = [cells.pop()]
            for x, y in piece:
                near = cells.intersection([(x + dx, y + dy) for dx, dy in self._beside])
                cells -= near
                piece += near
            yield set(piece)
