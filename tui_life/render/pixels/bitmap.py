"""An image of at most 256 colours, as PNG and sixel both want it."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from PIL import Image

from tui_life.render.colourings import Bytes, looked_up
from tui_life.render.dots import span
from tui_life.render.palette import Colour

MAX_COLOURS = 256


@dataclass(frozen=True)
class Bitmap:
    indices: Bytes  # rows of pixels
    colours: Sequence[Colour]

    def fill(self, left: int, top: int, right: int, bottom: int, index: int) -> None:
        """Paint up to but not including (right, bottom), leaving out whatever falls off the image."""
        height, width = self.indices.shape
        self.indices[span(top, bottom - 1, height), span(left, right - 1, width)] = index

    def image(self) -> Image.Image:
        image = Image.fromarray(self.indices)
        image.putpalette(b"".join(map(bytes, self.colours)))
        return image

    def compacted(self, most: int = MAX_COLOURS) -> "Bitmap":
        """The same image with only the colours that it uses, or at most so many. The commonest is the first."""
        counts = self.image().histogram()
        used = sorted((index for index, count in enumerate(counts) if count), key=lambda index: -counts[index])
        colours, numbers = reduced([self.colours[index] for index in used], most)
        first = int(numbers[0])
        colours[0], colours[first] = colours[first], colours[0]
        table = np.zeros(MAX_COLOURS, np.uint8)
        table[used] = np.where(numbers == first, 0, np.where(numbers == 0, first, numbers))
        return Bitmap(looked_up(table.tobytes(), self.indices), colours)

    def png(self) -> bytes:
        """Compressed lightly, as it is made sixty times a second. Packing it into fewer bits seldom saves time."""
        self.image().save(data := BytesIO(), "PNG", compress_level=1)
        return data.getvalue()


def reduced(colours: Sequence[Colour], most: int) -> tuple[list[Colour], Bytes]:
    """At most so many colours, and for each of those given the index of the one that stands for it."""
    distinct = {colour: index for index, colour in enumerate(dict.fromkeys(colours))}
    if len(distinct) <= most:
        return list(distinct), np.array([distinct[colour] for colour in colours], np.uint8)
    row = Image.frombytes("RGB", (len(colours), 1), b"".join(map(bytes, colours))).quantize(most)
    chosen = np.reshape(row.getpalette() or [], (-1, 3))[:most].tolist()
    return [Colour(*colour) for colour in chosen], np.asarray(row)[0]
