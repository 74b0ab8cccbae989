"""Steps a tree on the infinite plane with whichever of HashLife and the tiles is doing better.

The tiles' pace is steady, and known after a few generations. HashLife's is not: it starts slowly, and then is
a few times slower or very many times faster. So the two take turns, and every turn advances the world.

- A turn on the tiles lasts half as long as all the work before it.
- A turn on the tree has a stake, and ends once it has cost that much more than the tiles would have.
  The stake grows with the work that the tiles still face, as that is what there is to win.
  One too small to be worth the switch is saved up.
- While the tree has the turn, a small share of its work goes on timing the tiles.

All lengths and paces are in the units of `costs`.
"""

from __future__ import annotations

from math import inf

from tui_life.engine.checks import only_odd_live
from tui_life.engine.limits import MAX_STEP
from tui_life.engine.native.steppers import costs
from tui_life.engine.native.steppers.hashlife import Leap
from tui_life.engine.native.steppers.rule_code import rule_code
from tui_life.engine.native.steppers.tile_stepper import TileStepper, tiles_of
from tui_life.engine.native.tree.tree import Tree
from tui_life.rules.rule import Rule

_FIRST_TURN = 1e-3
_STAKE, _LEAST_STAKE, _GREATEST_STAKE = 0.06, 0.035, 2.0  # as shares of the turn on the tiles before
_CLOSE = 3  # in chaos the tree is slower than this many times the tiles; if it is closer, it is warming up
_WARMING_STAKES = 8  # stakes that it is given for that
_TIMING_SHARE = 0.05
_LEAST_EXPONENT = 4  # shorter leaps show nothing of what HashLife can do
_RESTING_TILE = 10e-9  # the best pace per tile that an untried world is hoped to have
_CARRIED_OVER = 1.0  # the most work of earlier steps that counts, so that long play still notices change


