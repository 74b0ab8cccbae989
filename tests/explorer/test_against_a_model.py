"""Random edits, steps, rewinds, undos, redos and restarts, held against a model that keeps every state whole."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.document import Document
from tui_life.explorer.editing.edits import Turn
from tui_life.explorer.editing.piece import PasteMode
from tui_life.explorer.explorer import Explorer
from tui_life.formats import Pattern
from tui_life.geometry import Rect
from tui_life.rules import Rule
from tui_life.storage.autosave import Autosave

BIRTHS = {"B3/S23": {3}, "B36/S23": {3, 6}}
cell = st.tuples(st.integers(-3, 3), st.integers(-3, 3))
cells = st.frozensets(cell, min_size=3, max_size=16)
areas = st.builds(Rect, st.integers(-4, 1), st.integers(-4, 1), st.integers(1, 6), st.integers(1, 6))


@dataclass(frozen=True)
class State:
    start: frozenset
    started: int = 0
    generation: int = 0
    rule: str = "B3/S23"

    @cached_property
    def cells(self):
        live = self.start
        for _ in range(self.generation - self.started):
            counts = Counter((x + dx, y + dy) for x, y in live for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
            live = {at for at, count in counts.items() if count in ({2, 3} if at in live else BIRTHS[self.rule])}
        return frozenset(live)


class ExplorerAndModel(RuleBasedStateMachine):
    @initialize(live=cells)
    def begin(self, live):
        self.home = TemporaryDirectory()
        self.autosave = Autosave(pytest.fail, Path(self.home.name), delay=3600)
        self.use(Explorer(Document.opened(Pattern(World(live)))))
        self.past, self.now, self.future = [], State(live), []
        self.stepping = False  # single steps in a row are one change
        self.clock = 0.0

    def use(self, explorer):
        self.explorer, self.time, self.editor = explorer, explorer.time, explorer.editor

    def change(self, state, stepping=False):
        if not (stepping and self.stepping):
            self.past.append(self.now)
        self.now, self.future, self.stepping = state, [], stepping

    def edit(self, live):
        if live != self.now.cells:
            self.change(replace(self.now, start=frozenset(live), started=self.now.generation))

    def travel(self, generation, stepping=False):
        self.time.settle()
        if generation != self.now.generation:
            self.change(replace(self.now, generation=generation), stepping)
        self.stepping = stepping

    @rule(at=cell)
    def toggle(self, at):
        self.explorer.camera.cursor = at
        self.editor.toggle()
        self.edit(self.now.cells ^ {at})

    @rule(at=cell, length=st.integers(1, 4))
    def stroke(self, at, length):
        self.editor.begin_stroke(at)
        for step in range(length):
            self.editor.extend_stroke((at[0] + step, at[1]))
        self.editor.end_stroke()
        line, live = {(at[0] + step, at[1]) for step in range(length)}, self.now.cells
        self.edit(live - line if at in live else live | line)

    @rule(area=areas, inside=st.booleans())
    def clear(self, area, inside):
        self.editor.select(area)
        (self.editor.clear_inside if inside else self.editor.clear_outside)()
        self.edit({at for at in self.now.cells if (at in area) != inside})

    @rule(area=areas)
    def mirror(self, area):
        self.editor.select(area)
        self.editor.turn(Turn.MIRROR)
        self.edit({(area.x + area.right - 1 - x, y) if (x, y) in area else (x, y) for x, y in self.now.cells})

    @precondition(lambda self: self.now.cells)
    @rule(piece=cells, by=cell, mode=st.sampled_from(PasteMode))
    def paste(self, piece, by, mode):
        self.editor.hold(self.editor.piece_of(Pattern(World(piece))))
        handle = self.editor.piece.handle
        self.editor.paste_mode, self.explorer.camera.cursor = mode, (handle[0] + by[0], handle[1] + by[1])
        self.editor.drop()
        self.editor.cancel()
        piece, live = {(x + by[0], y + by[1]) for x, y in piece}, self.now.cells
        outside = {at for at in live if at not in Rect.around(piece)}
        self.edit(
            {"or": live | piece, "xor": live ^ piece, "copy": outside | piece, "and": outside | (live & piece)}[mode]
        )

    @rule()
    def change_rule(self):
        (other,) = BIRTHS.keys() - {self.now.rule}
        self.explorer.change_rule(Rule.parse(other))
        self.change(State(self.now.cells, self.now.generation, self.now.generation, other))

    @rule(live=cells)
    def open(self, live):
        self.explorer.open(Pattern(World(live)))
        self.change(State(live))

    @rule()
    def new(self):
        self.explorer.new()
        self.change(State(frozenset(), rule=self.now.rule))

    @rule(by=st.sampled_from([1, 1, 4, -1, -1]))
    def step(self, by):
        if self.now.generation + by < self.now.started:
            with pytest.raises(UserError):
                self.time.step(by)
        else:
            self.time.step(by)
            self.travel(self.now.generation + by, stepping=True)

    @rule(distance=st.integers(0, 20))
    def jump(self, distance):
        self.time.go_to(self.now.started + distance)
        self.travel(self.now.started + distance)

    @rule()
    def reset(self):
        self.time.reset()
        self.travel(self.now.started)

    @rule(frames=st.integers(1, 5), direction=st.sampled_from([1, -1]))
    def play(self, frames, direction):
        if direction < 0 and self.now.generation == self.now.started:
            return
        self.time.play(direction)
        for _ in range(frames):
            self.clock += 1.0001 / self.time.player.rate
            self.time.settle(self.clock)
        self.time.stop()
        self.travel(max(self.now.generation + frames * direction, self.now.started))

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.explorer.undo()
        self.time.settle()
        self.future.append(self.now)
        self.now, self.stepping = self.past.pop(), False

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.explorer.redo()
        self.time.settle()
        self.past.append(self.now)
        self.now, self.stepping = self.future.pop(), False

    @rule()
    def run_short_of_memory(self):
        self.time.history.drop_checkpoints(self.time.world)

    @rule()
    def autosave_meanwhile(self):
        self.autosave.flush()

    @rule()
    def restart(self):
        self.autosave.close()
        self.autosave = Autosave(pytest.fail, Path(self.home.name), delay=3600)
        unsaved = self.explorer.unsaved
        self.use(Explorer.resuming(self.autosave.resume()))
        self.stepping = False
        assert self.explorer.unsaved == unsaved

    @rule()
    def next_colouring(self):
        self.explorer.colouring = self.explorer.colouring.following
        self.time.settle()

    @invariant()
    def agree(self):
        world, history = self.explorer.world, self.time.history
        assert (set(world), world.generation, str(world.rule)) == (self.now.cells, self.now.generation, self.now.rule)
        assert (history.can_undo, history.can_redo) == (bool(self.past), bool(self.future))
        self.autosave.note(self.explorer.session)

    def teardown(self):
        if hasattr(self, "past"):
            self.restart()
            while self.past:
                self.undo()
                self.agree()
            self.autosave.close()
            self.home.cleanup()


TestExplorerAgainstAModel = ExplorerAndModel.TestCase
TestExplorerAgainstAModel.settings = settings(settings.default, stateful_step_count=40)
