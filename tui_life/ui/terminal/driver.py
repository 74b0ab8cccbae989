"""Textual's terminal driver, taught to measure the link, ask about images, write only ASCII and survive stray bytes."""

import os
import signal
import struct
import sys
import time
from codecs import getincrementaldecoder
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import App
from textual.events import CursorPosition
from textual.message import Message

from tui_life.render.look import Graphics
from tui_life.ui.terminal.ascii import to_ascii
from tui_life.ui.terminal.flow_control import FlowControl
from tui_life.ui.terminal.graphics import GraphicsSupport, character_size_in
from tui_life.ui.terminal.key_parser import GraphicsReply, KeyParser

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as PlatformDriver
else:
    import fcntl
    import termios

    from textual.drivers import linux_driver
    from textual.drivers.linux_driver import LinuxDriver as PlatformDriver

UNDER_IMAGE = "\N{NO-BREAK SPACE}"
"""The blank that Textual is given to paint where an image goes, by which the driver knows that it has."""

_WHERE_IS_THE_CURSOR = "\x1b[6n"
_DRAIN_SECONDS = 2.0  # the longest wait, on leaving, for answers that are still on their way


def _nothing(*_: object) -> None: ...


class TerminalDriver(PlatformDriver):
    # These three are options, which `driver_class` sets.
    ascii_only = False
    graphics_at_first = Graphics.TEXT
    warn: Callable[[str], object] = staticmethod(_nothing)

    link = FlowControl()
    erasures = 0
    """Counts the times that text may have been written over an image."""
    _listening = False
    _suspended = False

    def __init__(self, app: App[None], **options: Any) -> None:
        super().__init__(app, **options)
        self.on_delivery: Callable[[], object] = _nothing
        """Called on the input thread when output has arrived, so that there may be room for another frame."""
        self.on_painted: Callable[[], object] = _nothing
        self.graphics = GraphicsSupport(self.graphics_at_first, self._ask, self.warn)

    def start_application_mode(self) -> None:
        self.link = FlowControl()
        self._listening = True
        self._wake_at_every_signal()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.ask_for_receipt()  # with nothing queued before it, this measures the bare round trip
        self.erasures += 1
        self.graphics.start(self.character_size())

    def stop_application_mode(self) -> None:
        self.graphics.stop()
        super().stop_application_mode()

    def suspend_application_mode(self) -> None:
        super().suspend_application_mode()
        self._suspended = True

    def resume_application_mode(self) -> None:
        super().resume_application_mode()
        self._suspended = False

    def stay_suspended(self) -> bool:
        """Say whether the app is suspended, and if so keep it from taking the terminal again when it is woken.

        A shell wakes a job in order to kill it, and one that reached for the terminal then would be stopped
        again.
        """
        if self._suspended:
            self._auto_restart = False
        return self._suspended

    def write(self, data: str) -> None:
        if UNDER_IMAGE in data:
            self.erasures += 1
        if self.ascii_only:
            data = to_ascii(data)
        size = len(data) if data.isascii() else len(data.encode(errors="replace"))
        self.link.wrote(size)
        super().write(data)

    def resized(self) -> None:
        """Textual ignores a change that leaves as many characters, but the font may be new and the screen wiped."""
        self.graphics.resized(self.character_size())
        if self.graphics.showing:
            self._app.refresh()

    def character_size(self) -> tuple[int, int] | None:
        """In pixels, if the operating system has been told."""
        if sys.platform != "win32":
            with suppress(OSError):
                window_size = fcntl.ioctl(self.fileno, termios.TIOCGWINSZ, bytes(8))
                rows, columns, width, height = struct.unpack("4H", window_size)
                return character_size_in(columns, rows, width, height)
        return None

    def _wake_at_every_signal(self) -> None:
        """Otherwise an idle app could leave a resize, or a request to end, unanswered until the next key.

        Python runs a signal's handler only when the main thread is awake. A signal does not wake it if
        another thread takes the signal, or if it comes just as the event loop goes to sleep. Once the loop
        has a handler of its own for any signal, it is woken by all. So it gets one for a signal that is
        otherwise ignored.
        """
        if sys.platform != "win32":
            self._loop.add_signal_handler(signal.SIGURG, _nothing)

    def _ask(self, questions: str) -> None:
        """The receipt follows the answers, so none of them is left for the shell to read."""
        self.write(questions)
        self.ask_for_receipt()

    def _enable_mouse_pixels(self) -> None:
        """Textual would turn on reports in pixels in some terminals, and never off. `graphics` does both instead."""

    def ask_for_receipt(self) -> None:
        """Ask where the cursor is. The answer shows that the terminal has read all that was written before."""
        if self._listening and self.link.ask(time.monotonic()):
            super().write(_WHERE_IS_THE_CURSOR)

    def process_message(self, message: Message) -> None:
        if isinstance(message, GraphicsReply):
            self._loop.call_soon_threadsafe(self.graphics.heard, message.reply, time.monotonic())
        elif isinstance(message, CursorPosition):
            self.link.answered(time.monotonic())
            self.on_delivery()
        else:
            super().process_message(message)

    def disable_input(self) -> None:
        """Wait for the last answers first, or they would be typed into the user's shell."""
        deadline = time.monotonic() + _DRAIN_SECONDS
        self._listening = False
        while self.link.answers and self.link.waiting and time.monotonic() < deadline:
            time.sleep(0.005)
        self.link = FlowControl()
        super().disable_input()

    if sys.platform != "win32":

        def run_input_thread(self) -> None:
            """Textual has no setting for its parser, nor for its decoder, which crashes on bytes that are not UTF-8."""
            lenient = partial(getincrementaldecoder("utf-8"), errors="replace")
            parser = partial(KeyParser, pixel_mouse=lambda: self.graphics.pixel_mouse)
            vars(linux_driver).update(getincrementaldecoder=lambda _: lenient, XTermParser=parser)
            super().run_input_thread()


def driver_class(*, ascii_only: bool, graphics: Graphics, warn: Callable[[str], object]) -> type[TerminalDriver]:
    """Textual makes the driver itself and passes it no options, so they go on a class."""
    plain = ascii_only or bool(os.environ.get("NO_COLOR"))
    if graphics is Graphics.AUTO and plain:
        graphics = Graphics.TEXT
    if sys.platform == "win32":  # there the terminal's replies would be read as keys
        graphics = Graphics.TEXT
    options = {"ascii_only": ascii_only, "graphics_at_first": graphics, "warn": staticmethod(warn)}
    return type("TerminalDriver", (TerminalDriver,), options)


def choose_graphics(app: App[None], choice: Graphics) -> str:
    """Change how the canvas is drawn. Returns a line for the user."""
    terminal = terminal_of(app)
    if terminal is None or sys.platform == "win32":
        return "Only text can be drawn here"
    terminal.graphics.choose(choice)
    return terminal.graphics.describe()


def terminal_of(app: App[None]) -> TerminalDriver | None:
    """None when there is no real terminal, as in tests. Textual has no public name for an app's driver."""
    return app._driver if isinstance(app._driver, TerminalDriver) else None
