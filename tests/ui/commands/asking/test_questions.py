import pytest
from textual import events

from tests.analysis.worlds import BLINKER, BLOCK, shipped
from tests.pictures import GLIDER, R_PENTOMINO, picture
from tui_life.engine import World
from tui_life.formats import loads
from tui_life.geometry import Rect


async def test_identify_the_object_under_the_cursor_then_the_world(start):
    user = await start(GLIDER | BLINKER.moved(12, 0))
    user.explorer.camera.point_at((13, 0))
    await user.press("i")
    assert user.message.startswith("Blinker is an oscillator that repeats every 2 generations.\nThat is one object")
    assert user.highlights == (Rect(12, 0, 3, 1),)
    await user.press("I")
    assert user.message == "This world has settled into 1 blinker and 1 glider."
    assert user.highlights == ()


async def test_identify_the_selection(start):
    user = await start(GLIDER | BLOCK.moved(12, 0))
    user.explorer.editor.select(Rect(10, -1, 6, 6))
    await user.press("i")
    assert user.message.startswith("Block is a still life")


async def test_away_from_any_object_the_world_is_identified(start):
    user = await start("gosper-glider-gun")
    user.explorer.camera.point_at((0, 12))
    await user.press("i")
    assert user.message.startswith("Gosper glider gun is a gun that fires 1 glider every 30")


async def test_the_first_answer_is_a_sentence_and_a_picture_and_the_same_key_leads_to_the_codes(
    start, system_clipboard
):
    user = await start("pulsar")
    await user.press("i")
    assert user.message == "Pulsar is an oscillator that repeats every 3 generations."
    assert user.app.main.notice.illustration.picture.world == user.world and "i Details" in user.screen
    await user.press("i")
    code = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
    assert all(words in user.screen for words in ("Heat", "Mod", "Least rule", code))
    await user.press("enter")
    await user.finish_background_work()
    assert system_clipboard.text == user.app.clipboard == code and "Copied" in user.message
    await user.press("i", "escape", "i")
    assert user.app.main.is_active


async def test_a_code_too_long_to_show_is_copied_whole_by_mouse_without_a_system_clipboard(start, system_clipboard):
    system_clipboard.text = None
    world = shipped("copperhead") | shipped("copperhead").moved(12, 0) | shipped("copperhead").moved(24, 3)
    user = await start(world)
    await user.press("I")
    await user.click_on("Details")
    await user.click_on("copy")
    await user.finish_background_work()
    assert loads(user.app.clipboard).world.population in {world.step(n).population for n in range(10)}
    assert len(user.app.clipboard) > 54 and "your terminal's clipboard" in user.message


async def test_run_to_the_end_stops_there_marks_it_and_can_be_undone(start):
    user = await start(R_PENTOMINO)
    await user.press("e")
    assert (user.world.generation, user.world.population) == (1103, 116)
    assert user.message.startswith("Settled at generation 1,103")
    assert user.explorer.time.timeline.marks == {1103: "settles"}
    await user.press("u")
    assert user.world.generation == 0


async def test_from_past_the_end_it_goes_back_to_it(start):
    user = await start("diehard")
    await user.press("g", *"500", "enter", "e")
    assert (user.world.generation, user.message) == (130, "Died at generation 130")


async def test_a_gun_has_no_end_to_run_to(start):
    user = await start("gosper-glider-gun")
    await user.press("e")
    assert (user.world.generation, user.message) == (0, "Never settles: a gun of period 30")


async def test_escape_stops_an_endless_search(start):
    user = await start("max")
    await user.press("e", "escape", work=False)
    await user.finish_background_work()
    assert (user.world.generation, user.message) == (0, "Stopped")


async def test_the_status_line_notes_the_end_when_play_reaches_it(start):
    user = await start("diehard")
    await user.press("g", *"120", "enter", "enter")
    await user.finish_background_work()
    await user.watch(1)
    assert "Died" not in user.status
    await user.watch(20)
    assert "Died at 130" in user.status
    assert user.world.generation == 130 and not user.explorer.time.player.playing
    await user.press(*["space"] * 20)
    assert "◆" in user.app.main.timeline.text
    await user.press("x")
    assert "Died" not in user.status


