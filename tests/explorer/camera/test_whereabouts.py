import re
from math import hypot

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_life.engine import World
from tui_life.explorer.camera.whereabouts import whereabouts
from tui_life.render.viewport import Viewport


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({(30, 1)}, "about 30 cells away, to the right"),
        ({(0, -40), (900, 900)}, "about 40 cells away, above"),
        ({(-850, -850), (10**200, 0), (0, 10**200)}, "about 1,200 cells away, up and to the left"),
        ({(-24, -48)}, "cells away, above"),
        ({(-(10**100), 10**100)}, "cells away, down and to the left"),
    ],
)
def test_the_way_to_the_nearest_cells_is_given_in_words(cells, words):
    assert whereabouts(World(cells), Viewport()).endswith(words)


def test_an_empty_world_is_nowhere():
    assert whereabouts(World(), Viewport()) == ""


@given(st.sets(st.tuples(st.integers(-700, 700), st.integers(-700, 700)), min_size=1, max_size=5), st.integers(0, 5))
def test_it_speaks_just_when_no_cell_is_in_view_and_the_distance_is_close(cells, zoom):
    view = Viewport(zoom=zoom)
    words = whereabouts(World(cells), view)
    assert bool(words) != any(cell in view.cells for cell in cells)
    if words:
        said = int(re.search(r"[\d,]+", words)[0].replace(",", ""))
        assert said == pytest.approx(min(hypot(*cell) for cell in cells), rel=0.1)


@pytest.mark.parametrize("zoom", range(8))
def test_a_cell_just_past_an_edge_lies_that_way(zoom):
    view = Viewport(x=37, y=-11, zoom=zoom)
    seen = view.cells
    ways = {
        (seen.right, -11): "to the right",
        (seen.x - 1, -11): "to the left",
        (37, seen.bottom): "below",
        (37, seen.y - 1): "above",
    }
    for cell, way in ways.items():
        assert re.search(f"away, {way}$", whereabouts(World({cell}), view))
