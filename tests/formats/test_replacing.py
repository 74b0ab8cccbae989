"""Unless it is forced, a save replaces only a pattern that is fully understood, and takes no part of it away."""

import gzip
import io
from pathlib import Path

import pytest
from PIL import Image

from tests.pictures import GLIDER
from tui_life import Pattern, Rule, World, dumps, load, save
from tui_life.formats import WouldLose, install_rule

RLE = "x = 3, y = 3\nbo$2bo$3o!\n"
DECAY = "@RULE Decay\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,1,0,0,0,2\n"
SAVED_SEARCH = next((Path(__file__).parents[1] / "analysis/search/samples").glob("*.json")).read_bytes()


def an_image():
    image = Image.new("1", (5, 5), 1)
    image.putpixel((2, 2), 0)
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def put(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def lost_by(pattern, path, format=None):
    """What the refusal names. The file must be as it was, and `force` must replace it."""
    before = path.read_bytes()
    with pytest.raises(WouldLose) as refused:
        save(pattern, path, format)
    assert path.read_bytes() == before
    save(pattern, path, format, force=True)
    assert path.read_bytes() != before
    return refused.value.left_out


NO_PLAIN_PATTERNS = {
    "prose": "Dear Ada,\nthe meeting is on Tuesday.\n",
    "prose around a pattern": f"My notes\nThis one moves.\n{RLE}Try it with a block.\n",
    "prose around a picture": "My notes\n.O.\n..O\nOOO\n",
    "spreadsheet": "name,mark\nAda,9\nBen,7\n",
    "spreadsheet of two numbers": "2021,14\n2022,17\n2023,12\n",
    "spreadsheet of ticks": "Mon,Tue,Wed\n1,0,1\n0,1,1\n1,1,0\n",
    "table of a run": "generation,population,x,y,width,height,rule\n0,5,0,0,3,3,B3/S23\n",
    "saved search": SAVED_SEARCH,
    "binary": bytes(range(256)),
    "image": an_image(),
    "JSON": '{"level": 3, "rle": "bo$2bo$3o!"}',
    "list": "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    "damaged RLE": "x = 3, y = 3\nbo$2b%o$3o!\n",
    "damaged gzip": gzip.compress(RLE.encode())[:-9],
    "unknown rule": "x = 1, y = 1, rule = NobodyHasIt\nA!\n",
    "comments alone": "# to do: buy milk\n",
}


@pytest.mark.parametrize("name", ["a.rle", "a.txt", "a.csv", "a"])
@pytest.mark.parametrize("held", NO_PLAIN_PATTERNS.values(), ids=NO_PLAIN_PATTERNS)
def test_what_is_not_just_a_pattern_is_kept(tmp_path, name, held):
    assert lost_by(GLIDER, put(tmp_path / name, held))


@pytest.mark.parametrize("name", ["a.rle", "a.mc.gz", "a.cells", "a.txt", "a.lif", "a.csv", "a"])
@pytest.mark.parametrize("first", [World(), World([(7, -4), (9, 5)], generation=3)])
def test_what_was_saved_is_replaced_by_another_pattern_and_by_its_own_future(tmp_path, name, first):
    save(Pattern(first, "First", ("A comment", "", "# and more")), path := tmp_path / name)
    save(GLIDER, path)
    opened = load(path)
    save(opened.with_world(opened.world.step(4) | {(9, 9)}), path)
    assert load(path).world.population == 6


@pytest.mark.parametrize(("rule", "name"), [("WireWorld", "a.rle"), ("B36/S23:T8,8", "a.csv"), ("B2/S", "a.csv")])
def test_a_pattern_under_one_rule_is_replaced_by_another_pattern_under_another(tmp_path, rule, name):
    last_state = Rule.parse(rule).states - 1
    save(World({(0, 0): last_state}, rule), path := tmp_path / name)
    save(GLIDER, path)
    assert load(path).world.population == 5


@pytest.mark.parametrize(
    ("name", "held", "lost"),
    [
        ("a.txt", "1 0\n2 1\n0 2\n1 2\n2 2\n", "a list of coordinates"),
        ("a.csv", "x,y\n101,50\n102,51\n100,52\n", "a list of coordinates"),
        ("a.txt", "#Life 1.06\n40 40\n41 40\n", "the positions of its cells"),
        ("a.cells", f"#CXRLE Pos=9,9 Gen=40\n{RLE}", "the positions of its cells"),
        ("a.lif", f"#CXRLE Pos=9,9 Gen=40\n{RLE}", "the number of its generation"),
        ("a.txt", "-#-\n--#\n###\n", "a picture in symbols of its own"),
        ("a.txt", ".....\n.....\n.OOO.\n.....\n", "a board of 5 x 4 cells"),
        ("a.csv", "0,0,0,0,0,0\n0,1,1,0,0,0\n0,0,0,0,0,0\n", "a board of 6 x 3 cells"),
        ("a.csv", "1,1,0,0\n1,1,0,0\n0,0,0,0\n0,0,0,0\n", "a board of 4 x 4 cells"),
    ],
)
def test_a_file_is_not_turned_into_less_by_what_opens_from_it(tmp_path, name, held, lost):
    path = put(tmp_path / name, held)
    assert lost_by(load(path), path) == lost


def test_a_board_is_saved_whole_on_a_grid_of_its_size(tmp_path):
    path = put(tmp_path / "a.csv", board := '"#RULE B3/S23:T6,3"\n0,0,0,0,0,0\n0,1,1,0,0,0\n0,0,0,0,0,0\n')
    save(load(path), path)
    assert path.read_text() == board


def test_text_around_a_pattern_may_become_its_comments(tmp_path):
    path = put(tmp_path / "a.rle", f"My notes\n{RLE}It moves.\n")
    save(load(path), path)
    assert load(path).comments == ("My notes", "It moves.")


@pytest.mark.parametrize(
    ("held", "rule", "lost"),
    [
        ("x = 3, y = 1, rule = LifeHistory\nADF!", "LifeHistory", "the marks of 2 cells"),
        ("x = 3, y = 1, rule = WireWorld\nABC!", "Life", "2 cells in states that B3/S23 lacks"),
        ("x = 3, y = 1, rule = /2/4\nABC!", "/2/3", "1 cell in states that /2/3 lacks"),
    ],
)
def test_the_states_of_a_file_do_not_go_when_its_pattern_is_saved_without_them(tmp_path, held, rule, lost):
    path = put(tmp_path / "a.rle", held)
    assert lost_by(load(path).with_world(World([(0, 0)], rule)), path) == lost


def test_a_pattern_whose_rule_is_in_a_folder_of_its_own_is_understood(tmp_path):
    (rules := tmp_path / "rules").mkdir()
    put(rules / "Decay.rule", DECAY)
    path = put(tmp_path / "a.rle", "x = 2, y = 1, rule = Decay\nAB!")
    save(pattern := load(path, [rules]), path)
    assert path.read_text() == dumps(pattern)


@pytest.mark.parametrize("force", [False, True])
def test_a_file_keeps_the_text_of_its_rule_even_if_that_is_installed_here(tmp_path, force):
    path = put(tmp_path / "a.rle", f"x = 2, y = 1, rule = Decay\nAB!\n{DECAY}")
    world = load(path).world
    installed = install_rule(world.rule)
    save(world, path, force=force)
    installed.unlink()
    assert load(path).world == world
