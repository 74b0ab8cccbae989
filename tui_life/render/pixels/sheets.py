"""Draws generations side by side, each with a caption: a filmstrip, a worksheet, or a picture for a notebook.

Sizes are in pixels, and were set by hand.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, isqrt
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.geometry import Rect
from tui_life.render.colourings import Bytes
from tui_life.render.look import MAX_PICTURE_SIDE, MAX_WORKSHEET_SIDE, THEMES, PictureStyle
from tui_life.render.palette import BLACK, WHITE, Colour, ColourScheme
from tui_life.render.pixels.letters import coverage
from tui_life.render.pixels.pictures import SMALLEST_GRIDDED_CELL, AnimationFrame, PictureLayout, png
from tui_life.render.states import contrast, state_colours
from tui_life.rules import LIFE, Rule
from tui_life.text import counted, show_count

_PANEL_SIDE = 240  # cells are as large as fit in this
_PANEL_GAP = 16
_USUAL_SHEET_WIDTH = 1400
_TYPE_SIZE = 15
_CAPTION_HEIGHT = 44

_NOTEBOOK_SIZE = 480, 320
_LARGEST_IN_NOTEBOOK = 800
_LARGEST_NOTEBOOK_CELL = 20
_LARGEST_WHOLE_GRID = 200  # cells
_SIDE_TO_MARGIN = 40

_WORKSHEET_CELL = 20  # about 5 mm when a sheet is printed as it is
_WORKSHEET_GRID_SHARE = 0.4
_SMALLEST_NUMBERED_CELL = 12

# The key at the head of a worksheet.
_LINE_HEIGHT = 28
_WIDEST_LINE = 900
_SWATCH = 22
_AFTER_A_SWATCH = 6
_AFTER_A_NAME = 24
_LONGEST_STATE_NAME = 48  # characters


class _SheetPanel(NamedTuple):
    image: Image.Image
    title: str
    subtitle: str


class _KeyEntry(NamedTuple):
    state: int
    name: str
    x: int
    y: int
    right: int


def filmstrip(worlds: Sequence[World], area: Rect, style: PictureStyle) -> Image.Image:
    """The same area of each world, left to right in rows, with its generation and population below it."""
    layout = _panel_layout(worlds, area, style)
    panels = [_panel(world, layout) for world in worlds]
    return _sheet(panels, layout, _width_for(panels, layout))


def notebook_picture(world: World) -> bytes:
    """A PNG of all of a world, with its generation and population below it. A small bounded grid is shown whole."""
    grid = world.rule.grid.bounds if world.rule.grid else None
    cells = world.extent or Rect(-2, -2, 5, 5)
    if grid and max(grid.width, grid.height) <= _LARGEST_WHOLE_GRID:
        cells = grid
    area = cells.grown(max(cells.width, cells.height) // _SIDE_TO_MARGIN + 1)
    layout = PictureLayout.fitting(area, world.rule, PictureStyle("light"), _NOTEBOOK_SIZE, _LARGEST_IN_NOTEBOOK)
    layout = replace(layout, pixels=min(layout.pixels, _LARGEST_NOTEBOOK_CELL), emboldens=True)
    panels = [_panel(world, layout)]
    return png(_sheet(panels, layout, _width_for(panels, layout)))


def worksheet(worlds: Sequence[World], area: Rect, style: PictureStyle) -> list[Image.Image]:
    """A filmstrip whose panels after the first are empty grids, and the same sheet filled in."""
    side = max(area.width, area.height)
    if side > MAX_WORKSHEET_SIDE:
        raise UserError(
            f"a grid of {show_count(area.width)} x {show_count(area.height)} is too large to fill in by hand; "
            f"a worksheet has at most {MAX_WORKSHEET_SIDE} cells a side"
        )
    style = replace(style, cell=style.cell or max(_WORKSHEET_CELL, _PANEL_SIDE // side))
    heading = _heading(worlds, area, THEMES[style.theme])
    room_for_heading = heading.height + _PANEL_GAP if heading else 0
    layout = replace(_panel_layout(worlds, area, style, room_for_heading), grid_share=_WORKSHEET_GRID_SHARE)
    if not layout.gridded:
        raise UserError(f"a worksheet needs its grid, and cells of {SMALLEST_GRIDDED_CELL} pixels or more")

    answers = [_panel(world, layout) for world in worlds]
    for world, panel in zip(worlds, answers, strict=True):
        _number_cells(panel.image, world, layout.dots, layout.scheme)
    empty_grid = _panel(World((), worlds[0].rule), layout).image
    blanks = [_SheetPanel(empty_grid, answer.title, "_____ cells") for answer in answers[1:]]
    width = _width_for(answers, layout)
    sheets = [_sheet([answers[0], *blanks], layout, width), _sheet(answers, layout, width)]
    if heading:
        return [_headed(sheet, heading, layout.scheme) for sheet in sheets]
    return sheets


def _panel_layout(worlds: Sequence[World], area: Rect, style: PictureStyle, heading: int = 0) -> PictureLayout:
    """The panels are small enough for a square of them to fit in the largest picture."""
    room_for_all = MAX_PICTURE_SIDE - _PANEL_GAP - heading
    room_for_each = room_for_all // _side_of_square(len(worlds)) - _PANEL_GAP - _CAPTION_HEIGHT
    return PictureLayout.fitting(area, worlds[0].rule, style, (_PANEL_SIDE, _PANEL_SIDE), room_for_each)


def _side_of_square(panels: int) -> int:
    return isqrt(panels - 1) + 1


def _panel(world: World, layout: PictureLayout) -> _SheetPanel:
    image = layout.picture(AnimationFrame(world)).image().convert("RGB")
    return _SheetPanel(image, f"generation {show_count(world.generation)}", counted(world.population, "cell"))


def _width_for(panels: Sequence[_SheetPanel], layout: PictureLayout) -> int:
    """The width of the panels, or of their longest caption."""
    font = ImageFont.load_default(_TYPE_SIZE)
    lengths = [font.getlength(line) for panel in panels for line in (panel.title, panel.subtitle)]
    return max(layout.width, ceil(max(lengths)))


def _sheet(panels: Sequence[_SheetPanel], layout: PictureLayout, width: int) -> Image.Image:
    """The panels in rows of about equal length, each in the middle of a space of this width."""
    across = width + _PANEL_GAP
    down = layout.height + _CAPTION_HEIGHT + _PANEL_GAP
    most_columns = max(_side_of_square(len(panels)), _USUAL_SHEET_WIDTH // across)
    rows = ceil(len(panels) / most_columns)
    columns = ceil(len(panels) / rows)

    size = columns * across + _PANEL_GAP, rows * down + _PANEL_GAP
    sheet = Image.new("RGB", size, layout.scheme.background)
    for number, panel in enumerate(panels):
        row, column = divmod(number, columns)
        left = _PANEL_GAP + column * across + (width - layout.width) // 2
        top = _PANEL_GAP + row * down
        _paste_panel(sheet, panel, left, top, layout.scheme)
    return sheet


def _paste_panel(sheet: Image.Image, panel: _SheetPanel, left: int, top: int, scheme: ColourScheme) -> None:
    border = scheme.background.blend(scheme.text, 0.3)
    faint = scheme.background.blend(scheme.text, 0.65)
    font = ImageFont.load_default(_TYPE_SIZE)
    width, height = panel.image.size
    sheet.paste(panel.image, (left, top))
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((left, top, left + width - 1, top + height - 1), outline=border)
    middle = left + width // 2
    below = top + height + 8
    pen.text((middle, below), panel.title, scheme.text, font, anchor="ma")
    pen.text((middle, below + _TYPE_SIZE + 4), panel.subtitle, faint, font, anchor="ma")


# What a pupil needs in order to fill in a worksheet: the name of its rule, and numbers for the states


def _headed(sheet: Image.Image, heading: Image.Image, scheme: ColourScheme) -> Image.Image:
    width = max(sheet.width, heading.width + 2 * _PANEL_GAP)
    below_heading = _PANEL_GAP + heading.height
    both = Image.new("RGB", (width, below_heading + sheet.height), scheme.background)
    both.paste(heading, (_PANEL_GAP, _PANEL_GAP))
    both.paste(sheet, (0, below_heading))
    return both


def _heading(worlds: Sequence[World], area: Rect, scheme: ColourScheme) -> Image.Image | None:
    """The rule, and a key to the states that occur in the area. Life itself needs neither."""
    rule = worlds[0].rule
    if rule == LIFE:
        return None
    font = ImageFont.load_default(_TYPE_SIZE)
    title = f"Rule: {_described(rule)}"
    states = {int(state) for world in worlds for state in _numbered(world, area).flat if state}
    key = _key(sorted(states), rule)
    width = max([ceil(font.getlength(title)), *(entry.right for entry in key)])
    last_line = key[-1].y if key else 0

    image = Image.new("RGB", (width, last_line + _LINE_HEIGHT), scheme.background)
    colours = state_colours(rule, scheme)
    pen = ImageDraw.Draw(image)
    pen.text((0, _SWATCH / 2), title, scheme.text, font, anchor="lm")
    for state, name, x, y, _ in key:
        pen.rectangle((x, y, x + _SWATCH - 1, y + _SWATCH - 1), colours[state])
        _write_number(pen, state, (x, y), _SWATCH, colours[state])
        pen.text((x + _SWATCH + _AFTER_A_SWATCH, y + _SWATCH / 2), name, scheme.text, font, anchor="lm")
    return image


def _key(states: Sequence[int], rule: Rule) -> list[_KeyEntry]:
    """Where each state's swatch and name go, in lines below the title."""
    font = ImageFont.load_default(_TYPE_SIZE)
    entries = []
    x, y = 0, _LINE_HEIGHT
    for state in states:
        name = rule.family.state_names[state][:_LONGEST_STATE_NAME]
        length = _SWATCH + _AFTER_A_SWATCH + ceil(font.getlength(name))
        if x > 0 and x + length > _WIDEST_LINE:
            x, y = 0, y + _LINE_HEIGHT
        entries.append(_KeyEntry(state, name, x, y, x + length))
        x += length + _AFTER_A_NAME
    return entries


