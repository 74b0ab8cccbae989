from tests.pictures import GLIDER, R_PENTOMINO
from tui_life.engine import World
from tui_life.engine.soups import soup
from tui_life.explorer.tabs.twin import Twin
from tui_life.render.palette import Tone
from tui_life.rules import Rule
from tui_life.ui.opening import Request

HEADING = 1


def worlds(user):
    return [side.world for side in user.workspace.front.sides]


async def test_another_rule_on_one_side_is_counted_and_graphed_and_closing_leaves_the_original(start):
    user = await start(R_PENTOMINO)
    await user.press(":twin")
    assert "No difference" in user.lines[HEADING]
    await user.press("R", *"B36/S23", "enter", "Y", "g", "2", "0", "enter", "~")
    await user.finish_background_work()
    life, high_life = R_PENTOMINO.step(20), R_PENTOMINO.with_rule("B36/S23").step(20)
    assert worlds(user) == [life, high_life]
    assert (
        "▶ B3/S23  Pop 32" in user.lines[HEADING]
        and f" {len(set(life) ^ set(high_life))} differ" in user.lines[HEADING]
    )
    assert "this side" in user.screen and "peak 35 at" in user.screen
    graph = user.app.main.query_one("Graph")
    other_colour = user.app.palette.style(Tone.DIFFERENT)
    assert any(part.style == other_colour and part.text.strip() for y in range(1, 6) for part in graph.render_line(y))
    await user.press(":twin")
    assert worlds(user) == [life] and user.view.columns == 80 and "this side" not in user.screen


async def test_a_click_goes_to_the_other_side_and_only_the_next_one_draws(start):
    user = await start(GLIDER)
    await user.press(":twin", "escape")
    column, row = user.at(5, 1)
    await user.click((column - 40, row))
    assert worlds(user) == [GLIDER, GLIDER] and user.at(5, 1) == (column - 40, row)
    await user.click((column - 40, row))
    assert worlds(user) == [GLIDER | {(5, 1)}, GLIDER] and "1 differs" in user.lines[HEADING]
    await user.click((50, HEADING))
    await user.click((column, row))
    assert "No difference" in user.lines[HEADING]
    await user.click((78, HEADING))
    assert len(worlds(user)) == 1


async def test_without_colour_a_glyph_marks_the_differences_and_their_count(start, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    user = await start(GLIDER)
    await user.press(":twin", *"lll", "x", "h", "escape")
    assert user.shown_at((4, 1)) == "@@" and "@@ 1 differs" in user.lines[HEADING]
    for _ in range(4):
        await user.press("[")
        assert "\n".join(user.lines[HEADING + 1 :]).count("@") == (user.shown_at((4, 1)) != "+")


async def test_every_frame_of_play_shows_one_generation_on_both_sides(start, monkeypatch):
    first = soup(150, 150, 0.4, 1)  # large enough to be compared on another thread
    user, drawn, scenes = await start(first), [], Twin.scenes
    monkeypatch.setattr(Twin, "scenes", lambda *given: drawn.append(scenes(*given)) or drawn[-1])
    await user.press(":twin")
    user.explorer.change_rule(Rule.parse("B3/S23/3"))
    await user.press("enter")
    for tick in range(1, 7):
        user.clock.now += 1
        user.pane.changed()
        await user.settle(work=tick % 3 == 0)  # most ticks come while a step is still under way
    await user.press("enter")
    assert drawn[-1][0].world.generation >= 2
    assert all(left.world.generation == right.world.generation for left, right in drawn)
    left, right = (world.states() for world in worlds(user))
    (differences,) = drawn[-1][0].overlays
    assert set(differences.place) == {cell for cell in left | right if left.get(cell) != right.get(cell)}


async def test_escape_stops_a_side_that_is_slow_to_catch_up(start):
    user = await start(World({(0, 0), (1, 0), (1, 1), (3, 2), (4, 0), (0, 3)}))
    await user.press(":twin", "R", *"B2/S", "enter", "~", "g", *"1e6")
    await user.press("enter", work=False)
    await user.press("escape")
    left, right = worlds(user)
    assert left.generation == right.generation < 10**6 and "Stopped" in user.message


async def test_a_twin_survives_a_restart_and_can_move_to_a_tab(start):
    first = await start(GLIDER)
    await first.press(":twin", "x", "space")
    first.app.save_and_close()
    second = await start(Request(), large_cells=True)
    assert worlds(second) == worlds(first) and second.lines[HEADING] == first.lines[HEADING]
    assert second.view.cells == first.view.cells
    await second.command("twin-to-tab")
    assert [tab.first.world for tab in second.workspace.tabs] == worlds(first)


async def test_running_to_the_end_goes_to_the_later_end_of_the_two_sides(start):
    user = await start("diehard")  # which is known to die at generation 130
    await user.press(":twin", "N", "e")
    assert [world.generation for world in worlds(user)] == [130, 130]
    assert "The other side: Died at generation 130" in user.message
