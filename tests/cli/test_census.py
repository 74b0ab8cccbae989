import json

import pytest

from tests.cli.shell import complaint, tui_life
from tests.pictures import GOSPER_GUN, picture
from tui_life.formats import dumps
from tui_life.library import own_folder


def counts(line, stdin=""):
    return {row["name"]: row["count"] for row in map(json.loads, tui_life(f"{line} --json", stdin).out.splitlines())}


def test_a_pattern_is_counted_at_its_end():
    ash = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "ship": 1, "loaf": 1}
    assert counts("census r-pentomino") == ash


def test_or_at_a_given_generation():
    assert counts("census r-pentomino -g 0") == {"still active": 1}


def test_a_gun_is_counted_with_what_stays_beside_it_and_without_its_stream():
    gun_and_blinker = dumps(GOSPER_GUN | picture("***").moved(0, 30), "rle")
    heading = tui_life("census -", gun_and_blinker).out.splitlines()[0]
    assert heading.startswith("never settles: a gun of period 30; what is proved to stay")
    assert counts("census -", gun_and_blinker) == {"Gosper glider gun": 1, "blinker": 1}


@pytest.mark.parametrize("line", ["", "glider --soups 5", "glider --seed 1", "--soups 5 -g 3", "--soups 1e30"])
def test_muddled_requests_are_refused(line):
    assert "soups" in complaint(f"census {line}")


def test_a_world_that_has_settled_has_nothing_still_active():
    glider_beside_blinker = "3o2$4bo$5bo$3b3o!"
    assert tui_life("census -", glider_beside_blinker).out.startswith("settles at generation 0")
    assert counts("census -", glider_beside_blinker) == {"blinker": 1, "glider": 1}


def test_a_pattern_in_the_users_folder_lends_its_name_to_a_census_and_a_search(monkeypatch):
    monkeypatch.setattr("tui_life.analysis.names.NAMES", {})
    own_folder().mkdir(parents=True)
    (own_folder() / "a.rle").write_text("#N Flasher\nx = 1, y = 3, rule = B3/S238\no$o$o!")
    assert counts("census - --rule B3/S238", "3o5$3o!") == {"Flasher": 2}
    assert "Flasher" in counts("census --soups 3 --rule B3/S238")
    assert counts("census - --rule B36/S23", "3o!") == {None: 1}
