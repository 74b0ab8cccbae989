"""Reads RLE: a header, then runs of cells up to a `!`."""

import re
from functools import partial

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.lines import filled_lines, line_end, line_start
from tui_life.formats.rle import runs
from tui_life.formats.rle.header import HEADER, RleHeader, read_header
from tui_life.formats.rle.tags import LETTERS, PREFIXES, STATE_OF_TAG, TAGS, beyond
from tui_life.formats.viewer_script import box_on_grid, has_script, labels_from_corner
from tui_life.rules import Rule
from tui_life.text import quoted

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

Span = tuple[int, int]
"""The start and the end of a stretch of the text."""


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
    header = read_header(text, start, heading)
    if HEADER.match(text, line_start(text, start)):
        start = header.add_settings(text, start)
    spans, end = _data_spans(text, start, heading)
    if end is not None:
        _read_afterword(text, end + 1, heading)
    return partial(_build, text, spans, header, end is not None)


def _build(text: str, spans: list[Span], header: RleHeader, is_closed: bool, rule: Rule) -> World:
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
    return "".join(text[start:end] for start, end in spans).encode("ascii", "replace").translate(None, b" \t\n")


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
