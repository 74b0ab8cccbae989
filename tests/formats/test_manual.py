"""The examples in docs/formats.md."""

import re
from pathlib import Path

import pytest

from tui_life import World, identify, loads

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


def examples(language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("example", examples("pattern"))
def test_each_pattern_is_a_glider(example):
    world = loads(example).world
    assert identify(World(set(world))).apgcode == "xq4_153"
