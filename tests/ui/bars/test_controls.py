import pytest

BUTTONS = ("Step", "Out", "In", "Fit", "Random", "Clear", "Library")


@pytest.mark.parametrize("width", [80, 100, 160])
async def test_no_button_moves_whatever_is_going_on(start, width):
    user = await start("glider", size=(width, 24))
    places = [user.lines[-1].index(f" {label}") for label in BUTTONS]
    for key in [*"[[[[", "enter", "enter", *"]]]]", "a", "y", "p", "escape", "X", "X", "n", "u"]:
        await user.press(key)
        assert [user.lines[-1].index(f" {label}") for label in BUTTONS] == places


async def test_the_buttons_fit_80_columns_and_a_few_more_bring_undo(start):
    user = await start("glider")
    assert user.app.main.controls.text == user.lines[-1] and user.lines[-1].endswith(" Library ")
    await user.resize(90, 24)
    await user.click_on("Clear")
    await user.click_on("Undo")
    assert user.world.population == 5


async def test_a_second_click_on_zooming_in_zooms_in_again(start):
    user = await start("glider")
    close = user.view
    await user.press(*"[[[[")
    place = user.lines[-1].index(" In ") + 1, 23
    for _ in range(4):
        await user.click(place)
    assert user.view.zoom == close.zoom and user.world.population == 5


async def test_a_selection_and_a_piece_in_hand_share_one_row(start):
    user = await start("glider")
    assert "Rotate" not in user.screen
    await user.press("a")
    row = user.lines[1]
    await user.click_on("Move")
    assert user.explorer.editor.piece and user.lines[1] == row and "Esc Done" in row
