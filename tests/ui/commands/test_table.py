from pathlib import Path

import pytest

from tui_life.ui.commands import COMMANDS, COMMANDS_BY_ID
from tui_life.ui.commands.command import ALWAYS
from tui_life.ui.commands.manual import keys_page
from tui_life.ui.keymap import Keymap, key_name
from tui_life.ui.menu_layout import place_in_menus

KEPT_BY_OTHERS = {
    *(f"f{number}" for number in range(1, 13)),  # terminals' menus and help; Chromebooks and many Macs have none
    *("ctrl+t", "ctrl+w", "ctrl+n"),  # browsers
    *("ctrl+f", "ctrl+p", "ctrl+e", "ctrl+g", "ctrl+j", "ctrl+k", "ctrl+q"),  # VS Code
    *("ctrl+b", "ctrl+a"),  # tmux and screen
    "ctrl+v",  # Windows Terminal
    *("shift+left", "shift+right", "shift+up", "shift+down"),  # Konsole
}
NOT_ON_SMALL_KEYBOARDS = {"delete", "insert", "home", "end", "pageup", "pagedown"}


def test_the_keys_page_is_current():
    page = Path(__file__).parents[3] / "docs" / "keys.md"
    assert page.read_text(encoding="utf-8") == keys_page() + "\n", "the page's first lines say how to make it again"


def test_no_two_commands_share_a_name():
    assert len({each.id for each in COMMANDS}) == len(COMMANDS)


def test_of_commands_that_share_a_key_all_but_the_last_have_it_only_for_a_while():
    for key in {key for each in COMMANDS for key in each.keys}:
        conditions = [each.when for each in COMMANDS if key in each.keys]
        assert ALWAYS not in conditions[:-1] and len(set(conditions)) == len(conditions), key


def test_the_screen_shows_only_keys_that_work_everywhere():
    assert not {each.label.key for each in COMMANDS} & set(map(key_name, KEPT_BY_OTHERS))


def test_a_key_that_the_user_chose_is_shown_whatever_it_is():
    keymap = Keymap((each.label for each in COMMANDS), {"find": ("ctrl+f",)})
    assert keymap.describe("find") == "Ctrl+F"


def test_nothing_that_is_often_needed_hangs_on_a_key_that_may_not_arrive():
    unsure = KEPT_BY_OTHERS | NOT_ON_SMALL_KEYBOARDS
    without_a_sure_key = {each.id for each in COMMANDS if each.keys and set(each.keys) <= unsure}
    # Learn has a button, the comments have a key that edits them, and K and J scroll.
    assert without_a_sure_key == {"learn", "edit-words", "page-up", "page-down"}


@pytest.mark.parametrize("mode", ["guess", "history", "twin", "neighbour-counts", "learn"])
def test_a_rare_mode_is_in_a_menu_and_no_slip_of_the_finger_starts_it(mode):
    assert place_in_menus(mode) and not [key for key in COMMANDS_BY_ID[mode].keys if len(key) == 1]


def test_no_command_has_the_other_case_of_the_key_that_quits():
    assert not [each.id for each in COMMANDS if "Q" in each.keys]


def test_no_command_has_a_key_that_terminals_send_as_another():
    assert not {"ctrl+i", "ctrl+m", "ctrl+h"} & {key for each in COMMANDS for key in each.keys}
