import numpy as np
import pytest

from tests.pictures import GLIDER, picture
from tui_life import library
from tui_life.analysis import Budget, Motion, census
from tui_life.analysis.action import action_of, rake_or_ship_motion
from tui_life.analysis.budget import Runner
from tui_life.engine import World
from tui_life.geometry import Rect

BLOCK = picture("""
    **
    **
""")


def area_of(world):
    return action_of(world, Runner()).area


def after(name, generations):
    return library.find(name).world.step(generations)


def box_without_ships(world):
    items = (item for row in census(world, longest=4) for item in row.items)
    return Rect.around(cell for item in items if not (item.motion and item.motion.moves) for cell in item.cells)


@pytest.mark.parametrize("name", ["r-pentomino", "acorn", "b-heptomino", "herschel"])
def test_the_action_of_a_settled_pattern_is_its_ash(name):
    world = after(name, 10**6)
    assert area_of(world) == box_without_ships(world) != world.bounds


@pytest.mark.parametrize("generations", [300, 30 * 10**4, 30 * 10**29])
def test_the_action_of_a_gun_is_the_gun_however_long_it_has_fired(generations):
    assert area_of(after("gosper-glider-gun", generations)) == after("gosper-glider-gun", 0).bounds


def test_a_ship_on_its_way_in_is_action_and_one_on_its_way_out_is_not():
    coming, going = GLIDER.moved(-50, -60), GLIDER.moved(70, 80)
    assert area_of(BLOCK | coming | going) == (BLOCK | coming).bounds


def test_a_far_block_is_not_taken_for_parts_of_four_gliders():
    gliders = GLIDER.moved(200, 200)
    for _ in range(3):
        gliders |= gliders.turned()
    blocks = BLOCK | BLOCK.moved(90, 90)
    assert area_of(blocks | gliders) == blocks.bounds


def test_the_trail_of_a_puffer_is_action():
    world = after("blinker-puffer", 1000)
    assert area_of(world).width > 0.97 * world.bounds.width


def test_a_ship_that_is_all_there_is_comes_with_its_motion():
    action = action_of(GLIDER.step(400), Runner())
    assert action.motion == Motion(4, 1, 1) and action.area | GLIDER.step(400).bounds == action.area


def test_marks_are_action_and_the_trail_of_a_ship_is_not():
    world = (BLOCK | GLIDER.moved(9, 9)).with_rule("LifeHistory").painted([(-20, 0)], 4).step(400)
    assert area_of(world) == Rect(-20, 0, 22, 2)


def test_ships_are_found_round_a_world_that_is_too_large_to_search_whole():
    places = np.random.default_rng(1).random((400, 400)) < 0.3
    blocks = np.kron(places, np.pad(np.ones((2, 2)), ((0, 3), (0, 3)))).astype(np.uint8)
    field = World.from_picture(blocks)
    assert field.outgrows(10_000)
    assert area_of(field | GLIDER.moved(10**7, 10**7)) == field.bounds


def test_everything_is_action_if_there_is_no_time_to_look():
    world = after("r-pentomino", 1103)
    assert action_of(world, Runner(Budget(stop=lambda: True))).area == world.bounds


def test_a_rake_travels_and_a_puffer_does_not():
    assert rake_or_ship_motion(after("space-rake", 50), Runner()).speed == "c/2 orthogonal"
    assert rake_or_ship_motion(after("blinker-puffer", 50), Runner()) is None


def test_an_empty_world_has_no_action():
    assert action_of(World(), Runner()) is None


def test_a_glider_travels_on_the_plane_and_far_from_the_edges_of_a_grid():
    assert rake_or_ship_motion(GLIDER, Runner()) == Motion(4, 1, 1)
    assert action_of(GLIDER.with_rule("B3/S23:T200,200"), Runner()).motion == Motion(4, 1, 1)
