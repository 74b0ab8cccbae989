"""Life 1.05, with blocks of `.` and `*` each placed by a `#P` line, and Life 1.06, with an `x y` pair for each cell."""

import re
from collections.abc import Iterator
from itertools import islice

from tui_life.engine import World
from tui_life.formats.errors import PatternError, too_many_cells
from tui_life.formats.heading import Build, FileFormat, Heading, labelled_lines
from tui_life.formats.limits import MAX_LISTED
from tui_life.formats.lines import check_line_count, file_number, filled_lines, line_start
from tui_life.formats.pattern import Pattern
from tui_life.formats.rle import runs
from tui_life.geometry import Cell
from tui_life.text import quoted

SIGNATURE = re.compile(r"^[ \t]*+#(?:(?i:Life[ \t]*+1\.0[56])|P(?:[ \t]++[-+]?[0-9]|[ \t]*+$))", re.MULTILINE)
_VERSION = re.compile(r"^[ \t]*+#Life[ \t]*+1\.0[56]", re.IGNORECASE | re.MULTILINE)
_PAIR = re.compile(r"([-+]?[0-9]++)(?:[ \t]*+[,;][ \t]*+|[ \t]++)([-+]?[0-9]++)[,;]*")
_TAGGED = re.compile(r"#(Life(?=\s*1\.0[56])|(?-i:RULE)\b|[NRPDC](?![a-z]))\s?(.*)", re.IGNORECASE)
_ROW = re.compile(r"[.*Oo]+")
_LIVE = re.compile(r"[*Oo]")


class _BlockReader:
    """Goes through the lines, and keeps track of the block of rows that it is in."""

    def __init__(self, text: str, heading: Heading) -> None:
        self.text = text
        self.heading = heading
        self.corner: Cell = (0, 0)  # the block's top left
        self.rows = 0  # read so far in the block
        self.indent = 0  # of its last row

    def cells(self, start: int) -> Iterator[Cell]:
        has_cells = False
        for offset, line in filled_lines(self.text):
            if line[0] in "#!":
                if has_cells and _VERSION.match(line):  # another pattern starts here
                    further_versions = _VERSION.findall(self.text, line_start(self.text, offset))
                    self.heading.more_patterns += len(further_versions)
                    return
                self._take_tagged(offset, line)
                continue
            has_cells = offset > start
            if pair := _PAIR.fullmatch(line):
                yield self._numbers(pair, offset)
            elif _ROW.fullmatch(line):
                self._check_indent(offset, line)
                x, y = self.corner
                yield from ((x + live.start(), y + self.rows) for live in _LIVE.finditer(line))
                self.rows += 1
            elif offset < start:
                self.heading.add_comment(line)
            else:
                raise PatternError.at(self.text, offset, f'{quoted(line)} is neither a row of "." and "*" nor "x y"')

    def _check_indent(self, offset: int, line: str) -> None:
        """Spaces before a row may indent it. If they differ within a block, they may be meant as dead cells."""
        indent = offset - line_start(self.text, offset)
        if self.rows and indent != self.indent and "." not in line:
            raise PatternError.at(self.text, offset, 'rows are indented unevenly; draw dead cells with "."')
        self.indent = indent

    def _take_tagged(self, offset: int, line: str) -> None:
        if line.startswith("#I "):
            raise PatternError.at(self.text, offset, "takes cells from another file, as only Xlife can")
        tagged = _TAGGED.match(line)
        tag, rest = (tagged[1].upper(), tagged[2]) if tagged else ("D", line[1:])
        value = rest.strip()
        if tag == "P" and value:
            pair = _PAIR.fullmatch(value)
            if not pair:
                raise PatternError.at(self.text, offset, f'{quoted(line)} should read like "#P -1 4"')
            self.corner = self._numbers(pair, offset)
            self.rows = 0
        elif tag in ("R", "RULE") and value:
            self.heading.count_line()
            self.heading.rule = value, offset
        elif tag == "N":  # here it stands for "normal rules", and not for a name
            self.heading.rule = "B3/S23", offset
            if rest:
                self.heading.add_comment(rest)
        elif tag in ("C", "D"):
            self.heading.add_labelled(f" {rest}")

    def _numbers(self, pair: re.Match[str], offset: int) -> Cell:
        return file_number(pair[1], self.text, offset), file_number(pair[2], self.text, offset)


def scan(text: str, start: int, heading: Heading) -> Build:
    """Reads either version, as files mix them. Lines before `start` may be titles."""
    heading.format = FileFormat.LIFE
    check_line_count(text, MAX_LISTED, "Life 1.05 and 1.06")
    cells = list(islice(_BlockReader(text, heading).cells(start), MAX_LISTED + 1))
    if len(cells) > MAX_LISTED:
        raise too_many_cells(MAX_LISTED)
    return lambda rule: World(cells, rule.on(None))


def write(pattern: Pattern) -> str:
    """Life 1.06."""
    world = pattern.world
    runs.check_population(world, MAX_LISTED, "Life 1.06")
    parts = ["#Life 1.06\n"]
    parts += [f"#D {comment}".rstrip() + "\n" for comment in labelled_lines(pattern)]
    for piece, _ in runs.in_reading_order(world):
        by_rows = sorted((y, x) for x, y in piece)
        parts.append("".join(f"{x} {y}\n" for y, x in by_rows))
    return "".join(parts)
