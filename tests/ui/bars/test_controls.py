from itertools import groupby

import pytest

from tui_life.ui.bars.bar import Bar
from tui_life.ui.opening import Request


def buttons(user):
    """The row, column and command of everything in the bars that answers a click."""
    found = []
    for bar in user.app.main.query(Bar):
        column = bar.region.x
        for (command, choice), spans in groupby(bar._spans, lambda span: (span.command, span.choice)):
            if command:
                found.append((bar.region.y, column, command, choice))
            column += sum(len(span.text) for span in spans)
    return found


def things_to_click(user):
    offered = [user.app.main.notice._offered] if user.app.main.notice._offered else []
    return [*(command for _, _, command, _ in buttons(user)), "the timeline", *offered]


@pytest.mark.parametrize(("size", "most"), [((80, 24), 18), ((140, 45), 21), ((250, 60), 21)])
async def test_the_first_screen_has_few_things_to_click_with_undo_and_learn_among_them(start, size, most):
    things = things_to_click(await start(Request(), size=size, large_cells=True))
    assert len(things) <= most
    assert {"play", "step", "reset", "fit", "undo", "clear-all", "soup", "library", "learn"} <= set(things)


async def test_learn_is_offered_until_it_has_been_tried_also_in_a_later_run(start):
    user = await start("glider")
    before = buttons(user)
    await user.click((user.lines[0].index("Learn"), 0))
    assert "1/8" in user.screen and "Learn" not in user.lines[0]
    later = await start("glider")
    assert buttons(later) == [each for each in before if each[2] != "learn"]


@pytest.mark.parametrize("width", [40, 60, 80, 100, 160])
async def test_no_button_moves_whatever_is_going_on(start, width):
    user = await start("glider", size=(width, 24))

    def places():
        return [each for each in buttons(user) if each[0] in (0, 23)]

    first = places()
    assert len(user.app.main.controls.text) <= width and len(user.app.main.menu_bar.text) <= width
    for key in [*"[[[[", "enter", "enter", *"]]]]", "F", "f", "+", "a", "y", "p", "escape", "X", "X", "n", "u"]:
        await user.press(key)
        assert places() == first


async def test_undo_brings_back_what_clear_took(start):
    user = await start("glider")
    for label, population in (("Clear", 0), ("Undo", 5)):
        await user.click((user.lines[-1].index(label), 23))
        assert user.world.population == population


async def test_a_second_click_on_zooming_in_zooms_in_again(start):
    user = await start("glider", size=(100, 24))
    close = user.view
    await user.press(*"[[[[")
    place = user.lines[-1].index("Zoom in") + 1, 23
    for _ in range(4):
        await user.click(place)
    assert user.view.zoom == close.zoom and user.world.population == 5


async def test_a_word_beside_fit_says_who_moves_the_view(start):
    user = await start("glider")
    await user.press("L")
    assert "Your view  Fit" in user.lines[-1]
    await user.click_on("Fit")
    assert "Auto view  Fit" in user.lines[-1]
    await user.press("F")
    assert "Shows all  Fit" in user.lines[-1]


async def test_a_selection_and_a_piece_in_hand_have_their_shared_buttons_in_the_same_places(start):
    user = await start("glider")
    assert "Rotate" not in user.screen
    await user.press("a")
    selected = {each for each in buttons(user) if each[0] == 1}
    await user.click_on("Move")
    assert user.explorer.editor.piece
    assert {each[2] for each in selected & set(buttons(user))} == {"rotate", "mirror", "menu-here", "cancel"}


async def test_more_offers_the_rest_for_a_selection_wherever_the_cursor_is(start):
    user = await start("glider")
    await user.press("a", *"l" * 9)
    await user.click_on("More")
    await user.click_on("Clear inside")
    assert not user.world
