"""Reads and writes a whole file of RLE. The data itself is left to `runs`.

    #CXRLE Pos=-1,-1 Gen=4          Golly's line for the position and the generation
    #N Glider                       the name, the author and comments
    x = 3, y = 3, rule = B3/S23     the header
    bo$2bo$3o!                      the data, up to a "!"

Any part but the data may be missing, as people copy RLE out of web pages.
"""

import re
from dataclasses import dataclass, replace
from functools import partial

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading, tagged_lines
from tui_life.formats.limits import MAX_WRITTEN
from tui_life.formats.lines import file_generation, file_number, filled_lines, line_end, line_start
from tui_life.formats.pattern import Pattern
from tui_life.formats.rle import runs
from tui_life.formats.rle.tags import LETTERS, PREFIXES, STATE_OF_TAG, TAGS, beyond
from tui_life.formats.viewer_script import box_on_grid, has_script, labels_from_corner, labels_from_middle, moved_script
from tui_life.geometry import Cell, Rect
from tui_life.rules import Rule
from tui_life.text import quoted

HEADER = re.compile(r"^[ \t]*+x[ \t]*+=[ \t]*+[-+]?[0-9]", re.IGNORECASE | re.MULTILINE)
_SIZES = re.compile(r"\s*+x\s*=\s*([-+]?[0-9]++)[\s,;]*+y\s*=\s*([-+]?[0-9]+)", re.IGNORECASE)
# A name, "=", and a value. The value ends at a space, or where ",name =" starts another, as a grid has a comma too.
_SETTING = re.compile(r"[\s,;]*+([a-z]++)[ \t]*+=[ \t]*+((?:(?![,;][a-z]++[ \t]*=)\S)*+)", re.IGNORECASE)
_SEPARATORS = re.compile(r"[ \t,;]*")
# What may follow a rule on its line without being more of it: nothing, a comment, another setting, or data.
_NOT_RULE = re.compile(
    r"[ \t,;]*+(?:$|#"
    r"|[a-z]++[ \t]*="  # another setting
    r"|[0-9]*+[bo.A-F][0-9bo.A-F \t]*+$"  # the start of the first row
    r"|[^$!\n]*+[$!])",  # a whole row
    re.IGNORECASE | re.MULTILINE,
)
_POSITION = re.compile(r"\bPos\s*=\s*([-+]?[0-9]+)\s*,\s*([-+]?[0-9]+)", re.IGNORECASE)
_GENERATION = re.compile(r"\bGen\s*=\s*([0-9][0-9,]*)", re.IGNORECASE)
_UNREAD_KEY = re.compile(r"\b(?:Pos|Gen)\s*=\s*\S*", re.IGNORECASE)
_CORNER = re.compile(r"#[PR]\s+([-+]?[0-9]+)[\s,]+([-+]?[0-9]+)")
_END_OF_HEADER = re.compile(r"[^#!].{0,80}?(?i:ule)\s*=\s*(\S+)")  # of one whose start was lost in copying

_PLAIN = b"0123456789bo$"
_OLD_LIVE = re.compile(rb"[p-y](?![A-X])|z")  # old syntheses mark some live cells with other letters
_STRETCH = re.compile(rb".{1,1000000}[A-X]?")  # it never parts a prefix from its letter
_STATE = re.compile(r"(?:([p-y])\s*+)?([A-X])")
_UP_TO_A_STRAY = re.compile(r"[0-9bo$.A-Xp-z \t\n]*+(.)")
_DRAWN = re.compile(r"(?:\s*+[.Oo*]++[ \t]*+$){2}", re.MULTILINE)  # two rows of a picture

# Data that has no header is known by a line of only its characters, in which some stand together as only runs do.
_TWO_STATE_LINE = re.compile(r"[0-9bo$ \t]*+(?:!|$)")
_TWO_STATE_RUN = re.compile(r"[0-9$][bo]|[bo][0-9]*+[$!]")
_MANY_STATE_LINE = re.compile(r"[0-9bo$.A-Xp-z]++(?:!|$)")
_MANY_STATE_RUN = re.compile(r"[0-9.$][A-Fb]|[A-F][0-9.]|[0-9][G-Xo].*\$")
_SAMPLE = 200  # characters of a line that are looked at
_LONGER_THAN_A_WORD = 50
_MOST_TITLES_ABOVE_DATA = 3

