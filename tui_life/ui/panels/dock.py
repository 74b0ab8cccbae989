"""The panels that are open. Each belongs to a pane, and shows only while that pane is in front."""

from collections.abc import Iterable, Iterator

from textual.containers import Container, Vertical

from tui_life.ui.pane import Pane
from tui_life.ui.panels.panel import Panel


class PanelDock:
    """The screen puts `side` beside the canvas and `below` under it."""

    def __init__(self, pane: Pane) -> None:
        self.side, self.below = Container(id="side"), Vertical(id="below")
        self._pane = pane
        self._panels: list[Panel] = []  # of all panes, in the order they were opened

    def __iter__(self) -> Iterator[Panel]:
        """The panels of the pane in front."""
        return iter([panel for panel in self._panels if panel.pane is self._pane])

    async def toggle(self, kind: type[Panel]) -> None:
        if panel := next((panel for panel in self if isinstance(panel, kind)), None):
            self._panels.remove(panel)
            await panel.remove()
        else:
            await self._open(kind, self._pane)

    def open(self, panel: Panel) -> None:
        """Show a panel that has been made for the pane in front."""
        self._panels.append(panel)
        (self.side if panel.BESIDE_THE_CANVAS else self.below).mount(panel)
        panel.pane.changed()

    def close(self, kind: type[Panel]) -> None:
        for panel in self:
            if isinstance(panel, kind):
                self._remove(panel)

    def leave(self) -> bool:
        """Go one step back in the panel that was opened last. False if none is open."""
        if not (panels := list(self)):
            return False
        if not panels[-1].step_back():
            self._remove(panels[-1])
        return True

    def turn_to(self, pane: Pane, *, in_the_same_tab: bool) -> None:
        """From one side of a twin to the other, the same panels are opened anew."""
        if in_the_same_tab:
            for panel in (panel for panel in self if panel.FOLLOWS_TO_A_TWIN):
                self._remove(panel)
                self.side.call_next(self._open, type(panel), pane)
        self._pane = pane
        for panel in self._panels:
            panel.display = panel.pane is pane
            if not panel.display and panel.has_focus_within:
                panel.screen.set_focus(None)

    def keep_only(self, panes: Iterable[Pane]) -> None:
        for panel in [panel for panel in self._panels if panel.pane not in panes]:
            self._remove(panel)

    async def _open(self, kind: type[Panel], pane: Pane) -> None:
        panel = kind(pane)
        await (self.side if kind.BESIDE_THE_CANVAS else self.below).mount(panel)
        panel.display = pane is self._pane
        self._panels.append(panel)
        pane.changed()

    def _remove(self, panel: Panel) -> None:
        self._panels.remove(panel)
        panel.remove()
