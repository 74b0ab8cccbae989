"""Tells the format of a text by its content.

Nearly every file is RLE or macrocell, and says so in its first lines. The readers of images, JSON, lists and pictures
are imported only when a text gets as far as them, which spares every start of the program their time.
"""

import re
from collections.abc import Callable

from tui_life.formats import apgcode, lif, macrocell, mcell
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, Heading
from tui_life.formats.limits import HEAD_BYTES
from tui_life.formats.lines import filled_lines
from tui_life.formats.rle import rle_file

Scan = Callable[[str, int, Heading], Build]
"""Takes the text, the offset of the line that gave its format away, and the heading to fill in."""

# The start of a PBM, PGM or PPM image: its kind, width and height, with spaces or comments between them.
_NETPBM = r"P[1-6](?:\s|#[^\n\r]*+)++[0-9]++(?:\s|#[^\n\r]*+)++[0-9]++\s"
_TEXT_IMAGE = re.compile(rf"\s*+(?=P[123]){_NETPBM}(?:\s|#[^\n\r]*+)*+[0-9]")
BINARY_IMAGE = re.compile(
    rb"\x89PNG|GIF8[79]a|RIFF.{4}WEBP"
    rb"|\xff\xd8\xff"  # JPEG
    rb"|BM.{4}\0{4}"  # BMP
    rb"|II\*\0|MM\0\*"  # TIFF
    rb"|(?=P[456])" + _NETPBM.encode(),
    re.DOTALL,
)

_WEB_PAGE = re.compile(r"\s*+<(?:!doctype|\?xml|html|head|body)", re.IGNORECASE)
_RULE_WITHOUT_NAME = re.compile(r"(?:\s|[#@].*+)*+(?:(n_states|neighborhood)\s*+:|num_states\s*+=)")
_JSON_START = re.compile(r'\s*+(?:\{\s*+"|\[\s*+[\[{"])')
_JSON_OBJECT = re.compile(r'\{(?:\s|/[/*].*+)*+"[^"\n]*+"\s*+:')
_OTHER_PROGRAMS = {
    r"@VERSION .*\n(?:@.*\n)*?@(?:ROOT|NUM_SOUPS)": "is a log of apgsearch, not a pattern; open one of its apgcodes",
    r"3D +version *=": "is a three-dimensional pattern, which only Golly's 3D.lua opens",
    r"\w*+>[-0-9 ]*+/[-0-9 /]*+[^>\n]*+>": "is a synthesis from Shinjuku's database; open an RLE of it instead",
    r"%PDF-": "is a PDF, not a pattern; copy the pattern's text, or save its figure as a PNG",
    r"(?:<\?xml[^>]*+>\s*+)?(?:<![^>]*+>\s*+)*+<svg": "is an SVG drawing; save it as a PNG",
}
_SURELY_COMMENTS = ("#C", "#D", "!")
_MOST_TITLES = 200  # lines of words that are each tried as a row; beyond them only a header counts


def refuse_other_formats(text: str) -> None:
    """Names the files of other programs that would else pass for a faulty pattern or rule."""
    for start, cause in _OTHER_PROGRAMS.items():
        if found := re.match(rf"(?:\s|#.*+)*+({start})", text[:HEAD_BYTES]):
            raise PatternError.at(text, found.start(1), cause)


def recognise(text: str) -> tuple[Scan, int]:
    """The reader for the text, and the offset of the line that gave its format away."""
    _refuse_what_is_no_pattern(text)
    if _JSON_START.match(text):
        scan = _json_scan(text)
        if scan:
            return scan, 0
    if _TEXT_IMAGE.match(text):
        return _scan_text_image, 0
    return _LineSearch(text).reader()


def _refuse_what_is_no_pattern(text: str) -> None:
    null = text.find("\0", 0, HEAD_BYTES)
    if null >= 0 and "!" not in text[:null]:  # after the end of RLE, anything may follow
        raise PatternError.at(text, null, "is binary data, not a pattern; if it is text, save it as UTF-8")
    if page := _WEB_PAGE.match(text):
        raise PatternError.at(text, page.end(), "is a web page, not a pattern; save or copy the pattern's own text")
    if rule := _RULE_WITHOUT_NAME.match(text, 0, HEAD_BYTES):  # its lines of digits would pass for a picture
        section = "@TABLE" if rule[1] else "@TREE"
        cause = f'is a rule with no name; it should start with the lines "@RULE NAME" and "{section}"'
        raise PatternError.at(text, rule.end(), cause)


