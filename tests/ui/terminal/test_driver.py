"""The installed program, in a real pseudo-terminal."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile

import psutil
import pytest

from tui_life.storage.autosave import Autosave

pytest.importorskip("termios")
from tests.pseudo_terminal import PROGRAM


def autosaved():
    return set(Autosave(print).resume().pattern.world)


def test_a_first_run_from_the_welcome_to_quitting_and_coming_back(run):
    terminal = run(PROGRAM)
    terminal.wait_for("A glider gun!")
    terminal.wait_until(lambda: re.search(r"Gen [1-9][0-9]*  Pop [0-9]{2}", terminal.text))  # it plays by itself
    terminal.type("nxlxlx ")
    terminal.wait_for("Gen 1  Pop 3")
    terminal.wait_until(lambda: terminal.text.count("██") == 3)
    terminal.type("\x1b[200~x = 2, y = 2\r2o$2o!\x1b[201~LL\r")
    terminal.wait_for("Pop 7")
    terminal.type("q")
    assert terminal.wait_for_exit() == 0
    assert terminal.is_as_found()

    terminal = run(PROGRAM)
    terminal.wait_for("Gen 1  Pop 7")
    terminal.wait_for("Play")


def test_quitting_while_playing_leaves_nothing_for_the_shell_to_read(run):
    terminal = run("/bin/sh", "-c", f'{PROGRAM} acorn --play; echo ready; read line; echo "got <$line>"')
    terminal.wait_for("Pop")
    terminal.type("++")
    terminal.wait_for("60 gen/s")
    terminal.type("q")
    terminal.wait_for("ready")
    terminal.type("hello\n")
    terminal.wait_for("got <hello>")


def test_closing_the_terminal_in_the_middle_of_a_stroke_keeps_it_and_waits_for_no_restoring(run):
    restoring = "from tui_life.ui.app import LifeApp; LifeApp.exit_from_any_thread = lambda *_: os._exit(99)"
    terminal = run(sys.executable, "-c", f"import os; from tui_life import cli; {restoring}; cli.main()", "block")
    terminal.wait_for("Pop 4")
    terminal.drag((10, 2), (26, 2))
    terminal.wait_for("Pop 9")
    terminal.child.ptyproc.fileobj.close()
    assert terminal.child.wait() == 128 + signal.SIGHUP
    assert len(autosaved()) == 9


def test_it_suspends_and_resumes_under_job_control_and_can_be_killed_while_suspended(run):
    terminal = run("/bin/sh", "-i", PS1="shell> ", ENV="")
    terminal.type(f"{PROGRAM} glider\n")
    terminal.wait_for("Pop 5")
    terminal.type(":")
    terminal.wait_for("Type to search")
    terminal.type("suspend\r")
    terminal.wait_for("Stopped")
    assert terminal.is_as_found()
    terminal.screen.reset()
    terminal.type("fg\n")
    terminal.wait_for("Gen 0")
    terminal.type(" ")
    terminal.wait_until(lambda: "Gen 1" in terminal.text and "██" in terminal.text)

    terminal.type(":")
    terminal.wait_for("Type to search")
    terminal.type("suspend\r")
    terminal.wait_for("Stopped")
    (app,) = psutil.Process(terminal.child.pid).children()
    for number in (signal.SIGTERM, signal.SIGCONT):  # as bash's `kill %1` does
        app.send_signal(number)
    terminal.wait_until(lambda: not app.is_running() or app.status() == psutil.STATUS_ZOMBIE)
    assert terminal.is_as_found() and Autosave(print).resume().pattern.world.population == 5


def test_ascii_only_with_no_colour_and_bytes_that_are_not_utf_8(run):
    terminal = run(PROGRAM, "blinker", "--ascii", NO_COLOR="1")
    terminal.wait_for("### [#] ###")
    terminal.type(b"\xff?")
    terminal.wait_for("Birth")
    assert terminal.output.isascii()
    colours = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)[;m]", terminal.output)  # a read may end within a number
    assert all(len(set(rgb)) == 1 for rgb in colours)


def test_sixteen_colours_are_all_that_such_a_terminal_is_sent(run):
    terminal = run(PROGRAM, "r-pentomino", TERM="xterm", COLORTERM="")
    terminal.wait_for("Pop 5")
    terminal.type("vllll")
    terminal.wait_for("░░░ ░░░")
    assert not re.search(rb"[34]8;[25];", terminal.output)


def test_in_sixteen_colours_the_world_still_shows_behind_a_dialog(run):
    terminal = run(PROGRAM, "pulsar", TERM="xterm", COLORTERM="")
    terminal.wait_for("Pop 48")
    terminal.type("g")
    terminal.wait_for("Go to generation")
    terminal.wait_until(terminal.is_quiet)
    blocks = [each for line in terminal.screen.buffer.values() for each in line.values() if each.data == "█"]
    assert blocks and all(block.fg != block.bg for block in blocks)


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_in_tmux_a_paste_that_arrives_in_pieces_while_the_world_plays_is_whole(run):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        tmux = ["tmux", "-u", "-f", "/dev/null", "-S", f"{folder}/socket"]
        terminal = run(*tmux, "new-session", f"{PROGRAM} pulsar --play", TERM="xterm-256color", TMUX="")
        try:
            terminal.wait_for("Pop")
            terminal.type("++")
            terminal.wait_for("60 gen/s")
            for piece in ["\x1b[200~#C quite a q", "uick one\rx = 3, y", " = 3\rbo$2b", "o$3o!\x1b[201~"]:
                terminal.type(piece)
                for _ in range(8):  # some frames are drawn, and answered for, in between
                    terminal.read()
            terminal.wait_for("a click drops it")
        finally:
            subprocess.run([*tmux, "kill-server"], check=False)


SIGNALLED_ON_ANOTHER_THREAD = """
import signal, sys, threading
from tui_life import cli

def take_signal(pipe):
    open(pipe).close()  # which waits until the test opens its other end
    signal.pthread_kill(threading.get_ident(), signal.SIGTERM)

threading.Thread(target=take_signal, args=[sys.argv.pop()], daemon=True).start()
sys.exit(cli.main())
"""


def test_a_signal_is_acted_on_though_it_does_not_interrupt_the_idle_interface(run, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    terminal = run(sys.executable, "-c", SIGNALLED_ON_ANOTHER_THREAD, "block", str(pipe))
    terminal.wait_for("Pop 4")
    terminal.wait_until(terminal.is_quiet)
    pipe.open("w").close()
    assert terminal.wait_for_exit() == 128 + signal.SIGTERM
