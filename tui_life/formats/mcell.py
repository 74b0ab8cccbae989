"""MCell (.mcl): settings in lines such as `#RULE 23/3`, and the cells as runs in `#L` lines."""

import re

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
_AS_IN_RLE = bytes.maketrans(b"abcdefghij", PREFIXES.encode())
_FAULTY_TAG = re.compile(rb"[p-y](?![A-X])|y[P-X]")
_COLOURED = re.compile(rb"[p-yB-X]")
_ALL_LIVE = bytes.maketrans(LETTERS.encode(), b"A" * len(LETTERS))
_LONGEST_RULE = 10_000
# MCell's other games spell their rules in ways that could be mistaken for these.
_GAMES = ("life", "generations", "larger than life")
_ONLY_DISPLAY = ("MCELL", "MCLIFE", "SPEED", "CCOLORS", "COLORING", "PALETTE")


def scan(text: str, start: int, heading: Heading) -> Build:
    heading.format = FileFormat.MCELL
    check_line_count(text, MAX_LISTED, "MCell")
    settings: dict[str, tuple[str, int]] = {}
    cells, stray = bytearray(), None
    for offset, line in filled_lines(text):
        tagged = _LINE.fullmatch(line)
        tag, words = (tagged[1].upper(), tagged[2]) if tagged else ("D", line)
        if tag == "L":
            cells += words.encode("ascii", "replace")
            if not stray and (found := _STRAY.search(words)):
                stray = PatternError.at(text, offset, f"{quoted(found[0])} is no part of MCell's cells")
        elif tag in ("GAME", "GOLLY", "RULE", "BOARD", "WRAP"):
            heading.count_line(words)
            earlier, at = settings.get(tag, ("", offset))  # a long rule takes several lines
            if len(earlier) > _LONGEST_RULE and tag == "RULE":
                raise PatternError.at(text, offset, "its rule is longer than any of MCell's")
            settings[tag] = (earlier if tag == "RULE" else "") + words.strip(), at
        elif tag == "DIV":
            heading.left_out[:] = ["its diversities"]
        elif tag not in _ONLY_DISPLAY:
            heading.add_labelled(f" {words}" if tag in ("D", "N") else line)
    heading.rule = _rule(settings, text, start)
    runs_of_cells = bytes(cells).translate(_AS_IN_RLE, b" \t")

    def build(rule: Rule) -> World:
        data = runs_of_cells
        if stray:
            raise stray
        if _FAULTY_TAG.search(data):
            raise PatternError('has a letter from "a" to "j" that starts no state')
        if rule.states == 2 and _COLOURED.search(data):  # under two states, MCell colours the live cells by their age
            data = data.translate(_ALL_LIVE, PREFIXES.encode())
            heading.left_out.append("its colours")
        return placed(runs.decode(data, (0, 0), rule.on(None)), rule)

    return build


def _rule(settings: dict[str, tuple[str, int]], text: str, start: int) -> tuple[str, int]:
    """The rule as Golly would spell it, with the board as its grid."""
    game, offset = settings.get("GAME", ("Life", start))
    if "GOLLY" not in settings and game.lower() not in _GAMES:
        raise PatternError.at(
            text, offset, f'MCell\'s game {quoted(game)} is not known; a "#GOLLY" line can name a rule'
        )
    rule, offset = settings.get("GOLLY") or settings.get("RULE") or ("B3/S23", start)
    if "BOARD" in settings and ":" not in rule:
        size, at = settings["BOARD"]
        if not (board := _BOARD.fullmatch(size)):
            raise PatternError.at(text, at, f'{quoted(size)} is not the size of a board, such as "60x40"')
        rule += f":{'T' if settings.get('WRAP', ('0',))[0] == '1' else 'P'}{board[1]},{board[2]}"
    return rule, offset
