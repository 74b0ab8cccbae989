"""Stand-ins for terminals and fonts that have only ASCII."""

import unicodedata

from rich.cells import cell_len

_GLYPHS_BY_STAND_IN = {
    "#": "█■◼",
    "%": "▓",
    "x": "▒×✕✗",
    ":": "░",
    '"': "▀“”",
    ",": "▄",
    ".": "·…◦",
    "<": "◀←‹",
    ">": "▶→›❯",
    "^": "▲↑",
    "v": "▼↓✓",
    "O": "●",
    "?": "○",
    "*": "◆•",
    "-": "─╌−–—▔",
    "_": "▁",
    "=": "━▂▃",
    "|": "│╎┃▌▐▏▕▎▊‖",
    "'": "‘’",
}
_BRAILLE = range(0x2800, 0x2900)  # the low eight bits of a code are its dots
_BOX_DRAWING = range(0x2500, 0x2580)
_BLOCKS = range(0x2580, 0x25A0)
_BY_NUMBER_OF_DOTS = " .:+*%###"


class _AsciiTable(dict[int, str]):
    """The table for `str.translate`. A character that is not listed above gets its stand-in when it is first seen."""

    def __missing__(self, code: int) -> str:
        if code in _BRAILLE:
            dots = (code - _BRAILLE.start).bit_count()
            stand_in = _BY_NUMBER_OF_DOTS[dots]
        elif code in _BOX_DRAWING:
            stand_in = "+"
        elif code in _BLOCKS:
            stand_in = "#"
        else:
            without_accent = unicodedata.normalize("NFKD", chr(code))[0]
            letter = without_accent if without_accent.isascii() else "?"
            stand_in = letter * cell_len(chr(code))
        self[code] = stand_in
        return stand_in


_ASCII_TABLE = _AsciiTable({code: chr(code) for code in range(128)})
_ASCII_TABLE.update({ord(glyph): stand_in for stand_in, glyphs in _GLYPHS_BY_STAND_IN.items() for glyph in glyphs})


def to_ascii(text: str) -> str:
    """The text with every other character replaced by ASCII of the same width."""
    return text.translate(_ASCII_TABLE)
