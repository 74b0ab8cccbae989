from pathlib import Path

import pytest

from tui_life.formats import load
from tui_life.ui.opening import Request

SCRIPTED = """#N Glider
#C [[ X 30 Y 0 ZOOM 16 STOP 8 ]]
#C [[ LABEL 31 -3 16 "Finish [b]line" ]]
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
"""


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g.rle").write_text(SCRIPTED)


async def test_a_script_sets_the_view_the_stop_and_the_labels(start):
    user = await start("g.rle")
    assert (user.view.x, user.view.y) == (31, 1)
    assert "Finish [b]line" in user.screen
    await user.command("play")
    await user.watch(20)
    assert user.world.generation == 8
    await user.command("labels")
    assert "Finish" not in user.screen


async def test_a_label_goes_when_the_view_is_far_out(start):
    user = await start("g.rle")
    await user.press("[", "[")
    assert "Finish" not in user.screen


async def test_a_pasted_pattern_brings_its_labels_along(start):
    user = await start("g.rle")
    await user.press("n", "right", "right")
    await user.paste(SCRIPTED)
    await user.press("enter")
    corner = user.world.extent
    assert [label.cell for label in user.explorer.scene.labels] == [(corner.x + 31, corner.y - 3)]


async def test_words_are_edited_saved_and_undone(start):
    user = await start("g.rle")
    await user.press("ctrl+e", "s", "enter", "A", "enter", "ctrl+e")
    await user.paste(" \x1b[31mred")
    await user.press("escape")
    assert user.explorer.unsaved
    await user.press("u")
    assert (user.explorer.document.name, user.explorer.unsaved) == ("Glider", False)
    await user.command("redo")
    await user.press("ctrl+s")
    saved = load("g.rle")
    assert (saved.name, saved.author, user.explorer.unsaved) == ("Gliders", "A", False)
    assert saved.comments[0].endswith("red")
    assert "\x1b" not in Path("g.rle").read_text()


async def test_edited_words_and_their_labels_come_back_after_a_restart(start):
    user = await start("g.rle")
    await user.press("tab", "#", "e", "s", "escape")
    assert user.explorer.document.name == "Gliders"
    await user.quit_with("q")
    user = await start(Request())
    assert user.explorer.document.name == "Gliders"
    assert "Finish [b]line" in user.screen
    await user.press("u")
    assert user.explorer.document.name == "Glider"


async def test_words_are_autosaved_while_they_are_typed_and_are_still_one_undo_step(start):
    user = await start("glider")
    await user.press("ctrl+e")
    for letter in "ab":
        await user.press(letter)
        user.app.screen.hand_over_draft()
    user.autosave.flush()
    assert user.autosave.earlier()[0].load().name == "Gliderab"
    await user.press("escape", "ctrl+e", "c", "escape", "u")
    assert user.explorer.document.name == "Gliderab"
    await user.press("u")
    assert user.explorer.document.name == "Glider"
