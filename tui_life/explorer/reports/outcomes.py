"""What the screen needs of the outcomes of a piece: the one where it is held, and a list and films of all others."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import NamedTuple

from tui_life.analysis import Budget, Kind, NotAnalysable, Outcome, Way, predict
from tui_life.analysis.budget import Runner
from tui_life.analysis.colliding.sweep import matching
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.editing.edits import clipped
from tui_life.explorer.editing.piece import HeldPiece, PasteMode
from tui_life.geometry import Cell
from tui_life.library.film import Film

MAX_CELLS_PREDICTED = 100_000
_PREDICTION = Budget(200_000, 5)  # so that a paused app soon falls idle

_MOST_FILM_FRAMES = 100
_LONGEST_STRIDE = 3  # generations a frame; with more, the eye loses track
_FRAMES_HELD = 10  # frames for which the start and the end are shown
_GUN_SHOWN = 300  # generations
_FILM_MARGIN = 12  # cells beyond the start that are kept in the picture


class Forecast(NamedTuple):
    text: str
    end: World | None = None  # to be shown faintly


def forecast(world: World, piece: HeldPiece, cursor: Cell, mode: PasteMode, stopped: Callable[[], bool]) -> Forecast:
    """What dropping the piece at the cursor leads to."""
    if world.occupied + piece.cells.occupied > MAX_CELLS_PREDICTED:
        return Forecast("too many cells to tell")
    try:
        together, _ = piece.dropped(world, cursor, mode)
        rest = piece.surroundings(world)
        ghost = piece.suited_to(world).held_at(cursor)
        cells = clipped(ghost.cells.moved(ghost.dx, ghost.dy), rest)
        if together == rest:
            return Forecast("nothing changes")
        found = predict(rest, cells, replace(_PREDICTION, stop=stopped), together=together)
    except NotAnalysable:
        return Forecast("cannot be told under this rule" if world.rule.states == 2 else "cannot be told just now")
    except UserError as error:
        return Forecast(str(error))
    has_an_end_to_show = found.contact and found.ash.kind is not Kind.UNKNOWN
    return Forecast(str(found), found.world if has_an_end_to_show else None)


class OutcomeFilter(StrEnum):
    ALL = "All"
    NOTHING_LEFT = "Nothing left"
    PIECE_SURVIVES = "Piece survives"
    WORLD_SURVIVES = "World survives"


def filtered(outcomes: Iterable[Outcome], only: OutcomeFilter, typed: str) -> list[Outcome]:
    """Those that pass the filter and make what is typed, each with just the ways that pass."""
    piece_survives = only is OutcomeFilter.PIECE_SURVIVES
    world_survives = only is OutcomeFilter.WORLD_SURVIVES
    found = matching(outcomes, typed, piece_survives=piece_survives, world_survives=world_survives)
    if only is OutcomeFilter.NOTHING_LEFT:
        return [outcome for outcome in found if outcome.ash.kind is Kind.DIES]
    return found


def film_of(target: World, way: Way, stopped: Callable[[], bool]) -> Film:
    """The meeting from its start, and then its end. A long middle is left out."""
    runner = Runner(Budget(None, None, stopped))
    frames = [target | way.piece]
    length = way.generation - target.generation if way.settles else _GUN_SHOWN
    stride = min(length // _MOST_FILM_FRAMES + 1, _LONGEST_STRIDE)
    for _ in range(min(length // stride, _MOST_FILM_FRAMES)):
        frames.append(runner.step(frames[-1], stride))
    if way.settles:
        left_out = max(way.generation - frames[-1].generation, 0)
        end = runner.step(frames[-1], left_out)
        frames.append(end)
        frames_of_the_end = 2 * _FRAMES_HELD if end else _FRAMES_HELD // 2  # an empty picture needs little time
        for _ in range(frames_of_the_end):
            frames.append(runner.step(frames[-1], 1))
    boxes = [frame.extent for frame in frames if frame.extent]
    area = reduce(or_, boxes) & boxes[0].grown(_FILM_MARGIN)
    held_start = [frames[0]] * _FRAMES_HELD
    return Film((*held_start, *frames), area)
