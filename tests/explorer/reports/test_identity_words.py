import pytest

from tests.analysis.worlds import BLINKER, BLOCK, shipped
from tests.pictures import GLIDER, R_PENTOMINO, picture
from tui_life.analysis import Budget, identify
from tui_life.engine import World
from tui_life.explorer.reports.identity_words import facts, sentence

GUN = shipped("gosper-glider-gun")
LOAF, EATER = picture(".**.\n*..*\n.*.*\n..*."), picture("**..\n*.*.\n..*.\n..**")


@pytest.mark.parametrize(
    ("world", "said"),
    [
        (World(), "There are no live cells."),
        (BLOCK, "Block is a still life, which never changes."),
        (BLINKER, "Blinker is an oscillator that repeats every 2 generations."),
        (GLIDER, "Glider is a spaceship that flies south-east (c/4 diagonal) and repeats every 4 generations."),
        (GUN, "Gosper glider gun is a gun that fires 1 glider every 30 generations."),
        (picture("**"), "This dies at generation 1."),
        (BLOCK | BLOCK.moved(9, 0), "This is a still life, made of 2 blocks."),
        (LOAF | LOAF.moved(9, 0), "This is a still life, made of 2 loaves."),
        (EATER | EATER.moved(9, 0), "This is a still life, made of 2 x eater 1."),
        (GLIDER | BLINKER.moved(12, 0), "This has settled into 1 blinker and 1 glider."),
        (
            R_PENTOMINO,
            "R-pentomino settles at generation 1,103, "
            "leaving 8 blocks, 6 gliders, 4 blinkers, 4 beehives and 3 other objects.",
        ),
    ],
)
def test_the_first_answer_is_one_sentence(world, said):
    assert sentence(identify(world), 0) == said


def test_the_sentence_names_what_stays_beside_a_gun():
    world = GUN | shipped("pulsar").moved(0, 40)
    assert sentence(identify(world), 0).endswith("every 30 generations, with 1 pulsar beside it.")


def test_the_sentence_claims_nothing_that_was_not_proved():
    assert sentence(identify(shipped("acorn"), Budget(200)), 0) == (
        "Acorn was run for 200 generations, and its end is still unknown."
    )


def test_the_facts_are_whole_and_each_figure_is_explained():
    listed = facts(identify(shipped("pulsar")))
    assert ("apgcode", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401") in listed
    assert [fact.label for fact in listed[-2:]] == ["least rule", "greatest rule"]
    assert [fact.label for fact in listed if not fact.meaning] == ["name", "kind"]
