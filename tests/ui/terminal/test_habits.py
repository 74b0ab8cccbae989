"""The world shows and clicks land, in the model of each terminal."""

import numpy as np
import pytest

from tests.ui.terminal.habits import TERMINALS
from tui_life import load
from tui_life.geometry import Rect
from tui_life.render.palette import DARK_SCHEME
from tui_life.ui.opening import Request
from tui_life.ui.terminal.key_parser import KeyParser

pytest.importorskip("termios")
from tests.ui.terminal.in_process import InProcessTerminal

WITH_IMAGES = {"kitty 0.26, padded", "Konsole", "Konsole 26", "mlterm", "Windows Terminal"}
WITH_IMAGES_AND_PIXEL_MOUSE = {"kitty", "Ghostty", "WezTerm", "xterm with sixel", "foot", "foot 1.13, scaled"}


@pytest.fixture
def blinker_in(start, monkeypatch, tmp_path):
    """Opens a file in a terminal, and waits until the app has had all its answers."""
    for rate in ("_SLOWEST_LINK", "_QUICK_LINK"):  # on a busy machine the model would seem a slow link
        monkeypatch.setattr(f"tui_life.ui.terminal.graphics.{rate}", 1)

    async def blinker_in(name, graphics=None):
        (tmp_path / "blinker.rle").write_text("x = 3, y = 1, rule = B3/S23\n3o!\n")
        terminal = InProcessTerminal(monkeypatch, TERMINALS[name])
        user = await start(Request(str(tmp_path / "blinker.rle"), graphics=graphics), large_cells=True)
        await terminal.wait_until(lambda: not terminal.driver.graphics._at_attributes)
        await user.settle()
        return user, terminal

    return blinker_in


def is_live(terminal, pixel):
    shown = terminal.shown_at(*pixel)
    if isinstance(shown, str):
        return shown == "█"
    return np.allclose(shown, DARK_SCHEME.live, atol=3)  # sixel has colours in percent


def pixel_of(user, terminal, cell):
    """The middle of the place where the app means a cell to be."""
    left, top, right, bottom = user.view.layout.edges(Rect(*cell, 1, 1))
    canvas, (width, height) = user.app.main.canvas.region, user.view.character
    column, row = canvas.x + (left + right) / 2 / width, canvas.y + (top + bottom) / 2 / height
    return int(column * terminal.character[0]), int(row * terminal.character[1])


async def draw_a_block_far_from_the_corner(user, terminal):
    """That is where a wrong unit tells most. Returns its cells."""
    while user.view.zoom < 0:
        await user.command("zoom-out")
    right, bottom = user.view.cells.right - 3, user.view.cells.bottom - 5
    block = [(right - dx, bottom - dy) for dx in (0, 1) for dy in (0, 1)]
    for cell in block:
        pixel, before = pixel_of(user, terminal, cell), user.cells
        terminal.click(*pixel)
        await terminal.wait_until(lambda before=before: user.cells != before)
        await user.settle()
        assert user.cells == before | {cell}
        assert user.app.mouse_position == terminal.character_at(*pixel)  # which is what buttons and menus go by
    await terminal.wait_until(lambda: is_live(terminal, pixel_of(user, terminal, block[0])))
    return set(block)


