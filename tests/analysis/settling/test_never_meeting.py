from tests.analysis.worlds import shipped
from tui_life import World
from tui_life.analysis import Motion
from tui_life.analysis.budget import Runner
from tui_life.analysis.objects.cycles import Cycle, PlacedCycle
from tui_life.analysis.settling.never_meeting import quiet_for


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
