import numpy as np
import pyte
from hypothesis import given
from hypothesis import strategies as st

from tui_life.render.glyphs import Frame
from tui_life.rules import Rule
from tui_life.ui.terminal.strips import strips
from tui_life.ui.themes import DARK, Palette

PALETTE = Palette(DARK, "truecolor", no_colour=False).for_rule(Rule.parse("23/3/256"))
tone = st.integers(0, len(PALETTE.colours) - 1) | st.sampled_from([0, 14])


@given(st.lists(st.tuples(st.sampled_from(" █▀⣿🬀"), tone, tone), min_size=1, max_size=12))
def test_a_terminal_and_textual_both_see_each_glyph_in_its_own_colours(characters):
    glyphs, ink, paper = zip(*characters, strict=True)
    frame = Frame(
        np.array([list(map(ord, glyphs))], np.uint32), np.array([ink], np.uint16), np.array([paper], np.uint16)
    )
    (row,) = strips(frame, PALETTE)
    screen = pyte.Screen(len(characters), 1)
    pyte.Stream(screen).feed(row.escaped)
    segments = [(glyph, segment.style) for segment in row for glyph in segment.text]
    for column, (glyph, *tones) in enumerate(characters):
        wanted, shown = PALETTE.style(*tones), screen.buffer[0][column]
        assert shown.data == segments[column][0] == glyph
        assert f"#{shown.bg}" == segments[column][1].bgcolor.triplet.hex == wanted.bgcolor.triplet.hex
        if glyph != " ":
            assert f"#{shown.fg}" == segments[column][1].color.triplet.hex == wanted.color.triplet.hex
