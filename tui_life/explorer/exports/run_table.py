"""A run as a table with a row for each generation, which `run --csv` prints and the graph exports."""

from dataclasses import asdict, dataclass
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.formats import write_atomically
from tui_life.formats.errors import blamed_on
from tui_life.rules import Rule
from tui_life.text import counted, show_count
from tui_life.text.tables import CsvTable

if TYPE_CHECKING:
    from tui_life.analysis.budget import Runner

MAX_EXPORTED_ROWS = 100_000  # a longer run has evenly spaced generations
_OTHER_SIDE = "other_side_population"


def columns_under(rule: Rule) -> list[str]:
    states = [f"state_{state}" for state in range(1, rule.states)] if rule.states > 2 else []
    return ["generation", "population", "x", "y", "width", "height", "rule", *states]


def row_of(world: World) -> dict[str, object]:
    row: dict[str, object] = {"generation": world.generation, "population": world.population, "rule": str(world.rule)}
    row |= asdict(world.bounds) if world.bounds else {"width": 0, "height": 0}
    if world.rule.states > 2:
        counts = world.state_counts()
        row |= {f"state_{state}": counts.get(state, 0) for state in range(1, world.rule.states)}
    return row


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

    def write(self, start: World, runner: "Runner", other: World | None = None) -> str:
        """Make the file, and say what it holds. Raises `OutOfBudget`, and leaves no file, if it is stopped.

        `other` is the start of a twin's other side. Its population gets a column, which is empty until it begins.
        """
        stride = -(-self.generations // (MAX_EXPORTED_ROWS - 1)) or 1
        columns = columns_under(start.rule)
        if other is not None:
            columns.insert(columns.index("population") + 1, _OTHER_SIDE)
        table, world, rows = CsvTable(text := StringIO(), columns), start, 0
        for done in (*range(0, self.generations, stride), self.generations):
            world, rows = runner.step(world, start.generation + done - world.generation), rows + 1
            row = row_of(world)
            if other is not None and other.generation <= world.generation:
                other = runner.step(other, world.generation - other.generation)
                row[_OTHER_SIDE] = other.population
            table.add(row)
            if runner.budget.progress is not None:
                runner.budget.progress(done)
        with blamed_on(str(self.path)):
            write_atomically(self.path, text.getvalue().encode())
        return f"generations {show_count(start.generation)} to {show_count(world.generation)} in {counted(rows, 'row')}"
