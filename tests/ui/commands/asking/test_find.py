import pytest

from tui_life import World
from tui_life.explorer.time.history import Change
from tui_life.geometry import Rect
from tui_life.library import own_folder
from tui_life.render.scene import FOUND

GLIDER = World([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
BLOCK = World([(0, 0), (1, 0), (0, 1), (1, 1)])
GLIDERS = GLIDER | GLIDER.step(1).turned().moved(12, 0)
WORLD = GLIDERS | BLOCK.moved(5, 6)


async def find(user, name):
    await user.press("ctrl+f", *name, "enter")


async def test_a_library_pattern_is_marked_visited_and_deleted_in_one_undo_step(start):
    user = await start(WORLD)
    await find(user, "glider")
    assert "Glider: 2 found" in user.screen
    (found,) = user.tinted(FOUND)
    assert set(found) >= set(GLIDERS)
    assert not found & BLOCK.moved(5, 6)
    visited = set()
    for key in ")(":
        await user.press(key)
        visited.add(user.cursor)
    assert len(visited) == 2
    assert visited < set(GLIDERS)
    await user.press("ctrl+r", "down", "enter")
    assert user.world == BLOCK.moved(5, 6)
    assert "Deleted 2 occurrences" in user.message
    await user.press("u")
    assert user.world == WORLD


async def test_by_mouse_the_selection_is_replaced_by_an_edited_copy_of_it(start, system_clipboard):
    user = await start(WORLD | [(5, 0)])
    editor = user.explorer.editor
    editor.select(Rect(0, 0, 6, 3))
    user.workspace.clipboard = editor.copy()
    editor.select(Rect(0, 0, 3, 3))
    for text in ("Ask", "Find…", "Replace", "The clipboard"):
        await user.click_on(text)
    assert user.world == WORLD | [(5, 0)]  # the lone cell of the second copy dies in the one generation
    assert "already" in user.message
    system_clipboard.text = "x = 2, y = 2\n2o$2o!"
    for text in ("Replace", "The clipboard"):
        await user.click_on(text)
    assert user.world.population == 13


async def test_the_search_keeps_up_with_the_world_until_esc_closes_it(start):
    user = await start(GLIDER)
    await find(user, "")  # the object at the cursor
    user.explorer.editor.edit(Change.EDIT, lambda world: world | GLIDER.moved(9, 0))
    await user.press("tab")
    await user.finish_background_work()
    assert "Glider: 2 found" in user.screen
    await user.press("escape")
    assert "found" not in user.screen
    await user.press(")")
    assert "* finds" in user.message


async def test_a_rule_that_lacks_the_states_of_the_piece_closes_the_search(start):
    user = await start(World({(0, 0): 3, (1, 0): 3}, "WireWorld"))
    await find(user, "")
    user.explorer.change_rule(GLIDER.rule)
    user.pane.changed()
    await user.finish_background_work()
    assert "The search is closed" in user.message


async def test_the_users_own_patterns_are_offered(start):
    own_folder().mkdir(parents=True)
    (own_folder() / "zz.rle").write_text("#N Zzquare\nx = 2, y = 2\n2o$2o!")
    user = await start(WORLD)
    await user.press("ctrl+f")
    await user.finish_background_work()
    await user.press(*"zzq", "enter")
    assert "Zzquare: 1 found" in user.screen


async def test_identify_takes_a_name_from_the_users_own_patterns(start, monkeypatch):
    monkeypatch.setattr("tui_life.explorer.reports.collection_names._SECONDS_TO_WAIT", 60)
    own_folder().mkdir(parents=True)
    (own_folder() / "a.rle").write_text("#N Twins\nx = 2, y = 7\n2o$2o4$2o$2o!")
    user = await start(BLOCK | BLOCK.moved(5, 0))
    await user.press("I")
    assert user.message.startswith("Twins is a still life")


@pytest.mark.parametrize("key", "Ce")
async def test_so_do_the_census_and_the_end_of_a_run(start, monkeypatch, key):
    monkeypatch.setattr("tui_life.analysis.names.NAMES", {})
    monkeypatch.setattr("tui_life.explorer.reports.collection_names._SECONDS_TO_WAIT", 60)
    own_folder().mkdir(parents=True)
    (own_folder() / "a.rle").write_text("#N Brick\nx = 2, y = 2\n2o$2o!")
    user = await start(BLOCK)
    await user.press("I", "escape")  # which waits for the collections to be read
    assert "Brick" not in user.screen
    await user.press(key)
    await user.finish_background_work()
    assert "Brick" in user.screen


async def test_a_visit_from_afar_zooms_in_on_the_occurrence(start):
    far = BLOCK.moved(100_000, 0)
    user = await start(GLIDER | far)
    await find(user, "block")
    await user.press(")")
    assert user.view.shows_single_cells and user.view.shows(far.bounds)
