"""Fuzzy search: which entries answer some words, and in what order."""

import re
from collections.abc import Sequence

from tui_life.library.entries import Entry, words_of
from tui_life.library.shipped import KINDS
from tui_life.text import near_matches

_MAX_NEAR_MISSES = 30


def rank(query: str, entries: Sequence[Entry]) -> list[Entry]:
    """The entries that hold every word, names before descriptions; if none does, the names that nearly match.

    If the words name a kind, such as "guns", that kind comes first. Entries that answer equally well keep their order.
    """
    phrase = words_of(query)
    if not phrase:
        return list(entries)
    words = _words(query)
    as_typed = re.compile(re.escape(query.strip().casefold()) + r"(?!\d)")  # "period 3" before "period 30"
    found: Sequence[Entry] = entries
    for word in set(words):
        found = [entry for entry in found if word in entry.all_words]
    if not found:
        return nearest(query, entries)

    def remoteness(entry: Entry) -> int:
        title = entry.title_words
        if phrase in title:
            return 0 if title == phrase else 1 if title.startswith(phrase) else 2
        if len(words) > 1 and all(word in title for word in words):
            return 3
        return 4 if as_typed.search(entry.all_words) else 5

    kinds = {kind for kind in KINDS.values() if phrase.removesuffix("s") in kind.split(" or ")}
    return sorted(found, key=lambda entry: (entry.kind not in kinds, remoteness(entry)))


def is_only_near(query: str, found: Sequence[Entry]) -> bool:
    """Whether what `rank` found are only names that nearly match."""
    return bool(found and words_of(query)) and not all(word in found[0].all_words for word in _words(query))


def _words(query: str) -> list[str]:
    """A speed such as c/7 is one word. Other punctuation only parts words."""
    return [word for term in query.casefold().split() for word in ([term] if "/" in term else words_of(term).split())]


def nearest(query: str, entries: Sequence[Entry]) -> list[Entry]:
    """The entries whose names the query may be a mistyping of, likeliest first."""
    near = near_matches(words_of(query), [entry.title_words for entry in entries])
    return [entries[index] for index in near[:_MAX_NEAR_MISSES]]
