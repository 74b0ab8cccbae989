import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_life.errors import UserError
from tui_life.text.counts import parse_pair, parse_sum


@pytest.mark.parametrize(
    ("text", "value"), [("+35328*8", 282_624), ("2^10 - 1,000", 24), ("-2**3*2+1e+2", 84), ("−3×4", -12)]
)
def test_sums(text, value):
    assert parse_sum(text) == value


@pytest.mark.parametrize("text", ["(3, -2)", "3,-2", " 3  -2", "1+2, -1*2"])
def test_pairs(text):
    assert parse_pair(text) == (3, -2)


@pytest.mark.parametrize("text", ["", "1+", "2*", "1e999*1e999", "+1" * 21])
def test_what_is_no_sum_is_refused(text):
    with pytest.raises(UserError):
        parse_sum(text)


@given(st.lists(st.tuples(st.sampled_from("+-"), st.integers(0, 999), st.integers(0, 999)), min_size=1, max_size=8))
def test_a_sum_is_what_python_makes_of_it(terms):
    text = "".join(f"{sign}{a}*{b}" for sign, a, b in terms)
    assert parse_sum(text) == eval(text)
