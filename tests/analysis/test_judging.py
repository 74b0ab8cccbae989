"""History and Super are judged by their live cells and walls. Facts about them come from stepping the whole world."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.analysis.worlds import BLINKER, BLOCK, named, shipped
from tests.pictures import GLIDER, R_PENTOMINO
from tui_life.analysis import Budget, Kind, NotAnalysable, census, identify, identify_at, settle
from tui_life.analysis.judging import judged
from tui_life.analysis.search.searching import run_search
from tui_life.analysis.search.series import Series
from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.rules import WALL, Rule

FLOOR = Rect(4, 8, 8, 1)


def with_wall(world, wall=FLOOR, rule="LifeHistory"):
    return world.with_rule(rule).painted(wall, WALL)


def counted(world):
    return {row.label: row.count for row in census(world)}


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "LifeInvestigator"])
@pytest.mark.parametrize("name", ["block", "pulsar", "glider", "diehard", "gosper glider gun"])
def test_objects_are_what_they_are_in_life_and_have_its_names(name, rule):
    assert identify(shipped(name).with_rule(rule)) == identify(shipped(name))


def test_trails_and_marks_are_no_objects():
    world = (GLIDER | BLOCK.moved(-9, 0)).with_rule("LifeHistory").step(40).painted(Rect(-20, 9, 3, 3), 4)
    assert counted(world) == {"glider": 1, "block": 1}
    assert identify(world - set(world)).kind is Kind.EMPTY
    part, found = identify_at(world, (11, 11))
    assert (set(part), part.rule, found.name) == (set(GLIDER.moved(10, 10)), world.rule, "glider")


def test_the_end_of_a_run_has_its_trails():
    world = shipped("diehard").with_rule("LifeHistory")
    ending = settle(world)
    assert (str(ending), ending.world) == ("dies at generation 130", world.step(130))
    assert ending.world.occupied > 100


def test_an_end_that_is_not_found_has_its_trails_too():
    world = R_PENTOMINO.with_rule("LifeSuper")
    ending = settle(world, Budget(generations=50))
    assert (ending.kind, ending.world) == (Kind.UNKNOWN, world.step(50))


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_a_glider_dies_at_a_wall(rule):
    world = with_wall(GLIDER, rule=rule)
    lifespan = world.populations(60).index(0)
    found = identify(world)
    assert (found.kind, found.lifespan, found.bounds, found.objects) == (Kind.DIES, lifespan, GLIDER.bounds, ())
    assert found.populations == (0, max(world.populations(60)))
    assert settle(world).world == world.step(lifespan)
    assert counted(world) == {"glider": 1}


@pytest.mark.parametrize("name", ["block", "blinker", "glider"])
def test_a_wall_that_is_never_touched_changes_nothing(name):
    assert identify(
        with_wall(shipped(name), Rect(-2, -2, 1, 5) if name == "block" else Rect(-30, 0, 5, 5))
    ) == identify(shipped(name))


def test_an_object_that_needs_a_wall_has_no_code_and_no_name():
    worlds = [with_wall(shape, Rect(x, y, 1, 1)) for shape in SMALL for x in range(-3, 7) for y in range(-3, 7)]
    held = [
        world for world in worlds if world.population and set(world.step(2)) == set(world) != set(world.plain().step(2))
    ]
    assert held
    for world in held:
        found = identify(world)
        assert (found.period in (1, 2), found.apgcode, found.name) == (True, None, None)
        assert [(row.species.apgcode[:3], row.items[0].cells) for row in census(world)] == [("ov_", set(world))]
        assert identify_at(world, min(world))[1].period == found.period


SMALL = [BLINKER, World([(0, 0), (1, 0), (2, 0), (0, 1)]), shipped("toad"), shipped("toad").step(), shipped("beacon")]
STATES = st.dictionaries(
    st.tuples(st.integers(-4, 3), st.integers(-4, 3)), st.sampled_from([1, 1, 1, 3, 5, 2, 4]), min_size=16
)
WALLS = st.sets(st.tuples(st.integers(-5, 4), st.integers(-5, 4)), min_size=1, max_size=4)


@given(STATES, WALLS, st.sampled_from(["LifeHistory", "LifeSuper", "B2/S34HHistory", "B013/S0124History"]))
def test_what_is_judged_evolves_as_the_whole_world_does(states, walls, rule):
    world = World(states, rule).painted(walls, WALL)
    assert judged(world).step(7) == judged(world.step(7))


@settings(max_examples=40)
@given(STATES, WALLS)
def test_among_walls_the_end_is_when_the_live_cells_first_recur(states, walls):
    world = later = World(states, "LifeHistory:T10,10").painted(walls, WALL)
    seen = []
    while set(later) not in seen and len(seen) < 200:
        seen.append(set(later))
        later = later.step()
    assume(len(seen) < 200)
    ending = settle(world)
    assert (ending.world.generation, ending.kind) == (seen.index(set(later)), "settles" if later else "dies")
    assert all(row.species for row in census(ending.world, ending=ending))


def test_a_label_that_holds_back_a_birth_is_not_passed_over():
    world = with_wall(BLINKER, Rect(1, 2, 1, 1), "LifeSuper").painted([(1, 1)], 16)
    assert (1, 1) not in world.step()
    with pytest.raises(NotAnalysable, match="step once"):
        identify(world)
    assert identify(world.step()).kind is Kind.DIES


@pytest.mark.parametrize("ask", [identify, settle, census, lambda world: identify_at(world, (0, 0))])
def test_a_one_dimensional_rule_is_said_to_have_no_answer(ask):
    with pytest.raises(NotAnalysable, match="one-dimensional"):
        ask(World([(0, 0)], "W110"))


def test_soups_leave_the_same_with_history_and_without():
    plain, marked = (list(run_search(Series(Rule.parse(rule), 1), 3))[-1] for rule in ("Life", "LifeHistory"))
    assert (named(marked.rows()), marked.longest) == (named(plain.rows()), plain.longest)
