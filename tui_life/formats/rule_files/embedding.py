"""A rule file's text within a pattern file: after the `!` of RLE, as Golly and the forums have it.

Golly refuses such text in a macrocell, so there each of its lines is put behind `#@`, which Golly skips.
"""

import re
from itertools import islice

_START = re.compile(r"@RULE[ \t]++(\S++)")
# What opens a block of code: on a forum, in Markdown, and in text that is copied from a forum's page.
_OPENER = r"(?:\[code(?:=\w*+)?\]|`{3,}+[\w-]*+|Code:\s*+Select all)"
# What may stand before "@RULE" on its line: nothing, the end of the cells, or an opener.
_BEFORE_START = re.compile(rf"(?:(?![#!]).*?(?:!|{_OPENER})|!)?[ \t]*+", re.IGNORECASE)
_OPENED = re.compile(rf"{_OPENER}\s*+$", re.IGNORECASE)
_CLOSER = re.compile(r"\[/code\]|^[ \t]*+`{3,}+[ \t]*+$", re.IGNORECASE | re.MULTILINE)
_IN_BLOCK = re.compile(r"^[ \t]*+`{3}|^(?![ \t]*+[#!]).*?\[code", re.IGNORECASE | re.MULTILINE)
_BEHIND_MARKS = re.compile(r"^#@ @RULE .*\n?(?:#@.*\n?)*+", re.MULTILINE)
_DEFINITION = re.compile(r"^[ \t]*+@(?:TABLE|TREE)\b", re.MULTILINE)
_HEADER = re.compile(r"^(?:#CXRLE .*\n(?:#.*\n)*+)?x ?= ?[0-9]++, ?y ?= ?[0-9]", re.MULTILINE)
_MOST_RULES = 10
_MOST_MENTIONS = 1000  # of "@RULE" that are looked at in the search for one rule
_NEAR = 200  # characters before "@RULE" that are looked at

EmbeddedRules = dict[str, tuple[str, int]]
"""For each rule's name, its text and the number of its first line."""


def with_rule_text(text: str, format: str, rule_text: str) -> str:
    if format == "mc":
        return text + "".join(f"#@ {line}\n" for line in rule_text.removesuffix("\n").split("\n"))
    return f"{text}\n{rule_text}"


def without_rules(text: str, rules: EmbeddedRules) -> str:
    """Takes the rule files out of a text, and adds them to `rules`. Every line keeps its number."""
    if "@RULE" not in text:
        return text
    if marked := _BEHIND_MARKS.search(text):
        rule_text = re.sub("(?m)^#@ ?", "", marked[0])
        _add(rule_text, _line_number(text, marked.start()), rules)
        return _blanked(text, marked.start(), marked.end())
    for _ in range(_MOST_RULES):
        start = _next_start(text, 0)
        if start is None:
            break
        text = _without_rule_at(text, start, rules)
    return text


def _without_rule_at(text: str, start: int, rules: EmbeddedRules) -> str:
    # A rule's own description may hold anything, so only the end of a block that was opened ends it.
    closer = _CLOSER.search(text, start) if _IN_BLOCK.search(text, 0, start) else None
    end = _end_of_rule(text, start, closer.start() if closer else len(text))
    _add(text[start:end], _line_number(text, start), rules)

    # If a block of code holds nothing but the rule, its marks go too.
    opener = _OPENED.search(text, max(0, start - _NEAR), start)
    if opener and not closer:
        return _blanked(text, opener.start(), end)
    if opener and closer and end == closer.start():
        return _blanked(text, opener.start(), closer.end())
    return _blanked(text, start, end)


def _end_of_rule(text: str, start: int, end: int) -> int:
    """A rule goes on until `end`, unless the next rule starts sooner, or the pattern above which it was pasted."""
    next_rule = _next_start(text, start + 1)
    if next_rule is not None:
        end = min(end, next_rule)
    definition = _DEFINITION.search(text, start, end)
    if definition and not _HEADER.search(text, 0, start):
        pattern = _HEADER.search(text, definition.end(), end)
        if pattern:
            return pattern.start()
    return end


def _next_start(text: str, offset: int) -> int | None:
    """Where `@RULE` next starts a line or a code block, or follows the end of the cells."""
    header = _HEADER.search(text)
    for found in islice(_START.finditer(text, offset), _MOST_MENTIONS):
        before = text[max(0, found.start() - _NEAR) : found.start()].rpartition("\n")[2]
        is_below_header = header is not None and header.start() < found.start()
        is_comment = before.strip() == "!" and not is_below_header  # in plaintext, a "!" starts a comment
        if len(before) < _NEAR and _BEFORE_START.fullmatch(before) and not is_comment:
            return found.start()
    return None


def _add(text: str, line: int, rules: EmbeddedRules) -> None:
    if found := _START.match(text):
        rules.setdefault(found[1], (text, line))


def _line_number(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "\n" * text.count("\n", start, end) + text[end:]
