"""The full proof of what one soup leaves.

It works under every rule, and the quick path is tested against it.
"""

from collections import Counter
from collections.abc import Callable

from tui_life.analysis.budget import Budget, OutOfBudget, Runner, as_far_as_possible
from tui_life.analysis.judging import judged
from tui_life.analysis.objects.finder import ObjectFinder
from tui_life.analysis.objects.species import Species
from tui_life.analysis.search.replicators import NARROW_GAP, frees_a_replicator, has_free_replicator
from tui_life.analysis.search.series import Series
from tui_life.analysis.settling.bystanders import bystanders, engine_species
from tui_life.analysis.settling.ending import Remains
from tui_life.analysis.settling.settling import Settling
from tui_life.engine import World
from tui_life.errors import UserError

# A soup is given up by what it does, never by the clock, so that every machine finds the same.
MAX_SOUP_GENERATIONS = 200_000
MAX_SOUP_POPULATION = 50_000

_GROWTH_AFTER = 4096  # nearly every soup settles before it is worth testing for a gun or puffer
_SOUPS_TRIED = 10
_EXPLODING_SOUPS = 5  # a rule explodes if so many of those first soups do
_LEAST_EXPLOSION = 2000  # cells
_LEAST_GROWTH = 1.3  # from one look for an explosion to the next
_FIRST_LOOK_FOR_EXPLOSION = 8  # generations
_LAST_LOOK_FOR_EXPLOSION = 6000
_LONG_LIVED = 1000  # generations, after which a soup is also searched for a replicator
_VERY_LONG_LIVED = 10_000  # and after which it is searched more closely


class Explodes(UserError):
    """So many soups grow for ever that a search would never get anywhere."""


class _SoupSettling(Settling):
    """Gives up on a soup that is hopeless, and spends no proofs on one that is plainly still growing."""

    def __init__(self, soup: World, runner: Runner, finder: ObjectFinder | None) -> None:
        super().__init__(soup, runner, _GROWTH_AFTER, finder)
        self._most_cells = 0

    def _proof(self) -> Remains | None:
        world = self.world
        _, most_cells = self.populations
        is_still_growing = most_cells > self._most_cells
        self._most_cells = most_cells
        if world.population > MAX_SOUP_POPULATION:
            raise OutOfBudget(f"the soup has grown past {MAX_SOUP_POPULATION:,} cells")
        if world.generation < _LONG_LIVED:
            return super()._proof()
        remains = None if is_still_growing else super()._proof()
        if remains is None and self._is_hopeless():
            raise OutOfBudget("a replicator has broken free of the soup")
        return remains

    def _is_hopeless(self) -> bool:
        if self.world.generation < _VERY_LONG_LIVED:
            return has_free_replicator(self.world, self._runner)
        return frees_a_replicator(self.world, self._runner, NARROW_GAP)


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
        finder = self._finder = settling.finder
        with as_far_as_possible():
            settling.run()
            if settling.growth is not None:
                engine = Counter([engine_species(settling.growth, runner)])
                return engine + bystanders(settling.growth, finder), None
            assert settling.remains is not None
            left = finder.species(settling.remains.listed(finder))
            if settling.world.generation < to_beat:
                return left, None
            return left, settling.first_settled().generation
        runner.check()  # a soup that was stopped is not one that does not settle
        return None


def check_for_explosion(series: Series, runner: Runner) -> None:
    """Raises `Explodes` if at least half of the first ten soups do."""
    exploded = 0
    for tried, number in enumerate(series.numbers[:_SOUPS_TRIED], 1):
        if _explodes(judged(series.world(number)), runner):
            exploded += 1
        if exploded == _EXPLODING_SOUPS:
            raise Explodes(
                f"{series.rule} is an exploding rule: {exploded} of the first {tried} soups grew without end, "
                "so it cannot be searched"
            )
        untried = _SOUPS_TRIED - tried
        if exploded + untried < _EXPLODING_SOUPS:
            return


def _explodes(world: World, runner: Runner) -> bool:
    """Each look comes half as late again as the last.

    In that time even a puffer grows by half, and ash not at all.
    """
    before = 0
    while world.generation < _LAST_LOOK_FOR_EXPLOSION and 0 < world.population <= MAX_SOUP_POPULATION:
        before = world.population
        world = runner.step(world, max(world.generation // 2, _FIRST_LOOK_FOR_EXPLOSION))
    if world.population > MAX_SOUP_POPULATION:
        return True
    return world.population > max(_LEAST_EXPLOSION, _LEAST_GROWTH * before)
