"""The second click of a double click never acts on what the first one uncovered."""

from textual import events

from tests.pictures import GLIDER, picture
from tui_life.library import find


async def test_a_double_click_opens_the_current_row_of_the_library_and_draws_nothing(start):
    user = await start()
    await user.press("/", "down", "down")
    await user.double_click(user.place_of("› Glider"))
    assert user.world == find("glider").world


async def test_a_double_click_opens_any_other_row_and_a_third_click_draws_nothing(start):
    user = await start()
    await user.press("/")
    place = user.place_of("Pulsar")
    await user.double_click(place)
    await user.click(place, after=0.1)
    assert user.world == find("pulsar").world


async def test_a_double_click_on_a_menu_opens_it_and_one_on_its_item_draws_nothing(start):
    user = await start(GLIDER)
    await user.double_click(user.place_of("View"))
    assert not user.app.main.is_active
    await user.double_click(user.place_of("Zoom in"))
    assert user.app.main.is_active and user.world == GLIDER


async def test_a_double_click_beside_a_dialog_closes_it_and_only_a_later_click_draws(start):
    user = await start(GLIDER)
    await user.press("g")
    await user.double_click((2, 3))
    assert user.app.main.is_active and user.world == GLIDER
    await user.click((2, 3))
    assert user.world.population == 6


async def test_a_double_click_on_a_message_only_closes_it(start):
    user = await start(GLIDER)
    user.app.say("One line", "and another", "and a third")
    await user.settle()
    await user.double_click(user.place_of("One line"))
    assert not user.message and user.world == GLIDER


async def test_a_double_click_from_far_out_only_zooms_in(start):
    user = await start(GLIDER)
    await user.press("[")
    await user.double_click((10, 5))
    assert user.view.clickable and user.world == GLIDER


async def test_a_double_click_on_check_shows_the_marks_and_does_not_go_on(start):
    user = await start(picture("***"))
    await user.command("guess")
    await user.click(user.at(1, 0))
    await user.double_click(user.place_of("Check"))
    assert user.world.generation == 0 and "2 missed" in user.screen


async def test_quick_clicks_on_one_button_or_on_one_world_all_count(start):
    user = await start()
    await user.click(user.at(0, 0))
    await user.click(user.at(0, 1), after=0.1)
    assert user.cells == {(0, 0), (0, 1)}
    await user.double_click(user.place_of("Step"))
    assert user.world.generation == 2


async def test_two_clicks_that_arrive_together_open_a_dialog_once(start):
    user = await start()
    column, row = user.place_of("Library")
    for kind in (events.MouseDown, events.MouseUp) * 2:
        user.app.post_message(kind(None, column, row, 0, 0, 1, False, False, False, screen_x=column, screen_y=row))
    await user.settle()
    await user.press("escape")
    assert user.app.main.is_active
