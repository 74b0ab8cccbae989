from pathlib import Path

import pytest

from tests.pictures import GLIDER, picture
from tui_life.formats import PatternError
from tui_life.library import find, own_folder, resolve, search
from tui_life.storage.recent_files import MAX_RECENT, recent_files, remember


def names(words):
    return [entry.name for entry in search(words)]


@pytest.mark.parametrize("typed", ["koks-galaxy", "Kok's galaxy", "KOKS_GALAXY", " koksgalaxy ", "Kok’s Galaxy"])
def test_a_name_is_found_in_any_case_or_spacing(typed):
    assert find(typed).name == "Kok's galaxy"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("glidr", "glider"), ("acron", "acorn"), ("gosper", "gosper-glider-gun"), ("pentadecathalon", "pentadecathlon")],
)
def test_a_mistyped_name_suggests_the_nearest(typed, meant):
    with pytest.raises(PatternError, match=f"did you mean {meant}( or|\\?)"):
        find(typed)


@pytest.mark.parametrize("typed", ["qqqqzzzz", "", "..."])
def test_a_name_like_no_other_points_to_the_list(typed):
    with pytest.raises(PatternError, match="tui-life list"):
        find(typed)


def test_a_file_comes_before_a_library_name_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("acorn").write_text("3o!")
    Path("glider").mkdir()
    assert resolve("acorn").world == picture("***")
    assert resolve("glider").world == GLIDER


def test_an_apgcode_resolves():
    assert resolve("xs4_33").world == picture("**\n**")


@pytest.mark.parametrize("typed", ["glider.rle", "nowhere/glider"])
def test_a_missing_file_is_not_taken_for_a_library_name(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PatternError, match=f"{typed}: no such file"):
        resolve(typed)


def test_the_users_own_patterns_answer_to_their_names():
    own_folder().mkdir(parents=True)
    (own_folder() / "mine.rle").write_text("#N Zigzag\n#C A wobbly thing.\nx = 3, y = 1\n3o!")
    assert find("mine").world == find("zigzag").world == picture("***")
    assert names("wobbly") == ["Zigzag"]


def test_search_puts_the_name_itself_first_then_names_then_descriptions():
    found = names("glider")
    assert found[0] == "Glider"
    assert found.index("Gosper glider gun") < found.index("Herschel")


def test_search_needs_every_word_in_any_order():
    assert names(["gun", "gosper"])[0] == "Gosper glider gun"
    assert "Glider" not in names("gun gosper")


def test_search_finds_speeds_periods_and_kinds():
    assert set(names("c/7")) == {"Loafer", "Lobster", "Weekender", "Morley glider", "Day & Night small ship"}
    assert "Pentadecathlon" in names("period 15")
    assert {"Acorn", "Lidka"} <= set(names("methuselahs"))


def test_search_forgives_a_slip():
    assert names("coperhead")[0] == "Copperhead"
    assert names("qqqqzzzz") == []


def test_recent_files_are_listed_latest_first_once_each_while_they_exist(tmp_path):
    files = [tmp_path / f"{number}.rle" for number in range(MAX_RECENT + 2)]
    for file in files:
        file.touch()
        remember(file)
    remember(files[5])
    files[-1].unlink()
    assert recent_files() == [files[5], *(file for file in files[-2:1:-1] if file != files[5])]


def test_a_recent_list_that_cannot_be_written_is_no_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    remember(tmp_path / "file")
    assert recent_files() == []


@pytest.mark.parametrize("words", ["spaceship", "Spaceships"])
def test_the_name_of_a_kind_lists_that_kind_first(words):
    own_folder().mkdir(parents=True)
    (own_folder() / "spaceships.rle").write_text("3o!")
    found = names(words)
    assert found.index("Glider") < found.index("spaceships")


def test_every_name_on_a_shelf_of_the_app_is_found(tmp_path, monkeypatch):
    golly, added = tmp_path / "share/golly/Patterns", tmp_path / "added"
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path / "share"))
    for folder in (golly, added):
        folder.mkdir(parents=True)
    (golly / "long-row.rle").write_text("4o!")
    (added / "ship.png").write_text("a photograph")
    (added / "ship.cells").write_text("!Name: c/99 ship\nOOOOO")
    (added / "homework.csv").write_text("1,1,1,1,1,1")
    found = [resolve(name, [added]).world.population for name in ("Long row", "c/99 ship", "homework")]
    assert found == [4, 5, 6]
