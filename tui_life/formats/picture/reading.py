"""Reads a picture in any two symbols, with whatever words stand around it."""

import re
from contextlib import suppress
from itertools import accumulate, pairwise

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.limits import MAX_ROWS, MAX_TABLE
from tui_life.formats.lines import check_line_count
from tui_life.formats.pattern import placed
from tui_life.formats.picture import spellings
from tui_life.formats.picture.layout import PictureLayout
from tui_life.formats.picture.symbols import Symbols, is_customary, is_dead, live_symbols
from tui_life.formats.rle import runs
from tui_life.rules import LIFE, Rule, RuleError
from tui_life.text import all_of, quoted

_NEXT_ROW = re.compile(r"(?<=[\])}]),[ \t]*+(?=[\[({])")
_NAMED = re.compile(r"!\s*+name:", re.IGNORECASE)
_RULE_COMMENT = re.compile(r"\s*+(?:rule\s*+[:=]|r\s|(?=b[0-8]))\s*+(\S{1,200})", re.IGNORECASE)
_LONGEST_BARE_NAME = 60


def scan(text: str, _: int, heading: Heading) -> Build:
    heading.format = FileFormat.PICTURE
    check_line_count(text, MAX_ROWS, "a picture")
    if len(text) <= MAX_TABLE:  # a program's list of lists may stand on one line
        text = _NEXT_ROW.sub("\n", text)
    layout = PictureLayout(text.split("\n"))
    pictures = layout.pictures()
    if pictures:
        pictures[:1] = _split_at_empty_lines(layout, pictures[0])
    _take_words(layout, pictures, heading)
    if not pictures:
        if not layout.words and spellings.has_blank_cells(layout.spelling):  # a spreadsheet of blank cells
            return lambda rule: World((), rule.on(None))
        raise _no_pattern(layout)
    rows = _rows(layout, pictures[0], heading)
    symbols = frozenset().union(*set(rows)) - {" "}
    _check_is_picture(layout, rows, symbols)
    layout.check_words(pictures[0])
    if layout.doubtful:
        sizes = all_of([quoted(layout.lines[number]) for number in sorted(layout.doubtful)[:3]])
        heading.notes.append(f"{sizes} above the picture was taken for a size, not for cells")
    heading.more_patterns += len(pictures) - 1

    rows = _aligned(rows, symbols, layout.spelling, heading)
    tags = dict.fromkeys(symbols | {" "}, "b") | dict.fromkeys(live_symbols(rows, symbols, heading.notes), "o")
    if layout.spelling is spellings.with_counts:
        rows = [layout.lines[number].strip() for number in _span(layout, pictures[0])]
    data = "\n".join(rows).translate(str.maketrans(tags | {"\n": "$"})).encode()
    size = max(map(len, rows)), len(rows)

    def build(rule: Rule) -> World:
        if heading.assumes_life:
            _note_rule_in_comments(heading)
        grid = rule.grid and rule.grid.bounds
        if grid and size == (grid.width, grid.height):  # a picture of the whole grid says where on it the cells are
            return runs.decode(data, (grid.x, grid.y), rule.on(None))
        return placed(runs.decode(data, (0, 0), rule.on(None)), rule)

    return build


def _span(layout: PictureLayout, picture: list[int]) -> list[int]:
    """The picture's lines, with the blank ones among them."""
    return [number for number in range(picture[0], picture[-1] + 1) if number not in layout.comments]


def _empty_lines_are_rows(layout: PictureLayout, picture: list[int]) -> bool:
    """In plaintext they are, and so wherever dead cells are left out. Other pictures draw an empty row in full."""
    rows = {layout.cells[number] for number in picture}
    is_plaintext = any(layout.lines[number].lstrip().startswith("!") for number in layout.comments)
    has_blanks = spellings.has_blank_cells(layout.spelling) and any(" " in row for row in rows)
    return is_plaintext or has_blanks or len(set(map(len, rows))) > 1 or not any(is_dead(row[-1]) for row in rows)


def _split_at_empty_lines(layout: PictureLayout, picture: list[int]) -> list[list[int]]:
    """Programs print one generation after another, as boards of one size with an empty line between them."""
    starts = [index for index in range(1, len(picture)) if not layout.lines[picture[index] - 1].strip()]
    boards = [picture[start:end] for start, end in pairwise([0, *starts, len(picture)])]
    if len(boards) == 1 or len(set(map(len, boards))) > 1 or _empty_lines_are_rows(layout, picture):
        return [picture]
    draws_empty_rows = any(set(layout.cells[number]) in ({"."}, {"-"}) for number in picture)
    return boards if len(boards[0]) > 2 and (draws_empty_rows or "." not in layout.symbols) else [picture]


