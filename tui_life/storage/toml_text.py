"""Reads TOML that a person has written, such as the settings or a lesson, and says on which line it is wrong."""

import re
import tomllib
from typing import Any

from tui_life.errors import UserError
from tui_life.text import printable

# The parser's time and memory grow with the square of the parts of a key such as a.b.c, and no key here has three.
_MOST_DOTS_IN_A_LINE = 20
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_CURLY_QUOTE = re.compile(r"= *[“”‘’„]")
_LONGEST_CAUSE = 200


class TomlError(UserError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def parse_toml(data: bytes) -> tuple[str, dict[str, Any]]:
    """The text, and the table that it holds. Raises TomlError."""
    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise TomlError("this is not UTF-8 text; save the file as UTF-8", line) from None
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for line, words in enumerate(bare.split("\n"), 1):
        if words.count(".") > _MOST_DOTS_IN_A_LINE:
            raise TomlError(f"this line has over {_MOST_DOTS_IN_A_LINE} dots that are not between quotes", line)
    try:
        return text, tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place, cause = _PLACE.search(str(error)), printable(_PLACE.sub("", str(error)))[:_LONGEST_CAUSE]
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        advice = "; put text between straight quotes, not “curly” ones" * bool(_CURLY_QUOTE.search(text))
        raise TomlError(cause[:1].lower() + cause[1:] + advice, line) from None
    except (RecursionError, ValueError):  # what the parser raises for what Python itself cannot hold
        raise TomlError("a value is nested too deeply, or is too long") from None
