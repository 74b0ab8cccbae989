import pytest

from tests.analysis.worlds import BLOCK, shipped
from tests.pictures import GLIDER
from tui_life import World
from tui_life.analysis import Kind, Motion, census, settle
from tui_life.analysis.budget import Runner
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle
from tui_life.analysis.settling.never_meeting import quiet_for
from tui_life.rules import Rule


def test_ships_of_one_speed_and_unlike_periods_are_run_until_their_phases_come_round():
    schick = shipped("schick-engine")
    coe = World((-x, y) for x, y in shipped("coe-ship"))
    verdicts = set()
    for dy in range(11, 20):
        beside = coe.moved(15, dy)
        ships = [PlacedCycle(Cycle(schick, Motion(12, -6, 0))), PlacedCycle(Cycle(beside, Motion(16, -8, 0)))]
        leave_each_other_alone = (schick | beside).step(480) == schick.step(480) | beside.step(480)
        assert (quiet_for(ships, schick.rule, Runner()) is None) == leave_each_other_alone
        verdicts.add(leave_each_other_alone)
    assert verdicts == {True, False}


@pytest.mark.parametrize("grid", ["P0,40", "T0,40"])
def test_a_ship_that_flies_along_a_strip_or_tube_has_settled_unless_something_lies_ahead(grid):
    ship = shipped("lwss")
    ahead = 10 * (ship.step(200).bounds.x - ship.bounds.x)
    rule = f"B3/S23:{grid}"
    assert settle((ship | BLOCK.moved(-ahead, 1)).with_rule(rule)).generations == 0
    assert settle((ship | BLOCK.moved(ahead, 1)).with_rule(rule)).generations > 1900


def test_a_glider_meets_the_edge_of_a_strip_but_goes_round_a_tube():
    assert settle(GLIDER.with_rule("B3/S23:T0,200")).generations == 0
    ending = settle(GLIDER.with_rule("B3/S23:P0,200"))
    assert (ending.kind, [row.label for row in census(ending.world)]) == (Kind.SETTLES, ["block"])


@pytest.mark.parametrize("grid", ["T0,60", "T200,60"])
@pytest.mark.parametrize("dy", [11, 12])
def test_ships_of_unlike_periods_are_watched_across_the_seam_of_a_torus(grid, dy):
    schick = shipped("schick-engine")
    coe = World((15 - x, y + dy) for x, y in shipped("coe-ship"))
    ships = [PlacedCycle(Cycle(schick, Motion(12, -6, 0)), 0, 19), PlacedCycle(Cycle(coe, Motion(16, -8, 0)), 0, -41)]
    leave_each_other_alone = (schick | coe).step(480) == schick.step(480) | coe.step(480)
    assert leave_each_other_alone == (dy == 12)
    assert (quiet_for(ships, Rule.parse(f"B3/S23:{grid}"), Runner()) is None) == leave_each_other_alone


@pytest.mark.parametrize("grid", ["T200,60", "K200*,60", "P200,60"])
def test_on_a_finite_grid_ships_that_touch_are_given_a_whole_lap(grid):
    coe = World((15 - x, y + 11) for x, y in shipped("coe-ship"))
    ships = [
        PlacedCycle(Cycle(shipped("schick-engine"), Motion(12, -6, 0))),
        PlacedCycle(Cycle(coe, Motion(16, -8, 0))),
    ]
    assert quiet_for(ships, Rule.parse(f"B3/S23:{grid}"), Runner()) >= 400  # at half a cell in each generation
