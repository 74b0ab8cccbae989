import pytest

from tests.pictures import GLIDER
from tui_life.engine import World


@pytest.mark.parametrize(
    ("keys", "cell"),
    [(("left", "h"), (-2, 0)), (("right", "l"), (2, 0)), (("up", "k"), (0, -2)), (("down", "j"), (0, 2))],
)
async def test_arrows_and_hjkl_move_the_cursor(start, keys, cell):
    user = await start()
    await user.press(*keys)
    assert user.shown_at(cell) == "[]"
    assert str(cell) in user.status


async def test_the_view_follows_the_cursor_only_at_the_edge(start):
    user = await start()
    before = user.view
    await user.press(*"j" * 8)
    assert user.view == before
    await user.press(*"j" * 5)
    assert user.view == before.moved(0, 5) and user.shown_at((0, 13)) == "[]"


async def test_scrolling_carries_the_cursor_along(start):
    user = await start()
    for keys, centre in [
        (("L", "shift+right"), (10, 0)),
        (("J", "shift+down"), (10, 10)),
        (("H", "shift+left"), (0, 10)),
        (("K", "shift+up"), (0, 0)),
        (("pagedown",), (0, 20)),
        (("pageup", "pageup"), (0, -20)),
        ((":origin",), (0, 0)),
    ]:
        await user.press(*keys)
        assert (user.view.x, user.view.y) == user.cursor == centre


async def test_zoom_runs_from_squares_through_half_blocks_and_braille_to_many_cells_a_dot(start):
    user = await start(World({(x, y) for x in range(16) for y in range(16)}))
    assert "████" in user.screen and user.view.cells.width == 40
    await user.press("[")
    assert "80 cells wide" in user.status and "█" * 16 in user.screen and "█" * 17 not in user.screen
    await user.press("[")
    assert "⣿" * 7 in user.screen
    await user.press(*"[" * 20)
    assert user.view.cells.width == 160 << 20
    await user.press(*"]" * 22)
    assert "█" * 32 in user.screen


async def test_a_pattern_opens_fitted_and_f_fits_it_again(start):
    user = await start(GLIDER | GLIDER.moved(10**12, 0))
    assert user.view.shows(user.world.bounds) and "▶" not in "".join(user.lines[:21])
    await user.press(*"]]]")
    assert "◀" in "".join(user.lines[:21]) and "▶" in "".join(user.lines[:21])
    await user.press("f")
    assert user.view.shows(user.world.bounds)


async def test_keep_fitting_lasts_until_the_user_moves_the_view(start):
    user = await start(GLIDER | {(-5, -5), (-5, -6), (-6, -5), (-6, -6)})
    await user.press("F", "g", *"1000", "enter")
    assert user.view.shows(user.world.bounds) and "Shows all" in user.screen
    await user.press("]", "g", *"9000", "enter")
    assert not user.view.shows(user.world.bounds) and "Your view" in user.screen


async def test_c_goes_through_the_colourings_and_the_choice_is_kept(start):
    user = await start(World({(-1, 0), (0, 0), (1, 0)}))
    await user.press("c", "c")
    assert (user.shown_at((0, 1)), user.shown_at((1, 0))) == ("++", "▒▒")
    await user.press("space")
    assert (user.shown_at((0, 1)), user.shown_at((1, 0))) == ("▒▒", "++")
    assert user.app.context().preferences.file.read().colouring == "changes"
    await user.press("c", "c")
    assert user.shown_at((0, 1)) == "██"


async def test_escape_lets_go_of_a_followed_spaceship(start):
    user = await start(GLIDER)
    user.explorer.camera.follow_ship(1, 1, 4, 0)
    await user.press("g", *"400", "enter")
    assert user.cursor == (101, 101) and "Following ×" in user.screen
    await user.press("escape", "g", *"800", "enter")
    assert user.cursor == (101, 101) and "Following ×" not in user.screen


async def test_lost_cells_are_pointed_to_whatever_else_is_said_and_a_click_finds_them(start):
    user = await start("glider")
    await user.press(*["pagedown"] * 5, "c")
    assert "nearest live cells" in user.lines[20] and "above" in user.lines[20] and "Colouring" in user.screen
    await user.click_on("Show")
    assert user.view.shows(user.world.bounds) and "nearest" not in user.screen


async def test_a_view_that_keeps_fitting_still_fits_when_a_panel_opens(start):
    user = await start("r-pentomino")
    await user.press("F", "e", "Y")
    assert user.view.shows(user.world.bounds)


async def test_a_glider_that_is_played_is_still_on_the_screen_after_a_long_flight(start):
    user = await start("glider")
    await user.press("enter")
    await user.watch(100)
    assert user.world.bounds.x == 25 and user.view.shows(user.world.bounds) and "Auto view" in user.screen


async def test_the_end_of_a_run_is_framed_without_its_gliders_until_fit_is_pressed_twice(start):
    user = await start("r-pentomino", large_cells=True)
    await user.press("e")
    assert user.world.within(user.view.cells).population == 116 - 6 * 5
    await user.press("f")
    assert "f again shows everything" in user.message
    await user.press("f")
    assert user.view.shows(user.world.bounds)
