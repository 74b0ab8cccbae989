"""Runs batches of soups through the kernel, and answers its questions about shapes that it has not seen."""

from collections.abc import Callable, Sequence
from typing import Generic

import numpy as np

from tui_life.engine.native.jit.compiling import aligned_zeros
from tui_life.engine.native.jit.soup_code import SHEET, SIDE, STRIDE, compile_tile_step
from tui_life.engine.native.soups import arena, labelling, running
from tui_life.engine.soup_counting import Counted, Label, LeftBehind, Repeating
from tui_life.engine.state_circuits import circuit_of
from tui_life.geometry import Cell
from tui_life.rules import Rule

_SLOTS = 1 << 16
_LONGEST_USUAL_SPAN = 16  # once a ship of up to this period has been seen, every look is long enough for it


class SoupCounter(Generic[Label]):
    """For one rule on the plane, and one thread at a time.

    `recognise` gives None for cells that do not repeat.
    """

    def __init__(self, rule: Rule, recognise: Callable[[dict[Cell, int]], Repeating[Label] | None]) -> None:
        circuit = circuit_of(rule.family)
        assert circuit is not None and rule.grid is None
        self._recognise = recognise
        self._labels: dict[int, Label] = {}  # by slot, of each known shape that repeats
        self._cells: dict[int, bytes] = {}  # of each of those, counted from its corner
        self._filled = 0  # slots
        self._code = [compile_tile_step(circuit, rule.family, tracing) for tracing in (False, True)]
        self._arena = arena.Arena(
            state=np.zeros(1, arena.ARENA_STATE),
            rows=np.zeros(arena.ACROSS, arena.TILE_SETS),
            sheets=aligned_zeros(3 * arena.TILES * circuit.planes * SHEET, np.dtype("u4")),
            ground=aligned_zeros(arena.TILES * SHEET, np.dtype("u4")),
            populations=np.zeros(arena.TILES, np.int64),
            listed=np.zeros(arena.TILES, np.int64),
        )
        state = self._arena.state
        state["step"], state["tracing_step"] = (code.address for code in self._code)
        state["address"] = self._arena.sheets.ctypes.data
        state["ground_address"] = self._arena.ground.ctypes.data
        state["planes"] = circuit.planes
        self._found = labelling.Labelling(
            regions=np.zeros(running.MOST_CELLS, labelling.REGION),
            cells=np.zeros(running.MOST_CELLS, labelling.CELL),
            stretches=aligned_zeros((SIDE * arena.ACROSS) ** 2, labelling.STRETCH),
        )
        self._notes = running.SoupNotes(
            progress=np.zeros(1, running.PROGRESS),
            known=np.zeros(_SLOTS, running.KNOWN),
            gone=np.zeros(running.MOST_SHIPS, labelling.REGION),
            populations=np.zeros(running.MOST_GENERATIONS // STRIDE, np.int64),
            unknowns=np.zeros(running.MOST_UNKNOWNS, running.UNKNOWN_SHAPE),
        )
        self._notes.progress["usual_span"] = STRIDE

    def count(self, bits: bytes, places: Sequence[tuple[int, int, int]], check: Callable[[], None]) -> Counted[Label]:
        """Each soup is 256 bytes that are 0 or 1. A place is the number of a byte, and its x and y.

        `check` is called every few milliseconds, and may raise.
        """
        progress, known = self._notes.progress, self._notes.known
        progress["soup"] = progress["begun"] = progress["attempt"] = 0
        known["count"][list(self._labels)] = 0
        soups = np.frombuffer(bytearray(bits), running.SOUP)
        where = np.array(list(places), arena.PLACE)
        ends = np.zeros(len(soups), np.int64)
        shapes: list[tuple[Label, int, int]] = []
        while True:
            status = running.run(self._arena, self._found, self._notes, soups, where, ends)
            if status == running.DONE:
                break
            check()
            if status == running.ASKING and self._filled > _SLOTS // 2:
                shapes += self._shapes()
                self._forget()
            elif status == running.ASKING:
                self._answer()
        shapes += self._shapes()
        return Counted([None if end == running.GIVEN_UP else end for end in ends.tolist()], shapes)

    def left_by_last_soup(self) -> list[LeftBehind]:
        """Where each shape lay, if the last soup that was counted had an end."""
        progress = self._notes.progress[0]
        stayed = self._found.regions[: progress["regions"]]
        gone = self._notes.gone[: progress["gone"]]
        fields = ["slot", "left", "top", "generation", "period", "dx", "dy"]
        left = []
        for slot, x, y, *motion in np.concatenate([stayed, gone])[fields].tolist():
            cells = np.frombuffer(self._cells[slot], labelling.CELL).tolist()
            placed = {(x + dx - arena.MIDDLE, y + dy - arena.MIDDLE): state for dx, dy, state in cells}
            left.append(LeftBehind(placed, *motion))
        return left

    def _shapes(self) -> list[tuple[Label, int, int]]:
        known = self._notes.known
        slots = np.flatnonzero(known["count"])
        labels = map(self._labels.__getitem__, slots.tolist())
        return list(zip(labels, known["count"][slots].tolist(), known["first"][slots].tolist(), strict=True))

    def _forget(self) -> None:
        """Empty the table, which keeps memory flat. The soup in hand refers to it, and so starts again."""
        self._notes.known[:] = 0
        self._notes.progress["begun"] = 0
        self._labels.clear()
        self._cells.clear()
        self._filled = 0

    def _answer(self) -> None:
        """Enter in the table each shape that the last look has asked about."""
        progress, known = self._notes.progress, self._notes.known
        regions = self._found.regions[: progress["regions"][0]]
        for asked in np.flatnonzero(regions["slot"] == running.ASKED).tolist():
            key, first, end, left, top, *_ = regions[asked].item()
            slot = running.slot_for(self._notes, key >> 1)
            if known["key"][slot]:  # it was asked about twice in one look
                continue
            cells = self._found.cells[first:end].view((np.int16, 3)) - np.array((left, top, 0), np.int16)
            found = self._recognise({(x, y): state for x, y, state in cells.tolist()})
            self._filled += 1
            if found is None:
                known[slot] = key, 0, 0, 0, 0, 0
                continue
            known[slot] = key, found.period, found.dx, found.dy, 0, 0
            self._labels[slot] = found.label
            self._cells[slot] = cells.tobytes()
            if (found.dx or found.dy) and found.period <= _LONGEST_USUAL_SPAN:
                progress["usual_span"] = max(found.period, progress["usual_span"][0])
