import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_life.errors import UserError
from tui_life.text import parse_count, show_count
from tui_life.text.counts import parse_pair, parse_sum


@pytest.mark.parametrize(
    ("text", "count"),
    [("0", 0), (" 1,103 ", 1103), ("1_000", 1000), ("1e30", 10**30), ("1.5E3", 1500), ("2^40", 2**40), ("2**3", 8)],
)
def test_counts_are_exact(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize("text", ["", "-1", "1.5", "1,5", "1.25e1", "ten", "²", "1e"])
def test_what_is_no_count(text):
    with pytest.raises(ValueError, match="not a whole number"):
        parse_count(text)


@pytest.mark.parametrize("text", ["1e1000", "9" * 1001, "9^999999999999", "1e999999999999"])
def test_too_many_digits(text):
    with pytest.raises(ValueError, match="at most 1,000 digits"):
        parse_count(text)


@pytest.mark.parametrize(
    ("count", "width", "shown"),
    [
        (1103, 5, "1,103"),
        (1103, 2, "1,103"),
        (123_456, 6, "1.2e5"),
        (12 * 10**29, 15, "1.2e30"),
        (10**400 - 1, 9, "1.0e400"),
    ],
)
def test_shown(count, width, shown):
    assert show_count(count, width) == shown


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


@pytest.mark.parametrize("text", ["12", "1,000, 3"])
def test_a_pair_is_two_numbers(text):
    with pytest.raises(UserError, match="is not two numbers"):
        parse_pair(text)
