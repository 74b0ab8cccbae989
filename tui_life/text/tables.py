"""Tables for spreadsheets, as CSV with a header row."""

import csv
import re
from collections.abc import Iterable, Mapping
from typing import TextIO

from tui_life.text.harmless import printable

# Where a spreadsheet would see a formula begin. In many countries it also splits the line at each semicolon.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


class CsvTable:
    """Writes its header at once. A row's missing values are left empty, and those without a column are left out."""

    def __init__(self, file: TextIO, columns: Iterable[str]) -> None:
        self._file = file
        self._writer = csv.DictWriter(file, list(columns), extrasaction="ignore", lineterminator="\n")
        self._writer.writeheader()

    def add(self, row: Mapping[str, object]) -> None:
        self._writer.writerow({name: _not_a_formula(value) for name, value in row.items()})
        self._file.flush()


def _not_a_formula(value: object) -> object:
    """An apostrophe is how spreadsheets mark text. Numbers need none, so a negative one stays a number."""
    if isinstance(value, str):
        return _FORMULA.sub("'", printable(value))
    return value
