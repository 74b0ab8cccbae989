"""Writes plaintext (.cells), bare rows, and tables of 0 and 1."""

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import labelled_lines
from tui_life.formats.limits import MAX_ROWS, MAX_WRITTEN
from tui_life.formats.pattern import Pattern
from tui_life.formats.rle import runs
from tui_life.formats.rle.tags import TAGS
from tui_life.geometry import Rect
from tui_life.rules import LIFE, Rule

MAX_COLUMNS = 16_384  # of a table; a spreadsheet would cut a wider one short
_NARROWEST_TABLE = 3  # two columns could be a list of coordinates


def write(pattern: Pattern) -> str:
    comments = labelled_lines(pattern)
    if not pattern.name:
        # Golly needs the first line to start with "!", and a first comment without a label would be read as the name.
        comments.insert(0, "Name:")
    lines = []
    for comment in comments:
        mark = "! " if comment.startswith(" ") else "!"  # reading takes one space away
        lines.append(f"{mark}{comment}\n")
    return "".join(lines) + _draw(pattern.world, pattern.world.bounds, "O")


def write_rows(pattern: Pattern) -> str:
    """Only rows of `.` and `*`, or of the letters for states. A grid is drawn whole, so things are seen to move."""
    world = pattern.world
    area = world.extent or Rect(0, 0, 1, 1)
    if world.rule.grid:
        whole = world.rule.grid.stretch(area)
        if _fits(whole):
            area = whole
    return _draw(world, area, "*")


def suits_a_table(rule: Rule) -> bool:
    """A table has two states and no generation, and only a whole grid shows where on it the cells are."""
    grid = rule.grid
    grid_suits = grid is None or (grid.bounds is not None and grid.width >= _NARROWEST_TABLE)
    return rule.states == 2 and not rule.strobes and not rule.file_text and grid_suits


def write_table(pattern: Pattern) -> str:
    """The whole grid, or else the cells within a dead border. Any rule but Life is named in a row above them."""
    world = pattern.world
    rule = world.rule
    grid_area = rule.grid.bounds if rule.grid else None
    cells_area = world.extent or Rect(0, 0, 1, 1)
    area = grid_area or cells_area.grown(1)
    if area.width > MAX_COLUMNS:
        raise PatternError(f"is too wide for CSV, which takes {MAX_COLUMNS:,} columns; save as RLE (.rle)")
    lines = []
    if rule != LIFE:
        title = f"#RULE {rule}"
        lines.append(f'"{title}"\n' if "," in title else f"{title}\n")
    rows = _draw(world, area, "1").replace(".", "0").splitlines()
    lines += [",".join(row) + "\n" for row in rows]
    return "".join(lines)


def _fits(area: Rect) -> bool:
    return area.area <= MAX_WRITTEN and area.height <= MAX_ROWS


def _draw(world: World, area: Rect | None, live: str) -> str:
    area = area or Rect(0, 0, 1, 1)
    if not _fits(area):
        raise PatternError(
            f"is too large for a picture, which takes {MAX_WRITTEN:,} cells, live or dead, in {MAX_ROWS:,} rows; "
            "save as RLE (.rle) or macrocell (.mc)"
        )
    tags = (".", live) if world.rule.states == 2 else TAGS[: world.rule.states]
    size = 1 if len(tags[-1]) == 1 else 3  # tags of two letters stand in columns
    cells = [tag.rjust(size).encode() for tag in tags]
    empty_row = cells[0] * area.width + b"\n"
    canvas = bytearray(empty_row) * area.height
    for piece, _ in runs.in_reading_order(world):
        for (x, y), state in piece.states().items():
            start = (y - area.y) * len(empty_row) + size * (x - area.x)
            canvas[start : start + size] = cells[state]
    return canvas.decode()
