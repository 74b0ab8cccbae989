"""The ways in which people spell a row of cells. Each turns a line into one character a cell, with " " for a blank.

.O.     . O .     0,1,0     ;x;     [false, true, false],     "-X-",     |.#.|     2.3O
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tui_life.formats.errors import PatternError
from tui_life.formats.layout import counts_up
from tui_life.formats.limits import MAX_TABLE

NO_SYMBOL = "\ufffd"
"""Stands for a value that cannot be a cell, such as a word."""

_SEPARATORS = ("\t", ",", ";", "|", "][")
_AROUND_VALUE = " \t\"'\ufe0e\ufe0f"  # the last two only choose how an emoji looks
_WORDS = {
    **dict.fromkeys(("true", "alive", "live", "on", "yes"), "1"),
    **dict.fromkeys(("false", "dead", "off", "no"), "0"),
    **dict.fromkeys(("", "none", "null", "nan"), " "),
}
_NUMBERS = {0.0: "0", 1.0: "1", -1.0: "-", 255.0: "█"}
_IN_BRACKETS = re.compile(r"\s*+(?:\w[\w\[\] ]{0,60}+=\s*+)?(?:[\w.]++(?=\(\[))?[\[({][\[({\s]*+(.*)")
_ARRAY_TYPE = re.compile(r"(?<=\]), dtype=[\w.]++\)")  # NumPy prints it after the last row
_CLOSERS = "])},; \t"
_FRAMED = re.compile(r"\s*+([|\"'│])((?:(?!\1).)*+)\1[,;\s]*+")
_COUNTED_ROW = re.compile(r"(?:[.Oo*]++|(?:[2-9]|[1-9][0-9])[0-9]*+[.Oo*])*+")


class Spelling(NamedTuple):
    separator: str = ""
    """What stands between the cells, if anything does. A space stands for any run of spaces and tabs."""
    numbered: bool = False
    """Whether each row starts with its number."""
    counted: bool = False
    """Whether the rows are David Bell's, in which `2.3O` is `..OOO`."""

    def cells(self, line: str) -> str:
        if self.counted:  # the counts are dropped here, as they may be huge
            return re.sub("[0-9]", "", line.strip()) if _COUNTED_ROW.fullmatch(line.strip()) else NO_SYMBOL
        if self.separator:
            values = self.values(line)[1:] if self.numbered else self.values(line)
            symbols = {value: _symbol(value.strip(_AROUND_VALUE)) for value in set(values)}
            return "".join(map(symbols.__getitem__, values)).rstrip()
        row = _bare(line).rstrip(",; \t")
        if row.endswith("$") and row.count("$") == 1 and row != "$":  # it ends the row, as it does in RLE
            row = row[:-1]
        return row.replace("\ufe0f", "").replace("\ufe0e", "")

    def values(self, line: str) -> list[str]:
        if len(line) > MAX_TABLE:
            raise PatternError(f"has a row of more than {MAX_TABLE >> 20} MB, which is the limit for a table")
        return _bare(line).split(self.separator if self.separator in _SEPARATORS else None)


def spellings(lines: Sequence[str]) -> list[Spelling]:
    """The spellings that these lines may be in."""
    text = "\n".join(map(_bare, lines))
    separators = [separator for separator in _SEPARATORS if separator in text]
    if " " in text or re.search("(?i)true|live", text[:1000]):
        separators.append(" ")
    found = [Spelling(separator, _has_row_numbers(lines, separator)) for separator in separators]
    found.append(Spelling())
    if re.search(r"[0-9]\.*+[Oo*]", text) and not _ends_in_a_rectangle(lines):
        found.append(Spelling(counted=True))
    return found


def _ends_in_a_rectangle(lines: Sequence[str]) -> bool:
    """Digits in rows of one width and with no dots are symbols, as in "2O2O", and not counts."""
    if len(lines) < 3 or "." in lines[-1] + lines[-2]:
        return False
    return len(lines[-3]) == len(lines[-2]) == len(lines[-1]) > 3


def _has_row_numbers(lines: Sequence[str], separator: str) -> bool:
    rows = [Spelling(separator).values(line[:200]) for line in lines[:30]]
    firsts = [values[0] for values in rows if len(values) > 1]
    return any(counts_up(firsts[above:]) for above in range(4))


def _bare(line: str) -> str:
    """The row without the brackets, quotes or frame that a program has put around it."""
    if bracketed := _IN_BRACKETS.fullmatch(line):
        line = _ARRAY_TYPE.sub("", bracketed[1]).rstrip(_CLOSERS)
    elif line.rstrip(",; \t").endswith(("]", ")", "}")):
        line = line.rstrip(_CLOSERS)
    framed = _FRAMED.fullmatch(line)
    return framed[2] if framed else line


def _symbol(value: str) -> str:
    if len(value) == 1:
        return value
    with suppress(ValueError, KeyError):
        if not value.isdigit() or value == "255":  # "01" is two cells, not a number
            return _NUMBERS[float(value)]
    return _WORDS.get(value.lower(), NO_SYMBOL)
