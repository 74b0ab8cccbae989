import re
from pathlib import Path

import pytest

from tests.pictures import GLIDER
from tui_life import World
from tui_life.formats import own_rule_folder
from tui_life.ui.opening import Request

# Each cell goes through states 1 and 2, and then stays in the state given.
AGEING = "@RULE Ageing\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n2,0,0,{last}\n"
WIRE = World({(0, 0): 1, (1, 0): 3, (2, 0): 3}, "WireWorld")


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_a_state_is_picked_by_click_or_key_and_drawn(start):
    user = await start(WIRE)
    await user.click_on(WIRE.rule.family.state_names[3])
    await user.click(user.at(5, 2))
    await user.press("S", "j", "x")
    assert (user.world.state_at((5, 2)), user.world.state_at((5, 3))) == (3, 2)


async def test_every_one_of_many_states_can_be_reached_by_mouse(start):
    user = await start(World((), "/2/40"))
    row, seen = next(row for row, line in enumerate(user.lines) if line.startswith(" s ")), set()
    for _ in range(10):
        for label in re.finditer(r"live|fading", user.lines[row]):
            await user.click((label.start(), row))
            seen.add(user.explorer.editor.state)
        await user.click((7, row))
    assert seen == set(range(1, 40))


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "WireWorld", "Langtons-Ant"])
async def test_at_80_columns_the_strip_shows_each_name_whole(start, rule):
    user = await start(Request("-", piped=f"x = 1, y = 1, rule = {rule}\nA!".encode()))
    for name in user.world.rule.family.state_names[1:]:
        assert f"{name}]" in user.lines[-4] and "…" not in user.lines[-4]
        await user.press("s")


async def test_two_states_need_no_strip(start):
    user = await start(GLIDER)
    assert user.view.rows == 20
    await user.press(":history")
    assert user.view.rows == 19


async def test_history_shows_the_envelope_and_its_marks_are_not_lost_without_a_question(start):
    user = await start(World({(-1, 0), (0, 0), (1, 0)}))
    await user.press(":history", "space")
    assert user.world.state_counts() == {1: 3, 2: 2}
    await user.press("Z", "a", ":mark", "escape", ":history")
    marked = user.world
    assert 2 not in marked.state_counts() and marked.state_counts()[3] == 3 and "Turn history off?" in user.screen
    await user.press("enter")
    assert user.world == marked
    await user.press(":history", "y")
    assert user.world == World({(0, -1), (0, 0), (0, 1)})


async def test_a_change_of_rule_that_would_lose_states_asks(start):
    user = await start(WIRE)
    await user.press("R", *"Life", "enter")
    assert "Change the rule?" in user.screen
    await user.press("enter")
    assert user.world == WIRE


async def test_a_pasted_or_opened_rule_file_is_installed_and_replaces_another_only_after_a_yes(start):
    user = await start(World({(0, 0)}))
    await user.paste(AGEING.format(last=3))
    await user.press("space", "space")
    assert user.world.states() == {(0, 0): 3}
    installed = own_rule_folder() / "Ageing.rule"
    Path("newer.rule").write_text(AGEING.format(last=1))
    for answer, line in (("enter", "2,0,0,3"), ("y", "2,0,0,1")):
        await user.press("o", *"newer.rule", "enter")
        assert "Replace the rule?" in user.screen
        await user.press(answer)
        assert line in installed.read_text()


async def test_the_picker_and_a_paste_find_rules_in_the_folders_of_the_command_line(start):
    Path("rules").mkdir()
    Path("rules/Ageing.rule").write_text(AGEING.format(last=3))
    user = await start(Request("block", rule_folders=(Path("rules"),)))
    await user.press("R", *"Agei", "enter")
    assert (str(user.world.rule), user.world.rule.states) == ("Ageing", 4)
    await user.paste("x = 1, y = 1, rule = Ageing\nC!")
    assert user.explorer.editor.piece.cells.state_counts() == {3: 1}


async def test_a_rule_file_on_the_command_line_opens_an_empty_world_under_it(start):
    Path("Ageing.rule").write_text(AGEING.format(last=3))
    user = await start("Ageing.rule")
    assert str(user.world.rule) == "Ageing" and "Installed" in user.message


async def test_the_census_says_when_a_rule_has_no_objects(start):
    user = await start(World({(0, 0)}, "W30"))
    await user.press("C")
    await user.finish_background_work()
    assert "No objects under this rule" in user.screen
