import csv
import io

import pytest

from tests.cli.shell import complaint, tui_life
from tests.pictures import GLIDER
from tui_life.analysis.budget import Runner
from tui_life.cli.subcommands import identify
from tui_life.explorer.exports import run_table


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def columns(text, *names):
    return [tuple(row[name] for name in names) for row in csv.DictReader(io.StringIO(text))]


def test_a_run_has_a_column_for_each_state_and_a_row_when_all_is_dead():
    out = tui_life("run - --rule B2/S/C3:T9,9 -g 2 --every 1 --csv", "o!").out
    rule = "/2/3:T9,9"
    assert columns(out, "population", "state_1", "state_2", "rule")[::2] == [
        ("1", "1", "0", rule),
        ("0", "0", "0", rule),
    ]
    assert columns(out, "state_2")[1] == ("1",)


def test_a_folder_is_ranked_and_a_bad_file_stops_nothing(tmp_path):
    (tmp_path / "class/late").mkdir(parents=True)
    (tmp_path / "class/a.docx").write_text("Sorry, the dog ate it")
    (tmp_path / "class/.DS_Store").write_bytes(b"\0")
    for name, what in {"b": "blinker", "c": "diehard -g 100", "d": "diehard", "late/e": "diehard"}.items():
        tui_life(f"run {what} -o class/{name}.rle")
    status, out, err = tui_life("identify class --csv")
    assert columns(out, "rank", "pattern", "lifespan") == [
        ("1", "class/d.rle", "130"),
        ("1", "class/late/e.rle", "130"),
        ("3", "class/c.rle", "130"),
        ("", "class/b.rle", ""),
        ("", "class/a.docx", ""),
    ]
    assert columns(out, "kind")[-1] == ("unreadable",)
    assert (status, err) == (1, f"tui-life: {columns(out, 'error')[-1][0]}\n")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_a_name_stays_text_and_a_number_stays_a_number(name, tmp_path):
    (tmp_path / f"{name}.rle").write_text(f"#N {name}\n#O me;{name}\nx = 3, y = 3\n3o$o$bo!")
    out = tui_life("identify . --csv").out
    assert columns(out, "pattern", "title", "author", "dx") == [(f"'{name}.rle", f"'{name}", f"me;'{name}", "-1")]


def test_a_file_in_the_folder_is_not_taken_for_standard_input(tmp_path):
    (tmp_path / "-").write_text("3o!")
    assert columns(tui_life("identify . --csv").out, "name") == [("blinker",)]


def test_a_folder_does_not_hide_a_library_pattern(tmp_path):
    (tmp_path / "glider").mkdir()
    assert columns(tui_life("identify glider --csv").out, "name") == [("glider",)]
    assert "no files" in complaint("identify glider/")


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(identify, "MAX_FOLDER_FILES", 2)
    for name in "abc":
        (tmp_path / name).write_text("3o!")
    assert "more than 2 files" in complaint("identify . --csv")


def test_a_census_of_nothing_still_has_its_header():
    assert tui_life("census diehard --csv").out.splitlines() == [
        "name,count,apgcode,kind,period,description,generation"
    ]


def test_a_long_graph_is_exported_evenly_and_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr(run_table, "MAX_EXPORTED_ROWS", 4)
    run_table.TableExport(tmp_path / "a.csv", 11).write(GLIDER, Runner())
    assert columns((tmp_path / "a.csv").read_text(), "generation") == [("0",), ("4",), ("8",), ("11",)]


def test_options_that_clash_are_refused():
    assert "not allowed" in complaint("run glider --csv --json")
    assert "add --csv" in complaint("run glider -g 2 --every 1 -o a.csv")


def test_the_table_of_a_run_is_saved_but_not_over_a_pattern(tmp_path):
    line = "run r-pentomino -g 3 --every 1 --csv"
    for _ in range(2):
        assert tui_life(f"{line} -o a.csv") == (0, "", "")
    assert (tmp_path / "a.csv").read_text() == tui_life(line).out
    tui_life("run glider -o b.csv")
    assert "--force" in complaint(f"{line} -o b.csv")
    assert "glider" in tui_life("identify b.csv").out


def test_what_the_reader_noted_is_in_the_row(tmp_path):
    (tmp_path / "a.rle").write_text("x = 3, y = 1\n3o!\nx = 2, y = 1\n2o!")
    _, out, err = tui_life("identify a.rle --csv")
    assert err == f"tui-life: a.rle: {columns(out, 'notes')[0][0]}\n"
