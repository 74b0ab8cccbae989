"""Finds out whether the terminal shows images, and whether the link to it is quick enough for them.

Nothing here waits. The questions go out with the first frame, which is text, and the answers change the
canvas when they come. Every terminal answers the question about its attributes, so that one closes each round
of questions.

The first round asks which terminal it is. A second follows only if that one is known to show images rightly,
or the user has chosen a protocol: it asks whether the protocol is there, and for the details that drawing
needs. Even a protocol that the user has chosen is not used without those answers, as the world would be
blank.

Unless the user has chosen a protocol, a third round times the link. The limits on its speed were set by hand.
"""

import random
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tui_life.render.look import Graphics
from tui_life.render.pixels import kitty
from tui_life.render.viewport import PixelScreen
from tui_life.ui.terminal.known import UNKNOWN, recognise

# In bytes a second. Between these two speeds, whether a link is quick enough depends on the size of the
# images.
_SLOWEST_LINK = 200_000
_QUICK_LINK = 1_000_000
_LONGEST_DELIVERY = 0.4  # seconds that an image may take on such a link

_ASK_KITTY = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
_ASK_NAME = "\x1b[>0q"
_ASK_ATTRIBUTES = "\x1b[c"
_ASK_CHARACTER_SIZE = "\x1b[16t"
_ASK_REGISTERS = "\x1b[?1;1;0S"
_ASK_PIXEL_MOUSE = "\x1b[?1016$p"
_PIXEL_MOUSE_ON = "\x1b[?1016h"
_PIXEL_MOUSE_OFF = "\x1b[?1016l"
_CHARACTER_MOUSE_ON = "\x1b[?1006h"
_CLEAR_SCREEN = "\x1b[2J"

REPLY = re.compile(
    r"\x1b_Gi=31;(?P<kitty>[^\x1b]*)\x1b\\"
    r"|\x1bP>\|(?P<name>[^\x1b]*)\x1b\\"
    r"|\x1b\[\?(?P<attributes>[0-9;]*)c"
    r"|\x1b\[6;(?P<character>[0-9]{1,4};[0-9]{1,4})t"
    r"|\x1b\[\?[0-9];(?:0;(?P<registers>[0-9]{1,9})|[0-9;]*)S"
    r"|\x1b\[\?1016;(?P<mouse>[0-9])\$y"
)

_MODE_IS_ON = "1"  # in the answer about the pixel mouse
_MODE_IS_OFF = "2"
_SIXEL_FEATURE = "4"  # among the attributes
_USUAL_REGISTERS = 256  # colours in a sixel image
_LARGEST_CHARACTER = 200  # pixels; anything larger is a mistake
_FILLER_COLOURS = 700  # about 12 kB
_SECONDS_FOR_TIMING = 0.4  # a busy machine can make a link look slow, so it gets more tries within this time
_SECONDS_BETWEEN_TIMINGS = 5.0


class PixelMouse(NamedTuple):
    character: tuple[int, int]  # its size in pixels
    first: int  # the number of the first pixel: xterm counts from 1, and kitty from 0


def character_size_in(columns: int, rows: int, width: int, height: int) -> tuple[int, int] | None:
    """The size of a character in pixels, from that of the window. None if it is not given, or is in doubt.

    xterm counts its border and scroll bar in. The division drops them, unless they come to a pixel for every
    row: then a character seems a pixel taller than it is. There are more columns than rows, so the pixels
    left over across can be trusted, and show how wide the border can be. The height is in doubt if a
    character one pixel shorter would also fit the window, with such a border and with less than a row to
    spare.
    """
    if not (columns and rows and width and height):
        return None
    character_width, spare_across = divmod(width, columns)
    character_height, spare_down = divmod(height, rows)
    has_even_border = spare_across == spare_down
    shorter_height = character_height - 1
    spare_down_if_shorter = spare_down + rows
    could_be_shorter = spare_down_if_shorter < spare_across + shorter_height
    if could_be_shorter and not has_even_border:
        return None
    return character_width, character_height


