"""What a pupil needs in order to fill in a worksheet: the name of its rule, and numbers for the states."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.render.colourings import Bytes
from tui_life.render.palette import BLACK, WHITE, Colour, ColourScheme
from tui_life.render.pixels.letters import coverage
from tui_life.render.states import contrast, state_colours
from tui_life.rules import LIFE, Rule

_TYPE_SIZE, _LINE_HEIGHT, _SWATCH, _AFTER_A_SWATCH = 15, 28, 22, 6  # pixels
_WIDEST_LINE = 900  # pixels
_LONGEST_STATE_NAME = 48  # characters
_SMALLEST_NUMBERED_CELL = 12  # pixels


def heading(worlds: Sequence[World], area: Rect, scheme: ColourScheme) -> Image.Image | None:
    """The rule, and a key to the states that occur in the area. Life itself needs neither."""
    rule, font = worlds[0].rule, ImageFont.load_default(_TYPE_SIZE)
    if rule == LIFE:
        return None
    title, places = f"Rule: {_described(rule)}", []
    width, x, y = ceil(font.getlength(title)), _WIDEST_LINE, 0
    for state in sorted({int(state) for world in worlds for state in _numbered(world, area).flat if state}):
        name = rule.family.state_names[state][:_LONGEST_STATE_NAME]
        length = _SWATCH + _AFTER_A_SWATCH + ceil(font.getlength(name))
        if x + length > _WIDEST_LINE:
            x, y = 0, y + _LINE_HEIGHT
        places.append((state, name, x, y))
        width, x = max(width, x + length), x + length + 4 * _AFTER_A_SWATCH

    image, colours = Image.new("RGB", (width, y + _LINE_HEIGHT), scheme.background), state_colours(rule, scheme)
    pen = ImageDraw.Draw(image)
    pen.text((0, _SWATCH / 2), title, scheme.text, font, "lm")
    for state, name, x, y in places:
        pen.rectangle((x, y, x + _SWATCH - 1, y + _SWATCH - 1), colours[state])
        _write_number(pen, state, (x, y), _SWATCH, colours[state])
        pen.text((x + _SWATCH + _AFTER_A_SWATCH, y + _SWATCH / 2), name, scheme.text, font, "lm")
    return image


def number_cells(panel: Image.Image, world: World, area: Rect, scheme: ColourScheme) -> None:
    """Write each cell's state in it. States may share a colour, and a sheet is often printed in grey."""
    size, states = panel.width // area.width, _numbered(world, area)
    if size >= _SMALLEST_NUMBERED_CELL:
        pen, colours = ImageDraw.Draw(panel), state_colours(world.rule, scheme)
        for y, x in np.argwhere(states).tolist():
            _write_number(pen, int(states[y, x]), (x * size + 1, y * size + 1), size, colours[states[y, x]])


def _numbered(world: World, area: Rect) -> Bytes:
    """The states in an area, or all zeros where there are only live and dead cells."""
    return world.sample_states(area) * np.uint8(world.rule.states > 2)


def _described(rule: Rule) -> str:
    text = str(rule)[: 2 * _LONGEST_STATE_NAME]
    return f"{rule.name} ({text})" if rule.name and rule.name not in text else text


def _write_number(pen: ImageDraw.ImageDraw, state: int, corner: tuple[int, int], size: int, behind: Colour) -> None:
    letters = coverage(str(state), size * 3 // (len(str(state)) + 3))
    left, top = corner[0] + (size - letters.shape[1]) // 2, corner[1] + (size - letters.shape[0]) // 2
    pen.bitmap((left, top), Image.fromarray(letters), max(BLACK, WHITE, key=lambda ink: contrast(ink, behind)))
