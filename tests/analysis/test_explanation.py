import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.analysis.worlds import BLINKER
from tests.pictures import picture
from tui_life.analysis import explain
from tui_life.engine import World
from tui_life.engine.soups import soup
from tui_life.rules import Rule, RuleFile


@pytest.mark.parametrize(
    ("cell", "sentence"),
    [
        ((1, 0), "This cell survives: it has 2 live neighbours, and survival needs 2 or 3."),
        ((0, 0), "This cell will die: it has 1 live neighbour, too few; survival needs 2 or 3."),
        ((1, 1), "This cell will be born: it has 3 live neighbours, and birth needs 3."),
        ((9, 9), "This cell stays empty: it has no live neighbours, too few; birth needs 3."),
    ],
)
def test_a_blinker(cell, sentence):
    assert str(explain(BLINKER, cell)) == sentence


def test_overcrowding():
    assert "4 live neighbours, too many" in str(explain(picture(".*.\n***\n.*."), (1, 1)))


def test_a_rule_without_survival():
    assert str(explain(BLINKER.with_rule("B2/S"), (1, 0))).endswith("this rule allows no survival.")


def test_an_isotropic_rule_names_the_arrangement():
    sentence = str(explain(picture("**", "B2-a/S12"), (0, 1)))
    assert sentence.startswith(
        "This cell stays empty: it has 2 live neighbours, arranged as 2a, and birth with 2 needs 2c"
    )


def test_neighbours_follow_the_neighbourhood_and_the_grid():
    found = explain(picture("*", "B1/S1V:T4,4").moved(1, 0), (-2, 0))
    assert (found.live_neighbours, set(found.dead_neighbours)) == (((1, 0),), {(-1, 0), (-2, 1), (-2, -1)})
    assert "outside the torus" in str(explain(picture("*", "B3/S23:T4,4"), (2, 0)))


@given(
    st.sampled_from(["B3/S23", "B2-a/S12", "B2/S34H", "B13/S01V", "B013/S0124", "B0123478/S34678", "B3/S23:S6"]),
    st.integers(0, 10**6),
    st.integers(0, 1),
    st.tuples(st.integers(-3, 2), st.integers(-3, 2)),
)
def test_the_explanation_agrees_with_the_next_generation(rule, seed, generation, cell):
    world = soup(6, 6, 0.4, seed).moved(-3, -3).with_rule(rule).with_generation(generation)
    found = explain(world, cell)
    assert (found.alive, found.alive_next) == (cell in world, cell in world.step())


@pytest.mark.parametrize(
    ("states", "rule", "sentence"),
    [
        (
            {(0, 0): 4, (-1, 1): 1, (0, 1): 3, (1, 1): 5},
            "LifeHistory",
            "This cell will be born: it has 3 live neighbours, and birth needs 3."
            ' It goes from "marked dead" to "marked live".',
        ),
        (
            {(0, 0): 1, (1, 0): 6},
            "LifeHistory",
            'This cell is "live": beside a wall, it dies, and becomes "once live".',
        ),
        (
            {(0, 0): 1, (1, 0): 2, (0, 1): 1},
            "345/2/4",
            "This cell will die: it has 1 live neighbour, too few; survival needs 3 to 5."
            ' It goes from "live" to "fading 1".',
        ),
        ({(0, 0): 2}, "/2/3", 'This cell is "fading": it fades away, whatever its neighbours are.'),
        (
            {(-1, -1): 1},
            "W30",
            "This cell will be born: the three cells above it are live, dead, dead, for which rule 30 gives 1.",
        ),
    ],
)
def test_states_are_called_by_their_names(states, rule, sentence):
    assert str(explain(World(states, rule), (0, 0))) == sentence


def test_a_table_names_the_line_that_applied():
    text = "@RULE Rot\n@NAMES\n1 fresh\n2 stale\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
    rule = Rule(RuleFile.parse(text + "1,0,0,0,0,0\n1,1,0,0,0,2\n"))
    found = explain(World({(0, 0): 1, (1, 0): 1}, rule), (0, 0))
    assert str(found) == 'This cell is "fresh": with "fresh" to its right, it becomes "stale" (line 10 of the rule).'
    assert (found.state, found.next_state, found.live_neighbours, len(found.dead_neighbours)) == (1, 2, ((1, 0),), 3)


def test_a_very_wide_rule_is_explained_without_a_list_of_neighbours():
    found = explain(World([(20, 0), (0, 20), (21, 0)], "R20,C0,M0,S0..0,B2..2,NM"), (0, 0))
    assert (found.alive_next, found.live_neighbours, "2 live neighbours" in str(found)) == (True, (), True)


@given(
    st.sampled_from(
        ["345/2/4", "LifeSuper", "B2/S34HHistory", "LifeInvestigator", "WireWorld", "W110", "R1,C3,S3-5,B4,NL"]
    ),
    st.sampled_from(["", ":T7,7", ":P7,8"]),
    st.dictionaries(st.tuples(st.integers(-3, 2), st.integers(-3, 2)), st.integers(0, 25)),
    st.tuples(st.integers(-3, 2), st.integers(-3, 2)),
)
def test_the_next_state_is_the_one_that_comes(rule, grid, states, cell):
    rule = Rule.parse(rule + grid)
    world = World({place: state % rule.states for place, state in states.items()}, rule)
    found = explain(world, cell)
    assert (found.state, found.next_state) == (world.state_at(cell), world.step().state_at(cell))
    assert (found.alive, found.alive_next) == (cell in world, cell in world.step())


def test_a_state_that_does_not_change_is_named():
    assert str(explain(World({(0, 0): 2}, "LifeHistory"), (0, 0))).endswith('It stays "once live".')
