"""What all questions have in common: they take a pattern as well as a world, and end with their budget in one way."""

import pytest

from tests.analysis.worlds import BLOCK
from tests.pictures import GLIDER, R_PENTOMINO
from tui_life import Pattern, World
from tui_life.analysis import (
    Budget,
    Kind,
    NoAnswer,
    NotAnalysable,
    OutOfBudget,
    answer_or_none,
    ask,
    census,
    collide,
    explain,
    find,
    identify,
    identify_at,
    occurrences,
    predict,
    search_soups,
    settle,
    shapes,
)
from tui_life.errors import UserError

STOPPED = Budget(stop=lambda: True)
CELL = min(GLIDER)


@pytest.mark.parametrize(
    "question",
    [
        lambda given: identify(given(GLIDER)),
        lambda given: identify_at(given(GLIDER), CELL),
        lambda given: settle(given(GLIDER)),
        lambda given: census(given(GLIDER)),
        lambda given: explain(given(GLIDER), CELL),
        lambda given: [each.cells for each in find(given(GLIDER), given(GLIDER))],
        lambda given: occurrences(given(GLIDER), given(GLIDER)).replaced(given(BLOCK)),
        lambda given: predict(given(GLIDER), given(BLOCK.moved(8, 8))),
        lambda given: [str(each) for each in collide(given(BLOCK), given(GLIDER))],
    ],
)
def test_a_pattern_gets_the_same_answer_as_its_world(question):
    assert question(Pattern) == question(lambda world: world)


def test_an_answer_that_can_say_how_far_it_got_is_given():
    assert identify(R_PENTOMINO, STOPPED).kind is Kind.UNKNOWN
    assert settle(R_PENTOMINO, STOPPED).kind is Kind.UNKNOWN
    assert predict(GLIDER, BLOCK.moved(8, 8), STOPPED).ash.kind is Kind.UNKNOWN
    assert search_soups(5, STOPPED).soups == 0


@pytest.mark.parametrize(("budget", "message"), [(STOPPED, "was stopped"), (Budget(seconds=0), "budget of 0 s")])
@pytest.mark.parametrize(
    "question",
    [
        lambda budget: census(GLIDER, budget),
        lambda budget: identify_at(GLIDER, CELL, budget),
        lambda budget: find(GLIDER, GLIDER, budget),
        lambda budget: collide(GLIDER, GLIDER, budget),
    ],
)
def test_any_other_is_refused_with_a_message(question, budget, message):
    with pytest.raises(OutOfBudget, match=message):
        question(budget)


def test_the_generations_of_a_budget_are_for_each_way_of_colliding():
    heard = []
    outcomes = collide(BLOCK, GLIDER, Budget(generations=64, seconds=None, progress=heard.append))
    unlimited = collide(BLOCK, GLIDER)
    assert sum(each.count for each in outcomes) == sum(each.count for each in unlimited)
    assert outcomes[-1].ash.kind is Kind.UNKNOWN
    assert unlimited[-1].ash.kind is not Kind.UNKNOWN
    assert heard == sorted(heard)
    assert heard[-1] > 0


def test_asking_gives_the_answer_or_the_reason_for_none(monkeypatch):
    assert ask(lambda: census(BLOCK))[0].label == "block"
    assert ask(lambda: census(BLOCK, STOPPED)).out_of_budget
    assert isinstance(ask(lambda: census(World([(0, 0)], "W30"))).error, NotAnalysable)
    monkeypatch.setattr(shapes, "MAX_SHAPE_CELLS", 3)
    too_many = ask(lambda: census(BLOCK))
    assert isinstance(too_many, NoAnswer)
    assert too_many.too_large
    assert answer_or_none(lambda: census(BLOCK)) is None


def test_asking_hides_no_mistake_of_the_caller():
    with pytest.raises(UserError, match="nothing to look for"):
        ask(lambda: find(BLOCK, World()))


def test_a_budget_cannot_be_negative():
    with pytest.raises(UserError, match="negative"):
        Budget(seconds=-1)


def test_a_world_with_walls_and_labels_is_unknown_if_it_is_stopped_before_it_is_judged():
    world = World({**dict.fromkeys(GLIDER, 1), (20, 20): 6}, "LifeSuper")
    assert identify(world, STOPPED).kind is Kind.UNKNOWN
    assert settle(world, STOPPED).kind is Kind.UNKNOWN
