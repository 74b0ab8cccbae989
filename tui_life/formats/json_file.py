"""JSON: rows of cells or a list of coordinates, on their own or anywhere in an object with a name and a rule."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tui_life.engine import World
from tui_life.formats import coordinates, guessing
from tui_life.formats.errors import PatternError, too_many_cells
from tui_life.formats.heading import Build, FileFormat, Heading
from tui_life.formats.limits import HEAD_BYTES, MAX_COMMENTS, MAX_LISTED, MAX_ROWS, MAX_TABLE
from tui_life.formats.lines import filled_lines, tidy
from tui_life.formats.picture.picture_file import pictures
from tui_life.formats.rle import rle_file
from tui_life.formats.rle.rle_file import HEADER
from tui_life.text import quoted

_OBJECT_START = re.compile(r"\s*+(\{.{0,200})")
_CELLS_KEY = re.compile(r"cell|grid|board|pattern|rows|live|coord|point|data|state|world|config|rle|seed|matrix|map")
_LIST_KEY = re.compile(r"live|coord|point|position")
_ROWS_KEY = re.compile(r"grid|board|rows|matrix")
_CELL = "[-.01OoXx*#]"
_ROWS_ON_ONE_LINE = re.compile(rf"{_CELL}{{2,}}+(?P<between>[ /|,;]){_CELL}*+(?:(?P=between){_CELL}*+)*+")
_GEOJSON_SHAPES = ("Point", "LineString", "Polygon")
_DEEPEST = 8
_SAVED_SEARCH = "tui-life search"  # it lists the cells of its finds, and would else open as the first of them

JsonObject = dict[str, Any]


class _CellsInJson(NamedTuple):
    key: str
    value: Any
    owners: tuple[JsonObject, ...]
    """The objects that it lies in, from the outside in."""


def is_json(text: str) -> bool:
    """An object is meant as JSON even if it is broken. A list that is not JSON may be Python's or C's."""
    start = _OBJECT_START.match(text)
    if start and not coordinates.pairs_in(start[1]):  # a list may have one object a line
        return True
    try:
        _parse(text)
    except PatternError:
        return False
    return True


def _parse(text: str) -> Any:
    if len(text) > MAX_TABLE:
        raise PatternError(f"holds more than {MAX_TABLE >> 20} MB of JSON, which is the limit")
    if text.count("[") + text.count("{") > MAX_LISTED + MAX_COMMENTS:
        raise PatternError(f"is JSON with more than {MAX_LISTED:,} lists and objects, which is the limit")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise PatternError(f"is not valid JSON: {error.msg[:1].lower()}{error.msg[1:]}", line=error.lineno) from None
    except (ValueError, RecursionError):
        raise PatternError("is JSON with numbers too long or lists too deep to be a pattern") from None


def scan(text: str, start: int, heading: Heading) -> Build:
    for offset, line in filled_lines(text, 0, start):
        heading.add_any(line, offset)
    whole = _parse("\n" * text.count("\n", 0, start) + text[start:])
    if isinstance(whole, dict) and whole.get("format") == _SAVED_SEARCH:
        raise PatternError('is a saved soup search, not a pattern; "tui-life census --save FILE" goes on with it')
    found = list(_places(whole, "", ()))
    if not found:
        raise PatternError("is JSON, but holds neither rows of cells nor a list of coordinates", line=1)
    found = [place for place in found if _CELLS_KEY.search(place.key.lower())] or found
    key, value, owners = found[0]
    if key == "coordinates" and str(owners[-1].get("type")).removeprefix("Multi") in _GEOJSON_SHAPES:
        raise PatternError("is GeoJSON, whose coordinates are places on a map and not cells")
    heading.more_patterns += len(found) - 1
    not_words = {*map(id, owners), *(id(place.value) for place in found)}
    for owner in reversed(owners):
        _take_words(owner, not_words, text, heading)
    try:
        build = _scan_value(key.lower(), value, _width(owners), heading)
        heading.format = FileFormat.JSON  # whichever reader took the value
        return build
    except PatternError as error:  # its line would be one of the text that was made from the value
        raise PatternError(f"{quoted(key)}: {error.cause}" if key else error.cause) from None


def _places(value: Any, key: str, owners: tuple[JsonObject, ...], depth: int = 0) -> Iterator[_CellsInJson]:
    """Each value that could be cells."""
    if _holds_cells(key, value, _width(owners)):
        yield _CellsInJson(key, value, owners)
    elif depth < _DEEPEST and isinstance(value, dict):
        for name, inner in value.items():
            yield from _places(inner, name, (*owners, value), depth + 1)
    elif depth < _DEEPEST and isinstance(value, list):
        for inner in value:
            if isinstance(inner, (str, list, dict)):  # a long list of numbers is passed over quickly
                yield from _places(inner, key, owners, depth + 1)


def _width(owners: tuple[JsonObject, ...]) -> int:
    """The length of a row, for cells that come in one flat list. It is 0 if their object gives none."""
    widths = [owner.get(key) for owner in owners[-1:] for key in ("width", "Width", "cols", "columns", "Columns")]
    return next((width for width in widths if isinstance(width, int)), 0)


def _holds_cells(key: str, value: Any, width: int) -> bool:
    if "dead" in key.lower():
        return False
    is_named = bool(_CELLS_KEY.search(key.lower()))
    if isinstance(value, str):
        lines = _as_lines(value).strip("\n")
        return is_named and (_is_rle(value) or ("\n" in lines and _is_cells(lines.partition("\n")[0])))
    if not isinstance(value, list) or not value:
        return is_named and value == []
    first = value[0]
    if isinstance(first, dict):
        holds_a_list = any(isinstance(inner, list) and inner for inner in first.values())
        return coordinates.Columns.of(first) is not None and not holds_a_list
    if isinstance(first, list):
        return all(isinstance(row, list) for row in value) and all(map(_may_be_cell, first))
    if isinstance(first, str) and (len(first) > 1 or not width):
        is_too_little = not is_named and len(value) < 3 and len(first) == 1  # such as ["*"], in a file of settings
        return not is_too_little and all(isinstance(row, str) and _is_cells(row) for row in value[:20])
    return is_named and 0 < width < len(value) and len(value) % width == 0


def _may_be_cell(value: Any) -> bool:
    if isinstance(value, dict):
        return _state_key(value) is not None
    return not isinstance(value, list)


def _as_lines(text: str) -> str:
    """Rows that stand on one line, as in ".O. ..O OOO" or "010/001/111", each get their own."""
    rows = _ROWS_ON_ONE_LINE.fullmatch(text)
    return text.replace(rows["between"], "\n") if rows else text


def _is_rle(text: str) -> bool:
    return bool(HEADER.search(text, 0, HEAD_BYTES)) or (rle_file.is_data(text) and ("$" in text or "!" in text))


def _is_cells(line: str) -> bool:
    return bool(pictures(line[:200], [line[:200]]) or coordinates.pairs_in(line))


def _state_key(cell: dict[str, Any]) -> str | None:
    return next((key for key in cell if key.lower().replace("_", "") in coordinates.STATE_NAMES), None)


def _scan_value(key: str, value: Any, width: int, heading: Heading) -> Build:
    if isinstance(value, str):
        text = tidy(value)
        if not _is_rle(text):
            return guessing.scan(_as_lines(text), 0, heading, may_be_list=False)
        header = HEADER.search(text)
        return rle_file.scan(text, header.start() if header else 0, heading)
    if not value:
        return lambda rule: World((), rule.on(None))
    if isinstance(value[0], dict):
        return _scan_objects(value, heading)
    if isinstance(value[0], str) and (len(value[0]) > 1 or not width):
        return guessing.scan(tidy("\n".join(map(str, value))), 0, heading)
    if not isinstance(value[0], list):
        most_rows = MAX_LISTED if width == 2 else MAX_ROWS  # two columns may be coordinates
        if len(value) > width * most_rows:
            raise PatternError(f"has more than {MAX_ROWS:,} rows, which is the limit for a picture")
        value = [value[start : start + width] for start in range(0, len(value), width)]
    return _scan_rows(key, value, heading)


def _scan_rows(key: str, value: list[list[Any]], heading: Heading) -> Build:
    """Rows of two numbers are coordinates. If all are 0 or 1 they may be a narrow board, and the key decides."""
    is_pairs = all(len(row) == 2 and all(type(number) in (int, float) for number in row) for row in value)
    is_binary = is_pairs and all(number in (0, 1) for row in value for number in row)
    is_called_a_list = _LIST_KEY.search(key) and not _ROWS_KEY.search(key)
    if is_pairs and (is_called_a_list or not is_binary):
        if not re.search("cell|live", key) and coordinates.is_a_graph([(x, y) for x, y in value[:200]]):
            raise PatternError(f'{coordinates.GRAPH}; if it lists cells, call it "cells"')
        heading.notes.append('each pair was read as x, y; objects such as {"row": 1, "col": 2} give the other order')
        return _listed(value)
    # The last tab keeps a row of one cell a row of a table.
    table = "\n".join("\t".join(map(_spelled, row)) + "\t" for row in value)
    if is_pairs and _ROWS_KEY.search(key):
        table = "\n".join(f"{first:.0f}{second:.0f}" for first, second in value)  # so that they cannot be pairs
    return guessing.scan(table, 0, heading, may_be_list=is_pairs)


def _spelled(cell: Any) -> str:
    if isinstance(cell, dict) and (key := _state_key(cell)):
        cell = cell[key]
    word = str(cell)
    return word if word.isprintable() else ""


def _scan_objects(cells: list[Any], heading: Heading) -> Build:
    keys = list(cells[0])
    columns = coordinates.Columns.of(keys)
    state = _state_key(cells[0])
    assert columns is not None
    axes = keys[columns.x], keys[columns.y]
    if not all(isinstance(cell, dict) and all(axis in cell for axis in axes) for cell in cells):
        raise PatternError(f'some of the cells lack "{axes[0]}" or "{axes[1]}"')
    if state:
        states = [str(cell.get(state, 1)).lower() for cell in cells]
        if unknown := set(states) - coordinates.LIVE - coordinates.DEAD:
            raise PatternError(f"{quoted(min(unknown))} is neither live nor dead")
        cells = [cell for cell, its_state in zip(cells, states, strict=True) if its_state in coordinates.LIVE]
    if others := [key for key in keys if key not in (*axes, state)]:
        heading.left_out.append(f"the {quoted(others[0])} of each cell")
    pairs = [[cell[axis] for axis in axes] for cell in cells]
    build = _listed(pairs)
    if others:
        columns.check_others([(x, y) for x, y in pairs])
    return build


def _listed(pairs: list[list[Any]]) -> Build:
    if len(pairs) > MAX_LISTED:
        raise too_many_cells(MAX_LISTED)
    for pair in pairs:
        if not all(type(number) is int or (type(number) is float and number.is_integer()) for number in pair):
            raise PatternError(f"{quoted(json.dumps(pair))} is not a pair of whole numbers")
    return lambda rule: coordinates.on_grid(World([(int(x), int(y)) for x, y in pairs], rule.on(None)), rule)


def _take_words(owner: JsonObject, not_words: set[int], text: str, heading: Heading) -> None:
    """Takes the name, the author and the rule. Every other value but cells becomes a comment, so that none is lost."""
    found = None if heading.rule else _rule_in(owner)
    for key, value in owner.items():
        role = key.lower()
        if id(value) in not_words:
            continue
        if found and key == found[0]:
            heading.rule = found[1], max(0, text.find(f'"{key}"'))
        elif role in ("name", "title", "author") and isinstance(value, str):
            heading.add_labelled(f"{'Author' if role == 'author' else 'Name'}: {value}")
        elif role in ("description", "comment", "comments") and isinstance(value, str):
            heading.add_comment(value)
        elif not next(_places(value, key, (owner,)), None):
            heading.add_comment(f"{key}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}")


def _rule_in(values: dict[str, Any], depth: int = 0) -> tuple[str, str] | None:
    """The key that gives the rule, and the rule. It may be a string, or the counts for birth and survival."""
    survivals = next((counts for key, counts in values.items() if key.lower().startswith(("surviv", "stay"))), None)
    for key, value in values.items():
        if key.lower() in ("rule", "rulestring", "rules", "ruleset"):
            inner = _rule_in(value, depth + 1) if isinstance(value, dict) and depth < _DEEPEST else None
            if inner:
                return key, inner[1]
            if isinstance(value, str) and value.strip():
                return key, value.strip()
        elif key.lower() in ("birth", "born") and isinstance(value, list) and isinstance(survivals, list):
            return key, f"B{''.join(map(str, value))}/S{''.join(map(str, survivals))}"
    return None
