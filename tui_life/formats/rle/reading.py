"""Reads RLE: a header, then runs of cells up to a `!`."""

import re
from functools import partial

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.lines import filled_lines, line_end, line_start
from tui_life.formats.rle import runs
from tui_life.formats.rle.header import HEADER, RleHeader, read_header
from tui_life.formats.rle.tags import LETTERS, PREFIXES, STATE_OF_TAG, beyond
from tui_life.formats.viewer.script import box_on_grid, labels_from_corner
from tui_life.formats.viewer.words import has_script
from tui_life.rules import Rule
from tui_life.text import quoted

_PLAIN = b"0123456789bo$"
_OLD_LIVE = re.compile(rb"[p-y](?![A-X])|z")  # old syntheses mark some live cells with other letters
_STRETCH = re.compile(rb".{1,1000000}[A-X]?")
_STATE = re.compile(r"(?:([p-y])\s*+)?([A-X])")
_UP_TO_A_STRAY = re.compile(r"[0-9bo$.A-Xp-z \t\n]*+(.)")
_DRAWN = re.compile(r"(?:\s*+[.Oo*]++[ \t]*+$){2}", re.MULTILINE)

# What gives away data that has no header.
_TWO_STATE_LINE = re.compile(r"[0-9bo$ \t]*+(?:!|$)")
_TWO_STATE_RUN = re.compile(r"[0-9$][bo]|[bo][0-9]*+[$!]")
_MANY_STATE_LINE = re.compile(r"[0-9bo$.A-Xp-z]++(?:!|$)")
_MANY_STATE_RUN = re.compile(r"[0-9.$][A-Fb]|[A-F][0-9.]|[0-9][G-Xo].*\$")
_SAMPLE = 200
_MOST_TITLES_ABOVE_DATA = 3