@pytest.mark.parametrize(
    ("world", "note"),
    [
        (R_PENTOMINO, "Parts repeat from gen 1,103"),
        (BLINKER, "Repeats every 2"),
        (BLOCK, "Still life"),
        (GLIDER, "c/4 diagonal"),
    ],
)
async def test_the_note_catches_up_with_a_jump(start, world, note):
    user = await start(world)
    await user.press("space")
    await user.finish_background_work()
    await user.press("g", *"1e9", "enter")
    await user.finish_background_work()
    assert note in user.status


async def test_follow_keeps_a_ship_at_one_place_on_the_screen(start):
    user = await start(GLIDER | BLOCK.moved(12, -4))
    user.explorer.camera.point_at((12, -4))
    await user.press("t")
    assert user.message.startswith("Following the glider, c/4 diagonal")
    place = user.at(0, 0)
    await user.press("g", *"4e9", "enter")
    assert user.at(10**9, 10**9) == place
    await user.press("t")
    assert user.explorer.camera.following is None


async def test_there_may_be_nothing_to_follow(start):
    user = await start(BLOCK)
    await user.press("t")
    assert (user.message, user.explorer.camera.following) == (
        "Found no spaceship to follow; put the cursor on one",
        None,
    )


async def test_explain_keeps_up_with_the_cursor_and_the_generation(start):
    user = await start(BLINKER)
    user.explorer.camera.point_at((1, 0))
    await user.press("E")
    assert "This cell survives: it has 2 live neighbours" in user.screen
    assert {(mark.x, mark.y) for mark in user.highlights} == {(x, y) for x in range(3) for y in (-1, 0, 1)} - {(1, 0)}
    await user.press("down")
    assert "This cell will be born" in user.screen
    await user.press("space")
    assert "This cell will die" in user.screen
    await user.press("escape")
    assert ("This cell" in user.screen, user.highlights) == (False, ())


def row_of(user, name):
    return next(line[-32:].split()[-2:] for line in user.lines if f" {name} " in line[-32:])


async def test_the_census_counts_and_keeps_up(start):
    user = await start(R_PENTOMINO)
    await user.press("C")
    await user.finish_background_work()
    assert "still active" in user.screen and " cells, 1 group" in user.screen
    await user.press("e")
    await user.finish_background_work()
    assert "25 objects at gen 1,103" in user.screen
    assert [row_of(user, name)[1] for name in ("block", "glider", "boat")] == ["8", "6", "1"]
    await user.press("C")
    assert "objects" not in user.screen


async def test_a_line_parts_the_pictures_of_the_census(start):
    loaf = picture(".**.\n*..*\n.*.*\n..*.")  # which is as tall as its rows
    user = await start(loaf | loaf.moved(20, 0) | BLOCK.moved(10, 0))
    await user.press("C")
    await user.finish_background_work()
    column, row = user.place_of("block")
    assert user.place_of("loaf")[1] == row - 3
    assert set(user.lines[row - 1][column - 8 : column]) == {"─"}


async def test_choosing_a_row_visits_each_such_object_in_turn(start):
    user = await start(BLOCK | BLOCK.moved(500, 300) | BLINKER.moved(-300, 0))
    await user.press("C")
    await user.finish_background_work()
    await user.press("down")
    for corner in [(0, 0), (500, 300), (0, 0)]:
        await user.press("enter")
        assert user.cursor in BLOCK.moved(*corner)
    await user.click_on("blinker")
    assert (user.cursor, user.message) == ((-299, 0), "1 of 1: blinker")
    await user.press("escape", "escape", "enter")
    assert user.explorer.time.player.playing


async def test_the_census_of_too_large_a_world_says_so(start):
    world = BLOCK
    for doubling in range(10):
        world |= world.moved(8 << doubling, 0)
        world |= world.moved(0, 8 << doubling)
    user = await start(world)
    await user.press("C")
    await user.finish_background_work()
    assert "Too many cells; select a part" in user.screen


async def test_a_click_on_the_graph_goes_to_that_generation(start):
    user = await start(R_PENTOMINO)
    await user.press("Y")
    assert "play or step to draw it" in user.screen
    await user.press("e")
    await user.finish_background_work()
    top = next(row for row, line in enumerate(user.lines) if "peak 319 at generation 821" in line) + 1
    assert "319 ┤" in user.lines[top] and "  0 ┤" in user.screen and "█" not in "".join(user.lines[top:-3])
    peak = next(x for x, generations in enumerate(user.app.main.query_one("Graph")._columns) if 821 in generations)
    column = user.lines[top].index("┤") + 1 + peak
    assert user.lines[top][column] != " "
    await user.click((column, top))
    assert (user.world.generation, user.world.population) == (821, 319)
    await user.click((0, top))
    assert user.world.generation == 0