# As many whole items as fit in 70 columns, or else one item that is longer by itself.
_WRITTEN_LINE = re.compile(r".{0,69}[bo$!.A-X]|[0-9]+[p-y]?[bo$.A-X]")

Span = tuple[int, int]
"""The start and the end of a stretch of the text."""


@dataclass
class _Header:
    """What the lines before the data say."""

    heading: Heading
    size: tuple[int, int] | None = None
    position: Cell | None = None
    """From Golly's `#CXRLE` line."""
    corner: Cell | None = None
    """From an older `#P` or `#R` line, which does not count on a bounded grid."""
    generation: int = 0

    def add(self, text: str, offset: int, line: str) -> None:
        """Takes a line above the `x = ...` line."""
        if line[:6].upper() == "#CXRLE":
            self._add_golly_line(text, offset, line)
        elif corner := _CORNER.fullmatch(line):
            self.corner = _pair(corner, text, offset)
        elif rule := _END_OF_HEADER.fullmatch(line):
            self.heading.rule = rule[1], offset
        else:
            self.heading.add_tagged(line, offset)  # which counts the line itself
            return
        self.heading.count_line()

    def _add_golly_line(self, text: str, offset: int, line: str) -> None:
        if position := _POSITION.search(line):
            self.position = _pair(position, text, offset)
        if generation := _GENERATION.search(line):
            self.generation = file_generation(generation[1], text, offset)
        rest = _GENERATION.sub("", _POSITION.sub("", line))
        if unread := _UNREAD_KEY.search(rest):
            self.heading.left_out.append(f"the faulty setting {quoted(unread[0])}")

    def add_settings(self, text: str, offset: int) -> int:
        """Takes the `x = ...` line, and returns the offset of the data, which may be on the same line."""
        sizes = _SIZES.match(text, offset)
        if not sizes:
            raise PatternError.at(text, offset, 'the header should read like "x = 3, y = 3, rule = B3/S23"')
        self.size = _pair(sizes, text, offset)
        end = sizes.end()
        while setting := _SETTING.match(text, end):
            self.heading.count_line()
            end = setting.end()
            name, value = setting.groups()
            is_rule = name[0] in "rR" and value.strip(",;") != ""
            if is_rule:
                if "$" in value or "!" in value:  # "S234bo$" may be S23 and 4bo$, or S234 and bo$
                    raise PatternError.at(text, end, "the cells run into the rule; start a new line after the rule")
                if not _NOT_RULE.match(text, end):  # a name of several words
                    end = line_end(text, end)
                rule_start = setting.start(2)
                self.heading.rule = text[rule_start:end].strip(" \t,;"), rule_start
        separators = _SEPARATORS.match(text, end)
        return separators.end() if separators else end

    def origin(self, rule: Rule) -> Cell:
        """Where the first cell of the data goes. On a bounded grid Golly centres what fits."""
        grid = rule.grid
        if self.position:
            return self.position
        if not grid:
            return self.corner or (0, 0)
        width, height = self.size or (0, 0)
        if not (_fits(width, grid.width) and _fits(height, grid.height)):
            width, height = grid.width, grid.height
        return -(width // 2), -(height // 2)


def _fits(side: int, side_of_grid: int) -> bool:
    """A grid's side of 0 is endless."""
    return side > 0 and (side_of_grid == 0 or side <= side_of_grid)


def _pair(numbers: re.Match[str], text: str, offset: int) -> tuple[int, int]:
    return file_number(numbers[1], text, offset), file_number(numbers[2], text, offset)


def _read_header(text: str, start: int, heading: Heading) -> _Header:
    """Reads the lines before `start`, which is the offset of the header or of data that has none."""
    header = _Header(heading)
    for offset, line in filled_lines(text, 0, start):
        header.add(text, offset, line)
    return header


def is_data(line: str) -> bool:
    """Whether a line, with no header to vouch for it, holds runs of cells rather than words or a picture."""
    if two_states := _TWO_STATE_LINE.match(line):
        return bool(_TWO_STATE_RUN.search(two_states[0]))
    many_states = _MANY_STATE_LINE.match(line)
    if not many_states:
        return False
    # Capitals also spell words and "2.3O" is a picture, so it takes more to be sure.
    sample = many_states[0][:_SAMPLE]
    if not _MANY_STATE_RUN.search(sample):
        return False
    return "$" in sample or "!" in sample or len(sample) > _LONGER_THAN_A_WORD


def check_titles(text: str, start: int) -> None:
    """Refuses data with no header if what stands above it could be damaged data, or is a script or an article."""
    titles = [(offset, line) for offset, line in filled_lines(text, 0, start) if line[0] not in "#!"]
    for offset, line in titles:
        sample = line[:_SAMPLE]
        characters_of_data = sum(map(sample.count, "0123456789bo$."))
        is_mostly_data = characters_of_data > len(sample) / 2
        if is_mostly_data or len(titles) > _MOST_TITLES_ABOVE_DATA:
            raise PatternError.at(text, offset, f"{quoted(line)} is not the start of a pattern")


def scan(text: str, start: int, heading: Heading) -> Build:
    heading.format = FileFormat.RLE
    header = _read_header(text, start, heading)
    if HEADER.match(text, line_start(text, start)):
        start = header.add_settings(text, start)
    spans, end = _data_spans(text, start, heading)
    if end is not None:
        _read_afterword(text, end + 1, heading)
    return partial(_build, text, spans, header, end is not None)


def _build(text: str, spans: list[Span], header: _Header, is_closed: bool, rule: Rule) -> World:
    heading = header.heading
    data = _data_in(text, spans)
    header_rows = header.size[1] if header.size else 0
    if not is_closed:
        _check_unclosed(text, spans[0][0], data, header_rows)

    uncommon = data.translate(None, _PLAIN)  # nearly always nothing, which spares the checks below
    if uncommon:
        is_snippet = not header.size and not heading.rule
        if is_snippet and rule.states == 2:
            rule = _guess_marked_rule(data, rule, heading)
        _check_tags(text, spans, data, rule)
        has_small_letters = bool(uncommon.translate(None, b"." + LETTERS.encode()))
        if has_small_letters:
            data = _without_old_letters(data)

    origin = header.origin(rule)
    world = runs.decode(data, origin, rule.on(None), header.generation)
    if has_script(heading.comments):
        heading.box = runs.written_box(data, origin, world)
        if rule.grid:
            heading.box = box_on_grid(heading.box)
            heading.comments = list(labels_from_corner(tuple(heading.comments), heading.box))
    if not is_closed:
        rows = world.extent.height if world.extent else 0
        if rows < header_rows:
            heading.notes.append('the data has no closing "!" and fewer rows than its header says: it may be cut short')
    return world


def _data_in(text: str, spans: list[Span]) -> bytes:
    """The spans as one, without white space. Any character that is not ASCII becomes a "?"."""
    data = "".join(text[start:end] for start, end in spans).encode("ascii", "replace")
    return data.translate(None, b" \t\n")


def _check_unclosed(text: str, start: int, data: bytes, header_rows: int) -> None:
    """Data may lack its closing `!`. This refuses what lacks it because it is no data at all."""
    if not data:
        raise PatternError.at(text, start, "no cells follow the header")
    if header_rows > 1 and b"$" not in data and _DRAWN.match(text, start):
        raise PatternError.at(text, start, "an RLE header stands above a picture; remove it, or end rows with $")


def _without_old_letters(data: bytes) -> bytes:
    """A stretch at a time, since `sub` keeps a list of all that it replaces."""
    return b"".join(_OLD_LIVE.sub(b"o", stretch[0]) for stretch in _STRETCH.finditer(data))


def _data_spans(text: str, start: int, heading: Heading) -> tuple[list[Span], int | None]:
    """The stretches of data between `#` lines, and the offset of the closing `!` if there is one."""
    spans = []
    end = _end_of_data(text, start)
    while (comment := text.find("#", start, end)) >= 0:
        spans.append((start, comment))
        start = line_end(text, comment)
        heading.add_tagged(text[comment:start].rstrip(), comment)
        if end < start:  # that "!" was within the comment
            end = _end_of_data(text, start)
    spans.append((start, end))
    return spans, end if end < len(text) else None


def _end_of_data(text: str, start: int) -> int:
    closing = text.find("!", start)
    return closing if closing >= 0 else len(text)


def _guess_marked_rule(data: bytes, otherwise: Rule, heading: Heading) -> Rule:
    """Data of many states that names no rule is a forum snippet, and those are LifeHistory or LifeSuper."""
    if b"pA" in data or any(letter in data for letter in b"GHIJKLMNOPQRSTUVWX"):  # states 7 to 25
        name = "LifeSuper"
    elif any(letter in data for letter in b"BCDEF"):  # states 2 to 6
        name = "LifeHistory"
    else:
        return otherwise
    heading.notes.append(f"it names no rule, so the states were read as {name}")
    return Rule.parse(name)


def _check_tags(text: str, spans: list[Span], data: bytes, rule: Rule) -> None:
    """Refuses characters that are no part of RLE, and states that the rule lacks.

    A quick look at the data tells whether there is a fault. Only then is the text searched for its place.
    """
    if _has_only_known_tags(data, rule):
        return
    for start, end in spans:
        if stray := _UP_TO_A_STRAY.match(text, start, end):
            offset = stray.start(1)
            line = text[line_start(text, offset) : line_end(text, offset)]
            raise PatternError.at(text, offset, f"{quoted(stray[1])} is no part of RLE, in {quoted(line)}")
    for start, end in spans:
        for tag in _STATE.finditer(text, start, end):
            prefix, letter = tag.groups()
            state = STATE_OF_TAG[letter]
            if prefix:
                state += len(LETTERS) * (PREFIXES.index(prefix) + 1)
            if state >= rule.states:
                raise PatternError.at(text, tag.start(), f"{quoted(tag[0])}: {beyond(state, rule)}")
    raise PatternError.at(text, spans[0][1], "a comment cuts a cell's state in two")


def _has_only_known_tags(data: bytes, rule: Rule) -> bool:
    allowed = _PLAIN + b".pqrstuvwxyz" + LETTERS[: rule.states - 1].encode()
    if data.translate(None, allowed):
        return False
    used_prefixes = (prefix for prefix in PREFIXES if prefix.encode() in data)
    return not any(_too_high(prefix, rule).search(data) for prefix in used_prefixes)


def _too_high(prefix: str, rule: Rule) -> re.Pattern[bytes]:
    """Matches the tags with this prefix that the rule has no state for."""
    known = TAGS[: rule.states]
    letters = "".join(letter for letter in LETTERS if prefix + letter not in known)
    # The set may not be empty, so it also has a "!", which the data never holds.
    return re.compile(f"{prefix}[!{letters}]".encode())


def _read_afterword(text: str, start: int, heading: Heading) -> None:
    """Whatever follows the `!` is comment, up to the next pattern."""
    for offset, line in filled_lines(text, start):
        is_bare_pattern = "$" in line and line.endswith("!") and is_data(line)
        if is_bare_pattern or HEADER.match(line):
            headers = sum(1 for _ in HEADER.finditer(text, line_start(text, offset)))
            heading.more_patterns += max(1, headers)
            return
        heading.add_comment(re.sub(r"^#[CcD](?: |$)", "", line))


def write(pattern: Pattern) -> str:
    world = pattern.world
    runs.check_population(world, MAX_WRITTEN, "RLE")
    bounds = world.extent or Rect(0, 0, 1, 1)
    width, height = (bounds.width, bounds.height) if world.extent else (0, 0)
    if world.rule.grid and pattern.script_box:
        box = box_on_grid(bounds)
        comments = moved_script(pattern.comments, pattern.script_box, box)
        pattern = replace(pattern, comments=labels_from_middle(comments, box))
    golly_line = f"#CXRLE Pos={bounds.x},{bounds.y}"
    if world.generation:
        golly_line += f" Gen={world.generation}"
    data = runs.encode(world, (bounds.x, bounds.y)) + "!"
    lines = [
        golly_line,
        *tagged_lines(pattern),
        f"x = {width}, y = {height}, rule = {world.rule}",
        *_WRITTEN_LINE.findall(data),
    ]
    return "\n".join(lines) + "\n"
