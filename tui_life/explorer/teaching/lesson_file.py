"""Reads a lesson from a TOML file. docs/teaching.md describes the format."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from tui_life import library
from tui_life.analysis import Kind
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.teaching.goal import ANY, MAX_CELLS_CHECKED, MAX_GENERATIONS_CHECKED, Amount, Goal
from tui_life.explorer.teaching.lesson import Lesson, LessonStep
from tui_life.explorer.time.player import DEFAULT_SPEED, RATES
from tui_life.formats import Pattern, RuleFolders, loads
from tui_life.rules import Rule
from tui_life.storage.autosave_files import digest
from tui_life.storage.session import LessonPlace
from tui_life.storage.toml_text import TomlError, parse_toml
from tui_life.text import either, near_matches, printable, quoted

FIRST_STEPS = Path(__file__).with_name("first_steps.toml")
VERSION = 1
MAX_BYTES, MAX_STEPS, MAX_TITLE, MAX_TEXT, MAX_LINES, MAX_ROOM = 1_000_000, 100, 60, 400, 8, 100

_SHORTEST_LESSON = 'the shortest is the two lines [[step]] and text = "Draw a block"'
_STEP_KEYS = (
    *("title", "text", "hint", "done", "rule", "start", "answer", "goal"),
    *("counts", "room", "speed", "fit", "shade"),
)
_AMOUNTS = ("cells", "changes", "births", "survivors", "deaths", "period", "lifespan")
_GOAL_KINDS = [str(kind) for kind in Kind if kind not in (Kind.EMPTY, Kind.UNKNOWN)]
_AMOUNT = re.compile(r"([0-9]{1,9}) *(?:(\+)|[-–] *([0-9]{1,9}))?")
_NOT_A_NAME = re.compile(r"[.Oo*]+$|.*[\n!]")
_BEFORE_A_NEW_LINE = re.compile(r"\n(?=[ \t]*+(?:\n|(?:[0-9]{1,2}[.)]|[-*•]) ))")  # an empty line, or an item of a list

Table = dict[str, Any]


class LessonError(UserError):
    """Its text names the file, the step and the cause."""


def load_lesson(path: Path) -> Lesson:
    with _blamed_on(printable(path.name or str(path))):
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise UserError((error.strerror or "cannot be read").lower()) from None
        if len(data) > MAX_BYTES:
            raise UserError(f"a lesson has at most {MAX_BYTES:,} bytes")
        lesson = _lesson(_table(data), path)
    return lesson if path == FIRST_STEPS else replace(lesson, file=str(path.absolute()), digest=digest(data))


def lesson_at(place: LessonPlace) -> Lesson:
    """The lesson that was left at a place. Raises UserError if its file can no longer be read."""
    try:
        return load_lesson(Path(place.file) if place.file else FIRST_STEPS)
    except LessonError as error:
        raise UserError(f"Cannot go on with {error}. Put the file back, or close this tab") from error


@contextmanager
def _blamed_on(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        line = f", line {error.line}" if isinstance(error, TomlError) and error.line else ""
        raise LessonError(f"{place}{line}{', ' if isinstance(error, LessonError) else ': '}{error}") from None


def _table(data: bytes) -> Table:
    """The parser's own words do not help someone who has written a lesson as prose."""
    try:
        return parse_toml(data)[1]
    except TomlError as error:
        if b"=" in data:
            raise
        raise TomlError(f"this is not a lesson; {_SHORTEST_LESSON}", error.line) from None


def _lesson(table: Table, path: Path) -> Lesson:
    if table.get("version", VERSION) != VERSION:
        raise UserError(f"this release reads only lessons of version = {VERSION}, written without quotes")
    _check_keys(table, ("version", "title", "rule", "step"))
    tables, steps = table.get("step"), []
    if not (isinstance(tables, list) and tables and all(isinstance(each, dict) for each in tables)):
        raise UserError("there are no steps; begin each with the line [[step]]")
    if len(tables) > MAX_STEPS:
        raise UserError(f"a lesson has at most {MAX_STEPS} steps")
    rule = _rule(table, path.parent)
    for number, each in enumerate(tables, 1):
        with _blamed_on(f"step {number}"):
            steps.append(_step(each, f"Step {number}", rule, path.parent))
    return Lesson(_title(table) or printable(path.stem), tuple(steps))


def _step(table: Table, title: str, rule: Rule | None, folder: Path) -> LessonStep:
    _check_keys(table, _STEP_KEYS)
    if not (text := _words(table, "text")):
        raise UserError('it needs a text, as in text = "Draw a block."')
    if (rate := table.get("speed", RATES[DEFAULT_SPEED])) not in RATES:
        raise UserError(f"speed must be {either([str(each) for each in RATES])}")
    start, answer = _worlds(table, _rule(table, folder) or rule, folder)
    counts = _switch(table, "counts")
    usual_room = 2 if counts else 1  # a cell that is drawn beside the start has counts around it too
    if _switch(table, "shade") and "answer" not in table:
        raise UserError("shade shows where the answer goes, so the step needs an answer")
    return LessonStep(
        _title(table) or title,
        text,
        start,
        _goal(table["goal"]) if "goal" in table else None,
        _words(table, "hint"),
        _words(table, "done"),
        answer if "answer" in table else None,
        counts,
        _number(table, "room", usual_room, MAX_ROOM),
        RATES.index(rate),
        _switch(table, "fit"),
        _switch(table, "shade"),
    )


