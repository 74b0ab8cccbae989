"""Finds the cells among the lines of a picture or a list, and explains each line around them.

# From the course       a comment, which may stand anywhere
My glider               words
---------               a border
3 3                     numbers, such as a size
.O.                     the cells
..O
OOO
Generation 1            words or a border must end the cells, as numbers could be more of them
O.O                     a later pattern, which is only counted
"""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from string import ascii_lowercase

from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Heading
from tui_life.formats.limits import HEAD_BYTES
from tui_life.formats.lines import SPREADSHEET_ERROR
from tui_life.text import quoted

_COMMENT = re.compile(
    rf"""\s*+ (?!(?-x:{SPREADSHEET_ERROR})) (?:
        !
      | (?:\#|//|%) .*? ([^\W_]) (?!\1) [^\W_]  # these marks also draw cells, so two unlike letters must follow
      | \#[CND] \s*+ $                          # an empty comment of RLE
      | "\#RULE\b                               # a spreadsheet quotes a rule that has commas
      | [0-9hjklyubn]*+ @! \s*+ $               # a command of David Bell's editor
    )""",
    re.VERBOSE,
)
NUMBERS = re.compile(r"[\s\"(\[]*+(?!0[0-9])(?:[0-9]++[\WxX]*+){1,6}")
_RULED_LINE = r"\s*+[-=#~_*+/─━═┌┐└┘]++[\s,;]*+"
_BELOW_MARKDOWN_HEADER = r"\|(?:[ :]*+-++[ :]*+\|)++"
BORDER = re.compile(f"{_RULED_LINE}|{_BELOW_MARKDOWN_HEADER}")
_SIZE = re.compile(r"[1-9][0-9]*+(?:[\s,;]++[1-9][0-9]*+)?[\s,;]*+")
_UNDERLINE = re.compile(r"[-_~]++")
_COLUMN_NAME = re.compile(r'"?[^\W\d]')  # a title has a space after each of its commas
_BARE_NAME = re.compile(r'!\s*+(?!"|http|www\.|author:).{1,60}', re.IGNORECASE)
_COMMENT_MARKS = ("!", "#", "/", "%", '"#')
_MOST_NUMBER_LINES = 6


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line, 0, HEAD_BYTES))


def counts_up(labels: Sequence[str]) -> bool:
    """Whether these number some rows or columns, as "0, 1, 2", "V1, V2, V3" and "A, B, C" do."""
    labels = [label.strip(" \t\"':").lower() for label in labels[:26]]
    if len(labels) < 3:
        return False
    prefix = labels[0][:-1]
    first = labels[0][-1:]
    if first in ("0", "1"):
        return labels == [f"{prefix}{int(first) + index}" for index in range(len(labels))]
    return labels == list(ascii_lowercase[: len(labels)])


class Layout:
    """`rows` has each line's cells, or their number. A blank line or a comment has none, and any other line None."""

    def __init__(self, lines: list[str], rows: Sequence[str | int | None]) -> None:
        self.lines = lines
        self._rows = rows
        filled = [number for number, row in enumerate(rows) if row or row is None]
        groups = groupby(filled, lambda number: bool(rows[number]))
        stretches = [list(numbers) for are_cells, numbers in groups if are_cells] or [[]]
        while len(stretches) > 1 and self._is_heading(stretches[0]):
            del stretches[0]
        self.cells = stretches[0]
        """The lines of the first pattern, numbered from 0."""
        self.later = [numbers[0] for numbers in stretches[1:]]
        """The line at which each later pattern starts."""
        self.words = sum(_has_words(lines[number]) for number in filled if rows[number] is None)

    def is_words(self, number: int) -> bool:
        return number >= 0 and self._rows[number] is None and _has_words(self.lines[number])

    def _is_heading(self, numbers: list[int]) -> bool:
        """Whether these cells only underline a title, or are a size with more sizes below it."""
        lines = self.lines[numbers[0] : numbers[-1] + 2]
        is_size = len(numbers) == 1 or (len(numbers) == 2 and lines[0].isdigit())
        if is_size and all(map(_SIZE.fullmatch, lines)):
            return True
        return all(map(_UNDERLINE.fullmatch, lines[:-1]))

    def first_unexplained(self, could_be_cells: Callable[[str], bool]) -> int | None:
        """A line that could be cells with a slip in them is never explained as something else."""
        above = [number for number in range(self.cells[0]) if self._rows[number] or self._rows[number] is None]
        end = self.later[0] if self.later else len(self.lines)
        below = [number for number in range(self.cells[-1], end) if self._rows[number] is None]
        sizes = [number for number in above if NUMBERS.fullmatch(self.lines[number])]
        if len(sizes) > _MOST_NUMBER_LINES:
            return sizes[_MOST_NUMBER_LINES]
        for number in above + below:
            line = self.lines[number]
            if number < self.cells[0] and _numbers_columns(line):
                continue
            ends_the_cells = number in below[:1]
            is_size = NUMBERS.fullmatch(line) and not ends_the_cells
            is_explained = is_size or BORDER.fullmatch(line) or _has_words(line)
            if could_be_cells(line) or not is_explained:
                return number
        return None

    def refuse_named_columns(self, width: int) -> None:
        """A header that names each column shows a table of something else, or of whole boards that are flattened."""
        for number in range(self.cells[0]):
            line = self.lines[number].strip(",; \t")
            names = re.split("[,;\t ]" if line.lower().startswith("id ") else "[,;\t]", line)
            if self._rows[number] is not None or len(names) < max(2, width):
                continue
            is_header = names[0].strip('"').lower() == "id" or all(map(_COLUMN_NAME.match, names))
            numbers_a_board = _numbers_columns(line) and len(self.cells) > 1
            if is_header and not numbers_a_board:
                columns = f"{quoted(names[0])}, {quoted(names[1])}"
                if len(names) > 2:
                    columns += " and more"
                cause = f'is a table with the columns {columns}; that is neither a board nor a list of "x" and "y"'
                raise PatternError(cause, line=number + 1)

    def take_words(self, heading: Heading) -> None:
        """Every line that is not of the first pattern is a comment, up to the second pattern."""
        heading.more_patterns += len(self.later)
        words = []
        lengths = list(accumulate(map(len, self.lines), initial=0))
        for number, row in enumerate(self._rows[: self.later[0] if self.later else None]):
            if row and number >= self.cells[0]:
                continue
            if row or row is None or self.lines[number].lstrip().startswith(_COMMENT_MARKS):
                words.append((self.lines[number].strip(), lengths[number] + number))
        has_name = any(re.match(r"(?i)!\s*+name:", line) for line, _ in words)
        for line, offset in words:
            is_first = not (heading.comments or heading.name)
            if is_first and not has_name and _BARE_NAME.fullmatch(line):
                heading.add_labelled(f"Name:{line[1:]}")
            elif line.startswith("!"):
                heading.add_labelled(line[1:])
            else:
                heading.add_any(line, offset)


def _has_words(line: str) -> bool:
    """One letter over and over is rather a row of cells. A single one that stands apart is a word, as in an index."""
    letters = list(filter(str.isalnum, line[:200]))
    if not any(map(str.isalpha, letters)):
        return False
    return len(set(letters)) > 1 or letters == line.split()[:1]


def _numbers_columns(line: str) -> bool:
    """The first label may stand over the numbers of the rows, but an id belongs to a record."""
    labels = re.split(r"[\s,;|]+", line[:200].strip(" \t,;|"))[:20]
    return counts_up(labels) or (counts_up(labels[1:]) and labels[0].strip('"').lower() != "id")
