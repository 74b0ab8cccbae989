"""Where the images go, in a model of a terminal that keeps what a real one would show."""

import re
import sys

import pytest

from tests.ui.terminal.habits import WITH_PROTOCOL
from tui_life.ui.opening import Request

pytest.importorskip("termios")
from tests.ui.terminal.in_process import InProcessTerminal

both_protocols = pytest.mark.parametrize("protocol", ["kitty", "sixel"])


@pytest.fixture
def show(start, monkeypatch):
    """Starts the app, and waits for its first image."""

    async def show(pattern, protocol, size=(80, 24)):
        terminal = InProcessTerminal(monkeypatch, WITH_PROTOCOL[protocol], size)
        user = await start(Request(pattern, graphics=protocol), size, large_cells=True)
        await terminal.wait_until(terminal.is_tidy)
        return user, terminal

    return show


@both_protocols
async def test_the_image_keeps_clear_of_dialogs_and_panels_through_a_resize(show, protocol):
    user, terminal = await show("glider", protocol)
    whole = terminal.under_images()
    await user.press("g")
    await terminal.wait_until(lambda: "Go to generation" in terminal.text and terminal.is_tidy())
    await user.press("4", "enter")
    await terminal.wait_until(lambda: "Gen 4" in terminal.text and terminal.under_images() == whole)
    await user.press("C")
    await terminal.wait_until(lambda: "c/4 diagonal" in terminal.text and terminal.is_tidy())
    terminal.resize(70, 20)
    await terminal.wait_until(lambda: "c/4 diagonal" in terminal.text and terminal.is_tidy())


@both_protocols
async def test_nothing_is_sent_while_a_menu_stands_open(show, protocol):
    user, terminal = await show("glider", protocol)
    await user.press("f10")
    await terminal.wait_until(lambda: "Quit" in terminal.text[80:] and terminal.is_tidy())
    await terminal.wait_until_quiet()


@both_protocols
async def test_the_image_follows_a_new_font_that_leaves_as_many_characters(show, protocol):
    user, terminal = await show("glider", protocol)
    terminal.resize(80, 24, character=(5, 10))
    await terminal.wait_until(lambda: "Pop 5" in terminal.text and terminal.is_tidy())
    assert user.view.character == (5, 10)


@both_protocols
async def test_all_is_drawn_again_when_the_window_shrinks_and_grows_back_at_once(show, protocol):
    user, terminal = await show("glider", protocol)
    await user.press("g")
    await terminal.wait_until(lambda: "Go to generation" in terminal.text and terminal.is_tidy())
    terminal.resize(80, 24)  # the app hears only of the last size
    await terminal.wait_until(lambda: "Go to generation" in terminal.text and terminal.is_tidy())


@both_protocols
async def test_images_still_come_if_text_is_painted_faster_than_they_are_made(show, protocol, monkeypatch):
    user, terminal = await show("glider", protocol)
    images = sys.modules["tui_life.ui.terminal.images"]

    def paint_while_textual_does(*arguments, paint=images.paint):
        terminal.driver.erasures += 1
        return paint(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(images, "paint", paint_while_textual_does)
        await user.press("g")
        await terminal.wait_until(lambda: "Go to generation" in terminal.text and terminal.is_tidy())


@both_protocols
async def test_each_side_of_a_twin_is_an_image_and_none_is_left_behind(show, protocol):
    user, terminal = await show("glider", protocol)

    def covered(columns):
        return lambda: {x for x, y in terminal.under_images() if y == 5} == set(columns)

    await terminal.wait_until(covered(range(80)))
    await user.press(":twin")
    await terminal.wait_until(covered([*range(39), *range(40, 79)]))
    assert not any(y < 2 for _, y in terminal.under_images())
    await user.press(":twin")
    await terminal.wait_until(covered(range(80)))
    await terminal.wait_until(lambda: all(image.column == 0 for image in terminal.kitty_images.values()))


async def test_a_twin_and_its_world_are_sent_together(show):
    user, terminal = await show("pulsar", "kitty", (81, 24))  # which two sides and a line fill exactly
    await user.press(":twin", "enter")
    await user.watch(1)
    await terminal.wait_until(lambda: "Gen 2" in terminal.text and terminal.is_tidy())
    terminal.output.clear()
    for _ in range(5):
        sent = terminal.images_sent
        await user.watch(1)
        await terminal.wait_until(lambda sent=sent: terminal.images_sent > sent)
    frames = re.findall("\x1b7(.*?)\x1b8", "".join(terminal.output), re.DOTALL)
    assert {frame.count("a=T") for frame in frames} == {2}


async def test_choosing_text_takes_the_image_away_and_is_remembered(show, start, monkeypatch):
    user, terminal = await show("glider", "kitty")
    await user.command("graphics")
    await user.type("text")
    await user.press("enter")
    await terminal.wait_until(lambda: "██" in terminal.text and not terminal.kitty_images and terminal.mouse_mode == 2)

    again = InProcessTerminal(monkeypatch, WITH_PROTOCOL["kitty"])
    await start("glider", large_cells=True)
    await again.wait_until(lambda: "██" in again.text)
    assert "\x1b_G" not in "".join(again.output)

    forced = InProcessTerminal(monkeypatch, WITH_PROTOCOL["sixel"])
    await start(Request("glider", graphics="sixel"), large_cells=True)
    await forced.wait_until(forced.is_tidy)
