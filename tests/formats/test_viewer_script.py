"""The places and turns expected here are those of LifeViewer's help, or were seen by running it."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_life.engine import World
from tui_life.formats import PatternError, dumps, loads
from tui_life.formats.viewer_script import ViewerScript
from tui_life.geometry import Rect

EMPTY = "x = 1, y = 1, rule = B3/S23\nb!\n"
GLIDER = "#CXRLE Pos=100,200\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def script_of(pattern):
    return ViewerScript.read(pattern.comments, pattern.script_box)


def test_pastes_become_cells_once():
    pattern = loads(f"{EMPTY}#C [[ RLE bar 3o! ]]\n#C [[ PASTE bar 0 0 ]]\n#C [[ PASTE bar 10 0 THEME Blues ]]")
    assert set(pattern.world) == {(x, 0) for x in (0, 1, 2, 10, 11, 12)}
    assert pattern.comments == ("[[ RLE bar 3o! ]]", "[[ THEME Blues ]]")
    assert not pattern.notes
    later = pattern.with_world(pattern.world.step())
    assert loads(dumps(later)).world == later.world


@pytest.mark.parametrize(
    ("turn", "cell"),
    {
        "IDENTITY": (2, 1),
        "FLIP": (-2, -1),
        "FLIPX": (-2, 1),
        "FLIPY": (2, -1),
        "SWAPXY": (1, 2),
        "SWAPXYFLIP": (-1, -2),
        "RCW": (-1, 2),
        "RCCW": (1, -2),
    }.items(),
)
def test_a_paste_is_turned_about_its_corner(turn, cell):
    assert set(loads(f"{EMPTY}[[ PASTE $2bo! 20 30 {turn} ]]").world) == {(20 + cell[0], 30 + cell[1])}


def test_a_paste_can_be_run_first_and_have_a_mode():
    assert set(loads(f"{EMPTY}[[ RLE bar 3o! PASTE bar[1] 0 0 ]]").world) == {(1, -1), (1, 0), (1, 1)}
    assert set(loads(f"{EMPTY}[[ PASTE 3o! PASTEMODE XOR PASTE 3o! 1 0 ]]").world) == {(0, 0), (3, 0)}


@pytest.mark.parametrize("script", ["PASTET 30 PASTE 3o! 9 9", "PASTET EVERY 30 PASTE 3o!", "PASTE unknown 9 9"])
def test_a_paste_that_is_not_made_is_kept_and_named(script):
    pattern = loads(f"{GLIDER}#C [[ {script} ]]")
    assert pattern.world.population == 5
    assert pattern.comments == (f"[[ {script} ]]",)
    assert "1 paste" in pattern.notes[0]


@pytest.mark.parametrize("script", ["PASTE 999999o!", "RLE a 3o! PASTE a[999999999]", "PASTE o!\n" * 6_000])
def test_too_much_pasting_is_refused(script):
    with pytest.raises(PatternError, match="limit"):
        loads(f"{EMPTY}[[ {script} ]]")


def test_view_stop_and_labels():
    view, label = "[[ X 10 Y -4 ZOOM 28 HEIGHT 280 STOP 50 T 100 X 900 ]]", r'LABEL 1 -2 8 "a ]]\nb"'
    script = script_of(loads(f"{GLIDER}{view}\n[[ LABELTRACK 1/4 1/4 {label} ]]"))
    assert (script.view, script.stop) == (Rect(101, 192, 20, 10), 50)
    [label] = script.labels
    assert (label.lines, label.cell_at(0), label.cell_at(40)) == (("a ]]", "b"), (101, 198), (111, 208))


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_saving_after_an_edit_leaves_labels_and_view_where_they_were(format):
    pattern = loads(f'{GLIDER}#C [[ X 1 Y 1 Z 8 LABEL 1 -2 8 "here" ARROW 0 0 1.5 5 8 GPS 10 ]]')
    again = loads(dumps(pattern.with_world(pattern.world | {(90, 180)}), format))
    assert again.comments == ('[[ X 6 Y 11 Z 8 LABEL 11 18 8 "here" ARROW 10 20 11.5 25 8 GPS 10 ]]',)
    assert script_of(again) == script_of(pattern)


CORNER = "2$4b2o$4bo!"  # three cells, in data that is 6 cells wide and 4 high
SCRIPT = '#C [[ PASTE o! 0 10 LABEL 2 -1 8 "here" X 0 Y 0 ZOOM 56 ]]'


@pytest.mark.parametrize("header", ["x = 0, y = 0", "x = 6, y = 4", "x = 9, y = 9", "x = 2, y = 2", ""])
def test_places_are_measured_from_the_start_of_the_data_whatever_the_header_says(header):
    pattern = loads(f"{header}\n{CORNER}\n{SCRIPT}")
    script = script_of(pattern)
    assert set(pattern.world) == {(4, 2), (5, 2), (4, 3), (0, 10)}
    assert (script.labels[0].cell, script.view.middle) == ((2, -1), (3, 2))


@pytest.mark.parametrize(
    ("top", "data", "first_cell", "pasted"),
    [
        ("x = 0, y = 0", CORNER, (-16, -13), (-3, 8)),
        ("x = 6, y = 4", CORNER, (1, 0), (-3, 8)),
        ("x = 9, y = 9", CORNER, (0, -2), (-3, 8)),
        ("#CXRLE Pos=-7,-3\nx = 6, y = 4", CORNER, (-3, -1), (-3, 8)),
        ("x = 0, y = 0", "2$4b2o5b$4bo3$!", (-16, -13), (-5, 7)),
    ],
)
def test_on_a_bounded_grid_labels_and_the_view_are_measured_from_its_centre(top, data, first_cell, pasted):
    """The cells are those that LifeViewer itself showed for these texts."""
    pattern = loads(f"{top}, rule = B3/S23:T40,30\n{data}\n{SCRIPT}")
    (x, y), script = first_cell, script_of(pattern)
    assert set(pattern.world) == {(x, y), (x + 1, y), (x, y + 1), pasted}
    assert (script.labels[0].cell, script.view.middle) == ((2, -1), (0, 0))


def test_on_a_bounded_grid_a_saved_script_is_measured_as_lifeviewer_reads_it():
    script = '[[ X 1 Y 2 Z 8 LABEL 2 -1 8 "here" ARROW 0 0 1.5 5 8 PASTET 9 PASTE o! 0 0 ]]'
    pattern = loads(f"x = 6, y = 4, rule = B3/S23:T40,30\n{CORNER}\n#C {script}")
    text = dumps(pattern.with_world(pattern.world | {(-19, -14)}))
    assert "x = 22, y = 16" in text  # so a paste is now measured from (-11, -8), and no longer from (-3, -2)
    assert f"#C {script.replace('o! 0 0', 'o! 8 6')}" in text


@pytest.mark.parametrize("format", ["rle", "mc"])
@pytest.mark.parametrize("grids", list(product(["", ":T40,30", ":P0,30"], repeat=2)))
@pytest.mark.parametrize("cells", [[(-9, 4), (7, 7)], []], ids=["edited", "emptied"])
def test_labels_keep_their_cells_through_a_change_of_grid_and_a_save(format, grids, cells):
    pattern = loads(f"x = 0, y = 0, rule = B3/S23{grids[0]}\n{CORNER}\n{SCRIPT}")
    again = loads(dumps(pattern.with_world(World(cells, f"B3/S23{grids[1]}")), format))
    assert script_of(again) == script_of(pattern)


_COMMANDS = "[[ ]] X Y Z T STOP POI LABEL LABELT LABELTRACK FIXED RLE PASTE PASTET PASTEMODE COPY RCW ARROW WIDTH"
_VALUES = '0 -3 7 1/0 2/3 .5 a a[3] 3o! 2o$ 2C! ! "a" " "\\n"'


@given(st.lists(st.sampled_from([*_COMMANDS.split(), *_VALUES.split(), "\n#C"]), max_size=25))
def test_any_script_opens_and_its_cells_survive_a_save(words):
    pattern = loads(f"{GLIDER}#C [[ {' '.join(words)}")
    labels = script_of(pattern).labels
    edited = pattern.with_world(pattern.world | World({(0, 0)}))
    again = loads(dumps(edited))
    assert again.world == edited.world
    assert len(script_of(again).labels) >= len(labels)


def test_autofit_overrides_the_camera():
    box = Rect(0, 0, 3, 3)
    assert ViewerScript.read(["[[ ZOOM 8 X 4 ]]"], box).view is not None
    assert ViewerScript.read(["[[ ZOOM 8 X 4 AUTOFIT ]]"], box).view is None
