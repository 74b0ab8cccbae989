"""Reads an image: each pixel or each square is a cell, and is live if it differs from the background."""

import io
import struct
import warnings

import numpy as np
from PIL import Image, ImageOps

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading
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
_MIDDLE_GREY = 128
_COLOUR_NAMES = {_TRANSPARENT: "transparent", _BLACK: "black", _WHITE: "white"}


def scan(data: bytes, heading: Heading) -> Build:
    heading.format = FileFormat.IMAGE
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_IMAGE_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            is_bitmap = image.format == "PPM" and image.mode == "1"
            greys = ImageOps.autocontrast(ImageOps.exif_transpose(image).convert("L")) if _blurs(image, data) else None
            pixels = _light_or_dark(greys, _MIDDLE_GREY) if greys else _pixels(image)
            frames = getattr(image, "n_frames", 1)
    except Image.DecompressionBombError:
        raise PatternError(f"is an image of more than {MAX_PIXELS:,} pixels, which is the limit") from None
    except _DAMAGE as error:
        raise PatternError("is an image that is damaged or cut short") from error

    pixels, side = (pixels, 1) if is_bitmap else _cells(pixels)
    if greys and side == 1:
        pixels, side = _squares_between_grey_lines(greys) or (pixels, side)
    background = _WHITE if is_bitmap else _background(pixels)  # a PBM file says itself which cells are set
    live = pixels != background
    cell = "pixel" if side == 1 else f"square of {side} x {side} pixels"
    dead = f"the {_COLOUR_NAMES[background]} ones" if background in _COLOUR_NAMES else "those like the background"
    heading.notes.append(f"each {cell} is a cell, and {dead} were taken for dead")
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


def _blurs(image: Image.Image, data: bytes) -> bool:
    """Whether the file keeps its colours only roughly. In WebP, the name of the chunk with the pixels says so."""
    return image.format in ("JPEG", "MPO") or (image.format == "WEBP" and image.mode == "RGB" and b"VP8 " in data)


def _light_or_dark(greys: Image.Image, threshold: int) -> Pixels:
    return _pixels(greys.point(lambda grey: 255 * (grey >= threshold)))


def _squares_between_grey_lines(greys: Image.Image) -> tuple[Pixels, int] | None:
    """Blurred lines of a middle grey break into specks that hide the squares. At another threshold they are whole."""
    readings = (_cells(_light_or_dark(greys, threshold)) for threshold in (_MIDDLE_GREY // 2, _MIDDLE_GREY * 3 // 2))
    return min((reading for reading in readings if reading[1] > 1), key=lambda reading: reading[1], default=None)


def _pixels(image: Image.Image) -> Pixels:
    """One number for each pixel."""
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
