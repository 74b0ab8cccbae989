"""Reads an image: each square of a board is a cell, and in any other image each pixel is."""

import io
import struct
import warnings

import numpy as np
from PIL import Image, ImageOps

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.image.marks import refuse_larger_cells
from tui_life.formats.image.paper import WHITE_PAPER, Greys, Paper, greys_of
from tui_life.formats.image.squares import find_board
from tui_life.formats.limits import MAX_PIXELS
from tui_life.rules import Rule
from tui_life.text import counted

# Pillow knows many more, some through other programs.
_IMAGE_FORMATS = ("PNG", "GIF", "JPEG", "BMP", "WEBP", "TIFF", "PPM")
# Pillow has no one error for a damaged file, but lets out whatever its reading ran into.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, ArithmeticError, struct.error)
_BAND = 1 << 20  # pixels that are listed at a time


def scan(data: bytes, heading: Heading) -> Build:
    heading.format = FileFormat.IMAGE
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_IMAGE_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            is_bitmap = image.format == "PPM" and image.mode == "1"  # a PBM file says itself which cells are set
            is_rough = image.format in ("JPEG", "MPO")
            if is_rough:  # a camera may have been held on its side
                ImageOps.exif_transpose(image, in_place=True)
            greys = greys_of(image)
            is_opaque = not image.has_transparency_data
            frames = getattr(image, "n_frames", 1)
    except Image.DecompressionBombError:
        raise PatternError(f"is an image of more than {MAX_PIXELS:,} pixels, which is the limit") from None
    except _DAMAGE as error:
        raise PatternError("is an image that is damaged or cut short") from error

    board = None if is_bitmap else find_board(greys)
    if board:
        cells = board.cells
        paper = board.paper
        cell = f"square of {board.across.pitch:.3g} x {board.down.pitch:.3g} pixels"
    else:
        is_all_black = not greys.any()
        cells = greys
        paper = WHITE_PAPER if is_bitmap or is_all_black else Paper.of(greys)
        cell = "pixel"
    live = paper.is_ink(cells)
    is_sure = is_bitmap or (board and board.has_lines_or_gaps)
    if not is_sure:
        refuse_larger_cells(live)
    dead = f"the {paper.name} ones" if paper.name and is_opaque else "those like the background"
    heading.notes.append(f"each {cell} is a cell, and {dead} were taken for dead")
    if not is_rough and _has_several_shades(cells):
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


def _has_several_shades(cells: Greys) -> bool:
    """Whether there are more than the two of paper and ink."""
    return bool(((cells != cells.min()) & (cells != cells.max())).any())
