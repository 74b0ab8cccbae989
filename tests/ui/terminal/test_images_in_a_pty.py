"""The installed program, in a pseudo-terminal that says that it shows images."""

import re
import signal
import sys

import numpy as np
import pytest

from tui_life import load
from tui_life.render.palette import DARK_SCHEME
from tui_life.storage.autosave import Autosave

pytest.importorskip("termios")
from tests.pseudo_terminal import PROGRAM


@pytest.mark.parametrize("protocol", ["kitty", "sixel"])
def test_the_image_follows_a_resize_is_not_sent_again_while_paused_and_goes_on_quitting(run, protocol):
    terminal = run(PROGRAM, "glider", protocol=protocol, COLUMNS="60", LINES="15")  # which must not count
    terminal.wait_until(lambda: (79, 18) in terminal.images.under_images() and terminal.images.is_tidy())
    terminal.resize(90, 26)
    terminal.wait_until(lambda: (89, 20) in terminal.images.under_images() and terminal.images.is_tidy())
    terminal.wait_until(terminal.is_quiet)
    terminal.type("q")
    assert terminal.wait_for_exit() == 0
    assert terminal.is_as_found() and not terminal.images.under_images()


def test_a_termination_signal_saves_restores_the_terminal_and_leaves_no_image(run):
    terminal = run(PROGRAM, "block", protocol="kitty")
    terminal.wait_for("Pop 4")
    terminal.type("x")
    terminal.wait_until(lambda: "Pop 3" in terminal.text and terminal.images.is_tidy())
    terminal.child.kill(signal.SIGTERM)
    assert terminal.wait_for_exit() == 128 + signal.SIGTERM
    assert terminal.is_as_found() and not terminal.images.kitty_images
    assert Autosave(print).resume().pattern.world.population == 3


def test_a_crash_exits_non_zero_says_where_the_work_is_and_leaves_no_image(run):
    broken = "from tui_life import cli; from tui_life.explorer.camera.camera import Camera; "
    broken += "del Camera.zoom; exit(cli.main())"
    terminal = run(sys.executable, "-c", broken, "block", protocol="kitty")
    terminal.wait_until(lambda: "Pop 4" in terminal.text and terminal.images.is_tidy())
    terminal.type("x]")
    assert terminal.wait_for_exit() == 1
    (file,) = re.findall(r"Your work is in (\S+);", terminal.output.decode())
    assert terminal.is_as_found() and not terminal.images.kitty_images
    assert load(file).world.population == 3


def test_the_image_goes_while_suspended_and_comes_back(run):
    terminal = run("/bin/sh", "-i", PS1="shell> ", ENV="", protocol="kitty")
    terminal.type(f"{PROGRAM} glider\n")
    terminal.wait_until(terminal.images.is_tidy)
    terminal.type(":")
    terminal.wait_for("Type to search")
    terminal.type("suspend\r")
    terminal.wait_for("Stopped")
    assert terminal.is_as_found() and not terminal.images.kitty_images
    terminal.screen.reset()
    terminal.type("fg\n")
    terminal.wait_until(lambda: terminal.images.is_tidy() and terminal.images.mouse_mode == 1)


def test_a_click_draws_the_cell_at_its_very_pixel(run):
    terminal = run(PROGRAM, "block", protocol="kitty")
    images, (width, height) = terminal.images, terminal.images.character
    terminal.wait_until(lambda: images.is_tidy() and images.mouse_mode == 1)
    terminal.type("[")

    def live_pixels():
        (image,) = images.kitty_images.values()
        return image, *np.nonzero((image.pixels == DARK_SCHEME.live).all(axis=2))

    terminal.wait_until(lambda: np.ptp(live_pixels()[2]) < 4 * width)  # the block has shrunk to two columns a cell
    image, ys, xs = live_pixels()
    before = set(range(xs.min(), xs.max() + 1)) - set(xs.tolist())
    line = min(before, key=lambda x: abs(2 * x - xs.min() - xs.max()))  # between the block's two columns
    for x, population in ((line - 1, 3), (line + 1, 2)):
        place = images.mouse_place(image.column * width + x, image.row * height + ys.min() + 4)
        terminal.type(f"\x1b[<0;{place}M\x1b[<0;{place}m")
        terminal.wait_for(f"Pop {population}")
    terminal.type("q")
    terminal.wait_for_exit()
    assert set(Autosave(print).resume().pattern.world) == {(0, 1), (1, 1)}
