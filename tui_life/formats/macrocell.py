"""Macrocell: a quadtree, one node a line, each built from earlier ones. It is never expanded into cells.

Nodes are numbered from 1 in the order of their lines, 0 stands for an empty square, and the last node is the root.

    .*$..*$***$     a leaf under two states: 8 x 8 cells, with "$" after each row
    1 0 2 1 0       a leaf under more states: level 1, and the states of its 2 x 2 cells
    4 0 1 0 1       a square of side 2^4, and the numbers of its quarters: NW, NE, SW and SE
"""

import re
from itertools import islice

from tui_life.engine import MAX_LEVEL, Square, World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading, tagged_lines
from tui_life.formats.limits import MAX_HEADING_LINES, MAX_NODES
from tui_life.formats.lines import file_generation, filled_lines, line_end
from tui_life.formats.pattern import Pattern
from tui_life.formats.rle.tags import beyond
from tui_life.rules import Rule
from tui_life.text import quoted

SIGNATURE = re.compile(r"^[ \t]*+\[M2\]", re.IGNORECASE | re.MULTILINE)
_CENTRE = (0, 1)  # where the root's south-east quarter starts
_LEAF_LEVEL = 3
_LARGE_FILE = 500_000  # characters, beyond which importing NumPy pays
_LINES_AT_A_TIME = 4096
_FIVE_NUMBERS = re.compile(r"\s+".join([r"([0-9]{1,18})"] * 5))
_SETTING = re.compile(r"#([RG])(?:\s+|(?![a-z]|ULE))(.*)")  # the rule or the generation

# A row of a leaf is a byte with the leftmost cell lowest. Its last dead cells are never written, but may be read.
_ROW_OF_BYTE = ["".join(".*"[byte >> x & 1] for x in range(8)).rstrip(".") for byte in range(256)]
_BYTE_OF_ROW = {row.ljust(width, "."): byte for byte, row in enumerate(_ROW_OF_BYTE) for width in range(9)}


