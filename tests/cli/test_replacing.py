"""Without --force, -o replaces only a file of its own kind that is fully understood."""

from pathlib import Path

import pytest
from PIL import Image

from tests.cli.shell import complaint, tui_life

TABLE = "run blinker -g 2 --every 1 --csv"
WRITERS = [
    ("run glider -g 4", "out.txt"),
    ("run glider -g 4", "out.csv"),
    ("run glider --format rle", "out.json"),
    ("soup --seed 1 --size 4x4", "out.rle"),
    ("text Hi", "out.cells"),
    ("find block xs4_33 --delete", "out.lif"),
    ("collide glider block --makes nothing", "out.rle"),
    (TABLE, "out.csv"),
    ("render glider --cell 2", "out.png"),
    ("render blinker --cell 2", "out.gif"),
]
OTHER_FILES = [
    b"Dear Ada,\nthe meeting is on Tuesday.\n",
    b"year,pupils\n2021,14\n2022,17\n",
    (Path(__file__).parents[1] / "analysis/search/samples/version-1.json").read_bytes(),
]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_is_kept(command, name):
    before = Path(name).read_bytes()
    said = complaint(f"{command} -o {name}")
    assert said.startswith(f"tui-life: {name}: holds ") and "--force" in said
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_prose_a_spreadsheet_and_a_saved_search_are_replaced_only_by_force(command, name):
    for content in OTHER_FILES:
        Path(name).write_bytes(content)
        assert_is_kept(command, name)
    assert tui_life(f"{command} -o {name} --force").status == 0
    assert Path(name).read_bytes() not in OTHER_FILES
    assert tui_life(f"{command} -o {name}").status == 0  # its own output


@pytest.mark.parametrize("name", ["photo.png", "film.gif"])
def test_a_picture_from_elsewhere_is_kept(name):
    Image.new("RGB", (8, 8), "teal").save(name)
    assert_is_kept("render blinker", name)


def test_a_table_and_a_pattern_do_not_replace_each_other():
    tui_life(f"{TABLE} -o table.csv")
    tui_life("run glider -o cells.csv")
    assert_is_kept("run glider", "table.csv")
    assert_is_kept(TABLE, "cells.csv")


@pytest.mark.parametrize(
    "edited",
    [
        lambda text: text.replace("rule\n", "rule,notes\n").replace("S23\n", "S23,mine\n"),
        lambda text: text.replace("S23\n", "S23,look at this\n", 1),
        lambda text: text + "total,9,,,,,B3/S23\n",
        lambda text: text + "My conclusion\n",
    ],
)
def test_a_table_that_somebody_has_added_to_is_kept(edited):
    Path("table.csv").write_text(edited(tui_life(TABLE).out))
    assert_is_kept(TABLE, "table.csv")


def test_the_table_of_a_run_under_another_rule_is_replaced():
    tui_life("run glider --rule /2/3:T9,9 -g 9 --every 1 --csv -o table.csv")
    assert tui_life(f"{TABLE} -o table.csv").status == 0
    assert Path("table.csv").read_text() == tui_life(TABLE).out
