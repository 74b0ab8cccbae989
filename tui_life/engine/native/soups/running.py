"""The kernel that runs soups to their ends, and counts the known shapes that they leave.

Now and then it takes a look: it traces the ground that the cells cover in some generations, and looks up each region.
A soup has ended when every region is a shape known to repeat within that time, and no two will ever meet. Populations
only say when to look, and no guess made here can change a count: at worst, a soup is given up.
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
MOST_UNKNOWNS = 1024
LONGEST_SPAN = 2048
GIVEN_UP = -1
"""In place of the generation by which a soup had ended."""
ASKED = -2
"""In place of the slot of a region about which the caller is asked."""
DONE, PAUSED, ASKING = range(3)

_RUNNING, _ENDED, _FAILED, _MISJUDGED, _ASKS = range(5)
_MARGINS = (36, 160, 1 << 20)  # cells by which a ship must lead to be taken out, at each attempt
_STEPS_BETWEEN_CHECKS = 8
_LEAST_STEADY = 6  # steps
_FIRST_SPREAD, _SPREAD = 12, 5  # new rows and columns of tiles after which ships may have left
_MOST_MISSES = 60
_VISITS_IN_A_CALL = 100_000
_NUMBERS = ("soup", "begun", "attempt", "generation", "span", "usual_span", "misses", "next_check", "next_spread")

KNOWN = np.dtype([("key", "u8"), *[(name, "i8") for name in ("period", "dx", "dy", "count", "first")]], align=True)
"""A shape, with a period of 0 if it does not repeat alone; how many were left, and by which soup first."""
SOUP = np.dtype([("bits", "u1", 256)])
UNKNOWN_SHAPE = np.dtype([("key", "u8")])
PROGRESS = np.dtype(
    [
        *[(name, "i8") for name in (*_NUMBERS, "gone", "unknowns", "regions")],
        *[(name, "u8") for name in ("safe_rows", "safe_columns")],
    ],
    align=True,
)


class SoupNotes(NamedTuple):
    progress: Annotated[Items, records(PROGRESS)]
    known: Annotated[Items, records(KNOWN)]
    """A hash table, whose length is a power of two."""
    gone: Regions
    populations: Integers
    """Of the present soup, after each step."""
    unknowns: Annotated[Items, records(UNKNOWN_SHAPE)]
    """The unknown shapes that the present soup has shown while its population was steady."""


@inner
def _slot_of(notes: SoupNotes, key: Word) -> int:
    mask = len(notes.known) - 1
    slot = int(key >> word(32)) & mask
    while notes.known[slot].key and notes.known[slot].key != key:
        slot = slot + 1 & mask
    return slot


@kernel
def slot_for(notes: SoupNotes, half_key: int) -> int:
    """Where a key is in the table, or belongs. It comes without its lowest bit, which is 1."""
    return _slot_of(notes, word(half_key) << word(1) | word(1))


@outlined
def _advance(arena: Arena, notes: SoupNotes, steps: int, function: int) -> int:
    state, now = arena.state[0], notes.progress[0]
    for _ in range(steps):
        if state.awake_rows & ~now.safe_rows or state.awake_columns & ~now.safe_columns:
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
def _steady_steps(populations: Integers, now: int) -> int:
    """The number of steps with which the population has lately repeated, or 0."""
    for period in range(1, min(now // 2, LONGEST_SPAN // STRIDE)):
        if populations[word(now - period)] == populations[now]:
            wanted, agreeing = min(max(_LEAST_STEADY, period), now - period), 1
            while agreeing < wanted and populations[now - agreeing] == populations[now - agreeing - period]:
                agreeing += 1
            if agreeing == wanted:
                return period
    return 0


@inner
def _seen_before(notes: SoupNotes, key: Word, earlier: int) -> bool:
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
    """A shape that is unknown is asked about only when it comes again, as most are passing collisions."""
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


@outlined
def _look(arena: Arena, found: Labelling, notes: SoupNotes, steady: int) -> int:
    now = notes.progress[0]
    began, steps = now.generation, max(steady, -(-now.span // STRIDE))
    begin_tracing(arena)
    outcome = _advance(arena, notes, steps, arena.state[0].tracing_step)
    if outcome != _RUNNING:
        return outcome
    now.regions = label(arena, found)
    regions, gone = found.regions[: now.regions], notes.gone[: now.gone]
    all_known, asks, unknowns = True, False, now.unknowns
    for region in regions:
        region.generation = began
        _recognise(notes, region, STRIDE * steps, steady > 0, unknowns)
        all_known &= region.period > 0
        asks |= region.slot == ASKED
    if asks:
        return _ASKS
    now.misses += steady > 0
    if all_known:
        meeting = first_meeting(regions, regions, True)
        if meeting == NEVER:
            if first_meeting(gone, gone, True) != NEVER:
                return _MISJUDGED
            meeting = first_meeting(gone, regions, False)
            if meeting == NEVER:
                _count(notes, regions)
                _count(notes, gone)
                now.generation = began
                return _ENDED
        now.next_check = meeting
    elif steady:
        now.next_check = now.generation + STRIDE * (steady * (now.misses // 4) + -steps % steady)
    choose_leavers(regions, _MARGINS[now.attempt])
    for region in regions:
        if moves(region) and region.side != STAYS and now.gone < MOST_SHIPS:
            take_out(arena, found, region)
            notes.gone[now.gone] = region
            now.gone += 1
    if now.gone > len(gone):
        rewind(arena)
        now.generation, now.safe_rows, now.safe_columns = began, 0, 0
        now.next_check = max(now.next_check, began + STRIDE)
    return _FAILED if now.misses > _MOST_MISSES else _RUNNING


@inner
def _go_on(arena: Arena, found: Labelling, notes: SoupNotes) -> int:
    """Step for a while, and then look if the population is steady, or if the soup has spread."""
    state, now = arena.state[0], notes.progress[0]
    steps = min(max(0, -((now.generation - now.next_check) // STRIDE)), _STEPS_BETWEEN_CHECKS)
    outcome = _advance(arena, notes, steps, state.step)
    if outcome != _RUNNING:
        return outcome
    steady = 0
    if now.generation >= now.next_check:
        now.next_check = now.generation + STRIDE * _STEPS_BETWEEN_CHECKS
        steady = _steady_steps(notes.populations, now.generation // STRIDE) if state.awake_rows else 1
    if not steady and count_ones(now.safe_rows) + count_ones(now.safe_columns) < now.next_spread:
        return _RUNNING
    gone = now.gone
    outcome = _look(arena, found, notes, steady)
    rows, columns = now.safe_rows | state.awake_rows, now.safe_columns | state.awake_columns
    if now.gone > gone or not steady:
        now.next_spread = count_ones(rows) + count_ones(columns) + _SPREAD
    return outcome


@kernel
def run(
    arena: Arena,
    found: Labelling,
    notes: SoupNotes,
    soups: Annotated[Items, records(SOUP)],
    places: Annotated[Items, records(PLACE)],
    ends: Integers,
) -> int:
    """Go on with the soups, and note for each the generation by which it had ended."""
    state, now = arena.state[0], notes.progress[0]
    state.visits = 0
    while now.soup < len(soups):
        if state.visits > _VISITS_IN_A_CALL:
            return PAUSED
        if not now.begun:
            clear(arena)
            place_soup(arena, soups[now.soup].bits, places)
            now.generation = now.misses = now.gone = now.unknowns = now.safe_rows = now.safe_columns = 0
            now.next_spread = count_ones(state.awake_rows) + count_ones(state.awake_columns) + _FIRST_SPREAD
            now.begun, now.span, now.next_check = 1, now.usual_span, STRIDE * _STEPS_BETWEEN_CHECKS
        outcome = _go_on(arena, found, notes)
        if outcome == _ASKS:
            return ASKING
        if outcome == _MISJUDGED and now.attempt + 1 < len(_MARGINS):
            now.begun, now.attempt = 0, now.attempt + 1
        elif outcome != _RUNNING:
            ends[now.soup] = now.generation if outcome == _ENDED else GIVEN_UP
            now.begun, now.attempt, now.soup = 0, 0, now.soup + 1
    return DONE
