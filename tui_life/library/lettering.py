"""Words as cells, in the bitmap font that Pillow carries. A bitmap, unlike an outline, is the same on every machine.

The font has only Latin-1, so accents are set on its plain letters here, which serves every Latin alphabet.
"""

import unicodedata

from ftfy.fixes import uncurl_quotes
from PIL import Image, ImageDraw, ImageFont

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.formats import Pattern
from tui_life.geometry import Cell, Rect
from tui_life.text import printable, quoted

MAX_LETTERS = 2_000

_SPACE = 3  # the width of a space, and the height of an empty line, in cells
_LETTER_GAP = 1
_LINE_GAP = 2
_SMALL_LETTER_TOP = 4  # the font's row at which a letter such as "x" begins
_ABOVE = {  # each accent's rows, from the top
    "\N{COMBINING GRAVE ACCENT}": "**. .**",
    "\N{COMBINING ACUTE ACCENT}": ".** **.",
    "\N{COMBINING CIRCUMFLEX ACCENT}": ".***. **.**",
    "\N{COMBINING TILDE}": ".**.* *.**.",
    "\N{COMBINING MACRON}": "*****",
    "\N{COMBINING BREVE}": "*...* .***.",
    "\N{COMBINING DOT ABOVE}": "**",
    "\N{COMBINING DIAERESIS}": "**.**",
    "\N{COMBINING HOOK ABOVE}": "**. ..* .*.",
    "\N{COMBINING RING ABOVE}": "*** *.* ***",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": ".*.* *.*.",
    "\N{COMBINING CARON}": "**.** .***.",
}
_BELOW = {
    "\N{COMBINING DOT BELOW}": ".. **",
    "\N{COMBINING COMMA BELOW}": ".. .* *.",
    "\N{COMBINING CEDILLA}": "..* **.",
    "\N{COMBINING OGONEK}": "...*. ...**",
}
_HORN = "\N{COMBINING HORN}"
_KNOWN_ACCENTS = {*_ABOVE, *_BELOW, _HORN}
# The plain letter, and the cells of its stroke, counted from its left edge and the font's top row.
_STROKED = {
    "Ł": ("L", ((0, 6), (3, 5), (4, 4))),
    "ł": ("l", ((1, 6), (4, 4))),
    "đ": ("d", ((1, 2), (5, 2))),
    "Ħ": ("H", ((0, 4), (3, 4), (6, 4))),
    "ħ": ("h", ((3, 2), (4, 2))),
}
_STAND_INS = str.maketrans(
    {"Đ": "Ð", "Œ": "OE", "œ": "oe", "–": "-", "—": "-", "‐": "-", "…": "...", "ʻ": "'", "\t": " "}
)


def lettering(text: str) -> Pattern:
    """The text as a pattern of that name, with its top left at (0, 0). Raises UserError."""
    if len(text) > MAX_LETTERS:
        raise UserError(f"a text may have at most {MAX_LETTERS:,} characters")
    font = ImageFont.load_default_imagefont()
    top = 0
    cells: list[Cell] = []
    for line in uncurl_quotes(text).translate(_STAND_INS).splitlines():
        drawn = _line(line, font)
        box = Rect.around(drawn) or Rect(0, 0, 1, _SPACE)
        cells += [(x - box.x, y - box.y + top) for x, y in drawn]
        if cells:  # empty lines before the first letter take no room
            top += box.height + _LINE_GAP
    if not cells:
        raise UserError("type some letters")
    return Pattern(World(cells), " ".join(text.split()), names_rule=False)


def _line(line: str, font: ImageFont.ImageFont) -> list[Cell]:
    cells: list[Cell] = []
    left = 0
    for letter in _letters_of(line):
        drawn = set() if letter.isspace() else _letter(letter, font)
        box = Rect.around(drawn) or Rect(0, 0, _SPACE, 1)
        cells += [(x - box.x + left, y) for x, y in drawn]
        left += box.width + _LETTER_GAP
    return cells


def _letters_of(line: str) -> list[str]:
    """Each is a plain letter followed by its accents."""
    letters: list[str] = []
    for character in unicodedata.normalize("NFD", line):
        if letters and unicodedata.combining(character):
            letters[-1] += character
        elif unicodedata.category(character) != "Cf":  # these are invisible
            letters.append(character)
    return letters


def _letter(letter: str, font: ImageFont.ImageFont) -> set[Cell]:
    base, stroke = _STROKED.get(letter[0], (letter[0], ()))
    accents = letter[1:]
    cells = _glyph("i" if base == "ı" else base, font)
    has_accent_above = any(accent in _ABOVE for accent in accents)
    is_dotless = base == "ı" or (base in "ij" and has_accent_above)
    if is_dotless:
        cells = {(x, y) for x, y in cells if y >= _SMALL_LETTER_TOP}
    body = Rect.around(cells)
    if body is None or not _KNOWN_ACCENTS.issuperset(accents):
        whole = unicodedata.normalize("NFC", letter)
        name = quoted(whole) if printable(whole) == whole else "control characters"
        raise UserError(f"the font has no {name}; it has Latin letters with their accents, digits and punctuation")
    cells |= {(body.x + x, y) for x, y in stroke}
    for accent in accents:
        cells |= _accent(accent, body, cells)
    return cells


def _accent(accent: str, body: Rect, drawn: set[Cell]) -> set[Cell]:
    """The cells of an accent. It is centred on the letter's body, and clear of all that is drawn so far."""
    if accent == _HORN:
        return {(body.right - 1, body.y), (body.right, body.y), (body.right, body.y - 1)}
    if accent in _BELOW:
        rows = _BELOW[accent].split()
        top = max(y for _, y in drawn) + 1
    else:
        rows = _ABOVE[accent].split()
        top = min(y for _, y in drawn) - 1 - len(rows)
    left = body.x + (body.width - len(rows[0])) // 2
    return {(left + x, top + y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "*"}


def _glyph(character: str, font: ImageFont.ImageFont) -> set[Cell]:
    """Empty if the font lacks it."""
    if ord(character) > 0xFF or not character.isprintable():
        return set()
    image = Image.new("1", (24, 16))
    ImageDraw.Draw(image).text((0, 0), f" {character} ", 1, font)  # a letter may reach into the spaces beside it
    return {(x, y) for x in range(image.width) for y in range(image.height) if image.getpixel((x, y))}
