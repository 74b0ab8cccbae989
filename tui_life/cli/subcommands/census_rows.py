"""How the objects of a census or a search are printed."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from tui_life.text.tables import CsvTable

if TYPE_CHECKING:
    from tui_life.analysis import Species


def fields_of(species: Species | None, count: int) -> dict[str, Any]:
    """With no species, those of what is still active."""
    return {
        "apgcode": species and species.apgcode,
        "name": species.name if species else "still active",
        "count": count,
        "kind": species.kind if species else "active",
        "period": species and species.period,
        "description": species and species.description,
    }


def print_records(records: Iterable[dict[str, Any]], last_column: str, *, as_csv: bool) -> None:
    """As lines of JSON, or as a table that starts with the two columns which make a bar chart."""
    table = CsvTable(sys.stdout, dict.fromkeys(["name", "count", *fields_of(None, 0), last_column])) if as_csv else None
    for record in records:
        if table:
            table.add(record | {"name": record["name"] or record["description"]})
        else:
            print(json.dumps(record))


def print_table(rows: Sequence[tuple[str, ...]], numbers: int) -> None:
    """The first `numbers` columns are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [f"{text:{'>' if place < numbers else '<'}{widths[place]}}" for place, text in enumerate(row)]
        print("  " + "  ".join(cells).rstrip())
