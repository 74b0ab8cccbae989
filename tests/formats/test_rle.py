import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER, cells, refusal
from tui_life import Pattern, Rect, World, dumps, loads
from tui_life.engine.soups import soup
from tui_life.formats.rle import bulk, runs


@pytest.mark.parametrize(
    "text",
    [
        "x=3,y=3,rule=B3/S23\nbo$2bo$3o!",
        "X = 3, Y = 3, RULE = b3/s23\nbo$2bo$3o!",
        "x = 3, y = 3\nbob$2bo$3o$!",
        "x = 0, y = 0, rule = Life\nbo$bbo$ooo",
        "x = 1, y = 900, rule = 23/3,\nbo$2bo$3o7!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23, skip = 4, fps = 50\nbo$2bo$3o!",
        "x = 3, y = 3, rule =\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2\nbo$03o!",
        "x = 3, y = 3\nb o $ 2b o $\n#C not the end!\n3o!",
        "x = 3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$zxo!",
        "x = 3, y = 3\nbo$2bo$3o![[ ZOOM 4 ]]\n3o$3o!",
        "#C x = 9, y = 9\n#C [[ THEME 4 ]] [code] ```\nx = 3, y = 3\nbo$2bo$3o!",
        "*****\n2024 1\nx = 3, y = 3\nbo$2bo$3o!",
        "#N No header\nbo$2bo$3o!",
        ".A$2.A$3A!",
        "bo$2bo$3o!\nx = 1, y = 1\no!",
    ],
)
def test_spellings_of_a_glider(text):
    assert loads(text).world == World(GLIDER)


def test_a_snippet_whose_first_line_is_all_one_row():
    assert cells("A." * 35 + "\n$A!") == {(x, 0) for x in range(0, 70, 2)} | {(0, 1)}


def test_a_count_before_a_dollar_leaves_blank_rows():
    assert cells("$o3$o$$o!") == {(0, 1), (0, 4), (0, 6)}


@pytest.mark.parametrize(
    ("head", "rule"),
    [
        ("x = 1, y = 1, rule = 23/36", "B36/S23"),
        ("x = 1, y = 1,\nrule = B36/S23", "B36/S23"),
        ("x = 1, y = 1, rules = B36/S23", "B36/S23"),
        ("x = 1, y = 1, rule = Day and Night", "B3678/S34678"),
        ("x = 1, y = 1, rule = B3/S23:T30,20", "B3/S23:T30,20"),
        ("x=1,y=1,rule=B3/S23:T30,20,h=2", "B3/S23:T30,20"),
        ("#r 23/36\nx = 1, y = 1", "B36/S23"),
        ("#r 23/36", "B36/S23"),
        ("#RULE B36/S23\nx = 1, y = 1", "B36/S23"),
        ("#Rule of thumb: none\nx = 1, y = 1", "B3/S23"),
        ("= 1, y = 1, rule = B36/S23", "B36/S23"),
        ("rule = B36/S23", "B36/S23"),
        ("x = 1, y = 1, rule = B3/S23:T30, 20", "B3/S23:T30,20"),
        ("x = 1, y = 1, rule = B36/S23\nx = 1, y = 1, rule = B36/S23", "B36/S23"),
        ("#r 23/36\nx = 1, y = 1, rule = B2/S", "B2/S"),
    ],
)
def test_rule(head, rule):
    assert str(loads(f"{head}\no!").world.rule) == rule


@pytest.mark.parametrize(
    ("head", "corner"),
    [
        ("#CXRLE Pos=-7,9\nx = 3, y = 2", (-7, 9)),
        ("A title\n#CXRLE Gen=4 Pos=-7,9\nx = 3, y = 2", (-7, 9)),
        ("#P 5 5\nx = 3, y = 2", (5, 5)),
        ("#R -22 -57\nx = 3, y = 2", (-22, -57)),
        ("x = 3, y = 2, rule = B3/S23:T10,8", (-1, -1)),
        ("x = 3, y = 2, rule = B3/S23:T0,8", (-1, -1)),
        ("x = 0, y = 0, rule = B3/S23:T10,8", (-5, -4)),
        ("x = 11, y = 2, rule = B3/S23:P10,8", (-5, -4)),
    ],
)
def test_position_of_the_first_data_cell(head, corner):
    x, y = corner
    assert cells(f"{head}\nbo$3o!") == {(x + 1, y), (x, y + 1), (x + 1, y + 1), (x + 2, y + 1)}


def test_numbers_are_exact_beyond_64_bits():
    far = 10**30
    world = loads(f"#CXRLE Pos={-far},1 Gen={far + 1}\nx = 0, y = 0\no{far}b2o{far}$o!").world
    assert set(world) == {(-far, 1), (1, 1), (2, 1), (-far, far + 1)}
    assert world.generation == far + 1


