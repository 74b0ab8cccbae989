import pytest

from tests.ui.terminal.habits import TERMINALS

pytest.importorskip("termios")
from tests.ui.terminal.in_process import InProcessTerminal


async def test_a_frame_that_waits_for_a_full_link_under_a_menu_adds_nothing_to_it(start, monkeypatch):
    terminal = InProcessTerminal(monkeypatch, TERMINALS["VS Code"])
    user = await start("glider")
    await user.press("m")
    await terminal.wait_until_quiet()
    looks = []

    with monkeypatch.context() as patch:
        patch.setattr(terminal.driver.link, "room", lambda now: looks.append(now) or 0)
        terminal.output.clear()
        user.explorer.camera.scroll(6, 0)
        user.app.main.frames.request()
        await terminal.wait_until(lambda: len(looks) >= 4)
        assert not terminal.output
    await terminal.wait_until(lambda: terminal.output)  # it is drawn once there is room
