"""What the user drew, pasted or typed is never pruned, and stays on the Recent shelf. What was only viewed is."""

import os
from pathlib import Path

import pytest

from tests.explorer.tabs.test_workspace import draw, launch, leave, look_at_many, recent, said, written  # noqa: F401
from tests.pictures import GLIDER
from tui_life.engine import World
from tui_life.explorer import saving
from tui_life.explorer.document import Document
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.time import history
from tui_life.explorer.time.history import Change
from tui_life.formats import Pattern, load, save

ROW = World([(0, 0), (1, 0), (2, 0)])


@pytest.fixture
def workspace(launch):  # noqa: F811
    workspace = launch("first")
    workspace.current.new()
    return written(workspace)


def save_to(workspace, path):
    saving.finish(workspace.current, saving.plans(workspace.current)[0].write(path))
    written(workspace)


def after_pruning(workspace, name):
    """The work of that name, opened from the Recent shelf once many other patterns were viewed."""
    look_at_many(workspace)
    shelf = recent(workspace)
    assert "first" not in shelf
    return Explorer.resuming(workspace.autosave.reopen(shelf[name]))


def test_a_pasted_pattern(workspace):
    workspace.current.open(Pattern(ROW, "pasted"), unsaved=True)
    assert after_pruning(written(workspace), "pasted").world == ROW


def test_a_pattern_that_came_down_a_pipe(workspace):
    workspace.add(Explorer(Document.opened(Pattern(ROW, "piped"), Path(os.devnull))))
    assert after_pruning(written(workspace), "piped").world == ROW


def test_a_name_and_comments_after_a_save_as_csv(workspace, tmp_path):
    workspace.current.open(Pattern(ROW))
    workspace.current.edit_metadata("Homework", "Me", "It blinks.")
    save_to(workspace, tmp_path / "row.csv")
    assert after_pruning(workspace, "Homework").pattern == Pattern(ROW, "Homework", ("It blinks.",), "Me")


def test_a_name_and_comments_without_any_cells(workspace):
    workspace.current.edit_metadata("Plans", "", "Try two gliders.")
    assert after_pruning(written(workspace), "Plans").pattern.comments == ("Try two gliders.",)


def test_a_drawing_whose_file_another_tab_has_replaced(workspace, tmp_path):
    draw(workspace, *ROW)
    save_to(workspace, path := tmp_path / "mine.rle")
    drawn_in = workspace.front
    workspace.add(Explorer(Document.opened(Pattern(GLIDER, "other"))))
    save_to(workspace, path)
    workspace.close(drawn_in)
    assert after_pruning(workspace, "mine").world == ROW


def test_a_drawing_that_was_cleared_before_the_next_was_saved(workspace, tmp_path):
    draw(workspace, *ROW)
    workspace.current.editor.edit(Change.CLEARING, lambda _: World())
    draw(workspace, *GLIDER)
    save_to(workspace, tmp_path / "second.rle")
    explorer = after_pruning(workspace, "second")
    explorer.undo()
    explorer.undo()
    assert explorer.world == ROW


def test_a_saved_drawing_after_its_edits_have_left_the_history_and_after_a_restart(
    workspace,
    launch,  # noqa: F811
    tmp_path,
    monkeypatch,
):
    monkeypatch.setattr(history, "KEPT_STEPS", 0)
    draw(workspace, *ROW)
    save_to(workspace, tmp_path / "mine.rle")
    leave(workspace)
    resumed = launch()
    resumed.current.camera.centre((5, 5))
    assert after_pruning(written(resumed), "mine").world == ROW


def test_the_twin_of_a_drawing(workspace):
    draw(workspace, *ROW)
    workspace.open_twin()
    workspace.close_twin()
    assert after_pruning(workspace, "Untitled (twin)").world == ROW


def test_a_file_that_was_only_run_and_saved_again_is_pruned(workspace, tmp_path):
    save(Pattern(ROW, "looked at"), path := tmp_path / "row.rle")
    workspace.current.open(load(path), path)
    save_to(workspace, tmp_path / "copy.rle")
    workspace.current.time.step(3)
    workspace.current.time.settle()
    look_at_many(written(workspace))
    assert "looked at" not in [stored.summary.name for stored in workspace.autosave.earlier()]


def test_comments_that_were_typed_over_come_back_from_the_shelf_with_undo(workspace):
    workspace.current.edit_metadata("Plans", "", "A long first draft.")
    workspace.current.edit_metadata("Plans", "", "Oops")
    look_at_many(written(workspace))
    workspace.add(Explorer(Document()))
    workspace.restore(workspace.current, workspace.autosave.reopen(recent(workspace)["Plans"]))
    workspace.current.undo()
    assert workspace.current.pattern.comments == ("A long first draft.",)
