"""Text as the readers want it: plain spaces and one kind of line end."""

import re
from collections.abc import Iterator

from tui_life.formats.errors import PatternError
from tui_life.formats.limits import MAX_GENERATION_DIGITS, MAX_HEADING_LINES, MAX_POSTED
from tui_life.text import MAX_DIGITS

_ODD_SPACES = dict.fromkeys([*"\xa0\u202f\u3000", *map(chr, range(0x2000, 0x200B))], " ")
_INVISIBLE = dict.fromkeys("\xad\u200b\u2060\ufeff", "")
_EMOJI = re.compile("[\U00010000-\U0010ffff]")
_STRETCH = re.compile(r".{1,1000000}(?:(?<=\r)\n)?", re.DOTALL)  # it never parts the two characters of a line end
_FILLED_LINE = re.compile(r"\S.*")

SPREADSHEET_ERROR = r"#(?:N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)"
"""What a spreadsheet writes for a faulty cell. It must not make a comment of its row."""


def decode(data: bytes) -> str:
    if data.isascii():  # nearly every file, and it need not wait for the import
        return data.decode()
    import ftfy

    try:
        return ftfy.guess_bytes(data)[0]
    except UnicodeError as error:
        raise PatternError(f"is not text: {error}") from error


def tidy(text: str) -> str:
    """Evens out what editors and web pages leave in text. Every line keeps its number."""
    if text.isascii():
        return _with_plain_line_ends(text)
    # One emoji makes Python hold the whole of a text in four bytes a character, so a long one is never copied whole.
    is_long = len(text) > MAX_POSTED
    stretches = [_tidy_stretch(stretch[0], is_long) for stretch in _STRETCH.finditer(text)]
    del text  # let it go before its successor is made
    return "".join(stretches)


def _tidy_stretch(text: str, without_emoji: bool) -> str:
    if not text.isascii():
        for odd, plain in (_ODD_SPACES | _INVISIBLE).items():
            text = text.replace(odd, plain)
        if without_emoji:
            text = _EMOJI.sub("\ufffd", text)
    return _with_plain_line_ends(text)


def _with_plain_line_ends(text: str) -> str:
    if "\r" not in text:
        return text
    # Python's csv module ends each row with two returns on Windows, unless its user knew better.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def filled_lines(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, stripped, with the offset of its first character."""
    if end is None:
        end = len(text)
    for line in _FILLED_LINE.finditer(text, start, end):
        yield line.start(), line[0].rstrip()


def check_line_count(text: str, most: int, format: str) -> None:
    """Refuses a text, before it is read, whose lines cannot be only `most` lines of cells and the comments."""
    if text.count("\n") > most + MAX_HEADING_LINES:
        raise PatternError(f"has more than {most:,} lines, which is the limit for {format}")


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def file_number(digits: str, text: str, offset: int, most: int = MAX_DIGITS) -> int:
    """The value of digits, perhaps signed, that a file's `text` holds at `offset`."""
    if len(digits) > most:
        raise PatternError.at(text, offset, f"a number may have at most {most:,} digits")
    return int(digits)


def file_generation(digits: str, text: str, offset: int) -> int:
    return file_number(digits.replace(",", ""), text, offset, MAX_GENERATION_DIGITS)
