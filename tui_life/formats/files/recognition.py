"""Tells the format of a text by its content.

Nearly every file is RLE or macrocell, and says so in its first lines. The readers of images, JSON, lists and pictures
are imported only when a text gets as far as them, which spares every start of the program their time.
"""

import re
from collections.abc import Callable

from tui_life.formats import apgcode, lif, macrocell, mcell
from tui_life.formats.errors import PatternError
from tui_life.formats.heading import Build, Heading
from tui_life.formats.image.signatures import TEXT_IMAGE
from tui_life.formats.limits import HEAD_BYTES
from tui_life.formats.lines import filled_lines
from tui_life.formats.rle import reading as rle
from tui_life.formats.rle.header import HEADER

Scan = Callable[[str, int, Heading], Build]
"""Takes the text, the offset of the line that gave its format away, and the heading to fill in."""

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
    """The first line that only one format could hold decides. What stands above it is comment or a title.

    A line that looks like cells, such as "*****" or "2024 1", is still a title if such a line soon follows.
    """
    if (binary := text.find("\0", 0, HEAD_BYTES)) >= 0 and "!" not in text[:binary]:
        raise PatternError.at(text, binary, "is binary data, not a pattern; if it is text, save it as UTF-8")
    if page := _WEB_PAGE.match(text):
        raise PatternError.at(text, page.end(), "is a web page, not a pattern; save or copy the pattern's own text")
    if table := _RULE_WITHOUT_NAME.match(text, 0, HEAD_BYTES):  # its lines of digits would pass for a picture
        start = f'"@RULE NAME" and "{"@TABLE" if table[1] else "@TREE"}"'
        raise PatternError.at(text, table.end(), f"is a rule with no name; it should start with the lines {start}")
    if _JSON_START.match(text) and (scan := _json_scan(text)):
        return scan, 0
    if TEXT_IMAGE.match(text):
        return lambda text, _, heading: scan_image(f"{text.lstrip()}\n".encode(), heading), 0

    blocks = codes = cells = None  # where each was first seen
    passed, titles = Heading(), 0
    for offset, line in filled_lines(text):
        if cells is not None and offset > cells + HEAD_BYTES:
            break
        if line.startswith(_SURELY_COMMENTS):
            if cells is None:
                passed.count_line(line)
            continue
        if HEADER.match(line):
            return rle.scan, offset
        if macrocell.SIGNATURE.match(line):
            return macrocell.scan, offset
        if mcell.SIGNATURE.match(line):
            return mcell.scan, offset
        if blocks is None and lif.SIGNATURE.match(line):
            blocks = offset
        if cells is None and _starts_json_object(text, offset) and (scan := _json_scan(text[offset:])):
            return scan, offset
        if line[0] not in "#!":
            if rle.is_data(line) and (cells is None or "$" in line or "!" in line):
                return _data_without_header(text, offset)
            if apgcode.is_listed(line):
                codes = offset if codes is None else codes
                cells = offset if cells is None else cells
            elif cells in (None, codes) and (titles := titles + 1) <= _MOST_TITLES and _may_be_cells(line):
                cells = offset
        if cells is None:
            passed.count_line(line)
    if blocks is not None:
        return lif.scan, blocks
    if codes is not None and codes == cells:
        return apgcode.scan, codes
    from tui_life.formats import guessing

    return guessing.scan, 0


def scan_image(data: bytes, heading: Heading) -> Build:
    from tui_life.formats.image import reading

    return reading.scan(data, heading)


def _json_scan(text: str) -> Scan | None:
    from tui_life.formats import json_file

    return json_file.scan if json_file.is_json(text) else None


def _starts_json_object(text: str, offset: int) -> bool:
    """Whether an object of JSON starts here, below nothing but comments and titles."""
    if offset > HEAD_BYTES or not _JSON_OBJECT.match(text, offset):
        return False
    return "{" not in text[:offset] and not text[:offset].rstrip().endswith("[")


def _may_be_cells(line: str) -> bool:
    from tui_life.formats.picture.reading import pictures

    line = line[:200]
    return sum(map(str.isdigit, line)) > sum(map(str.isalpha, line)) or bool(pictures(line, [line]))


def _data_without_header(text: str, start: int) -> tuple[Scan, int]:
    closing = text.find("!", start, start + HEAD_BYTES)
    soon = closing if closing >= 0 else start + HEAD_BYTES
    if header := HEADER.search(text, start, soon):
        return rle.scan, header.start()
    if signature := macrocell.SIGNATURE.search(text, start, soon):
        return macrocell.scan, signature.start()
    rle.check_titles(text, start)
    return rle.scan, start
