"""apgcodes, Catagolue's names for objects: `xq4_153` is the glider.

The body draws the object in strips five rows high, joined by `z`. Each column of a strip is a digit in base 32 with
the top row lowest, and `w`, `x` and `y` shorten runs of blank columns. Under a rule with more states
there is a body for each bit of a cell's value, lowest first, and `_` joins them.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.limits import MAX_LISTED
from tui_life.formats.lines import filled_lines
from tui_life.formats.pattern import centred, placed
from tui_life.geometry import Cell
from tui_life.rules import Rule
from tui_life.text import counted, quoted

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5  # rows
_SHORT_GAPS = ("", "0", "w", "x")  # for 0 to 3 blank columns; from 4 on, it is "y" and a digit in base 36
_LONGEST_GAP = 39  # "yz"
_LARGEST_CHECKED = 100  # period, width or height
_CODE = re.compile(
    r"x(?P<kind>[spq])(?P<number>[0-9]{1,30})_(?P<body>[0-9a-z]++(?:_[0-9a-z]++){0,9})", re.IGNORECASE | re.ASCII
)
_WITHOUT_CELLS = re.compile(r"(?:yl[0-9]+|ov|zz)_\w+", re.ASCII)
_ADDRESS = re.compile(
    r"<?(?:https?://)?[\w.-]{0,99}catagolue[\w.-]*+/(?P<path>[^\s?#>]*+)\S*+", re.IGNORECASE | re.ASCII
)
_OBJECT_PAGE = re.compile(r"(?:object|samples|textsamples)/(?P<code>\w++)(?:/(?P<rule>[^/]++))?.*", re.ASCII)
_WITH_RULE = re.compile(rf"(?P<code>{_CODE.pattern})/(?P<rule>\S++)", re.IGNORECASE | re.ASCII)
_FIRST_WORD = re.compile(r'"?(\w++)(?:["\s,;:]|$)', re.ASCII)
_TOKEN = re.compile(r"y.?|.")


def is_code(text: str) -> bool:
    """Whether the text has the form of an apgcode, be it one that holds no cells."""
    return bool(_CODE.fullmatch(text) or _WITHOUT_CELLS.fullmatch(text))


def is_address(text: str) -> bool:
    """Whether the text is the address of one of Catagolue's pages, or only its end, such as `xp2_7/b3s23`."""
    return bool(_ADDRESS.fullmatch(text) or _WITH_RULE.fullmatch(text))


def is_listed(line: str) -> bool:
    """Whether a line is an address, or starts with an apgcode as each line of a census does."""
    if is_address(line):
        return True
    first_word = _FIRST_WORD.match(line)
    return first_word is not None and is_code(first_word[1])


def decode(code: str) -> set[Cell]:
    """The cells of a whole code such as `xs4_33`, with their top left at (0, 0)."""
    return set(_values(code))


def _values(code: str) -> dict[Cell, int]:
    parts = _CODE.fullmatch(code)
    if not parts:
        cause = "is a kind of apgcode that holds no cells" if is_code(code) else "is not an apgcode such as xq4_153"
        raise PatternError(f"{quoted(code)} {cause}")
    if len(code) * _STRIP > MAX_LISTED:
        raise PatternError(f"an apgcode may have at most {MAX_LISTED // _STRIP:,} characters")
    values: defaultdict[Cell, int] = defaultdict(int)
    bodies = parts["body"].lower().split("_")
    for bit, body in enumerate(bodies):
        for cell in _drawn_by(body, code):
            values[cell] |= 1 << bit
    number_is_population = parts["kind"].lower() == "s" and len(bodies) == 1
    if number_is_population and int(parts["number"]) != len(values):
        raise PatternError(f"{quoted(code)} should have {parts['number']} cells but draws {len(values)}")
    return values


def _drawn_by(body: str, code: str) -> Iterator[Cell]:
    x = top = 0
    for token in _TOKEN.findall(body):
        if token == "y":
            raise PatternError(f'{quoted(code)} is cut short: a count must follow its last "y"')
        if token == "z":
            x = 0
            top += _STRIP
        elif token in _SHORT_GAPS:
            x += _SHORT_GAPS.index(token)
        elif token[0] == "y":
            x += len(_SHORT_GAPS) + int(token[1], 36)
        else:
            column = int(token, 32)
            yield from ((x, top + row) for row in range(_STRIP) if column >> row & 1)
            x += 1


