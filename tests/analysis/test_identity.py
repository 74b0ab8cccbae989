import pytest

from tests.analysis.worlds import BLINKER, BLOCK, named, orientations, shipped
from tests.pictures import GLIDER, R_PENTOMINO, picture
from tui_life import library, loads
from tui_life.analysis import Budget, Kind, Motion, identify
from tui_life.engine import World
from tui_life.geometry import Rect


def test_nothing_is_empty():
    assert str(identify(World())) == "empty"


def test_block():
    found = identify(BLOCK.moved(10**30, -(10**30)))
    assert (found.kind, found.period, found.dx, found.dy) == ("still life", 1, 0, 0)
    assert (found.name, found.apgcode, found.heat, found.lifespan) == ("block", "xs4_33", 0, None)


def test_pulsar_has_its_published_figures():
    found = identify(shipped("pulsar"))
    assert (found.kind, found.period, found.populations) == ("oscillator", 3, (48, 72))
    assert (found.bounds.width, found.bounds.height, round(found.heat, 1)) == (15, 15, 42.7)


def test_a_glider_is_named_in_every_phase_and_orientation():
    found = [identify(turned.step(phase)) for turned in orientations(GLIDER) for phase in range(4)]
    assert {(each.name, each.apgcode, each.speed, each.heat) for each in found} == {
        ("glider", "xq4_153", "c/4 diagonal", 4)
    }
    assert {each.direction for each in found} == {"north-east", "north-west", "south-east", "south-west"}
    assert str(identify(GLIDER)) == "glider: spaceship, period 4, c/4 diagonal, heading south-east"


@pytest.mark.parametrize(
    ("motion", "speed"),
    [
        (Motion(4, -2, 0), "c/2 orthogonal"),
        (Motion(7, 0, 2), "2c/7 orthogonal"),
        (Motion(96, 8, -8), "c/12 diagonal"),
        (Motion(6, -1, -2), "(2,1)c/6"),
        (Motion(1, 1, 0), "c orthogonal"),
    ],
)
def test_speeds_are_written_in_lowest_terms(motion, speed):
    assert motion.speed == speed


def test_a_name_holds_only_where_the_pattern_does_the_same():
    found = identify(GLIDER.with_rule("B36/S23"))
    assert (found.apgcode, found.name) == ("xq4_153", "glider")
    assert identify(loads("b2o$2o$bo!").world.with_rule("B36/S23")).name is None


@pytest.mark.parametrize(
    "folder",
    ["still life", "oscillator", "spaceship", "gun", "methuselah", "other rule", "fading rule", "wide rule", "circuit"],
)
def test_the_table_names_what_the_library_holds(folder):
    patterns = [entry.load() for entry in library.shipped() if entry.kind == folder]
    assert patterns
    for pattern in patterns:
        if pattern.world.rule.grid is None:
            found = identify(
                pattern.world.turned(), Budget(generations=120 if folder in ("methuselah", "other rule") else 2000)
            )
            line = f"{pattern.world.rule}\t{found.key}\t{pattern.name}"
            assert (found.name or "").lower() == pattern.name.lower(), f"add this line to names.tsv:\n{line}"


def test_separate_oscillators_have_their_common_period():
    found = identify(shipped("pulsar") | BLINKER.moved(40, 0) | shipped("figure eight").moved(0, 40))
    assert (found.kind, found.period) == ("oscillator", 24)
    assert named(found.objects) == {"pulsar": 1, "blinker": 1, "figure eight": 1}


def test_a_common_period_too_long_to_run_is_still_found():
    world = World()
    names = ["Gabriel's p138", "Achim's p144", "tumbler", "pentadecathlon", "Kok's galaxy", "twin bees shuttle"]
    for place, name in enumerate(names):
        world |= shipped(name).moved(100 * place, 0)
    found = identify(world, Budget(generations=20_000))
    assert (found.kind, found.period) == ("oscillator", 144 * 23 * 7 * 5)


def test_ships_that_part_company_are_settled_but_no_spaceship():
    found = identify(GLIDER | GLIDER.mirrored().moved(-10, 0))
    assert (found.kind, found.lifespan, found.period, named(found.objects)) == ("settles", 0, None, {"glider": 2})


