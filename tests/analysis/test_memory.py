"""Under the least memory cap, each question either stays within its quarter of it or is refused."""

import tracemalloc
from contextlib import contextmanager
from itertools import islice, product

import pytest

from tests.analysis.worlds import BLOCK, shipped
from tests.pictures import GLIDER, GOSPER_GUN
from tui_life import World
from tui_life.analysis import Budget, Kind, census, find, identify, memory, occurrences, settle
from tui_life.analysis.colliding.sweep import sweep
from tui_life.engine import MIN_MEMORY_CAP, LimitError
from tui_life.engine.loading import CORE
from tui_life.engine.soups import soup


@pytest.fixture(autouse=True)
def _least_cap(monkeypatch):
    """Only the analysis is told, as the engine's pool is shared with all other tests."""
    CORE.wait()
    monkeypatch.setattr(memory, "memory_cap", lambda: MIN_MEMORY_CAP)


@contextmanager
def within_a_quarter_of_the_cap():
    tracemalloc.start()
    try:
        yield
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < MIN_MEMORY_CAP // 4


def blocks(side):
    return World((4 * x + dx, 4 * y + dy) for x, y in product(range(side), repeat=2) for dx, dy in BLOCK)


def test_a_census_just_under_the_limit_stays_within_the_cap():
    world = blocks(90)
    with within_a_quarter_of_the_cap():
        rows = census(world, Budget(seconds=None))
    assert [(row.label, row.count) for row in rows] == [("block", 8100)]


@pytest.mark.parametrize("generations", [280, 400], ids=["the ground that it covers", "its cells"])
def test_a_census_of_an_explosion_is_refused_before_anything_large_is_listed(generations):
    world = soup(16, 16, 0.5, 1).with_rule("B2/S").step(generations)
    with within_a_quarter_of_the_cap(), pytest.raises(LimitError, match="memory cap of 64 MB"):
        census(world)


def test_what_repeats_as_a_whole_is_identified_whatever_its_size():
    assert identify(blocks(100)).kind is Kind.STILL_LIFE


def test_a_run_whose_end_cannot_be_proved_within_the_cap_is_given_up():
    world = blocks(100) | GLIDER.moved(500, 500)
    assert settle(world, Budget(None, None)).kind is Kind.UNKNOWN


def test_a_dense_world_is_searched_a_part_at_a_time():
    world = soup(1000, 1000, 0.5, 1) | BLOCK.moved(-9, -9)
    occurrences(BLOCK, BLOCK)  # so that its modules are loaded
    with within_a_quarter_of_the_cap():
        assert find(world, BLOCK)[0].anchor == (-9, -9)


def test_occurrences_are_replaced_a_part_at_a_time(monkeypatch):
    places = [(41 * x + y, 37 * y) for x, y in product(range(6), repeat=2)]
    world, beehive = World(cell for place in places for cell in BLOCK.moved(*place)), shipped("beehive")
    found = occurrences(world, BLOCK)
    monkeypatch.setattr(memory, "memory_cap", lambda: 25_000)
    assert found.replaced(beehive) == World(cell for place in places for cell in beehive.moved(*place))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (lambda: find(soup(3000, 3000, 0.5, 1), BLOCK), "cells to search within"),
        (lambda: find(soup(900, 900, 0.5, 1), BLOCK | BLOCK.moved(600, 0)), "so large a piece"),
        (lambda: find(BLOCK, soup(400, 400, 0.5, 1)), "cells in the piece"),
        (lambda: find(blocks(280), BLOCK), "occurrences to list"),
        (lambda: list(islice(sweep(GOSPER_GUN.step(600), GOSPER_GUN), 50)), "cells to try"),
        (lambda: next(sweep(shipped("pentadecathlon") | BLOCK.moved(900, 900), GLIDER)), "placements to try"),
    ],
    ids=range(6),
)
def test_what_would_not_fit_is_refused(question, words):
    with pytest.raises(LimitError, match=f"{words}.* memory cap of 64 MB"):
        question()


def test_a_worker_has_as_much_room_as_its_parent(monkeypatch):
    monkeypatch.setattr(memory, "_undivided_cap", None)
    memory.use_undivided_cap(8 * MIN_MEMORY_CAP)
    assert census(blocks(100))[0].count == 10_000
