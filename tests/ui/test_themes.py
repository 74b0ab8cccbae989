import pytest
from rich.color import ColorSystem

from tui_life.render.colourings import Colouring
from tui_life.render.palette import Colour
from tui_life.render.states import contrast
from tui_life.render.viewport import PixelScreen, Viewport
from tui_life.rules import Rule
from tui_life.ui.themes import DARK, LIGHT, Palette

SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT, "standard": ColorSystem.STANDARD}
LIFE = Rule.parse("B3/S23")


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
@pytest.mark.parametrize(("system", "no_colour"), [(name, False) for name in SYSTEMS] + [("truecolor", True)])
@pytest.mark.parametrize("name", ["LifeHistory", "WireWorld", "345/2/4"])
def test_states_differ_from_each_other_and_from_the_background_in_any_terminal(name, system, no_colour, theme):
    palette, rule, looks = Palette(theme, system, no_colour), Rule.parse(name), set()
    for state in range(1, rule.states):
        glyphs, style = palette.state_swatch(rule, state)
        ink, paper = (Colour(*each.downgrade(SYSTEMS[system]).get_truecolor()) for each in (style.color, style.bgcolor))
        assert contrast(ink, paper) >= (4 if no_colour else 1.15), state
        looks.add(ink if palette.shades else glyphs)
    assert len(looks) == rule.states - 1


def test_a_legend_shows_cells_as_the_canvas_does():
    palette = Palette(DARK, "truecolor", no_colour=False)

    def entries(colouring, view):
        return {
            words: "".join(each.glyphs for each in swatches)
            for swatches, words in palette.legend(colouring, LIFE, view)
        }

    assert entries(Colouring.PLAIN, Viewport()) == {}
    assert entries(Colouring.PLAIN, Viewport(zoom=5)) == {"sparse to crowded": "█" * 8}
    assert entries(Colouring.CHANGES, Viewport()) == {"will be born": "++", "will die": "▒▒", "stays": "██"}
    assert set(entries(Colouring.CHANGES, Viewport(pixels=PixelScreen(8, 16))).values()) == {"██"}