def test_diehard_dies():
    assert str(identify(shipped("diehard"))) == "diehard: dies at generation 130"


def test_r_pentomino_in_full():
    found = identify(R_PENTOMINO.mirrored())
    assert str(found) == "R-pentomino: settles at generation 1,103"
    assert (found.populations, found.bounds) == ((5, 319), Rect(-2, 0, 3, 3))


@pytest.mark.parametrize("generation", [0, 17, 100])
def test_gosper_gun_in_any_phase(generation):
    found = identify(shipped("gosper glider gun").step(generation).turned())
    assert (found.kind, found.period, found.dx, found.dy) == ("gun", 30, 0, 0)
    assert (found.name, named(found.emits)) == ("Gosper glider gun", {"glider": 1})


def test_junk_beside_a_gun_is_not_what_it_emits():
    world = shipped("gosper glider gun") | BLINKER.moved(0, 40) | GLIDER.mirrored().moved(-20, 20)
    assert named(identify(world).emits) == {"glider": 1}


def test_a_gun_is_not_proved_while_a_glider_is_coming_to_wreck_it():
    gun = shipped("gosper glider gun")
    doomed = gun | GLIDER.moved(-600, -600)
    assert doomed.step(3000).within(gun.bounds) != gun.step(3000).within(gun.bounds)
    assert identify(doomed, Budget(generations=1000)).kind is Kind.UNKNOWN


def test_a_gun_firing_into_an_eater_is_an_oscillator():
    found = identify(shipped("gun and eater"))
    assert (found.kind, found.period) == ("oscillator", 30)


def test_space_rake():
    found = identify(shipped("space rake"))
    assert (found.kind, found.period, found.speed, named(found.emits)) == (
        "puffer",
        20,
        "c/2 orthogonal",
        {"glider": 1},
    )


def test_ten_cells_become_the_block_laying_switch_engine():
    world = picture("""
        ......*.
        ....*.**
        ....*.*.
        ....*...
        ..*.....
        *.*.....
    """)
    found = identify(world)
    assert (found.kind, found.period, found.speed, named(found.emits)) == ("puffer", 288, "c/12 diagonal", {"block": 8})


def test_when_the_budget_ends_the_answer_is_unknown():
    found = identify(R_PENTOMINO, Budget(generations=500))
    assert (found.kind, found.lifespan, found.verdict) == ("unknown", None, "unknown after 500 generations")


def test_it_can_be_stopped():
    heard = []
    found = identify(R_PENTOMINO, Budget(stop=lambda: len(heard) >= 3, progress=heard.append))
    assert (found.kind, found.generations) == ("unknown", heard[-1])


@pytest.mark.parametrize("grid", ["T8,8", "T9,7", "T20+3,20", "K10*,10", "T0,12"])
@pytest.mark.parametrize("generation", [0, 13])
def test_a_glider_on_a_wrapped_grid_is_a_glider_even_on_the_seam(grid, generation):
    found = identify(GLIDER.with_rule(f"B3/S23:{grid}").step(generation))
    assert (found.kind, found.name, found.period) == ("spaceship", "glider", 4)


def test_a_ring_round_a_torus_has_no_apgcode():
    stripes = World([(x, y) for x in range(-3, 3) for y in (-2, 0)], "B3/S23:T6,4")
    found = identify(stripes)
    assert (found.kind, found.apgcode) == ("still life", None)


def test_under_a_strobing_rule_a_period_is_even():
    rule = "B0/S"
    world = World([(0, 0)], rule)
    assert world.step(2) == world != world.step(1)
    assert (identify(world).period, identify(world.step(1)).apgcode) == (2, "xp2_1")


@pytest.mark.parametrize("generation", range(0, 20, 3))
def test_a_ship_whose_smoke_outlasts_its_period_is_listed_as_one_object(generation):
    ship = shipped("ecologist").step(generation).with_generation(0)
    found = identify(ship | World([(ship.bounds.x, ship.bounds.y - 50)]))
    assert (found.lifespan, named(found.objects)) == (1, {"ecologist": 1})
