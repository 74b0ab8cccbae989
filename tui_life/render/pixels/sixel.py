"""Writes images as sixels.

An image is a series of bands, six pixels tall. For each colour in a band there is one character for each column:
63 plus the bits of the pixels that have that colour. `#3` picks colour 3, `!12c` stands for twelve of `c`, `$` goes
back to the start of the band, and `-` goes on to the next.
"""

from collections.abc import Sequence

import numpy as np

from tui_life.render.colourings import Bytes
from tui_life.render.dots import divided_up
from tui_life.render.palette import Colour
from tui_life.render.pixels.bitmap import MAX_COLOURS, Bitmap

MAX_SIDE_IN_SIXELS = 1000  # pixels; xterm cuts off the rest
_BAND_HEIGHT = 6
_NO_BITS = 63  # the character with no bits
_NO_COLOUR = MAX_COLOURS - 1  # the index of the rows that fill up the last band
_PREFIX_LENGTH = 4  # "!" and three digits

# What goes before the character of a run of each length, padded with zeros.
_PREFIXES = np.frombuffer(
    b"".join((b"!%d" % length).ljust(_PREFIX_LENGTH, b"\0") for length in range(MAX_SIDE_IN_SIXELS)), np.uint8
).reshape(-1, _PREFIX_LENGTH)


def encode(bitmap: Bitmap, registers: int = MAX_COLOURS) -> str:
    """Shows the image, which is less than MAX_SIDE_IN_SIXELS wide, at the cursor, in at most so many colours."""
    height, width = bitmap.indices.shape
    bitmap = bitmap.compacted(min(registers, _NO_COLOUR))
    rows = _by_row_in_band(bitmap.indices)

    # The commonest colour is laid under each whole band in one run, and the others are drawn over it.
    bands = []
    for top in range(0, height, _BAND_HEIGHT):
        all_bits = 2 ** min(_BAND_HEIGHT, height - top) - 1
        bands.append([b"#0!%d%c" % (width, _NO_BITS + all_bits)])
    for colour in range(1, len(bitmap.colours)):
        bits = _bits(rows, colour)
        present = np.flatnonzero(bits.any(axis=1))
        for band, line in zip(present.tolist(), _lines(bits[present]), strict=True):
            bands[band].append(b"#%d%b" % (colour, line))

    body = b"-".join(b"$".join(band) for band in bands).decode()
    return f'\x1bP0;1q"1;1;{width};{height}{_palette(bitmap.colours)}{body}\x1b\\'


def _palette(colours: Sequence[Colour]) -> str:
    """Sets each colour's register. Sixels give the parts of a colour in percent."""
    settings = []
    for number, colour in enumerate(colours):
        red, green, blue = (round(part * 100 / 255) for part in colour)
        settings.append(f"#{number};2;{red};{green};{blue}")
    return "".join(settings)


def _by_row_in_band(indices: Bytes) -> Bytes:
    """The pixels by their row in the band, their band and their column."""
    height, width = indices.shape
    bands = divided_up(height, _BAND_HEIGHT)
    pixels = np.full((bands * _BAND_HEIGHT, width), _NO_COLOUR, np.uint8)
    pixels[:height] = indices
    return np.ascontiguousarray(pixels.reshape(bands, _BAND_HEIGHT, width).swapaxes(0, 1))


def _bits(rows: Bytes, colour: int) -> Bytes:
    """For each column of each band, a bit for each pixel that has the colour. The top pixel has the lowest bit."""
    *rows_above, bottom_row = (rows == colour).view(np.uint8)
    bits: Bytes = bottom_row.copy()
    for row in reversed(rows_above):
        bits += bits  # shifts them up by one
        bits += row
    return bits


def _lines(bits: Bytes) -> list[bytes]:
    """The characters of each band, with long runs shortened.

    A loop over the runs would take most of a frame's time, so all bands are joined by line breaks and shortened in
    place. A run's first four characters become its prefix, the fifth stays, and the rest become zeros, which are then
    taken out:

        ccccccccccccd    before
        !12 c       d    after, with spaces for zeros
    """
    lines = np.full((len(bits), bits.shape[1] + 1), ord("\n"), np.uint8)
    np.add(bits, _NO_BITS, out=lines[:, :-1])
    text = lines.reshape(-1)

    same_as_next = text[1:] == text[:-1]
    # True for the fifth character of a run, and for those after it.
    is_past_prefix = np.zeros(len(text) + 1, np.bool_)
    is_past_prefix[_PREFIX_LENGTH:-1] = same_as_next[3:] & same_as_next[2:-1] & same_as_next[1:-2] & same_as_next[:-3]
    changes = np.flatnonzero(is_past_prefix[1:] != is_past_prefix[:-1]) + 1
    fifths, stops = changes[0::2], changes[1::2]
    starts = fifths - _PREFIX_LENGTH

    is_kept = ~is_past_prefix[:-1]
    is_kept[fifths] = True
    text *= is_kept
    text[starts[:, None] + np.arange(_PREFIX_LENGTH)] = _PREFIXES[stops - starts]
    return text.tobytes().translate(None, delete=b"\0").split(b"\n")[:-1]
