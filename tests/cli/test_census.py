import json

import pytest

from tests.cli.shell import complaint, tui_life
from tui_life.library import own_folder


def counts(line, stdin=""):
    return {row["name"]: row["count"] for row in map(json.loads, tui_life(f"{line} --json", stdin).out.splitlines())}


def test_a_pattern_is_counted_at_its_end():
    ash = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "ship": 1, "loaf": 1}
    assert counts("census r-pentomino") == ash


def test_or_at_a_given_generation():
    assert counts("census r-pentomino -g 0") == {"still active": 1}


def test_a_gun_says_that_it_has_no_end():
    assert tui_life("census gosper-glider-gun").out.startswith("never settles: a gun of period 30; counted at")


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
