import pytest

from tests.pictures import R_PENTOMINO
from tui_life import World
from tui_life.analysis import Budget
from tui_life.errors import UserError
from tui_life.explorer.document import Document
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.reports.collection_names import CollectionNames
from tui_life.explorer.reports.run_to_end import RunToEnd
from tui_life.formats import Pattern


def exploring(world):
    return Explorer(Document.opened(Pattern(world)))


def test_the_r_pentomino_is_taken_to_generation_1103():
    explorer = exploring(R_PENTOMINO)
    run = RunToEnd(explorer.time)
    (verdict,) = run.arrive(run.work_out(Budget(), CollectionNames()))
    assert (explorer.world.generation, explorer.world.population) == (1103, 116)
    assert "1,103" in verdict


def test_a_world_that_was_edited_meanwhile_stays_as_it_is():
    explorer = exploring(World([(0, 0)]))
    run = RunToEnd(explorer.time)
    ends = run.work_out(Budget(), CollectionNames())
    explorer.camera.point_at((5, 5))
    explorer.editor.toggle()
    assert run.arrive(ends) == []
    assert set(explorer.world) == {(0, 0), (5, 5)}


def test_an_empty_world_is_refused():
    with pytest.raises(UserError, match="empty"):
        RunToEnd(exploring(World()).time)
