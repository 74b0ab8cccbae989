from itertools import groupby
from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER, refusal
from tui_life import World, loads


@pytest.mark.parametrize(
    ("settings", "rule", "shift"),
    [
        ("#GAME Life\n#RULE 23/\n#RULE 36", "B36/S23", 0),
        ("#BOARD 40x30\n#WRAP 1\n#SPEED 20", "B3/S23:T40,30", -1),
        ("#RULE 23/36\n#BOARD 7x9", "B36/S23:P7,9", -1),
        ("#GAME Rules table\n#GOLLY B2/S\n#RULE 1,0,0", "B2/S", 0),
    ],
)
def test_rule_board_and_position_are_as_in_golly(settings, rule, shift):
    pattern = loads(f"#MCell 4.20\n{settings}\n#D A ship\n#L .A$..\n#L A$3A")
    assert pattern.world == World(GLIDER).moved(shift, shift).with_rule(rule)
    assert pattern.comments == ("A ship",)


def test_another_game_is_not_run_as_life():
    assert 'game "Vote for Life" is not known' in refusal("#MCell 4.20\n#GAME Vote for Life\n#RULE 46789\n#L A")


def tag(state):
    """As MCell has them: "A" to "X" are 1 to 24, and "a" to "j" in front add 24 to 240."""
    high, low = divmod(state - 1, 24)
    return " abcdefghij"[high].strip() + chr(ord("A") + low) if state else "."


@given(st.lists(st.lists(st.sampled_from([0, 0, 1, 1, 24, 25, 49, 255]), max_size=8), min_size=1), st.integers(1, 30))
def test_any_states_in_lines_of_any_length(rows, width):
    runs = ("".join(f"{len(list(run))}{tag(state)}" for state, run in groupby(row)) for row in rows)
    lines = "".join(f"#L {line}\n" for line in wrap("$".join(runs), width))
    states = {(x, y): state for y, row in enumerate(rows) for x, state in enumerate(row) if state}
    assert loads(f"#MCell 4.20\n#GAME Generations\n#RULE 23/3/256\n{lines}").world.states() == states
    assert set(loads(f"#MCell 4.20\n#GAME Life\n#RULE 23/3\n{lines}").world) == set(states)


def test_diversities_are_said_to_be_left_out_once():
    assert loads("#MCell 4.20\n#DIV #SYSTEM,act=1\n#DIV #NOISE,act=1\n#L 3A").left_out == "its diversities"
