from itertools import combinations
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.analysis.worlds import orientations
from tui_life.analysis import census, identify
from tui_life.engine import World
from tui_life.engine.soups import soup
from tui_life.formats import apgcode

SIDE = 10


def codes(world):
    return sorted(row.species.apgcode for row in census(world) for _ in row.items)


def islands_of(world):
    waiting, islands = set(world), []
    while waiting:
        island = [waiting.pop()]
        for x, y in island:
            touching = waiting & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            waiting -= touching
            island += touching
        islands.append(frozenset(island))
    return islands


def most_stable_parts(islands, rule):
    """By brute force: tries every set of islands that the first one could belong to."""
    if not islands:
        return 0
    first, *rest = islands
    counts = [-len(islands)]
    for size in range(len(rest) + 1):
        for others in combinations(rest, size):
            part = World(first.union(*others), rule)
            if part.step() == part:
                left = most_stable_parts([island for island in rest if island not in others], rule)
                counts += [1 + left] if left >= 0 else []
    return max(counts)


def dense_still_life(random):
    """Fills a square cell by cell, and backs up wherever a cell whose neighbours are all chosen would change."""
    places, live = [(x, y) for y in range(SIDE + 2) for x in range(SIDE + 2)], set()

    def is_stable(x, y):
        count = sum((x + dx, y + dy) in live for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return count in (3, 4) if (x, y) in live else count != 3

    def fill(done):
        if done == len(places):
            return True
        x, y = places[done]
        for alive in random.sample((True, False), 2) if max(x, y) < SIDE else (False,):
            (live.add if alive else live.discard)((x, y))
            if is_stable(x - 1, y - 1) and fill(done + 1):
                return True
        live.discard((x, y))
        return False

    fill(0)
    return World(live)


def assert_as_fine_as_brute_force(world):
    parts = [World(item.cells, world.rule) for row in census(world) for item in row.items]
    assert all(part.step() == part for part in parts)
    assert len(parts) == most_stable_parts(islands_of(world), world.rule)
    assert codes(world) == codes(world.turned()) == codes(world.mirrored())


@settings(max_examples=40)
@given(st.integers(0, 10**6))
@example(896)  # in these two, an island has a choice of helpers, and the first choice is not the best
@example(1039)
def test_dense_still_lifes_fall_into_as_many_objects_as_brute_force_finds(seed):
    assert_as_fine_as_brute_force(dense_still_life(Random(seed)))


def test_two_objects_that_each_have_two_islands():
    one, other = (World(apgcode.decode(code)) for code in ("xs13_178f123", "xs10_32qr"))
    pairs = [one | turned.moved(x, y) for turned in orientations(other) for x in range(-6, 11) for y in range(-6, 11)]
    count = len(islands_of(one)) + len(islands_of(other))
    packed = [world for world in pairs if world.bounds.area <= 63 and len(islands_of(world)) == count]
    still = [world for world in packed if world.population == 23 and world.step() == world]
    assert "xs23_db8r2qrz311" in {identify(world).apgcode for world in still}
    for world in still:
        assert_as_fine_as_brute_force(world)
    assert codes(World(apgcode.decode("xs23_db8r2qrz311"))) == ["xs10_32qr", "xs13_178f123"]


def test_an_object_that_needs_either_of_two_neighbours_takes_just_one():
    """Only three in a row give birth, so the row needs one of the two dots on each side."""
    world = World([(0, 0), (2, 0), (0, 2), (1, 2), (2, 2), (0, 4), (2, 4)], "B3i/S012")
    assert world.step() == world
    items = [item for row in census(world) for item in row.items]
    assert sorted(len(item.cells) for item in items) == [1, 1, 5]
    assert all((world & item.cells).step() == world & item.cells for item in items)


def test_forgetting_the_known_shapes_changes_no_census(monkeypatch):
    ash = soup(32, 32, 0.5, 1).step(400)
    remembering = census(ash, longest=4)
    monkeypatch.setattr("tui_life.analysis.objects.finder._REMEMBERED_SHAPES", 2)
    assert census(ash, longest=4) == remembering
