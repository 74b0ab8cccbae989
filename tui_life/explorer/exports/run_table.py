"""A run as a table with a row for each generation, which `run --csv` prints and the graph exports."""

import csv
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from fractions import Fraction
from io import StringIO
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.formats import WouldLose, write_atomically
from tui_life.formats.errors import blamed_on
from tui_life.formats.files.atomic import has_content
from tui_life.rules import Rule
from tui_life.text import counted, show_count
from tui_life.text.tables import CsvTable

if TYPE_CHECKING:
    from tui_life.analysis.budget import Runner

MAX_EXPORTED_ROWS = 100_000  # a longer run has evenly spaced generations
_OTHER_SIDE = "other_side_population"
_COLUMNS = "generation", "population", "x", "y", "width", "height", "rule"
_FURTHER_COLUMN = re.compile(rf"state_[0-9]+|{_OTHER_SIDE}")
_NUMBER_OR_NOTHING = re.compile(r"(?:-?[0-9]+)?")
_LONGEST_LINE = 2**16


def evenly_spaced(length: int, most: int) -> list[int]:
    """At most so many times from 0 to `length`, with both ends. Only the last gap may be shorter than the rest."""
    stride = max(1, ceil(Fraction(length, most - 1)))
    return [*range(0, length, stride), length]


def columns_under(rule: Rule) -> list[str]:
    states = [f"state_{state}" for state in range(1, rule.states)] if rule.states > 2 else []
    return [*_COLUMNS, *states]


def row_of(world: World) -> dict[str, object]:
    row: dict[str, object] = {"generation": world.generation, "population": world.population, "rule": str(world.rule)}
    row |= asdict(world.bounds) if world.bounds else {"width": 0, "height": 0}
    if world.rule.states > 2:
        counts = world.state_counts()
        row |= {f"state_{state}": counts.get(state, 0) for state in range(1, world.rule.states)}
    return row


def check_table_file(path: Path) -> None:
    """Raises `WouldLose` if the file holds anything but the table of a run, such as a column or a sum added to one."""
    with blamed_on(str(path)):
        if not has_content(path):
            return
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            lines = iter(lambda: file.readline(_LONGEST_LINE), "")
            if not _is_table_of_a_run(lines):
                raise WouldLose("something other than the table of a run")


def _is_table_of_a_run(lines: Iterator[str]) -> bool:
    rows = csv.reader(lines)
    try:
        header = next(rows, [])
        if tuple(name for name in header if not _FURTHER_COLUMN.fullmatch(name)) != _COLUMNS:
            return False
        rules = set()
        for row in rows:
            if len(row) != len(header):
                return False
            rules.add(row.pop(header.index("rule")))
            if len(rules) > 1 or not all(map(_NUMBER_OR_NOTHING.fullmatch, row)):
                return False
    except csv.Error:
        return False
    return True


@dataclass(frozen=True)
class TableExport:
    path: Path
    generations: int

    def __post_init__(self) -> None:
        if self.path.suffix.lower() != ".csv":
            raise UserError(f"{self.path.name}: the name of a table ends in .csv")

    @property
    def paths(self) -> list[Path]:
        return [self.path]

    def check_files(self) -> None:
        check_table_file(self.path)

    def write(self, start: World, runner: "Runner", other: World | None = None) -> str:
        """Make the file, and say what it holds. Raises `OutOfBudget`, and leaves no file, if it is stopped.

        `other` is the start of a twin's other side. Its population gets a column, which is empty until it begins.
        """
        columns = columns_under(start.rule)
        if other is not None:
            columns.insert(columns.index("population") + 1, _OTHER_SIDE)
        text = StringIO()
        table = CsvTable(text, columns)
        times = evenly_spaced(self.generations, MAX_EXPORTED_ROWS)
        world = start
        for done in times:
            world = runner.step(world, start.generation + done - world.generation)
            row = row_of(world)
            if other is not None and other.generation <= world.generation:
                other = runner.step(other, world.generation - other.generation)
                row[_OTHER_SIDE] = other.population
            table.add(row)
            if runner.budget.progress is not None:
                runner.budget.progress(done)
        with blamed_on(str(self.path)):
            write_atomically(self.path, text.getvalue().encode())
        first, last = show_count(start.generation), show_count(world.generation)
        return f"generations {first} to {last} in {counted(len(times), 'row')}"
