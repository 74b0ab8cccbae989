"""Lists of live cells as people and programs write them: `3 4`, `3,4` or `(3, 4)`, with or without a header."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import dropwhile, islice

from tui_life.engine import World
from tui_life.formats.errors import PatternError, too_many_cells
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.limits import HEAD_BYTES, MAX_LISTED
from tui_life.formats.lines import SPREADSHEET_ERROR, check_line_count, file_number, filled_lines
from tui_life.formats.pattern import centred
from tui_life.geometry import Cell
from tui_life.rules import Rule
from tui_life.text import quoted

X_NAMES = frozenset(("x", "col", "column", "c", "j"))
Y_NAMES = frozenset(("y", "row", "r", "i", "line"))
STATE_NAMES = frozenset(("alive", "live", "isalive", "state", "value", "status"))
_INDEX_NAMES = frozenset(("", "id", "index", "n", "no", "cell"))
_DEAD = frozenset(("0", "0.0", "false", "dead", "no", ""))
_LIVE = frozenset(("1", "1.0", "true", "alive", "live", "yes"))

_NUMBER = r"([-+−]?[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]{1,2})?+)?+)"
_BETWEEN = r"(?:\s*+[,;:|]\s*+|\s++)"
_PLAIN = re.compile(rf'[\s,;]*+"?{_NUMBER}"?{_BETWEEN}"?{_NUMBER}"?[\s,;]*+(?:(?:#|//).*)?')
_BRACKETED = re.compile(
    rf'[(\[{{<]\s*+(?:"?x"?\s*+[:=]\s*+)?{_NUMBER}{_BETWEEN}(?:"?y"?\s*+[:=]\s*+)?{_NUMBER}\s*+[)\]}}>]'
)
_AROUND_BRACKETED = re.compile(r'(?:\w++\s*+=)?[\s,;"()\[\]{}]*+(?:(?:#|//).*)?')
_JOINED = re.compile(rf"{_NUMBER},{_NUMBER}")
_SEVERAL_JOINED = re.compile(rf"(?:{_JOINED.pattern}(?:\s*+;\s*+|\s++|$))++")
_HALF_A_PAIR = re.compile(r'[^,;\t]*+[,;\t]"?[-−]?[0-9.]++"?[,;]*|"?[-−]?[0-9.]++"?[,;\t].*|[-+−0-9]++\.[0-9]++')
_FIELDS = re.compile(r"\s*[,;\t]\s*|\s+")
_SAMPLE = 200


def axis_name(name: str) -> str:
    """The name as `X_NAMES` and `Y_NAMES` would have it: "posX" and "x_coord" are "x"."""
    return re.sub(r"_?(?:pos(?:ition)?|coord(?:inate)?)_?", "", name.lower()) or name.lower()


@dataclass(frozen=True)
class _Columns:
    """What a header such as `row,col` or `id,x,y,alive` says."""

    names: list[str]
    x: int
    y: int
    separator: str
    """It is empty where spaces part the columns."""

    @classmethod
    def of(cls, line: str) -> "_Columns | None":
        fields = _FIELDS.split(line[:_SAMPLE].lstrip("#!/ ").rstrip(",; \t"))
        if len(fields) < 2:
            return None
        names = [axis_name(name.strip('"()')) for name in fields]
        xs, ys = ([index for index, name in enumerate(names) if name in kind] for kind in (X_NAMES, Y_NAMES))
        separator = next((mark for mark in ",;\t" if mark in line[:_SAMPLE]), "")
        return cls(names, xs[0], ys[0], separator) if len(xs) == len(ys) == 1 else None

    def pairs(self, line: str) -> list[tuple[str, str]] | None:
        """The pair in a line that has further columns, in the order of the line. None if it is no such line."""
        line = line[:HEAD_BYTES]
        parts = (
            next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
            if self.separator
            else line.split()
        )
        fields = [part.strip(' "').lower() for part in parts]
        fields = [""] * (self.names[0] == "" and len(fields) < len(self.names)) + fields
        # More values than names may be thousands that were written apart, unless the last column can hold words.
        has_more = any(fields[len(self.names) :]) and (self.separator or len(self.names) - 1 in (self.x, self.y))
        if has_more or len(fields) < len(self.names):
            return None
        pair = _PLAIN.fullmatch(f"{fields[min(self.x, self.y)]},{fields[max(self.x, self.y)]}")
        states = {field for name, field in zip(self.names, fields, strict=False) if name in STATE_NAMES}
        if not pair or not states <= _DEAD | _LIVE:
            return None
        return [] if states & _DEAD else [(pair[1], pair[2])]


def _pairs(line: str, columns: _Columns | None = None) -> list[tuple[str, str]] | None:
    """The pairs that make up a line, if nothing else does."""
    if plain := _PLAIN.fullmatch(line):
        return [(plain[1], plain[2])]
    brackets = sum(map(line.count, "([{<"))
    if brackets > MAX_LISTED + 2:
        raise too_many_cells(MAX_LISTED)
    if brackets and (found := _BRACKETED.findall(line)) and _AROUND_BRACKETED.fullmatch(_BRACKETED.sub("", line)):
        return found
    if line.count(",") <= MAX_LISTED and _SEVERAL_JOINED.fullmatch(line):
        return _JOINED.findall(line)
    return columns.pairs(line) if columns else None


def _is_comment(line: str) -> bool:
    return line[0] in "#!/" and not re.match(SPREADSHEET_ERROR, line)


def has_pairs(line: str) -> bool:
    return _pairs(line) is not None


def is_live(state: str) -> bool:
    """What a column or a field beside the coordinates says of the cell."""
    if state.lower() not in _DEAD | _LIVE:
        raise PatternError(f"{quoted(state)} is neither live nor dead")
    return state.lower() in _LIVE


def _read_lines(text: str) -> Iterator[tuple[int, str, list[tuple[str, str]] | None, _Columns | None]]:
    """Each line with its offset, its pairs, and the header that it stands under."""
    columns, started = None, False
    for offset, line in filled_lines(text):
        if line.strip(",;()[]{} \t"):
            pairs = None if _is_comment(line) else _pairs(line, columns)
            started = started or pairs is not None
            columns = columns if started else _Columns.of(line) or columns
            yield offset, line, pairs, columns


def is_list(text: str) -> bool:
    """Whether most lines from the first pair on are pairs, and they are not rather a picture two cells wide."""
    lines = (line for line in _read_lines(text) if not _is_comment(line[1]))
    sample = list(islice(dropwhile(lambda line: line[2] is None, islice(lines, _SAMPLE)), _SAMPLE))
    listed = [pairs for _, _, pairs, _ in sample if pairs is not None]
    if 2 * len(listed) <= len(sample):
        return False
    if sample[0][3]:
        return True
    pairs = [pair for pairs in listed for pair in pairs]
    if any(re.match("0[0-9]", number) for pair in pairs[:3] for number in pair):
        return False
    if len(listed) < len(sample) and all(set(line) <= set("01,; \t") for _, line, _, _ in sample):
        return False  # rows of a spreadsheet, some of which happen to have two live cells
    return not is_narrow_picture(pairs, text.count("\n", 0, sample[0][0]) + 1)


def is_narrow_picture(pairs: Sequence[Sequence[object]], line: int | None = None) -> bool:
    """Whether pairs of only 0 and 1 are rows. A list names no cell twice, and so small a picture has no empty row."""
    rows = ["".join(re.sub(r"\.0*(?:e\+0+)?$", "", str(number)) for number in pair) for pair in pairs[:_SAMPLE]]
    if set(rows[1:]) - {"00", "01", "10", "11"}:
        return False
    if len(set(rows)) < len(rows):
        return True
    if len(rows) == 1 or "00" in rows or set(rows[0]) - {"0", "1"} or set(rows) == {"01", "10"}:
        return False
    raise PatternError(
        'could be a picture two cells wide, or a list of coordinates; draw dead cells with ".", or put "x,y" above it',
        line=line,
    )


def scan(text: str, _: int, heading: Heading) -> Build:
    heading.format = FileFormat.COORDINATES
    check_line_count(text, MAX_LISTED, "a list of cells")
    cells: list[Cell] = []
    first_lines: list[tuple[int, str]] = []
    columns = words_below = None
    has_sizes = False
    for offset, line, pairs, columns in _read_lines(text):
        if pairs is not None:
            if words_below:
                raise _no_pair(text, *words_below)
            cells += [(_number(first, text, offset), _number(second, text, offset)) for first, second in pairs]
            if len(cells) > MAX_LISTED:
                raise too_many_cells(MAX_LISTED)
            if len(first_lines) < 2:
                first_lines.append((offset, line))
        elif _is_comment(line):
            heading.add_any(line, offset)
        elif line.isdigit() and len(cells) <= 1 and not columns:  # courses start with sizes and the number of cells
            _take_size(cells, first_lines, heading)
            heading.add_comment(line)
            has_sizes = True
        elif _HALF_A_PAIR.fullmatch(line[:_SAMPLE]) or (cells and not any(map(str.isalpha, line[:_SAMPLE]))):
            raise _no_pair(text, offset, line)
        elif not _Columns.of(line):
            heading.add_any(line, offset)
            words_below = words_below or ((offset, line) if cells else None)

    if columns is None:
        if not has_sizes and _starts_with_size(cells, first_lines, text):
            _take_size(cells, first_lines, heading)
        heading.notes.append('each pair was read as x, y; a first line "row,column" gives the other order')
    else:
        cells = [(x, y) for y, x in cells] if columns.y < columns.x else cells
        if not has_pairs(first_lines[0][1]):
            known = X_NAMES | Y_NAMES | STATE_NAMES | _INDEX_NAMES
            heading.left_out += [f"the column {quoted(name)}" for name in columns.names if name not in known]
    return lambda rule: on_grid(World(cells, rule.on(None)), rule)


def on_grid(world: World, rule: Rule) -> World:
    """Lists count from a corner of the board, and grids from their middle, so cells that miss the grid are centred."""
    bounds = world.extent
    return centred(world) if rule.grid and bounds and rule.grid.clip(bounds) != bounds else world


def _number(digits: str, text: str, offset: int) -> int:
    digits = digits.replace("−", "-")
    if "." in digits:  # as NumPy and spreadsheets write whole numbers
        if (number := Decimal(digits)) != number.to_integral_value():
            raise PatternError.at(text, offset, f"{quoted(digits)} is not a whole number")
        digits = f"{number:f}".partition(".")[0]
    return file_number(digits, text, offset)


def _no_pair(text: str, offset: int, line: str) -> PatternError:
    return PatternError.at(text, offset, f'{quoted(line)} is not a pair of whole numbers such as "3, 4"')


def _take_size(cells: list[Cell], first_lines: list[tuple[int, str]], heading: Heading) -> None:
    if cells:
        del cells[0]
        _, line = first_lines.pop(0)
        heading.add_comment(line)
        heading.notes.append(f"{quoted(line)} was taken for the size of the board, not for a cell")


def _starts_with_size(cells: list[Cell], first_lines: list[tuple[int, str]], text: str) -> bool:
    """A size is larger than every coordinate. A cell that is so far from the others would only die at once."""
    if len(first_lines) < 2 or len(_pairs(first_lines[0][1]) or ()) != 1:
        return False
    (width, height), others = cells[0], cells[1:]
    right, bottom = max(x for x, _ in others), max(y for _, y in others)
    holds = (width >= right and height >= bottom) or (height >= right and width >= bottom)
    if not holds or min(map(min, others)) < 0:
        return False
    (offset, line), (_, second) = first_lines
    if _PLAIN.fullmatch(line) and (not _PLAIN.fullmatch(second) or ("," in line) != ("," in second)):
        return True
    if len(others) < 3 or not _PLAIN.fullmatch(line):
        return False
    if all(max(abs(x - width), abs(y - height)) > 2 for x, y in others):
        return True
    if width > right and height > bottom:
        cause = f'{quoted(line)} could be the size of the board, or a cell; remove it, or put "x,y" above it'
        raise PatternError.at(text, offset, cause)
    return False
