"""No save replaces anything with less unless the user says so, and Enter never says so."""

import pytest

from tests.pictures import GLIDER
from tui_life import World, load, save

DOMINO = World({(0, 0), (1, 0)})
TWO_FINDS = "Tuesday\n[code]\nx = 3, y = 1\n3o!\n[/code]\nand a better one:\n[code]\nx = 2, y = 2\n2o$2o!\n[/code]\n"


@pytest.fixture
def file(tmp_path):
    save(DOMINO, tmp_path / "mine.rle")
    return tmp_path / "mine.rle"


async def test_a_drawing_that_has_run_is_not_replaced_by_its_future_by_default(start, file):
    user = await start(str(file))
    await user.press("space", "space", "ctrl+s")
    assert "replaces it with generation 2" in user.screen
    await user.press("enter", "enter")
    assert load(file).world == DOMINO and load(file.with_name("mine-gen-2.rle")).world.generation == 2


async def test_the_question_offers_the_start(start, file):
    user = await start(str(file))
    await user.press("j", "j", "x", "space", "ctrl+s", "s")
    assert load(file).world.population == 3 and "the start" in user.message and not user.explorer.unsaved


async def test_a_drawing_whose_file_now_holds_its_future_is_unsaved(start, file):
    user = await start(str(file))
    await user.press("space", "ctrl+s", "y")
    assert not load(file).world and user.explorer.unsaved and "mine*" in user.status


async def test_save_as_says_which_generation_it_writes_and_offers_the_start(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    user = await start(GLIDER)
    await user.press("space", "space", "space", "w")
    assert "● Generation 3  ◦ The start" in user.screen
    await user.click_on("The start")
    await user.press(*"a.rle", "enter", "w", "ctrl+r", "ctrl+r", *"b.rle", "enter")
    assert (load("a.rle").world, load("b.rle").world) == (GLIDER, GLIDER.step(3))


async def test_a_file_that_holds_more_than_its_first_pattern_says_so_and_is_kept(start, tmp_path):
    (file := tmp_path / "finds.txt").write_text(TWO_FINDS)
    user = await start(str(file))
    assert "more pattern" in user.message
    await user.press("ctrl+s")
    assert "also holds" in user.screen
    await user.press("enter", "enter")
    assert file.read_text() == TWO_FINDS and load(tmp_path / "finds-2.txt").world.population == 3


async def test_a_list_of_coordinates_is_kept_and_its_positions_are_saved_beside_it(start, tmp_path):
    (file := tmp_path / "cells.txt").write_text(listed := "100 50\n101 50\n102 50\n")
    user = await start(str(file))
    await user.press("ctrl+s")
    assert "holds a list of coordinates" in user.screen
    await user.press("enter", "enter")
    assert file.read_text() == listed and load(tmp_path / "cells.rle").world == load(file).world
