import pytest

from tests.pictures import GLIDER
from tui_life.analysis.budget import Runner
from tui_life.analysis.motion import Motion, motion_of


@pytest.mark.parametrize(("side", "longest"), [(25, 100), (26, 168), (30, 143), (31, 200)])
def test_a_long_period_is_found_though_the_population_never_changes(side, longest):
    world = GLIDER.with_rule(f"Life:T{side}") | [(8, -4), (9, -4), (8, -3), (9, -3)]
    assert motion_of(world, longest, Runner()) == Motion(4 * side)
    assert motion_of(world, 4 * side - 1, Runner()) is None


def test_ships_that_part_are_not_compared_in_every_generation():
    asked = []
    assert motion_of(GLIDER | GLIDER.turned().moved(-9, 0), 2048, Runner.until(lambda: asked.append(1))) is None
    assert len(asked) < 400
