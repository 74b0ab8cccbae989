import pytest

from tests.pictures import GLIDER, R_PENTOMINO, picture
from tui_life.analysis import Budget, Kind
from tui_life.engine import World
from tui_life.explorer.teaching.goal import Amount, Goal

BLINKER, BLOCK = picture("***"), picture("**\n**")
LONG_LIFE = Goal(cells=Amount(5, 5), lifespan=Amount(100))


@pytest.mark.parametrize(
    ("goal", "drawn", "shortfall"),
    [
        (Goal(kind=Kind.STILL_LIFE), BLOCK, None),
        (Goal(kind=Kind.STILL_LIFE), World(), "There are no live cells."),
        (Goal(kind=Kind.STILL_LIFE), BLINKER, "This changes: 2 cells would be born and 2 cells would die."),
        (Goal(kind=Kind.STILL_LIFE), picture("**\n*.").with_generation(51), "This changes: 1 cell would be born."),
        (Goal(kind=Kind.DIES), picture("**\n*.").with_generation(51), "This settles after 1 generation."),
        (Goal(kind=Kind.STILL_LIFE), picture("**\n**", "B36/S23"), "This step is about the rule B3/S23."),
        (Goal(kind=Kind.OSCILLATOR), picture("**"), "This dies out after 1 generation."),
        (
            Goal(period=Amount(3)),
            BLINKER,
            "This stays in one place, and repeats every 2 generations; its period should be 3 or more.",
        ),
        (Goal(cells=Amount(0, 0)), World(), None),
        (Goal(changes=Amount(1, 2)), BLINKER, "You have changed 3 cells, and should change 1 to 2."),
        (Goal(births=Amount(2, 2), survivors=Amount(1, 1), deaths=Amount(2, 2)), BLINKER, None),
        (Goal(births=Amount(1)), BLOCK, "No cell would be born, and 1 or more should."),
        (LONG_LIFE, R_PENTOMINO, None),
        (LONG_LIFE, BLOCK, "Your drawing has 4 cells, and needs 5."),
        (LONG_LIFE, GLIDER, "This only repeats itself; it should keep changing."),
        (LONG_LIFE, picture("**.\n*.*\n.*."), "This never changes."),
        (Goal(), World((x, 0) for x in range(10_001)), "Over 10,000 cells are too many to check."),
    ],
)
def test_a_drawing_meets_a_goal_or_hears_why_not(goal, drawn, shortfall):
    assert goal.shortfall(drawn, World(), Budget()) == shortfall


def test_what_outlasts_the_budget_has_lived_that_long_but_is_of_no_kind():
    assert LONG_LIFE.shortfall(R_PENTOMINO, World(), Budget(200)) is None
    assert "still changing" in Goal(kind=Kind.SETTLES).shortfall(R_PENTOMINO, World(), Budget(200))
