"""A model of a terminal that shows images. It reads what a program writes, and keeps what a real one would show."""

import re
import struct
from base64 import b64decode
from functools import cache, lru_cache
from itertools import product
from math import ceil, floor
from typing import NamedTuple

import pyte

from tests.images import KITTY, SIXEL, read_kitty, read_sixel

BLANK_OF_THE_CANVAS = "\N{NO-BREAK SPACE}"
_STRING = re.compile(
    r"(\x1b_G[^;\x1b]*m=1;.*?m=0;[^\x1b]*\x1b\\|\x1b_G(?![^;\x1b]*m=1)[^\x1b]*\x1b\\|\x1bP[^\x1b]*\x1b\\)", re.DOTALL
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ASKED = re.compile(r"\x1b\[(?:c|>0q|16t|\?1016(?:\$p|[hl]))")


_read_sixel_once = lru_cache(maxsize=2)(read_sixel)


class _PlainCharacter(pyte.screens.Char):
    """pyte makes a new tuple for each character that it draws, which would take most of these tests' time."""

    _replace = cache(pyte.screens.Char._replace)


class KittyImage(NamedTuple):
    column: int
    row: int
    size: tuple[int, int]  # in pixels
    keys: dict[str, str]
    sequence: str

    @property
    def pixels(self):
        return read_kitty(self.sequence)[1]


class ImageScreen:
    """Behaves as the terminal whose `habits` it is given. It calls `answer` with its replies.

    An image of kitty's stays until it is deleted. A sixel image is noted as blinking in the characters that it covers,
    so that text written there takes it away, as it does in xterm.
    """

    def __init__(self, screen, answer, habits):
        self.screen, self._answer, self.habits = screen, answer, habits
        self.character = habits.character
        self.mouse_mode = 2 if habits.pixel_mouse else 0  # as a terminal reports it: 1 is on, 2 is off, 0 is unknown
        self.kitty_images, self.images_sent = {}, 0
        self._sixels = {}  # the last one that was drawn on each character, with its corner
        screen.cursor.attrs = _PlainCharacter(*screen.cursor.attrs)
        self._stream, self._unread = pyte.ByteStream(screen), ""
        screen.write_process_input = lambda reply: reply.endswith("c") or answer(reply)

    def feed(self, data):
        *parts, rest = _STRING.split(self._unread + data.decode("latin-1"))
        whole = re.search(r"\x1b[_P]|\x1b[^a-zA-Z]*\Z|\Z", rest).start()
        self._unread = rest[whole:]
        for index, part in enumerate([*parts, rest[:whole]]):
            (self._image if index % 2 else self._text)(part)

    def window_size(self):
        """Rows, columns, width and height, as the operating system is told them."""
        rows, columns, border = self.screen.lines, self.screen.columns, self.habits.border
        if border is None:
            return rows, columns, 0, 0
        return rows, columns, columns * self.character[0] + border[0], rows * self.character[1] + border[1]

    def mouse_place(self, x, y):
        """How the mouse reports the pointer on this pixel of the text."""
        if self.mouse_mode == 1:
            first, unit, padding = self.habits.pixel_mouse
            return ";".join(str(floor((pixel + padding) / unit) + first) for pixel in (x, y))
        column, row = self.character_at(x, y)
        return f"{column + 1};{row + 1}"

    def character_at(self, x, y):
        return floor(x / self.character[0]), floor(y / self.character[1])

    def shown_at(self, x, y):
        """What one sees on a pixel: an image's (red, green, blue), or else the character."""
        column, row = place = self.character_at(x, y)
        for image in self.kitty_images.values():
            if place in self._under(image):
                width, height = self._painted_size(image)
                across = (x - image.column * self.character[0]) * image.size[0] / width
                down = (y - image.row * self.character[1]) * image.size[1] / height
                return tuple(image.pixels[floor(down), floor(across)].tolist())
        if self.screen.buffer[row][column].blink:
            left, top, sequence = self._sixels[place]
            percents = _read_sixel_once(sequence)[floor(y - top), floor(x - left)]
            return tuple(round(percent * 2.55) for percent in percents)
        return self.screen.buffer[row][column].data

    def under_images(self):
        """The characters that a visible image lies on, by (column, row). They may be off the screen."""
        under = {place for place, character in self._characters() if character.blink}
        return under.union(*map(self._under, self.kitty_images.values()))

    def blanks(self):
        """The characters that the program has left for an image."""
        return {place for place, character in self._characters() if character.data == BLANK_OF_THE_CANVAS}

    def is_tidy(self):
        """Images lie on all of the canvas's blanks, and on no text."""
        under = self.under_images()
        return bool(under) and under == self.blanks()

    def _characters(self):
        return (((x, y), character) for y, line in self.screen.buffer.items() for x, character in line.items())

    def _painted_size(self, image):
        if "c" in image.keys:
            return int(image.keys["c"]) * self.character[0], int(image.keys["r"]) * self.character[1]
        return image.size

    def _under(self, image):
        if int(image.keys.get("z", 0)) < 0 and self.habits.hides_images_below_text:
            return set()
        return self._covered(image.column, image.row, self._painted_size(image))

    def _covered(self, column, row, size):
        columns, rows = (ceil(round(pixels / each, 6)) for pixels, each in zip(size, self.character, strict=True))
        return set(product(range(column, column + columns), range(row, row + rows)))

    def _text(self, text):
        for question in _ASKED.findall(text):
            self._reply_to(question)
        self._stream.feed(_COLOUR.sub("", text).encode("latin-1"))  # reading colours would make this a slow link

    def _reply_to(self, question):
        habits = self.habits
        match question[-1]:
            case "c":
                self._answer(f"\x1b[?{habits.attributes}c")
            case "q" if habits.name:
                self._answer(f"\x1bP>|{habits.name}\x1b\\")
            case "t" if habits.size_unit:
                width, height = (round(pixels / habits.size_unit) for pixels in self.character)
                self._answer(f"\x1b[6;{height};{width}t")
            case "p" if habits.reports_modes:
                self._answer(f"\x1b[?1016;{self.mouse_mode}$y")
            case "h" | "l" if habits.pixel_mouse:
                self.mouse_mode = 1 if question.endswith("h") else 2

    def _image(self, text):
        if text.startswith("\x1b_G") and self.habits.kitty:
            self._kitty_command(text)
        elif (sixel := SIXEL.fullmatch(text)) and self.habits.sixel:
            column, row = self.screen.cursor.x, self.screen.cursor.y
            for x, y in self._covered(column, row, (int(sixel[1]), int(sixel[2]))):
                if x < self.screen.columns and y < self.screen.lines:
                    self.screen.buffer[y][x] = self.screen.buffer[y][x]._replace(blink=True)
                    self._sixels[x, y] = column * self.character[0], row * self.character[1], text
            self.images_sent += 1

    def _kitty_command(self, text):
        if "a=q" in text:
            self._answer("\x1b_Gi=31;OK\x1b\\")
        elif kitty := KITTY.fullmatch(text):
            keys = dict(key.split("=") for key in kitty[1].split(","))
            if keys["m"] == "1" and self.habits.drops_images_in_chunks:
                return
            if self.habits.images_share_placements:
                images = self.kitty_images.items()
                self.kitty_images = {number: image for number, image in images if image.keys["p"] != keys["p"]}
            size = struct.unpack(">2I", b64decode(kitty[2][:32])[16:])  # from the head of the PNG
            self.kitty_images[keys["i"]] = KittyImage(self.screen.cursor.x, self.screen.cursor.y, size, keys, text)
            self.images_sent += 1
        elif "a=d,d=A" in text:
            self.kitty_images.clear()
        elif deletion := re.search(r"a=d,d=I,i=(\d+)", text):
            self.kitty_images.pop(deletion[1], None)