class AdaptiveStepper:
    def __init__(self, tree: Tree, rule: Rule, generation: int) -> None:
        self.cost = 0.0
        self._tree, self._rule, self._generation = tree, rule, generation
        self._tiles: TileStepper | None = None
        self._leap: Leap | None = None
        self._transfer = costs.TRANSFER * rule_code(rule.family).planes
        self._stride = 0
        self._exponent = _LEAST_EXPONENT
        self._tile_count = 0
        self._savings = 0.0  # towards the next stake
        self._tile_pace = self._earlier_pace = self._tree_pace = 0.0
        self._start_turn(on_tiles=False, length=_FIRST_TURN)
        self._go_to_tiles(most=_FIRST_TURN / self._transfer)

    def begin(self, generations: int) -> None:
        """Hear of a new step. One of a very different length is judged afresh."""
        if self._stride and abs(generations.bit_length() - self._stride.bit_length()) > 1:
            self.cost = 0.0
            self._start_turn(self.on_tiles, _FIRST_TURN)
        self.cost, self._stride = min(self.cost, _CARRIED_OVER), generations
        if self._tiles:
            self._tiles.begin(generations)

    def tree(self) -> Tree:
        if self._tiles and self.on_tiles:
            self._tree = self._tiles.tree()
        return self._tree

    def work(self, left: int, populations: list[int] | None) -> int:
        """Do a slice of the `left` generations, adding to `populations` if given. Gives the generations done."""
        if self._tiles and self.on_tiles:
            return self._work_on_tiles(self._tiles, left, populations)
        return self._work_on_tree(left, populations)

    def _start_turn(self, on_tiles: bool, length: float) -> None:
        self.on_tiles, self._turn_length, self._turn_cost = on_tiles, length, 0.0
        self._warming_stake = _WARMING_STAKES * length
        self._loss, self._ahead, self._next_timing = 0.0, False, 4 * _FIRST_TURN

    def _spend(self, cost: float) -> None:
        self.cost += cost
        self._turn_cost += cost

    def _work_on_tiles(self, tiles: TileStepper, left: int, populations: list[int] | None) -> int:
        # The turn runs on to where the generations left are a multiple of the next leap.
        budget, before = self._turn_length - self._turn_cost, tiles.cost
        leap = 1 << self._exponent if self._tile_pace * 2.0**self._exponent < self._turn_length else 1
        generations = left if budget > 0 else left % leap or min(left, leap)
        done = tiles.work(generations, populations, min(budget, costs.SLICE) if budget > 0 else costs.SLICE)
        self._generation += done
        handover = self._note_pace(tiles)
        self._spend(tiles.cost - before + (handover if done == left else 0))
        if tiles.overflowed:
            self.tree()
            self._tiles, self._tile_pace = None, inf
            self._start_turn(on_tiles=False, length=inf)
        elif self._turn_cost >= self._turn_length and (left - done) % leap == 0:
            self._end_turn_on_tiles(left - done, longest_leap=self._stride if populations is None else 1)
        return done

    def _end_turn_on_tiles(self, left: int, longest_leap: int) -> None:
        # Chaos burns out. Where the pace is falling, far less work lies ahead than it suggests.
        trend = min(1.0, self._tile_pace / (self._earlier_pace or self._tile_pace))
        ahead, self._earlier_pace = _times(self._tile_pace, left) * trend**6, self._tile_pace
        code = rule_code(self._rule.family)
        share = code.stakes * max(_LEAST_STAKE, _STAKE * ahead / self.cost)
        self._savings += self._turn_cost * min(share, _GREATEST_STAKE)
        switching = 2 * costs.HANDOVER + costs.LEAP + 1.5 * self._transfer * self._tile_count
        beatable = _times(self._tile_pace, longest_leap) > 1.3 * costs.LEAP
        if beatable and self._savings > 2 * switching + code.compiling_cost / 2:
            self.tree()
            self._start_turn(on_tiles=False, length=self._savings - switching)
            self._savings = 0.0
        else:
            self._start_turn(on_tiles=True, length=self.cost / 2)

    def _work_on_tree(self, left: int, populations: list[int] | None) -> int:
        if self._leap is None:
            # The short leaps of a step go first: most worlds grow, and each leap crosses the whole of one.
            exponent = min(self._exponent, (left & -left).bit_length() - 1) if populations is None else 0
            self._leap = Leap(self._tree, self._rule, self._generation, exponent)
        leap, before = self._leap, self._leap.cost
        on_tiles = _times(self._tile_pace, leap.generations)
        stake = self._turn_length + (on_tiles if self._ahead else 0)
        stepped = leap.work(min(costs.SLICE, max(stake - self._loss, _FIRST_TURN / 10)))
        self._spend(leap.cost - before)
        self._loss += leap.cost - before
        pace = leap.cost / _times(1, leap.generations)
        if stepped:
            self._tree, self._leap, self._tiles, self._tree_pace = stepped, None, None, pace
            self._generation += leap.generations
            self._ahead, self._loss = leap.cost < on_tiles, max(0.0, self._loss - on_tiles)
            self._lengthen_leaps(leap)
            if on_tiles <= leap.cost < _CLOSE * on_tiles:
                stake += self._raise_stake(_CLOSE * on_tiles)
            if populations is not None:
                populations.append((stepped.odd_cells if only_odd_live(self._rule) else stepped).population)
        if self._loss > stake:
            self._review(leap, max(pace, self._tree_pace))
        elif stepped and self._turn_cost > self._next_timing:
            self._next_timing = 2 * self._turn_cost
            if self._time_tiles(most=self._turn_cost * _TIMING_SHARE / (2 * self._transfer)):
                self._turn_length = min(self._turn_length, self._turn_cost)
        return leap.generations if stepped else 0

    def _raise_stake(self, wanted: float) -> float:
        raised = min(wanted, self._warming_stake)
        self._warming_stake -= raised
        self._turn_length += raised
        return raised

    def _lengthen_leaps(self, last: Leap) -> None:
        exponent = last.generations.bit_length() - 1
        if last.outgrew_memory:
            self._exponent = max(_LEAST_EXPONENT, exponent - 1)
        else:
            self._exponent = min(max(self._exponent, exponent + (2 if self._ahead else 1)), MAX_STEP.bit_length())

    def _review(self, leap: Leap, tree_pace: float) -> None:
        """The stake is lost. Go to the tiles if they are few and quick enough; else double it."""
        affordable = self._turn_cost / self._transfer
        most = max(2 * self._tile_count, min(affordable, tree_pace / _RESTING_TILE), affordable * _TIMING_SHARE)
        if self._tiles or (self._time_tiles(most) and self._tile_pace < tree_pace):
            self._exponent = max(_LEAST_EXPONENT, leap.generations.bit_length() - 2)
            self._go_to_tiles(most)
        else:
            self._turn_length = 2 * self._loss

    def _go_to_tiles(self, most: float) -> None:
        self._tiles = self._tiles or self._spread_out(most)
        if self._tiles:
            self._leap = None
            loading = self._transfer * self._tiles.count
            self._start_turn(on_tiles=True, length=max(_FIRST_TURN, self.cost / 2, 10 * loading))

    def _time_tiles(self, most: float) -> bool:
        """Learn the tiles' pace from a few generations that are thrown away. False if they cannot be tried."""
        trial = self._spread_out(most)
        if trial is None:
            return False
        for _ in range(2):  # nothing sleeps in the first two generations
            left = 2
            while left and not trial.overflowed:
                left -= trial.work(left, None, costs.SLICE * 1000)
            if trial.overflowed:
                return False
        self._spend(trial.cost)
        self._note_pace(trial)
        return True

    def _spread_out(self, most: float) -> TileStepper | None:
        spots = tiles_of(self._tree, self._rule, most)
        if spots is None:
            return None
        self._spend(costs.HANDOVER + self._transfer * len(spots) / 2)
        tiles = TileStepper(self._tree, spots, self._rule, self._generation)
        tiles.begin(max(1, self._stride))
        return tiles

    def _note_pace(self, tiles: TileStepper) -> float:
        """Gives the cost of handing over the tree at the end of a step, which is part of the pace."""
        handover = costs.HANDOVER + min(self._transfer * tiles.count, 10 * tiles.pace)
        self._tile_count, self._tile_pace = tiles.count, tiles.pace + handover / _times(1, self._stride)
        return handover


def _times(pace: float, generations: int) -> float:
    return pace * min(generations, 2**100)  # more generations than a float can take count as very many
