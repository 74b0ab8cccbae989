"""Saves a pattern. It refuses to write what would not open again, and to replace a file with less than it holds."""

import gzip
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tui_life.engine import World
from tui_life.formats import lif, macrocell
from tui_life.formats.errors import PatternError, WouldLose, blamed_on
from tui_life.formats.files.atomic import write_atomically
from tui_life.formats.files.reading import check_limits
from tui_life.formats.files.replacing import carries_rule, loss_by_replacing
from tui_life.formats.files.suffixes import format_of
from tui_life.formats.limits import MAX_BYTES, MAX_GENERATION_DIGITS
from tui_life.formats.pattern import Pattern
from tui_life.formats.picture import plaintext
from tui_life.formats.rle import rle_file
from tui_life.formats.rule_files.embedding import with_rule_text
from tui_life.formats.rule_files.folders import RuleFolders
from tui_life.rules import LIFE, Rule


@dataclass(frozen=True)
class _Format:
    title: str
    write: Callable[[Pattern], str]
    holds_rule: bool = False


_FORMATS = {
    "rle": _Format("RLE", rle_file.write, holds_rule=True),
    "mc": _Format("macrocell", macrocell.write, holds_rule=True),
    "cells": _Format("plaintext", plaintext.write),
    "life106": _Format("Life 1.06", lif.write),
    "csv": _Format("CSV", plaintext.write_table),
    "text": _Format("a picture", plaintext.write_rows),
}


def dumps(pattern: Pattern | World, format: str = "rle", *, embed_rule: bool | None = None) -> str:
    """The text of a file. The format "text" is only a view of the cells, so it takes any rule.

    Unless `embed_rule` says otherwise, the text carries the rule's file if it came that way, or is not installed.
    """
    pattern = _as_pattern(pattern)
    name = format_of("", format)
    if name != "text":
        _check_holds_rule(name, pattern.world.rule)
    check_limits(pattern)
    if pattern.world.generation >= 10**MAX_GENERATION_DIGITS:
        raise PatternError(f"a generation may have at most {MAX_GENERATION_DIGITS:,} digits")
    with blamed_on(""):
        text = _FORMATS[name].write(pattern.with_script_measured_afresh())
    rule_text = pattern.world.rule.file_text
    if rule_text and name != "text":
        if embed_rule is None:
            embed_rule = _should_embed(pattern, [])
        if embed_rule:
            text = with_rule_text(text, name, rule_text)
    size = len(text) if text.isascii() else len(text.encode())
    if size > MAX_BYTES:
        advice = "" if name == "mc" else "; save as macrocell (.mc)"
        raise PatternError(f"would take more than the limit of {MAX_BYTES >> 20} MB as {_FORMATS[name].title}{advice}")
    return text


def _should_embed(pattern: Pattern, folders: list[Path]) -> bool:
    """A copy is not made needlessly, as it would go on running after its author had changed the rule file."""
    rule = pattern.world.rule
    if not rule.file_text:
        return False
    return pattern.embeds_rule or not RuleFolders(folders).has(rule)


def to_bytes(
    pattern: Pattern | World, format: str = "rle", *, compress: bool = False, embed_rule: bool | None = None
) -> bytes:
    """The bytes of a file, gzipped if asked."""
    data = dumps(pattern, format, embed_rule=embed_rule).encode()
    return gzip.compress(data, compresslevel=6, mtime=0) if compress else data


def save(
    pattern: Pattern | World,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    force: bool = False,
    discard_marks: bool = False,
) -> None:
    """Writes the file atomically, in the format that its suffix names, and gzipped if that ends in .gz.

    Raises `PatternError`. In particular it raises `WouldLose` rather than replace anything but a pattern, or take a
    part of one away, unless `force` is given. `discard_marks` lets only the marks of History or Super go.
    """
    pattern = _as_pattern(pattern)
    name = os.fspath(path)
    check_save(pattern, path, format, force=force, discard_marks=discard_marks)
    with blamed_on(name):
        embed = _should_embed(pattern, [Path(name).parent]) or carries_rule(Path(name), pattern.world.rule)
        compress = name.lower().endswith(".gz")
        data = to_bytes(pattern, format_of(name, format), compress=compress, embed_rule=embed)
        write_atomically(name, data)


def check_save(
    pattern: Pattern,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    force: bool = False,
    discard_marks: bool = False,
) -> None:
    """Raises what `save` would, short of making the text, so that it can be known before long work."""
    name = os.fspath(path)
    check_folder(name)
    with blamed_on(name):
        format = format_of(name, format)
        _check_holds_rule(format, pattern.world.rule)
        if force:
            return
        loss = loss_by_replacing(Path(name), pattern, format, discard_marks=discard_marks)
        if loss:
            raise WouldLose(loss.what)


def check_folder(path: str | os.PathLike[str]) -> None:
    """Raises PatternError if no file can be there, which is better known before long work than after it."""
    name = os.fspath(path)
    with blamed_on(name):
        if "\0" in name or Path(name).is_dir():
            raise PatternError("is not the name of a file")
        if not Path(name).parent.is_dir():
            raise PatternError("its folder does not exist")


def _as_pattern(pattern: Pattern | World) -> Pattern:
    return Pattern(pattern) if isinstance(pattern, World) else pattern


def _check_holds_rule(name: str, rule: Rule) -> None:
    format = _FORMATS[name]
    holds_rule = plaintext.suits_a_table(rule) if name == "csv" else format.holds_rule
    if rule != LIFE and not holds_rule:
        raise PatternError(f"{format.title} cannot hold the rule {rule}; save as RLE (.rle) or macrocell (.mc)")
