"""How much an autosave may hold. The present starting world is always written, whatever its size."""

from tui_life.engine import MAX_LEVEL, World
from tui_life.geometry import level_around
from tui_life.storage.session import StartingWorld

MOST_NODES = 1_000_000
"""A world that has run to more macrocell nodes is not written again and again; it follows from one that was."""

KEPT_STEPS = 200
"""How many steps of undo are kept, and as many of redo."""

HISTORY_BYTES = 64 * 2**20
"""How large the worlds of those steps may be together."""

BYTES_AT_A_TIME = 2**20
"""After this much new text, a write leaves the remaining undo steps and the run to the next one."""

KEPT_UNEDITED = 10
"""How many autosaves are kept of patterns that were only looked at. No other is ever removed."""

_FEWEST_BYTES_A_NODE = 16
_QUICKLY_WRITTEN = 20_000  # cells


def within_reach(world: World) -> bool:
    """Whether the cells lie near enough to the origin for a file to hold them."""
    return world.extent is None or level_around(world.extent) <= MAX_LEVEL


def run_fits(world: World) -> bool:
    """Whether to write a generation that could also be computed again from its start."""
    return within_reach(world) and not world.outgrows(MOST_NODES)


class WriteAllowance:
    """Keeps one write short, since nothing that it has written counts until it ends.

    Turning a large world into text takes up to a few seconds, and a burst of edits leaves several such worlds.
    """

    def __init__(self) -> None:
        self.written = 0
        self.put_off = False
        """Whether anything was left for another write."""

    def allows_another(self) -> bool:
        self.put_off = self.written >= BYTES_AT_A_TIME
        return not self.put_off


class HistoryBudget:
    """Shares the bytes out among the worlds of a history, which are offered nearest to the present first.

    A world that does not fit is passed over, so one large soup does not cost the small drawings before it.
    """

    def __init__(self) -> None:
        self._left = HISTORY_BYTES
        self._nearly_spent = False

    def may_fit(self, start: StartingWorld) -> bool:
        """Judges without turning the world into text, which is the slow part of a write."""
        world = start.content
        if start.file:
            fits = start.file.size <= self._left
        elif not isinstance(world, World) or world.occupied <= _QUICKLY_WRITTEN:
            fits = True
        else:
            fits = not self._nearly_spent and not world.outgrows(self._left // _FEWEST_BYTES_A_NODE)
        self._nearly_spent |= not fits
        return fits

    def take(self, size: int) -> bool:
        """Spend these bytes, if there are as many left."""
        fits = size <= self._left
        self._left -= size * fits
        self._nearly_spent |= not fits
        return fits
