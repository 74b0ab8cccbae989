import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER, cells, refusal
from tui_life import loads

PAIRS = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def listed(form, between="\n"):
    return between.join(form.format(x=x, y=y, n=n) for n, (x, y) in enumerate(PAIRS))


@pytest.mark.parametrize(
    "text",
    [
        listed("{x} {y}"),
        listed("{x},{y}"),
        listed("{x}; {y};"),
        listed("{x}.0\t{y}.0"),
        listed("{x}.000e+00 {y}.000e+00"),
        listed('"{x}","{y}"'),
        listed("({x}, {y})"),
        listed("({x},{y})", " "),
        listed("{x},{y}", " "),
        "cells = {" + listed("({x}, {y})", ", ") + "}",
        "[\n" + listed("{{x: {x}, y: {y}}},") + "\n]",
        listed('{{"x": {x}, "y": {y}}}'),
        "A glider\n20\n20\n5\n" + listed("{x} {y}"),
        "20 20\n5\n" + listed("{x} {y}"),
        "10 x 10\n" + listed("{x} {y}"),
        "10 10\n" + listed("{x} {y}"),
        "3 3\n" + listed("({x}, {y})"),
        listed("{x} {y}") + "\nThe end",
    ],
)
def test_pairs_with_no_header_are_x_then_y_and_the_user_is_told(text):
    pattern = loads(text)
    assert set(pattern.world) == GLIDER
    assert "read as x, y" in pattern.notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + listed("{x},{y}"),
        "Row;Column\n" + listed("{y};{x}"),
        "# y x\n" + listed("{y} {x}"),
        "x,y,alive\n" + listed('{x}, "{y}", yes,,'),
        ",x,y\n" + listed("{n},{x},{y}"),
        "id,row,col,alive\n9,7,7,false\n" + listed("{n},{y},{x},true"),
    ],
)
def test_a_header_gives_the_order(text):
    pattern = loads(text)
    assert (set(pattern.world), pattern.notes) == (GLIDER, ())


def test_another_column_is_said_to_be_left_out():
    assert loads("x,y,colour\n" + listed("{x},{y},red")).left_out == 'the column "colour"'


@pytest.mark.parametrize("text", ["1 1\n1 1", "0 0\n0 1\n1 0\n1 1", "2 2\n1 1\n1 1", "x,y\n0,1\n1,1\n0,0\n1,0"])
def test_a_block_in_ones_and_zeros_is_told_by_whether_lines_repeat(text):
    assert cells(text) == {(0, 0), (0, 1), (1, 0), (1, 1)}


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("0 1\n1 1", "a picture two cells wide, or a list of coordinates"),
        ("3 3\n" + listed("{x} {y}"), "the size of the board, or a cell"),
    ],
)
def test_two_likely_readings_are_both_named(text, readings):
    assert readings in refusal(text)


@pytest.mark.parametrize("slip", ["1.5, 2", "3, 4, 5", "7", "3, four"])
def test_a_slip_among_the_pairs_is_refused(slip):
    assert refusal(f"4, 5\n5, 5\n{slip}\n6, 5\n7, 5").startswith("file, line 3: ")


@pytest.mark.parametrize("slip", ["#N/A,2", "n/a,2", "2,"])
def test_a_faulty_first_or_last_pair_is_not_taken_for_words(slip):
    assert refusal(f"x,y\n{slip}\n4,5\n5,5\n6,5").startswith("file, line 2: ")
    assert refusal(f"4,5\n5,5\n6,5\n{slip}").startswith("file, line 4: ")


@pytest.mark.parametrize(("mark", "slip"), [(",", '"1,200",7'), (",", "1,200,7"), (";", "1 200;7"), (" ", "1 200 7")])
def test_thousands_that_are_written_apart_are_not_taken_for_a_pair(mark, slip):
    assert refusal("x,y\n4,5\n5,5\n6,5\n".replace(",", mark) + slip).startswith("file, line 5: ")


@pytest.mark.parametrize("mark", ", ")
def test_a_last_column_may_hold_several_words(mark):
    assert cells(("x,y,note\n" + listed("{x},{y},in flight")).replace(",", mark)) == GLIDER


def test_a_rule_line_is_read_and_a_list_moves_onto_its_grid():
    world = loads("#RULE B36/S23:T4,4\n7 7\n8 7\n9 7").world
    assert (str(world.rule), set(world)) == ("B36/S23:T4,4", {(-1, 0), (0, 0), (1, 0)})


COORDINATES = st.integers(-20, 20) | st.integers(-(10**30), 10**30)


@given(
    st.lists(st.tuples(COORDINATES, COORDINATES), min_size=1, unique=True),
    st.sampled_from(["{},{}", "{}; {}", "{}\t{}", "{} {}", '"{}","{}"', "{}.0,{}.0", "({}, {})", "[{}, {}],"]),
    st.booleans(),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_any_cells_under_a_header_in_any_spelling(live, form, rows_first, line_end):
    lines = [form.format(y, x) if rows_first else form.format(x, y) for x, y in live]
    assert cells(line_end.join(["row,column" if rows_first else "x,y", *lines])) == set(live)
