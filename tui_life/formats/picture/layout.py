"""Finds the picture in a text: which lines are its rows, and whether the others are words or rows with a slip."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from tui_life.formats.errors import PatternError
from tui_life.formats.limits import HEAD_BYTES
from tui_life.formats.lines import SPREADSHEET_ERROR
from tui_life.formats.picture import spellings
from tui_life.formats.picture.symbols import Symbols, alphabet, is_customary, is_dead, symbols_of
from tui_life.text import all_of, quoted

# "#" also draws cells, so it starts a comment only before a word. A spreadsheet quotes a rule that has commas.
# The last form is a command of David Bell's editor.
_COMMENT = re.compile(
    rf"\s*+(?!{SPREADSHEET_ERROR})(?:!|\"#RULE\b|#[CND]\s*+$|(?:#|//|%).*?([^\W_])(?!\1)[^\W_]|[0-9hjklyubn]*+@!\s*+$)"
)
_WORD = re.compile(r"([^\W_])(?!\1)[^\W_]|^\W*+[^\W_]\W*+$|[^\W_]\W++[^\W_]")
_NUMBER = r"[0-9]++(?:\.[0-9]++)?"
_SIZES = re.compile(rf"[\s\"(\[]*+(?!0[0-9]){_NUMBER}(?:[-\s,;|x×X/:\"]++{_NUMBER}){{0,5}}[\s,;\")\]]*+")
_BANNER = re.compile(r"\s*+[-=#~_*+/─━═┌┐└┘]++\s*+")
_SAMPLE_LINES = 300
_SAMPLE_CHARACTERS = 20 * HEAD_BYTES


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line, 0, HEAD_BYTES))


def may_be_row(line: str) -> bool:
    """Whether a line, seen alone, could be a row of cells."""
    return _best_spelling([line[:200]])[2] > 0


def _best_spelling(lines: list[str]) -> tuple[spellings.Spelling, Symbols, int]:
    """The spelling that makes rows of the most lines, with their symbols and their number."""

    def tried(spelling: spellings.Spelling) -> tuple[spellings.Spelling, Symbols, int]:
        blank_cells = spellings.has_blank_cells(spelling)
        rows = [symbols_of(spelling(line), blank_cells=blank_cells) for line in lines]
        symbols, count = alphabet(rows)
        return spelling, symbols, count + rows.count(frozenset())

    return max(map(tried, spellings.candidates(lines)), key=lambda result: result[2])


def _sizes_above(sample: list[str]) -> set[str]:
    """Lines of numbers above a picture that lacks their digits. They must not outvote the rows of a small one."""
    sizes = {line for line in sample[:5] if _SIZES.fullmatch(line) and not line.startswith("0")}
    if sizes and (len(sizes) == len(sample) or any("0" in line or "1" in line for line in set(sample) - sizes)):
        above: Iterator[str] = takewhile(lambda line: re.search(r"[2-9]|[^\W\d]", line[:200]), sample)
        sizes = sizes.intersection(above)
    if not sizes:
        return sizes
    _, symbols, _ = _best_spelling([line for line in sample if line not in sizes])
    return sizes if is_customary(symbols) and not all(map(is_dead, symbols)) else set()


def _sample(lines: Iterable[str]) -> Iterator[str]:
    """The first of the lines. They should all differ, since a picture may start with a great many empty rows."""
    size = 0
    for number, line in enumerate(lines):
        size += len(line)
        if number > _SAMPLE_LINES or (number > 2 and size > _SAMPLE_CHARACTERS):
            return
        yield line


class PictureLayout:
    """The lines of a text, read in the spelling and the symbols that make rows of the most of them."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        is_drawn = {line: not is_comment(line) for line in dict.fromkeys(lines)}  # most large pictures repeat rows
        self.comments = {number for number, line in enumerate(lines) if not is_drawn[line]}
        sample = list(_sample(line for line, drawn in is_drawn.items() if drawn and line.strip()))
        sizes = _sizes_above(sample)
        self.spelling, _, _ = _best_spelling([line for line in sample if line not in sizes])
        spelled = {line: self.spelling(line) if drawn else "" for line, drawn in is_drawn.items()}
        self.cells = list(map(spelled.__getitem__, lines))
        blank_cells = spellings.has_blank_cells(self.spelling)
        used = {row: symbols_of(row, blank_cells=blank_cells) for row in set(self.cells)}
        self.symbols, _ = alphabet(used[row] for line, row in zip(lines, self.cells, strict=True) if line not in sizes)
        self.rows = [number for number, row in enumerate(self.cells) if row.strip() and used[row] <= self.symbols]
        """The numbers of the lines that are drawn in the symbols, counted from 0."""
        self.words = [number for number, row in enumerate(self.cells) if not used[row] <= self.symbols]
        """Those that are neither rows, blank nor comments."""
        self.doubtful: list[int] = []
        """Those of `words` that look much like rows."""

    def pictures(self) -> list[list[int]]:
        """The stretches of rows between lines of words, without any empty ones before the first that has cells."""
        is_row = dict.fromkeys(self.rows, True) | dict.fromkeys(self.words, False)
        found = [list(numbers) for rows, numbers in groupby(sorted(is_row), is_row.__getitem__) if rows]
        start = next((index for index, rows in enumerate(found) if self._has_cells(rows)), 0)
        return [self._without_heading(rows) for rows in found[start:]]

    def _has_cells(self, rows: list[int]) -> bool:
        symbols: set[str] = set()
        for number in rows:
            symbols.update(self.cells[number].strip())
            if len(symbols) > 1 or not all(map(is_dead, symbols)):
                return True
        return False

    def _without_heading(self, rows: list[int]) -> list[int]:
        """A size such as "10" or a banner of "#" can be made of the symbols. It gives itself away by its width."""
        for count in range(min(3, len(rows) - 2), 0, -1):
            heading, body = rows[:count], [self.cells[number] for number in rows[count:]]
            in_full = len(set(map(len, body))) == 1 and any(is_dead(row[-1]) for row in body)
            if in_full and all(len(self.cells[n]) != len(body[0]) and self._may_head(n) for n in heading):
                self.doubtful += [number for number in heading if "#" not in self.lines[number]]
                return rows[count:]
        if len(rows) > 1 and set(self.lines[rows[0]].strip()) == {"#"} and rows[0] + 1 in self.comments:
            boxed = self.lines[rows[1]] == self.lines[rows[0]] and len(rows) > 2
            return rows[1 + boxed :]
        return rows

    def _may_head(self, number: int) -> bool:
        line = self.lines[number].strip()
        if set(line) == {"#"}:
            return any(self.lines[comment].lstrip().startswith("#") for comment in self.comments)
        return bool(_SIZES.fullmatch(line)) and not line.startswith("0")

    def check_words(self, picture: list[int]) -> None:
        """Refuses a line above the picture or just below it that could be a row, and would else be dropped."""
        width = len(self.cells[picture[0]])
        above = [number for number in self.words if number < picture[0]]
        for number in above:
            line = self.lines[number]
            if spellings.counts_up(re.split(r"[\s,;]+", line.strip(" \t,;")[:200])[:20]):
                continue
            if _SIZES.fullmatch(line):
                row = self.cells[number]
                if len(row) == width and " " not in row and any(map(str.isdigit, self.symbols)) and row.isdigit():
                    raise self.no_row(number)
                if self._resembles_rows(row):
                    self.doubtful.append(number)
            elif self._is_slip(number) or not (_WORD.search(line) or _BANNER.fullmatch(line)):
                raise self.no_row(number)
        banners = {self.lines[number].strip() for number in above}
        for number in self.words[len(above) : len(above) + 1]:
            line = self.lines[number].strip()
            is_words = _WORD.search(line) and any(map(str.isalpha, line[:200]))
            if self._is_slip(number) or not (is_words or line in banners or line[0] in "=+└"):
                raise self.no_row(number)

    def _is_slip(self, number: int) -> bool:
        return self._resembles_rows(self.cells[number]) or self._resembles_rows(self.lines[number])

    def _resembles_rows(self, line: str) -> bool:
        sample = re.sub(r"[\s,;\"']", "", line[:200])
        return 2 * sum(symbol in self.symbols for symbol in sample) >= len(sample) > 0

    def no_row(self, number: int) -> PatternError:
        drawn = sorted({symbol for row in self.rows[:_SAMPLE_LINES] for symbol in self.cells[row][:200]} - {" "})
        return PatternError(
            f"{quoted(self.lines[number])} is not a row of cells like the others, which are drawn with "
            + all_of([quoted(symbol) for symbol in drawn]),
            line=number + 1,
        )
