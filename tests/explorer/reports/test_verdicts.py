from tests.analysis.worlds import shipped
from tests.pictures import GLIDER
from tui_life.analysis import Budget, settle
from tui_life.explorer.reports import verdicts


def test_the_end_names_what_is_left_even_while_a_glider_is_still_close_to_it():
    start = shipped("pentadecathlon reflects a glider")
    assert verdicts.ending(settle(start), start, Budget()).endswith(": 1 glider, 1 pentadecathlon")


def test_a_world_that_was_settled_from_the_start():
    assert verdicts.ending(settle(GLIDER), GLIDER, Budget()) == "Spaceship from the start: 1 glider"


def test_what_stays_beside_a_gun_is_named():
    start = shipped("gosper-glider-gun") | shipped("pulsar").moved(0, 40)
    assert verdicts.ending(settle(start), start, Budget()) == "Never settles: a gun of period 30. Beside it: 1 pulsar"
