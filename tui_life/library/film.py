"""The short loop of generations that previews a pattern."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from operator import or_

from tui_life.engine import World
from tui_life.geometry import Rect, box_around

# These were all set by hand.
_LONGEST_LOOP = 150  # frames
_SHORTEST_BEGINNING = 24  # frames
_LONGEST_BEGINNING = 64  # frames
_PAUSE = 6  # frames for which a start or an end is held, so that it can be seen
_MOST_CELLS = 200_000  # in all frames together
_SHIP_TRAVELS = 6  # cells, before the film starts again
_WIDEST_GRID_SHOWN = 100  # cells


@dataclass(frozen=True)
class Film:
    frames: tuple[World, ...]
    area: Rect | None
    """Holds every frame, so that the picture need not move."""

    @classmethod
    def of(cls, world: World, stopped: Callable[[], bool] = lambda: False, room: tuple[int, int] = (0, 0)) -> "Film":
        """One period of an oscillator, a few cells' flight of a spaceship, or the beginning of anything else.

        A beginning is cut short, within reason, so as not to outgrow `room`, a width and height in cells.
        """
        frames, is_loop = _run(world, stopped)
        if not is_loop:
            frames = _beginning(frames, room)
        boxes = [frame.extent for frame in frames if frame.extent]
        grid = world.rule.grid
        if grid and grid.bounds and max(grid.width, grid.height) <= _WIDEST_GRID_SHOWN:
            boxes.append(grid.bounds)
        return cls(tuple(frames), box_around(boxes))


def _run(world: World, stopped: Callable[[], bool]) -> tuple[list[World], bool]:
    """The generations from this one on, and whether they make a loop. If not, a limit has ended them."""
    frames = [world]
    cells = world.occupied
    while len(frames) <= _LONGEST_LOOP and cells + frames[-1].occupied <= _MOST_CELLS and not stopped():
        frame = frames[-1].step()
        if frame == world or _has_flown(world, frame):
            return frames, True
        frames.append(frame)
        cells += frame.occupied
    return frames, False


def _beginning(frames: list[World], room: tuple[int, int]) -> list[World]:
    """The first frames of a run that does not loop, with a pause at the start."""
    if len(frames) == 1:
        return frames
    boxes = [frame.extent for frame in frames if frame.extent]
    dies = len(boxes) < len(frames)
    length = len(boxes) + _PAUSE if dies else _length_to_fit(boxes, room)
    return [frames[0]] * _PAUSE + frames[1:length]


def _length_to_fit(boxes: list[Rect], room: tuple[int, int]) -> int:
    """How many frames stay within the room. If those are too few to watch, the room is disregarded."""
    width, height = room
    areas_so_far = accumulate(boxes, or_)
    fitting = sum(1 for area in areas_so_far if area.width <= width and area.height <= height)
    if fitting < _SHORTEST_BEGINNING:
        return _LONGEST_BEGINNING
    return min(fitting, _LONGEST_BEGINNING)


def _has_flown(start: World, now: World) -> bool:
    """Whether it is the same shape again, and far enough away for the flight to have been seen."""
    if start.rule.grid or start.occupied != now.occupied:
        return False
    before, after = start.extent, now.extent
    if not before or not after:
        return False
    dx, dy = after.x - before.x, after.y - before.y
    return max(abs(dx), abs(dy)) >= _SHIP_TRAVELS and start.moved(dx, dy) == now