class GraphicsSupport:
    """Sends its questions with `send`, is told each reply, and calls `on_change` when the canvas should change.

    It calls `warn` with a line for the user when a protocol that they chose cannot be used. That is said
    once for each choice, though the terminal is asked again whenever the app is resumed.
    """

    def __init__(self, choice: Graphics, send: Callable[[str], object], warn: Callable[[str], object]) -> None:
        self.choice = choice
        self.active = False  # whether the app has the terminal, which it does not while it is suspended
        self.on_change: Callable[[], object] = lambda: None
        self.on_new_description: Callable[[str, str], object] = lambda _old, _new: None
        """Called with the old and the new text when a reply changes what `describe` says."""
        self._send = send
        self._warn = warn
        self._last_warning = ""  # about the present choice
        self._announced: tuple[Graphics, PixelScreen | None] = Graphics.TEXT, None  # at the last `on_change`
        self._at_attributes: list[Callable[[str, float], None]] = []
        """For each round of questions that is under way, what to do when its closing answer comes."""
        # Which terminal it is, and what it offers
        self._name = ""
        self._known = UNKNOWN
        self._is_identified = False
        self._answers_kitty = False
        self._offers: dict[Graphics, bool] = {}  # for each protocol that the terminal has been asked about
        self.registers = _USUAL_REGISTERS
        # The size of a character
        self._reported: tuple[int, int] | None = None  # by the terminal
        self._measured: tuple[int, int] | None = None  # from the size of the window
        # The mouse
        self._has_pixel_mouse = False
        self._wants_pixel_mouse = False  # as last sent to the terminal
        self._mouse_in_pixels = False  # as last confirmed by it
        # The link
        self._quick: bool | None = None  # None until it has been timed
        self._timed_from = 0.0  # when the last try began
        self._timed_for = 0.0  # seconds, in all the tries of this timing

    @property
    def protocol(self) -> Graphics:
        """How the canvas is drawn now. Never AUTO."""
        return Graphics.TEXT if self._obstacle() else self._wanted

    @property
    def screen(self) -> PixelScreen | None:
        if self.protocol is Graphics.TEXT or self._character is None:
            return None
        exact_mouse = self._has_pixel_mouse and self._known.first_pixel is not None
        return PixelScreen(*self._character, exact_mouse)

    @property
    def pixel_mouse(self) -> PixelMouse | None:
        """None while the mouse reports characters."""
        if not self._mouse_in_pixels or self._character is None or self._known.first_pixel is None:
            return None
        return PixelMouse(self._character, self._known.first_pixel)

    @property
    def showing(self) -> bool:
        """Whether an image may be written now. It may not while the app is suspended."""
        return self.active and self.protocol is not Graphics.TEXT

    def shows_images_for(self, screen: PixelScreen | None) -> bool:
        """A view is a moment behind when the font changes, and its image would be of the wrong size."""
        return self.showing and screen == self.screen

    @property
    def _wanted(self) -> Graphics:
        return self._known.protocol if self.choice is Graphics.AUTO else self.choice

    @property
    def _character(self) -> tuple[int, int] | None:
        size = self._measured
        if self._reported and self._known.answers_size_in_pixels:
            size = self._reported
        if size is None or min(size) < 2 or max(size) > _LARGEST_CHARACTER:
            return None
        return size

    def start(self, character: tuple[int, int] | None) -> None:
        self.active = True
        self._measured = character
        self._ask_which_terminal()

    def stop(self) -> None:
        """Leave the terminal with no image, and its mouse as it was."""
        if self.showing:
            self._send(kitty.DELETE_ALL if self.protocol is Graphics.KITTY else _CLEAR_SCREEN)
        if self._wants_pixel_mouse:
            self._send(_PIXEL_MOUSE_OFF)
        self.active = False
        self._wants_pixel_mouse = False
        self._mouse_in_pixels = False
        self._at_attributes.clear()

    def choose(self, choice: Graphics) -> None:
        self.choice = choice
        self._last_warning = ""
        self._ask_which_terminal()

    def resized(self, character: tuple[int, int] | None) -> None:
        """The font may have changed with the window."""
        self._measured = character
        if self.active and self._offers.get(self._wanted):
            self._send(_ASK_CHARACTER_SIZE)
        self._apply_changes()

    def doubt_link(self, image_size: int, now: float) -> None:
        """Images are slow to arrive, so time the link again; it may be only the terminal that is slow."""
        was_timed_lately = now - self._timed_from <= _SECONDS_BETWEEN_TIMINGS
        if self.choice is not Graphics.AUTO or self._at_attributes or was_timed_lately:
            return
        speed_needed = image_size / _LONGEST_DELIVERY
        self._timed_for = 0.0
        self._time_link(min(max(speed_needed, _SLOWEST_LINK), _QUICK_LINK))

    def heard(self, reply: re.Match[str], now: float) -> None:
        if not self.active:
            return
        described = self.describe()
        if reply["kitty"] == "OK":
            self._answers_kitty = True
        elif reply["name"] is not None:
            self._name = reply["name"]
        elif reply["character"]:
            height, width = map(int, reply["character"].split(";"))
            self._reported = (width, height) if width and height else None
        elif reply["registers"]:
            self.registers = max(2, int(reply["registers"]))
        elif reply["mouse"]:
            self._has_pixel_mouse = reply["mouse"] in (_MODE_IS_ON, _MODE_IS_OFF)
            self._mouse_in_pixels = reply["mouse"] == _MODE_IS_ON
        elif reply["attributes"] is not None and self._at_attributes:
            close_round = self._at_attributes.pop(0)
            close_round(reply["attributes"], now)
        self._apply_changes()
        if self.describe() != described:
            self.on_new_description(described, self.describe())

    def describe(self) -> str:
        """How the canvas is drawn, and if that is not with pixels, why."""
        if self.choice is Graphics.TEXT:
            return "Drawing with text"
        if obstacle := self._obstacle():
            return f"Drawing with text, {obstacle}"
        return f"Drawing with pixels ({self.protocol})"

    def _obstacle(self) -> str | None:
        """What stands in the way of images, as the end of a sentence."""
        wanted = self._wanted
        waiting = "until the terminal answers that it shows images"
        if not self._is_identified:
            return waiting
        if wanted is Graphics.TEXT:
            return "as images are not known to work in this terminal"
        if wanted in self._known.broken:
            return f"as {wanted} images do not work in this terminal"
        if wanted not in self._offers:
            return waiting
        if not self._offers[wanted]:
            return f"as this terminal does not show {wanted} images"
        if self._character is None:
            return "as this terminal does not say how large its characters are"
        if self.choice is Graphics.AUTO and not self._quick:
            return waiting if self._quick is None else "as the link is too slow for images"
        return None

    def _ask_which_terminal(self) -> None:
        if self.choice is not Graphics.TEXT:
            self._at_attributes.append(self._note_identity)
            self._send(_ASK_NAME + _ASK_ATTRIBUTES)
        self._apply_changes()

    def _note_identity(self, attributes: str, _now: float) -> None:
        self._known = recognise(self._name, attributes)
        self._is_identified = True
        wanted = self._wanted
        if wanted is Graphics.TEXT or wanted in self._known.broken:
            self._warn_if_refused()
            return
        about_protocol = _ASK_KITTY if wanted is Graphics.KITTY else _ASK_REGISTERS
        self._at_attributes.append(partial(self._note_offer, wanted))
        self._send(about_protocol + _ASK_CHARACTER_SIZE + _ASK_PIXEL_MOUSE + _ASK_ATTRIBUTES)

    def _note_offer(self, protocol: Graphics, attributes: str, _now: float) -> None:
        _model, *features = attributes.split(";")
        if protocol is Graphics.KITTY:
            self._offers[protocol] = self._answers_kitty
        else:
            self._offers[protocol] = _SIXEL_FEATURE in features
        if self.choice is protocol:
            self._warn_if_refused()
        elif self.choice is Graphics.AUTO and self._offers[protocol]:
            self._timed_for = 0.0
            self._time_link(_SLOWEST_LINK)

    def _warn_if_refused(self) -> None:
        is_refused = self.choice in (Graphics.KITTY, Graphics.SIXEL) and self._obstacle() is not None
        if is_refused and self.describe() != self._last_warning:
            self._last_warning = self.describe()
            self._warn(self._last_warning)

    def _time_link(self, needed: float) -> None:
        """Two answers come as far apart as the link takes to carry what lies between the questions.

        That is a series of colours, which show nothing, and random ones, which SSH cannot compress much.
        """
        filler = "".join("\x1b[38;2;{};{};{}m".format(*random.randbytes(3)) for _ in range(_FILLER_COLOURS))

        def begun(_attributes: str, now: float) -> None:
            self._timed_from = now

        def ended(_attributes: str, now: float) -> None:
            took = now - self._timed_from
            self._timed_for += took
            if took * needed < len(filler):
                self._quick = True
            elif self._timed_for < _SECONDS_FOR_TIMING:
                self._time_link(needed)
            else:
                self._quick = False

        self._at_attributes += [begun, ended]
        self._send(f"{_ASK_ATTRIBUTES}{filler}\x1b[0m{_ASK_ATTRIBUTES}")

    def _apply_changes(self) -> None:
        screen = self.screen
        wanted = screen is not None and screen.exact_mouse
        if self.active and wanted != self._wants_pixel_mouse:
            # Reports that are on their way still count in the old unit, so the unit changes only with the
            # answer.
            self._wants_pixel_mouse = wanted
            switch = _PIXEL_MOUSE_ON if wanted else _PIXEL_MOUSE_OFF + _CHARACTER_MOUSE_ON
            self._send(switch + _ASK_PIXEL_MOUSE)
        if self._announced != (self.protocol, screen):
            self._announced = self.protocol, screen
            self.on_change()
