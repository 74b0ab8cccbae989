from dataclasses import replace

import numpy as np
import pytest

from tests.pictures import picture
from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.render.cell_signs import CellWriting, Sign
from tui_life.render.glyphs import draw
from tui_life.render.palette import DARK_SCHEME, Tone, tone_colours
from tui_life.render.pixels.drawing import paint
from tui_life.render.scene import Scene
from tui_life.render.viewport import PixelScreen, Viewport

WORLD = picture("**")


def scene(zoom, writing, pixels=None):
    return Scene(WORLD, Viewport(0, 0, zoom, 40, 12, pixels=pixels), writing=writing)


@pytest.mark.parametrize("shades", [True, False])
@pytest.mark.parametrize("zoom", [0, -1, -2])
def test_a_sign_and_a_number_stand_inside_their_cell_even_under_the_cursor(zoom, shades):
    shown = replace(scene(zoom, CellWriting({(0, 0): Sign.WRONG}, {(0, 0): 1, (-1, 0): 7})), cursor=(0, 0))
    lines = draw(shown, shades=shades).lines()
    for cell, text in (((0, 0), "✗1"), ((-1, 0), "7")):
        left, top, right, bottom = shown.view.layout.edges(Rect(*cell, 1, 1))
        assert any(text in line[left // 2 : right // 2] for line in lines[top // 4 : bottom // 4])


def test_a_cell_of_two_columns_with_a_sign_is_filled_in_its_colour_if_alive_and_not_at_all_if_dead():
    shown = scene(0, CellWriting({(0, 0): Sign.RIGHT, (2, 0): Sign.MISSED}))
    (column, row), frame = shown.view.character_of((0, 0)), draw(shown)
    assert frame.lines()[row][column : column + 6] == " ✓██·○"
    assert frame.paper[row, column : column + 2].tolist() == [Sign.RIGHT.tone] * 2
    assert frame.paper[row, column + 4 : column + 6].tolist() == [Tone.BACKGROUND] * 2


@pytest.mark.parametrize("zoom", [0, -2])
def test_a_sign_on_a_state_stands_on_the_background_as_the_state_may_have_its_colour(zoom):
    frame = draw(replace(scene(zoom, CellWriting({(0, 0): Sign.MISSED})), world=World({(0, 0): 3}, "WireWorld")))
    assert frame.paper[frame.glyphs == ord(Sign.MISSED)].tolist() == [Tone.BACKGROUND]


def test_nothing_is_written_in_cells_that_are_too_small():
    assert draw(scene(1, CellWriting({(0, 0): Sign.WRONG}))).lines() == draw(scene(1, None)).lines()


@pytest.mark.parametrize("zoom", [0, -2])
def test_in_pixels_each_sign_and_number_has_a_shape_of_its_own_and_keeps_to_its_cell(zoom):
    def image(writing):
        return paint(scene(zoom, writing, PixelScreen(8, 16)), tone_colours(DARK_SCHEME), DARK_SCHEME.text).indices

    left, top, right, bottom = scene(zoom, None, PixelScreen(8, 16)).view.layout.edges(Rect(0, 0, 1, 1))
    writings = [CellWriting({(0, 0): sign}) for sign in Sign] + [CellWriting({}, {(0, 0): n}) for n in (2, 3)]
    assert len({(image(writing) == 0).tobytes() for writing in writings}) == 6
    for writing in writings:
        ys, xs = np.nonzero(image(writing) != image(None))
        assert left <= xs.min() <= xs.max() < right and top <= ys.min() <= ys.max() < bottom


def test_a_number_that_does_not_fit_its_cell_is_a_plus_and_never_cut_short():
    text = "".join(draw(replace(scene(0, CellWriting(numbers={(3, 1): 123})), grid=False)).lines())
    assert text.count("+") == 1 and not set(text) & set("123")
