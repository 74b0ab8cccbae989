import pytest

from tests.pictures import GLIDER, picture
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.teaching.guess import Guess, Score, why_not_asked
from tui_life.geometry import Rect
from tui_life.render.cell_signs import Sign


def checked(world, *marks):
    guess = Guess(world)
    for cell in marks:
        guess.mark(cell)
    guess.check(world.step())
    return guess


def test_each_cell_is_right_missed_or_wrong_and_each_mistake_has_its_sentence():
    guess = checked(picture("***"), (1, 0), (1, -1), (0, 0))
    assert guess.signs == {(1, -1): Sign.RIGHT, (1, 0): Sign.RIGHT, (0, 0): Sign.WRONG, (1, 1): Sign.MISSED}
    assert list(map(guess.sentence, guess.mistakes)) == [
        "Wrong. This cell will die: it has 1 live neighbour, too few; survival needs 2 or 3.",
        "Missed. This cell will be born: it has 3 live neighbours, and birth needs 3.",
    ]


def test_the_score_adds_up_over_rounds_and_marking_nothing_can_be_perfect():
    score = Score().after(checked(picture("***"), (1, 0), (0, 0))).after(checked(picture("*")))
    assert str(score) == "25%, 1 of 2 perfect"


def test_a_drag_goes_on_as_it_began_and_a_checked_guess_stays_as_it_is():
    guess = Guess(GLIDER)
    guess.mark((1, 0))
    guess.mark((0, 0))
    guess.mark((1, 0), dragging=True)
    assert set(guess.signs) == {(0, 0), (1, 0)}
    guess.mark((0, 0))
    guess.mark((2, 0), dragging=True)
    assert set(guess.signs) == {(1, 0)}
    guess.check(GLIDER.step())
    guess.mark((9, 9))
    assert (9, 9) not in guess.signs


@pytest.mark.parametrize(
    ("rule", "states", "words", "answer"),
    [
        ("WireWorld", {(0, 0): 2, (1, 0): 1, (2, 0): 3, (3, 0): 3}, '"electron head"', {(2, 0)}),
        ("/2/3", {(0, 0): 1, (1, 0): 1, (0, 1): 2}, "alive", {(0, -1), (1, -1), (1, 1)}),
        ("LifeHistory", {(0, 0): 1, (1, 0): 3, (2, 0): 1}, "alive", {(1, -1), (1, 0), (1, 1)}),
    ],
)
def test_under_more_states_the_question_is_about_those_that_are_born(rule, states, words, answer):
    guess = checked(World(states, rule))
    assert (guess.what_to_mark, set(guess.mistakes)) == (words, answer)


def test_a_mistake_under_a_rule_table_is_explained_by_the_neighbours_that_count():
    guess = checked(World({(0, 0): 2, (1, 0): 1, (2, 0): 3, (3, 0): 3}, "WireWorld"), (1, 0), (3, 0))
    assert [guess.sentence(cell).partition(" (line")[0] for cell in guess.mistakes] == [
        'Wrong. This cell is "electron head": whatever its neighbours are, it becomes "electron tail"',
        'Missed. This cell is "wire": with 1 "electron head" beside it, it becomes "electron head"; that takes 1 or 2'
        " of those",
        'Wrong. This cell is "wire": with no "electron head" beside it, it stays as it is; a change takes 1 or 2'
        " of those.",
    ]


def test_on_a_torus_the_far_side_is_in_view_and_the_outside_cannot_be_marked():
    guess = Guess(World({(-4, -1), (-4, 0), (-4, 1)}, "B3/S23:T8,8"))
    assert guess.area == Rect(-4, -4, 8, 8)
    with pytest.raises(UserError, match="outside"):
        guess.mark((-5, 0))


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (World(), "no cells"),
        (World({(0, 0), (64, 0)}), "Over 64 cells across"),
        (World((x % 30, x // 30) for x in range(501)), "Over 500 cells"),
        (World({(0, 0)}, "R11,C0,S2-3,B3,NM"), "range is over 10"),
    ],
)
def test_past_a_limit_there_is_a_reason(world, reason):
    assert reason in why_not_asked(world)
    assert why_not_asked(World({(0, 0), (63, 0)})) is None
