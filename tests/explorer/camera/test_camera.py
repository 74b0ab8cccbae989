from dataclasses import replace

import pytest

from tests.pictures import GLIDER
from tui_life.analysis import Budget
from tui_life.engine import World
from tui_life.explorer.camera.following import nearest_ship
from tui_life.explorer.document import Document
from tui_life.explorer.explorer import Explorer
from tui_life.formats import Pattern
from tui_life.geometry import Rect
from tui_life.render.glyphs import draw
from tui_life.render.viewport import PixelScreen


def exploring(world):
    explorer = Explorer(Document.opened(Pattern(world)))
    explorer.camera.fit(world)
    return explorer


def step(explorer, generations):
    explorer.time.step(generations)
    explorer.time.settle()


@pytest.mark.parametrize("zoom", [0, 1, 2, 3, 5])
def test_a_followed_glider_stands_still_on_the_screen_at_any_speed(zoom):
    explorer = exploring(GLIDER)
    explorer.camera.zoom(-zoom, GLIDER)
    explorer.camera.follow_ship(1, 1, 4, 0)

    explorer.camera.move_cursor(3, 0)

    def picture_of_it():
        return draw(replace(explorer.scene, grid=False, landmarks=False)).lines()

    first = picture_of_it()
    assert len(set("".join(first))) > 2
    for generations in [(4,), (1, 3), (7, 9), (2**20,), (-5, 1)]:
        for each in generations:
            step(explorer, each)
        assert picture_of_it() == first


def test_a_followed_glider_is_met_again_across_the_seam_of_a_torus():
    explorer = exploring(GLIDER.with_rule("B3/S23:T200,200"))
    explorer.camera.centre((1, 1))
    explorer.camera.follow_ship(1, 1, 4, 0)
    step(explorer, 4 * 150)
    assert explorer.camera.cursor == (-49, -49)
    assert explorer.camera.view.shows(explorer.world.bounds)


@pytest.mark.parametrize("grid", ["T60+17,50", "T60,50-9", "K60*,50", "K60,50*", "K60*+1,50", "C60,50", "S60"])
def test_a_followed_glider_is_kept_under_the_cursor_across_any_joined_edges(grid):
    explorer = exploring(GLIDER.moved(-3, 9).with_rule(f"B3/S23:{grid}"))
    explorer.camera.centre((-2, 10))
    explorer.camera.follow_ship(1, 1, 4, 0)
    for _ in range(14):
        step(explorer, 4 * 11)
        x, y = explorer.camera.cursor
        assert explorer.world.population == 5
        assert explorer.world.within(Rect(x, y, 1, 1).grown(1))


@pytest.mark.parametrize("grid", ["T30,20", "T30+7,20", "T30,20-9", "K30*+1,20", "C30,20"])
def test_a_glider_that_is_crossing_an_edge_as_following_begins_is_not_lost(grid):
    explorer = exploring(GLIDER.moved(-3, 2).with_rule(f"B3/S23:{grid}").step(24))
    world = explorer.world
    assert world.bounds.height == 20
    nearest_ship(world, min(world), 1, explorer.camera.view.cells, Budget()).follow_with(explorer.camera, world)
    for _ in range(3):
        assert explorer.world.within(Rect(*explorer.camera.cursor, 1, 1).grown(2))
        step(explorer, 4 * 13)


def test_a_fit_that_a_panel_has_squeezed_comes_back_when_the_panel_closes():
    explorer = exploring(GLIDER | GLIDER.moved(30, 0))
    step(explorer, 4)
    wide = explorer.camera.view
    explorer.camera.resize(40, wide.rows)
    assert explorer.camera.view.zoom > wide.zoom
    explorer.camera.resize(wide.columns, wide.rows)
    assert explorer.camera.view == wide


def test_zooming_in_from_afar_lands_on_live_cells():
    far = 10**30
    world = GLIDER | GLIDER.moved(far, far)
    explorer = exploring(world)
    camera = explorer.camera
    camera.point_at(camera.view.cell_at(*camera.view.character_of((far, far))))
    camera.zoom(camera.view.zoom, world)
    assert camera.view.zoom == 0 and camera.cursor in GLIDER.moved(far, far)


def test_zooming_out_and_in_again_keeps_the_cursor_on_its_cell():
    explorer = exploring(GLIDER)
    explorer.camera.move_cursor(7, -3)
    explorer.camera.zoom(-40, GLIDER)
    explorer.camera.zoom(40, GLIDER)
    assert explorer.camera.cursor == (8, -2)
    assert explorer.camera.cursor in explorer.camera.view.cells


def test_a_small_grid_is_fitted_whole_and_a_vast_one_is_not():
    assert exploring(World({(0, 0)}, "B3/S23:T60,30")).camera.view.zoom == 1
    assert exploring(World({(0, 0)}, "B3/S23:T6000,3000")).camera.view.zoom < 0


def test_a_fit_is_made_again_when_pixels_arrive_but_not_once_the_user_has_moved():
    camera = exploring(GLIDER.with_rule("B3/S23:T30,30")).camera
    camera.resize(80, 21, PixelScreen(8, 17))
    assert camera.view.layout.across.size == 10  # 30 of them in 19 rows of 17 pixels
    camera.scroll(0, 1)
    moved = camera.view
    camera.resize(160, 50, PixelScreen(8, 17))
    assert camera.view == moved.resized(160, 50)


def test_scrolling_moves_even_the_largest_cells():
    camera = exploring(GLIDER).camera
    camera.zoom(9, GLIDER)
    before = camera.view
    camera.scroll(-2, 1)
    assert camera.view == before.moved(-1, 1)