class _LineSearch:
    """Goes down the lines. The first that only one format could hold decides, and what is above it is comment.

    Other lines are only hints: a `#P` line, an apgcode, or what looks like cells, such as "*****" or "2024 1". Each may
    still be a title, so the search goes on a little past the first cells. If no line decides, the hints do.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        # The offsets at which the hints were first seen. An apgcode counts as cells too.
        self._first_block: int | None = None
        self._first_code: int | None = None
        self._first_cells: int | None = None
        self._titles = 0

    def reader(self) -> tuple[Scan, int]:
        passed = Heading()  # it only counts, and so stops the search at the limit for comments
        for offset, line in filled_lines(self._text):
            if self._first_cells is not None and offset > self._first_cells + HEAD_BYTES:
                break
            if not line.startswith(_SURELY_COMMENTS):
                decided = self._decided_by(line, offset)
                if decided:
                    return decided
                self._note_hints(line, offset)
            if self._first_cells is None:
                passed.count_line(line)

        if self._first_block is not None:
            return lif.scan, self._first_block
        if self._first_code is not None and self._first_code == self._first_cells:
            return apgcode.scan, self._first_code
        from tui_life.formats import guessing

        return guessing.scan, 0

    def _decided_by(self, line: str, offset: int) -> tuple[Scan, int] | None:
        if rle_file.HEADER.match(line):
            return rle_file.scan, offset
        if macrocell.SIGNATURE.match(line):
            return macrocell.scan, offset
        if mcell.SIGNATURE.match(line):
            return mcell.scan, offset
        is_above_cells = self._first_cells is None
        if is_above_cells and _starts_json_object(self._text, offset):
            scan = _json_scan(self._text[offset:])
            if scan:
                return scan, offset
        is_data = line[0] != "#" and rle_file.is_data(line)
        if is_data and (is_above_cells or "$" in line or "!" in line):
            return _data_without_header(self._text, offset)
        return None

    def _note_hints(self, line: str, offset: int) -> None:
        if line[0] == "#":
            if self._first_block is None and lif.SIGNATURE.match(line):
                self._first_block = offset
        elif apgcode.is_listed(line):
            if self._first_code is None:
                self._first_code = offset
            if self._first_cells is None:
                self._first_cells = offset
        elif self._first_cells in (None, self._first_code):  # an apgcode above a picture is only its title
            self._titles += 1
            if self._titles <= _MOST_TITLES and _may_be_cells(line):
                self._first_cells = offset


def scan_image(data: bytes, heading: Heading) -> Build:
    from tui_life.formats.image import image_file

    return image_file.scan(data, heading)


def _scan_text_image(text: str, start: int, heading: Heading) -> Build:
    return scan_image(f"{text.lstrip()}\n".encode(), heading)


def _json_scan(text: str) -> Scan | None:
    from tui_life.formats import json_file

    return json_file.scan if json_file.is_json(text) else None


def _starts_json_object(text: str, offset: int) -> bool:
    """Whether an object of JSON starts here, below nothing but comments and titles."""
    if offset > HEAD_BYTES or not _JSON_OBJECT.match(text, offset):
        return False
    return "{" not in text[:offset] and not text[:offset].rstrip().endswith("[")


def _may_be_cells(line: str) -> bool:
    from tui_life.formats.picture.picture_file import pictures

    line = line[:200]
    is_mostly_numbers = sum(map(str.isdigit, line)) > sum(map(str.isalpha, line))
    return is_mostly_numbers or bool(pictures(line, [line]))


def _data_without_header(text: str, start: int) -> tuple[Scan, int]:
    """What looks like data is only a title if a header follows it before any `!`."""
    closing = text.find("!", start, start + HEAD_BYTES)
    soon = closing if closing >= 0 else start + HEAD_BYTES
    if header := rle_file.HEADER.search(text, start, soon):
        return rle_file.scan, header.start()
    if signature := macrocell.SIGNATURE.search(text, start, soon):
        return macrocell.scan, signature.start()
    rle_file.check_titles(text, start)
    return rle_file.scan, start
