"""What the editor is in the middle of, and what is selected."""

from dataclasses import dataclass

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.camera import Camera
from tui_life.explorer.document import Document
from tui_life.explorer.editing.edits import between
from tui_life.explorer.editing.piece import HeldPiece
from tui_life.explorer.time.change import Change
from tui_life.explorer.time.time_machine import TimeMachine
from tui_life.geometry import Cell, Rect


@dataclass(frozen=True)
class Stroke:
    state: int  # that it paints; 0 erases
    by_pen: bool = False  # it follows the cursor keys, not the mouse


@dataclass(frozen=True)
class Stretching:
    anchor: Cell  # the fixed corner of a selection whose other corner is the cursor


class EditorMode:
    """The half of `Editor` that changes no cell.

    It does one thing at a time: draws a stroke, stretches a selection, holds a piece, or nothing.
    """

    def __init__(self, time: TimeMachine, camera: Camera) -> None:
        self._time, self._camera = time, camera
        self._doing: Stroke | Stretching | HeldPiece | None = None
        self._selection: Rect | None = None

    @property
    def is_busy(self) -> bool:
        return self._doing is not None

    @property
    def pen_down(self) -> bool:
        return isinstance(self._doing, Stroke) and self._doing.by_pen

    @property
    def anchor(self) -> Cell | None:
        return self._doing.anchor if isinstance(self._doing, Stretching) else None

    @property
    def selection(self) -> Rect | None:
        return self._selection if self.anchor is None else between(self.anchor, self._camera.cursor)

    @property
    def piece(self) -> HeldPiece | None:
        return self._doing if isinstance(self._doing, HeldPiece) else None

    @property
    def _world(self) -> World:
        return self._time.world

    @property
    def _document(self) -> Document:
        return self._time.history.now.document

    def start_selection(self) -> None:
        self._begin(Stretching(self._camera.cursor))

    def select(self, area: Rect | None) -> None:
        self._stop_stretching()
        self._selection = area

    def select_all(self) -> None:
        if self._world.extent is None:
            raise UserError("The world is empty")
        self.select(self._world.extent)

    def end_stroke(self) -> None:
        if isinstance(self._doing, Stroke):
            self._begin(None)

    def cancel(self) -> bool:
        """Leave the innermost mode. False if there was none."""
        if self.piece or self.pen_down:
            self._begin(None)
        elif self.selection:
            self.select(None)
        else:
            return False
        return True

    def world_changed(self) -> None:
        if self.piece and self.piece.lifted_from:
            self._doing = None  # it was cut from a world that is no longer there
        elif isinstance(self._doing, Stroke) and self._doing.state >= self._world.rule.states:
            self._begin(None)

    def _begin(self, doing: Stroke | Stretching | HeldPiece | None) -> None:
        """Finish what was being done, and start on something else."""
        self._selection, self._doing = self.selection, doing
        if self._time.history.open_change is Change.STROKE:
            self._time.history.close()

    def _stop_stretching(self) -> None:
        if self.anchor is not None:
            self._begin(None)

    def _finish_selection(self) -> Rect:
        self._stop_stretching()
        if self._selection is None:
            raise UserError("Nothing is selected")
        return self._selection
