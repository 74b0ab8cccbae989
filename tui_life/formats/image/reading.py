"""Reads an image: each pixel or each square is a cell, and is live if it differs from the background."""

import io
import struct
import warnings

import numpy as np
from PIL import Image, ImageOps

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, Heading
from tui_life.formats.image.squares import Pixels, one_pixel_a_square
from tui_life.formats.limits import MAX_PIXELS
from tui_life.rules import Rule
from tui_life.text import counted

_IMAGE_FORMATS = (
    "PNG",
    "GIF",
    "JPEG",
    "BMP",
    "WEBP",
    "TIFF",
    "PPM",
)  # Pillow knows many more, some through other programs
# Pillow has no one error for a damaged file, but lets out whatever its reading ran into.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, ArithmeticError, struct.error)
_BAND = 1 << 20  # pixels that are converted or listed at a time
_TRANSPARENT, _BLACK, _WHITE = 0, 0xFF000000, 0xFFFFFFFF
_COLOUR_NAMES = {_TRANSPARENT: "transparent", _BLACK: "black", _WHITE: "white"}


def scan(data: bytes, heading: Heading) -> Build:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_IMAGE_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            pixels, is_bitmap = _pixels(image), image.format == "PPM" and image.mode == "1"
            frames = getattr(image, "n_frames", 1)
    except Image.DecompressionBombError:
        raise PatternError(f"is an image of more than {MAX_PIXELS:,} pixels, which is the limit") from None
    except _DAMAGE as error:
        raise PatternError("is an image that is damaged or cut short") from error

    pixels, side = (pixels, 1) if is_bitmap else _cells(pixels)
    background = _WHITE if is_bitmap else _background(pixels)  # a PBM file says itself which cells are set
    live = pixels != background
    colour = _COLOUR_NAMES.get(background) or f"#{background.to_bytes(4, 'little')[:3].hex()}"
    cell = "pixel" if side == 1 else f"square of {side} x {side} pixels"
    heading.notes.append(f"each {cell} is a cell, and the {colour} ones were taken for dead")
    if live.any() and (live & (pixels != pixels.flat[live.argmax()])).any():
        heading.left_out.append("its colours")
    if frames > 1:
        heading.left_out.append(counted(frames - 1, "more frame"))

    def build(rule: Rule) -> World:
        height, width = live.shape
        rows = max(1, _BAND // width)
        bands = ((top, np.nonzero(live[top : top + rows])) for top in range(0, height, rows))
        origin = (-(width // 2), -(height // 2)) if rule.grid else (0, 0)
        return World.from_arrays(((xs, ys + top) for top, (ys, xs) in bands), origin, rule.on(None))

    return build


def _pixels(image: Image.Image) -> Pixels:
    """One number for each pixel. JPEG blurs its colours, so there each pixel is only light or dark."""
    if image.format == "JPEG":
        image = ImageOps.autocontrast(ImageOps.exif_transpose(image).convert("L")).point(lambda grey: grey // 128 * 255)
    pixels = np.empty((image.height, image.width), np.uint32)
    rows = max(1, _BAND // image.width)
    for top in range(0, image.height, rows):  # the whole image in colour would take several times the memory
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        pixels[top : top + rows] = np.asarray(band.convert("RGBA")).view("<u4")[..., 0]
    pixels[pixels < 1 << 24] = _TRANSPARENT  # whatever colour lies hidden under it
    return pixels


def _cells(pixels: Pixels) -> tuple[Pixels, int]:
    """The colour of each cell, and the pixels in its side. Squares count only if two are live and one is dead."""
    squares = one_pixel_a_square(pixels)
    if squares and 1 < np.count_nonzero(squares[0] != _background(squares[0])) < squares[0].size:
        return squares
    return pixels, 1


def _background(pixels: Pixels) -> int:
    """What is transparent, runs all round the image, or fills two thirds of it. Failing those, white or black."""
    if (pixels == _TRANSPARENT).any():
        return _TRANSPARENT
    colours, counts = np.unique(pixels.ravel()[:: pixels.size // _BAND + 1], return_counts=True)
    if len(colours) == 1 and colours[0] == _BLACK and (pixels == _BLACK).all():
        return _WHITE
    commonest = int(colours[counts.argmax()])
    fills_most = pixels.size > 9 and 3 * counts.max() >= 2 * counts.sum()
    edges = pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]
    runs_round = min(pixels.shape) > 3 and all((edge == pixels[0, 0]).all() for edge in edges)
    if runs_round and not (fills_most and len(colours) > 2):  # a third colour round the edge is a frame or a grid
        return int(pixels[0, 0])
    if fills_most:
        return commonest
    return next((colour for colour in (_WHITE, _BLACK) if colour in colours), commonest)
