"""Run-length data, which RLE, MCell and pictures share. It is a series of items, such as "3o", "b" or "2$".

An item is the tag of a state, or `$` for the next row, after a count that may be left out. Small patterns are handled
here in plain Python. Large ones go to `bulk`, which is imported only then.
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
_SHORT_DATA = 200_000  # bytes that are worth going through in plain Python
_BULK_DIGITS = 10  # MAX_BYTES of such counts still add up within an int64
_BULK_SIDE = 2**60  # the coordinates within a larger piece might not fit an int64
_PIECE = 1_000_000  # cells that are listed at a time when writing


def _has_count_longer_than(digits: int, data: bytes) -> bool:
    return b"0" * (digits + 1) in data.translate(_DIGITS_TO_ZERO)


def decode(data: bytes, origin: Cell, rule: Rule, generation: int = 0) -> World:
    """The world that `data` draws, starting at `origin`."""
    data = data.rstrip(b"0123456789")  # a count with no tag draws nothing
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
    left, top = origin
    width = extent.right - left if extent else 1
    height = extent.bottom - top if extent else 1
    if len(data) <= _SHORT_DATA:
        x = y = 0
        for digits, tag in _ITEM.findall(data.replace(b".", b"b")):
            count = _count(digits)
            if tag == b"$":
                x, y = 0, y + count
            else:
                x += count
            width = max(width, x)
            height = max(height, y + 1)
    return Rect(left, top, width, height)


def _count(digits: bytes) -> int:
    """No count means 1, and so does a count of 0."""
    return max(int(digits), 1) if digits else 1


def _runs(data: bytes, origin: Cell) -> Iterator[tuple[int, int, int, int]]:
    """The x, y, length and state of each run of cells that are not in state 0."""
    x, y = origin
    for found in _ITEM.finditer(data):
        digits, tag = found.groups()
        count = _count(digits)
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
    parts = []
    size = 0
    left = origin[0]
    x, y = origin
    for piece, bounds in in_reading_order(world):
        if bounds.y > y:
            parts.append(item(bounds.y - y, "$"))
            x, y = left, bounds.y
        if piece.occupied <= SMALL:
            data, x = _encode_cells(piece, (x, y), left)
        else:
            from tui_life.formats.rle import bulk

            data, x = bulk.encode(piece, (x, y), left)
        parts.append(data)
        size += len(data)
        if size > MAX_BYTES:
            raise PatternError(f"would take more than the limit of {MAX_BYTES >> 20} MB; save as macrocell (.mc)")
        y = bounds.bottom - 1
    data = "".join(parts)
    # Such data is read back by `_far_cells`, so it must keep within that limit.
    if world.occupied > MAX_LISTED and _has_count_longer_than(_BULK_DIGITS, data.encode()):
        check_population(world, MAX_LISTED, "RLE with such wide gaps")
    return data


def _encode_cells(world: World, cursor: Cell, left: int) -> tuple[str, int]:
    """The data for the cells, going on from `cursor`, and the column after the last of them."""
    tags = tags_for(world.rule)
    cells = sorted((row, column, state) for (column, row), state in world.states().items())
    items = []
    x, y = cursor
    run_length = run_state = 0  # of the run that ends at the cursor, and has not been written yet
    for row, column, state in cells:
        if (column, row, state) != (x, y, run_state):
            gap = column - x if row == y else column - left
            items += [item(run_length, tags[run_state]), item(row - y, "$"), item(gap, tags[0])]
            run_length = 0
            run_state = state
        run_length += 1
        x, y = column + 1, row
    items.append(item(run_length, tags[run_state]))
    return "".join(items), x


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
    fits_arrays = max(whole.width, whole.height) < _BULK_SIDE
    most = _PIECE if fits_arrays else SMALL
    waiting = [world]
    while waiting:
        piece = waiting.pop()
        bounds = piece.extent
        assert bounds is not None
        if piece.occupied <= most:
            yield piece, bounds
        else:
            first, second = _halves(bounds)
            waiting += [piece.within(second), piece.within(first)]  # the last to be added is taken next


def _halves(area: Rect) -> tuple[Rect, Rect]:
    if area.height > 1:
        top = Rect(area.x, area.y, area.width, area.height // 2)
        return top, Rect(area.x, top.bottom, area.width, area.height - top.height)
    left = Rect(area.x, area.y, area.width // 2, 1)
    return left, Rect(left.right, area.y, area.width - left.width, 1)
