"""What holds for every family, and cases from the published definitions."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.strategies import rules
from tests.rules.strategies import tables, wide_rules
from tui_life import loads
from tui_life.engine import plain
from tui_life.rules import Generations, History, Investigator, Rule, RuleError, Super

_bases = rules.map(lambda rule: (rule.family, rule.family.neighbourhood))
_extended = st.builds(lambda kind, base: Rule(kind(*base)), st.sampled_from([History, Super, Investigator]), _bases)
_fading = st.builds(
    lambda base, states: Rule(Generations(*base, states)),
    _bases.filter(lambda base: not base[0].has_b0),
    st.integers(3, 9),
)
narrow_rules = rules | _extended | _fading | tables | st.sampled_from(["WireWorld", "Langtons-Ant"]).map(Rule.parse)


def random_states(chance, rule, cells):
    """A few states are chosen first, so that rare ones meet each other."""
    few = [0, *chance.choices(range(rule.states), k=chance.randint(1, 4))]
    return {cell: chance.choice(few) for cell in cells}


@given(narrow_rules, st.randoms(use_true_random=True))
def test_the_decision_tree_gives_the_next_state(rule, chance):
    for generation in range(300):
        states, tree = random_states(chance, rule, [(0, 0), *rule.neighbours]), rule.family.tree_at(generation)
        expected = rule.family.next_state(states[0, 0], [states[cell] for cell in rule.neighbours], generation)
        assert tree.look_up(states[cell] for cell in tree.order) == expected


@given(narrow_rules | wide_rules, st.randoms(use_true_random=True))
def test_a_symmetry_commutes_with_a_step(rule, chance):
    states = random_states(chance, rule, [(x, y) for x in range(4) for y in range(4)])
    states = {cell: state for cell, state in states.items() if state}
    symmetry = chance.choice(rule.symmetries)

    def image(states):
        return {symmetry(cell): state for cell, state in states.items()}

    assert plain.step_states(image(states), rule, 0) == image(plain.step_states(states, rule, 0))


@given(narrow_rules | wide_rules, st.randoms(use_true_random=True))
def test_a_rule_is_whole(rule, chance):
    family = rule.family
    assert (
        Rule.parse(str(rule), lambda _: family if rule.file_text else None) == pickle.loads(pickle.dumps(rule)) == rule
    )
    assert [family.next_state(0, [0] * len(rule.neighbours), generation) for generation in (0, 1)] == [0, 0]
    state, *around = random_states(chance, rule, [(0, 0), *rule.neighbours]).values()
    assert family.reason(state, around).endswith(".")
    assert len(set(family.state_names)) == rule.states > max(family.colours, default=0)


@pytest.mark.parametrize(
    ("rule", "state", "beside", "expected"),
    [
        ("LifeHistory", 1, [1, 1, 6], 2),
        ("LifeHistory", 5, [], 4),
        ("LifeHistory", 4, [1, 3, 5], 3),
        ("LifeHistory", 2, [1, 1, 1, 6], 1),
        ("LifeHistory", 6, [1, 1, 1], 6),
        ("LifeSuper", 0, [9, 9, 9], 9),
        ("LifeSuper", 0, [9, 9, 11], 1),
        ("LifeSuper", 0, [3, 17, 17], 17),
        ("LifeSuper", 0, [7, 11, 11], 11),
        ("LifeSuper", 0, [7, 15, 17], 13),
        ("LifeSuper", 8, [1, 1, 1], 7),
        ("LifeSuper", 8, [1, 1, 1, 6], 0),
        ("LifeSuper", 15, [], 0),
        ("LifeSuper", 16, [14], 14),
        ("LifeSuper", 24, [1], 18),
        ("LifeSuper", 18, [22], 22),
        ("LifeInvestigator", 1, [1, 1, 3], 0),
        ("LifeInvestigator", 0, [9], 1),
        ("LifeInvestigator", 0, [15, 4, 4], 0),
        ("LifeInvestigator", 0, [15, 4, 1], 1),
        ("LifeInvestigator", 0, [17, 17, 19, 18], 1),
        ("LifeInvestigator", 1, [17, 17, 18], 0),
        ("LifeInvestigator", 19, [], 20),
        ("R1,C3,S,B9,NW111101111,120", 0, [1], 1),
        ("R1,C2,M1,S5..5,B1..1,NG", 1, [], 1),
    ],
)
def test_a_transition_as_golly_makes_it(rule, state, beside, expected):
    assert Rule.parse(rule).family.next_state(state, [*beside, *[0] * 8][:8]) == expected


@pytest.mark.parametrize(
    ("neighbourhood", "picture"),
    [
        ("C", ".ooo. ooooo oo.oo ooooo .ooo."),
        ("2", "..o.. .ooo. oo.oo .ooo. ..o.."),
        ("B", ".o.o. o.o.o .o.o. o.o.o .o.o."),
        ("D", "o.o.o .o.o. o...o .o.o. o.o.o"),
        ("+", "..o.. ..o.. oo.oo ..o.. ..o.."),
        ("X", "o...o .o.o. ..... .o.o. o...o"),
        ("*", "o.o.o .ooo. oo.oo .ooo. o.o.o"),
        ("#", ".o.o. ooooo .o.o. ooooo .o.o."),
        ("H", "ooo.. oooo. oo.oo .oooo ..ooo"),
        ("A", "o.o.. .oo.. oo.oo ..oo. ..o.o"),
        ("3", "..o.. ..o.. oo... ...o. ....o"),
        ("@891891", "o...o ..o.. .o.o. ..o.. o...o"),
        ("L", ".ooooooo. ooooooooo oooo.oooo .ooooooo. ..ooooo.."),
    ],
)
def test_the_neighbourhoods_of_range_2(neighbourhood, picture):
    rows = picture.split()
    expected = {(x - len(row) // 2, y - 2) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "o"}
    assert set(Rule.parse(f"R2,C2,S1,B1,N{neighbourhood}").neighbours) == expected


@pytest.mark.parametrize(
    ("typed", "grid"),
    [
        ("NM:P1,1", "P4,4"),
        ("NN:T0,30", "T4,30"),
        ("NH:T0,0", "T4,4"),
        ("NM:P0", "P4,4"),
        ("NM:T", "None"),
        ("NL:P5,5", "P8,8"),
        ("NL:T9,5", "T9,8"),
        ("NL:T0,30", "T8,30"),
        ("N@891891L:T3,5", "T4,5"),
    ],
)
def test_a_grid_that_is_too_small_for_the_range_is_enlarged_as_in_golly(typed, grid):
    """The grids are those that bgolly 5.1 wrote."""
    assert str(Rule.parse(f"R2,C2,S1-2,B2,{typed}").grid) == grid


@pytest.mark.parametrize(
    ("grid", "populations"), [("P5,6", [13, 28, 20, 31, 19, 34]), ("T7,9", [13, 26, 14, 24, 23, 37])]
)
def test_triangles_on_an_enlarged_grid_have_the_populations_that_bgolly_gave(grid, populations):
    world = loads(f"x = 4, y = 4, rule = R2,C2,S6-12,B7-10,NL:{grid}\n4o$ob2o$2obo$b3o!").world
    assert [world.step(generation).population for generation in range(6)] == populations


def test_triangles_take_turns_from_the_corner_of_a_grid():
    flipped = [
        (2, 1) in Rule.parse(f"R1,C2,S,B1,NL{grid}").neighbours_at((0, 0)) for grid in ("", ":T12,12", ":T14,12")
    ]
    assert flipped == [False, False, True]


@pytest.mark.parametrize(("rule", "added"), [("LifeSuper", "trails and labels"), ("LifeInvestigator", "fixed cells")])
def test_an_extension_is_described_after_its_base_rule(rule, added):
    description = Rule.parse(rule).family.description
    assert description.startswith(Rule.parse("Life").family.description) and added in description


def test_a_fading_cell_of_a_wide_rule_ignores_its_neighbours():
    family = Rule.parse("R2,C3,S6-9,B7-8").family
    assert family.reason(2, [1] * 24) == "It fades away, whatever its neighbours are."


def test_a_wide_rule_has_no_decision_tree():
    with pytest.raises(TypeError, match="too many neighbours"):
        Rule.parse("R2,C2,S6-9,B7-8").family.tree_at(0)


def test_a_fading_rule_that_needs_a_map_is_written_with_one():
    rule = Rule.parse(f"MAP{'A' * 40}B{'A' * 45}/3")
    assert str(rule) == f"MAP{'A' * 40}B{'A' * 45}/3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("R2,C257,S6-9,B7-8", "at most 256 states"),
        (f"MAP{'A' * 85}!", "character 89: MAP is followed by base64"),
        ("B3/S" + "2" * 1000, "longer than any rule"),
        ("B3/S" + "2" * 3_000_000, "longer than any rule"),
    ],
    ids=["states", "stray", "long", "huge"],
)
def test_a_text_past_a_limit_is_refused_with_the_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


def test_a_map_that_was_cut_short_is_not_taken_for_a_name():
    with pytest.raises(RuleError, match="86, 22 or 6 characters, not 85"):
        Rule.parse(f"MAP{'A' * 85}")
