"""Rules with more states or a wider reach. Each fact is held against the plain engine."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.pictures import GLIDER
from tui_life import library
from tui_life.analysis import Budget, Kind, Motion, census, identify, identify_at, settle
from tui_life.engine import World, plain
from tui_life.explorer.camera.following import nearest_ship
from tui_life.geometry import Rect
from tui_life.rules import Rule

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
WIDE = "R2,C0,M1,S5..9,B7..8,NM"
TRIANGLES = "R1,C2,S3-5,B4-5,NL"


def drawn(rows, rule):
    """A digit for each cell's state, and a space between rows."""
    return World({(x, y): int(state) for y, row in enumerate(rows.split()) for x, state in enumerate(row)}, rule)


def later(states, rule, generations, start=0):
    for generation in range(start, start + generations):
        states = plain.step_states(states, rule, generation)
    return states


def moved(states, dx, dy):
    return {(x + dx, y + dy): state for (x, y), state in states.items()}


def random_world(seed, rule, side, density=0.5):
    random, rule = Random(seed), Rule.parse(rule)
    cells = [(x - side // 2, y - side // 2) for x in range(side) for y in range(side) if random.random() < density]
    return World({cell: random.choice([1, random.randrange(1, rule.states)]) for cell in cells}, rule)


BRAIN_SHIP = drawn("21 21", "/2/3")
WIRE_RING = drawn("021330 300003 033330", "WireWorld")


def test_a_period_compares_states_and_not_only_cells():
    states = WIRE_RING.states()
    period = next(time for time in range(1, 20) if later(states, WIRE_RING.rule, time) == states)
    found = identify(WIRE_RING)
    assert set(WIRE_RING.step()) == set(WIRE_RING)
    assert (found.kind, found.period, found.heat) == (Kind.OSCILLATOR, period, 3)
    assert period == WIRE_RING.population


def test_an_electron_that_runs_off_its_wire_leaves_a_still_life():
    world = drawn("2133333333", "WireWorld")
    assert (
        later(world.states(), world.rule, 9)
        != later(world.states(), world.rule, 10)
        == drawn("3" * 10, "WireWorld").states()
    )
    assert str(settle(world)) == "settles at generation 10"


def test_objects_of_the_same_cells_in_other_states_are_other_species():
    world = WIRE_RING | WIRE_RING.remapped({1: 3, 2: 3}).moved(20, 0) | WIRE_RING.step(3).mirrored().moved(0, 20)
    assert [(row.species.kind, row.count) for row in census(world)] == [("oscillator", 2), ("still life", 1)]


def test_a_ship_of_brians_brain_flies_at_the_speed_of_light():
    assert later(BRAIN_SHIP.states(), BRAIN_SHIP.rule, 1) == moved(BRAIN_SHIP.states(), 1, 0)
    found = identify(BRAIN_SHIP)
    assert (found.kind, found.motion, found.speed) == (Kind.SPACESHIP, Motion(1, 1, 0), "c orthogonal")


@pytest.mark.parametrize("rule", ["/2/3", "/2/3:T30,30", "/2/3:P30,30"])
def test_a_ship_is_found_and_followed_with_its_states(rule):
    ship = BRAIN_SHIP.with_rule(rule)
    world = ship | BRAIN_SHIP.mirrored().moved(0, 9).with_rule(rule)
    part, found = identify_at(world, (0, 0))
    assert (part, found.motion) == (ship, Motion(1, 1, 0))
    sighted = nearest_ship(world, (5, -5), 2, Rect(-9, -9, 20, 20), Budget())
    assert (sighted.cell, sighted.motion) == (ship.bounds.middle, Motion(1, 1, 0))


def test_ships_that_will_collide_far_away_have_not_settled():
    near = BRAIN_SHIP | BRAIN_SHIP.mirrored().moved(10, 0)
    gone = next(time for time in range(30) if not later(near.states(), near.rule, time))
    assert str(settle(BRAIN_SHIP | BRAIN_SHIP.mirrored().moved(210, 0))) == f"dies at generation {gone + 100}"


def test_langtons_ant_builds_its_highway():
    found = identify(World({(0, 0): 2}, "Langtons-Ant"), Budget(30_000, None))
    assert (found.kind, found.period, abs(found.dx), abs(found.dy)) == (Kind.PUFFER, 104, 2, 2)
    assert found.name == "Langton's ant"


@pytest.fixture(scope="module")
def bug():
    """A ship of Bosco's rule, grown from a disc with a hole that is off its centre."""
    disc = [(x, y) for x in range(-5, 6) for y in range(-5, 6) if x * x + y * y <= 30 and (x + 1) ** 2 + y * y > 6]
    return World(disc, BOSCO).step(60).with_generation(0)


def test_under_a_wide_rule_a_speed_is_still_in_cells(bug):
    assert later(bug.states(), bug.rule, 12) == moved(bug.states(), 8, 0)
    found = identify(bug)
    assert (found.kind, found.motion, found.speed) == (Kind.SPACESHIP, Motion(12, 8, 0), "2c/3 orthogonal")
    assert identify(library.find("bugsmovie-ship").world).speed == "12c/11 orthogonal"


def test_a_wide_ship_on_the_seam_of_a_torus_is_one_ship(bug):
    world = bug.moved(12 - bug.bounds.x, 0).with_rule(f"{BOSCO}:T50,50").step(9)
    assert world.bounds.width == 50
    assert [(row.label, row.count) for row in census(world)] == [(identify(bug).apgcode, 1)]


def test_under_a_wide_rule_things_act_on_each_other_from_afar():
    rule = "R3,C0,M1,S4..4,B8..8,NM"  # a block is stable alone, and two give birth between them
    block = drawn("11 11", rule)
    for gap in range(1, 8):
        pair = block | block.moved(2 + gap, 0)
        still = later(pair.states(), pair.rule, 1) == pair.states()
        assert still == (gap > 3)
        assert ([row.count for row in census(pair, longest=0) if row.species] == [2]) == still


@pytest.mark.parametrize(
    ("motion", "speed"),
    [
        ((1, 1), "c/4 orthogonal"),
        ((0, -1), "c/4 orthogonal"),
        ((1, -1), "c/4 diagonal"),
        ((1, 2), "c/4 diagonal"),
        ((3, 1), "(3,1)c/4"),
    ],
)
def test_a_hexagonal_grid_has_three_axes(motion, speed):
    assert Motion.under(Rule.parse("B2/S34H"), 4, *motion).speed == speed


def test_investigators_fixed_cells_are_part_of_the_world():
    world = GLIDER.with_rule("LifeInvestigator").painted([(-9, 0)], 10)
    assert [(row.species.name, row.species.period) for row in census(world)] == [(None, 2), ("glider", 4)]


FAMILIES = ["345/2/4", "23/3/4", "12/34/3", "WireWorld", "LifeInvestigator", WIDE, "R2,C3,M1,S5..9,B7..8,NM", TRIANGLES]


@settings(max_examples=80)
@given(st.sampled_from(FAMILIES), st.sampled_from(["T10,10", "P11,8", "T12,9"]), st.integers(0, 10**6))
def test_on_a_finite_grid_the_end_is_the_first_state_that_recurs(rule, grid, seed):
    world = random_world(seed, f"{rule}:{grid}", 6)
    seen, states = [], world.states()
    while states not in seen and len(seen) < 60:
        seen.append(states)
        states = later(states, world.rule, 1)
    assume(len(seen) < 60)
    ending = settle(world)
    assert (ending.world.generation, ending.world.states()) == (seen.index(states), states)
    assert all(row.species for row in census(ending.world, ending=ending))


@settings(max_examples=60)
@given(st.sampled_from(FAMILIES), st.integers(0, 10**6), st.integers(0, 20))
def test_every_cell_is_counted_once_and_every_object_repeats_alone_as_is_said(rule, seed, generation):
    world = random_world(seed, rule, 8, 0.4).step(generation)
    items = [item for row in census(world, longest=4) for item in row.items]
    assert sorted(cell for item in items for cell in item.cells) == sorted(world)
    for item in items:
        if motion := item.motion:
            states = {cell: world.state_at(cell) for cell in item.cells}
            assert later(states, world.rule, motion.period) == moved(states, motion.dx, motion.dy)
