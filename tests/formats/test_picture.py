import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER, cells, refusal, shape
from tui_life import Pattern, World, dumps, loads


@pytest.mark.parametrize(
    "text",
    [
        "!\n.*\n..*\n***",
        ".o.\n..o\nooo",
        ".X.\n..X\nXXX",
        ".#.\n..#\n###",
        "A glider\n.#.\n..#\n###",
        "# A glider\n###\n.O.\n..O\nOOO",
        ".O.\n\t..O\n\tOOO",
        ". O .\n. . O\nO O O",
        " *\n  *\n***",
        "     *\n      *\n    ***",
        "!a\n.O\n!b\n..O\nOOO\n!c",
        ":glider: The smallest spaceship.\n   It was found in 1969.\n\n\t.*.\n\t..*\n\t***",
        ":glider: A spaceship.\n\t.*.\n\t..*\n\t***\n   Compare the block:\n\t**\n\t**",
    ],
)
def test_drawings_of_a_glider(text):
    assert cells(text) == GLIDER


def test_an_empty_line_is_a_dead_row():
    assert cells("!\nO\n\n \n.O") == {(0, 0), (1, 3)}


def test_counts():
    assert cells("!\n10.2O\n3.\n.3O") == {(10, 0), (11, 0), (1, 2), (2, 2), (3, 2)}


def test_rows_of_hashes_alone_are_not_dropped_as_comments():
    assert cells("###\n#..\n.#.") == {(0, 0), (1, 0), (2, 0), (0, 1), (1, 2)}


def test_names():
    labelled = loads("!Name: Dot\n!Author: Someone\n!It dies.\nO")
    assert (labelled.name, labelled.author, labelled.comments) == ("Dot", "Someone", ("It dies.",))
    assert loads("! Dot\n! It dies.\nO").name == "Dot"
    assert loads("! https://example.org/dot\nO").name == ""


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (".O.\n..0\nOOO", 2),
        (".0.\n..O\nOOO", 1),
        (".Q.\n..O\nOOO", 1),
        (".O.\n..O\n000", 3),
        ("0 1 0\n0 0 1\n111", 3),
        ("0,1,0\n0,0,1\n1,2,1", 3),
        ("#N/A,1,0\n0,0,1\n1,1,1", 1),
        ("1201\n0110\n0010", 1),
        ("010\n222\n111", 2),
        (".O.\n.#O\nOOO", 2),
        (".O.\n#.O\nOOO", 2),
        (".O.\n.. O\nOOO", 2),
    ],
)
def test_a_slip_in_a_row_is_refused(text, line):
    assert refusal(text).startswith(f"file, line {line}: ")


def test_written_form():
    assert (
        dumps(Pattern(World(GLIDER), "Glider", ("It moves.",)), "cells") == "!Name: Glider\n!It moves.\n.O.\n..O\nOOO\n"
    )


def test_text_shows_the_whole_of_a_bounded_grid():
    assert dumps(World({(0, 0), (-2, 1)}, "B3/S23:T4,3"), "text") == "....\n..*.\n*...\n"
    assert dumps(World({(7, 0)}, "B3/S23:T0,3"), "text") == ".\n*\n.\n"


@pytest.mark.parametrize("comment", ["!Rule: B36/S23", "! rule = b36/s23", "!B36/S23"])
def test_the_user_hears_of_a_rule_in_a_comment(comment):
    (note,) = loads(f"!Name: Row\n{comment}\nOOO").notes
    assert "names the rule B36/S23" in note


@pytest.mark.parametrize("comment", ["!Rule: B3/S23", "!c/4", "!conwaylife.com/wiki", "!12/25/1970", "!12/25"])
def test_other_comments_pass_in_silence(comment):
    assert not loads(f"!Name: Row\n{comment}\nOOO").notes


