"""Sorts out what a terminal sends before Textual's parser sees it.

Textual has no public way to change how it reads input, so this extends its private parser.
"""

import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from textual._xterm_parser import XTermParser
from textual.events import CursorPosition, Key, MouseMove
from textual.message import Message

from tui_life.ui.terminal.graphics import REPLY, PixelMouse

_ESC = "\x1b"
_WITHIN_A_SEQUENCE = 0.02  # seconds after which a lone Esc is the key
_WITHIN_A_LONG_SEQUENCE = 0.5  # seconds that the rest of a sequence may take once it has certainly begun
_WITHIN_A_PASTE = 10.0  # seconds of silence after which the end of a paste counts as lost
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_CURSOR_REPLY = re.compile(r"\x1b\[([0-9]{1,6});([0-9]{1,6})R")
# A sequence that has begun and not ended; two, if a reply interrupts another sequence.
_UNFINISHED = re.compile(r"(?:\x1b(?:\[[-<?0-9;$]{0,90}|_(?:G[^\x1b]{0,90})?|P(?:>[^\x1b]{0,90})?)?){1,2}\Z")
_HOVER_STEP = 4  # pixels; a mouse reports every one that it crosses, and Textual is slow to handle each


@dataclass
class GraphicsReply(Message):
    reply: re.Match[str]


class KeyParser(XTermParser):
    """Reads the replies and the mouse reports that images need, and mends two faults.

    Textual joins Esc to whatever follows within 0.1 s, which loses the Esc of a quick typist, or both keys.

    tmux answers a question about the cursor at once, even in the middle of a paste. Textual then gives the paste
    up and types the rest as keys. So replies are taken out of the stream here, and a sequence that the end of a read
    has cut in two is held back until it is whole.
    """

    _held = ""
    _last_input = 0.0
    _pasting = False
    _last_hover = 0.0, 0.0

    def __init__(self, debug: bool = False, pixel_mouse: Callable[[], PixelMouse | None] = lambda: None) -> None:
        super().__init__(debug)
        self._pixel_mouse = pixel_mouse

    def parse_mouse_code(self, code: str) -> Message | None:
        """Textual divides pixels by the terminal's size over its characters, so it is told of a single character."""
        unit, first = self._pixel_mouse() or (None, 1)
        self.mouse_pixels, self.terminal_size, self.terminal_pixel_size = unit is not None, (1, 1), unit
        code = re.sub(r"(?<=;)[0-9]+", lambda number: str(int(number[0]) + 1 - first), code)
        event = super().parse_mouse_code(code)
        if unit and isinstance(event, MouseMove) and not event.button:
            x, y = event.pointer_x * unit[0], event.pointer_y * unit[1]
            if max(abs(x - self._last_hover[0]), abs(y - self._last_hover[1])) < _HOVER_STEP:
                return None
            self._last_hover = x, y
        return event

    def feed(self, data: str) -> Iterable[Message]:
        yield from self._release_if_due()
        if not data:  # the end of the input
            yield from super().feed(data)
            return
        data, self._last_input = self._held + data, time.monotonic()
        yield from map(GraphicsReply, REPLY.finditer(data))
        for reply in _CURSOR_REPLY.finditer(data):
            yield CursorPosition(int(reply[2]) - 1, int(reply[1]) - 1)
        data = REPLY.sub("", _CURSOR_REPLY.sub("", data))
        unfinished = _UNFINISHED.search(data, max(0, len(data) - 200))
        self._held = unfinished[0] if unfinished else ""
        if data := data.removesuffix(self._held):
            if (start := data.rfind(_PASTE_START)) != (end := data.rfind(_PASTE_END)):
                self._pasting = start > end
            yield from super().feed(data)

    def tick(self) -> Iterable[Message]:
        yield from super().tick()
        yield from self._release_if_due()

    def _release_if_due(self) -> Iterable[Message]:
        silence, only_escapes = time.monotonic() - self._last_input, not self._held.strip(_ESC)
        if self._pasting:
            if silence >= _WITHIN_A_PASTE:
                self._held, self._pasting = "", False
                yield from super().feed(_PASTE_END)
        elif self._held and silence >= (_WITHIN_A_SEQUENCE if only_escapes else _WITHIN_A_LONG_SEQUENCE):
            held, self._held = self._held, ""
            yield from (Key("escape", _ESC) for _ in held) if only_escapes else super().feed(held)
