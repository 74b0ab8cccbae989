import pytest
from textual import events

from tui_life.ui.commands import COMMANDS
from tui_life.ui.menu_layout import MENU_BAR
from tui_life.ui.opening import Request


async def listed(user):
    """The items of each menu in the bar, by its title. None is a dividing line."""
    await user.press("m")
    menus = {}
    for title in MENU_BAR:
        rows = user.app.screen.query_one("Rows")
        assert not rows.max_scroll_y, f"{title} does not fit on the screen"
        menus[title] = rows.items
        await user.press("right")
    await user.press("m")
    assert user.app.main.is_active
    return menus


def items_of(menus):
    return [item for items in menus.values() for item in items if item]


async def test_a_new_users_menus_hold_about_sixty_short_items_in_small_groups(start):
    menus = await listed(await start(Request()))
    items = items_of(menus)
    assert 55 <= len(items) <= 62
    assert max(len(item.title) for item in items) <= 18
    assert len([item for item in items if not item.available]) <= 4
    for each in menus.values():
        groups = "".join("x" if item else " " for item in each).split(" ")
        assert len(groups) > 1 and all(1 <= len(group) <= 4 for group in groups)


@pytest.mark.parametrize(
    ("keys", "title"),
    [(["a"], "Save selection…"), (["T"], "Close tab"), ([":twin"], "Other side"), ([":history"], "Next state")],
)
async def test_an_item_appears_when_it_applies(start, keys, title):
    user = await start("glider")
    assert title not in [item.title for item in items_of(await listed(user))]
    await user.press(*keys)
    assert title in [item.title for item in items_of(await listed(user))]


async def test_what_is_on_has_a_tick(start):
    async def ticked():
        return {item.title for item in items_of(await listed(user)) if item.is_on}

    user = await start("glider")
    assert await ticked() == {"Draw tool", "Plain colour"}
    await user.press(":neighbour-counts", ":history", "3", "c", "Y", "E", ":twin")
    assert await ticked() >= {"Pan tool", "Colour by age", "History", "Population graph", "Explain a cell", "Twin"}
    await user.click((14, 0))
    assert "✓ Colour by age" in user.screen and "   Plain colour" in user.screen


async def test_the_mouse_alone_reaches_every_command_through_the_palette(start):
    user = await start("glider")
    await user.click_on("Help")
    await user.click_on("All commands")
    rows = user.app.screen.query_one("Rows")
    assert {option.value for option in rows.items} == {each.id for each in COMMANDS} - {"palette"}
    while "Centre on the origin" not in user.screen:
        await user.mouse(events.MouseScrollDown, tuple(rows.region.offset), 0)
        await user.pilot.wait_for_scheduled_animations()
    while not user.app.main.is_active:
        await user.click_on("Centre on the origin")
    assert user.cursor == (0, 0)


async def test_a_menu_is_used_by_mouse_by_arrows_or_by_an_items_key(start):
    user = await start("glider")
    await user.click_on("Run")
    await user.click_on("  Step   ")
    await user.press("f10", "left", "left", "left", "down", "enter")
    await user.click_on("Run")
    await user.press("b")
    assert user.world.generation == 1 and user.app.main.is_active


async def test_a_menu_that_the_pointer_opened_on_its_way_stays_open_for_the_click(start):
    user = await start()
    await user.click((8, 0))
    await user.mouse(events.MouseMove, (15, 0), 0)
    await user.click((15, 0))
    assert "Zoom in" in user.screen
    await user.click((15, 0))
    assert user.app.main.is_active


async def test_a_click_beside_a_menu_closes_it_and_draws_nothing(start):
    user = await start()
    await user.click_on("File")
    await user.click((78, 10))
    assert user.app.main.is_active and not user.world


async def test_the_menu_at_the_cursor_offers_what_applies_there(start):
    user = await start("glider")
    await user.click(user.at(1, 2), button=3)
    assert all(words in user.screen for words in ("Identify", "Explain", "Follow", "Paste"))
    await user.press("enter")
    assert "spaceship" in user.message
    await user.press(*"l" * 9, ".")
    assert "Identify" not in user.screen and "Paste" in user.screen


@pytest.mark.parametrize(
    ("word", "command"),
    [
        ("write", "save"),
        ("delete", "clear-all"),
        ("clear", "clear-all"),
        ("load", "open"),
        ("speed", "speed"),
        ("rewind", "play-backwards"),
        ("random", "soup"),
        ("exit", "quit"),
        ("color", "colouring"),
        ("libary", "library"),
    ],
)
async def test_the_palette_knows_everyday_words(start, word, command):
    user = await start("glider")
    await user.press(":", *word)
    assert user.app.screen.query_one("Rows").current.value == command


async def test_the_palette_lists_cursor_moves_last(start):
    user = await start()
    await user.press(":")
    assert {option.value.partition("-")[0] for option in user.app.screen.query_one("Rows").items[-10:]} == {
        "cursor",
        "scroll",
        "page",
    }


async def test_the_help_menu_begins_with_the_lesson(start):
    user = await start()
    await user.click_on("Help")
    assert " Learn " in user.lines[2]
