"""A model of a terminal that shows images. It reads what a program writes, and keeps what a real one would show."""

import re
import struct
from base64 import b64decode
from functools import cache
from itertools import product
from typing import NamedTuple

import pyte

from tests.images import KITTY, SIXEL, read_kitty

BLANK_OF_THE_CANVAS = "\N{NO-BREAK SPACE}"
_STRING = re.compile(
    r"(\x1b_G[^;\x1b]*m=1;.*?m=0;[^\x1b]*\x1b\\|\x1b_G(?![^;\x1b]*m=1)[^\x1b]*\x1b\\|\x1bP[^\x1b]*\x1b\\)", re.DOTALL
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ASKED = re.compile(r"\x1b\[(?:c|16t|\?1016(?:\$p|[hl]))")


class _PlainCharacter(pyte.screens.Char):
    """pyte makes a new tuple for each character that it draws, which would take most of these tests' time."""

    _replace = cache(pyte.screens.Char._replace)


class KittyImage(NamedTuple):
    column: int
    row: int
    size: tuple[int, int]  # in pixels
    sequence: str

    @property
    def pixels(self):
        return read_kitty(self.sequence)[1]


class ImageScreen:
    """Says that it has the given protocol, but shows both. It calls `answer` with its replies.

    An image of kitty's stays until it is deleted. A sixel image is noted as blinking in the characters that it covers,
    so that text written there takes it away, as it does in xterm.
    """

    def __init__(self, screen, answer, protocol, pixel_mouse=True):
        self.screen, self._answer, self._protocol = screen, answer, protocol
        self.character = 8, 17  # pixels
        self.mouse_mode = 2 if pixel_mouse else 0  # as a terminal reports it: 1 is on, 2 is off and 0 is unknown
        self.kitty_images, self.images_sent = {}, 0
        screen.cursor.attrs = _PlainCharacter(*screen.cursor.attrs)
        self._stream, self._unread = pyte.ByteStream(screen), ""
        screen.write_process_input = lambda reply: reply.endswith("c") or answer(reply)

    def feed(self, data):
        *parts, rest = _STRING.split(self._unread + data.decode("latin-1"))
        whole = re.search(r"\x1b[_P]|\x1b[^a-zA-Z]*\Z|\Z", rest).start()
        self._unread = rest[whole:]
        for index, part in enumerate([*parts, rest[:whole]]):
            (self._image if index % 2 else self._text)(part)

    def under_images(self):
        """The characters that an image lies on, by (column, row). They may be off the screen."""
        under = {place for place, character in self._characters() if character.blink}
        return under.union(*(self._covered(*image[:3]) for image in self.kitty_images.values()))

    def blanks(self):
        """The characters that the program has left for an image."""
        return {place for place, character in self._characters() if character.data == BLANK_OF_THE_CANVAS}

    def is_tidy(self):
        """Images lie on all of the canvas's blanks, and on no text."""
        under = self.under_images()
        return bool(under) and under == self.blanks()

    def _characters(self):
        return (((x, y), character) for y, line in self.screen.buffer.items() for x, character in line.items())

    def _covered(self, column, row, size):
        columns, rows = (-(-pixels // each) for pixels, each in zip(size, self.character, strict=True))
        return set(product(range(column, column + columns), range(row, row + rows)))

    def _text(self, text):
        for question in _ASKED.findall(text):
            if question.endswith("c"):
                self._answer(f"\x1b[?62;{4 if self._protocol == 'sixel' else 1}c")
            elif question.endswith("t"):
                self._answer(f"\x1b[6;{self.character[1]};{self.character[0]}t")
            elif question.endswith("p"):
                self._answer(f"\x1b[?1016;{self.mouse_mode}$y")
            elif self.mouse_mode:
                self.mouse_mode = 1 if question.endswith("h") else 2
        self._stream.feed(_COLOUR.sub("", text).encode("latin-1"))  # reading colours would make this a slow link

    def _image(self, text):
        column, row = self.screen.cursor.x, self.screen.cursor.y
        if "a=q" in text and self._protocol == "kitty":
            self._answer("\x1b_Gi=31;OK\x1b\\")
        elif kitty := KITTY.fullmatch(text):
            size = struct.unpack(">2I", b64decode(kitty[2][:32])[16:])  # from the head of the PNG
            self.kitty_images[re.search(r"i=(\d+)", kitty[1])[1]] = KittyImage(column, row, size, text)
            self.images_sent += 1
        elif "a=d,d=A" in text:
            self.kitty_images.clear()
        elif deletion := re.search(r"a=d,d=I,i=(\d+)", text):
            self.kitty_images.pop(deletion[1], None)
        elif sixel := SIXEL.fullmatch(text):
            for x, y in self._covered(column, row, (int(sixel[1]), int(sixel[2]))):
                if x < self.screen.columns and y < self.screen.lines:
                    self.screen.buffer[y][x] = self.screen.buffer[y][x]._replace(blink=True)
            self.images_sent += 1
