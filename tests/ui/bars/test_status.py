import re

from tui_life.engine import World
from tui_life.formats import Pattern


def figures(user):
    return " ".join(user.status.split())


async def test_a_world_that_plays_shows_only_its_name_generation_population_and_speed(start):
    user = await start("r-pentomino", large_cells=True)
    await user.press("enter")
    assert figures(user) == "R-pentomino Gen 1 Pop 6 15 gen/s"


async def test_the_cursor_and_the_zoom_show_once_the_user_moves_about(start):
    user = await start("r-pentomino")
    await user.press("g", *"1102", "enter", "G", *"5,-7", "enter")
    assert re.fullmatch(r"R-pentomino Gen 1,102 Pop 118 \d+ cells wide \(5, -7\) 15 gen/s", figures(user))


async def test_any_rule_but_life_is_shown_and_can_be_clicked(start):
    user = await start(World(rule="B36/S23"))
    await user.click_on("B36/S23")
    await user.press(*"B3/S23", "enter")
    assert str(user.world.rule) == "B3/S23" and "B3/S23" not in user.status


async def test_a_long_name_gives_way_to_the_figures_and_huge_figures_are_shortened(start):
    user = await start(Pattern(World({(10**40, -(10**40))}, generation=10**30), name="幅の広い名前 " * 20))
    assert "…  Gen 1.0e30  Pop 1 " in user.status and "(1.0e40, -1.0e40)" in user.status


async def test_markup_and_escapes_in_a_name_or_a_message_stay_text(start):
    user = await start(Pattern(World(), name="[/x][b]\x1b[2J", notes=("[@click=app.quit]a\x9bb[/nope]",)))
    assert "[/x][b]" in user.lines[22] and "[@click=app.quit]a" in user.screen
    assert "\x1b" not in user.screen and "\x9b" not in user.screen
