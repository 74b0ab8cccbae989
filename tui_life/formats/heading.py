"""All that a pattern file says besides its cells: gathered while reading, and spelled out for writing.

A format's `scan` fills in a `Heading` and returns a `Build`, which makes the cells. Reading takes two steps because the
library wants only the words, and because the rule must be found before the cells can be placed.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.limits import MAX_COMMENT_TEXT, MAX_COMMENTS, MAX_HEADING_LINES
from tui_life.formats.pattern import Pattern
from tui_life.geometry import Rect
from tui_life.rules import Rule

Build = Callable[[Rule], World]
"""Makes the world under the file's rule without its grid, so that cells beyond the grid can be counted."""

# "#Name" and "#Oscillator" start like tags but are words.
_TAGGED = re.compile(r"#(?P<tag>[NOCcD](?![a-z]))?[ \t]?(?P<words>.*)")
_LABELLED = re.compile(r"\s*(?P<label>name|author):(?P<words>.*)", re.IGNORECASE)
_NOTATION = r"[^\s/]*+/\S*+|[Bb][0-8]++[Ss][0-8]*+"
_RULE_TAG = re.compile(rf"#RULE\b[\s:=]*+(\S.*)|#r\s++(\S++)|#(?i:r|rule)[\s:=]++({_NOTATION})")
_RULE_TITLE = re.compile(
    rf"[#/\s]*+(?i:rules?\s*+[:=\s]\s*+({_NOTATION})|(?:[0-9]++x[0-9]++\s++)?(b[0-8]*+/s[0-8]*+)|[0-9]++x[0-9]++\s++([0-8]*+/[0-8]++))"
)
_MOST_WITH_TAGS = MAX_COMMENT_TEXT + 16 * MAX_COMMENTS  # characters, with room on each line for a tag or a label


class FileFormat(StrEnum):
    """What a file was read as. A value completes "the file holds ..."."""

    RLE = "RLE"
    MACROCELL = "a macrocell"
    LIFE = "Life 1.05 or 1.06"
    MCELL = "an MCell pattern"
    APGCODE = "an apgcode"
    COORDINATES = "a list of coordinates"
    JSON = "JSON"
    PICTURE = "a picture in symbols of its own"
    IMAGE = "an image"


@dataclass
class Heading:
    format: FileFormat | None = None
    """Each `scan` sets it, so that a save can tell whether it would turn the file into something else."""
    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    rule: tuple[str, int] | None = None
    """The rule's words, and their offset in the text."""
    has_default_rule: bool = False
    """Whether the user gave a rule for text that names none, so that nothing need be said about assuming Life."""
    notes: list[str] = field(default_factory=list)
    """A line for each guess."""
    left_out: list[str] = field(default_factory=list)
    """Whatever the file holds that the pattern will not, such as "its colours"."""
    more_patterns: int = 0
    box: Rect | None = None
    """The box from which a viewer script measures places, if that may not be the extent of the cells."""
    _lines: int = 0
    _characters: int = 0

    @property
    def assumes_life(self) -> bool:
        return not (self.rule or self.has_default_rule)

    def add_comment(self, words: str) -> None:
        self.count_line(words)
        self.comments.append(words)

    def add_tagged(self, line: str, offset: int) -> None:
        """Takes a line of RLE or macrocell: `#N` is the name, `#O` the author, `#RULE` the rule, all else comment."""
        if rule := _RULE_TAG.fullmatch(line):
            self._add_rule(rule, offset)
        elif tagged := _TAGGED.match(line):
            self._add({"N": "name", "O": "author"}.get(tagged["tag"], ""), tagged["words"], tagged["words"])
        else:
            self.add_comment(line)

    def add_labelled(self, words: str) -> None:
        """Takes a comment of plaintext or Life 1.05, which may start with `Name:` or `Author:`."""
        words = words.removeprefix(" ")
        if labelled := _LABELLED.match(words):
            self._add(labelled["label"].lower(), labelled["words"], words)
        else:
            self.add_comment(words)

    def add_any(self, line: str, offset: int) -> None:
        """Takes a line of words beside a picture or a list, where people mark comments in many ways or not at all."""
        line = line.strip(' \t,;"') if line[0] in '",;' or line[-1] in ",;" else line  # a spreadsheet's cell
        if rule := _RULE_TITLE.fullmatch(line):
            self._add_rule(rule, offset)
        elif line.startswith("#"):
            self.add_tagged(line, offset)
        else:
            self.add_labelled(line.removeprefix("!").removeprefix("//"))

    def count_line(self, words: str = "") -> None:
        """Counts a line that holds no cells, so that reading stops soon after a limit. `check_comments` is exact."""
        self._lines += 1
        self._characters += len(words)
        if self._lines > MAX_HEADING_LINES or self._characters > _MOST_WITH_TAGS:
            _check_amount(self._lines if self._lines > MAX_HEADING_LINES else 0, self._characters)

    def _add_rule(self, rule: re.Match[str], offset: int) -> None:
        self.count_line()
        self.rule = next(filter(None, rule.groups())), offset

    def _add(self, role: str, words: str, otherwise: str) -> None:
        self.count_line(words)
        if role == "name" and not self.name:
            self.name = words.strip()
        elif role == "author" and not self.author:
            self.author = words.strip()
        else:
            self.comments.append(otherwise)


def tagged_lines(pattern: Pattern) -> list[str]:
    """The `#N`, `#O` and `#C` lines of RLE and macrocell."""
    credits = [f"{tag} {words}" for tag, words in (("#N", pattern.name), ("#O", pattern.author)) if words]
    return credits + [f"#C {comment}".rstrip() for comment in pattern.comments]


def labelled_lines(pattern: Pattern) -> list[str]:
    """The comments of plaintext and Life 1.06, without the mark that starts each."""
    credits = [f"{label} {words}" for label, words in (("Name:", pattern.name), ("Author:", pattern.author)) if words]
    return credits + list(pattern.comments)


def check_comments(pattern: Pattern) -> None:
    _check_amount(len(pattern.comments), sum(map(len, pattern.comments)))


def _check_amount(lines: int, characters: int) -> None:
    for amount, limit, unit in ((lines, MAX_COMMENTS, "lines"), (characters, MAX_COMMENT_TEXT, "characters")):
        if amount > limit:
            raise PatternError(f"has more than {limit:,} {unit} of comment or other words, which is the limit")
