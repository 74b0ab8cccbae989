"""Keeps the rest of a double click from landing on whatever its first click uncovered."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.errors import NoWidget
from textual.events import MouseDown, MouseEvent, MouseUp
from textual.geometry import Offset
from textual.screen import Screen

from tui_life.ui.bars.bar import Bar
from tui_life.ui.pane import Pane
from tui_life.ui.panels.panel import Panel
from tui_life.ui.widgets.canvas import Canvas

_SECONDS = 0.5  # the longest pause within a double click
_SLIP = 1  # characters that a hand may move between the two clicks


@dataclass(frozen=True)
class _Press:
    place: Offset
    button: int
    target: object


class DoubleClickFilter:
    """Dialogs, menus and messages close on one click, and many people click everything twice.

    So a press is dropped, with its release, if it closely follows a click in the same place but would go to
    something other than that click did. Quick clicks on one button, or on one world, all count.
    """

    def __init__(self, target_at: Callable[[Offset], object]) -> None:
        """`target_at` says what a press at a place on the screen would go to. Its answers are only compared."""
        self._target_at = target_at
        self._last: _Press | None = None
        self._released_at = 0.0
        self._dropping = False

    def lets_through(self, event: MouseEvent) -> bool:
        if isinstance(event, MouseDown):
            press = _Press(event.screen_offset, event.button, self._target_at(event.screen_offset))
            self._dropping = self._is_stray(press, event.time)
            if not self._dropping:
                self._last = press
            return not self._dropping
        if isinstance(event, MouseUp):
            if self._dropping:
                self._dropping = False
                return False
            self._released_at = event.time
        return True

    def _is_stray(self, press: _Press, time: float) -> bool:
        last = self._last
        if last is None or press.button != last.button or time - self._released_at > _SECONDS:
            return False
        columns, rows = press.place - last.place
        is_same_place = abs(columns) <= _SLIP and abs(rows) <= _SLIP
        return is_same_place and press.target != last.target


def click_target(screen: Screen[object], place: Offset, pane: Pane) -> object:
    """The widget at a place, together with whatever else decides what a click on it does."""
    try:
        widget, _ = screen.get_widget_at(*place)
    except NoWidget:
        return None
    if isinstance(widget, Canvas):
        # A click that zooms in, or goes to the other side of a twin, is not meant to draw.
        return widget, id(pane), pane.explorer.camera.view.clickable
    if isinstance(widget, Bar) and isinstance(widget.parent, Panel):
        # A panel's buttons change in place: Check becomes Go on, and Next becomes Skip.
        return widget, widget.text
    return widget
