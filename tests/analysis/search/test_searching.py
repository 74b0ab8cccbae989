import sys
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest

from tui_life.analysis import census, settle
from tui_life.analysis.search.proof import Explodes
from tui_life.analysis.search.results import UNSETTLED_KEPT, RareFinds, SoupResults
from tui_life.analysis.search.searching import Processes, run_search
from tui_life.analysis.search.series import Series
from tui_life.errors import UserError
from tui_life.rules import Rule


def searched(series, count, workers=None, earlier=None):
    *_, results = run_search(series, count, workers, earlier)
    return results


@pytest.fixture(scope="module")
def results():
    return searched(Series(seed=3), 600)


@pytest.fixture(scope="module")
def first_hundred():
    return searched(Series(seed=3), 100)


def test_the_commonest_objects_come_in_their_published_proportions(results):
    counts = {species.name: count for species, count in results.rows()}
    shares = [counts[name] / counts["block"] for name in ("blinker", "beehive", "loaf", "boat")]
    assert shares == pytest.approx([0.93, 0.53, 0.16, 0.15], rel=0.12)


def test_each_example_soup_leaves_its_object(results):
    for species, _ in results.rows()[::4]:
        if species.cells:
            ash = settle(Series(seed=3).world(results.examples[species])).world
            assert species in [row.species for row in census(ash)]


def test_the_longest_lived_are_those_that_settle_last():
    series = Series(seed=1)
    lives = [(settle(series.world(seed)).world.generation, seed) for seed in series.numbers[:40]]
    assert searched(series, 40).longest == sorted(lives, key=lambda life: (-life[0], life[1]))[:10]


def test_the_number_of_workers_changes_nothing(first_hundred):
    assert searched(Series(seed=3), 100, Processes(2)) == first_hundred


@pytest.mark.parametrize(("platform", "jobs"), [("win32", 61), ("linux", 128)])
def test_windows_gets_no_more_workers_than_it_allows(monkeypatch, platform, jobs):
    monkeypatch.setattr(
        "tui_life.analysis.processes.sys", SimpleNamespace(platform=platform, __stderr__=sys.__stderr__)
    )
    with closing(Processes(128)) as workers:
        assert workers.jobs == jobs


def test_stopping_and_going_on_changes_nothing(first_hundred):
    assert searched(Series(seed=3), 100, earlier=searched(Series(seed=3), 7)) == first_hundred


@pytest.mark.parametrize("rule", ["B2/S", "B34/S34", "345/23/4"])
def test_an_exploding_rule_is_said_to_be_one(rule):
    with pytest.raises(Explodes, match="is an exploding rule"):
        searched(Series(Rule.parse(rule)), 1000)


def test_a_rule_on_a_bounded_grid_is_searched_by_the_full_proof():
    series = Series(Rule.parse("B3/S23:P20,20"))
    ashes = (census(settle(series.world(seed)).world) for seed in range(20))
    assert searched(series, 20).counts == sum(
        (Counter({row.species: row.count for row in rows}) for rows in ashes), Counter()
    )


def test_a_series_has_an_end():
    with pytest.raises(UserError, match="up to 1,000,000,000 soups"):
        searched(Series(), 10**9 + 1)


def test_soups_that_do_not_settle_are_all_counted_but_not_all_listed():
    many = SoupResults(9000, unsettled=list(range(9000)), unsettled_count=9000)
    merged = many.merged(many)
    assert (len(merged.unsettled), merged.unsettled_count) == (UNSETTLED_KEPT, 18_000)


def test_a_rare_find_is_announced_once_and_a_common_one_never(results):
    finds = RareFinds(SoupResults())
    announced = {species.name for species in finds.new_in(results)}
    assert "lightweight spaceship" in announced or "pulsar" in announced
    assert not announced & {"glider", "block", "blinker", "pond"}
    assert finds.new_in(results) == []
