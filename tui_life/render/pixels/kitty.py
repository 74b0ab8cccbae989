"""Writes images in the graphics protocol of the kitty terminal. With `q=2` the terminal sends no answer."""

from base64 import b64encode
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Pillow would delay the app's first frame
    from tui_life.render.pixels.bitmap import Bitmap

DELETE_ALL = "\x1b_Ga=d,d=A,q=2\x1b\\"
_LONGEST_PAYLOAD = 4096  # the protocol's limit


def encode(bitmap: "Bitmap", number: int, columns: int, rows: int) -> str:
    """Shows the image over so many characters from the cursor, in place of the last that had this number.

    It lies above the text, as Konsole and VS Code paint the text's background over an image that lies below. Its
    placement has the image's number, as iTerm2 removes every placement with the same number, even another image's.
    It is stretched to the characters, so that it keeps in line with them where their size was rounded.
    """
    data = b64encode(bitmap.png()).decode()
    # Transmit and show (a) a PNG (f), and leave the cursor where it is (C).
    first_keys = f"a=T,f=100,i={number},p={number},c={columns},r={rows},C=1,"
    chunks = []
    for start in range(0, len(data), _LONGEST_PAYLOAD):
        end = start + _LONGEST_PAYLOAD
        keys = first_keys if start == 0 else ""
        more_follows = 1 if end < len(data) else 0
        chunks.append(f"\x1b_G{keys}q=2,m={more_follows};{data[start:end]}\x1b\\")
    return "".join(chunks)


def delete(number: int) -> str:
    return f"\x1b_Ga=d,d=I,i={number},q=2\x1b\\"
