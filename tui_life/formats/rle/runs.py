"""Run-length data, the heart of RLE and of pictures: the tag of a state, or `$` for the next row, after any count.

Small patterns are handled here in plain Python. Large ones go to `bulk`, which is imported only then.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from tui_life.engine import SMALL, World
from tui_life.formats.errors import PatternError, too_many_cells
from tui_life.formats.limits import MAX_BYTES, MAX_CELLS, MAX_LISTED
from tui_life.formats.rle.tags import STATE_OF_TAG, item, tags_for
from tui_life.geometry import Cell, Rect
from tui_life.rules import Rule
from tui_life.text import MAX_DIGITS, show_count

_ITEM = re.compile(rb"([0-9]*+)([bo$]|[p-y]?[A-X])")
_DOTS_AND_LETTERS = bytes.maketrans(b".A", b"bo")
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_SHORT_DATA = 200_000
_BULK_DIGITS = 10  # MAX_BYTES of such counts still add up within an int64
_BULK_SIDE = 2**60
_PIECE = 1_000_000


def _has_count_longer_than(digits: int, data: bytes) -> bool:
    return b"0" * (digits + 1) in data.translate(_DIGITS_TO_ZERO)


def decode(data: bytes, origin: Cell, rule: Rule, generation: int = 0) -> World:
    """The world that `data` draws, starting at `origin`."""
    data = data.rstrip(b"0123456789")
    data = data.translate(_DOTS_AND_LETTERS) if rule.states == 2 else data.replace(b".", b"b")
    if _has_count_longer_than(_BULK_DIGITS, data):
        return World(_far_cells(data, origin), rule, generation)
    if len(data) <= _SHORT_DATA:
        runs = list(_runs(data, origin))
        if sum(length for _, _, length, _ in runs) <= SMALL:
            return World(_cells(runs), rule, generation)
    if data.count(b"o") > MAX_CELLS:
        raise too_many_cells(MAX_CELLS)
    from tui_life.formats.rle import bulk

    return World.from_arrays(bulk.decode(data, with_states=rule.states > 2), origin, rule, generation)


def written_box(data: bytes, origin: Cell, world: World) -> Rect:
    """From the origin to the furthest run of `data`, which draws `world`. In short data, blank runs count too."""
    extent = world.extent
    width, height = (extent.right - origin[0], extent.bottom - origin[1]) if extent else (1, 1)
    if len(data) <= _SHORT_DATA:
        x = y = 0
        for digits, tag in _ITEM.findall(data.replace(b".", b"b")):
            count = int(digits or 1) or 1
            x, y = (0, y + count) if tag == b"$" else (x + count, y)
            width, height = max(width, x), max(height, y + 1)
    return Rect(*origin, width, height)


def _runs(data: bytes, origin: Cell) -> Iterator[tuple[int, int, int, int]]:
    """The x, y, length and state of each run of cells that are not in state 0."""
    x, y = origin
    for found in _ITEM.finditer(data):
        digits, tag = found.groups()
        count = (int(digits) or 1) if digits else 1
        if tag == b"$":
            x, y = origin[0], y + count
            continue
        if tag != b"b":
            yield x, y, count, STATE_OF_TAG[tag.decode()]
        x += count


def _cells(runs: Iterable[tuple[int, int, int, int]]) -> dict[Cell, int]:
    return {(x, y): state for left, y, length, state in runs for x in range(left, left + length)}


def _far_cells(data: bytes, origin: Cell) -> dict[Cell, int]:
    """The cells of data whose counts are too long for arrays."""
    if _has_count_longer_than(MAX_DIGITS, data):
        raise PatternError(f"a count may have at most {MAX_DIGITS:,} digits")
    if data.count(b"b") + data.count(b"$") > 2 * MAX_LISTED:
        raise PatternError(
            f"has counts of over {_BULK_DIGITS} digits among over {MAX_LISTED:,} runs, which is the limit"
        )
    for population in accumulate(length for _, _, length, _ in _runs(data, origin)):
        if population > MAX_LISTED:
            raise too_many_cells(MAX_CELLS if population > MAX_CELLS else MAX_LISTED)
    return _cells(_runs(data, origin))


def encode(world: World, origin: Cell) -> str:
    """The data that draws the world, starting at `origin`, which no cell lies above or left of."""
    parts, size = [], 0
    x, y = origin
    for piece, bounds in in_reading_order(world):
        if bounds.y > y:
            parts.append(item(bounds.y - y, "$"))
            x, y = origin[0], bounds.y
        if piece.occupied <= SMALL:
            data, x = _encode_cells(piece, (x, y), origin[0])
        else:
            from tui_life.formats.rle import bulk

            data, x = bulk.encode(piece, (x, y), origin[0])
        parts.append(data)
        size += len(data)
        if size > MAX_BYTES:
            raise PatternError(f"would take more than the limit of {MAX_BYTES >> 20} MB; save as macrocell (.mc)")
        y = bounds.bottom - 1
    data = "".join(parts)
    if world.occupied > MAX_LISTED and _has_count_longer_than(_BULK_DIGITS, data.encode()):
        check_population(world, MAX_LISTED, "RLE with such wide gaps")
    return data


def _encode_cells(world: World, cursor: Cell, left: int) -> tuple[str, int]:
    """The data for the cells, going on from `cursor`, and the column after the last of them."""
    tags, items = tags_for(world.rule), []
    (x, y), length, last = cursor, 0, 0
    for row, column, state in sorted((row, column, state) for (column, row), state in world.states().items()):
        if (column, row, state) != (x, y, last):
            items += [item(length, tags[last]), item(row - y, "$"), item(column - (x if row == y else left), tags[0])]
            length = 0
        x, y, length, last = column + 1, row, length + 1, state
    return "".join(items) + item(length, tags[last]), x


def check_population(world: World, limit: int, format: str) -> None:
    """Refuses a world that has too many cells for a format that lists them."""
    if world.occupied > limit:
        raise PatternError(
            f"{show_count(world.occupied)} cells are too many for {format}, which takes {limit:,}; "
            "save as macrocell (.mc)"
        )


def in_reading_order(world: World) -> Iterator[tuple[World, Rect]]:
    """The world in pieces small enough to list, each with its bounds: bands from the top, or parts of one row."""
    whole = world.extent
    if whole is None:
        return
    most = _PIECE if whole.width < _BULK_SIDE and whole.height < _BULK_SIDE else SMALL
    waiting = [world]
    while waiting:
        piece = waiting.pop()
        bounds = piece.extent
        assert bounds is not None
        if piece.occupied <= most:
            yield piece, bounds
        else:
            waiting += (piece.within(half) for half in reversed(_halves(bounds)))


def _halves(area: Rect) -> tuple[Rect, Rect]:
    if area.height > 1:
        top = Rect(area.x, area.y, area.width, area.height // 2)
        return top, Rect(area.x, top.bottom, area.width, area.height - top.height)
    left = Rect(area.x, area.y, area.width // 2, 1)
    return left, Rect(left.right, area.y, area.width - left.width, 1)
