import pytest
from textual import events

from tui_life.ui.commands import COMMANDS
from tui_life.ui.keymap import MENUS, Group


async def test_the_menus_hold_every_command_but_the_cursors_with_its_key(start):
    user = await start("glider", size=(80, 60))
    await user.press("a", "V", "f10")
    rows = []
    for _ in MENUS:
        rows += [" ".join(line.split()) for line in user.lines]
        await user.press("right")
    missing = [each.id for each in COMMANDS if not any(f"{each.title} {each.label.key}".strip() in row for row in rows)]
    assert missing == [each.id for each in COMMANDS if each.group is Group.CURSOR]


async def test_a_menu_is_used_by_mouse_by_arrows_or_by_an_items_key(start):
    user = await start("glider")
    await user.click_on("Run")
    await user.click_on("Step one generation  ")
    await user.press("f10", "left", "left", "left", "down", "enter")
    await user.click_on("Run")
    await user.press("b")
    assert user.world.generation == 1 and user.app.main.is_active


async def test_a_menu_that_the_pointer_opened_on_its_way_stays_open_for_the_click(start):
    user = await start()
    await user.click((8, 0))
    await user.mouse(events.MouseMove, (15, 0), 0)
    await user.click((15, 0))
    assert "Toggle the cell" in user.screen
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
    assert "Learn: a short lesson" in user.lines[2]