@pytest.mark.parametrize("name", TERMINALS)
async def test_a_pattern_is_opened_drawn_on_played_and_saved_with_no_option(blinker_in, tmp_path, name):
    user, terminal = await blinker_in(name)
    (x, y), row = sorted(user.cells)[1], user.cells
    column = {(x, y - 1), (x, y), (x, y + 1)}
    await terminal.wait_until(lambda: is_live(terminal, pixel_of(user, terminal, (x + 1, y))))

    block = await draw_a_block_far_from_the_corner(user, terminal)
    await user.press("ctrl+s")
    await user.finish_background_work()
    assert set(load(tmp_path / "blinker.rle").world) == row | block

    await user.press("enter")
    await user.watch(2)  # after the step that it takes at once
    assert user.cells == column | block
    await terminal.wait_until(lambda: is_live(terminal, pixel_of(user, terminal, (x, y + 1))))
    assert not is_live(terminal, pixel_of(user, terminal, (x + 1, y)))

    assert bool(terminal.under_images()) == (name in WITH_IMAGES | WITH_IMAGES_AND_PIXEL_MOUSE)
    assert (terminal.mouse_mode == 1) == (name in WITH_IMAGES_AND_PIXEL_MOUSE)
    if terminal.mouse_mode == 1:
        parser = KeyParser(pixel_mouse=lambda: terminal.driver.graphics.pixel_mouse)
        (press,) = parser.feed(f"\x1b[<0;{terminal.mouse_place(100, 51)}M")
        assert (press.pointer_x, press.pointer_y) == (100 / terminal.character[0], 51 / terminal.character[1])


@pytest.mark.parametrize("name", ["iTerm2, Retina", "VS Code with images"])
async def test_images_chosen_by_hand_show_around_a_dialog_and_clicks_land(blinker_in, name):
    user, terminal = await blinker_in(name, "kitty")
    await terminal.wait_until(terminal.is_tidy)
    await draw_a_block_far_from_the_corner(user, terminal)
    await user.press("g")
    await terminal.wait_until(lambda: "Go to generation" in terminal.text and terminal.is_tidy())


@pytest.mark.parametrize(
    ("name", "protocol", "reason"),
    [
        ("VTE", "sixel", "this terminal does not show sixel images"),
        ("foot", "kitty", "this terminal does not show kitty images"),
        ("iTerm2 3.5, Retina", "kitty", "kitty images do not work in this terminal"),
        ("Konsole", "sixel", "sixel images do not work in this terminal"),
        ("VS Code with images", "sixel", "sixel images do not work in this terminal"),
        ("tmux with sixel, in a terminal without", "sixel", "sixel images do not work in this terminal"),
        ("xterm with sixel, padded", "sixel", "this terminal does not say how large its characters are"),
    ],
)
async def test_a_protocol_that_would_leave_the_world_blank_or_askew_is_refused(blinker_in, name, protocol, reason):
    user, terminal = await blinker_in(name, protocol)
    await terminal.wait_until(lambda: is_live(terminal, pixel_of(user, terminal, max(user.cells))))
    assert f"Drawing with text, as {reason}" in user.message


@pytest.mark.parametrize(
    ("name", "choice", "outcome"),
    [
        ("kitty", "Kitty", "Drawing with pixels (kitty)"),
        ("kitty", "Automatic", "Drawing with pixels (kitty)"),
        ("VTE", "Automatic", "Drawing with text, as images are not known to work in this terminal"),
        ("VTE", "Sixel", "Drawing with text, as this terminal does not show sixel images"),
    ],
)
async def test_the_message_about_a_choice_of_graphics_follows_the_terminals_answer(blinker_in, name, choice, outcome):
    user, terminal = await blinker_in(name, "text")
    await user.press(":graphics", *choice, "enter")
    await terminal.wait_until(lambda: "until the terminal answers" not in user.message)
    assert user.message == outcome


async def test_a_refusal_is_told_once_for_each_choice_and_not_after_resuming(blinker_in):
    user, terminal = await blinker_in("VTE", "sixel")
    graphics = terminal.driver.graphics
    await terminal.wait_until(lambda: user.message)
    await user.press("escape")

    terminal.driver.stop_application_mode()
    terminal.driver.start_application_mode()
    await terminal.wait_until(lambda: not graphics._at_attributes)
    await user.settle()
    assert not user.message

    await user.press(":graphics", *"Sixel", "enter")
    await terminal.wait_until(lambda: user.app.main.notice.is_error)
    assert user.message == "Drawing with text, as this terminal does not show sixel images"
