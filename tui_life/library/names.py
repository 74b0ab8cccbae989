"""Turns what a user types for a pattern (a file, a library name or an apgcode) into the pattern."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tui_life.formats import Pattern, PatternError, apgcode, load, loads
from tui_life.formats.files.names import PATTERN_SUFFIXES, has_pattern_suffix, suffix_of
from tui_life.library.collections import Collection, CollectionError, all_collections, own_folder
from tui_life.library.entries import Entry, words_of
from tui_life.library.paths import is_folder
from tui_life.library.ranking import nearest, rank
from tui_life.library.shipped import shipped, shipped_file
from tui_life.rules import Rule
from tui_life.text import quoted

_SUGGESTIONS = 3


def _listed(collections: Iterable[Collection]) -> Iterator[Entry]:
    for collection in collections:
        with suppress(CollectionError):  # the library says what is wrong with it
            yield from collection.entries()


def search(words: str | Iterable[str] = "", collections: Iterable[Path] | None = None) -> list[Entry]:
    """The patterns that answer the words, best first; with no words, all of them.

    They are the shipped ones and the user's own. Given `collections`, they are all that the app's library lists.
    """
    shelves = [Collection("yours", own_folder())] if collections is None else all_collections(collections)
    entries = list(_listed(shelves))
    for entry in entries:
        entry.read_head()
    return rank(words if isinstance(words, str) else " ".join(words), [*shipped(), *entries])


def find(name: str, collections: Iterable[Path] = (), rule_folders: Iterable[Path] = ()) -> Pattern:
    """The library's pattern of that name, in any case or spacing. Raises PatternError, suggesting the nearest.

    The library is the shipped patterns, the user's own, Golly's, and the added `collections`, in that order.
    """
    entry, entries = _look_up(name, collections)
    if entry is None:
        raise PatternError(f"no file or library pattern is called {quoted(name, 200)}; {_advice(name, entries)}")
    return entry.load(rule_folders)


def _look_up(name: str, collections: Iterable[Path]) -> tuple[Entry | None, list[Entry]]:
    """The entry, and all that were looked at. Files are opened for their own names only if no file has that name."""
    if entry := shipped_file(name) or _called(name, shipped()):
        return entry, []
    # An image or a text often lies beside the pattern of the same name.
    entries = sorted(_listed(all_collections(collections)), key=lambda e: suffix_of(e.place) not in PATTERN_SUFFIXES)
    if not (entry := _called(name, entries)):
        for each in entries:
            each.read_head()
        entry = _called(name, entries)
    return entry, [*shipped(), *entries]


def file_named(text: str) -> Path | None:
    """The file that the text names, if there is one. A folder does not hide the library pattern of the same name."""
    path = os.path.expanduser(text)  # noqa: PTH111  (Path's raises for an unknown user)
    return Path(path) if os.path.exists(path) and not is_folder(path) else None  # noqa: PTH110


def resolve(
    text: str, collections: Iterable[Path] = (), rule_folders: Iterable[Path] = (), default_rule: Rule | None = None
) -> Pattern:
    """The pattern in the file, under the library name, or with the apgcode or Catagolue address that the text gives."""
    if path := file_named(text):
        return load(path, rule_folders, default_rule)
    if apgcode.is_code(text.strip()) or apgcode.is_address(text.strip()):
        return loads(text, text, rule_folders, default_rule)
    if os.sep not in text and not has_pattern_suffix(text) and not is_folder(text):
        return find(text, collections, rule_folders)
    may_be_name = not has_pattern_suffix(text) and text[0] not in f".~{os.sep}"  # such as "c/7 ship"
    entry = _look_up(text, collections)[0] if may_be_name else None
    # If it was meant as a file, loading it says what is wrong with it as one.
    return entry.load(rule_folders) if entry else load(Path(text))


def _called(name: str, entries: Sequence[Entry]) -> Entry | None:
    """Names that differ only in punctuation are told apart if they are typed exactly."""
    for simplified in (str.casefold, _letters):
        wanted = simplified(name)
        for entry in entries if wanted else ():
            if wanted in (simplified(entry.name), simplified(entry.file_stem)):
                return entry
    return None


def _letters(name: str) -> str:
    return words_of(name).replace(" ", "")


def _advice(name: str, entries: list[Entry]) -> str:
    words = words_of(name).split()
    holding = [entry for entry in rank(name, entries) if words and all(word in entry.title_words for word in words)]
    near = (holding or nearest(name, entries))[:_SUGGESTIONS]
    if not near:
        return "`tui-life list` shows the library"
    return f"did you mean {' or '.join(entry.file_stem for entry in near)}?"
