"""Steps a band of a tile by a decision tree.

Only the cells beside a change since two generations ago are looked up, as the others would give what they
gave then. A tile keeps those changes in an extra plane.

The states are read from ten columns of words, in each of which a row is one word of eight bytes. That is the
order into which planes are quickest to turn, and every cell's neighbours are still at the same distances from
it:

    cells  -1 7 15 ... 55  |  0 8 16 ... 56  |  1 9 17 ... 57  |  ...  |  7 15 23 ... 63  |  8 16 24 ... 64
"""

from tui_life.engine.native.jit.circuit_code import BAND_ROWS, EAST_EDGE, SHEET_ROWS, WEST_EDGE
from tui_life.engine.native.jit.compiling import (
    IdsAt,
    Items,
    Word,
    WordsAt,
    addressed,
    as_bytes,
    count_ones,
    inner,
    lowest_one,
    signed,
    stack_words,
    word,
)
from tui_life.engine.native.steppers.states.tree_lookup import (
    BAND_STRIDE,
    DEPTH,
    DIAGONAL,
    IN_BAND,
    PLANES,
    ROOTS,
    look_up,
    places_in,
    widened,
)
from tui_life.engine.native.steppers.tiles import EXTRA_WORK

LOOKUPS_IN_A_BAND = 4
"""The look-ups that are counted as one band of work."""

_ONE = word(1)


@inner
def _beside_changes(west: WordsAt, here: WordsAt, east: WordsAt, row: int, diagonal: int) -> Word:
    """The cells of a row that read a changed cell."""
    upright = here[row - 1] | here[row + 1]
    left, middle, right = west[row], here[row], east[row]
    if diagonal:
        left |= west[row - 1] | west[row + 1]
        middle |= upright
        right |= east[row - 1] | east[row + 1]
    return upright | widened(middle) | (left >> word(63)) | (right << word(63))


@inner
def _swapped(low: Word, high: Word, shift: int, mask: int) -> tuple[Word, Word]:
    """Trade the masked bits of `high` for those `shift` places further up in `low`."""
    differs = ((low >> word(shift)) ^ high) & word(mask)
    return low ^ (differs << word(shift)), high ^ differs


@inner
def _exchanged(words: Items) -> Items:
    """In each byte of eight words, bit j of word i becomes bit i of word j.

    So planes become states, and back.
    """
    a, b, c, d, e, f, g, h = words
    ones, twos, fours = 0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F
    (a, b), (c, d) = _swapped(a, b, 1, ones), _swapped(c, d, 1, ones)
    (e, f), (g, h) = _swapped(e, f, 1, ones), _swapped(g, h, 1, ones)
    (a, c), (b, d) = _swapped(a, c, 2, twos), _swapped(b, d, 2, twos)
    (e, g), (f, h) = _swapped(e, g, 2, twos), _swapped(f, h, 2, twos)
    (a, e), (b, f) = _swapped(a, e, 4, fours), _swapped(b, f, 4, fours)
    (c, g), (d, h) = _swapped(c, g, 4, fours), _swapped(d, h, 4, fours)
    return a, b, c, d, e, f, g, h


@inner
def _nth(words: WordsAt, at: int, stride: int, count: int, n: int) -> Word:
    return words[at + n * stride] if n < count else word(0)


@inner
def _eight(words: WordsAt, at: int, stride: int, count: int) -> Items:
    """`count` evenly spaced words, and then zeros."""
    given = words, at, stride, count
    return (
        _nth(*given, 0), _nth(*given, 1), _nth(*given, 2), _nth(*given, 3),
        _nth(*given, 4), _nth(*given, 5), _nth(*given, 6), _nth(*given, 7),
    )  # fmt: skip


@inner
def _put_eight(words: WordsAt, at: int, values: Items) -> None:
    for n in range(8):
        words[at + n * BAND_STRIDE] = values[n]


@inner
def _state_at(sheets: WordsAt, row: int, x: int, planes: int) -> Word:
    state = word(0)
    for plane in range(planes):
        bit = (sheets[row + SHEET_ROWS * plane] >> word(x)) & _ONE
        state |= bit << word(plane)
    return state


@addressed
def step_band(
    west: WordsAt, here: WordsAt, east: WordsAt, into: WordsAt, first: int, clock: int, awake: int, data: IdsAt
) -> int:
    """See `rule_code.py`."""
    planes = signed(data[PLANES])
    depth = signed(data[DEPTH])
    places = places_in(data, IN_BAND)
    root = signed(data[ROOTS + (clock & 1)])
    changes = SHEET_ROWS * planes + first + 1  # where the band begins in the extra plane
    awake_rows = (word(awake) >> word(first)) & word(2**BAND_ROWS - 1)
    top, bottom = lowest_one(awake_rows), BAND_ROWS
    while not awake_rows >> word(bottom - 1):
        bottom -= 1
    wanted, grid, results = stack_words(), stack_words(), stack_words()

    # Find the cells that are to be looked up.
    wanted_columns = word(0)
    for r in range(top, bottom):
        is_awake = (awake_rows >> word(r)) & _ONE  # 1 or 0, to multiply by in place of a branch
        wanted[r] = _beside_changes(west, here, east, changes + r, data[DIAGONAL]) * is_awake
        wanted_columns |= wanted[r]

    # Turn the planes of those rows, and of the one above and the one below, into the grid of states.
    for r in range(top, bottom + 2):
        states = _exchanged(_eight(here, first + r, SHEET_ROWS, planes))
        _put_eight(grid, BAND_STRIDE + r, states)
        western = _state_at(west, first + r, 63, planes) if wanted_columns & _ONE else word(0)
        grid[r] = (states[7] << word(8)) | western
        eastern = _state_at(east, first + r, 0, planes) if wanted_columns >> word(63) else word(0)
        grid[9 * BAND_STRIDE + r] = (states[0] >> word(8)) | (eastern << word(56))

    lookups = 0
    for r in range(top, bottom):
        cells = wanted[r]
        _put_eight(results, r, _eight(results, 0, 0, 0))  # zeros
        lookups += count_ones(cells)
        while cells:
            x = lowest_one(cells)
            cells &= cells - _ONE
            at = 8 * (BAND_STRIDE * (x & 7) + r) + (x >> 3)
            as_bytes(results)[at] = look_up(data, root, depth, places, as_bytes(grid), at)

    # Turn the results back into planes, and write those that were wanted.
    flags = 0
    changed_columns = word(0)
    for r in range(top, bottom):
        _put_eight(grid, 0, _exchanged(_eight(results, r, BAND_STRIDE, 8)))
        changed = word(0)
        for plane in range(planes):
            row = SHEET_ROWS * plane + first + r + 1
            flips = (grid[BAND_STRIDE * plane] ^ into[row]) & wanted[r]
            into[row] ^= flips
            changed |= flips
        if (awake_rows >> word(r)) & _ONE:
            # A loaded generation did not come from the one before, so its cells count as changed once more.
            into[changes + r] = (changed | here[changes + r]) if clock < 2 else changed
        flags |= (changed != 0) << r
        changed_columns |= changed
    flags |= WEST_EDGE * signed(changed_columns & _ONE)
    flags |= EAST_EDGE * signed(changed_columns >> word(63))
    extra_work = 2 * (bottom - top) + lookups // LOOKUPS_IN_A_BAND
    return flags | (extra_work << EXTRA_WORK)
