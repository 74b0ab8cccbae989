"""Keeps a pane running for each world of the workspace, and the two sides of a twin in step."""

from collections.abc import Callable, Iterator

from tui_life.explorer.explorer import Explorer
from tui_life.explorer.tabs.twin import Comparison, Twin
from tui_life.explorer.tabs.workspace import Workspace
from tui_life.ui.pane import COMPARISON, Pane

_COMPARED_AT_ONCE = 4_000  # cells; larger worlds are compared on another thread


class Panes:
    """Commands change only the workspace. `keep_up` then does all that follows from it."""

    def __init__(
        self, workspace: Workspace, new_pane: Callable[[Explorer], Pane], start: Callable[[Pane], object]
    ) -> None:
        self._workspace, self._new_pane, self._start = workspace, new_pane, start
        self._panes: dict[Explorer, Pane] = {}
        self._unstarted: list[Pane] = []

    def __iter__(self) -> Iterator[Pane]:
        return iter(list(self._panes.values()))

    @property
    def front(self) -> Pane:
        return self._pane_of(self._workspace.current)

    def keep_up(self, *, in_view: bool) -> None:
        """Called after every change. Only the pane in front plays, and only while no dialog covers it."""
        explorers, front, twin = self._workspace.explorers, self.front, self._workspace.front.twin
        for closed in self._panes.keys() - explorers:
            self._panes.pop(closed).close()
        if twin:
            twin.keep_up()
            self._compare(twin)
        follower = self._pane_of(twin.follower) if twin else None
        for pane in map(self._pane_of, explorers):
            pane.follower = follower if pane is front else None
            pane.take_role(leads=pane is front, shows=pane in (front, follower))
            pane.playback.allow(
                in_view=in_view and pane is front, waiting=pane is front and bool(twin and not twin.in_step)
            )
        if follower:
            front.playback.wake()
            follower.playback.wake()
        while self._unstarted:
            self._start(self._unstarted.pop())
        self._workspace.note_changes()

    def _pane_of(self, explorer: Explorer) -> Pane:
        if explorer not in self._panes:
            self._panes[explorer] = self._new_pane(explorer)
            self._unstarted.append(self._panes[explorer])
        return self._panes[explorer]

    def _compare(self, twin: Twin) -> None:
        if (worlds := twin.uncompared) is None:
            return
        if sum(world.occupied for world in worlds) <= _COMPARED_AT_ONCE:
            twin.absorb(Comparison.of(*worlds))
        elif not self.front.jobs.is_running(COMPARISON):
            self.front.jobs.background(COMPARISON, lambda _: Comparison.of(*worlds), twin.absorb)
