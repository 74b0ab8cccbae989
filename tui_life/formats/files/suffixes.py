"""What a file's name says: the format to save it in, and whether it is worth trying to open."""

import os
import re
from pathlib import PurePath

from tui_life.formats.errors import PatternError
from tui_life.text import quoted

FORMATS = ("rle", "mc", "cells", "life106", "csv", "text")
_OTHER_NAMES = {"macrocell": "mc", "plaintext": "cells", "lif": "life106", "life": "life106"}
_WRITTEN = {
    ".rle": "rle",
    ".mc": "mc",
    ".cells": "cells",
    ".txt": "cells",
    ".lif": "life106",
    ".life": "life106",
    ".csv": "csv",
}

PATTERN_SUFFIXES = (".rle", ".mc", ".cells", ".lif", ".life", ".l", ".mcl")
"""These are used for patterns only. A file with any of the others below may be a pattern, or anything else."""

TEXT_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".dat", ".gol", ".in")
IMAGE_SUFFIXES = (".png", ".gif", ".bmp", ".pbm", ".pgm", ".ppm", ".jpg", ".jpeg", ".tif", ".tiff", ".webp")
RULE_SUFFIXES = (".rule", ".table", ".tree")
_SUFFIXES = (*PATTERN_SUFFIXES, *TEXT_SUFFIXES, *IMAGE_SUFFIXES, ".zip")
_SUFFIX = re.compile(rf"(?:{'|'.join(map(re.escape, _SUFFIXES))})(?:\.gz)?$", re.IGNORECASE)


def suffix_of(name: str | os.PathLike[str]) -> str:
    """In lower case, and without any ".gz"."""
    return PurePath(os.fspath(name).lower().removesuffix(".gz")).suffix


def has_pattern_suffix(file_name: str) -> bool:
    return not file_name.startswith(".") and _SUFFIX.search(file_name) is not None


def may_be_pattern(file_name: str) -> bool:
    """Whether a collection should list the file. Only its content can tell for sure."""
    if _SUFFIX.search(file_name):
        return True
    # A file with no suffix may be one, unless it is named in capitals as LICENSE is.
    return not suffix_of(file_name) and not file_name.isupper()


def looks_openable(file_name: str) -> bool:
    """Whether a file picker should offer the file."""
    return may_be_pattern(file_name) or suffix_of(file_name) in RULE_SUFFIXES


def stem(file_name: str) -> str:
    """The name without its pattern suffix: "gun.rle.gz" gives "gun"."""
    return _SUFFIX.sub("", file_name)


def format_of(path: str | os.PathLike[str], format: str | None = None) -> str:
    """The name in `FORMATS` for `format`, or else for the file's suffix. With no suffix it is RLE."""
    if format:
        name = _OTHER_NAMES.get(format.lower(), format.lower())
        if name not in FORMATS:
            raise PatternError(f"{quoted(format)} is not a format; choose from {', '.join(FORMATS)}")
        return name
    suffix = suffix_of(path) or ".rle"
    if suffix not in _WRITTEN:
        cause = f"{quoted(suffix)} names no format that is written; end the name in .rle, .mc, .cells, .lif or .csv"
        raise PatternError(cause, str(path))
    return _WRITTEN[suffix]
