from functools import reduce
from operator import or_

import pytest

from tests.analysis.worlds import BLINKER, BLOCK, named, orientations, shipped
from tests.pictures import GLIDER, GOSPER_GUN, picture
from tui_life.analysis import Kind, census, identify
from tui_life.analysis.search.proof import Prover
from tui_life.analysis.search.series import Series

PUFFER = shipped("blinker-puffer")  # it goes west by 4 cells in each period
BOAT = picture("**.\n*.*\n.*.")
SHIP = picture("**.\n*.*\n.**")


def beside(*parts):
    found = identify(reduce(or_, parts))
    assert found.kind.grows
    return named(found.objects)


@pytest.mark.parametrize("name", ["gosper-glider-gun", "simkin-glider-gun", "lwss-gun", "blinker-puffer", "space-rake"])
def test_neither_the_parts_of_an_engine_nor_what_it_gives_off_stay_beside_it(name):
    assert beside(shipped(name).step(77)) == {}


def test_what_stays_beside_a_gun_is_counted_in_any_orientation():
    world = GOSPER_GUN | BLOCK.moved(0, -20) | shipped("pentadecathlon").moved(60, -40) | shipped("pulsar").moved(0, 60)
    for turned in orientations(world | GLIDER.moved(90, 0) | GLIDER.turned().turned().moved(-20, -20)):
        assert beside(turned) == {"block": 1, "pentadecathlon": 1, "pulsar": 1, "glider": 2}


def test_objects_like_those_in_a_puffers_trail_are_told_from_them():
    assert beside(PUFFER, BLINKER.moved(0, 40), BLINKER.moved(-60, -30)) == {"blinker": 2}


def test_a_row_with_the_spacing_of_the_trail_is_counted_whole():
    assert beside(PUFFER, *(BLOCK.moved(4 * place, 40) for place in range(5))) == {"block": 5}


def test_an_object_whose_cells_are_all_among_those_of_the_next_one_is_counted():
    engine = shipped("space-rake")
    motion = identify(engine).motion
    for way in (1, -1):
        row = BOAT | SHIP.moved(way * motion.dx, way * motion.dy)
        assert beside(engine, row.moved(-100, -60)) == {"boat": 1, "ship": 1}


def test_a_ship_that_keeps_pace_with_a_puffer_is_no_part_of_it():
    westwards = shipped("lwss").turned().turned()
    assert beside(PUFFER, westwards.moved(0, -30)) == {"lightweight spaceship": 1}


def test_a_soup_that_makes_a_switch_engine_leaves_what_a_late_generation_holds():
    """The trail is all blocks, so the other objects are simply those of any late generation."""
    soup = Series(seed=3).world(3_000_066_627)
    left, _ = Prover().left_by(soup, 0)
    late = {row.label: row.count for row in census(soup.step(28_800)) if row.species}
    counted = named((species, count) for species, count in left.items() if species.kind is not Kind.PUFFER)
    assert counted | {"block": 0} == late | {"block": 0}
    assert 0 < counted["block"] < late["block"] // 10
    assert named(left.items())["block-laying switch engine"] == 1
