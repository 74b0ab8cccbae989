from dataclasses import replace

import pytest

from tests.pictures import GLIDER, GOSPER_GUN
from tui_life.engine import World
from tui_life.render.fitting import Fit
from tui_life.render.viewport import SQUARES, PixelScreen, Viewport

SCREENS = [
    Viewport(columns=80, rows=20, pixels=pixels) for pixels in (None, PixelScreen(8, 17), PixelScreen(9, 19, False))
]


@pytest.mark.parametrize("screen", SCREENS)
def test_a_small_torus_fills_the_screen(screen):
    world = GLIDER.with_rule("B3/S23:T6,6")
    view = Fit.of(world).applied_to(screen)
    _, top, _, bottom = view.layout.edges(world.rule.grid.bounds)
    assert view.shows(world.rule.grid.bounds) and bottom - top >= 0.85 * view.layout.down.length


@pytest.mark.parametrize("screen", SCREENS)
def test_a_small_pattern_opens_large_with_room_to_grow(screen):
    view = Fit.of(GLIDER).applied_to(screen)
    assert view.zoom < SQUARES and view.shows(GLIDER.bounds.grown(3))


@pytest.mark.parametrize("screen", SCREENS)
def test_room_to_grow_never_makes_cells_too_small_to_click(screen):
    view = Fit.of(GOSPER_GUN).applied_to(screen)
    assert view.clickable and view.shows(GOSPER_GUN.bounds)


def test_marks_are_fitted_as_well_as_live_cells():
    world = World({(0, 0): 1, (500, 0): 6}, "LifeHistory")
    assert (500, 0) in Fit.of(world).applied_to(Viewport()).cells


def test_the_authors_view_is_kept_unless_it_would_make_specks_of_a_pattern_that_could_be_seen_well():
    fit, wide = Fit.of(GOSPER_GUN), GOSPER_GUN.bounds.grown(30)
    assert replace(fit, framing=wide).applied_to(Viewport(columns=200, rows=50)).shows(wide)
    assert replace(fit, framing=wide).applied_to(Viewport()) == fit.applied_to(Viewport())
    elsewhere = wide.moved(500, 0)
    assert replace(fit, framing=elsewhere).applied_to(Viewport()).shows(elsewhere)