def is_data(line: str) -> bool:
    """Whether a line, with no header to vouch for it, holds runs of cells rather than words or a picture."""
    if two_states := _TWO_STATE_LINE.match(line):
        return bool(_TWO_STATE_RUN.search(two_states[0]))
    many_states = _MANY_STATE_LINE.match(line)
    if not many_states:
        return False
    # Capitals also spell words and "2.3O" is a picture, so it takes more to be sure.
    sample = many_states[0][:_SAMPLE]
    return bool(_MANY_STATE_RUN.search(sample)) and ("$" in sample or "!" in sample or len(sample) > _SAMPLE // 4)


def check_titles(text: str, start: int) -> None:
    """Refuses data with no header if what stands above it could be damaged data, or is a script or an article."""
    titles = [(offset, line) for offset, line in filled_lines(text, 0, start) if line[0] not in "#!"]
    for offset, line in titles:
        sample = line[:_SAMPLE]
        if len(titles) > _MOST_TITLES_ABOVE_DATA or 2 * sum(map(sample.count, "0123456789bo$.")) > len(sample):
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


def _build(text: str, spans: list[tuple[int, int]], header: RleHeader, closed: bool, rule: Rule) -> World:
    heading, start = header.heading, spans[0][0]
    data = "".join(text[a:b] for a, b in spans).encode("ascii", "replace").translate(None, b" \t\n")
    if not data and not closed:
        raise PatternError.at(text, start, "no cells follow the header")
    if not closed and b"$" not in data and header.size and header.size[1] > 1 and _DRAWN.match(text, start):
        raise PatternError.at(text, start, "an RLE header stands above a picture; remove it, or end rows with $")

    if others := data.translate(None, _PLAIN):
        if not (header.size or heading.rule) and rule.states == 2:
            rule = _guess_marked_rule(data, rule, heading)
        _check_tags(text, spans, data, rule)
        if others.translate(None, b"." + LETTERS.encode()):
            data = _without_old_letters(data)
    world = runs.decode(data, header.origin(rule), rule.on(None), header.generation)
    if has_script(heading.comments):
        heading.box = runs.written_box(data, header.origin(rule), world)
        if rule.grid:
            heading.box = box_on_grid(heading.box)
            heading.comments = list(labels_from_corner(tuple(heading.comments), heading.box))
    if not closed and header.size and (world.extent.height if world.extent else 0) < header.size[1]:
        heading.notes.append('the data has no closing "!" and fewer rows than its header says: it may be cut short')
    return world


def _without_old_letters(data: bytes) -> bytes:
    """A stretch at a time, since `sub` keeps a list of all that it replaces."""
    return b"".join(_OLD_LIVE.sub(b"o", stretch[0]) for stretch in _STRETCH.finditer(data))


def _data_spans(text: str, start: int, heading: Heading) -> tuple[list[tuple[int, int]], int | None]:
    """The stretches of data between `#` lines, and the offset of the closing `!` if there is one."""
    spans = []
    closing = text.find("!", start)
    while (comment := text.find("#", start, closing if closing >= 0 else None)) >= 0:
        spans.append((start, comment))
        start = line_end(text, comment)
        heading.add_tagged(text[comment:start].rstrip(), comment)
        if 0 <= closing < start:
            closing = text.find("!", start)
    return [*spans, (start, closing if closing >= 0 else len(text))], closing if closing >= 0 else None


def _guess_marked_rule(data: bytes, otherwise: Rule, heading: Heading) -> Rule:
    """Data of many states that names no rule is a forum snippet, and those are LifeHistory or LifeSuper."""
    is_super = b"pA" in data or any(letter in data for letter in LETTERS[6:].encode())
    if not is_super and not any(letter in data for letter in b"BCDEF"):
        return otherwise
    name = "LifeSuper" if is_super else "LifeHistory"
    heading.notes.append(f"it names no rule, so the states were read as {name}")
    return Rule.parse(name)


def _check_tags(text: str, spans: list[tuple[int, int]], data: bytes, rule: Rule) -> None:
    """Refuses characters that are no part of RLE, and states that the rule lacks."""
    unexpected = data.translate(None, _PLAIN + b".pqrstuvwxyz" + LETTERS[: rule.states - 1].encode())
    if not unexpected and not any(
        _too_high(prefix, rule).search(data) for prefix in PREFIXES.encode() if prefix in data
    ):
        return
    for start, end in spans:
        if stray := _UP_TO_A_STRAY.match(text, start, end):
            line = text[line_start(text, stray.start(1)) : line_end(text, stray.start(1))]
            raise PatternError.at(text, stray.start(1), f"{quoted(stray[1])} is no part of RLE, in {quoted(line)}")
    for start, end in spans:
        for tag in _STATE.finditer(text, start, end):
            state = len(LETTERS) * (PREFIXES.index(tag[1]) + 1 if tag[1] else 0) + STATE_OF_TAG[tag[2]]
            if state >= rule.states:
                raise PatternError.at(text, tag.start(), f"{quoted(tag[0])}: {beyond(state, rule)}")
    raise PatternError.at(text, spans[0][1], "a comment cuts a cell's state in two")


def _too_high(prefix: int, rule: Rule) -> re.Pattern[bytes]:
    """Matches the tags with this prefix that the rule has no state for. The data holds no `!`, so that matches none."""
    letters = (letter for letter in LETTERS if STATE_OF_TAG.get(chr(prefix) + letter, rule.states) >= rule.states)
    return re.compile(f"{prefix:c}[!{''.join(letters)}]".encode())


def _read_afterword(text: str, start: int, heading: Heading) -> None:
    """Whatever follows the `!` is comment, up to the next pattern."""
    for offset, line in filled_lines(text, start):
        if HEADER.match(line) or ("$" in line and line.endswith("!") and is_data(line)):
            heading.more_patterns += max(1, sum(1 for _ in HEADER.finditer(text, line_start(text, offset))))
            return
        heading.add_comment(re.sub(r"^#[CcD](?: |$)", "", line))
