import pytest

from tests.pictures import GLIDER
from tui_life.formats import PatternError, save
from tui_life.rules import Rule
from tui_life.ui import startup
from tui_life.ui.app import LifeApp
from tui_life.ui.opening import Request


async def test_the_first_run_opens_on_the_gun_running_with_a_hint(start):
    user = await start(Request())
    await user.watch(29)
    assert "Gosper glider gun  Gen 30  Pop 41" in user.status
    assert "? help" in user.screen and "Learn" in user.screen


async def test_the_next_run_resumes_paused_with_start_rule_generation_and_view(start):
    first = await start(Request("glider", rule=Rule.parse("B36/S23:T40,40")))
    await first.press("h", "h", "h", "h", "x")
    drawn = first.world
    await first.press("g", *"50", "enter", "[", "L", "k", "+")
    first.app.save_and_close()

    second = await start(Request(), large_cells=True)
    await second.watch(2)
    assert (second.world, second.world.generation) == (first.world, 50)
    for user in (first, second):
        await user.finish_background_work()
    assert (second.view.cells, second.cursor, second.status) == (first.view.cells, first.cursor, first.status)
    await second.press("b")
    assert second.world == drawn.step(49)
    await second.press("r")
    assert second.world == drawn and second.explorer.unsaved


async def test_a_new_world_does_not_overwrite_the_autosave_of_a_drawing(start):
    user = await start()
    await user.press("x", "n", "l", "x")
    user.autosave.flush()
    assert [set(each.load().world) for each in user.autosave.earlier()] == [{(1, 0)}, {(0, 0)}]


async def test_a_file_opens_paused_and_piped_cells_count_as_unsaved_work(start, tmp_path):
    save(GLIDER, tmp_path / "mine.rle")
    user = await start(str(tmp_path / "mine.rle"))
    await user.watch(2)
    assert user.world == GLIDER and "mine" in user.status and not user.explorer.unsaved
    assert LifeApp(Request("-", piped=b"x = 3, y = 1\n3o!")).pane.explorer.unsaved


def test_a_broken_file_is_refused_with_its_line(tmp_path):
    (tmp_path / "broken.rle").write_text("#C fine\nx = 3, y = 3, rule = B3/S29\n3o!")
    with pytest.raises(PatternError, match=r"broken.rle, line 2: "):
        LifeApp(Request(str(tmp_path / "broken.rle")))


async def test_any_resize_down_to_one_character_and_back(start):
    user = await start(GLIDER, large_cells=True)
    before = user.screen
    for size in [(1, 1), (3, 4), (200, 2), (2, 60), (80, 24)]:
        await user.resize(*size)
        await user.press("?", "escape")
    await user.press("f")
    assert user.screen == before


async def test_a_drawing_outlives_a_run_a_stray_edit_and_quitting(start):
    first = await start()
    await first.press("x", "l", "x", "space", "x")
    first.app.save_and_close()
    second = await start(Request())
    await second.press("u", "u")
    assert second.cells == {(0, 0), (1, 0)}


async def test_the_first_cell_that_is_drawn_during_play_pauses_with_a_button_to_play_on(start):
    user = await start(Request())
    await user.click((70, 3))
    assert not user.explorer.time.player.playing and "Paused" in user.message
    await user.click_on("Enter Play")
    assert user.explorer.time.player.playing
    await user.click((60, 3))
    assert not user.message


async def test_comments_that_are_being_typed_outlive_quitting(start):
    first = await start(GLIDER)
    await first.press("ctrl+e", *"Mine")
    await first.quit_with("ctrl+q")
    first.app.save_and_close()
    assert "Mine" in (await start(Request())).status


@pytest.mark.parametrize(("is_compiled", "words"), [(True, "opening...\n"), (False, "the engine is compiled first\n")])
def test_a_slow_opening_says_why(monkeypatch, capsys, is_compiled, words):
    monkeypatch.setattr(startup.engine, "ready", lambda: is_compiled)
    startup._explain_wait()
    assert capsys.readouterr().err.endswith(words)
