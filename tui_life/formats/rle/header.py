"""What stands above the data of RLE: `#` lines, and a header such as `x = 3, y = 3, rule = B3/S23`."""

import re
from dataclasses import dataclass

from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Heading
from tui_life.formats.lines import file_generation, file_number, filled_lines, line_end
from tui_life.geometry import Cell
from tui_life.rules import Rule
from tui_life.text import quoted

HEADER = re.compile(r"^[ \t]*+x[ \t]*+=[ \t]*+[-+]?[0-9]", re.IGNORECASE | re.MULTILINE)
_SIZES = re.compile(r"\s*+x\s*=\s*([-+]?[0-9]++)[\s,;]*+y\s*=\s*([-+]?[0-9]+)", re.IGNORECASE)
# A name, "=", and a value. The value ends at a space, or where ",name =" starts another, as a grid has a comma too.
_SETTING = re.compile(r"[\s,;]*+([a-z]++)[ \t]*+=[ \t]*+((?:(?![,;][a-z]++[ \t]*=)\S)*+)", re.IGNORECASE)
_SEPARATORS = re.compile(r"[ \t,;]*")
# What may follow a rule on its line without being more of it: nothing, a comment, another setting, or data.
_NOT_RULE = re.compile(
    r"[ \t,;]*+(?:$|#"
    r"|[a-z]++[ \t]*="  # another setting
    r"|[0-9]*+[bo.A-F][0-9bo.A-F \t]*+$"  # the start of the first row
    r"|[^$!\n]*+[$!])",  # a whole row
    re.IGNORECASE | re.MULTILINE,
)
_POSITION = re.compile(r"\bPos\s*=\s*([-+]?[0-9]+)\s*,\s*([-+]?[0-9]+)", re.IGNORECASE)
_GENERATION = re.compile(r"\bGen\s*=\s*([0-9][0-9,]*)", re.IGNORECASE)
_UNREAD_KEY = re.compile(r"\b(?:Pos|Gen)\s*=\s*\S*", re.IGNORECASE)
_CORNER = re.compile(r"#[PR]\s+([-+]?[0-9]+)[\s,]+([-+]?[0-9]+)")
_END_OF_HEADER = re.compile(r"[^#!].{0,80}?(?i:ule)\s*=\s*(\S+)")  # of one whose start was lost in copying


@dataclass
class RleHeader:
    """What the lines before the data say."""

    heading: Heading
    size: tuple[int, int] | None = None
    position: Cell | None = None
    """From Golly's `#CXRLE` line."""
    corner: Cell | None = None
    """From an older `#P` or `#R` line, which does not count on a bounded grid."""
    generation: int = 0

    def add(self, text: str, offset: int, line: str) -> None:
        """Takes a line above the `x = ...` line."""
        if line[:6].upper() == "#CXRLE":
            self._add_golly_line(text, offset, line)
        elif corner := _CORNER.fullmatch(line):
            self.corner = _pair(corner, text, offset)
        elif rule := _END_OF_HEADER.fullmatch(line):
            self.heading.rule = rule[1], offset
        else:
            self.heading.add_tagged(line, offset)  # which counts the line itself
            return
        self.heading.count_line()

    def _add_golly_line(self, text: str, offset: int, line: str) -> None:
        if position := _POSITION.search(line):
            self.position = _pair(position, text, offset)
        if generation := _GENERATION.search(line):
            self.generation = file_generation(generation[1], text, offset)
        rest = _GENERATION.sub("", _POSITION.sub("", line))
        if unread := _UNREAD_KEY.search(rest):
            self.heading.left_out.append(f"the faulty setting {quoted(unread[0])}")

    def add_settings(self, text: str, offset: int) -> int:
        """Takes the `x = ...` line, and returns the offset of the data, which may be on the same line."""
        sizes = _SIZES.match(text, offset)
        if not sizes:
            raise PatternError.at(text, offset, 'the header should read like "x = 3, y = 3, rule = B3/S23"')
        self.size = _pair(sizes, text, offset)
        end = sizes.end()
        while setting := _SETTING.match(text, end):
            self.heading.count_line()
            end = setting.end()
            name, value = setting.groups()
            is_rule = name[0] in "rR" and value.strip(",;") != ""
            if is_rule:
                if "$" in value or "!" in value:  # "S234bo$" may be S23 and 4bo$, or S234 and bo$
                    raise PatternError.at(text, end, "the cells run into the rule; start a new line after the rule")
                if not _NOT_RULE.match(text, end):  # a name of several words
                    end = line_end(text, end)
                rule_start = setting.start(2)
                self.heading.rule = text[rule_start:end].strip(" \t,;"), rule_start
        separators = _SEPARATORS.match(text, end)
        return separators.end() if separators else end

    def origin(self, rule: Rule) -> Cell:
        """Where the first cell of the data goes. On a bounded grid Golly centres what fits."""
        grid = rule.grid
        if self.position:
            return self.position
        if not grid:
            return self.corner or (0, 0)
        width, height = self.size or (0, 0)
        if not (_fits(width, grid.width) and _fits(height, grid.height)):
            width, height = grid.width, grid.height
        return -(width // 2), -(height // 2)


def _fits(side: int, side_of_grid: int) -> bool:
    """A grid's side of 0 is endless."""
    return side > 0 and (side_of_grid == 0 or side <= side_of_grid)


def _pair(numbers: re.Match[str], text: str, offset: int) -> tuple[int, int]:
    return file_number(numbers[1], text, offset), file_number(numbers[2], text, offset)


def read_header(text: str, start: int, heading: Heading) -> RleHeader:
    """Reads the lines before `start`, which is the offset of the header or of data that has none."""
    header = RleHeader(heading)
    for offset, line in filled_lines(text, 0, start):
        header.add(text, offset, line)
    return header
