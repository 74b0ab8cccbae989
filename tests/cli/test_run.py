import json
from unittest import mock

import pytest

from tests.cli.shell import complaint, tui_life
from tui_life import load, loads
from tui_life.engine import Run
from tui_life.storage.settings import SettingsFile


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def reports(line, stdin=""):
    status, out, _ = tui_life(f"run {line} --json", stdin)
    assert status == 0
    return [json.loads(report) for report in out.splitlines()]


@pytest.mark.parametrize(
    ("options", "generations"),
    [
        ("", [0]),
        ("-g 7", [7]),
        ("-g 7 --every 3", [0, 3, 6, 7]),
        ("-g 6 --every 3", [0, 3, 6]),
        ("-g 0 --every 3", [0]),
    ],
)
def test_which_generations_are_reported(options, generations):
    assert [report["generation"] for report in reports(f"glider {options}")] == generations


def test_generations_count_on_from_the_files_own():
    assert reports("- -g 2", "#CXRLE Gen=40\n3o!")[0]["generation"] == 42


def test_an_empty_world_has_no_bounds():
    assert reports("diehard -g 130") == [{"generation": 130, "population": 0, "bounds": None, "rule": "B3/S23"}]


def test_a_far_generation_is_exact():
    start, end = reports("glider -g 2^100 --every 2^100")
    assert end["bounds"]["x"] - start["bounds"]["x"] == 2**98


def test_an_apgcode_under_another_rule():
    assert reports("xs4_33 --rule seeds -g 1")[0] | {"bounds": 0} == {
        "generation": 1,
        "population": 8,
        "bounds": 0,
        "rule": "B2/S",
    }


def test_a_glider_on_a_small_torus_comes_round():
    frames = tui_life("run glider --rule Life:T6,6 -g 24 --every 1 --format text").out.strip().split("\n\n")
    pictures = [frame.splitlines()[1:] for frame in frames]
    assert len(pictures) == 25
    assert all([len(row) for row in rows] == [6] * 6 for rows in pictures)
    assert pictures.index(pictures[0], 1) == 24


def test_until_settled():
    assert [report["generation"] for report in reports("diehard --until-settled --every 100")] == [0, 100, 130]
    assert "never settles" in complaint("run gosper-glider-gun --until-settled")


def test_saving_prints_nothing_but_the_json_asked_for():
    assert tui_life("run glider -g 4 -o a.mc.gz") == (0, "", "")
    assert len(reports("a.mc.gz -g 4 --every 2 -o b.dat --format rle")) == 3
    assert (load("b.dat").name, load("b.dat").world.generation) == ("Glider", 8)


def test_a_dash_is_standard_output():
    assert loads(tui_life("run glider -o -").out).name == "Glider"


def test_marks_are_kept_and_are_not_saved_over_unless_forced(tmp_path):
    (path := tmp_path / "h.rle").write_text("x = 3, y = 1, rule = LifeHistory\nABF!")
    assert tui_life(f"run {path} -o {path}") == (0, "", "")
    assert "--force" in tui_life(f"run {path} --rule Life -o {path}").err
    assert path.read_text().endswith("rule = LifeHistory\nABF!\n")
    assert "left out: the marks of 2 cells" in tui_life(f"run {path} --rule Life -o {path} --force").err
    assert path.read_text().endswith("rule = B3/S23\no!\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gone.rle", "gone.rle: no such file"),
        ("glidr", "did you mean glider"),
        ("-", "standard input: is empty"),
        ("glider -g soon", "not a whole number"),
        ("glider -g 2^2000", "at most"),
        ("glider -g 4 --every 0", "at least 1"),
        ("glider --every 2", "needs -g"),
        ("glider -g 4 --every 2 -o a.rle", "holds one generation"),
        ("glider --json --format mc", "cannot share"),
        ("glider --format png", "choose from rle"),
        (".", "is a directory"),
        ("r-pentomino --until-settled -g 1102", "no end was found within 1,102 generations"),
        ("glider --rule Life:P9999,9999 --until-settled -g 500", "no end was found within 500 generations"),
        ("glider --rule B3/S29", "B3/S29"),
        ("glider --rule Life:T2,2", "does not fit"),
        ("glider --rule HighLife --format cells", "cannot hold the rule"),
        ("glider --memory 1M", "at least 64 MB"),
        ("glider --memory lots", "such as 500M"),
        # These would take for ever if they were only found out at the end.
        ("r-pentomino --rule Seeds -g 1e9 -o gone/a.rle", "folder does not exist"),
        ("r-pentomino --rule Seeds -g 1e9 -o a.cells", "cannot hold the rule"),
    ],
)
def test_a_mistake_gets_one_line(line, cause):
    assert cause in complaint(f"run {line}")


def test_escape_sequences_stay_text():
    assert "\x1b" not in tui_life("run -", "#N \x1b[2J\n#C \x1b[31m\no!").out
    assert "\x1b" not in complaint("run \x1b[2J.rle") + complaint("run glider --\x1b[2J")


def test_running_out_of_memory_names_the_option():
    with mock.patch.object(Run, "work", side_effect=MemoryError):
        assert "out of memory; --memory" in complaint("run glider -g 4")


@pytest.mark.parametrize(("name", "end"), [("r-pentomino", 1103), ("glider", 0), ("pulsar", 0)])
def test_an_end_that_comes_just_at_the_limit_is_found(name, end):
    assert reports(f"{name} --until-settled -g {end}")[0]["generation"] == end


def test_a_file_is_not_replaced_by_its_first_pattern_unless_forced(tmp_path):
    held = "My finds\n[code]3o![/code]\n[code]2o$2o![/code]"
    (path := tmp_path / "finds.txt").write_text(held)
    status, _, err = tui_life(f"run {path} -o {path}")
    assert (status, path.read_text()) == (1, held)
    assert "left out: 1 more pattern and 1 line of other text" in err
    assert "--force" in err
    assert tui_life(f"run {path} -o {path} --force").status == 0
    assert path.read_text() == "!Name:\nOOO\n"


def test_the_user_hears_when_golly_could_not_open_the_file(tmp_path):
    assert "Golly cannot open" in tui_life(f"run glider --rule B0/S2 -o {tmp_path}/a.mc").err
    assert tui_life(f"run glider --rule B0/S2 -o {tmp_path}/a.rle").err == ""


def test_a_collection_in_the_settings_gives_names(tmp_path):
    (tmp_path / "my-row.rle").write_text("7o!")
    SettingsFile().write(collections=[tmp_path])
    assert '"population": 7' in tui_life("run my-row --json").out
    assert tui_life("list --all my row").out.startswith("my-row ")


def test_every_generation_can_be_printed_as_rle():
    frames = tui_life("run blinker -g 2 --every 1").out.split("!")[:-1]
    assert len(frames) == 3 and all("x = " in frame for frame in frames)
