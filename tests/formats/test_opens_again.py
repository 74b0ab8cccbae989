"""Whatever is written opens again, up to the limits; and whatever opens can be written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER
from tui_life import Pattern, PatternError, World, dumps, loads
from tui_life.errors import UserError
from tui_life.formats.limits import MAX_COMMENT_TEXT, MAX_COMMENTS, MAX_GENERATION_DIGITS, MAX_ROWS
from tui_life.formats.rle import runs

WITH_WORDS = ["rle", "mc", "cells", "life106"]


def test_the_most_comments_with_the_longest_name():
    line = "Words." + "a" * (MAX_COMMENT_TEXT // MAX_COMMENTS - 6)
    pattern = Pattern(World(GLIDER), "n" * 10**5, (line,) * MAX_COMMENTS, "a" * 10**5)
    assert [format for format in WITH_WORDS if loads(dumps(pattern, format)) != pattern] == []


def test_one_comment_more_is_refused_in_both_directions():
    with pytest.raises(PatternError, match="200,000 lines"):
        dumps(Pattern(World(GLIDER), comments=("",) * (MAX_COMMENTS + 1)))
    with pytest.raises(PatternError, match="200,000 lines"):
        loads("#C\n" * (MAX_COMMENTS - 1) + f"#C {'a' * 3000}\n3o!")  # the long line is broken in two


coordinates = st.sampled_from([0, -1, 10**10, -(2**63), 2**1022, 2**1023 - 1, 2**1023, -(2**1023), 10**1200])
generations = st.sampled_from([0, 10**1000, 10**MAX_GENERATION_DIGITS - 1, 10**MAX_GENERATION_DIGITS, 10**5000])


@pytest.mark.parametrize("format", ["rle", "mc", "life106"])
@given(st.sets(st.tuples(coordinates, coordinates), max_size=2), generations.map(lambda number: lambda: number))
def test_far_cells_and_late_generations_open_again_or_are_refused(format, cells, generation):
    try:
        world = World(cells, generation=generation())
        text = dumps(world, format)
    except UserError:
        assert generation() >= 10**MAX_GENERATION_DIGITS or max(abs(n) for cell in cells for n in cell) > 2**1022
        return
    again = loads(text).world
    assert set(again) == cells
    assert format == "life106" or again.generation == generation()


@pytest.mark.parametrize("format", ["cells", "text"])
def test_the_tallest_picture(format):
    world = World({(0, 0), (1, MAX_ROWS - 1)})
    assert loads(dumps(world, format)).world == world
    with pytest.raises(PatternError, match="too large for a picture"):
        dumps(world | {(0, MAX_ROWS)}, format)


def test_rle_with_gaps_too_wide_to_read_back_is_not_written(monkeypatch):
    monkeypatch.setattr(runs, "MAX_LISTED", 5)
    with pytest.raises(PatternError, match="macrocell"):
        dumps(World(GLIDER | {(10**11, 0)}))
