"""What would be lost if a pattern were saved over a file. The app, the command line and `save` all ask here.

The answer comes from what the file holds now and from what will be written. How the file was once opened plays no part,
as the rule may have been changed since, or the file itself.

Saving is meant to replace a pattern's cells, rule and comments. All else is a loss:

- anything that does not open as a pattern, or that is left out when it opens;
- a form that is never written, such as a list of coordinates. It may well be a spreadsheet that only looks like one;
- what the new text has no place for, such as a rule's table, marks or positions.
"""

import re
from pathlib import Path
from typing import NamedTuple

from tui_life.engine import World
from tui_life.engine.limits import caused_by_memory_cap
from tui_life.formats.errors import IsRuleFile, PatternError, blamed_on
from tui_life.formats.files.atomic import has_content
from tui_life.formats.files.reading import ScannedFile
from tui_life.formats.files.unpacking import ZIP, read_file, unpacked
from tui_life.formats.heading import FileFormat
from tui_life.formats.lines import decode, filled_lines, tidy
from tui_life.formats.pattern import Pattern, marked_cells
from tui_life.formats.rule_files.folders import is_text_of
from tui_life.geometry import Rect
from tui_life.rules import Marked, Rule, RuleFile
from tui_life.text import counted, quoted

_READ_WITH_POSITIONS = (FileFormat.RLE, FileFormat.MACROCELL, FileFormat.LIFE)
_WRITTEN_WITHOUT_POSITIONS = ("cells", "csv", "text")
_WRITTEN_WITHOUT_METADATA = ("csv", "text")
_ENVELOPE = 2  # the state in which History and Super leave a cell that has died

_PLAINTEXT_ROW = re.compile(r"[.O*]++")
_TABLE_ROW = re.compile(r"[01](?:[,;\t][01])++")
_COMMENT_MARKS = ("!", "#", '"#RULE')


class Loss(NamedTuple):
    what: str
    """It completes "the file holds ..."."""
    is_beside_the_pattern: bool = False


def loss_by_replacing(path: Path, new: Pattern, format: str, *, discard_marks: bool = False) -> Loss | None:
    """`format` is one of `FORMATS`. This opens the file, and takes as long. Raises PatternError if it is unreadable."""
    with blamed_on(str(path)):
        data = read_file(path) if has_content(path) else b""
    if not data.strip():
        return None
    try:
        with blamed_on(""):
            old = _OldFile(path, data, new.world.rule)
    except IsRuleFile as error:
        return Loss(f"the rule {quoted(str(error.rule))}")
    except PatternError as error:
        if caused_by_memory_cap(error):
            return Loss("a pattern that is too large to check under the memory cap")
        return Loss("something that does not open as a pattern")

    marks = "" if discard_marks else old.lost_marks(new)
    beside = old.pattern.left_out or marks or old.lost_rule(new) or old.lost_metadata(new, format)
    if beside:
        return Loss(beside, is_beside_the_pattern=True)
    part = old.lost_form(format) or old.lost_states(new) or old.lost_board(new, format)
    return Loss(part) if part else None


def carries_rule(path: Path, rule: Rule) -> bool:
    """Whether the file holds this rule's text, which its successor must then hold too."""
    if not (rule.file_text and has_content(path)):
        return False
    try:
        embedded = ScannedFile(read_file(path)).embedded
    except (PatternError, OSError):
        return False
    return any(is_text_of(rule, text) for text, _ in embedded.values())


