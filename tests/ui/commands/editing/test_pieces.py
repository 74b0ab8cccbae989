from tests.pictures import GLIDER, R_PENTOMINO
from tui_life import Rect, World
from tui_life.ui.opening import Request

BLOCK = World({(0, 0), (1, 0), (0, 1), (1, 1)})


async def test_three_keys_move_a_glider_back_one_tick(start):
    user = await start(GLIDER.step() | BLOCK.moved(12, 0))
    await user.press("G", *"1,2", "enter", "O", "b", "enter")
    assert user.world == GLIDER | BLOCK.moved(12, 0) and user.explorer.editor.selection is None


async def test_a_piece_in_hand_leaves_its_place_empty_and_shows_its_offset_and_phase(start):
    user = await start(GLIDER)
    await user.press("O", *"l" * 6, "k", "space", "space")
    assert user.shown_at((0, 2)) == "· " and "moved (6, -1) · phase 2" in user.screen
    await user.press("escape")
    assert user.world == GLIDER and user.shown_at((0, 2)) == "██"


async def test_a_piece_advances_by_the_step_size_or_by_any_number(start):
    user = await start(GLIDER)
    await user.press(",", *"30", "enter", "O", "tab", "g", *"-4*10+2", "enter", "enter")
    assert user.world == GLIDER.moved(-2, -2)


async def test_what_does_not_repeat_goes_back_only_as_far_as_it_was_advanced(start):
    user = await start(R_PENTOMINO)
    await user.press("a", "V", "space", "space", "b", "b", "b")
    assert user.explorer.editor.piece.cells == R_PENTOMINO and "Only what repeats" in user.message


async def test_all_but_the_selection_advances(start):
    user = await start(GLIDER | GLIDER.moved(10, 0))
    user.explorer.editor.select(Rect(0, 0, 3, 3))
    await user.press(":advance-outside")
    await user.command("advance-outside-by")
    await user.press("3", "enter")
    assert user.world == GLIDER | GLIDER.moved(11, 1) and user.world.generation == 0


async def test_a_selection_or_a_piece_is_shifted_by_any_distance(start):
    user = await start(GLIDER)
    await user.press("a", "^", *"1e6,-3", "enter")
    assert user.world == GLIDER.moved(10**6, -3) and user.explorer.selected == user.world
    await user.press("V", "^", *"-2 1", "enter", "enter")
    assert user.world == GLIDER.moved(10**6 - 2, -2)


async def test_and_keeps_only_what_lies_under_the_piece(start):
    user = await start(World({(x, 0) for x in range(-3, 4)}))
    await user.paste("x = 3, y = 1\nobo!")
    await user.press("M", "M", "M", "enter")
    assert sorted(x for x, _ in user.world) == [-3, -2, -1, 1, 2, 3]


async def test_any_step_size_is_played_and_kept_and_go_to_takes_sums(start):
    user = await start("gosper-glider-gun")
    await user.press(",", *"30", "enter", "enter")
    await user.watch(2)
    await user.press("enter", "g", *"+5*6", "enter")
    assert user.world.generation == 120 and "15 × 30 gen/s" in user.status
    user.app.save_and_close()
    assert (await start(Request())).explorer.time.player.step == 30


async def test_bookmarks_belong_to_their_world_and_outlast_a_restart(start):
    user = await start(GLIDER)
    await user.press("G", *"500 -7", "enter", '"', *"far end", "enter", ":origin", "n", "'")
    assert "no bookmarks" in user.message
    await user.press("u")
    user.app.save_and_close()
    user = await start(Request())
    await user.press("'", *"far", "enter")
    assert user.cursor == (500, -7)
    await user.command("forget-bookmark")
    await user.press("enter", "'")
    assert "no bookmarks" in user.message
