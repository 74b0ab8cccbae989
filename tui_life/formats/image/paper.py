"""Tells paper from ink. Colours become greys, which are parted halfway between the darkest and the lightest."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Greys = NDArray[np.uint8]
Mask = NDArray[np.bool_]

# These greys, and the shares and sizes in `Paper.of`, were set by hand.
_BLACK = 10
_MIDDLE_GREY = 128
_WHITE = 249
_SAMPLED = 50_021  # about this many pixels tell whether an image is mostly light


def greys_of(image: Image.Image) -> Greys:
    """A strong colour is far from the paper, be it yellow on white or blue on black. A pale tint stays near it."""
    has_rough_colours = image.format in ("JPEG", "MPO")
    if image.has_transparency_data:
        image = _on_paper(image.convert("RGBA"))
    lightness = np.asarray(image.convert("L"))
    if has_rough_colours or Image.getmodebase(image.mode) == "L":
        return lightness
    sample = lightness.ravel()[:: lightness.size // _SAMPLED + 1]
    is_mostly_light = np.median(sample) >= _MIDDLE_GREY
    furthest = np.minimum if is_mostly_light else np.maximum
    in_colour = image if image.mode == "RGB" else image.convert("RGB")
    greys: Greys = reduce(furthest, (np.asarray(channel) for channel in in_colour.split()))
    greys -= greys // 4  # a quarter gives way to lightness, which tells one strong colour from another
    greys += lightness // 4
    return greys


def _on_paper(image: Image.Image) -> Image.Image:
    """What is transparent becomes white. If all the rest is light, that is the ink, and becomes black."""
    opacity = image.getchannel("A")
    if opacity.getextrema() == (255, 255):
        return image
    is_light_ink = not any(image.convert("L").histogram(opacity)[:_MIDDLE_GREY])
    paper = Image.new("RGB", image.size, "white")
    paper.paste("black" if is_light_ink else image, mask=opacity)
    return paper


@dataclass(frozen=True)
class Paper:
    threshold: int
    """Greys above this are light."""
    is_light: bool
    name: str
    """It is "white", "black" or empty."""

    @classmethod
    def of(cls, cells: Greys, noise: int = 0) -> "Paper":
        """What runs round the edge, or is clearly the commoner. Failing those it is white, black, or the commoner."""
        darkest = int(cells.min())
        lightest = int(cells.max())
        if lightest - darkest <= noise:  # all are paper
            is_light = darkest >= _MIDDLE_GREY
            return cls(darkest // 2 if is_light else (lightest + 255) // 2, is_light, "")
        threshold = (darkest + lightest) // 2
        light = cells > threshold
        share = int(np.count_nonzero(light)) / light.size
        clear_lead = 1 / 6 if light.size < 200 else 1 / 10  # few cells stray further from a half by chance
        is_even = light.size <= 9 or abs(share - 1 / 2) < clear_lead
        edge = np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]])
        if min(light.shape) > 2 and light.size > 9 and edge.min() == edge.max():
            is_light = bool(edge[0])
        elif is_even and (lightest >= _WHITE or darkest <= _BLACK):
            is_light = lightest >= _WHITE
        else:
            is_light = share >= 1 / 2
        if is_light:
            return cls(threshold, is_light, "white" if lightest >= _WHITE else "")
        return cls(threshold, is_light, "black" if darkest <= _BLACK else "")

    def is_ink(self, greys: Greys) -> Mask:
        return greys <= self.threshold if self.is_light else greys > self.threshold


WHITE_PAPER = Paper(_MIDDLE_GREY, is_light=True, name="white")