def _number_cells(panel: Image.Image, world: World, area: Rect, scheme: ColourScheme) -> None:
    """Writes each cell's state in it. States may share a colour, and a sheet is often printed in grey."""
    size = panel.width // area.width
    if size < _SMALLEST_NUMBERED_CELL:
        return
    states = _numbered(world, area)
    colours = state_colours(world.rule, scheme)
    pen = ImageDraw.Draw(panel)
    for y, x in np.argwhere(states).tolist():
        state = int(states[y, x])
        _write_number(pen, state, (x * size + 1, y * size + 1), size, colours[state])


def _numbered(world: World, area: Rect) -> Bytes:
    """The states in an area, or all zeros where there are only live and dead cells."""
    if world.rule.states == 2:
        return np.zeros((area.height, area.width), np.uint8)
    return world.sample_states(area)


def _described(rule: Rule) -> str:
    text = str(rule)[: 2 * _LONGEST_STATE_NAME]
    if rule.name and rule.name not in text:
        return f"{rule.name} ({text})"
    return text


def _write_number(pen: ImageDraw.ImageDraw, state: int, corner: tuple[int, int], size: int, behind: Colour) -> None:
    """In the middle of a square, in black or white, whichever shows better."""
    digits = str(state)
    letters = coverage(digits, size * 3 // (len(digits) + 3))
    height, width = letters.shape
    left = corner[0] + (size - width) // 2
    top = corner[1] + (size - height) // 2
    ink = max(BLACK, WHITE, key=lambda colour: contrast(colour, behind))
    pen.bitmap((left, top), Image.fromarray(letters), ink)
