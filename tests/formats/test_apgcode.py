import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER, cells, refusal
from tui_life import Rule, identify, loads
from tui_life.formats import apgcode


@pytest.mark.parametrize(
    ("rle", "period", "body"),
    [
        ("2o$2o!", 1, "33"),
        ("3o!", 2, "7"),
        ("bo$2bo$3o!", 4, "153"),
        ("bo2bo$o$o3bo$4o!", 4, "6frc"),
        ("2bo4bo$2ob4ob2o$2bo4bo!", 15, "4r4z4r4"),
    ],
)
def test_published_codes(rle, period, body):
    world = loads(rle).world
    assert identify(world).apgcode.endswith(f"_{body}")
    assert identify(world).period == period


@pytest.mark.parametrize(
    ("gap", "body"), [(1, "101"), (2, "1w1"), (3, "1x1"), (4, "1y01"), (39, "1yz1"), (40, "1yz01"), (82, "1yzyzy01")]
)
def test_runs_of_blank_columns(gap, body):
    assert apgcode.encode({(0, 0), (gap + 1, 0)}) == body
    assert cells(f"xs2_{body}") == {(0, 0), (gap + 1, 0)}


def test_a_blank_strip_is_empty():
    assert apgcode.encode({(0, 0), (1, 11)}) == "1zz02"


def test_a_code_opens_as_a_pattern():
    assert cells(" xq4_153\n") == {(x, 2 - y) for x, y in GLIDER}


@given(st.sets(st.tuples(st.integers(0, 120), st.integers(0, 30))))
def test_round_trip(scattered):
    scattered |= {(0, 0)}
    assert apgcode.decode(f"xp2_{apgcode.encode(scattered)}") == scattered


@pytest.mark.parametrize(
    ("code", "cause"),
    [("yl144_1_16_afb5", "no cells"), ("ov_p2", "no cells"), ("xs4_3", "draws 2"), ("xp2_7y", "cut short")],
)
def test_refusals(code, cause):
    assert cause in refusal(code)


def test_a_code_of_several_states_needs_its_rule():
    assert "add its rule after a slash" in refusal("xq1_03_3")
    for text in ("xq1_03_3/g3b2s", "xq1_03_3//2/3", "catagolue.hatsya.com/object/xq1_03_3/g3b2s"):
        assert loads(text).world.states() == {(0, 0): 2, (0, 1): 2, (1, 0): 1, (1, 1): 1}


def test_a_generations_oscillator_from_catagolue_has_its_period():
    world = loads("xp32_ss2gzw11_wsfm76cg_x86668_wke2024_ws6i1_x1/g11b3s23").world
    assert [period for period in range(1, 33) if world.step(period) == world] == [32]


def test_a_code_from_another_rule_says_so():
    bomber = "xq48_07z8ca7zy1e531"  # HighLife's
    assert "does not do what its code says" in loads(bomber).notes[0]
    for text in ("xq4_153", "xs4_33", "xp2_7", f"{bomber}/b36s23"):
        assert loads(text).notes == ()
    assert loads(bomber, default_rule=Rule.parse("HighLife")).notes == ()


def test_comments_above_a_code_are_kept():
    pattern = loads("#N Glider\n#C It flies.\nxq4_153")
    assert (pattern.name, pattern.comments) == ("Glider", ("It flies.",))


def test_a_code_past_the_limit_is_refused():
    assert "at most 800,000 characters" in refusal("xp2_" + "7" * 800_000)
