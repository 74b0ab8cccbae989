from hypothesis import given
from hypothesis import strategies as st

from tests.pictures import GLIDER, GOSPER_GUN
from tui_life.engine import World
from tui_life.explorer.tabs.twin import differences

_STATES = {"B3/S23": 2, "B36/S23:T20,20": 2, "WireWorld": 4, "B2/S/7": 7, "B3/S23/256": 256}


@st.composite
def worlds(draw):
    rule = draw(st.sampled_from(sorted(_STATES)))
    cells = st.tuples(st.integers(-2, 2), st.integers(-2, 2))
    return World(draw(st.dictionaries(cells, st.integers(1, _STATES[rule] - 1))), rule)


@given(worlds(), worlds())
def test_the_differences_are_the_cells_whose_states_are_not_the_same(one, other):
    a, b = one.states(), other.states()
    assert set(differences(one, other)) == {cell for cell in a.keys() | b.keys() if a.get(cell) != b.get(cell)}


def test_cells_beyond_the_other_sides_grid_differ():
    far = GLIDER.moved(100, 0)
    assert set(differences(GLIDER.with_rule("B3/S23:P10,10"), GLIDER | far)) == set(far)


def test_an_envelope_is_no_difference():
    traced = GLIDER.with_rule("LifeHistory").step(8)
    assert traced.occupied > 5 and not differences(traced, GLIDER.step(8))


def test_worlds_too_large_to_list_are_counted_exactly():
    generations = 30 * 2**40  # a glider of five cells for each 30
    assert differences(GOSPER_GUN.step(generations), GOSPER_GUN).population == 5 * 2**40
