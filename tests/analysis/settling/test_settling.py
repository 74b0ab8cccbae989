import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.analysis.worlds import BLINKER, BLOCK, shipped
from tests.pictures import GLIDER, R_PENTOMINO
from tui_life.analysis import Budget, Kind, settle
from tui_life.analysis.budget import Runner
from tui_life.analysis.settling.settling import Settling
from tui_life.engine import World
from tui_life.engine.soups import soup
from tui_life.formats import loads
from tui_life.rules import Rule


@pytest.mark.parametrize(
    ("name", "lifespan", "population"),
    [("r-pentomino", 1103, 116), ("acorn", 5206, 633), ("rabbits", 17331, 1744), ("lidka", 29055, 1625)],
)
def test_published_lifespans(name, lifespan, population):
    ending = settle(shipped(name))
    assert (ending.kind, ending.world.generation, ending.world.population) == ("settles", lifespan, population)


def test_the_end_is_the_same_from_any_earlier_generation():
    assert str(settle(R_PENTOMINO.step(1000))) == "settles at generation 1,103"
    assert settle(R_PENTOMINO.step(2000)).generations == 0


@pytest.mark.parametrize("distance", [40, 1000, 10**12])
def test_a_glider_that_will_hit_something_does_not_fake_the_end(distance):
    near = GLIDER | BLOCK.moved(10, 11)
    gone = next(time for time in range(100) if near.step(time) == near.step(time + 1))
    ending = settle(GLIDER | BLOCK.moved(10 + distance, 11 + distance))
    assert ending.world.generation == gone + 4 * distance


def test_a_glider_that_just_misses_is_settled_from_the_start():
    world = GLIDER | BLINKER.moved(508, 500)
    assert world.step(4000) == GLIDER.moved(1000, 1000) | BLINKER.moved(508, 500)
    assert settle(world).generations == 0


def test_a_fast_ship_catching_a_slow_one_is_not_settled():
    fast, slow = shipped("lightweight spaceship"), shipped("loafer")
    while fast.step(4).bounds.x >= fast.bounds.x:
        fast = fast.turned()
    while slow.step(7).bounds.x >= slow.bounds.x:
        slow = slow.turned()
    slow = slow.moved(fast.bounds.x - slow.bounds.x, fast.bounds.y - slow.bounds.y)
    assert settle(fast | slow.moved(500, 0)).generations == 0
    assert settle(fast | slow.moved(-500, 0)).generations > 1300


def test_a_gun_never_settles():
    ending = settle(shipped("gosper glider gun"))
    assert (ending.settled, str(ending)) == (False, "never settles: a gun of period 30")


def test_an_explosion_is_unknown():
    ending = settle(soup(16, 16, 0.3, 1).with_rule("B2/S"), Budget(generations=60))
    assert (ending.kind, str(ending)) == (Kind.UNKNOWN, "unknown after 60 generations")


def first_repeat(world, limit):
    """By brute force: the first generation of a finite world that ever comes again."""
    seen = {}
    for time in range(limit):
        state = (frozenset(world), time % 2 if world.rule.strobes and world else 0)
        if state in seen:
            return seen[state]
        seen[state] = time
        world = world.step()
    return None


@settings(max_examples=80)
@given(
    st.sampled_from(["B3/S23", "B36/S23", "B36/S125", "B2-a/S12", "B2/S34H", "B013/S0124", "B0123478/S34678"]),
    st.sampled_from(["P12,9", "T10,10", "T11+2,8", "K10*,8", "K9,10*+1", "C10,8", "S10"]),
    st.integers(0, 10**6),
)
def test_on_a_finite_grid_the_end_is_the_first_state_that_recurs(rule, grid, seed):
    world = soup(6, 6, 0.4, seed).moved(-3, -3).with_rule(f"{rule}:{grid}")
    expected = first_repeat(world, 500)
    assume(expected is not None)  # an example that brute force cannot judge does not count as one of the 80
    assert settle(world).world.generation == expected


