import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER, boards, cells, outcome, refusal
from tui_life import loads

ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
PAIRS = sorted(GLIDER)


@pytest.mark.parametrize(
    "value",
    [
        ROWS,
        {"size": [3, 3], "board": [[bool(cell) for cell in row] for row in ROWS]},
        {"grid": [[{"alive": bool(cell)} for cell in row] for row in ROWS]},
        [[" X"[cell] for cell in row] for row in ROWS],
        [".O.", "..O", "OOO"],
        {"pattern": ".O.\n..O\nOOO"},
        {"configuration": ".O ..O OOO"},
        {"cells": [{"xpos": x, "pos_y": y, "state": 1} for x, y in PAIRS]},
        {"rle": "bo$2bo$3o!"},
        {"width": 3, "cells": [cell for row in ROWS for cell in row]},
        PAIRS,
        {"live": [f"{x},{y}" for x, y in PAIRS]},
        {"start": {"x": 9, "y": 9}, "coords": [{"x": x, "y": y} for x, y in PAIRS]},
        [{"row": y, "col": x, "alive": (x, y) in GLIDER} for x in range(3) for y in range(3)],
        {"game": {"state": ROWS}},
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_a_glider_as_programs_store_it(value, indent):
    assert cells(json.dumps(value, indent=indent)) == GLIDER


@pytest.mark.parametrize("rule", ["B36/S23", {"birth": [3, 6], "survival": [2, 3]}])
def test_the_other_values_are_kept(rule):
    pattern = loads(json.dumps({"name": "G", "author": "Guy", "period": 4, "rule": rule, "cells": ROWS}))
    assert (pattern.name, pattern.author, pattern.comments) == ("G", "Guy", ("period: 4",))
    assert str(pattern.world.rule) == "B36/S23"


@pytest.mark.parametrize("above", ["// By me", "# By me", "By me\n"])
def test_a_comment_or_title_may_stand_above_it(above):
    pattern = loads(above + "\n" + json.dumps({"rule": "B36/S23", "cells": ROWS}, indent=1))
    assert (set(pattern.world), str(pattern.world.rule), pattern.comments) == (GLIDER, "B36/S23", ("By me",))


def test_of_several_patterns_the_first_opens():
    pattern = loads(json.dumps([{"name": "G", "cells": ROWS}, {"name": "Row", "cells": [[1, 1, 1]]}]))
    assert (pattern.name, set(pattern.world), pattern.left_out) == ("G", GLIDER, "1 more pattern")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"cells":\n[[0, 1],', "line 2: is not valid JSON"),
        ('Mine\n{\n// a comment\n"cells": [\n[0, 1, 0],\n[1, 1, 1]]}', "line 3: is not valid JSON"),
        ('{"cells": [[0.5, 1], [3, 4]]}', "not a pair of whole numbers"),
        ('{"cells": [[0, 1, 2], [2, 0, 1], [1, 2, 0]]}', "two symbols"),
        ('{"format": "tui-life search", "objects": [{"cells": [[0, 0, 1], [0, 1, 1]]}]}', "is a saved soup search"),
        ("[[0, 1], [1, 1]]", "or a list of coordinates"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text)


def rows_of(live, dead=0, alive=1):
    return [[alive if (x, y) in live else dead for x in range(6)] for y in range(6)]


STORED = [
    lambda live: {"grid": rows_of(live)},
    lambda live: {"board": rows_of(live, False, True)},
    lambda live: {"rows": list(map("".join, rows_of(live, ".", "#")))},
    lambda live: {"width": 6, "cells": [cell for row in rows_of(live) for cell in row]},
    lambda live: {"live": sorted(live)},
    lambda live: {"cells": [{"row": y, "col": x} for x, y in sorted(live)]},
]


@given(boards(), st.sampled_from(STORED), st.lists(st.sampled_from(["game", "level", "0"]), max_size=4), st.booleans())
def test_any_cells_however_they_are_stored(live, stored, outer_keys, indented):
    value = {"name": "Mine", "speed": 2.5} | stored(live)
    for key in outer_keys:
        value = {key: value}
    pattern = loads(json.dumps(value, indent=2 if indented else None))
    assert (set(pattern.world), pattern.name, pattern.comments[0]) == (live, "Mine", "speed: 2.5")


KEYS = ["cells", "grid", "live", "rle", "x", "y", "alive", "width", "rule", "birth", "survival", "name"]
SCALARS = [0, 0, 1, 1, 2, -1, 0.5, 1e300, float("nan"), 10**400, True, None, "", "O", ".O", "3o!", "1,2", "\x1b"]


def any_value(chance, depth):
    kind, size = chance.randrange(4) if depth else 0, range(chance.randrange(4))
    if kind == 1:
        return {chance.choice(KEYS): any_value(chance, depth - 1) for _ in size}
    return [any_value(chance, depth - 1) for _ in size] if kind else chance.choice(SCALARS)


def test_any_json_gives_a_pattern_or_one_line():
    chance = random.Random(1)
    texts = (json.dumps({chance.choice(KEYS): any_value(chance, 3), "width": 2}) for _ in range(1500))
    assert {outcome(text) is None for text in texts} == {True, False}
