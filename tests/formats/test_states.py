"""Patterns with more than two states."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import refusal
from tui_life import Pattern, PatternError, Rect, Rule, World, dumps, load, loads, save
from tui_life.engine.soups import soup
from tui_life.formats import WouldLose, macrocell
from tui_life.formats.rle import runs

MARKED = "x = 7, y = 1, rule = LifeHistory\nA2BCDEF!\n"


def test_history_keeps_its_marks_and_its_live_cells_are_the_odd_states():
    pattern = loads(MARKED)
    assert pattern.world == World({(x, 0): state for x, state in enumerate([1, 2, 2, 3, 4, 5, 6])}, "LifeHistory")
    assert (set(pattern.world), pattern.notes) == ({(0, 0), (3, 0), (5, 0)}, ())


def test_tags_of_two_letters():
    world = loads("x = 5, y = 1, rule = 23/3/256\nX2p\nA.yOx!").world
    assert world.states() == {(0, 0): 24, (1, 0): 25, (2, 0): 25, (4, 0): 255, (5, 0): 1}
    assert dumps(world).endswith("\nX2pA.yOA!\n")


@pytest.mark.parametrize(
    ("rule", "tag", "state"),
    [("LifeHistory", "G", 7), ("LifeSuper", "pB", 26), ("Life", "yO", 255), ("23/3/256", "yP", 256)],
)
def test_a_state_beyond_the_rule_is_refused(rule, tag, state):
    assert f"state {state} is beyond" in refusal(f"x = 1, y = 1, rule = {rule}\n{tag}!")


def test_a_snippet_of_many_states_is_history():
    pattern = loads("2.C$BAD!")
    assert pattern.world == World({(2, 0): 3, (0, 1): 2, (1, 1): 1, (2, 1): 4}, "LifeHistory")
    assert pattern.notes == ("it names no rule, so the states were read as LifeHistory",)


def test_a_macrocell_of_states_is_never_expanded():
    nodes = ["1 1 2 3 6", *(f"{level} {level - 1} {level - 1} {level - 1} {level - 1}" for level in range(2, 42))]
    world = loads("\n".join(["[M2]", "#R LifeHistory", *nodes])).world
    assert world.state_counts() == dict.fromkeys([1, 2, 3, 6], 4**40)
    assert dumps(world, "mc").splitlines()[2:] == nodes


@pytest.mark.parametrize(
    "last",
    ["3 2 0 0 2", "3 1 0 0 2", "3 3 0 0 0", "3 -1 0 0 0", "2 1 0 0 0", "1 7 0 0 0", "0 0 0 0 0", "3 2 0 0", "*$"],
)
def test_a_large_macrocell_is_checked_as_a_small_one_is(last, monkeypatch):
    def outcome():
        try:
            return loads(f"[M2]\n#R LifeHistory\n1 1 2 3 6\n2 1 0 0 1\n#C Words\n{last}").world
        except PatternError as error:
            return error.line, error.cause

    line_by_line = outcome()
    monkeypatch.setattr(macrocell, "_LARGE_FILE", 0)
    assert outcome() == line_by_line
    assert isinstance(line_by_line, World) == (last == "3 2 0 0 2")


def test_mcell_has_other_prefixes():
    world = loads("#MCell 4.00\n#GAME Generations\n#RULE 23/3/60\n#L A2aA$.bB").world
    assert world == World({(0, 0): 1, (1, 0): 25, (2, 0): 25, (1, 1): 50}, "23/3/60")


def test_under_two_states_mcells_colours_are_live():
    pattern = loads("#MCell 4.00\n#L AB.aC")
    assert (set(pattern.world), pattern.left_out) == ({(0, 0), (1, 0), (3, 0)}, "its colours")


@st.composite
def worlds(draw):
    rule = Rule.parse(
        draw(st.sampled_from(["LifeSuper", "B36/S23History:T50,50", "/2/256", "WireWorld", "R2,C3,S2,B3"]))
    )
    place = st.integers(-20, 20) if rule.grid else st.integers(-3, 3) | st.integers(-(2**70), 2**70)
    return World(draw(st.dictionaries(st.tuples(place, place), st.integers(1, rule.states - 1))), rule, 7)


@pytest.mark.parametrize("format", ["rle", "mc"])
@given(worlds())
def test_every_state_is_written_and_read_back(format, world):
    assert loads(dumps(world, format)).world == world


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_a_large_world_of_states_goes_through_arrays(format, monkeypatch):
    monkeypatch.setattr(runs, "_PIECE", 25_000)
    world = soup(250, 200, 0.9, 1).with_rule("/2/256")
    world = world.painted(soup(250, 200, 0.5, 2), 200).painted(Rect(-400, 9, 700, 1), 25).painted({(900, 0)}, 2)
    assert loads(dumps(world, format)).world == world


def test_text_shows_the_letters_of_the_states():
    assert dumps(World({(0, 0): 2, (2, 0): 6, (1, 1): 1}, "LifeHistory"), "text") == "B.F\n.A.\n"
    assert dumps(World({(0, 0): 25, (2, 0): 1}, "LifeSuper"), "text") == " pA  .  A\n"


@pytest.mark.parametrize("format", ["cells", "life106", "text"])
def test_a_format_without_states_is_not_saved(tmp_path, format):
    with pytest.raises(PatternError, match="cannot hold the rule LifeHistory"):
        save(loads(MARKED), tmp_path / "a", format)


@pytest.mark.parametrize(
    "held", [MARKED.encode(), MARKED.encode("utf-16"), gzip.compress(MARKED.encode(), mtime=0), b"A2BCDEF$A!"]
)
def test_only_the_live_cells_do_not_replace_a_file_with_marks_unasked(tmp_path, held):
    (path := tmp_path / "marked.rle").write_bytes(held)
    world = load(path).world
    with pytest.raises(WouldLose, match="the marks of 6 cells"):
        save(world.plain(), path)
    save(world, path)
    assert load(path).world == world
    save(world.plain(), path, discard_marks=True)
    assert load(path).world == world.plain()


def test_another_rule_takes_the_live_cells_of_history_and_says_so():
    pattern = loads(MARKED).under(Rule.parse("HighLife"))
    assert pattern.world == World({(0, 0), (3, 0), (5, 0)}, "HighLife")
    assert "the marks of 6 cells" in pattern.notes[0]


def test_dead_marks_count_when_a_pattern_is_centred_on_a_grid():
    row = Pattern(World({(10, 0): 1, (14, 0): 2}, "LifeHistory"))
    assert row.under(Rule.parse("LifeHistory:T5,5")).world.states() == {(-2, 0): 1, (2, 0): 2}