@pytest.mark.parametrize(
    "text",
    [
        "x = 4, y = 4, rule = B3/S23:S10\no2bo$o2bo$2o$4o!",
        "#CXRLE Pos=-9,-12\nx = 20, y = 21, rule = B3/S23:K64*,64\n"
        "2b2o$b4o$2ob2o$b2o5$19bo$19bo$19bo2$9b4o$8bo3bo$12bo$8bo2bo2$15bo2bo$14bo$14bo3bo$14b4o!",
    ],
)
def test_the_laps_that_prove_a_ship_harmless_are_not_added_to_the_lifespan(text):
    world = loads(text).world
    assert settle(world).world.generation == first_repeat(world, 5000)


@pytest.mark.parametrize("grid", ["P30,30", "P0,30", "P30,0"])
def test_a_glider_ends_at_a_dead_edge(grid):
    world = GLIDER.with_rule(f"B3/S23:{grid}")
    assert settle(world).world.generation == first_repeat(world, 200)


def test_a_glider_on_a_torus_hits_a_block_after_some_laps():
    world = (GLIDER | BLOCK.moved(-14, 9)).with_rule("B3/S23:T40,39")
    assert settle(world).world.generation == first_repeat(world, 5000) > 400


def test_a_glider_that_always_misses_on_a_torus_is_settled():
    assert settle((GLIDER | BLOCK.moved(-14, 6)).with_rule("B3/S23:T40,40")).generations == 0


def steady_from(world, horizon):
    """By brute force: when the population begins to repeat every 60 generations, up to a far horizon."""
    counts = world.populations(horizon)
    return 1 + max((time for time in range(horizon - 60) if counts[time] != counts[time + 60]), default=-1)


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_no_soup_changes_after_its_end_and_each_changes_just_before(seed):
    world = soup(8, 8, 0.5, seed)
    end = settle(world).world.generation
    assert end - 3 <= steady_from(world, end + 3000) <= end  # the last changes may keep the population
    if end:
        # Everything common moves by a known amount in 60 generations, so a settled world is made of such moves.
        def only_flies(now):
            later = set(now.step(60))
            moves = [(0, 0), *((a, b) for a in (15, -15) for b in (15, -15)), (30, 0), (-30, 0), (0, 30), (0, -30)]
            return len(later) == now.population and all(any((x + a, y + b) in later for a, b in moves) for x, y in now)

        assert only_flies(world.step(end))
        assert not only_flies(world.step(end - 1))


def test_an_empty_world_is_dead_already():
    assert str(settle(World(rule=Rule.parse("B3/S23"), generation=7))) == "dies at generation 7"


def test_a_run_made_in_instalments_has_the_same_end():
    settling, endings = Settling(R_PENTOMINO, Runner()), []
    for generations in range(150, 1500, 150):
        endings.append(str(settling.resumed(Runner(Budget(generations)))))
    assert (endings[0], endings[-1]) == ("unknown after 150 generations", "settles at generation 1,103")


def test_keeping_few_populations_and_checkpoints_changes_no_lifespan(monkeypatch):
    monkeypatch.setattr("tui_life.analysis.settling.settling._MOST_COUNTS", 3000)
    monkeypatch.setattr("tui_life.analysis.settling.settling._MOST_CHECKPOINTS", 10)
    assert settle(shipped("lidka")).generations == 29_055


def test_a_touch_that_leaves_no_trace_counts_even_if_a_near_miss_comes_long_after():
    ship, oscillator = shipped("lwss"), shipped("pentadecathlon")
    others = oscillator.step(2).with_generation(0).moved(25, 9) | oscillator.moved(500, -7)
    together, apart = ship | others, (ship, others)
    last_touch = None
    for generation in range(1, 1200):
        together, apart = together.step(), [each.step() for each in apart]
        if together != apart[0] | apart[1]:
            last_touch = generation
    assert last_touch == 63
    assert settle(ship | others).generations == 64
