import errno
import threading
from pathlib import Path

import pytest

from tests.pictures import picture
from tui_life.engine import World
from tui_life.formats import Pattern, load
from tui_life.formats.files import writing
from tui_life.geometry import Rect
from tui_life.library import find, own_folder
from tui_life.storage.recent_files import recent_files

ROW = picture("***")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("patterns").mkdir()
    Path("patterns/row-of-three.rle").write_text("x = 3, y = 1\n3o!")
    Path("patterns/row-of-two.rle").write_text("x = 2, y = 1\n2o!")
    return tmp_path


async def test_tab_completes_a_path_and_enter_opens_it(start, folder):
    user = await start()
    await user.press("o", "p", "tab", "tab")
    assert "patterns/row-of-t " in user.screen
    await user.press("h", "tab", "enter")
    assert user.world == ROW
    assert recent_files() == [folder / "patterns/row-of-three.rle"]


@pytest.mark.parametrize("text", ["x = 3, y = 1, rule = B3/S23\r3o!\r", "3o!", "!Name: Row\nOOO\n"])
async def test_a_pattern_that_is_pasted_into_the_open_box_is_opened(start, text):
    user = await start(picture("**"))
    await user.press("o")
    await user.paste(text)
    assert (user.world, user.explorer.document.path, "Enter open" in user.screen) == (ROW, None, False)
    assert not user.explorer.session.history.only_viewed
    await user.press("u")
    assert user.world == picture("**")


async def test_a_pasted_path_goes_into_the_box_and_pasted_prose_changes_nothing(start):
    user = await start()
    await user.press("o")
    await user.paste("patterns/row-of-three.rle\n")
    await user.press("enter", "o")
    await user.paste("Dear all,\nno pattern today.")
    assert (user.world, user.message.startswith("paste")) == (ROW, True)


async def test_a_file_is_reached_by_mouse_alone(start):
    user = await start()
    await user.command("open")
    for row in (" patterns/  ", "row-of-three"):
        await user.click_on(row)
        await user.click_on("Enter open")
    assert user.world == ROW


async def test_a_recent_file_is_the_first_row(start):
    await start("patterns/row-of-three.rle")
    user = await start()
    await user.press("o", "down", "enter")
    assert user.world == ROW


async def test_a_dropped_path_opens_though_it_is_in_quotes(start, folder):
    user = await start()
    await user.press("o")
    await user.paste(f"'{folder}/patterns/row-of-three.rle' ")
    await user.press("enter")
    assert user.world == ROW


@pytest.mark.parametrize("name", ["gone.rle", "gone/gone.rle", "~nobody-at-all/gone.rle", "g" * 300])
async def test_a_missing_file_keeps_the_picker_open_with_the_cause(start, name):
    user = await start(ROW)
    await user.press("o")
    await user.paste(name)
    await user.press("enter")
    assert "no such file" in " ".join(user.screen.replace("│", "").split())
    assert not user.app.main.is_active


async def test_a_broken_file_gives_one_line_and_leaves_the_world(start):
    Path("bad.rle").write_text("#C fine\nx = 3, y = 1, rule = B3/S29\n3o!")
    user = await start(ROW)
    await user.press("o", *"bad.rle", "enter")
    assert "bad.rle, line 2" in user.message
    assert "\n" not in user.message
    assert (user.world, recent_files()) == (ROW, [])


async def test_a_file_with_an_awkward_name_is_shown_as_text_and_opens(start):
    Path("[bold]\x1b[2J\udcff.rle").write_text("3o!")
    user = await start()
    await user.press("o", *"bold", "tab", "down")
    assert "› [bold]" in user.screen
    assert "\x1b" not in user.screen
    await user.press("enter")
    assert user.world == ROW


async def test_saving_keeps_name_rule_place_and_generation_and_adds_the_ending(start, folder):
    pattern = Pattern(World(ROW.moved(-7, 9), "B36/S23"), "Mine", ("A comment",))
    user = await start(pattern)
    await user.press("space", "w", *"new", "enter")
    saved = load("new.rle")
    assert saved == Pattern(pattern.world.step(), "Mine", ("A comment",))
    assert saved.world.generation == 1
    assert user.message.startswith("Saved generation 1 to ")
    assert user.explorer.document.path == folder / "new.rle"


async def test_the_offered_name_never_leads_out_of_the_folder(start):
    user = await start(Pattern(ROW, "../../Kok's [b] /etc"))
    await user.press("w", "enter")
    assert load("koks-b-etc.rle").world == ROW


async def test_a_typed_name_goes_along_into_the_users_own_folder(start):
    user = await start(ROW)
    await user.press("w", *"mine", "down", "enter", "enter")
    assert load(own_folder() / "mine.rle").world == ROW


