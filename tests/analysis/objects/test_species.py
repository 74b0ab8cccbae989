import base64

import pytest

from tests.pictures import picture
from tui_life.analysis import census, identify
from tui_life.analysis.names import NAMES, name_of
from tui_life.engine import World
from tui_life.engine.soups import soup
from tui_life.formats import apgcode, loads
from tui_life.rules import Rule


def hexagonal_orientations(world):
    cells = set(world)
    for _ in range(6):
        cells = {(x - y, x) for x, y in cells}
        yield from (World(cells, world.rule), World({(y, x) for x, y in cells}, world.rule))


@pytest.mark.parametrize("rule", ["B2/S34H", "B245/S3H"])
def test_an_object_of_a_hexagonal_rule_has_one_code_in_all_twelve_orientations(rule):
    rows = [row for seed in range(4) for row in census(soup(64, 64, 0.5, seed).with_rule(rule).step(1000), longest=32)]
    objects = {row.species: World(row.items[0].cells, rule) for row in rows if row.species}
    assert len(objects) > 2
    for species, world in objects.items():
        assert {identify(turned).apgcode for turned in hexagonal_orientations(world)} == {species.apgcode}


def test_a_rule_that_tells_directions_apart_keeps_turned_objects_apart():
    # A cell survives only beside another in its own row.
    table = "".join("1" if index & 16 and index & 40 else "0" for index in range(512))
    rule = "MAP" + base64.b64encode(int(table, 2).to_bytes(64)).decode().rstrip("=")
    assert identify(picture("**", rule)).apgcode == "xs2_11"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("xp3_025qzrq221", "trans-block on candlefrobra"),
        ("xp3_695qc8zx33", "jam"),
        ("xs11_ggm952z1", "trans-loaf with tail"),
        ("xs11_178kic", "cis-loaf with tail"),
        ("xs10_ggka52z1", "trans-barge with tail"),
        ("xs10_4al96", "loaf siamese barge"),
        ("xs10_g8ka52z01", "very long barge"),
    ],
)
def test_names_that_are_easily_confused(code, name):
    assert identify(World(apgcode.decode(code))).name == name


def test_every_code_in_the_table_is_the_one_that_its_cells_get():
    for rule, key in NAMES:
        if key.startswith("x"):
            assert identify(loads(f"{key}/{rule}").world).apgcode == key


@pytest.mark.parametrize(
    ("code", "rule", "name"),
    [
        ("xq4_153", "HighLife", "glider"),
        ("xs4_252", "B3/S2-i34q", "tub"),
        ("xs4_33", "B2/S3V", None),
        ("xp2_7", "B3/S3", None),
        ("xp2_7", "B3/S123", None),
        ("seed_172", "HighLife", None),
    ],
)
def test_an_object_keeps_its_name_under_a_rule_in_which_it_does_the_same(code, rule, name):
    assert name_of(code, Rule.parse(rule)) == name
