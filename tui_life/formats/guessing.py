"""Reads a text that names no format: a picture, a table, or a list of coordinates.

Such a text can be read in many ways. "1 1" may be a row of two cells, the cell at (1, 1), or the size of the board. So
each reader offers every reading that fits some of the first lines, and each reading is checked against the whole text.
It must say what every line is, as `layout` describes, and raises `PatternError` for the first that it cannot explain.

The reading that explains the whole text is taken. If several do and their cells differ, the text is refused. If none
does, it is refused for the fault of the reading that fitted the most lines.
"""

import re
from collections.abc import Sequence
from itertools import islice

from tui_life.engine import World
from tui_life.formats.coordinates import CellList
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.layout import Layout, counts_up, is_comment
from tui_life.formats.limits import HEAD_BYTES, MAX_HEADING_LINES, MAX_ROWS
from tui_life.formats.pattern import centred
from tui_life.formats.picture.picture_file import Picture, no_pattern, pictures
from tui_life.rules import LIFE

_BLANK_SHEET = re.compile(r"\s*+[,;][,;\s]*+|\t[\t\n]*+")
_NUMBERED_ROW = re.compile(r"\s*+(?:row\s*+)?([0-9]++)(?:[.)]?\s|[:|])\s*+([^\s,;|]{3,}+)\s*+", re.IGNORECASE)
_TRIPLE = re.compile(r"\W*+([0-9]++)[-\s,;]++([0-9]++)[\s,;]++[01]\W*+")
_SAMPLE_LINES = 300


def scan(text: str, _: int, heading: Heading, *, may_be_list: bool = True) -> Build:
    if _BLANK_SHEET.fullmatch(text):
        heading.format = FileFormat.PICTURE
        return lambda rule: World((), rule.on(None))
    sample = _sample(text)
    _refuse_numbered_rows(sample)
    lists = [CellList(text, sample)] if may_be_list else []
    has_header = any(cell_list.columns and cell_list.fit > 1 for cell_list in lists)
    whole, faults = _checked(lists if has_header else [*lists, *pictures(text, sample)])
    if not whole:
        head = text[:HEAD_BYTES].split("\n")  # the library describes a file by its head, which may hold no cells
        Layout(head, [""] * len(head)).take_words(heading)
        if not has_header:
            _refuse_triples(sample)
        raise faults[0] if faults else no_pattern(text, sample)
    whole_list = next((reading for reading in whole if isinstance(reading, CellList)), None)
    if whole_list and whole_list.is_no_picture():
        return whole_list.scan(heading)
    if _differ(whole):
        both = "two cells wide, or a list of coordinates" if whole_list else "in more than one way"
        raise PatternError(f'could be a picture {both}; draw dead cells with ".", or put "x,y" above a list')
    return whole[0].scan(heading)


def _refuse_numbered_rows(sample: list[str]) -> None:
    """Only a separator between the cells tells a row from its number. Without one, "2 010" would pass for a pair."""
    numbered = list(filter(None, map(_NUMBERED_ROW.fullmatch, sample)))
    rows = [line[2] for line in numbered]
    is_a_board = len(set(map(len, rows))) == 1 and len(set("".join(rows))) == 2
    are_numbers = all(re.fullmatch("-?[1-9][0-9]*|-?[0-9]+[.][0-9]+", row) for row in rows)
    if is_a_board and not are_numbers and counts_up([line[1] for line in numbered]):
        raise PatternError("has a number before each row of cells; remove the numbers")


def _refuse_triples(sample: list[str]) -> None:
    """One number above 1 is rather a slip in a board that is three cells wide."""
    triples = list(filter(None, map(_TRIPLE.fullmatch, sample)))
    beyond_one = [triple for triple in triples if not set(triple.groups()) <= {"0", "1"}]
    if len(beyond_one) > 1 and len(triples) > 0.75 * len(sample):
        raise PatternError('has three numbers to a row, and no names for them; a list of cells needs "x,y,alive"')


def _differ(readings: Sequence[CellList | Picture]) -> bool:
    if len(readings) == 1:
        return False
    worlds = {centred(reading.scan(Heading())(LIFE)) for reading in readings}
    return len(worlds) > 1


def _checked(readings: Sequence[CellList | Picture]) -> tuple[list[CellList | Picture], list[PatternError]]:
    """The readings that explain the whole text, and the faults of the others. The best fit comes first."""
    whole, faults = [], []
    best_fit = max((reading.fit for reading in readings), default=0)
    for reading in sorted(readings, key=lambda reading: -reading.fit):
        if not reading.fit or 2 * reading.fit < best_fit:  # it would take most of another's cells for words
            break
        try:
            reading.check()
            whole.append(reading)
        except PatternError as fault:
            faults.append(fault)
    return whole, faults


def _sample(text: str) -> list[str]:
    """The first lines that are not comments. They all differ, since a picture may start with many empty rows."""
    lines = []
    seen = set()
    size = 0
    for found in islice(re.finditer(".+", text), MAX_ROWS + MAX_HEADING_LINES):
        line = found[0]
        if line not in seen and line.strip() and not is_comment(line):
            lines.append(line)
            size += len(line)
            if len(lines) == _SAMPLE_LINES or (size > HEAD_BYTES and len(lines) > 3):
                break
        seen.add(line)
    return lines
