"""The full proof of what one soup leaves. It works under every rule, and the quick path is tested against it."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from tui_life.analysis.budget import Budget, OutOfBudget, Runner
from tui_life.analysis.judging import judged
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.species import Species
from tui_life.analysis.search.replicators import NARROW_GAP, frees_a_replicator, has_free_replicator
from tui_life.analysis.search.series import Series
from tui_life.analysis.settling.bystanders import bystanders, engine_species
from tui_life.analysis.settling.ending import Remains
from tui_life.analysis.settling.settling import Settling
from tui_life.engine import LimitError, MemoryCapReached, World
from tui_life.errors import UserError

# A soup is given up by what it does, never by the clock, so that every machine finds the same.
MAX_SOUP_GENERATIONS = 200_000
MAX_SOUP_POPULATION = 50_000

_GROWTH_AFTER = 4096  # nearly every soup settles before it is worth testing for a gun or puffer
_SOUPS_TRIED, _EXPLODING_SOUPS = 10, 5  # a rule explodes if so many of its first soups do
_LEAST_EXPLOSION = 2000  # cells
_LAST_LOOK_FOR_EXPLOSION = 6000  # generations
_LONG_LIVED, _VERY_LONG_LIVED = 1000, 10_000  # generations


class Explodes(UserError):
    """So many soups grow for ever that a search would never get anywhere."""


class _SoupSettling(Settling):
    """Gives up on a soup that is hopeless, and spends no proofs on one that is plainly still growing."""

    def __init__(self, soup: World, runner: Runner, finder: ObjectFinder | None) -> None:
        super().__init__(soup, runner, _GROWTH_AFTER, finder)
        self._most_cells = 0

    def _proof(self) -> Remains | None:
        world, most_before, self._most_cells = self.world, self._most_cells, self.populations[1]
        if world.population > MAX_SOUP_POPULATION:
            raise OutOfBudget
        if world.generation < _LONG_LIVED:
            return super()._proof()
        if self._most_cells <= most_before and (remains := super()._proof()):
            return remains
        if world.generation < _VERY_LONG_LIVED:
            hopeless = has_free_replicator(world, self._runner)
        else:
            hopeless = frees_a_replicator(world, self._runner, NARROW_GAP)
        if hopeless:
            raise OutOfBudget
        return None


class Prover:
    """Proves soups under one rule, with one memory of the objects that they leave."""

    def __init__(self, stopped: Callable[[], bool] | None = None) -> None:
        self._stopped = stopped
        self._finder: ObjectFinder | None = None

    def left_by(self, soup: World, to_beat: int) -> tuple[Counter[Species], int | None] | None:
        """The objects, and the lifespan if it may reach `to_beat`. None if the soup is not proved to end.

        A gun or puffer is one object. What stays beside it is counted too, but not what it gives off.
        """
        runner = Runner(Budget(MAX_SOUP_GENERATIONS, None, self._stopped))
        settling = _SoupSettling(soup, runner, self._finder)
        self._finder = settling.finder
        with suppress(OutOfBudget, LimitError, MemoryCapReached):
            settling.run()
            if settling.growth is not None:
                engine = Counter([engine_species(settling.growth, runner)])
                return engine + bystanders(settling.growth, settling.finder), None
            assert settling.remains is not None
            left = settling.finder.species(settling.remains.listed(settling.finder))
            return left, settling.first_settled().generation if settling.world.generation >= to_beat else None
        runner.check()
        return None


def check_for_explosion(series: Series, runner: Runner) -> None:
    """Raises `Explodes` if at least half of the first ten soups do."""
    exploded = 0
    for tried, number in enumerate(series.numbers[:_SOUPS_TRIED], 1):
        exploded += _explodes(judged(series.world(number)), runner)
        if exploded == _EXPLODING_SOUPS:
            raise Explodes(
                f"{series.rule} is an exploding rule: {exploded} of the first {tried} soups grew without end, "
                "so it cannot be searched"
            )
        if exploded + _SOUPS_TRIED - tried < _EXPLODING_SOUPS:
            return


def _explodes(world: World, runner: Runner) -> bool:
    """Each look comes half as late again as the last. In that time even a puffer grows by half, and ash not at all."""
    before = 0
    while world.generation < _LAST_LOOK_FOR_EXPLOSION and 0 < world.population <= MAX_SOUP_POPULATION:
        before, world = world.population, runner.step(world, max(world.generation // 2, 8))
    return world.population > min(MAX_SOUP_POPULATION, max(_LEAST_EXPLOSION, 1.3 * before))
