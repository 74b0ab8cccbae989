import pytest

from tests.pictures import GLIDER, picture
from tui_life.engine import World

GLIDER_RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
BLOCK = World({(-9, -9), (-8, -9), (-9, -8), (-8, -8)})


async def test_a_pasted_pattern_is_a_ghost_until_it_is_dropped_and_can_be_stamped_again(start):
    user = await start()
    await user.paste(f"Look at this:\n[code]\n{GLIDER_RLE}\n[/code]")
    assert user.cells == set() and user.shown_at((0, -1)) == "▓▓"
    await user.press("enter", *"lllll", "enter", "escape")
    assert user.world == GLIDER.moved(-1, -1) | GLIDER.moved(4, -1)
    await user.press("u")
    assert user.world == GLIDER.moved(-1, -1)


async def test_escape_drops_nothing(start):
    user = await start()
    await user.paste(GLIDER_RLE)
    await user.press("escape")
    assert user.cells == set() and "▓" not in user.screen


async def test_the_ghost_is_turned_and_advanced_without_touching_the_world(start):
    user = await start()
    await user.paste(GLIDER_RLE)
    await user.press("|", *["space"] * 4, "enter")
    assert user.world == picture(".*.\n*..\n***").moved(-2, 0)
    assert user.world.generation == 0


@pytest.mark.parametrize(("presses", "drawing"), [(0, "***"), (1, "*.*"), (2, ".**")])
async def test_paste_modes(start, presses, drawing):
    user = await start(picture("**."))
    await user.paste("x = 3, y = 1\nobo!")
    await user.press(*"M" * presses, "enter")
    assert user.world == picture(drawing)


async def test_an_empty_world_takes_the_pattern_s_rule_and_another_keeps_its_own(start):
    highlife = GLIDER_RLE.replace("B3/", "B36/")
    user = await start(BLOCK)
    await user.paste(highlife)
    assert user.message == "This pattern is for HighLife, but the world runs Life"
    await user.press("enter", "n")
    assert str(user.world.rule) == "B3/S23"
    await user.paste(highlife)
    await user.press("enter")
    assert str(user.world.rule) == "B36/S23"
    await user.press("u")
    assert str(user.world.rule) == "B3/S23"


async def test_text_that_is_no_pattern_changes_nothing_and_is_not_run_as_keys(start):
    user = await start(GLIDER)
    await user.paste("next quixotic [bold]words[/nope] \x1b[2J")
    assert user.world == GLIDER and user.app.is_running and user.explorer.editor.piece is None
    assert user.message.startswith("paste") and "\x1b" not in user.screen


async def test_a_piece_is_cut_off_at_the_edge_of_a_grid_and_says_so(start):
    user = await start(World({(0, 0)}, "B3/S23:P4,4"))
    await user.paste("x = 3, y = 1\n3o!")
    await user.press("l", "j", "enter")
    assert user.cells == {(0, 0), (0, 1), (1, 1)}
    assert user.message == "Dropped, but for 1 cell outside the grid"


async def test_a_moved_selection_stays_in_the_world_until_it_is_dropped(start):
    user = await start(GLIDER)
    await user.press("a", "V", "l", "l")
    assert user.world == GLIDER
    await user.press("enter")
    assert user.world == GLIDER.moved(2, 0) and user.explorer.editor.piece is None
    await user.press("u")
    assert user.world == GLIDER


async def test_a_glider_is_shifted_by_a_phase_in_place(start):
    user = await start(GLIDER)
    await user.press("a", "V", "space", "enter")
    assert user.world == GLIDER.step() and user.world.generation == 0


async def test_a_piece_larger_than_the_view_is_brought_into_it(start):
    user = await start(BLOCK)
    await user.paste("x = 1000, y = 1\no998bo!")
    await user.press("enter")
    assert user.view.shows(user.world.bounds) and user.world.population == 6


@pytest.mark.parametrize("text", ["x = 3, y = 3\nbo$2bo$3o!", "bo$2bo$3o!", ".O.\n..O\nOOO", "xq4_153"])
async def test_a_paste_that_names_no_rule_leaves_the_world_s_rule_alone(start, text):
    user = await start(World((), "B36/S23:T20,20"))
    await user.paste(text)
    assert "rule" not in user.message and "HighLife" not in user.message
    await user.press("enter")
    assert (str(user.world.rule), user.world.population) == ("B36/S23:T20,20", 5)


async def test_the_rows_that_come_with_a_piece_do_not_cover_a_pattern_that_fills_the_view(start):
    user = await start(World({(0, y) for y in range(-10, 8)}))
    with user.pane.changing():
        user.explorer.camera.centre((0, 0))
    assert user.at(0, -10)[1] == 1
    await user.paste("3o!")
    assert user.shown_at((0, -10)) == "██"


async def test_a_piece_whose_states_would_be_lost_is_offered_a_tab(start):
    user = await start("glider")
    await user.paste("x = 2, y = 1, rule = LifeHistory\nCD!")
    assert "in a new tab (T)" in user.message