async def test_ctrl_s_asks_for_a_name_once_and_then_just_saves(start):
    user = await start(ROW.moved(5, 5))
    await user.press("ctrl+s", *"new.cells", "enter", "x", "ctrl+s")
    assert load("new.cells").world.population == user.world.population != 3
    assert user.app.main.is_active


async def test_another_file_is_replaced_only_after_a_yes(start):
    user = await start("patterns/row-of-three.rle")
    await user.press("w", *"row-of-two", "enter")
    assert "row-of-two.rle already exists" in user.screen
    await user.press("enter")
    assert "Save as" in user.screen
    assert load("patterns/row-of-two.rle").world == picture("**")
    await user.press("escape", "w", *"row-of-two", "enter", "y")
    assert load("patterns/row-of-two.rle").world == ROW


async def test_the_opened_file_is_not_replaced_unasked_once_something_else_has_changed_it(start):
    user = await start("patterns/row-of-three.rle")
    Path("patterns/row-of-three.rle").write_text("4o!")
    await user.press("ctrl+s")
    assert "has changed" in user.screen
    await user.press("escape")
    assert Path("patterns/row-of-three.rle").read_text() == "4o!"


async def test_a_history_file_is_saved_with_its_marks_and_walls(start):
    Path("marked.rle").write_text("x = 5, y = 1, rule = LifeHistory\n3ADF!")
    user = await start("marked.rle")
    await user.press("ctrl+s")
    assert "Saved" in user.message and Path("marked.rle").read_text().endswith("rule = LifeHistory\n3ADF!\n")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.cells", "cannot hold the rule B36/S23"),
        ("a.doc", "names no format"),
        ("gone/a", "folder does not exist"),
        ("gone/", "gone"),
    ],
)
async def test_a_name_that_will_not_do_keeps_the_picker_open_with_the_cause(start, name, cause):
    user = await start(World(ROW, "B36/S23"))
    await user.press("w", *name, "enter")
    assert cause in user.screen
    assert not user.app.main.is_active


async def test_a_full_disk_gives_one_line_and_the_work_stays_unsaved(start, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(writing, "write_atomically", full)
    user = await start()
    await user.press("x", "w", "enter")
    assert "untitled.rle: no space left on device" in user.message
    assert user.explorer.unsaved


async def test_only_the_selection_is_saved_and_the_document_keeps_its_own_file(start):
    user = await start("patterns/row-of-three.rle")
    user.explorer.editor.select(Rect(1, 0, 5, 5))
    await user.press("W", "enter")
    assert load("patterns/selection.rle").world == picture(".**")
    assert user.explorer.document.path.name == "row-of-three.rle"
    await user.press("W", *"row-of-three", "enter")
    assert "already exists" in user.screen


async def test_a_library_pattern_keeps_its_credit_until_it_is_edited(start):
    user = await start("glider")
    await user.press("w", "enter")
    assert load("glider.rle") == find("glider")
    await user.press("x", "w", *"mine", "enter")
    assert load("mine.rle") == Pattern(user.world, comments=("Edited from: Glider",))


async def test_the_comments_can_be_read_to_the_end_as_plain_text(start):
    comments = ("[/nope] [bold]x", *(f"line {number}" for number in range(60)), "word " * 40 + "last")
    user = await start(Pattern(ROW, "[red]Name", comments, "An author"))
    await user.press("#")
    assert all(text in user.screen for text in ("[red]Name", "An author", "[/nope] [bold]x"))
    await user.press("end")
    assert "word last" in user.screen
    await user.press("escape")
    assert user.app.main.is_active


@pytest.mark.parametrize("key", ["escape", "i"])
async def test_a_slow_save_is_seen_through_and_its_outcome_told_whatever_is_pressed(start, monkeypatch, key):
    release = threading.Event()

    def slow_and_full(path, data):
        release.wait(60)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(writing, "write_atomically", slow_and_full)
    user = await start("glider")
    await user.press("w", "enter", key, work=False)
    while user.pane.progress.stoppable:
        await user.settle(work=False)
    assert user.pane.progress.title == "Saving generation 0 to glider.rle"
    release.set()
    await user.settle()
    assert "glider.rle: no space left on device" in user.message


async def test_a_note_on_how_a_file_was_read_begins_with_a_capital(start, tmp_path):
    (path := tmp_path / "pairs.csv").write_text("10,20\n11,20\n12,20\n")
    user = await start()
    await user.press("o")
    await user.paste(str(path))
    await user.press("enter")
    assert user.message.startswith("Each pair was read as x, y")


async def test_a_folder_that_is_typed_is_entered(start):
    user = await start()
    await user.press("o", *"patterns", "enter", *"row-of-three.rle", "enter")
    assert user.world.population == 3