def _rows(layout: PictureLayout, picture: list[int], heading: Heading) -> list[str]:
    span = _span(layout, picture)
    is_double_spaced = len(picture) > 2 and picture == span[::2]
    has_gaps = len(span) > len(picture) and not _empty_lines_are_rows(layout, picture)
    if has_gaps and (is_double_spaced or "." not in layout.symbols):
        heading.notes.append("empty lines within the picture were taken for spacing, not for dead cells")
        span = picture
    return [layout.cells[number] for number in span]


def _aligned(rows: list[str], symbols: Symbols, spelling: spellings.Spelling, heading: Heading) -> list[str]:
    """The rows without the spaces that only indent them or spread them out."""
    if spellings.has_blank_cells(spelling):
        return rows
    drawn = set(rows) - {""}
    if len(symbols) > 1 and any(map(is_dead, symbols)) and len({len(row) for row in drawn}) > 1:
        return [row.lstrip() for row in rows]
    indent = min(len(row) - len(row.lstrip()) for row in drawn)
    rows = [row[indent:] for row in rows] if indent else rows
    if len(symbols) == 1 and not any(row[1::2].strip() for row in rows):
        (symbol,) = symbols
        if any(f"{symbol} {symbol}" in row for row in rows):
            if not (symbol.isdigit() or is_dead(symbol)):
                heading.notes.append("every second column is blank, and was taken for spacing, not for dead cells")
            return [row[::2] for row in rows]
    return rows


def _check_is_picture(layout: PictureLayout, rows: list[str], symbols: Symbols) -> None:
    """Prose may well hold a line of "***" or "bob". The more words there are, the more the rows must look like rows."""
    words = sum(any(map(str.isalpha, layout.lines[number][:200])) for number in layout.words)
    filled = [row for row in rows if row]
    has_both = len(symbols) > 1 or (any(" " in row for row in filled) and not all(map(is_dead, symbols)))
    if is_customary(symbols):
        convincing = (len(filled) > 1 and has_both) if words > 1 else not (words and all(map(is_dead, symbols)))
    else:
        in_full = len(set(map(len, filled))) == 1 and len(filled[0]) > 1
        convincing = len(filled) > 1 + (words > 1) and has_both and (in_full or words < 2)
    if not convincing:
        raise _no_pattern(layout)


def _take_words(layout: PictureLayout, pictures: list[list[int]], heading: Heading) -> None:
    """Every line that is not of the first picture is a comment, up to the second picture."""
    first = range(pictures[0][0], pictures[0][-1] + 1) if pictures else range(0)
    end = pictures[1][0] if len(pictures) > 1 else len(layout.lines)
    offsets = accumulate((len(line) + 1 for line in layout.lines), initial=0)
    for number, offset in zip(range(end), offsets, strict=False):
        if number in first and number not in layout.comments:
            continue
        if not (line := layout.lines[number].strip()).strip(",;[](){}"):
            continue
        if line.endswith("@!") and line[0] != "!":
            heading.count_line()
        elif line[0] != "!":
            heading.add_any(line, offset)
        elif not (heading.comments or heading.name) and _is_bare_name(line[1:].strip(), layout):
            heading.add_labelled(f"Name:{line[1:]}")
        else:
            heading.add_labelled(line[1:])


def _note_rule_in_comments(heading: Heading) -> None:
    if other := next(filter(None, map(_other_rule_in, heading.comments)), None):
        heading.notes.append(f'a comment names the rule {other}, but it opens under {LIFE}; "#RULE {other}" sets it')


def _is_bare_name(words: str, layout: PictureLayout) -> bool:
    if not 0 < len(words) <= _LONGEST_BARE_NAME or re.match(r'(?i)"|http|www\.|author:', words):
        return False
    return not any(_NAMED.match(layout.lines[number].lstrip()) for number in layout.comments)


def _other_rule_in(comment: str) -> Rule | None:
    with suppress(RuleError):
        if (named := _RULE_COMMENT.fullmatch(comment)) and (rule := Rule.parse(named[1])) != LIFE:
            return rule
    return None


def _no_pattern(layout: PictureLayout) -> PatternError:
    filled = [number for number, line in enumerate(layout.lines) if line.strip() and number not in layout.comments]
    if not filled:
        return PatternError("holds comments but no cells" if layout.comments else "is empty")
    last = [layout.cells[number] for number in filled[-3:]]
    symbols = sorted(set("".join(last)) - {" "})
    if len(last) > 1 and len(set(map(len, last))) == 1 and 2 < len(symbols) < 6 and spellings.NO_SYMBOL not in symbols:
        drawn = all_of([quoted(symbol) for symbol in symbols])
        return PatternError(f"is drawn with {drawn}, but a picture has two symbols", line=filled[0] + 1)
    return PatternError(f"{quoted(layout.lines[filled[0]])} is not the start of a pattern", line=filled[0] + 1)
