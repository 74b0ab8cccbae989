import json
import subprocess
import sys
import time

import pytest

from tests.cli.shell import complaint, tui_life
from tui_life.analysis.search.batches import BatchRunner
from tui_life.analysis.search.proof import Prover
from tui_life.analysis.search.series import Series
from tui_life.cli.messages import Progress
from tui_life.errors import UserError


@pytest.mark.parametrize(
    ("which", "option"), [("--seed 4", "--size 16 --density 0.5 --seed"), ("--catagolue k_x", "--catagolue")]
)
def test_the_soup_named_for_an_object_reproduces_it(which, option):
    status, out, err = tui_life(f"census --soups 20 {which} --symmetry d2_+1 --json")
    rarest = json.loads(out.splitlines()[-1])
    soup = tui_life(f"soup {option} {rarest['soup']} --symmetry D2_+1").out
    assert rarest["apgcode"] in tui_life("census -", soup).out
    assert (status, json.loads(err)["soups"], len(json.loads(err)["longest"])) == (0, 20, 10)


def test_with_no_count_it_runs_until_ctrl_c_and_then_prints_and_saves(monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "update", interrupt)
    status, out, _ = tui_life(f"census --save {tmp_path}/s --jobs 1")
    saved = json.loads((tmp_path / "s").read_text())["soups"]
    assert (status, saved > 0, out.startswith(f"{saved} soups left"), "xs4_33" in out) == (130, True, True, True)


def test_a_killed_search_goes_on_with_no_soup_lost_or_counted_twice(tmp_path):
    path = tmp_path / "search.json"
    hasty = (
        "import tui_life.analysis.search.saved_search as s, tui_life.cli as c; s._SECONDS_BETWEEN_SAVES = 0; c.main()"
    )
    with subprocess.Popen([sys.executable, "-c", hasty, "census", "--jobs", "1", "--save", path]) as search:
        while search.poll() is None and not (path.exists() and json.loads(path.read_text())["soups"]):
            time.sleep(0.02)
        search.kill()
    total = json.loads(path.read_text())["soups"] + 100
    resumed = tui_life(f"census --soups {total} --jobs 1 --save {path}")
    assert "holds the first" in resumed.err
    assert resumed.out == tui_life(f"census --soups {total} --jobs 1").out


def test_every_row_says_what_it_is(monkeypatch):
    monkeypatch.setattr("tui_life.analysis.names.NAMES", {})
    out = tui_life("census --soups 5 --rule B3/S238").out
    assert ("c/4 diagonal spaceship" in out, "period-2 oscillator" in out, "4-cell still life" in out) == (True,) * 3


def test_rare_finds_are_announced():
    assert "rare: pulsar, period-3 oscillator" in tui_life("census --soups 256 --seed 1").err


def test_a_seed_like_catagolues_is_pointed_to_the_option():
    assert "--catagolue" in complaint("census --soups 5 --seed k_abcdef")
    status, out, err = tui_life("soup --seed k_abcdef12")
    assert (status, "--seed k_abcdef12" in out, "--catagolue k_abcdef12" in err) == (0, True, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("census --soups 5 --seed 1 --catagolue k_a", "either"),
        ("census --soups 5 --catagolue k_a --symmetry D8", "D8_1"),
        ("census --soups 5 --symmetry D9", "is not a symmetry"),
        ("census --soups 5 --cluster there --jobs 2", "--jobs"),
        ("census --soups 5 --rule W110", "one-dimensional"),
        ("census --soups 5 --save .", "not a file"),
        ("census glider --symmetry C1", "goes with --soups"),
        ("soup --catagolue k_a --size 20", "takes no"),
        ("soup --symmetry C2_1 --size 20", "16x16"),
    ],
)
def test_muddled_requests_are_refused(line, words):
    assert words in complaint(line)


def test_a_few_soups_need_no_dask():
    line = ["census", "--soups", "2", "--rule", "B/S4"]
    program = f"import sys, tui_life.cli as c; c.main({line}); sys.exit('distributed' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], stdout=subprocess.DEVNULL, check=False).returncode == 0


def test_a_saved_search_goes_on_without_its_options_being_given_again(tmp_path):
    options = "--seed 3 --symmetry D2_+1 --rule HighLife"
    tui_life(f"census --soups 1 {options} --save {tmp_path}/s")
    out = tui_life(f"census --soups 2 --save {tmp_path}/s").out
    assert out == tui_life(f"census --soups 2 {options}").out
    assert out.endswith("To see an object: tui-life APGCODE --rule B36/S23\n")
    assert "holds another search" in complaint(f"census --soups 2 --seed 4 --save {tmp_path}/s")


