import pytest

from tests.pictures import GLIDER
from tui_life.engine import World
from tui_life.rules import NAMED_RULES


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        (["down"], "B36/S23"),
        ([*"seeds"], "B2/S"),
        ([*"night"], "B3678/S34678"),
        ([*"life"], "B3/S23"),
        ([*"ma", "down"], "B3/S1234"),
        ([*"b2-a/s12"], "B2-a/S12"),
        ([*"23/36:t30,20"], "B36/S23:T30,20"),
        (["tab", "tab", *"6,6"], "B3/S23:T6,6"),
        (["tab", "tab", *"8,6", "tab", "down"], "B36/S23:K8,6*"),
        ([*"high", "shift+tab"], "B36/S23:S20"),
    ],
)
async def test_a_rule_is_picked_or_typed_and_undo_takes_it_back(start, keys, rule):
    user = await start(GLIDER)
    await user.press("R", *keys, "enter")
    assert user.app.main.is_active
    assert user.world == World(GLIDER, rule)
    await user.press("u")
    assert user.world == GLIDER


async def test_a_rule_and_a_grid_are_picked_by_mouse(start):
    user = await start(GLIDER)
    await user.press("R")
    for text in ("Seeds", "Torus", "use it"):
        await user.click_on(text)
    assert user.world == World(GLIDER, "B2/S:T20,20")


async def test_the_text_is_put_into_words_as_it_is_typed(start):
    user = await start(GLIDER)
    await user.press("R", *"B357/S1234")
    assert "born with 3, 5 or 7 neighbours, survives with 1 to 4" in user.screen


async def test_a_mistake_is_pointed_at_and_cannot_be_accepted(start):
    user = await start(GLIDER)
    await user.press("R", *"B3/S29", "enter")
    row = next(row for row, line in enumerate(user.lines) if "B3/S29" in line)
    assert user.lines[row + 1].index("^") == user.lines[row].index("9")
    assert user.world == GLIDER


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("345/2/400", "256"),
        ("life:T2,9", "would cut cells off"),
        ("life:T2,9", "Make the grid larger"),
        ("[/x]", "[/x]"),
    ],
)
async def test_what_cannot_be_run_is_refused_with_the_cause(start, text, cause):
    user = await start(GLIDER)
    await user.press("R", *text, "enter")
    assert cause in user.screen
    assert not user.app.main.is_active


async def test_cells_that_fit_a_grid_but_lie_off_it_are_moved_onto_it(start):
    user = await start(GLIDER.moved(100, -50))
    await user.press("R", "tab", "tab", *"6,6")
    assert "moved to the middle" in user.screen
    await user.press("enter")
    assert user.world == World(GLIDER.moved(-1, -1), "B3/S23:T6,6")


async def test_the_descriptions_are_whole_and_in_one_column_at_80_columns(start):
    user = await start(size=(80, 24))
    await user.press("R")
    columns = set()
    for rule in NAMED_RULES:
        if rule.description not in user.screen:
            await user.press("pagedown")
        if rule.description not in user.screen:  # the first page down only moves to the foot of the list
            await user.press("pagedown")
        assert rule.description in user.screen
        columns.add(next(line.index(rule.description) for line in user.lines if rule.description in line))
    assert len(columns) == 1