async def test_the_panels_survive_any_size(start):
    user = await start(shipped("pulsar") | World([(40, 0)]))
    await user.press("space", "C", "Y", "E")
    for size in [(1, 1), (20, 5), (80, 24)]:
        await user.resize(*size)
        await user.finish_background_work()
    assert all(text in user.screen for text in ("pulsar", "Population", "This cell"))


@pytest.mark.parametrize(
    ("length", "fate"),
    [
        (2, "Died at generation 1"),
        (3, "Repeats every 2 from the start: 1 blinker"),
        (4, "Still from generation 2: 1 beehive"),
        (5, "Repeats every 2 from generation 6: 4 blinkers"),
        (10, "Repeats every 15 from generation 2: 1 pentadecathlon"),
    ],
)
async def test_the_end_of_a_row_names_what_is_left(start, length, fate):
    user = await start(World((x, 0) for x in range(length)))
    await user.press("e")
    assert user.message == fate


async def test_the_census_counts_only_the_selection_while_there_is_one(start):
    user = await start(BLOCK | BLOCK.moved(6, 0) | BLINKER.moved(12, 0))
    user.explorer.editor.select(Rect(5, -2, 12, 6))
    await user.press("C")
    await user.finish_background_work()
    assert "2 objects in the selection" in user.screen
    await user.press("escape")
    await user.finish_background_work()
    assert "3 objects at gen 0" in user.screen


async def test_when_a_doodle_dies_in_play_the_way_back_is_shown(start):
    user = await start()
    await user.press("x", "l", "x", "enter")
    await user.watch(1)
    assert user.message == "Every cell has died." and not user.explorer.time.player.playing
    await user.press("enter")
    assert user.message == "Every cell has died." and user.world.generation == 1
    await user.click_on("r Reset")
    assert user.world.population == 2


@pytest.mark.parametrize("key", ["C", "E", "Y"])
async def test_the_census_explain_and_the_graph_close_by_mouse(start, key):
    user = await start("glider")
    await user.press("space", "space", "b", key)
    await user.finish_background_work()
    await user.click_on(f"{key} close")
    assert not list(user.app.panels) and user.world.generation == 1


async def test_the_graph_of_an_empty_world_has_one_zero_on_its_scale(start):
    user = await start()
    await user.press("space", "Y")
    await user.finish_background_work()
    assert user.screen.count(" 0 ┤") == 1


@pytest.mark.parametrize(("name", "scale"), [("blinker", ["3", "0"]), ("block", ["4", "2", "0"])])
async def test_the_middle_of_the_graph_has_a_number_only_if_that_is_true(start, name, scale):
    user = await start(name, size=(80, 40))
    await user.press("space", "Y")
    await user.finish_background_work()
    assert [line.split()[0] for line in user.lines if "┤" in line] == scale


async def test_a_drag_along_the_graph_goes_through_the_run(start):
    user = await start(GLIDER)
    await user.press(*["space"] * 4, "Y")
    await user.finish_background_work()
    _, row = user.place_of("┤")
    await user.mouse(events.MouseDown, (0, row))
    assert user.world.generation == 0
    await user.mouse(events.MouseMove, (79, row))
    assert user.world.generation == 4


async def test_another_of_the_details_is_reached_by_arrow_and_copied_by_mouse(start, system_clipboard):
    user = await start(BLINKER)
    await user.press("I", "I", "pageup", "pageup")
    rows = user.app.screen.query_one("Rows")
    assert rows.index == 0
    await user.click(user.place_of("xp2_7"))
    await user.click(user.place_of("xp2_7"))
    await user.finish_background_work()
    assert system_clipboard.text == "xp2_7"


@pytest.mark.parametrize("key", ["O", "e"])
async def test_there_is_nothing_to_pick_up_or_run_in_an_empty_world(start, key):
    user = await start()
    await user.press(key)
    assert user.message == {"O": "There is no object at the cursor", "e": "The world is empty"}[key]


async def test_the_census_counts_the_active_cells_anew_when_their_groups_stay_as_many(start):
    user = await start(R_PENTOMINO)
    await user.press("C")
    for population in (5, 6, 7, 9):
        await user.finish_background_work()
        assert f"{population} cells, 1 group" in user.screen
        await user.press("space")
