"""Takes a pattern out of what forums and Markdown put around it. Every line keeps its number."""

import re

from tui_life.formats.heading import Heading
from tui_life.formats.limits import MAX_POSTED
from tui_life.formats.lines import filled_lines
from tui_life.formats.rle.rle_file import HEADER
from tui_life.text import counted

# The marks that open and close a block of code. In a comment, which starts with "#" or "!", they are only text.
_OPENING = re.compile(
    r"^[ \t]*+(?:"
    r"`{3,}+[\w-]*+[ \t]*+$"  # backticks on a line of their own, perhaps with a language
    r"|`{3,}+"  # backticks with the pattern right after them
    r"|~{3,}+[\w-]*+[ \t]*+$"
    r"|(?![#!]).*?\[code(?:=\w*+)?\])",  # a forum's tag, perhaps after some prose
    re.I | re.M,
)
_CLOSING = re.compile(
    r"^[ \t]*+~{3,}+[ \t]*+$"
    r"|^(?![ \t]*+(?!#L )[#!].)"  # not in a comment; "#L" starts the cells of MCell, and so is none
    r"(?P<kept>.*?)(?:\[/code\]|`{3,}+)",
    re.I | re.M,
)
_ANY_MARK = re.compile(r"\[/?code(?:=\w*+)?\]|(?:`{3,}+|^[ \t]*+~{3,}+)(?:[\w-]++(?=[ \t]*+$))?", re.I | re.M)

# A picture may be drawn with "~" or ">" as one of its two symbols, and then those are no marks.
_ROW_WITH_TILDES = re.compile(r"^(?=.*~)~*+([^~\s!#]|#(?=~))(?:~|\1)*+$", re.M)
_ROW_WITH_ARROWS = re.compile(r"^(?=.{4})[> \t,;|]*+([^\s>!])(?:\1|[ \t,;|])*+>(?:\1|[> \t,;|])*+$", re.M)
# A line of only arrows and dead cells is no sign of a quote, as it may be a row. "> ..." is a quoted row, though.
_QUOTED_LINE = re.compile(r"^[ \t]*+(?:>[> \t,;|._·-]*+\S|> \.\.)", re.M)

_SELECT_ALL = re.compile(r"^[ \t]*+Code:\s*+Select all", re.I | re.M)
_QUOTE_MARKS = re.compile(r"^[ \t]*+(?:> ?)++", re.M)
_INLINE = re.compile(r"\s*+`([^`]++)`\s*+")


def unwrap(text: str, heading: Heading) -> str:
    """The text without quote marks, and only its first block of code if it has any.

    Before each search comes a much quicker look for one character, as nearly all text has nothing around it.
    """
    if len(text) > MAX_POSTED:
        return text
    if ">" in text and _QUOTED_LINE.search(text) and not _ROW_WITH_ARROWS.search(text):
        text = _QUOTE_MARKS.sub("", text)
    if ":" in text and re.search("Select all|SELECT ALL|Select All|select all", text):
        text = _SELECT_ALL.sub(lambda found: _blank(found[0]), text)
    if inline := _INLINE.fullmatch(text):
        return _blank(text[: inline.start(1)]) + inline[1]
    if _may_have_blocks(text):
        return _first_block(text, heading)
    return text


def _may_have_blocks(text: str) -> bool:
    if "`" in text:
        return True
    if "~~~" in text and not _ROW_WITH_TILDES.search(text):
        return True
    return "[" in text and re.search(r"\[/?(?i:code)", text) is not None


def _first_block(text: str, heading: Heading) -> str:
    """What the first code block holds. A careless copy may have left off either of its ends."""
    above = below = ""
    opening = _OPENING.search(text)
    if opening and not HEADER.search(text, 0, opening.start()) and text[opening.end() :].strip():
        above = text[: opening.end()]
        text = _blank(above) + text[opening.end() :]
    if closing := _CLOSING.search(text):
        below = text[closing.end() :]
        text = text[: closing.start()] + (closing["kept"] or "")
    _note_left_out(above, below, heading)
    return text


def _note_left_out(above: str, below: str, heading: Heading) -> None:
    """Counts the patterns and the lines of prose around the first block."""
    parts = _ANY_MARK.split(below)  # they are by turns outside a block and inside one
    outside_blocks = "\n".join(parts[::2])
    blocks = [block for block in parts[1::2] if block.strip()]
    bare_patterns = len(HEADER.findall(outside_blocks))
    heading.more_patterns += len(blocks) + bare_patterns

    prose = _ANY_MARK.sub("", above)
    if not bare_patterns:  # or else the lines of those patterns would be counted as prose
        prose += f"\n{outside_blocks}"
    lines = sum(1 for _ in filled_lines(prose))
    if lines:
        heading.left_out.append(f"{counted(lines, 'line')} of other text")


def _blank(text: str) -> str:
    return "\n" * text.count("\n")
