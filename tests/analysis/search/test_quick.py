"""The quick path against the full proof. `python -m benchmarks.search --agreement` does this for far more soups."""

import gc
import random
import weakref
from collections import Counter

import pytest

from tui_life import World, loads
from tui_life.analysis.budget import Budget, Runner
from tui_life.analysis.search.batches import Batch, BatchRunner
from tui_life.analysis.search.proof import Prover
from tui_life.analysis.search.quick import QuickPath, has_quick_path
from tui_life.analysis.search.replicators import has_free_replicator
from tui_life.analysis.search.results import SoupResults
from tui_life.analysis.search.series import Series
from tui_life.rules import LIFE, Rule

GLIDER = loads("bo$2bo$3o!").world  # heading south-east
LIGHTWEIGHT = loads("o2bo$4bo$o3bo$b4o!").world  # heading east
BLOCK = loads("2o$2o!").world
REPLICATOR = loads("2b3o$bo2bo$o3bo$o2bo$3o!").world.with_rule(Rule.parse("HighLife"))
RUNNER = Runner(Budget(None, None))


class Drawn:
    """Stands in for a series, and has one world."""

    def __init__(self, world):
        self._world = world

    def bits(self, _):
        return b"\1" * 256

    def places(self):
        return [(0, x, y) for x, y in self._world]

    def world(self, _):
        return self._world


@pytest.fixture(scope="module")
def life():
    return QuickPath(LIFE, RUNNER)


def quickly(path, world):
    results = SoupResults()
    (end,) = path.run(Drawn(world), range(1), results)
    return end and (results.counts, path.lifespan(Drawn(world), 0))


@pytest.mark.parametrize(
    ("rule", "symmetry", "soups"),
    [
        ("B3/S23", "C1", 120),
        ("B3/S23", "D8_1", 12),
        ("B3/S23", "1x256", 10),
        ("B36/S23", "D2_+2", 20),
        ("B3/S2-i34q", "C1", 20),
        ("B2/S34H", "C1", 20),
        ("B3678/S34678", "C2", 10),
        ("B0123478/S01234678", "C1", 10),
        ("23/3/3", "C1", 20),
        ("LifeHistory", "C1", 5),
    ],
)
def test_it_proves_nearly_every_soup_and_finds_what_the_full_proof_does(rule, symmetry, soups):
    series = Series(Rule.parse(rule), 7, symmetry=symmetry)
    numbers, runner = series.numbers[1 : 1 + soups], BatchRunner()
    assert runner.run(Batch(series, numbers, True)).results == runner.run(Batch(series, numbers, False)).results
    assert runner._quick_path.run(series, numbers, SoupResults()).count(None) <= soups // 5


def test_ships_that_meet_long_after_they_have_left_are_not_counted_as_if_they_had_not(life):
    chance, prover, outcomes = random.Random(1), Prover(), Counter()
    for _ in range(40):
        far, aside = chance.randrange(60, 300), chance.randrange(-8, 9)
        chaser = (
            LIGHTWEIGHT.moved(-far + aside, far) if chance.random() < 0.5 else GLIDER.flipped().moved(aside, 2 * far)
        )
        world = BLOCK.moved(-far - 60, 0) | GLIDER | chaser
        proved, found = prover.left_by(world, 0), quickly(life, world)
        assert found in (proved, None)
        outcomes["hit" if proved[1] else "missed", found is not None] += 1
    assert outcomes["hit", True] + outcomes["hit", False] >= 10 and outcomes["missed", True] >= 3


def test_nor_is_a_glider_that_is_overtaken_while_the_soup_still_burns(life):
    prover, r_pentomino, hits = Prover(), loads("b2o$2o$bo!").world, 0
    for lane in range(94, 110, 2):
        world = r_pentomino.moved(-250, -250) | GLIDER | LIGHTWEIGHT.moved(-100, lane)
        proved = prover.left_by(world, 0)
        assert quickly(life, world) in (proved, None)
        hits += all(species.name != "lightweight spaceship" for species in proved[0])
    assert hits


def test_a_gun_is_left_to_the_full_proof(life):
    gun = loads("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!")
    assert quickly(life, gun.world) is None


def test_forgetting_the_known_shapes_changes_nothing(monkeypatch):
    batch = Batch(Series(), range(1, 101), True)
    usual = BatchRunner().run(batch).results
    monkeypatch.setattr("tui_life.engine.native.soups.soup_counter._SLOTS", 128)
    monkeypatch.setattr("tui_life.analysis.search.quick._REMEMBERED_CELLS", 200)
    assert BatchRunner().run(batch).results == usual


@pytest.mark.parametrize("rule", ["B3/S23:T50,50", "R2,C0,M0,S2..4,B3..3,NM"])
def test_grids_and_wide_rules_have_no_quick_path(rule):
    assert not has_quick_path(Rule.parse(rule))


def test_a_replicator_is_free_only_with_open_space_ahead():
    block = BLOCK.with_rule(REPLICATOR.rule)
    assert has_free_replicator(REPLICATOR | block.moved(200, 200), RUNNER)
    assert not has_free_replicator(REPLICATOR | block.moved(200, 200) | block.moved(-200, -200), RUNNER)
    assert not has_free_replicator(World(GLIDER, REPLICATOR.rule) | block.moved(200, 0), RUNNER)


def test_a_soup_with_a_free_replicator_is_set_aside():
    assert Prover().left_by(Series(REPLICATOR.rule, 1).world(1_000_000_116), 0) is None


def test_a_quick_path_that_is_dropped_frees_its_machine_code_safely():
    dropped = weakref.ref(QuickPath(LIFE, RUNNER))
    gc.collect()
    assert dropped() is None


def test_a_batch_lists_that_soup_as_unsettled():
    number = 1_000_000_116
    done = BatchRunner().run(Batch(Series(REPLICATOR.rule, 1), range(number, number + 1), quick=True))
    assert (done.results.unsettled, done.results.unsettled_count, done.results.rows()) == ([number], 1, ())
