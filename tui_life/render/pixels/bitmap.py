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
        """Paints up to but not including (right, bottom), leaving out whatever falls off the image."""
        height, width = self.indices.shape
        self.indices[span(top, bottom - 1, height), span(left, right - 1, width)] = index

    def image(self) -> Image.Image:
        image = Image.fromarray(self.indices)
        image.putpalette(_packed(self.colours))
        return image

    def compacted(self, most: int = MAX_COLOURS) -> "Bitmap":
        """The same image with only the colours that it uses, or at most so many. The commonest is the first."""
        counts = self.image().histogram()
        used = [index for index, count in enumerate(counts) if count]
        used.sort(key=lambda index: counts[index], reverse=True)
        colours, new_indices = reduced([self.colours[index] for index in used], most)

        # Reducing may have moved the commonest colour, so it changes places with the first.
        commonest = int(new_indices[0])
        colours[0], colours[commonest] = colours[commonest], colours[0]
        swapped = np.arange(MAX_COLOURS, dtype=np.uint8)
        swapped[0], swapped[commonest] = commonest, 0

        table = np.zeros(MAX_COLOURS, np.uint8)
        table[used] = swapped[new_indices]
        return Bitmap(looked_up(table.tobytes(), self.indices), colours)

    def png(self) -> bytes:
        """Compressed lightly, as it is made sixty times a second. Packing it into fewer bits seldom saves time."""
        data = BytesIO()
        self.image().save(data, "PNG", compress_level=1)
        return data.getvalue()


def reduced(colours: Sequence[Colour], most: int) -> tuple[list[Colour], Bytes]:
    """At most so many colours, and for each of those given the index of the one that stands for it."""
    distinct = {colour: index for index, colour in enumerate(dict.fromkeys(colours))}
    if len(distinct) <= most:
        return list(distinct), np.array([distinct[colour] for colour in colours], np.uint8)
    # Pillow chooses, from an image that has one pixel of each.
    row = Image.frombytes("RGB", (len(colours), 1), _packed(colours)).quantize(most)
    chosen = np.reshape(row.getpalette() or [], (-1, 3))[:most].tolist()
    return [Colour(*colour) for colour in chosen], np.asarray(row)[0]


def _packed(colours: Sequence[Colour]) -> bytes:
    return b"".join(map(bytes, colours))
