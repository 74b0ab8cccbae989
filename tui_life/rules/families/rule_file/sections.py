"""The sections of a rule file, and the readers of @NAMES, @COLORS and @TREE. That of @TABLE is in `table.py`."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from tui_life.rules.decision_tree import DecisionTree
from tui_life.rules.errors import RuleError
from tui_life.rules.families.family import MAX_STATES, RGB
from tui_life.text import printable, quoted

_HEADING = re.compile(r"^[ \t]*@([A-Z]+)\b.*$", re.MULTILINE)
_LINE = re.compile(r"^[^#\n]*", re.MULTILINE)  # up to its comment
_NAME = re.compile(r"^[ \t]*([0-9]{1,3})[ \t]+(\S.{0,59})", re.MULTILINE)
_COLOUR_NUMBERS = re.compile(r"(?:[0-9]{1,3}(?:[\s,]+|$)){1,6}")


class RuleLineError(RuleError):
    """A mistake in a line of a rule file, counted from its @RULE. `RuleFile.parse` adds which file."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class RuleSection(NamedTuple):
    line: int
    """The number of the line with its heading."""
    text: str
    """All that follows the heading, starting with the end of that line."""

    def lines(self) -> Iterator[tuple[int, str]]:
        """The number and the text of each line that holds more than a comment."""
        for number, line in enumerate(_LINE.finditer(self.text), self.line):
            if content := line[0].strip():
                yield number, content


def read_sections(text: str) -> dict[str, RuleSection]:
    """The first section of each name, in the order of the file."""
    sections: dict[str, RuleSection] = {}
    line = 1
    counted_to = 0
    for heading, following in pairwise(chain(_HEADING.finditer(text), [None])):
        if heading and heading[1] not in sections:
            line += text.count("\n", counted_to, heading.start())
            counted_to = heading.start()
            end = following.start() if following else len(text)
            sections[heading[1]] = RuleSection(line, text[heading.end() : end])
    return sections


def read_names(section: RuleSection) -> dict[int, str]:
    names = {int(found[1]): found[2] for found in _NAME.finditer(section.text)}
    return {state: printable(name).strip() for state, name in names.items()}


def read_colours(section: RuleSection, states: int) -> dict[int, RGB]:
    """A line is a state and its colour, or two colours between which the states from 1 up are spread."""
    colours: dict[int, RGB] = {}
    ramp: list[int] = []
    for _, content in section.lines():
        found = _COLOUR_NUMBERS.match(content)
        numbers = [min(int(number), 255) for number in found[0].replace(",", " ").split()] if found else []
        if len(numbers) == 6:  # it covers every earlier colour but that of state 0
            ramp = numbers
            colours = {0: colours[0]} if 0 in colours else {}
        elif len(numbers) >= 4 and numbers[0] < states:
            colours[numbers[0]] = numbers[1], numbers[2], numbers[3]
    if not ramp:
        return colours
    steps = max(states - 2, 1)
    return {state: _on_ramp(ramp, (state - 1) / steps) for state in range(1, states)} | colours


def _on_ramp(ends: list[int], share: float) -> RGB:
    red, green, blue = (round(ends[at] + (ends[at + 3] - ends[at]) * share) for at in range(3))
    return red, green, blue


def read_number(line: int, content: str, what: str, allowed: range) -> int:
    if not re.fullmatch("[0-9]{1,9}", content) or int(content) not in allowed:
        raise RuleLineError(line, f"{what} must be a number from {allowed.start:,} to {allowed.stop - 1:,}")
    return int(content)


_EDGES_AND_CENTRE = ((0, -1), (-1, 0), (1, 0), (0, 1), (0, 0))
_ORDERS = {4: _EDGES_AND_CENTRE, 8: ((-1, -1), (1, -1), (-1, 1), (1, 1), *_EDGES_AND_CENTRE)}
_SETTINGS = {
    "num_states": range(2, MAX_STATES + 1),
    "num_neighbors": range(4, 9),
    "num_nodes": range(1, 100_000_001),
}


def read_tree(section: RuleSection) -> DecisionTree:
    settings: dict[str, int] = {}
    nodes = array("I")
    depths: list[int] = []
    line = section.line
    for line, content in section.lines():
        name, equals, value = (part.strip() for part in content.partition("="))
        if equals and name in _SETTINGS and not depths:
            settings[name] = read_number(line, value, name, _SETTINGS[name])
            if settings.get("num_neighbors", 4) not in _ORDERS:
                raise RuleLineError(line, "num_neighbors must be 4 or 8")
        elif missing := [name for name in _SETTINGS if name not in settings]:
            raise RuleLineError(line, f"{missing[0]}= must come before {quoted(content)}")
        else:
            depth, entries = _read_node(line, content, settings["num_states"], depths)
            depths.append(depth)
            nodes.extend(entries)
    if len(depths) != settings.get("num_nodes"):
        raise RuleLineError(line, f"the tree has {len(depths):,} nodes, which is not what num_nodes says")
    states = settings["num_states"]
    order = _ORDERS[settings["num_neighbors"]]
    if depths[-1] != len(order):
        raise RuleLineError(line, f"the last node is the root, and must have depth {len(order)}")
    return DecisionTree(states, order, nodes, len(nodes) - states)


def _read_node(line: int, content: str, states: int, depths: list[int]) -> tuple[int, list[int]]:
    numbers = content.split()
    are_numbers = all(each.isascii() and each.isdigit() and len(each) < 10 for each in numbers)
    if len(numbers) != states + 1 or not are_numbers:
        raise RuleLineError(line, f"a node is a depth and {states} more numbers, not {quoted(content)}")
    depth, *entries = map(int, numbers)
    if depth == 1:
        if max(entries) >= states:
            raise RuleLineError(line, f"there is no state {max(entries)}; the last is {states - 1}")
        return depth, entries
    for entry in entries:
        if entry >= len(depths) or depths[entry] != depth - 1:
            raise RuleLineError(line, f"{entry} is not an earlier node of depth {depth - 1}")
    return depth, [entry * states for entry in entries]
