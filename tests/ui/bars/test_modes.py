"""Every mode shows its way out, and every message is under the world."""

import pytest

from tui_life.explorer.camera.camera import Subject
from tui_life.explorer.editing.editor import Tool
from tui_life.render.colourings import Colouring

# The keys that begin a mode, and the words on the screen that end it when clicked.
MODES = {
    "history": ([":history"], "History ×"),
    "pen": (["X"], "Pen down (Esc) ×"),
    "erase": (["2"], " Draw ✓"),
    "pan": (["3"], " Draw  "),
    "select tool": (["4"], " Draw  "),
    "age": (["c"], "Colour: age ×"),
    "changes": (["c", "c"], "Colour: changes ×"),
    "density": (["c", "c", "c"], "Colour: density ×"),
    "counts": ([":neighbour-counts"], "Counts ×"),
    "step size": ([",", "backspace", "4", "enter"], "Steps of 4 ×"),
    "following": (["t"], "Following ×"),
    "backwards": (["g", "9", "enter", "B"], "Pause"),
    "twin": ([":twin"], " × "),
    "selection": (["v"], "Esc Done"),
    "piece": (["O"], "Esc Done"),
    "find": (["a", "*"], "Esc Close"),
    "explain": (["E"], "close"),
    "graph": (["Y"], "close"),
    "census": (["C"], "close"),
    "guess": ([":guess"], "Esc Leave"),
    "lesson": ([":learn"], "Esc Leave"),
}


def is_in_no_mode(user):
    explorer, editor, player = user.explorer, user.explorer.editor, user.explorer.time.player
    return (
        (editor.tool, explorer.colouring, str(user.world.rule), player.unit)
        == (Tool.DRAW, Colouring.PLAIN, "B3/S23", 1)
        and not (editor.pen_down or editor.piece or editor.selection or player.playing)
        and explorer.camera.subject is not Subject.SHIP
        and not (user.pane.shows_counts or user.pane.finding.name or user.workspace.front.twin)
        and not list(user.app.panels)
    )


@pytest.mark.parametrize("mode", MODES)
async def test_a_click_ends_it(start, mode):
    keys, way_out = MODES[mode]
    user = await start("glider")
    await user.press(*keys)
    await user.finish_background_work()
    user.app.close_message()
    await user.settle()
    assert not is_in_no_mode(user)
    await user.click_on(way_out)
    assert is_in_no_mode(user)


@pytest.mark.parametrize("mode", ["pen", "erase", "counts", "following"])
async def test_esc_ends_it(start, mode):
    user = await start("glider")
    await user.press(*MODES[mode][0], "escape")
    assert is_in_no_mode(user)


async def test_several_modes_at_once_all_show_their_ways_out_beside_a_panel(start):
    user = await start("glider")
    await user.press(":history", ":neighbour-counts", "c", "X", "C")
    assert all(MODES[mode][1] in user.screen for mode in ("history", "counts", "age", "pen"))


async def test_the_tools_show_once_one_is_picked_and_do_not_look_like_an_open_menu(start):
    user = await start()
    assert "Erase" not in user.lines[0]
    await user.press("2")
    await user.click((user.lines[0].index("Draw"), 0))
    assert "✓Draw  Erase  Pan  Select" in user.lines[0]
    assert len({part.style.bgcolor for part in user.app.screen._compositor.render_strips()[0]}) == 1


@pytest.mark.parametrize(("mode", "way_out"), [("erase", "Erase ×"), ("find", "Esc Close"), ("age", "Colour: age ×")])
async def test_a_narrow_screen_keeps_the_way_out(start, mode, way_out):
    user = await start("glider", size=(46, 16))
    await user.press(*MODES[mode][0])
    await user.click_on(way_out)
    assert is_in_no_mode(user)


async def test_all_words_stand_together_under_the_world(start):
    user = await start("glider")
    await user.press("a", "*", "G", *"500,500", "enter", "c")
    rows = [user.place_of(words)[1] for words in ("fading trail", "nearest live cells", "The selection")]
    assert rows == [18, 19, 20]


@pytest.mark.parametrize("mode", ["selection", "piece"])
async def test_the_row_of_buttons_leaves_the_way_out_of_a_colouring_uncovered(start, mode):
    user = await start("glider")
    await user.press("c", *MODES[mode][0])
    assert "Esc Done" in user.screen
    await user.click_on("Colour: age ×")
    assert user.explorer.colouring is Colouring.PLAIN