def test_it_says_how_soups_that_made_a_puffer_were_counted_now_and_by_an_earlier_release(tmp_path):
    search = f"census --rule B368/S245 --save {tmp_path / 'search.json'} --soups"
    assert "1 soup made a gun or puffer: what is proved to stay" in tui_life(f"{search} 6").out
    content = json.loads((tmp_path / "search.json").read_text())
    del content["partly_counted"]  # which earlier releases did not write
    (tmp_path / "search.json").write_text(json.dumps(content))
    for soups in (7, 8):
        assert "1 soup made a gun or puffer under an earlier release" in tui_life(f"{search} {soups}").out
    assert "1 soup made a gun or puffer under an earlier release" in tui_life(f"{search} 8 --csv").err
    summary = json.loads(tui_life(f"{search} 8 --json").err)
    assert (summary["soups"], summary["growing"], summary["partly_counted"]) == (8, 1, 1)


def test_a_second_search_on_a_file_is_refused_until_the_first_has_ended_even_by_a_kill(tmp_path):
    path, link = tmp_path / "mine.json", tmp_path / "link.json"
    link.symlink_to(path)
    command = [sys.executable, "-m", "tui_life", "census", "--soups", "-j", "1", "--save", path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as first:
        try:
            while not path.exists():
                assert first.poll() is None
                time.sleep(0.02)
            for name in (path, link):
                assert f"{name} is in use by another search" in complaint(f"census --soups 1 --save {name}")
        finally:
            first.kill()
    assert tui_life(f"census --soups 1 --save {path}").status == 0
    assert sorted(tmp_path.glob("*.json*")) == [link, path]


def test_a_search_makes_no_folder_for_its_file(tmp_path):
    assert "cannot be written" in complaint(f"census --soups 1 --save {tmp_path}/gone/mine.json")
    assert not list(tmp_path.iterdir())


def give_up_on(numbers, monkeypatch):
    """Makes the proof fail for these soups of the usual series."""
    hopeless = [Series().world(number) for number in numbers]
    left_by = Prover.left_by

    def unless_hopeless(prover, soup, to_beat):
        return None if soup in hopeless else left_by(prover, soup, to_beat)

    monkeypatch.setattr(Prover, "left_by", unless_hopeless)


def test_a_soup_that_does_not_settle_is_named_and_not_counted(monkeypatch):
    of_the_first = tui_life("census --soups 1 --csv").out
    give_up_on([1], monkeypatch)
    status, out, err = tui_life("census --soups 2")
    assert (status, err) == (0, "")
    assert "\n1 did not settle and is not counted; the first is soup 1\n" in out
    note = "tui-life: 1 of 2 soups did not settle and is not counted\n"
    assert tui_life("census --soups 2 --csv") == (0, of_the_first, note)


def test_the_summary_counts_the_unsettled_soups_only_if_it_does_not_list_them_all(monkeypatch):
    give_up_on(range(5), monkeypatch)
    summary = json.loads(tui_life("census --soups 5 --json").err)
    assert summary == {"soups": 5, "longest": [], "unsettled": [0, 1, 2, 3, 4]}
    monkeypatch.setattr("tui_life.analysis.search.results.UNSETTLED_KEPT", 2)
    summary = json.loads(tui_life("census --soups 5 --json").err)
    assert summary == {"soups": 5, "longest": [], "unsettled": [0, 1], "unsettled_count": 5}


def test_it_says_once_that_a_search_of_endless_soups_is_slow(monkeypatch):
    give_up_on(range(12), monkeypatch)
    _, out, err = tui_life("census --soups 12")
    assert "\n12 did not settle and are not counted; the first is soup 0\n" in out
    assert err == "tui-life: 4 of the first 4 soups exploded or never ended, so this search is slow\n"


def test_a_search_that_is_cut_short_prints_and_saves_what_it_found_and_then_says_why(monkeypatch, tmp_path):
    run = BatchRunner.run

    def fail_after_the_first(runner, batch):
        if batch.numbers.start > 0:
            raise UserError("a worker has died")
        return run(runner, batch)

    monkeypatch.setattr(BatchRunner, "run", fail_after_the_first)
    status, out, err = tui_life(f"census --soups 12 --save {tmp_path}/s")
    assert (status, err) == (1, "tui-life: a worker has died\n")
    assert json.loads((tmp_path / "s").read_text())["soups"] == 4
    assert out == tui_life("census --soups 4").out


def test_a_search_that_fails_before_any_soup_prints_no_census():
    assert "exploding rule" in complaint("census --soups 2 --rule B2/S")