class _NodeList:
    """The nodes read so far, where index 0 is the empty node. The smallest are 8 x 8 bits, or else 2 x 2 states."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.states = rule.states
        self.nodes: list[Square] = [0]
        self.levels = [0]

    def add(self, line: str) -> None:
        """Takes the next node, or raises PatternError with what is wrong with it."""
        if line[0] in ".*$":
            level = _LEAF_LEVEL
            node = self._leaf(line)
        elif numbers := _FIVE_NUMBERS.fullmatch(line):
            level, nw, ne, sw, se = map(int, numbers.groups())
            node = level, nw, ne, sw, se
            self._check(level, node[1:])
        else:
            raise PatternError(f"{quoted(line)} is not a macrocell node")
        if level <= _LEAF_LEVEL and len(self.nodes) > 1:
            is_drawn = isinstance(node, int)
            if is_drawn != isinstance(self.nodes[1], int):
                raise PatternError('squares drawn with "." and "*" are mixed with squares of states')
        self.nodes.append(node)
        self.levels.append(level)

    def _leaf(self, line: str) -> Square:
        rows = line.removesuffix("$").split("$", 7)  # a ninth row stays joined to the eighth, and so is refused
        try:
            return int.from_bytes(map(_BYTE_OF_ROW.__getitem__, rows), "little")
        except KeyError:
            raise PatternError(f'{quoted(line)} is not a square of 8 x 8 cells, drawn with "." and "*"') from None

    def _check(self, level: int, parts: tuple[int, ...]) -> None:
        if not 1 <= level <= MAX_LEVEL:
            raise PatternError(f"a node of level {level:,} is outside the limit of 1 to {MAX_LEVEL:,}")
        if level == 1:
            if max(parts) >= self.states:
                raise PatternError(beyond(max(parts), self.rule))
            return
        levels = self.levels
        number = len(levels)
        for part in parts:
            if part >= number:
                raise PatternError(f"node {number:,} refers to node {part:,}, which does not come before it")
            if levels[part] != level - 1 and part != 0:
                raise PatternError(f"a node of level {level} cannot hold node {part:,}, of level {levels[part]}")

    def is_cut_short(self) -> bool:
        """A file that ends early ends with some branch, and leaves out earlier ones that are at least as large."""
        return len(self.levels) > 1 and max(self.levels[:-1]) >= self.levels[-1]


def scan(text: str, start: int, heading: Heading) -> Build:
    heading.format = FileFormat.MACROCELL
    for offset, line in filled_lines(text, 0, start):
        heading.add_tagged(line, offset)
    generation = 0
    is_timeline = False
    offset = start
    while (offset := text.find("#", offset)) >= 0:
        line = text[offset : line_end(text, offset)].rstrip()
        if setting := _SETTING.fullmatch(line):
            heading.count_line()
            tag, value = setting.groups()
            if tag == "G":
                generation = _generation(value, text, offset)
            elif value:
                heading.rule = value, offset
        elif line.startswith("#FRAME"):
            heading.count_line()
            is_timeline = True
        else:
            heading.add_tagged(line, offset)
        offset += len(line)
    if is_timeline:
        heading.left_out.append("the earlier frames of its timeline")

    def build(rule: Rule) -> World:
        if text.count("\n") > MAX_NODES + MAX_HEADING_LINES:
            raise PatternError(f"has more than {MAX_NODES:,} nodes, which is the limit")
        first = line_end(text, start)
        nodes = _read_states_at_once(text, first, rule) or _read_nodes(text, first, rule, is_timeline)
        return World.from_quadtree(nodes, _CENTRE, rule.on(None), generation)

    return build


def _generation(digits: str, text: str, offset: int) -> int:
    if not re.fullmatch("[0-9][0-9,]*", digits):
        raise PatternError.at(text, offset, f"{quoted(digits)} is not a generation")
    return file_generation(digits, text, offset)


def _read_states_at_once(text: str, start: int, rule: Rule) -> list[Square] | None:
    """The nodes of a large file of states, whose lines are all five numbers and so make one array.

    It makes the same checks as `_NodeList`. If one fails it gives None, and `_read_nodes` then finds the faulty line.
    """
    if rule.states == 2 or len(text) < _LARGE_FILE or "\n1 " not in text:
        return None
    import numpy as np

    try:
        table = np.loadtxt((line for _, line in filled_lines(text, start)), np.int32, ndmin=2)
    except ValueError:
        return None
    if table.shape[1] != 5 or table.min() < 0:
        return None
    levels, parts = table[:, :1], table[:, 1:]
    ends_with_root = levels[:-1].max(initial=0) < levels[-1, 0] <= MAX_LEVEL
    if levels.min() < 1 or not ends_with_root:
        return None
    rows_of_parts = parts - 1  # node n is in row n - 1
    come_earlier = rows_of_parts < np.arange(len(table))[:, None]
    are_one_level_down = levels.take(rows_of_parts, mode="clip") == levels - 1
    are_quarters = (parts == 0) | (come_earlier & are_one_level_down)
    are_states = parts < rule.states
    if not np.where(levels == 1, are_states, are_quarters).all():
        return None
    return list(zip(*table.T.tolist(), strict=True))


def _read_nodes(text: str, start: int, rule: Rule, is_timeline: bool) -> list[Square]:
    tree = _NodeList(rule)
    offset = start
    for offset, line in filled_lines(text, start):
        if line[0] != "#":
            try:
                tree.add(line)
            except PatternError as error:
                raise PatternError.at(text, offset, error.cause) from None
    if not is_timeline and tree.is_cut_short():  # a timeline has a root for each frame
        raise PatternError.at(text, offset, "the file is cut short: its last node does not hold the others")
    return tree.nodes[1:]


def write(pattern: Pattern) -> str:
    world = pattern.world
    too_many = PatternError(f"the pattern has too many nodes for a macrocell, which takes {MAX_NODES:,}")
    if world.outgrows(MAX_NODES):  # a quick estimate
        raise too_many
    parts = ["[M2] (tui-life)", f"#R {world.rule}"]
    if world.generation:
        parts.append(f"#G {world.generation}")
    parts += tagged_lines(pattern)
    nodes = world.quadtree(_CENTRE)
    lines = map(_line, islice(nodes, MAX_NODES))
    # Lines are joined in batches, as a string for each of them would take several times the memory of the text.
    while batch := "\n".join(islice(lines, _LINES_AT_A_TIME)):
        parts.append(batch)
    if next(nodes, None) is not None:
        raise too_many
    return "\n".join([*parts, ""])


def _line(node: Square) -> str:
    if isinstance(node, int):
        rows = [_ROW_OF_BYTE[byte] for byte in node.to_bytes(8, "little")]
        return "$".join(rows).rstrip("$") + "$"
    return "%d %d %d %d %d" % node  # noqa: UP031  (twice as quick as any other way)
