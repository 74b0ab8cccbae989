"""Writes images as sixels.

An image is a series of bands, six pixels tall. For each colour in a band there is one character for each column:
63 plus the bits of the pixels that have that colour. `!12c` stands for twelve of `c`, `$` goes back to the start of
the band, and `-` goes on to the next.
"""

import numpy as np

from tui_life.render.colourings import Bytes
from tui_life.render.pixels.bitmap import MAX_COLOURS, Bitmap

MAX_SIDE_IN_SIXELS = 1000  # pixels; xterm cuts off the rest
_SIXEL_HEIGHT = 6
_NO_BITS = 63  # the character with no bits
_SHORTEST_RUN = 5  # which has room for "!", three digits and the character
# The four bytes that go before the character of a run of each length. Zeros are taken out at the end.
_REPEATS = np.frombuffer(b"".join(b"!%d" % n + b"\0" * (3 - len(str(n))) for n in range(MAX_SIDE_IN_SIXELS)), np.uint8)
_REPEATS = _REPEATS.reshape(-1, 4)


def encode(bitmap: Bitmap, registers: int = MAX_COLOURS) -> str:
    """Show the image, which is less than MAX_SIDE_IN_SIXELS wide, at the cursor, in at most so many colours."""
    height, width = bitmap.indices.shape
    bitmap = bitmap.compacted(min(registers, MAX_COLOURS - 1))
    bands = -(-height // _SIXEL_HEIGHT)
    pixels = np.full((bands * _SIXEL_HEIGHT, width), MAX_COLOURS - 1, np.uint8)  # the rows past the end have no colour
    pixels[:height] = bitmap.indices
    rows = np.ascontiguousarray(pixels.reshape(bands, _SIXEL_HEIGHT, width).transpose(1, 0, 2))

    # The commonest colour is laid under the whole band in one run, and the others are drawn over it.
    heights = [min(_SIXEL_HEIGHT, height - band * _SIXEL_HEIGHT) for band in range(bands)]
    parts = [[b"#0!%d%c" % (width, _NO_BITS + 2**tall - 1)] for tall in heights]
    for number in range(1, len(bitmap.colours)):
        bits = _bits(rows, number)
        present = np.flatnonzero(bits.any(axis=1))
        for band, line in zip(present.tolist(), _lines(bits[present]), strict=True):
            parts[band].append(b"#%d%b" % (number, line))
    percents = ([(part * 100 + 127) // 255 for part in colour] for colour in bitmap.colours)
    palette = "".join(f"#{number};2;{red};{green};{blue}" for number, (red, green, blue) in enumerate(percents))
    return f'\x1bP0;1q"1;1;{width};{height}{palette}{b"-".join(map(b"$".join, parts)).decode()}\x1b\\'


def _bits(rows: Bytes, number: int) -> Bytes:
    matches = (rows == number).view(np.uint8)
    bits: Bytes = matches[_SIXEL_HEIGHT - 1].copy()
    for row in matches[-2::-1]:
        bits += bits
        bits += row
    return bits


def _lines(bits: Bytes) -> list[bytes]:
    """The characters of each band, with long runs shortened, all in a few passes over one array."""
    lines = np.full((len(bits), bits.shape[1] + 1), ord("\n"), np.uint8)
    np.add(bits, _NO_BITS, out=lines[:, :-1])
    text = lines.reshape(-1)
    same = text[1:] == text[:-1]
    # True where a character ends a series of at least _SHORTEST_RUN equal ones.
    long = np.zeros(len(text) + 1, np.bool_)
    long[4:-1] = same[3:] & same[2:-1] & same[1:-2] & same[:-3]
    edges = np.flatnonzero(long[1:] != long[:-1]) + 1
    starts, stops = edges[0::2] - (_SHORTEST_RUN - 1), edges[1::2]
    long[edges[0::2]] = False  # the fifth character of each run stays, the first four say how long it is
    text *= ~long[:-1]
    text[starts[:, None] + np.arange(4)] = _REPEATS[stops - starts]
    return text.tobytes().translate(None, b"\0").split(b"\n")[:-1]
