import json

from tests.cli.shell import complaint, tui_life
from tui_life import load


def test_one_line_for_each_occurrence():
    status, out, err = tui_life("find block gosper-glider-gun")
    assert (status, len(out.splitlines()), err.strip()) == (0, 2, "")
    status, out, err = tui_life("find block gosper-glider-gun --json")
    left, right = sorted((json.loads(line) for line in out.splitlines()), key=lambda line: line["x"])
    assert (right["x"] - left["x"], right["y"] - left["y"], left["width"], err) == (34, -2, 2, "")


def test_a_count_and_nothing_found_are_no_errors():
    assert tui_life("find pond gosper-glider-gun --count") == (0, "0\n", "")
    assert "only the phase" in tui_life("find diehard glider")[2]


def test_replacing_and_deleting(tmp_path):
    assert tui_life(f"find block gosper-glider-gun --delete -o {tmp_path}/a.rle")[0] == 0
    assert load(tmp_path / "a.rle").world.population == 36 - 8
    assert tui_life(f"find blinker blinker --replace pond -o {tmp_path}/b.rle")[0] == 0
    assert load(tmp_path / "b.rle").world.population == 8
    assert "only with --replace" in complaint(f"find block block -o {tmp_path}/c.rle")


def test_too_many_to_list_can_still_be_counted(monkeypatch):
    monkeypatch.setattr("tui_life.analysis.finding.matches.MAX_OCCURRENCES_LISTED", 1)
    refusal = "tui-life: there are 2 occurrences; at most 1 are listed, but --count counts any number\n"
    assert complaint("find block gosper-glider-gun") == refusal
    assert tui_life("find block gosper-glider-gun --count") == (0, "2\n", "")
    assert tui_life("find block block").status == 0