@pytest.mark.parametrize(
    "text",
    [
        "010\n001\n111",
        "-X-\n--X\nXXX",
        " #\n  #\n###",
        "_@_\n__@\n@@@",
        ".0.\n..0\n000",
        ".1.\n..1\n111",
        ".8.\n..8\n888",
        "~O~\n~~O\nOOO\n~~~",
        "⬜️⬛️⬜️\n⬜️⬜️⬛️\n⬛️⬛️⬛️",
        "⬛ 🟩 ⬛\n⬛ ⬛ 🟩\n🟩 🟩 🟩",
        "0,1,0\n0,0,1\n1,1,1",
        "0, 1, 0,\n0, 0, 1,\n1, 1, 1,",
        '"0";"1";"0"\n"0";"0";"1"\n"1";"1";"1"',
        "\tx\n\t\tX\nx\tx\tx",
        " ,X, \n , ,X\nX,X,X",
        ",1\n0,,1\n1,1,1",
        "0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "dead live dead\ndead dead live\nlive live live",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "glider = [[0, 1, 0],\n          [0, 0, 1],\n          [1, 1, 1]]",
        "int board[3][3] = {\n{0,1,0},\n{0,0,1},\n{1,1,1}\n};",
        "[[False, True, False], [False, False, True], [True, True, True]]",
        "'.*.',\n'..*',\n'***',",
        "+---+\n| X |\n|  X|\n|XXX|\n+---+",
        "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]",
        "010$\n001$\n111$",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "A;B;C\n0;1;0\n0;0;1\n1;1;1",
        "My glider;;\n;1;\n;;1\n1;1;1\n;;",
        "Generation 1:\n3 3\n.*.\n..*\n***",
        "Glider\n7\n8\n X\n  X\nXXX",
        "10\n10\n X\n  X\nXXX",
        "3 3\n0 1 0\n0 0 1\n1 1 1",
        "100\n0100000\n0010000\n1110000",
        "10\n12\n0100000\n0010000\n1110000",
        "5 5\n #\n  #\n###",
        "Gen 1000\n010\n001\n111",
        "Glider\n------\n X\n  X\nXXX",
        ".!.\n..!\n!!!",
        ".>.\n..>\n>>>",
        "3x3\n010\n001\n111\nStill alive: 5",
        "0,1,0\r\r\n0,0,1\r\r\n1,1,1\r\r\n",
        "0,1,0\n,,\n0,0,1\n1,1,1",
        "010\n\n001\n\n111",
        "# A glider\n#\n.#.\n..#\n###",
        "#######\n# Boxed\n#######\n #\n  #\n###",
        "  *\n    *\n* * *",
    ],
)
def test_a_glider_in_any_two_symbols(text):
    assert cells(text) == GLIDER


@given(
    st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=3),
    st.sampled_from(["01", ".O", "-X", "_#", "·●", ("0", "255"), ("false", "true")]),
    st.sampled_from(["", " ", ",", ", ", ";", "\t"]),
    st.sampled_from(["", "Soup\n", "6 6\n", "6\n6\n", "# From the course\n"]),
)
def test_any_board_in_any_spelling(live, symbols, between, title):
    between = between or "," * (len(symbols[1]) > 1)
    rows = [between.join(symbols[(x, y) in live] for x in range(6)) for y in range(6)]
    assert cells(title + "\n".join(rows)) == live


def test_where_custom_does_not_say_the_background_is_dead():
    pattern = loads("⬛⬛⬛⬛\n⬛⬜⬜⬛\n⬛⬛⬛⬛")
    assert shape(pattern.world) == {(0, 0), (1, 0)}
    assert pattern.notes == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("pqp\nppq\nqqq", 'either "p" or "q" could be'), ("0120\n1201\n0210", 'drawn with "0", "1" and "2"')],
)
def test_symbols_that_cannot_be_told_apart_are_named(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("line", ["#RULE B36/S23", "#R 23/36", "Rule: B36/S23", "#RULE HighLife", "3x2 23/36"])
def test_a_rule_line_sets_the_rule(line):
    assert str(loads(f"{line}\n.O.\nOOO").world.rule) == "B36/S23"


def test_a_picture_is_centred_on_the_grid_of_its_rule():
    assert cells("#RULE Life:T3,3\n.O.\n..O\nOOO") == {(x - 1, y - 1) for x, y in GLIDER}


def test_a_blank_sheet_is_an_empty_world():
    assert cells(",,\n,,") == set()
