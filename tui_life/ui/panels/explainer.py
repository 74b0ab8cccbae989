"""Says what will become of the cell under the cursor, and marks its neighbours, for as long as it is open."""

from textual.content import Content
from textual.style import Style

from tui_life.analysis import explain
from tui_life.engine import World
from tui_life.geometry import Cell, Rect
from tui_life.ui.panels.panel import Panel
from tui_life.ui.widgets.links import MUTED


class Explainer(Panel):
    DEFAULT_CSS = "Explainer { height: auto; min-height: 2; padding: 0 1; background: $accent 14%; }"
    COMMAND = "explain"
    ASKS_ABOUT_CELLS = True

    _about: tuple[World, Cell] | None = None
    _sentence = ""

    def on_mount(self) -> None:
        explorer = self.pane.explorer
        explorer.camera.zoom(max(explorer.camera.view.zoom, 0), explorer.world)  # to where cells can be marked

    def keep_up(self) -> None:
        explorer = self.pane.explorer
        world, cursor = explorer.world, explorer.camera.cursor
        if self._about is None or self._about[0] is not world or self._about[1] != cursor:
            self._about, found = (world, cursor), explain(world, cursor)
            self.marks = tuple(Rect(x, y, 1, 1) for x, y in found.live_neighbours + found.dead_neighbours)
            if found.sentence != self._sentence:
                long = max(len(self._sentence), len(found.sentence)) > 1.3 * self.size.width  # may need a third row
                self._sentence = found.sentence
                self.refresh(layout=long)

    def render(self) -> Content:
        fate, colon, reason = self._sentence.partition(":")
        sentence, close = Content.assemble((fate + colon, "bold"), reason), self._button("explain", "close")
        if len(self._sentence) > self.size.width:
            return Content.assemble(sentence, "  ", close)
        counts = self._button("neighbour-counts", "neighbour counts")
        return Content.assemble(sentence, ("\nPoint at another cell, or step", MUTED), "  ", counts, "  ", close)

    def _button(self, command_id: str, label: str) -> Content:
        if key := self.pane.keymap.commands[command_id].key:
            words = Content.assemble((key, "bold $text-accent"), f" {label}")
        else:
            words = Content.styled(label, "underline")
        return words.stylize(Style.from_meta({"command": command_id}))