def _states(code: str, rule: Rule) -> dict[Cell, int]:
    """A cell's value is its state, but Catagolue gives a fading cell four times the steps it has left, less two."""
    values = _values(code)
    if rule.states == 2 and max(values.values(), default=0) > 1:
        raise PatternError(f"{quoted(code)} has more than two states; add its rule after a slash, as in xq1_03_3/g3b2s")
    if not rule.family.ages:
        return values
    state_of_value = {1: 1}
    for state in range(2, rule.states):
        steps_left = rule.states - state
        state_of_value[4 * steps_left - 2] = state
    if any(value not in state_of_value for value in values.values()):
        raise PatternError(f"{quoted(code)} has cells in states that {rule.family} lacks")
    return {cell: state_of_value[value] for cell, value in values.items()}


def scan(text: str, start: int, heading: Heading) -> Build:
    """Reads the first of a list of codes or addresses. An address holds all that is needed, so nothing is fetched."""
    heading.format = FileFormat.APGCODE
    for offset, line in filled_lines(text, 0, start):
        heading.add_any(line, offset)
    lines = filled_lines(text, start)
    offset, line = next(lines)
    code = _code_in(line, offset, text, heading)
    heading.name = heading.name or code.lower()

    more_codes = 0
    for offset, line in lines:
        if is_listed(line):
            more_codes += 1
        elif more_codes == 0:  # further down, it would be about another code
            heading.add_any(line, offset)
    if more_codes:
        heading.left_out.append(counted(more_codes, "more apgcode"))

    def build(rule: Rule) -> World:
        world = World(_states(code, rule), rule.on(None))
        if heading.assumes_life and not _does_as_coded(world, code):
            heading.notes.append(f"under {rule} it does not do what its code says; add its rule, as in CODE/b36s23")
        return placed(world, rule)

    return build


def _code_in(line: str, offset: int, text: str, heading: Heading) -> str:
    """The code of a line for which `is_listed` holds. A rule or a comment beside it goes into the heading."""
    if address := _ADDRESS.fullmatch(line):
        page = _OBJECT_PAGE.fullmatch(address["path"])
        if not page:
            raise PatternError.at(text, offset, "of Catagolue's addresses only an object's holds cells")
        if page["rule"]:
            heading.rule = page["rule"], offset
        return page["code"]
    if with_rule := _WITH_RULE.fullmatch(line):
        heading.rule = with_rule["rule"], offset
        return with_rule["code"]
    code = re.split(r"\W", line.lstrip('"'), maxsplit=1)[0]
    comment = line.partition(code)[2].strip('" \t,;:')
    if comment:
        heading.add_comment(comment)
    return code


def _does_as_coded(world: World, code: str) -> bool:
    """Whether the shape comes back after the code's period. One that would take long to run is taken on trust."""
    parts = _CODE.fullmatch(code)
    period = int(parts["number"]) if parts and parts["kind"].lower() != "s" else 1
    area = world.extent
    if area is None or max(period, area.width, area.height) > _LARGEST_CHECKED:
        return True
    return centred(world.step(period)) == centred(world)


def encode(cells: Iterable[Cell]) -> str:
    """The body for the cells just as they are turned."""
    cells = list(cells)
    if not cells:
        return "0"
    xs, ys = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    columns: defaultdict[tuple[int, int], int] = defaultdict(int)  # the bits of each, by its strip and its x
    for x, y in cells:
        strip, row = divmod(y - top, _STRIP)
        columns[strip, x - left] |= 1 << row
    body = []
    last_strip = next_x = 0
    for (strip, x), bits in sorted(columns.items()):
        if strip != last_strip:
            body.append("z" * (strip - last_strip))
            last_strip = strip
            next_x = 0
        if x > next_x:
            body.append(_gap(x - next_x))
        body.append(_DIGITS[bits])
        next_x = x + 1
    return "".join(body)


def _gap(columns: int) -> str:
    longest_gaps, rest = divmod(columns, _LONGEST_GAP)
    start = "yz" * longest_gaps
    if rest < len(_SHORT_GAPS):
        return start + _SHORT_GAPS[rest]
    return start + "y" + _DIGITS[rest - len(_SHORT_GAPS)]
