"""From the bytes of a file to the bytes of its pattern: out of a gzip or a zip, and past what cannot be a pattern."""

import gzip
import io
import re
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from tui_life.formats.errors import PatternError
from tui_life.formats.files.suffixes import IMAGE_SUFFIXES, PATTERN_SUFFIXES, RULE_SUFFIXES, TEXT_SUFFIXES, suffix_of
from tui_life.formats.limits import HEAD_BYTES, MAX_BYTES

if TYPE_CHECKING:
    from tui_life.formats.files.archives import ZipMember

_GZIP = b"\x1f\x8b"
_WITH_GZIP_HEADER = zlib.MAX_WBITS | 16
ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # the second starts an empty archive
_WORKBOOK = "is a workbook; save it as CSV"
_NO_PATTERNS = {
    b"\xd0\xcf\x11\xe0": "is a workbook or a document; save it as CSV or as plain text",
    b"%PDF": "is a PDF document, not a pattern",
    b"{\\rtf": "is rich text, not a pattern; save it as plain text",
    b"PK\x03\x04": "is a zip archive within another; unpack it",
}
_OFFICE_PARTS = {
    "xl/": _WORKBOOK,
    "Index/Tables/": _WORKBOOK,
    "META-INF/manifest.xml": "is a workbook or a document; save it as CSV or as plain text",
    "word/": "is a document, not a pattern; save it as plain text",
}
_ABOUT_THE_REST = re.compile(r"read.?me|licen[cs]e|copying|notes|changes", re.IGNORECASE)


def read_file(path: Path) -> bytes:
    """The bytes of a file, but only just past the limit: it may be a device or a pipe that never ends."""
    if "\0" in str(path):
        raise PatternError("no such file or directory")
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise PatternError(f"holds more than {MAX_BYTES >> 20} MB of text, which is the limit")


def unpacked(data: bytes) -> bytes:
    """Out of its gzip, if it is in one. Raises PatternError for a kind of file that holds no pattern."""
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise PatternError("is a gzip file that is damaged or cut short") from error
        check_size(data)
    for signature, cause in _NO_PATTERNS.items():
        if data.startswith(signature):
            raise PatternError(cause)
    return data


def head_of(data: bytes) -> bytes:
    """The first lines of a file, of which `data` may be only the start."""
    if data.startswith(_GZIP):
        try:
            data = zlib.decompressobj(_WITH_GZIP_HEADER).decompress(data, HEAD_BYTES)
        except zlib.error:
            return b""
    if len(data) < HEAD_BYTES:
        return data
    last_line_end = max(data.rfind(b"\n", 0, HEAD_BYTES), data.rfind(b"\r", 0, HEAD_BYTES))
    return data[:last_line_end] if last_line_end >= 0 else b""


def pattern_in_zip(data: bytes) -> tuple["ZipMember", int]:
    """The one pattern of an archive, and the number of its other files that are no rules."""
    from tui_life.formats.files.archives import members

    found = members(io.BytesIO(data))
    for part, cause in _OFFICE_PARTS.items():
        if any(member.place.startswith(part) for member in found):
            raise PatternError(cause)
    # A text or an image is the pattern only if nothing is more surely one.
    for suffixes in (PATTERN_SUFFIXES, ("", *TEXT_SUFFIXES), (*IMAGE_SUFFIXES, ".zip")):
        patterns = [member for member in found if suffix_of(member.name) in suffixes]
        if suffixes is not PATTERN_SUFFIXES:
            patterns = [member for member in patterns if not _ABOUT_THE_REST.match(member.name)]
        if len(patterns) == 1:
            not_rules = [member for member in found if suffix_of(member.name) not in RULE_SUFFIXES]
            return patterns[0], len(not_rules) - 1
        if patterns:
            raise PatternError(f"is a zip archive of {len(patterns):,} patterns; add it to the library, or unpack it")
    raise PatternError("is a zip archive that holds no pattern")
