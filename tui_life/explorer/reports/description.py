"""The text that stands under a pattern's preview."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tui_life.engine import World
from tui_life.text import counted, show_count

_PROSE = re.compile(r" ?(?P<first_word>(?!http|www\.)[\w(\"']\S*)(?!.*   )")  # a table has wide gaps
_NARROWEST_FILE = 60  # columns; a word that would have fitted in these was put on a new line on purpose
_WIDEST_FILE = 80  # a longer line is from a file that breaks none


def measures(world: World) -> str:
    parts = [counted(world.population, "cell", 11)]
    if world.bounds:
        parts.append(f"{show_count(world.bounds.width, 9)} x {show_count(world.bounds.height, 9)}")
    if world.generation:
        parts.append(f"generation {show_count(world.generation, 11)}")
    return " · ".join([*parts, str(world.rule)[:40]])


def reflowed(lines: Sequence[str]) -> str:
    """Joins the lines that were broken only to fit a file's 70 or so columns."""
    text = ""
    for before, line in pairwise(["", *lines]):
        prose = _PROSE.match(line)
        word_did_not_fit = prose and len(f"{before} {prose['first_word']}") > _NARROWEST_FILE
        if word_did_not_fit and len(before) <= _WIDEST_FILE:
            text += f" {line.lstrip()}"
        else:
            text += f"\n{line}"
    return text.strip()
