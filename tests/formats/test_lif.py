import pytest

from tests.formats.samples import cells, refusal
from tui_life import World, dumps, loads
from tui_life.formats import lif


def test_blocks_are_placed_and_only_a_dot_makes_a_dead_row():
    assert cells("#Life 1.05\n#P -1 -2\n*\n\n.*\n.\n*\n#P 10 0\n**") == {(-1, -2), (0, -1), (-1, 1), (10, 0), (11, 0)}


def test_a_first_bare_block_is_at_the_origin():
    assert cells("#P\n.*") == {(1, 0)}


@pytest.mark.parametrize(
    ("lines", "rule"), [("#R 23/36", "B36/S23"), ("#R 23/36\n#N", "B3/S23"), ("#N\n#R /2", "B2/S")]
)
def test_the_later_rule_wins(lines, rule):
    assert str(loads(f"#Life 1.05\n{lines}\n#P 0 0\n*").world.rule) == rule


def test_comments():
    pattern = loads("#Life 1.05\n#D one\n#C two\n#N\n*")
    assert (pattern.name, pattern.comments) == ("", ("one", "two"))


@pytest.mark.parametrize("head", ["#Life 1.06\n", "#life 1.06\n#D a\n#N\n", ""])
def test_pairs_come_in_any_order_and_may_repeat(head):
    assert cells(f"{head}3 -4\n  +1\t2\n3 -4\n{2**70} 0") == {(3, -4), (1, 2), (2**70, 0)}


@pytest.mark.parametrize("line", ["1 2 3", "1", "1.5 2", "#P 1", "#I glider 4 4", "#R B3/S29"])
def test_a_line_that_is_not_understood_is_refused(line):
    assert refusal(f"#Life 1.06\n0 0\n{line}").startswith("file, line 3: ")


def test_written_form():
    assert dumps(World({(4, 1), (-1, 1), (9, -3)}), "life106") == "#Life 1.06\n9 -3\n-1 1\n4 1\n"


def test_spaces_that_may_be_dead_cells_are_refused():
    assert refusal("#Life 1.05\n#P 0 0\n *\n  *\n***").startswith("file, line 4: rows are indented unevenly")


def test_rows_of_more_cells_than_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(lif, "MAX_LISTED", 5)
    assert len(cells("#Life 1.05\n#P 0 0\n*****")) == 5
    assert "more than 5 live cells" in refusal("#Life 1.05\n#P 0 0\n******")
