"""`tui-life identify` for many patterns: the files of a folder, the facts of each, and the table that ranks them."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from tui_life.cli.patterns import STANDARD
from tui_life.errors import UserError
from tui_life.formats import Pattern
from tui_life.text.tables import CsvTable

if TYPE_CHECKING:
    from tui_life.analysis import Identity
    from tui_life.engine import World

MAX_FOLDER_FILES = 10_000

_FACTS = ("kind", "name", "lifespan", "period", "dx", "dy", "speed", "direction")
_MEASURES = ("heat", "mod", "volatility", "lap", "apgcode")
_COLUMNS = (
    *("rank", "pattern", *_FACTS, "generation", "population", "min_population", "max_population", "width", "height"),
    *(*_MEASURES, "emits", "objects", "rule", "min_rule", "max_rule", "unknown_after", "title", "author", "error"),
    "notes",
)
_NOT_HANDED_IN = ("thumbs.db", "desktop.ini", "__macosx")


def files_in(text: str) -> list[str] | None:
    """None unless the text names a folder. Files of every kind are listed, so that nobody's work goes unmentioned."""
    from tui_life.library import find

    if not os.path.isdir(folder := os.path.expanduser(text)):  # noqa: PTH111, PTH112
        return None
    with suppress(UserError):
        if text.replace("-", "").isalnum() and find(text):  # a folder does not hide the pattern of its name
            return None
    files = list(islice(_walk(folder), MAX_FOLDER_FILES + 1))
    if len(files) > MAX_FOLDER_FILES:
        raise UserError(f"{text}: holds more than {MAX_FOLDER_FILES:,} files, which is the limit")
    if not files:
        raise UserError(f"{text}: is a folder with no files in it")
    return sorted(files, key=lambda file: (file.casefold(), file))


def _walk(folder: str) -> Iterator[str]:
    def wanted(name: str) -> bool:
        return not (name.startswith((".", "~$")) or name.lower() in _NOT_HANDED_IN or name.lower().endswith(".rule"))

    closed: list[OSError] = []
    for place, folders, names in os.walk(folder, onerror=closed.append):
        folders[:] = filter(wanted, folders)
        paths = (os.path.normpath(os.path.join(place, name)) for name in filter(wanted, names))  # noqa: PTH118
        files = (path for path in paths if os.path.isfile(path) and not _is_the_output(path))  # noqa: PTH113
        yield from (f".{os.sep}{file}" if file == STANDARD else file for file in files)
    yield from (error.filename for error in closed)  # opening one says what is wrong with it


def _is_the_output(path: str) -> bool:
    """As in `identify . --csv > ranks.csv`."""
    try:
        return os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))  # noqa: PTH116
    except OSError:
        return False


def facts_of(source: str, world: World, found: Identity) -> dict[str, Any]:
    """Those that are the same in a line of JSON and in a row of the table."""
    least, greatest = map(str, found.rules) if found.rules else (None, None)
    return (
        {"pattern": source, "rule": str(world.rule)}
        | {field: getattr(found, field) for field in (*_FACTS, *_MEASURES)}
        | {"min_rule": least, "max_rule": greatest}
        | {"unknown_after": found.generations if found.kind == "unknown" else None}
    )


class Ranking:
    """A row for each pattern. Those that end are ranked by how many generations that takes them."""

    def __init__(self) -> None:
        self._rows: list[dict[str, Any]] = []

    def add(self, source: str, pattern: Pattern, found: Identity) -> None:
        from tui_life.analysis.objects.species import in_words

        world, box = pattern.world, found.bounds
        row = facts_of(source, world, found)
        row |= {"title": pattern.name, "author": pattern.author, "notes": "; ".join(pattern.notes)}
        row |= {"generation": world.generation, "population": world.population}
        row |= {"width": box and box.width, "height": box and box.height}
        row |= {"emits": in_words(found.emits), "objects": in_words(found.objects)}
        row |= zip(("min_population", "max_population"), found.populations or (), strict=False)
        self._rows.append(row)

    def add_failure(self, source: str, kind: str, cause: str) -> None:
        self._rows.append({"pattern": source, "kind": kind, "error": cause})

    def print(self, *, by_rank: bool) -> None:
        # A file that was saved in mid-run gets no credit for the generations before it.
        lives = [row["lifespan"] - row["generation"] if row.get("lifespan") is not None else None for row in self._rows]
        ranks: dict[int | None, int] = {}
        for rank, life in enumerate(sorted((life for life in lives if life is not None), reverse=True), 1):
            ranks.setdefault(life, rank)
        rows = [row | {"rank": ranks.get(life)} for row, life in zip(self._rows, lives, strict=True)]
        if by_rank:
            rows.sort(key=lambda row: ("error" in row, row["rank"] or len(lives) + 1))
        table = CsvTable(sys.stdout, _COLUMNS)
        for row in rows:
            table.add(row)
