import numpy as np
import pytest
from PIL import ImageDraw

from tests.pictures import GLIDER
from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.render.look import PictureStyle
from tui_life.render.pixels.sheets import worksheet

AREA, STYLE = Rect(-1, -1, 6, 6), PictureStyle("print")


@pytest.fixture
def written(monkeypatch):
    """The lines of text that are set on any picture."""
    lines, write = [], ImageDraw.ImageDraw.text

    def note(pen, place, text, *more, **options):
        lines.append(text)
        write(pen, place, text, *more, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", note)
    return lines


@pytest.mark.parametrize(
    ("rule", "titles"), [("B3/S23", []), ("B36/S23", ["Rule: HighLife (B36/S23)"]), ("WireWorld", ["Rule: WireWorld"])]
)
def test_a_worksheet_names_any_rule_but_life(written, rule, titles):
    worksheet([GLIDER.with_rule(rule)] * 2, AREA, STYLE)
    assert [line for line in written if line.startswith("Rule")] == titles


def test_the_key_has_the_states_that_occur_in_any_panel(written):
    head = World({(0, 0): 1}, "WireWorld")
    worksheet([head, head.step()], AREA, STYLE)
    assert {"electron head", "electron tail", "wire"} & set(written) == {"electron head", "electron tail"}


def test_states_of_one_colour_can_be_told_apart_in_their_cells():
    north, east = (World({(0, 0): state}, "Langtons-Ant") for state in (2, 3))
    assert north.rule.family.colours[2] == north.rule.family.colours[3]
    one, other = (worksheet(worlds, AREA, STYLE)[0] for worlds in ([north, east], [east, north]))
    assert not np.array_equal(one, other)