class _OldFile:
    """The file that is to be replaced. Each `lost_` method names one kind of loss, or returns nothing."""

    def __init__(self, path: Path, data: bytes, new_rule: Rule) -> None:
        scanned = ScannedFile(data)
        self._path = path
        self._format = scanned.heading.format
        self._rule_name = scanned.own_rule
        self._rule_text = scanned.embedded[self._rule_name][0] if self._rule_name else ""
        _offer_rule(scanned, new_rule)
        # A file that names no rule may have states that only the rule which the user gave it allows.
        default_rule = new_rule.on(None) if new_rule.states > 2 else None
        self.pattern = scanned.pattern("", [path.parent], default_rule)

        is_text = self._format is not FileFormat.IMAGE and not data.startswith(ZIP)
        self._text = tidy(decode(unpacked(data))) if is_text else ""
        self._board = _size_of_board(self._text) if self._format is FileFormat.PICTURE else None

    def lost_marks(self, new: Pattern) -> str:
        marks = marked_cells(self.pattern.world)
        if not marks:
            return ""
        has_no_place = not isinstance(new.world.rule.family, Marked)
        # They also go if History is turned off and then on again.
        had_drawn_marks = self._is_source_of(new) and _has_drawn_marks(self.pattern.world)
        are_gone = had_drawn_marks and not _has_drawn_marks(new.world)
        return f"the marks of {marks}" if has_no_place or are_gone else ""

    def lost_rule(self, new: Pattern) -> str:
        if self._rule_name and not is_text_of(new.world.rule, self._rule_text):
            return f"the rule {quoted(self._rule_name)}"
        return ""

    def lost_metadata(self, new: Pattern, format: str) -> str:
        """Lines that nothing marks as comments open as comments, but may be prose that merely quotes a pattern."""
        old = self.pattern
        if format in _WRITTEN_WITHOUT_METADATA and (old.name or old.author or old.comments):
            return "a name or comments"
        dropped = set(old.comments) - set(new.comments)
        if not dropped or self._format not in (*_READ_WITH_POSITIONS, FileFormat.PICTURE):
            return ""
        unmarked = (line for _, line in filled_lines(self._text) if not line.startswith(_COMMENT_MARKS))
        prose = sum(1 for line in unmarked if line in dropped)
        return f"{counted(prose, 'line')} of other text" if prose else ""

    def lost_form(self, format: str) -> str:
        if self._board:  # plaintext and tables are forms that are written
            return ""
        if self._format not in _READ_WITH_POSITIONS:
            return str(self._format or "a pattern in another format")
        if format in _WRITTEN_WITHOUT_POSITIONS:
            return "the positions of its cells"
        if format == "life106" and self.pattern.world.generation:
            return "the number of its generation"
        return ""

    def lost_states(self, new: Pattern) -> str:
        old = self.pattern.world
        rule = new.world.rule
        if isinstance(old.rule.family, Marked):  # `lost_marks` answers for those
            return ""
        if old.rule.states <= rule.states or not self._is_source_of(new):
            return ""
        cells = sum(number for state, number in old.state_counts().items() if state >= rule.states)
        return f"{counted(cells, 'cell')} in states that {rule} lacks" if cells else ""

    def lost_board(self, new: Pattern, format: str) -> str:
        """The dead cells around a picture give the size of a board, and say where on it the pattern stands."""
        if not self._board or not self._is_source_of(new):
            return ""
        width, height = self._board
        grid = new.world.rule.grid
        if grid and grid == self.pattern.world.rule.grid:  # which is written whole, or is named in the rule
            return ""
        written_margin = 1 if format == "csv" else 0
        cells = self.pattern.world.extent or Rect(written_margin, written_margin, 1, 1)
        margins = cells.x, cells.y, width - cells.right, height - cells.bottom
        return f"a board of {width:,} x {height:,} cells" if max(margins) > written_margin else ""

    def _is_source_of(self, new: Pattern) -> bool:
        """Another pattern is meant to replace this one whole, but the same one is not meant to come back as less."""
        try:
            return self._path.samefile(new.source)
        except (OSError, ValueError):
            return False


def _offer_rule(scanned: ScannedFile, rule: Rule) -> None:
    """Lets the file open under the new pattern's rule file if it names that, which may lie in any folder."""
    file = rule.family
    if isinstance(file, RuleFile) and scanned.names_rule(file.name) and not scanned.own_rule:
        scanned.embedded[file.name] = file.text, 1


def _has_drawn_marks(world: World) -> bool:
    return any(state > _ENVELOPE for state in world.state_counts())


def _size_of_board(text: str) -> tuple[int, int] | None:
    """The columns and rows of a picture that is drawn as plaintext or as a table of 0 and 1. None for any other."""
    width = height = 0
    for _, line in filled_lines(text):
        if _PLAINTEXT_ROW.fullmatch(line):
            columns = len(line)
        elif _TABLE_ROW.fullmatch(line):
            columns = len(line[::2])
        elif line.startswith("!") or line.lstrip('"').startswith("#RULE"):
            continue
        else:
            return None
        width = max(width, columns)
        height += 1
    return (width, height) if height else None