def _goal(table: object) -> Goal:
    if not isinstance(table, dict) or not table:
        raise UserError('a goal is written as in goal = { cells = 4, kind = "still life" }')
    _check_keys(table, (*_AMOUNTS, "kind", "run"))
    if (kind := _words(table, "kind").lower()) and kind not in _GOAL_KINDS:
        raise UserError(f"no kind is called {quoted(kind)}; write {either(_GOAL_KINDS)}")
    amounts = {key: _amount(key, table[key]) for key in _AMOUNTS if key in table}
    if amounts.get("lifespan", ANY).least > MAX_GENERATIONS_CHECKED:
        raise UserError(f"a lifespan of over {MAX_GENERATIONS_CHECKED:,} cannot be checked")
    return Goal(**amounts, kind=Kind(kind) if kind else None, run=_number(table, "run", 0, MAX_GENERATIONS_CHECKED))


def _amount(key: str, value: object) -> Amount:
    """Written as 5, "5+" or "2-5"."""
    is_short = isinstance(value, str) or (isinstance(value, int) and value.bit_length() < 64)
    if is_short and (match := _AMOUNT.fullmatch(str(value).strip())):
        amount = Amount(int(match[1]), None if match[2] else int(match[3] or match[1]))
        if amount.least in amount:
            return amount
    raise UserError(f'{key} must be a number such as 5, or a range such as "2-5" or "5+"')


def _worlds(table: Table, rule: Rule | None, folder: Path) -> tuple[World, World]:
    """The start and the answer. They move to the origin together, so that they still lie over each other."""
    first = _pattern(table, "start", folder, rule)
    patterns = [first, _pattern(table, "answer", folder, rule or (first.world.rule if first.names_rule else None))]
    rule = rule or next((each for each in patterns if each.names_rule), patterns[0]).world.rule
    extents = [each.world.extent for each in patterns if each.world.extent]
    if extents and not any(each.world.rule.grid for each in patterns):
        x, y = (extents[0] | extents[-1]).middle
        patterns = [each.with_world(each.world.moved(-x, -y)) for each in patterns]
    start, answer = (each.under(rule).world.with_generation(0) for each in patterns)
    return start, answer


def _pattern(table: Table, key: str, folder: Path, rule: Rule | None) -> Pattern:
    text = textwrap.dedent(_string(table, key)).strip("\n").rstrip()
    if not text:
        return Pattern(World(), names_rule=False)
    default_rule = rule.on(None) if rule else None
    pattern = (
        loads(text, key, [folder], default_rule)
        if _NOT_A_NAME.match(text)
        else library.find(text, rule_folders=[folder])
    )
    if pattern.world.occupied > MAX_CELLS_CHECKED:
        raise UserError(f"{key} has over {MAX_CELLS_CHECKED:,} cells")
    if pattern.left_out:
        raise UserError(f"{key} holds more than a pattern: {pattern.left_out}")
    return pattern


def _rule(table: Table, folder: Path) -> Rule | None:
    text = _string(table, "rule").strip()
    return RuleFolders([folder]).rule(text) if text else None


def _string(table: Table, key: str) -> str:
    if not isinstance(value := table.get(key, ""), str):
        raise UserError(f"{key} must be text, between quotes")
    return value


def _title(table: Table) -> str:
    return _words(table, "title", MAX_TITLE).replace("\n", " ")


def _words(table: Table, key: str, longest: int = MAX_TEXT) -> str:
    """The app breaks text into lines to suit the screen, so only the breaks between paragraphs and items are kept."""
    lines = [
        printable(" ".join(part.split())) for part in _BEFORE_A_NEW_LINE.split(_string(table, key)) if part.strip()
    ]
    words = "\n".join(lines) if len(lines) <= MAX_LINES else " ".join(lines)
    if len(words) > longest:
        raise UserError(f"{key} has {len(words):,} characters, and may have at most {longest}")
    return words


def _switch(table: Table, key: str) -> bool:
    if not isinstance(value := table.get(key, False), bool):
        raise UserError(f"{key} must be true or false, without quotes")
    return value


def _number(table: Table, key: str, default: int, most: int) -> int:
    value = table.get(key, default)
    if type(value) is not int or not 0 <= value <= most:
        raise UserError(f"{key} must be a whole number from 0 to {most:,}")
    return value


def _check_keys(table: Table, known: Sequence[str]) -> None:
    """A mistyped key would otherwise leave a task silently unchecked."""
    for key in table:
        if key not in known:
            near = near_matches(key, known)
            advice = f"did you mean {known[near[0]]}?" if near else f"the keys here are {', '.join(known)}"
            raise UserError(f"there is no key {quoted(key)}; {advice}")
