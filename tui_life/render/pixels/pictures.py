"""Draws worlds as pictures: one generation, a filmstrip of several, or an animation."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from io import BytesIO
from math import ceil, floor, isqrt
from typing import BinaryIO, NamedTuple

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.geometry import Rect
from tui_life.render.composition import compose_world
from tui_life.render.dots import Axis, DotLayout, in_dots
from tui_life.render.look import MAX_ANIMATED_SIDE, MAX_PICTURE_SIDE, MAX_WORKSHEET_SIDE, THEMES, PictureStyle
from tui_life.render.palette import Colour, ColourScheme, Tone, tone_colours
from tui_life.render.pixels import cells, worksheet_key
from tui_life.render.pixels.bitmap import Bitmap
from tui_life.render.pixels.counter import TALLEST_COUNTER, GenerationCounter
from tui_life.render.pixels.drawing import draw_edge
from tui_life.render.states import has_own_colours, state_colours
from tui_life.rules import Rule
from tui_life.text import counted, show_count

_MAKER = "tui-life"
_SLIDE_SIZE, _PANEL_SIZE = (960, 720), (240, 240)  # pixels; cells are as large as fit in these
_USUAL_SHEET_WIDTH = 1400
_LARGEST_CHOSEN_CELL = 72
_SMALLEST_CLEAR_CELL = 4  # pixels to a cell, for which a picture may grow to twice its usual size
_WORKSHEET_CELL = 20  # pixels; about 5 mm when a sheet is printed as it is
_SMALLEST_GRIDDED_CELL = 6
_REST_MILLISECONDS = 1500
_MAX_ANIMATED_PIXELS = 250_000_000
_PANEL_GAP, _CAPTION_HEIGHT, _CAPTION_SIZE = 16, 44, 15

# A picture may be printed or scaled down, so its lines are stronger than the canvas's. They are all alike, or they
# would jump where a loop that follows a ship begins again.
_GRID_SHARE, _WORKSHEET_GRID_SHARE = 0.12, 0.4

TRAIL = (5, 3, 1, 0)  # the shade of a cell that died 1, 2, ... frames ago


class AnimationFrame(NamedTuple):
    """One frame of an animation: a world, and how many cells the camera has travelled."""

    world: World
    dx: Fraction = Fraction(0)
    dy: Fraction = Fraction(0)


def still(world: World, area: Rect, style: PictureStyle) -> Image.Image:
    return (
        _Framing.fitting(area, world.rule, style, _SLIDE_SIZE, MAX_PICTURE_SIDE).picture(AnimationFrame(world)).image()
    )


def filmstrip(worlds: Sequence[World], area: Rect, style: PictureStyle) -> Image.Image:
    """The same area of each world, left to right in rows, with its generation and population below it."""
    return _sheet(worlds, _panel_framing(worlds, area, style), style)


def worksheet(worlds: Sequence[World], area: Rect, style: PictureStyle) -> list[Image.Image]:
    """A filmstrip whose panels after the first are empty grids, and the same sheet filled in."""
    if max(area.width, area.height) > MAX_WORKSHEET_SIDE:
        raise UserError(
            f"a grid of {show_count(area.width)} x {show_count(area.height)} is too large to fill in by hand; "
            f"a worksheet has at most {MAX_WORKSHEET_SIDE} cells a side"
        )
    cell = style.cell or max(_WORKSHEET_CELL, _PANEL_SIZE[0] // max(area.width, area.height))
    heading = worksheet_key.heading(worlds, area, THEMES[style.theme])
    framing = _panel_framing(worlds, area, replace(style, cell=cell), heading.height + _PANEL_GAP if heading else 0)
    framing = replace(framing, grid_share=_WORKSHEET_GRID_SHARE)
    if not framing.gridded:
        raise UserError(f"a worksheet needs its grid, and cells of {_SMALLEST_GRIDDED_CELL} pixels or more")
    sheets = [_sheet(worlds, framing, style, filled) for filled in (1, len(worlds))]
    return [_headed(sheet, heading, framing.scheme) for sheet in sheets] if heading else sheets


def _headed(sheet: Image.Image, heading: Image.Image, scheme: ColourScheme) -> Image.Image:
    size = max(sheet.width, heading.width + 2 * _PANEL_GAP), _PANEL_GAP + heading.height + sheet.height
    both = Image.new("RGB", size, scheme.background)
    both.paste(heading, (_PANEL_GAP, _PANEL_GAP))
    both.paste(sheet, (0, _PANEL_GAP + heading.height))
    return both


def _panel_framing(worlds: Sequence[World], area: Rect, style: PictureStyle, heading: int = 0) -> "_Framing":
    room = (MAX_PICTURE_SIDE - _PANEL_GAP - heading) // (isqrt(len(worlds) - 1) + 1) - _PANEL_GAP - _CAPTION_HEIGHT
    return _Framing.fitting(area, worlds[0].rule, style, _PANEL_SIZE, room)


def _sheet(worlds: Sequence[World], framing: "_Framing", style: PictureStyle, filled: int | None = None) -> Image.Image:
    """A filmstrip, or with the number of panels that are `filled` in, a worksheet."""
    scheme, font = THEMES[style.theme], ImageFont.load_default(_CAPTION_SIZE)
    border, faint = scheme.background.blend(scheme.text, 0.3), scheme.background.blend(scheme.text, 0.65)
    square = isqrt(len(worlds) - 1) + 1
    captions = [(f"generation {show_count(world.generation)}", counted(world.population, "cell")) for world in worlds]
    width = max(framing.width, *(ceil(font.getlength(line)) for caption in captions for line in caption))
    columns = min(len(worlds), max(square, _USUAL_SHEET_WIDTH // (width + _PANEL_GAP)))
    rows = ceil(len(worlds) / columns)
    columns = ceil(len(worlds) / rows)
    across, down = width + _PANEL_GAP, framing.height + _CAPTION_HEIGHT + _PANEL_GAP
    sheet = Image.new("RGB", (columns * across + _PANEL_GAP, rows * down + _PANEL_GAP), scheme.background)
    pen = ImageDraw.Draw(sheet)
    for number, (world, (title, population)) in enumerate(zip(worlds, captions, strict=True)):
        left = _PANEL_GAP + number % columns * across + (width - framing.width) // 2
        top = _PANEL_GAP + number // columns * down
        if filled and number >= filled:
            world, population = World((), world.rule), "_____ cells"
        panel = framing.picture(AnimationFrame(world)).image().convert("RGB")
        if filled:
            worksheet_key.number_cells(panel, world, framing.dots, scheme)
        sheet.paste(panel, (left, top))
        pen.rectangle((left, top, left + framing.width - 1, top + framing.height - 1), outline=border)
        middle, below = left + framing.width // 2, top + framing.height + 8
        pen.text((middle, below), title, scheme.text, font, anchor="ma")
        pen.text((middle, below + _CAPTION_SIZE + 4), population, faint, font, anchor="ma")
    return sheet


def png(picture: Image.Image) -> bytes:
    notes = PngInfo()
    notes.add_text("Software", _MAKER)
    picture.save(data := BytesIO(), "PNG", pnginfo=notes)
    return data.getvalue()


def was_made_here(file: BinaryIO) -> bool:
    """Whether a file is a picture from `png` or `gif`, which name their maker. Only its head is read."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=("PNG", "GIF")) as picture:
            return picture.info.get("Software") == _MAKER or picture.info.get("comment") == _MAKER.encode()
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def gif(
    film: Sequence[AnimationFrame],
    area: Rect,
    style: PictureStyle,
    lead_in: int = 0,
    check: Callable[[], object] = int,
    *,
    rests: bool = False,
) -> bytes:
    """An endless animation. The first `lead_in` frames only leave their trails; `check` is called for each frame.

    With `rests`, the first and last frames stay for long enough to be read.
    """
    short, long = sorted((area.width, area.height))
    affordable = isqrt(_MAX_ANIMATED_PIXELS // len(film) * long // short)
    largest = min(MAX_ANIMATED_SIDE - TALLEST_COUNTER * (style.counter and 2 * area.height > area.width), affordable)
    framing = _Framing.fitting(area, film[0].world.rule, style, _SLIDE_SIZE, largest)
    counter = GenerationCounter(framing.width, film[-1].world.generation, framing.scheme) if style.counter else None

    def images() -> Iterator[Image.Image]:
        for number in range(lead_in, len(film)):
            check()
            recent = film[max(0, number - len(TRAIL)) : number] if style.trails else ()
            picture = framing.picture(film[number], [earlier.world for earlier in reversed(recent)])
            # The lead-in of a loop is whole laps of it, which are not counted.
            yield (counter.under(picture, film[number - lead_in].world.generation) if counter else picture).image()

    rest = images()
    duration = 10 * round(100 / style.fps)  # the format counts in hundredths of a second
    durations = [duration] * (len(film) - lead_in)
    if rests:
        durations[0] = durations[-1] = max(duration, _REST_MILLISECONDS)
    next(rest).save(
        data := BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0, comment=_MAKER
    )
    return data.getvalue()


@dataclass(frozen=True)
class _Framing:
    """Shows `dots` of 2**scale cells square, each as `pixels` square."""

    dots: Rect
    scale: int
    pixels: int
    gridded: bool
    scheme: ColourScheme
    colours: list[Colour]
    grid_share: float = _GRID_SHARE

    @classmethod
    def fitting(cls, area: Rect, rule: Rule, style: PictureStyle, usual: tuple[int, int], largest: int) -> "_Framing":
        scale = max(0, (max(area.width, area.height) // largest).bit_length() - 1)
        while max((dots := in_dots(area, scale)).width, dots.height) >= largest:
            scale += 1
        side = max(dots.width, dots.height)
        fitted = min(Fraction(usual[0], dots.width), Fraction(usual[1], dots.height))
        chosen = max(1, min(_SMALLEST_CLEAR_CELL, floor(2 * fitted)), min(_LARGEST_CHOSEN_CELL, floor(fitted)))
        pixels = min(style.cell or chosen, (largest - 1) // side)
        gridded = pixels >= _SMALLEST_GRIDDED_CELL if style.grid is None else style.grid and pixels > 1
        scheme = THEMES[style.theme]
        colours = tone_colours(scheme, state_colours(rule, scheme) if has_own_colours(rule) else ())
        return cls(dots, scale, pixels, gridded and scale == 0, scheme, colours)

    @property
    def width(self) -> int:
        return self.dots.width * self.pixels + self.gridded

    @property
    def height(self) -> int:
        return self.dots.height * self.pixels + self.gridded

    def picture(self, frame: AnimationFrame, recent: Sequence[World] = ()) -> Bitmap:
        # The camera moves by pixels rather than by cells, so that a followed ship glides.
        left, top = (floor(way * self.pixels / 2**self.scale) for way in frame[1:])
        across = Axis(self.dots.x * self.pixels + left, self.width, self.pixels)
        layout = DotLayout(across, Axis(self.dots.y * self.pixels + top, self.height, self.pixels), self.scale)
        composed = compose_world(frame.world, layout)
        for world, shade in zip(recent, TRAIL, strict=False):
            free = (composed.tones == 0) & (composed.ground < Tone.STATE)
            composed.tones[free & (world.sample(layout.window.dots, self.scale) > 0)] = Tone.TRAIL + shade
        if not self.gridded:
            return cells.solid(composed, layout, self.colours)
        bitmap = cells.tiled(
            composed, layout, self.colours, cells.GridLines(self.scheme.text, self.grid_share, self.grid_share)
        )
        if grid := frame.world.rule.grid:
            draw_edge(bitmap, grid, layout)
        return bitmap
