import hashlib

import pytest

from tui_life.engine import soups
from tui_life.engine.soups import SYMMETRIES, polyomino, soup
from tui_life.errors import UserError


def test_a_soup_is_fixed_by_shake_128_and_so_never_changes():
    rows = [hashlib.shake_128(f"soup 1 {y}".encode()).digest(40) for y in range(10)]
    expected = {(x, y) for y, row in enumerate(rows) for x in range(20) if row[2 * x + 1] < 64}
    assert set(soup(20, 10, 0.25, 1)) == set(soup(20, 10, 0.25, "1")) == expected


def test_density():
    assert soup(100, 100, 0.3, 1).population == pytest.approx(3000, abs=150)
    assert [soup(9, 7, density, 1).population for density in (0, 1)] == [0, 63]


@pytest.mark.parametrize("side", [12, 13])
@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_soup_has_its_symmetry_and_no_more(symmetry, side):
    cells, last = set(soup(side, side, 0.5, 3, symmetry)), side - 1
    images = {
        "half": {(last - x, last - y) for x, y in cells},
        "quarter": {(last - y, x) for x, y in cells},
        "mirror": {(last - x, y) for x, y in cells},
        "diagonal": {(y, x) for x, y in cells},
    }
    expected = {
        "C1": "",
        "C2": "half",
        "C4": "half quarter",
        "D2": "mirror",
        "D2x": "diagonal",
        "D4": "half mirror",
        "D4x": "half diagonal",
        "D8": "half quarter mirror diagonal",
    }
    assert [name for name, image in images.items() if image == cells] == expected[symmetry].split()


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_large_soups_follow_the_same_recipe(symmetry, monkeypatch):
    one_by_one = set(soup(21, 21, 0.4, 5, symmetry))
    monkeypatch.setattr(soups, "SMALL", 0)
    monkeypatch.setattr(soups, "_CELLS_AT_ONCE", 100)
    assert set(soup(21, 21, 0.4, 5, symmetry)) == one_by_one


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 5, 0.5, 1), "at least"),
        ((5, 5, 1.5, 1), "density"),
        ((5, 6, 0.5, 1, "C4"), "square"),
        ((5, 5, 0.5, 1, "Z"), "C2"),
    ],
)
def test_impossible_soups(arguments, cause):
    with pytest.raises(UserError, match=cause):
        soup(*arguments)


@pytest.mark.parametrize("size", [1, 2, 5, 300])
def test_a_polyomino_is_connected_and_of_exactly_its_size(size):
    cells = set(polyomino(size, 4))
    reached = [min(cells)]
    for x, y in reached:
        reached += {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & cells - set(reached)
    assert len(reached) == len(cells) == size


def test_all_19_fixed_tetrominoes_turn_up():
    assert len({frozenset(polyomino(4, seed)) for seed in range(1000)}) == 19


def test_a_polyomino_never_changes():
    assert set(polyomino(7, 1)) == {(0, 0), (1, 0), (1, 1), (1, 2), (2, 0), (2, 2), (3, 0)}