def test_name_author_and_comments():
    pattern = loads("A title\n#N Dot\n#O Someone\n#C one\n#C\n#c   two\n# three\n#Not a name\nx = 1, y = 1\no! four")
    assert (pattern.name, pattern.author) == ("Dot", "Someone")
    assert pattern.comments == ("A title", "one", "", "  two", "three", "Not a name", "four")


def test_what_may_be_missing_is_noted():
    assert "cut short" in loads("x = 3, y = 3\nbo$2b").notes[0]
    assert "1 more pattern" in loads("x = 1, y = 1\no!\nx = 2, y = 1\n2o!").notes[0]
    assert loads("x = 3, y = 3\nbo$2bo$3o").notes == ()


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("x = 3, y = 1\n\n<p>Sorry.</p>", 'file, line 3: "<" is no part of RLE'),
        ("x = 3, y = 1\n3o$\nsome words!", 'file, line 3: "m" is no part of RLE'),
        ("x = 3, y = 1\n3o$\n2B!", 'file, line 3: "B": state 2 is beyond the rule'),
        ("x = 3, y = 1\np\nA!", 'file, line 2: "p\ufffdA": state 25 is beyond the rule'),
        ("#C a\nx = 3, y = 1, rule = B3/S29\n3o!", 'file, line 2: rule "B3/S29"'),
        ("bo$2?o$\n3o!", 'file, line 1: "bo$2?o$" is not the start'),
        ("x = 3, height = 1\n3o!", "file, line 1: the header should read"),
        ("x = 3, y = 1, rule = B3/S23\n", "file, line 1: no cells follow"),
    ],
)
def test_refusals(text, start):
    assert refusal(text).startswith(start)


def test_written_form():
    world = World({(x - 5, y + 7) for x, y in GLIDER} | {(-5, 12)}, "B36/S23", generation=9)
    assert dumps(Pattern(world, "Glider", ("one", ""), "Guy")).splitlines() == [
        "#CXRLE Pos=-5,7 Gen=9",
        "#N Glider",
        "#O Guy",
        "#C one",
        "#C",
        "x = 3, y = 6, rule = B36/S23",
        "bo$2bo$3o3$o!",
    ]


def test_lines_are_short_and_broken_between_items():
    lines = dumps(soup(120, 40, 0.05, 1)).splitlines()[2:]
    assert len(lines) > 5
    assert all(len(line) <= 70 and line[-1] in "bo$!" for line in lines)


@given(
    st.lists(
        st.tuples(st.sampled_from([1, 1, 2, 9, 10, 99, 305]), st.sampled_from(["b", "b", "o", "$", "X", "pA", "yO"])),
        min_size=1,
    ),
    st.data(),
)
def test_arrays_decode_as_a_cursor_walks(items, data):
    expected, x, y = set(), 0, 0
    for count, tag in items:
        state = {"o": 1, "X": 24, "pA": 25, "yO": 255}.get(tag)
        expected |= {(x + step, y, state) for step in range(count) if state}
        x, y = (0, y + count) if tag == "$" else (x + count, y)
    text = "".join(f"{count if count > 1 else ''}{tag}" for count, tag in items).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "_CHUNK", data.draw(st.integers(0, 9)))
        patch.setattr(bulk, "_BATCH", data.draw(st.integers(50, 400)))
        found = [cell for batch in bulk.decode(text, with_states=True) for cell in zip(*batch, strict=True)]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("size", [(300, 200), (60_000, 1)])
def test_a_large_world_is_written_in_pieces_and_read_back(size, monkeypatch):
    monkeypatch.setattr(runs, "_PIECE", 25_000)
    world = soup(*size, 0.9, 1).moved(-(2**70), 5) | {(-(2**70) - 3, 900)}
    assert loads(dumps(world)).world == world


def test_a_long_run_in_a_short_file():
    assert loads("5b100000o!").world.bounds == Rect(5, 0, 100_000, 1)


@pytest.mark.parametrize("live", "oO*")
def test_a_picture_under_a_header_is_not_read_as_one_row(live):
    assert "above a picture" in refusal("x = 3, y = 3\n.o.\n..o\nooo".replace("o", live))


@pytest.mark.parametrize("key", ["Gen=-10", "Pos=5", "Pos=\u22125,5"])
def test_a_position_or_generation_is_not_dropped_in_silence(key):
    (note,) = loads(f"#CXRLE {key}\n3o!").notes
    assert key in note


@pytest.mark.parametrize("data", ["bo$2bo$3o!", "4bo$5bo$3b3o!", "3o!"])
def test_cells_glued_to_the_rule_are_refused_with_that_cause(data):
    assert "the cells run into the rule" in refusal(f"x = 6, y = 3, rule = B3/S23{data}")


def test_a_title_that_looks_like_data_gives_way_to_the_header_below_it():
    assert cells("2b\nx = 3, y = 1\n3o!") == {(0, 0), (1, 0), (2, 0)}
