"""MCell (.mcl): settings in lines such as `#RULE 23/3`, and the cells as runs in `#L` lines."""

import re
from typing import NamedTuple

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.limits import MAX_LISTED
from tui_life.formats.lines import check_line_count, filled_lines
from tui_life.formats.pattern import placed
from tui_life.formats.rle import runs
from tui_life.formats.rle.tags import LETTERS, PREFIXES
from tui_life.rules import Rule
from tui_life.text import quoted

SIGNATURE = re.compile(r"[ \t]*+#MC(?:ell|Life)\b", re.IGNORECASE)
_LINE = re.compile(r"#([A-Za-z]*+) ?(.*)")
_BOARD = re.compile(r"([0-9]{1,10}) *[xX] *([0-9]{1,10})")
_STRAY = re.compile(r"[^0-9.A-Xa-j$ \t]")
_AS_IN_RLE = bytes.maketrans(b"abcdefghij", PREFIXES.encode())  # the runs differ only in their prefixes
_FAULTY_TAG = re.compile(rb"[p-y](?![A-X])|y[P-X]")  # a prefix with no letter, or a state beyond 255
_COLOURED = re.compile(rb"[p-yB-X]")  # any state above 1
_ALL_LIVE = bytes.maketrans(LETTERS.encode(), b"A" * len(LETTERS))
_LONGEST_RULE = 10_000
# MCell's other games spell their rules in ways that could be mistaken for these.
_GAMES = ("life", "generations", "larger than life")
_ONLY_DISPLAY = ("MCELL", "MCLIFE", "SPEED", "CCOLORS", "COLORING", "PALETTE")
_ABOUT_THE_RULE = ("GAME", "GOLLY", "RULE", "BOARD", "WRAP")


class _Setting(NamedTuple):
    value: str
    offset: int


def scan(text: str, start: int, heading: Heading) -> Build:
    heading.format = FileFormat.MCELL
    check_line_count(text, MAX_LISTED, "MCell")
    settings: dict[str, _Setting] = {}
    cells = bytearray()
    fault = None  # it is raised only when the cells are wanted, so that the metadata can still be read
    for offset, line in filled_lines(text):
        tagged = _LINE.fullmatch(line)
        tag, value = (tagged[1].upper(), tagged[2]) if tagged else ("D", line)
        if tag == "L":
            cells += value.encode("ascii", "replace")
            stray = _STRAY.search(value)
            if stray and not fault:
                fault = PatternError.at(text, offset, f"{quoted(stray[0])} is no part of MCell's cells")
        elif tag in _ABOUT_THE_RULE:
            heading.count_line(value)
            _add_setting(settings, tag, _Setting(value.strip(), offset), text)
        elif tag == "DIV":
            heading.left_out[:] = ["its diversities"]
        elif tag in ("D", "N"):
            heading.add_labelled(f" {value}")
        elif tag not in _ONLY_DISPLAY:
            heading.add_labelled(line)
    heading.rule = _rule(settings, text, start)
    data = bytes(cells).translate(_AS_IN_RLE, b" \t")

    def build(rule: Rule) -> World:
        if fault:
            raise fault
        return _world(data, rule, heading)

    return build


def _world(data: bytes, rule: Rule, heading: Heading) -> World:
    if _FAULTY_TAG.search(data):
        raise PatternError('has a letter from "a" to "j" that starts no state')
    if rule.states == 2 and _COLOURED.search(data):  # under two states, MCell colours the live cells by their age
        data = data.translate(_ALL_LIVE, PREFIXES.encode())
        heading.left_out.append("its colours")
    return placed(runs.decode(data, (0, 0), rule.on(None)), rule)


def _add_setting(settings: dict[str, _Setting], tag: str, setting: _Setting, text: str) -> None:
    """A later line takes the place of an earlier one, except that a long rule goes on over several."""
    earlier = settings.get(tag)
    if earlier is None:
        settings[tag] = setting
    elif tag != "RULE":
        settings[tag] = _Setting(setting.value, earlier.offset)
    elif len(earlier.value) > _LONGEST_RULE:
        raise PatternError.at(text, setting.offset, "its rule is longer than any of MCell's")
    else:
        settings[tag] = _Setting(earlier.value + setting.value, earlier.offset)


def _rule(settings: dict[str, _Setting], text: str, start: int) -> tuple[str, int]:
    """The rule as Golly would spell it, with the board as its grid, and its offset."""
    game = settings.get("GAME")
    if game and game.value.lower() not in _GAMES and "GOLLY" not in settings:
        cause = f'MCell\'s game {quoted(game.value)} is not known; a "#GOLLY" line can name a rule'
        raise PatternError.at(text, game.offset, cause)
    rule = settings.get("GOLLY") or settings.get("RULE") or _Setting("B3/S23", start)
    board = settings.get("BOARD")
    if board is None or ":" in rule.value:
        return rule.value, rule.offset
    size = _BOARD.fullmatch(board.value)
    if not size:
        cause = f'{quoted(board.value)} is not the size of a board, such as "60x40"'
        raise PatternError.at(text, board.offset, cause)
    wraps = "WRAP" in settings and settings["WRAP"].value == "1"
    topology = "T" if wraps else "P"
    return f"{rule.value}:{topology}{size[1]},{size[2]}", rule.offset
