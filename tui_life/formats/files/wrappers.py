"""Takes a pattern out of what forums and Markdown put around it. Every line keeps its number."""

import re

from tui_life.formats.heading import Heading
from tui_life.formats.limits import MAX_POSTED
from tui_life.formats.lines import filled_lines
from tui_life.formats.rle.header import HEADER
from tui_life.text import counted

# Within a comment line, which starts with "#" or "!", these are only words. "#L" starts the cells of MCell.
_OPENING = re.compile(
    r"^[ \t]*+(?:`{3,}+[\w-]*+[ \t]*+$|`{3,}+|~{3,}+[\w-]*+[ \t]*+$|(?![#!]).*?\[code(?:=\w*+)?\])", re.I | re.M
)
_CLOSING = re.compile(r"^[ \t]*+~{3,}+[ \t]*+$|^(?![ \t]*+(?!#L )[#!].)(?P<kept>.*?)(?:\[/code\]|`{3,}+)", re.I | re.M)
_MARK = re.compile(r"\[/?code(?:=\w*+)?\]|(?:`{3,}+|^[ \t]*+~{3,}+)(?:[\w-]++(?=[ \t]*+$))?", re.I | re.M)
_ROW_WITH_TILDES = re.compile(r"^(?=.*~)~*+([^~\s!#]|#(?=~))(?:~|\1)*+$", re.M)
_ROW_WITH_ARROWS = re.compile(r"^(?=.{4})[> \t,;|]*+([^\s>!])(?:\1|[ \t,;|])*+>(?:\1|[> \t,;|])*+$", re.M)
_QUOTED_LINE = re.compile(r"^[ \t]*+>[> \t,;|]*+\S", re.M)
_SELECT_ALL = re.compile(r"^[ \t]*+Code:\s*+Select all", re.I | re.M)
_QUOTE_MARKS = re.compile(r"^[ \t]*+(?:> ?)++", re.M)
_INLINE = re.compile(r"\s*+`([^`]++)`\s*+")


def unwrap(text: str, heading: Heading) -> str:
    if len(text) > MAX_POSTED:
        return text
    if ">" in text and _QUOTED_LINE.search(text) and not _ROW_WITH_ARROWS.search(text):
        text = _QUOTE_MARKS.sub("", text)
    if ":" in text and re.search("Select all|SELECT ALL|Select All|select all", text):
        text = _SELECT_ALL.sub(lambda words: _blank(words[0]), text)
    if inline := _INLINE.fullmatch(text):
        return _blank(text[: inline.start(1)]) + inline[1]
    if (
        "`" in text
        or ("~~~" in text and not _ROW_WITH_TILDES.search(text))
        or ("[" in text and re.search(r"\[/?(?i:code)", text))
    ):
        return _first_block(text, heading)
    return text


def _first_block(text: str, heading: Heading) -> str:
    """What the first code block holds. A careless copy may have left off either of its ends."""
    above = below = ""
    opening = _OPENING.search(text)
    if opening and not HEADER.search(text, 0, opening.start()) and text[opening.end() :].strip():
        above = text[: opening.end()]
        text = _blank(above) + text[opening.end() :]
    if closing := _CLOSING.search(text):
        text, below = text[: closing.start()] + (closing["kept"] or ""), text[closing.end() :]
    # Split at the marks, what lies below is by turns prose and a block.
    parts = _MARK.split(below)
    bare_patterns = len(HEADER.findall("\n".join(parts[::2])))
    heading.more_patterns += bare_patterns + sum(bool(block.strip()) for block in parts[1::2])
    prose = "\n".join([_MARK.sub("", above), *parts[::2][: None if not bare_patterns else 0]])
    if lines := sum(1 for _ in filled_lines(prose)):
        heading.left_out.append(f"{counted(lines, 'line')} of other text")
    return text


def _blank(text: str) -> str:
    return "\n" * text.count("\n")
