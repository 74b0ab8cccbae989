"""Writes images in the graphics protocol of the kitty terminal."""

from base64 import b64encode
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Pillow would delay the app's first frame
    from tui_life.render.pixels.bitmap import Bitmap

DELETE_ALL = "\x1b_Ga=d,d=A,q=2\x1b\\"
_LONGEST_PAYLOAD = 4096  # the protocol's limit


def encode(bitmap: "Bitmap", number: int) -> str:
    """Show the image at the cursor and under any text, in place of the last that had this number."""
    data = b64encode(bitmap.png()).decode()
    chunks = []
    for start in range(0, len(data), _LONGEST_PAYLOAD):
        keys = "" if start else f"a=T,f=100,i={number},p=1,z=-1,C=1,"
        end = start + _LONGEST_PAYLOAD
        chunks.append(f"\x1b_G{keys}q=2,m={int(end < len(data))};{data[start:end]}\x1b\\")
    return "".join(chunks)


def delete(number: int) -> str:
    return f"\x1b_Ga=d,d=I,i={number},q=2\x1b\\"
