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
_BY_DOTS = " .:+*%###"


class _AsciiTable(dict[int, str]):
    def __missing__(self, code: int) -> str:
        glyph = chr(code)
        if 0x2800 <= code <= 0x28FF:
            stand_in = _BY_DOTS[(code - 0x2800).bit_count()]
        elif 0x2500 <= code <= 0x259F:  # box drawing, then blocks
            stand_in = "+" if code < 0x2580 else "#"
        else:
            letter = unicodedata.normalize("NFKD", glyph)[0]
            stand_in = (letter if letter.isascii() else "?") * cell_len(glyph)
        self[code] = stand_in
        return stand_in


_ASCII_TABLE = _AsciiTable({code: chr(code) for code in range(128)})
_ASCII_TABLE.update({ord(glyph): stand_in for stand_in, glyphs in _GLYPHS_BY_STAND_IN.items() for glyph in glyphs})


def to_ascii(text: str) -> str:
    """The text with every other character replaced by ASCII of the same width."""
    return text.translate(_ASCII_TABLE)
