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
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_CURSOR_REPLY = re.compile(r"\x1b\[([0-9]{1,6});([0-9]{1,6})R")
# The start of a sequence, at the very end of the input. There are two if a reply interrupts another sequence.
_UNFINISHED = re.compile(
    r"""
    (?:
        \x1b
        (?: \[ [-<?0-9;$]{0,90}         # a key, the mouse, or most replies
          | _ (?:G [^\x1b]{0,90})?      # the reply about kitty's images
          | P (?:> [^\x1b]{0,90})?      # the terminal's name
        )?
    ){1,2} \Z
    """,
    re.VERBOSE,
)
_LONGEST_UNFINISHED = 200  # characters, which is more than that can match
_COORDINATE = re.compile(r"(?<=;)[0-9]+")  # in a report of the mouse
_HOVER_STEP = 4  # pixels; a mouse reports every one that it crosses, and Textual is slow to handle each


@dataclass
class GraphicsReply(Message):
    reply: re.Match[str]


class KeyParser(XTermParser):
    """Reads the replies and the mouse reports that images need, and mends two faults.

    Textual joins Esc to whatever follows within 0.1 s, which loses the Esc of a quick typist, or both keys.

    tmux answers a question about the cursor at once, even in the middle of a paste. Textual then gives the
    paste up and types the rest as keys. So replies are taken out of the stream here, and a sequence that the
    end of a read has cut in two is held back until it is whole.
    """

    _held = ""
    _last_input = 0.0
    _pasting = False
    _last_hover = 0.0, 0.0

    def __init__(self, debug: bool = False, pixel_mouse: Callable[[], PixelMouse | None] = lambda: None) -> None:
        super().__init__(debug)
        self._pixel_mouse = pixel_mouse

    def parse_mouse_code(self, code: str) -> Message | None:
        pixel_mouse = self._pixel_mouse()
        self.mouse_pixels = pixel_mouse is not None
        if pixel_mouse is None:
            return super().parse_mouse_code(code)
        # Textual divides pixels by the terminal's size over its characters, so it is told of a single
        # character.
        self.terminal_size = 1, 1
        self.terminal_pixel_size = pixel_mouse.character
        counted_from_one = _COORDINATE.sub(lambda number: str(int(number[0]) - pixel_mouse.first + 1), code)
        event = super().parse_mouse_code(counted_from_one)
        if isinstance(event, MouseMove) and not event.button:
            width, height = pixel_mouse.character
            x, y = event.pointer_x * width, event.pointer_y * height
            last_x, last_y = self._last_hover
            if max(abs(x - last_x), abs(y - last_y)) < _HOVER_STEP:
                return None
            self._last_hover = x, y
        return event

    def feed(self, data: str) -> Iterable[Message]:
        yield from self._release_if_due()
        if not data:  # the end of the input
            yield from super().feed(data)
            return
        data = self._held + data
        self._last_input = time.monotonic()

        yield from map(GraphicsReply, REPLY.finditer(data))
        for reply in _CURSOR_REPLY.finditer(data):
            row, column = int(reply[1]), int(reply[2])
            yield CursorPosition(column - 1, row - 1)
        data = REPLY.sub("", _CURSOR_REPLY.sub("", data))

        unfinished = _UNFINISHED.search(data, max(0, len(data) - _LONGEST_UNFINISHED))
        self._held = unfinished[0] if unfinished else ""
        data = data.removesuffix(self._held)
        if _PASTE_START in data or _PASTE_END in data:
            self._pasting = data.rfind(_PASTE_START) > data.rfind(_PASTE_END)
        if data:
            yield from super().feed(data)

    def tick(self) -> Iterable[Message]:
        yield from super().tick()
        yield from self._release_if_due()

    def _release_if_due(self) -> Iterable[Message]:
        """Stop waiting for the rest of a paste or a sequence, if it has been too long in coming."""
        silence = time.monotonic() - self._last_input
        held = self._held
        if self._pasting:
            if silence >= _WITHIN_A_PASTE:
                self._held = ""
                self._pasting = False
                yield from super().feed(_PASTE_END)
        elif held.strip(_ESC):
            if silence >= _WITHIN_A_LONG_SEQUENCE:
                self._held = ""
                yield from super().feed(held)
        elif held and silence >= _WITHIN_A_SEQUENCE:
            self._held = ""
            for _ in held:
                yield Key("escape", _ESC)
