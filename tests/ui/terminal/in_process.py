"""Runs the app in the test's own process, with its real driver joined to a model of a terminal.

That is many times quicker than a pseudo-terminal, and a test can compare the terminal with what the app meant to show.
"""

import asyncio
import struct
import time
from functools import partialmethod
from types import SimpleNamespace

import pyte
from textual.events import Resize
from textual.geometry import Size

from tests.pseudo_terminal import text_of
from tests.ui.terminal.image_screen import ImageScreen
from tui_life.ui import app as app_module
from tui_life.ui.terminal.driver import PlatformDriver, driver_class
from tui_life.ui.terminal.key_parser import KeyParser


class _WithoutADevice(PlatformDriver):
    """Stands in for the part of Textual's driver that opens the terminal, and so comes after the app's own part."""

    terminal = None

    def __init__(self, app, **options):
        super(PlatformDriver, self).__init__(app, **options)
        self.fileno, self._parser = 0, KeyParser(pixel_mouse=lambda: self.graphics.pixel_mouse)

    def start_application_mode(self):
        self.terminal.driver = self
        self.write("\x1b[2J\x1b[?7l")
        self.report_size()

    def stop_application_mode(self):
        self.terminal.screen.buffer.clear()

    def write(self, data):
        self.terminal.output.append(data)
        self.terminal.feed(data.encode(errors="replace"))

    def hear(self, reply):
        for message in self._parser.feed(reply):
            self.process_message(message)

    def report_size(self):
        size = Size(self.terminal.screen.columns, self.terminal.screen.lines)
        self._app.post_message(Resize(size, size))

    def disable_input(self): ...

    def flush(self): ...

    def close(self): ...


class InProcessTerminal(ImageScreen):
    """The next app that the test starts runs in this terminal."""

    def __init__(self, monkeypatch, habits, size=(80, 24)):
        super().__init__(pyte.Screen(*size), lambda reply: self.driver.hear(reply), habits)
        self.driver, self.output = None, []

        def joined(**options):
            return type("JoinedDriver", (driver_class(**options), _WithoutADevice), {"terminal": self})

        device = SimpleNamespace(ioctl=lambda *_: struct.pack("4H", *self.window_size()))
        monkeypatch.setattr("tui_life.ui.terminal.driver.fcntl", device)
        monkeypatch.setattr(app_module, "driver_class", joined)
        monkeypatch.setattr(app_module.engine, "prepare", lambda: None)
        monkeypatch.setattr(app_module.LifeApp, "run_test", partialmethod(app_module.App.run_test, headless=False))

    @property
    def text(self):
        return text_of(self.screen)

    def click(self, x, y):
        """Press and release the left button on a pixel."""
        place = self.mouse_place(x, y)
        self.driver.hear(f"\x1b[<0;{place}M\x1b[<0;{place}m")

    def resize(self, columns, rows, character=None):
        """Change the size of the window, or of the font. Like xterm, it keeps no sixels through that."""
        self.screen.buffer.clear()
        self.screen.resize(rows, columns)
        self.character = character or self.character
        self.driver.report_size()

    async def wait_until_quiet(self):
        """Until a tenth of a second passes in which nothing is written."""
        written = None
        async with asyncio.timeout(60):
            while written != (written := len(self.output)):
                await asyncio.sleep(0.1)

    async def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.003)
