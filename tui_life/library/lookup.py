"""Finds patterns by what a user types: one by its file, name or apgcode, or several by a few words."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum, auto
from pathlib import Path

from tui_life.formats import Pattern, PatternError, apgcode, load, loads
from tui_life.formats.files.suffixes import PATTERN_SUFFIXES, has_pattern_suffix, suffix_of
from tui_life.library.collections import Collection, CollectionError, all_collections, own_folder
from tui_life.library.entries import Entry, words_of
from tui_life.library.paths import is_folder
from tui_life.library.shipped import KINDS, shipped, shipped_file
from tui_life.rules import Rule
from tui_life.text import near_matches, quoted

_MOST_SUGGESTIONS = 3
_MOST_NEAR_MISSES = 30


def resolve(
    text: str, collections: Iterable[Path] = (), rule_folders: Iterable[Path] = (), default_rule: Rule | None = None
) -> Pattern:
    """The pattern that the text gives: as a file, a library name, an apgcode or a Catagolue address."""
    if path := file_named(text):
        return load(path, rule_folders, default_rule)
    if apgcode.is_code(text.strip()) or apgcode.is_address(text.strip()):
        return loads(text, text, rule_folders, default_rule)
    if not has_pattern_suffix(text):
        if os.sep not in text and not is_folder(text):
            return find(text, collections, rule_folders)
        if not text.startswith((".", "~", os.sep)):  # it may still be a name, such as "c/7 ship"
            entry, _ = _look_up(text, collections)
            if entry:
                return entry.load(rule_folders)
    # It was meant as a file, and loading it says what is wrong with it as one.
    return load(Path(text))


def file_named(text: str) -> Path | None:
    """The file that the text names, if there is one. A folder does not hide the library pattern of the same name."""
    path = os.path.expanduser(text)  # noqa: PTH111  (Path's raises for an unknown user)
    if os.path.exists(path) and not is_folder(path):  # noqa: PTH110
        return Path(path)
    return None


def find(name: str, collections: Iterable[Path] = (), rule_folders: Iterable[Path] = ()) -> Pattern:
    """The library's pattern of that name, in any case or spacing. Raises PatternError, suggesting the nearest.

    The library is the shipped patterns, the user's own, Golly's, and the added `collections`, in that order.
    """
    entry, looked_at = _look_up(name, collections)
    if entry is None:
        advice = _advice(name, looked_at)
        raise PatternError(f"no file or library pattern is called {quoted(name, 200)}; {advice}")
    return entry.load(rule_folders)


def _look_up(name: str, collections: Iterable[Path]) -> tuple[Entry | None, list[Entry]]:
    """The entry, and all that were looked at. Files are opened for their own names only if no file has that name."""
    entry = shipped_file(name) or _called(name, shipped())
    if entry:
        return entry, []
    entries = list(_listed(all_collections(collections)))
    # An image or a text often lies beside the pattern of the same name, so those come last.
    entries.sort(key=lambda each: suffix_of(each.place) not in PATTERN_SUFFIXES)
    entry = _called(name, entries)
    if entry is None:
        for each in entries:
            each.read_head()
        entry = _called(name, entries)
    return entry, [*shipped(), *entries]


def _listed(collections: Iterable[Collection]) -> Iterator[Entry]:
    for collection in collections:
        with suppress(CollectionError):  # the library says what is wrong with it
            yield from collection.entries()


def _called(name: str, entries: Sequence[Entry]) -> Entry | None:
    """Names that differ only in punctuation are told apart if they are typed exactly."""
    for simplified in (str.casefold, _letters_and_digits):
        wanted = simplified(name)
        if not wanted:
            continue
        for entry in entries:
            if wanted in (simplified(entry.name), simplified(entry.file_stem)):
                return entry
    return None


def _letters_and_digits(name: str) -> str:
    return words_of(name).replace(" ", "")


def _advice(name: str, entries: list[Entry]) -> str:
    """Suggests the names that hold every word of this one, or else those that it may be a mistyping of."""
    terms = words_of(name).split()
    holding = []
    if terms:
        holding = [entry for entry in rank(name, entries) if _holds_all(entry.searched_name, terms)]
    suggested = holding or _nearest(name, entries)
    if not suggested:
        return "`tui-life list` shows the library"
    names = " or ".join(entry.file_stem for entry in suggested[:_MOST_SUGGESTIONS])
    return f"did you mean {names}?"


def search(words: str | Iterable[str] = "", collections: Iterable[Path] | None = None) -> list[Entry]:
    """The patterns that answer the words, best first; with no words, all of them.

    They are the shipped ones and the user's own. Given `collections`, they are all that the app's library lists.
    """
    searched = [Collection("yours", own_folder())] if collections is None else all_collections(collections)
    entries = list(_listed(searched))
    for entry in entries:
        entry.read_head()
    query = words if isinstance(words, str) else " ".join(words)
    return rank(query, [*shipped(), *entries])


class _Fit(IntEnum):
    """How well an entry answers a query, best first."""

    IS_THE_NAME = auto()
    STARTS_THE_NAME = auto()
    WITHIN_THE_NAME = auto()
    SCATTERED_IN_THE_NAME = auto()
    WITHIN_THE_DESCRIPTION = auto()
    SCATTERED = auto()


def rank(query: str, entries: Sequence[Entry]) -> list[Entry]:
    """The entries that hold every word, names before descriptions; if none does, the names that nearly match.

    If the words name a kind, such as "guns", that kind comes first. Entries that answer equally well keep their order.
    """
    phrase = words_of(query)
    if not phrase:
        return list(entries)
    terms = _terms(query)
    found: Sequence[Entry] = entries
    for term in set(terms):
        found = [entry for entry in found if term in entry.searched_text]
    if not found:
        return _nearest(query, entries)

    # No digit may follow, so that the query "period 3" puts that before "period 30".
    as_typed = re.compile(re.escape(query.strip().casefold()) + r"(?!\d)")

    def fit(entry: Entry) -> _Fit:
        name = entry.searched_name
        if name == phrase:
            return _Fit.IS_THE_NAME
        if phrase in name:
            return _Fit.STARTS_THE_NAME if name.startswith(phrase) else _Fit.WITHIN_THE_NAME
        if len(terms) > 1 and _holds_all(name, terms):
            return _Fit.SCATTERED_IN_THE_NAME
        if as_typed.search(entry.searched_text):
            return _Fit.WITHIN_THE_DESCRIPTION
        return _Fit.SCATTERED

    singular = phrase.removesuffix("s")
    named_kinds = {kind for kind in KINDS.values() if singular in kind.split(" or ")}
    return sorted(found, key=lambda entry: (entry.kind not in named_kinds, fit(entry)))


def is_only_near(query: str, found: Sequence[Entry]) -> bool:
    """Whether what `rank` found are only names that nearly match."""
    if not found or not words_of(query):
        return False
    return not _holds_all(found[0].searched_text, _terms(query))


def _terms(query: str) -> list[str]:
    """The words to search for. A speed such as c/7 is one, while other punctuation only parts them."""
    terms = []
    for typed in query.casefold().split():
        if "/" in typed:
            terms.append(typed)
        else:
            terms += words_of(typed).split()
    return terms


def _holds_all(text: str, terms: Iterable[str]) -> bool:
    return all(term in text for term in terms)


def _nearest(query: str, entries: Sequence[Entry]) -> list[Entry]:
    """The entries whose names the query may be a mistyping of, likeliest first."""
    near = near_matches(words_of(query), [entry.searched_name for entry in entries])
    return [entries[index] for index in near[:_MOST_NEAR_MISSES]]
