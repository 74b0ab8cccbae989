from tests.analysis.worlds import BLOCK, shipped
from tests.pictures import GLIDER, R_PENTOMINO
from tui_life.analysis import Motion, identify_at
from tui_life.analysis.kinds import Kind
from tui_life.engine import World


def test_the_nearest_object_is_taken_alone():
    pulsar, far = shipped("pulsar").moved(-40, 0), R_PENTOMINO.moved(0, 300)
    world = GLIDER | pulsar | far
    for cell, cells, name in [
        ((1, 1), GLIDER, "glider"),
        (min(pulsar), pulsar, "pulsar"),
        ((1, 301), far, "R-pentomino"),
    ]:
        found = identify_at(world, cell)
        assert (found[0], found[1].name) == (cells, name)


def test_nothing_is_found_beyond_the_given_distance():
    assert identify_at(GLIDER, (15, 15)) is None
    assert identify_at(GLIDER, (15, 15), within=20)[0] == GLIDER


def test_a_guns_block_is_the_gun_but_its_glider_is_a_glider():
    gun = shipped("gosper glider gun").step(200)
    assert identify_at(gun, min(gun))[1].name == "Gosper glider gun"
    assert identify_at(gun, max(gun))[1].name == "glider"


def test_in_a_large_world():
    blocks = World((x + 5 * i, y + 5 * j) for x, y in BLOCK for i in range(40) for j in range(40))
    assert identify_at(blocks, (101, 101))[0] == BLOCK.moved(100, 100)


def test_a_glider_bound_for_a_dead_edge_is_still_a_glider():
    found = identify_at(GLIDER.with_rule("B3/S23:P40,40"), (1, 1))[1]
    assert (found.name, found.motion) == ("glider", Motion(4, 1, 1))


def test_a_block_of_a_gun_stands_for_the_gun():
    gun = shipped("gosper-glider-gun")
    _, found = identify_at(gun, min(gun))
    assert (found.kind, found.period) == (Kind.GUN, 30)


def test_a_pointer_far_from_a_large_world_still_finds_an_object():
    blocks = World((4 * x + dx, 4 * y + dy) for x in range(30) for y in range(30) for dx, dy in BLOCK)
    _, found = identify_at(blocks, (-600, -600), within=2000)
    assert found.name == "block"
