"""Macrocell: a quadtree, one node a line, each built from earlier ones. It is never expanded into cells."""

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
_INNER = re.compile(r"\s+".join([r"([0-9]{1,18})"] * 5))
_SETTING = re.compile(r"#([RG])(?:\s+|(?![a-z]|ULE))(.*)")
# A row of a leaf, without its trailing dead cells, and its bits with the leftmost cell lowest.
_ROWS = ["".join(".*"[bits >> x & 1] for x in range(8)).rstrip(".") for bits in range(256)]
_BITS = {row.ljust(width, "."): bits for bits, row in enumerate(_ROWS) for width in range(9)}


class _NodeList:
    """The nodes read so far, where index 0 is the empty node. The smallest are 8 x 8 bits, or else 2 x 2 states."""

    def __init__(self, rule: Rule) -> None:
        self.rule, self.states = rule, rule.states
        self.nodes: list[Square] = [0]
        self.levels = [0]

    def add(self, line: str) -> None:
        """Takes the next node, or raises PatternError with what is wrong with it."""
        if line[0] in ".*$":
            level, node = _LEAF_LEVEL, self._leaf(line)
        elif inner := _INNER.fullmatch(line):
            level, nw, ne, sw, se = map(int, inner.groups())
            node = level, nw, ne, sw, se
            self._check(level, node[1:])
        else:
            raise PatternError(f"{quoted(line)} is not a macrocell node")
        if level <= _LEAF_LEVEL and len(self.nodes) > 1 and isinstance(node, int) != isinstance(self.nodes[1], int):
            raise PatternError('squares drawn with "." and "*" are mixed with squares of states')
        self.nodes.append(node)
        self.levels.append(level)

    def _leaf(self, line: str) -> Square:
        try:
            # A ninth row stays joined to the eighth, which is then no row.
            return int.from_bytes(map(_BITS.__getitem__, line.removesuffix("$").split("$", 7)), "little")
        except KeyError:
            raise PatternError(f'{quoted(line)} is not a square of 8 x 8 cells, drawn with "." and "*"') from None

    def _check(self, level: int, parts: tuple[int, ...]) -> None:
        if not 1 <= level <= MAX_LEVEL:
            raise PatternError(f"a node of level {level:,} is outside the limit of 1 to {MAX_LEVEL:,}")
        if level == 1:
            if max(parts) >= self.states:
                raise PatternError(beyond(max(parts), self.rule))
            return
        levels, number = self.levels, len(self.levels)
        for part in parts:
            if part >= number:
                raise PatternError(f"node {number:,} refers to node {part:,}, which does not come before it")
            if levels[part] != level - 1 and part:
                raise PatternError(f"a node of level {level} cannot hold node {part:,}, of level {levels[part]}")

    def is_cut_short(self) -> bool:
        """A file that ends early ends with some branch, and leaves out earlier ones that are at least as large."""
        return len(self.levels) > 1 and max(self.levels[:-1]) >= self.levels[-1]


def scan(text: str, start: int, heading: Heading) -> Build:
    heading.format = FileFormat.MACROCELL
    for offset, line in filled_lines(text, 0, start):
        heading.add_tagged(line, offset)
    generation, is_timeline = 0, False
    offset = start
    while (offset := text.find("#", offset)) >= 0:
        line = text[offset : line_end(text, offset)].rstrip()
        if setting := _SETTING.fullmatch(line):
            heading.count_line()
            if setting[1] == "G":
                generation = _generation(setting[2], text, offset)
            elif setting[2]:
                heading.rule = setting[2], offset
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
        nodes = _read_states_at_once(text, first, rule) or _read_nodes(text, first, rule, is_timeline).nodes[1:]
        return World.from_quadtree(nodes, _CENTRE, rule.on(None), generation)

    return build


def _generation(words: str, text: str, offset: int) -> int:
    if not re.fullmatch("[0-9][0-9,]*", words):
        raise PatternError.at(text, offset, f"{quoted(words)} is not a generation")
    return file_generation(words, text, offset)


def _read_states_at_once(text: str, start: int, rule: Rule) -> list[Square] | None:
    """The nodes of a large file of states, whose lines are all five numbers. If one is wrong, it gives None."""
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
    earlier = parts <= np.arange(len(table))[:, None]
    fitting = (parts == 0) | (earlier & (levels.take(parts - 1, mode="clip") == levels - 1))
    is_whole = levels.min() >= 1 and levels[:-1].max(initial=0) < levels[-1, 0] <= MAX_LEVEL
    if not (is_whole and np.where(levels == 1, parts < rule.states, fitting).all()):
        return None
    return list(zip(*table.T.tolist(), strict=True))


def _read_nodes(text: str, start: int, rule: Rule, is_timeline: bool) -> _NodeList:
    tree, offset = _NodeList(rule), start
    for offset, line in filled_lines(text, start):
        if line[0] != "#":
            try:
                tree.add(line)
            except PatternError as error:
                raise PatternError.at(text, offset, error.cause) from None
    if not is_timeline and tree.is_cut_short():  # a timeline has a root for each frame
        raise PatternError.at(text, offset, "the file is cut short: its last node does not hold the others")
    return tree


def write(pattern: Pattern) -> str:
    world = pattern.world
    too_many = PatternError(f"the pattern has too many nodes for a macrocell, which takes {MAX_NODES:,}")
    if world.outgrows(MAX_NODES):  # a quick estimate
        raise too_many
    head = ["[M2] (tui-life)", f"#R {world.rule}", *([f"#G {world.generation}"] if world.generation else [])]
    nodes = world.quadtree(_CENTRE)
    lines = map(_line, islice(nodes, MAX_NODES))
    # Joined in batches: a string for every line at once would take several times the memory of the text.
    batches = iter(lambda: "\n".join(islice(lines, 4096)), "")
    text = "\n".join([*head, *tagged_lines(pattern), *batches, ""])
    if next(nodes, None) is not None:
        raise too_many
    return text


def _line(node: Square) -> str:
    if isinstance(node, int):
        return "$".join([_ROWS[bits] for bits in node.to_bytes(8, "little")]).rstrip("$") + "$"
    return "%d %d %d %d %d" % node  # noqa: UP031  (twice as quick as any other way)
