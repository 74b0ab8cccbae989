"""A world is a set of cells, whichever way it is held."""

import operator
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.strategies import anywhere, near, on_tree, scattered
from tui_life.engine import MAX_LEVEL, LimitError, OutsideGrid, World
from tui_life.geometry import Rect
from tui_life.rules import SQUARE_SYMMETRIES

cell_sets = scattered(anywhere)
held = pytest.mark.parametrize("hold", [World, lambda cells: on_tree(World(cells))], ids=["set", "tree"])
FULL_SQUARE = 2**64 - 1


def solid_square(level):
    return [FULL_SQUARE, *((k, k - 3, k - 3, k - 3, k - 3) for k in range(4, level + 1))]


@held
@given(cell_sets)
def test_it_knows_its_cells(hold, cells):
    world = hold(cells)
    assert sorted(world) == sorted(cells)
    assert (world.population, world.bounds, bool(world)) == (len(cells), Rect.around(cells), bool(cells))
    for x, y in sorted(cells)[:5]:
        assert (x, y) in world
        assert ((x + 1, y) in world) == ((x + 1, y) in cells)


@held
@given(cell_sets, cell_sets, st.sampled_from([operator.or_, operator.and_, operator.sub, operator.xor]))
def test_set_operations(hold, first, second, operation):
    assert set(operation(hold(first), hold(second))) == operation(first, second)
    assert set(operation(hold(first), first | second)) == operation(first, first | second)
    assert (hold(first) == World(second)) == (first == second)


@held
@given(cell_sets, anywhere, anywhere)
def test_moving_and_turning(hold, cells, dx, dy):
    world = hold(cells)
    assert set(world.moved(dx, dy)) == {(x + dx, y + dy) for x, y in cells}
    assert set(world.turned()) == {(-y, x) for x, y in cells}
    assert set(world.mirrored()) == {(-x, y) for x, y in cells}
    assert set(world.flipped()) == {(x, -y) for x, y in cells}
    assert world.moved(dx, dy).moved(-dx, -dy) == world


@held
@given(cell_sets, anywhere, anywhere, st.integers(1, 200) | st.just(2**70), st.integers(1, 200) | st.just(2**70))
def test_within(hold, cells, x, y, width, height):
    area = Rect(x - 2, y - 2, width, height)
    assert set(hold(cells).within(area)) == {cell for cell in cells if cell in area}


@held
@given(cell_sets, st.integers(0, 9) | st.sampled_from([30, 61, 62, 64, 101, 200]), st.integers(0, 20))
def test_sample_counts_the_cells_in_each_dot(hold, cells, scale, inset):
    x, y = min(cells, default=(0, 0))
    area = Rect((x >> scale) - inset + 2, (y >> scale) - inset, 21, 23)
    dots = hold(cells).sample(area, scale)
    seen = {(area.x + int(i), area.y + int(j)): dots[j, i] for j, i in np.argwhere(dots)}
    assert seen == {dot: n for dot, n in Counter((x >> scale, y >> scale) for x, y in cells).items() if dot in area}


@held
@given(cell_sets, st.sampled_from(SQUARE_SYMMETRIES))
def test_each_of_the_eight_turns_moves_every_cell_as_its_matrix_says(hold, cells, symmetry):
    a, b, c, d = symmetry
    assert set(hold(cells).turned(symmetry)) == {(a * x + b * y, c * x + d * y) for x, y in cells}


@held
@given(cell_sets, near, near)
def test_quadtrees_and_pickles_round_trip(hold, cells, x, y):
    nodes = list(hold(cells).quadtree((x, y)))
    assert set(World.from_quadtree(nodes, (x, y))) == cells
    assert len(nodes) == len(set(nodes))
    assert set(pickle.loads(pickle.dumps(hold(cells)))) == cells


@held
@given(scattered(near), anywhere, anywhere)
def test_arrays_round_trip(hold, cells, x, y):
    xs, ys = hold(cells).moved(x, y).arrays((x, y))
    assert set(zip(xs.tolist(), ys.tolist(), strict=True)) == cells


@pytest.mark.parametrize("origin", [(0, 0), (-7, 3), (10**30, -(2**64))])
def test_many_cells_from_arrays(origin):
    ys, xs = np.nonzero(np.random.default_rng(1).random((700, 900)) < 0.5)
    world = World.from_arrays([(xs[:100], ys[:100]), (xs[100:], ys[100:])], origin)
    assert set(world) == {(x + origin[0], y + origin[1]) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)}
    assert World.from_quadtree(list(world.quadtree())) == world


def test_a_quadtree_is_laid_out_around_its_centre():
    assert set(World.from_quadtree([1 << 8 * 2 + 5, (4, 0, 0, 0, 1)], centre=(0, 1))) == {(5, 3)}


def test_a_world_too_large_to_list_can_be_counted_cut_and_moved():
    side = 2**100
    world = World.from_quadtree(solid_square(100))
    assert (world.population, world.bounds) == (side**2, Rect(-side // 2, -side // 2, side, side))
    assert world.moved(3, 5).within(Rect(1, 1, 10**20, 7)).population == 7 * 10**20
    assert (world - {(0, 0)}).population == side**2 - 1
    assert world.step().population == 4 + 4 * (side - 2)  # its corners, and a line born along each side
    assert next(iter(world)) in world


def test_a_tree_past_the_deepest_level_is_refused():
    with pytest.raises(LimitError):
        World.from_quadtree(solid_square(MAX_LEVEL + 1))


def test_numpy_coordinates_do_not_overflow():
    assert set(World([(np.int64(2**62), np.int8(100))]).moved(2**62, 100)) == {(2**63, 200)}


def test_cells_cannot_leave_a_grid():
    world = World({(0, 0), (2, 2), (9, 0)})
    with pytest.raises(OutsideGrid, match="1 live cell lies outside the 6 by 6 torus"):
        world.with_rule("B3/S23:T6,6")
    with pytest.raises(OutsideGrid):
        World({(0, 0)}, "B3/S23:P6,0") | {(3, 0)}
    assert (World({(0, 0)}, "B3/S23:P6,0") | {(2, 10**30)}).population == 2


def test_equality_is_of_cells_and_rule():
    blinker = World({(0, 0), (1, 0), (2, 0)})
    assert blinker.step(2) == blinker != blinker.step()
    assert blinker != blinker.with_rule("HighLife")
    assert hash(on_tree(blinker)) == hash(blinker)


def test_the_length_of_a_quadtree_is_known_without_listing_it():
    ys, xs = np.nonzero(np.random.default_rng(1).random((300, 300)) < 0.5)
    world = World.from_arrays([(xs, ys)])
    length = len(list(world.quadtree()))
    assert world.outgrows(length - 20)
    assert not world.outgrows(length + 20)


def test_a_set_may_stand_on_the_left_of_a_world():
    world = World({(1, 0)}, "HighLife", generation=7)
    both = {(0, 0)} | world
    assert (set(both), both.rule, both.generation) == ({(0, 0), (1, 0)}, world.rule, 7)


def test_a_world_shows_its_population_rule_and_generation():
    assert repr(World({(0, 0), (1, 0)}, generation=1000)) == "<World of 2 cells, B3/S23, generation 1,000>"
