import pytest

from tests.pictures import GLIDER, R_PENTOMINO
from tui_life import World
from tui_life.analysis.canonical import canonical_key

TRIANGLES = "R1,C0,M0,S2..3,B3..3,NL"


def key(world):
    return canonical_key(world, world.rule.symmetries)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
def test_the_key_is_the_same_in_every_place_and_orientation(rule):
    world = World(R_PENTOMINO, rule)
    copies = [World(map(symmetry, world), rule).moved(2**70, -3) for symmetry in world.rule.symmetries]
    assert {key(copy) for copy in copies} == {key(world)}
    assert key(World(GLIDER, rule)) != key(world)


def test_triangles_that_point_the_other_way_have_another_key():
    world = World(R_PENTOMINO, TRIANGLES)
    assert key(world) == key(world.moved(1, 1)) != key(world.moved(1, 0))
