"""The installed program is killed while it has tabs and a twin."""

import signal
import time

import pytest

pytest.importorskip("termios")
from tests.pseudo_terminal import PROGRAM


def test_after_kill_9_every_tab_is_back_with_all_that_is_five_seconds_old(run):
    terminal = run(PROGRAM, "block", "--ascii", "glider", "beehive")
    terminal.wait_for("Pop 4")
    terminal.type("x}}x{:twin\rx")
    terminal.wait_for("1 differs")
    deadline = time.monotonic() + 5
    while time.monotonic() < deadline:  # changes that keep coming must not put the writing off
        terminal.type("+-")
        terminal.wait_until(terminal.is_quiet)
    terminal.child.kill(signal.SIGKILL)
    terminal.wait_for_exit()

    terminal = run(PROGRAM)
    terminal.wait_for("1 differs")
    assert terminal.screen.display[1].split()[:5] == ["Block*", "│", "Glider*", "×", "Beehive*"]
    terminal.type("{")
    terminal.wait_for("Block*  Gen 0  Pop 3")
    terminal.type("u")
    terminal.wait_for("Block  Gen 0  Pop 4")
