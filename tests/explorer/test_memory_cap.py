"""The explorer at a small memory cap. It needs a process of its own, as the cap cannot be lowered again."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.pictures import GLIDER
from tui_life.engine import limits
from tui_life.errors import UserError
from tui_life.explorer.document import Document
from tui_life.explorer.editing.soup_recipe import SoupRecipe
from tui_life.explorer.explorer import Explorer
from tui_life.formats import Pattern
from tui_life.geometry import Rect
from tui_life.storage.autosave import Autosave

CAP = 16 * 2**20  # a quarter of the smallest that users can set, which makes these four times as quick
AREA = Rect(0, 0, 3000, 3000)


def as_a_job(explorer, work):
    while True:
        try:
            return work()
        except MemoryError as error:
            if not explorer.make_room_after(error):
                raise


def soups_give_way_but_a_drawing_stays(explorer, autosave):
    for seed in range(8):
        explorer.editor.fill(AREA, as_a_job(explorer, lambda seed=seed: SoupRecipe().make(AREA, seed)))
        autosave.note(explorer.session)
    (message,) = explorer.take_messages()
    assert "undo steps had to be given up" in message
    explorer.new()
    explorer.editor.fill(AREA, as_a_job(explorer, lambda: SoupRecipe().make(AREA, 8)))
    explorer.time.step(1)
    explorer.time.settle()
    assert explorer.world.generation == 1
    while explorer.time.history.can_undo:
        explorer.undo()
    assert explorer.world == GLIDER


def a_world_that_has_grown_to_the_cap_steps_back(explorer, autosave):
    rows = [SoupRecipe().make(Rect(0, 64 * y, 4500, 8), y) for y in range(70)]
    world = rows.pop()
    while rows:
        world |= rows.pop()
    explorer.open(Pattern(world.with_rule("B2/S")))
    with pytest.raises(UserError, match="memory cap"):
        for _ in range(100):
            explorer.time.step(1)
            explorer.time.settle()
    reached = explorer.world.generation
    assert reached > 2
    for back in (1, 2):
        autosave.note(explorer.session)
        explorer.time.step(-1)
        while task := explorer.time.next_task(None):
            task.work(float("inf"))
            explorer.time.absorb(task)
            autosave.note(explorer.session)
        assert explorer.world.generation == reached - back


def test_at_the_cap():
    subprocess.run([sys.executable, "-m", __name__], cwd=Path(__file__).parents[2], check=True)


if __name__ == "__main__":
    limits.MIN_MEMORY_CAP = CAP
    limits.set_memory_cap(CAP)
    for case in (soups_give_way_but_a_drawing_stays, a_world_that_has_grown_to_the_cap_steps_back):
        with tempfile.TemporaryDirectory() as home:
            case(Explorer(Document(Pattern(GLIDER))), autosave := Autosave(print, Path(home), delay=3600))
            autosave.close()
