"""Finds the words of a script in a pattern's comments, and changes them in place."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, takewhile

from tui_life.formats.limits import MAX_SCRIPT_TOKENS

_OPENING = re.compile(r"(?<!\S)\[\[(?!\S)")
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"|\S+')
# Such as 3, -2.5, .5 or 1/4.
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,18}(?:\.[0-9]{0,18})?|\.[0-9]{1,18}|[0-9]{1,18}/0*[1-9][0-9]{0,17})")
_EMPTIED = re.compile(r"\s*\[\[\s+\]\]\s*")


class ScriptTokens:
    """The commands, numbers and quoted texts of all scripts in some comments, in order. Each is known by its index."""

    def __init__(self, comments: Sequence[str]) -> None:
        self._comments = tuple(comments)
        self._text = "\n".join(comments)
        self._found = list(islice(self._scan(), MAX_SCRIPT_TOKENS))

    def commands(self) -> Iterator[tuple[int, str]]:
        """Every token with its index, in capitals, as any of them may be a command."""
        return enumerate(token[0].upper() for token in self._found)

    def at(self, index: int) -> str:
        """The token as it is written. It is empty past the end."""
        return self._found[index][0] if index < len(self._found) else ""

    def numbers_after(self, index: int) -> list[Fraction]:
        following = map(self.at, range(index + 1, len(self._found)))
        return list(map(Fraction, takewhile(_NUMBER.fullmatch, following)))

    def changed(self, changes: list[tuple[int, str]]) -> tuple[str, ...]:
        """The comments with other tokens at these indices. A line that this leaves as a bare `[[ ]]` goes."""
        if not changes:
            return self._comments
        parts = []
        copied_to = 0
        for index, token in sorted(changes):
            start, end = self._found[index].span()
            parts += [self._text[copied_to:start], token]
            if not token and self._text.startswith(" ", end):  # a token that goes takes its space along
                end += 1
            copied_to = end
        parts.append(self._text[copied_to:])
        old_and_new = zip(self._text.split("\n"), "".join(parts).split("\n"), strict=True)
        return tuple(new for old, new in old_and_new if new == old or not _EMPTIED.fullmatch(new))

    def _scan(self) -> Iterator[re.Match[str]]:
        end = 0
        while opening := _OPENING.search(self._text, end):
            end = opening.end()
            for token in _TOKEN.finditer(self._text, end):
                end = token.end()
                if token[0] == "]]":
                    break
                yield token


def has_script(comments: Sequence[str]) -> bool:
    return any("[[" in line and _OPENING.search(line) for line in comments)
