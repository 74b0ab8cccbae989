"""The soup kernel: runs soups to their ends, proves that they have ended, and counts the shapes that they leave.

The idea
--------
Stepping a small soup is quick. Taking its remains apart and naming them in Python takes far longer. But nearly
every soup leaves the same few shapes. So the kernel keeps a table of the shapes that it has seen, and goes
back to Python (`soup_counter.py`) only to ask about a new one: does it repeat when it is alone, with what
period, and how far away?

A soup runs in a fixed square of small tiles, the *arena* (`arena.py`), in *steps* of four generations.
Whenever its population is *steady*, which means that it has been repeating for a while, the soup may have
ended. Whenever it has spread by several tiles, ships may be leaving. In both cases the kernel takes a *look*:

1. It saves a copy of the cells, and runs on for some generations, the look's *span*. Meanwhile it *traces*
   the *ground*, which is every cell that is occupied at any time in the span.
2. It takes the ground apart into *regions* that lie more than two cells apart (`labelling.py`).
3. It looks up the cells that each region held in the copy. The region is *recognised* if the table says that
   this shape repeats within the span. If a shape has a longer period, later looks get a longer span.
4. If every region is recognised, and no ship will ever meet anything (`ships.py`), the soup had ended when
   the look began, and its shapes are counted. Otherwise the soup runs on.

Ships would soon reach the arena's border. So a look also takes out those that are well clear of all else and
heading away. They are remembered, and are part of the proof in item 4.

Why it is right
---------------
Cells that are more than two apart share no neighbour, so during the span each region evolved as if it were
alone. One that stays in place has shown its whole period, and so never leaves its ground. Any two of those
therefore never touch. A ship stays within a known octagon that moves at a steady speed, and whether two
octagons ever meet is solved exactly. If none do, each region repeats for ever. Shapes are told apart by a
hash of 63 bits.

All else here is a guess about when to look and what to take out, and a wrong guess cannot change a count. If
the soup grows towards a ship that was taken out, it is run again with a wider margin. A soup is *given up*
if it reaches the arena's border, or has too many generations, cells or failed looks. Nothing of it is then
counted, and the caller runs it through the full analysis, against which this is also tested.

The constants
-------------
All were set by hand. The limits size the arrays, and bound the time that is lost on a soup that is given up.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tui_life.engine.native.jit.compiling import (
    Integers,
    Items,
    Record,
    Word,
    count_ones,
    inner,
    kernel,
    outlined,
    records,
    word,
)
from tui_life.engine.native.jit.soup_code import STRIDE
from tui_life.engine.native.soups.arena import BORDER, PLACE, Arena, begin_tracing, clear, place_soup, rewind, step
from tui_life.engine.native.soups.labelling import Labelling, Regions, label
from tui_life.engine.native.soups.ships import (
    NEVER,
    STAYS,
    choose_leavers,
    first_meeting,
    may_reach,
    moves,
    take_out,
    widen_octagon,
)

MOST_GENERATIONS = 60_000
MOST_CELLS = 20_000
MOST_SHIPS = 256
"""The most that are taken out of one soup. Any more stay in the arena."""
MOST_UNKNOWNS = 1024
LONGEST_SPAN = 2048
_MOST_FAILED_LOOKS = 60

_MARGINS = (36, 160, 1 << 20)  # cells by which a ship must lead to be taken out, at each attempt; at the last none is
_STEPS_BETWEEN_CHECKS = 8  # of whether the population repeats
_LEAST_STEADY = 6  # steps for which it must have done so
_FIRST_SPREAD, _SPREAD = 12, 5  # new rows and columns of tiles after which ships may have left
_VISITS_IN_A_CALL = 100_000  # tiles stepped, which is a few milliseconds

GIVEN_UP = -1
"""In place of the generation by which a soup had ended."""
ASKED = -2
"""In place of the slot of a region about which the caller is asked."""
DONE, PAUSED, ASKING = range(3)
"""Why `run` has returned."""

# What has become of the soup in hand. _MISJUDGED means that a ship should not have been taken out.
_RUNNING, _ENDED, _FAILED, _MISJUDGED, _ASKS = range(5)

KNOWN = np.dtype(
    [
        ("key", "u8"),  # the hash of a shape, or 0 in a free slot
        ("period", "i8"),  # 0 if it does not repeat alone
        ("dx", "i8"),
        ("dy", "i8"),
        ("count", "i8"),  # how many the soups have left
        ("first", "i8"),  # the first soup that left one
    ],
    align=True,
)
SOUP = np.dtype([("bits", "u1", 256)])
UNKNOWN_SHAPE = np.dtype([("key", "u8")])
PROGRESS = np.dtype(
    [
        ("soup", "i8"),  # the number of the soup in hand
        ("begun", "i8"),  # whether it has been put in the arena
        ("attempt", "i8"),  # a place in _MARGINS
        ("generation", "i8"),
        ("span", "i8"),  # of its next look
        ("usual_span", "i8"),  # with which each soup starts
        ("failed_looks", "i8"),  # those taken at a steady population that did not end the soup
        ("next_check", "i8"),  # the generation at which the population is checked next
        ("next_spread", "i8"),  # the rows and columns of tiles at which it is looked at anyway
        ("gone", "i8"),  # the lengths of `SoupNotes.gone`, `SoupNotes.unknowns` and `Labelling.regions`
        ("unknowns", "i8"),
        ("regions", "i8"),
        ("safe_rows", "u8"),  # the rows and columns of tiles that are known to be clear of the ships that are gone
        ("safe_columns", "u8"),
    ],
    align=True,
)


class SoupNotes(NamedTuple):
    progress: Annotated[Items, records(PROGRESS)]
    known: Annotated[Items, records(KNOWN)]
    """A hash table, whose length is a power of two."""
    gone: Regions
    """The ships that have been taken out of the present soup."""
    populations: Integers
    """Of the present soup, after each step."""
    unknowns: Annotated[Items, records(UNKNOWN_SHAPE)]
    """The unknown shapes that the present soup has shown while its population was steady."""


@inner
def _slot_of(notes: SoupNotes, key: Word) -> int:
    mask = len(notes.known) - 1
    slot = int(key >> word(32)) & mask
    while notes.known[slot].key and notes.known[slot].key != key:
        slot = (slot + 1) & mask
    return slot


@kernel
def slot_for(notes: SoupNotes, half_key: int) -> int:
    """Where a key is in the table, or belongs.

    To fit a signed integer it comes without its lowest bit, which is 1.
    """
    return _slot_of(notes, (word(half_key) << word(1)) | word(1))


@outlined
def _advance(arena: Arena, notes: SoupNotes, steps: int, function: int) -> int:
    """Step the soup with the plain or the tracing function, for as long as that is safe."""
    state, now = arena.state[0], notes.progress[0]
    for _ in range(steps):
        reaches_new_tiles = state.awake_rows & ~now.safe_rows or state.awake_columns & ~now.safe_columns
        if reaches_new_tiles:
            if (state.awake_rows | state.awake_columns) & BORDER:
                return _FAILED
            if may_reach(notes.gone[: now.gone], state.awake_columns, state.awake_rows, now.generation):
                return _MISJUDGED
            now.safe_rows |= state.awake_rows
            now.safe_columns |= state.awake_columns
        step(arena, function)
        now.generation += STRIDE
        if now.generation >= MOST_GENERATIONS or state.population > MOST_CELLS:
            return _FAILED
        notes.populations[now.generation // STRIDE] = state.population
    return _RUNNING


@inner
def _steps_for(generations: int) -> int:
    """Rounded up."""
    return (generations + STRIDE - 1) // STRIDE


@inner
def _population_period(populations: Integers, now: int) -> int:
    """The number of steps with which the population has lately repeated, or 0."""
    for period in range(1, min(now // 2, LONGEST_SPAN // STRIDE)):
        if populations[word(now - period)] == populations[now]:
            wanted = min(max(_LEAST_STEADY, period), now - period)
            agreeing = 1
            while agreeing < wanted and populations[now - agreeing] == populations[now - agreeing - period]:
                agreeing += 1
            if agreeing == wanted:
                return period
    return 0


@inner
def _seen_before(notes: SoupNotes, key: Word, earlier: int) -> bool:
    """Whether a shape is among the `earlier` unknown ones, which are those of earlier looks.

    If not, it is noted.
    """
    now = notes.progress[0]
    for i in range(earlier):
        if notes.unknowns[i].key == key:
            return True
    if now.unknowns < MOST_UNKNOWNS:
        notes.unknowns[now.unknowns].key = key
        now.unknowns += 1
    return False


@inner
def _recognise(notes: SoupNotes, region: Record, span: int, steady: bool, unknowns: int) -> None:
    """Give a region its period and motion, if it is known to repeat within the span.

    Otherwise, and if the population is `steady`, see to it that a later look can do better. An unknown shape
    is asked about only when it comes a second time, as most are passing collisions.
    """
    now = notes.progress[0]
    region.slot = _slot_of(notes, region.key)
    known = notes.known[region.slot]
    region.period = region.dx = region.dy = 0
    if 0 < known.period <= span:
        region.period, region.dx, region.dy = known.period, known.dx, known.dy
        widen_octagon(region)
    elif steady and known.period:
        now.span = max(now.span, known.period)
    elif steady and _seen_before(notes, region.key, unknowns):
        if known.key:  # a piece of something that needs a longer look
            now.span = max(now.span, min(2 * span, LONGEST_SPAN))
        else:
            region.slot = ASKED


@inner
def _count(notes: SoupNotes, regions: Regions) -> None:
    for region in regions:
        known = notes.known[region.slot]
        if not known.count:
            known.first = notes.progress[0].soup
        known.count += 1


@inner
def _end_if_nothing_meets(notes: SoupNotes, regions: Regions) -> int:
    """Given that all regions are recognised, count them and end the soup if no two will ever meet.

    Otherwise the soup runs on, and is not checked before they may.
    """
    now = notes.progress[0]
    gone = notes.gone[: now.gone]
    meeting = first_meeting(regions, regions, True)
    if meeting == NEVER:
        if first_meeting(gone, gone, True) != NEVER:
            return _MISJUDGED
        meeting = first_meeting(gone, regions, False)
    if meeting != NEVER:
        now.next_check = meeting
        return _RUNNING
    _count(notes, regions)
    _count(notes, gone)
    return _ENDED


@inner
def _take_out_leavers(arena: Arena, found: Labelling, notes: SoupNotes, regions: Regions, began: int) -> None:
    """Erase the ships that are leaving from the copy, and if there are any, go back to that copy."""
    now = notes.progress[0]
    gone_before = now.gone
    choose_leavers(regions, _MARGINS[now.attempt])
    for region in regions:
        if moves(region) and region.side != STAYS and now.gone < MOST_SHIPS:
            take_out(arena, found, region)
            notes.gone[now.gone] = region
            now.gone += 1
    if now.gone > gone_before:
        rewind(arena)
        now.generation = began
        now.safe_rows = now.safe_columns = 0
        now.next_check = max(now.next_check, began + STRIDE)


@outlined
def _look(arena: Arena, found: Labelling, notes: SoupNotes, period: int) -> int:
    """Take one look. `period` is that of the population, in steps, or 0 if it is not steady."""
    now = notes.progress[0]
    began = now.generation
    steps = max(period, _steps_for(now.span))
    begin_tracing(arena)
    outcome = _advance(arena, notes, steps, arena.state[0].tracing_step)
    if outcome != _RUNNING:
        return outcome

    now.regions = label(arena, found)
    regions = found.regions[: now.regions]
    earlier_unknowns = now.unknowns
    all_recognised, asks = True, False
    for region in regions:
        region.generation = began
        _recognise(notes, region, STRIDE * steps, period > 0, earlier_unknowns)
        all_recognised &= region.period > 0
        asks |= region.slot == ASKED
    if asks:
        return _ASKS

    if period:
        now.failed_looks += 1
    if all_recognised:
        outcome = _end_if_nothing_meets(notes, regions)
        if outcome == _ENDED:
            now.generation = began
        if outcome != _RUNNING:
            return outcome
    elif period:
        # Look again in the same phase, so that unknown shapes come a second time, and ever later if that does
        # not help.
        to_same_phase = -steps % period
        now.next_check = now.generation + STRIDE * (to_same_phase + period * (now.failed_looks // 4))
    _take_out_leavers(arena, found, notes, regions, began)
    return _FAILED if now.failed_looks > _MOST_FAILED_LOOKS else _RUNNING


@inner
def _go_on(arena: Arena, found: Labelling, notes: SoupNotes) -> int:
    """Step for a while, and then look if the population is steady, or if the soup has spread."""
    state, now = arena.state[0], notes.progress[0]
    steps_to_check = max(0, _steps_for(now.next_check - now.generation))
    outcome = _advance(arena, notes, min(steps_to_check, _STEPS_BETWEEN_CHECKS), state.step)
    if outcome != _RUNNING:
        return outcome
    period = 0
    if now.generation >= now.next_check:
        now.next_check = now.generation + STRIDE * _STEPS_BETWEEN_CHECKS
        period = _population_period(notes.populations, now.generation // STRIDE) if state.awake_rows else 1
    if not period and _spread(now.safe_rows, now.safe_columns) < now.next_spread:
        return _RUNNING
    gone_before = now.gone
    outcome = _look(arena, found, notes, period)
    if now.gone > gone_before or not period:
        rows, columns = now.safe_rows | state.awake_rows, now.safe_columns | state.awake_columns
        now.next_spread = _spread(rows, columns) + _SPREAD
    return outcome


@inner
def _spread(rows: Word, columns: Word) -> int:
    return count_ones(rows) + count_ones(columns)


@inner
def _begin_soup(arena: Arena, now: Record, soup: Record, places: Items) -> None:
    state = arena.state[0]
    clear(arena)
    place_soup(arena, soup.bits, places)
    now.begun = 1
    now.generation = now.failed_looks = now.gone = now.unknowns = 0
    now.safe_rows = now.safe_columns = 0
    now.span = now.usual_span
    now.next_check = STRIDE * _STEPS_BETWEEN_CHECKS
    now.next_spread = _spread(state.awake_rows, state.awake_columns) + _FIRST_SPREAD


@kernel
def run(
    arena: Arena,
    found: Labelling,
    notes: SoupNotes,
    soups: Annotated[Items, records(SOUP)],
    places: Annotated[Items, records(PLACE)],
    ends: Integers,
) -> int:
    """Go on with the soups, and note for each the generation by which it had ended.

    Gives DONE, PAUSED or ASKING.
    """
    state, now = arena.state[0], notes.progress[0]
    state.visits = 0
    while now.soup < len(soups):
        if state.visits > _VISITS_IN_A_CALL:
            return PAUSED
        if not now.begun:
            _begin_soup(arena, now, soups[now.soup], places)
        outcome = _go_on(arena, found, notes)
        if outcome == _ASKS:
            return ASKING
        if outcome == _MISJUDGED and now.attempt + 1 < len(_MARGINS):
            now.begun = 0
            now.attempt += 1
        elif outcome != _RUNNING:
            ends[now.soup] = now.generation if outcome == _ENDED else GIVEN_UP
            now.begun = now.attempt = 0
            now.soup += 1
    return DONE
