"""A kill can come between any two file operations. Whatever is on disk at that moment must resume."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.pictures import GLIDER
from tests.storage.conftest import drawn, worlds
from tui_life.engine import World
from tui_life.explorer.document import Document
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.tabs.workspace import UnreadTab, Workspace
from tui_life.explorer.time.history import Change
from tui_life.formats import Pattern
from tui_life.rules import Rule
from tui_life.storage import autosave as autosave_module
from tui_life.storage import autosave_files, autosave_history, catalogue
from tui_life.storage.autosave import Autosave
from tui_life.storage.open_tabs import OpenTabs, StoredTab


def files_in(folder):
    """Locks end with their holder, so their files do not matter. A folder that is empty does."""
    return {
        path.relative_to(folder): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
        if not path.name.endswith("lock")
    }


def left_by_kills(autosave):
    """Flush, and return what the disk held before each of the operations that change it."""
    states = []

    def watched(operation):
        def watching(*arguments, **options):
            if (state := files_in(autosave.path)) not in states[-1:]:
                states.append(state)
            return operation(*arguments, **options)

        return watching

    with patch.multiple(os, **{name: watched(getattr(os, name)) for name in ("link", "replace", "unlink", "rmdir")}):
        autosave.flush()
    return [*states, files_in(autosave.path)]


def resumed_from(files):
    """The workspace that the next start finds, with all of its tabs read."""
    with TemporaryDirectory() as home:
        for path, data in sorted(files.items()):
            Path(home, path).mkdir() if data is None else Path(home, path).write_bytes(data)
        autosave = Autosave(pytest.fail, Path(home))
        workspace = Workspace.resuming(autosave)
        for tab in [tab for tab in workspace.tabs if isinstance(tab, UnreadTab)]:
            workspace.take_in(tab, autosave.reopen_readable(tab.autosaves))
        return workspace


def layout_of(workspace):
    return [tab.stored for tab in workspace.tabs], workspace.tabs.index(workspace.front)


def work_in(workspace):
    def work(explorer):
        starts = [step.timeline.start for step in explorer.time.history.steps]
        return explorer.world, explorer.world.generation, starts

    return {explorer.document.key: work(explorer) for explorer in workspace.explorers}


def viewing(world=GLIDER):
    return Explorer(Document.opened(Pattern(world)))


def draw(workspace):
    explorer = workspace.current
    explorer.editor.edit(Change.EDIT, lambda world: world | {(9, 2 * len(explorer.time.history.steps))})


def close(workspace):
    if (other := workspace.neighbour(1)) is not (tab := workspace.front):
        workspace.show(other)
        workspace.close(tab)


ACTIONS = {
    "draw": draw,
    "run": lambda workspace: (workspace.current.time.step(3), workspace.current.time.settle()),
    "undo": lambda workspace: workspace.current.time.history.can_undo and workspace.current.undo(),
    "rule": lambda workspace: workspace.current.change_rule(Rule.parse("/2/3")),
    "open": lambda workspace: workspace.current.open(Pattern(GLIDER.turned())),
    "tab": lambda workspace: workspace.add(viewing()),
    "next": lambda workspace: workspace.show(workspace.neighbour(1)),
    "close": close,
    "twin": lambda workspace: workspace.close_twin() if workspace.front.twin else workspace.open_twin(),
}


@settings(max_examples=6)
@given(st.lists(st.lists(st.sampled_from(list(ACTIONS)), min_size=1, max_size=3), min_size=2, max_size=2))
@example([["twin", "rule", "run"], ["draw", "next", "open"], ["undo", "close", "tab"]])
def test_a_kill_after_any_file_operation_leaves_each_tab_as_it_was_before_or_after_the_write(bursts):
    with TemporaryDirectory() as home, patch.object(catalogue, "KEPT_UNEDITED", 0):  # so that there is pruning
        autosave = Autosave(pytest.fail, Path(home), delay=3600)
        workspace = Workspace.of([viewing(), viewing()], autosave)
        workspace.note_changes()
        autosave.flush()
        for actions in bursts:
            layout, before, after = layout_of(workspace), work_in(workspace), {}
            for action in actions:
                ACTIONS[action](workspace)
                workspace.current.time.settle()
                workspace.note_changes()
                after |= work_in(workspace)
            for files in left_by_kills(autosave):
                found = resumed_from(files)
                assert layout_of(found) in (layout, layout_of(workspace))
                assert all(work in (before.get(key), after.get(key)) for key, work in work_in(found).items())
            assert (layout_of(found), work_in(found)) == (layout_of(workspace), work_in(workspace))
        autosave.close()


def test_an_edit_is_safe_before_the_large_undo_steps_and_the_run_are_written(launch, said, monkeypatch):
    monkeypatch.setattr(autosave_history, "BYTES_AT_A_TIME", 1)  # so that every world is large
    workspace = Workspace.of([viewing()], launch())
    workspace.note_changes()
    workspace.autosave.flush()
    for action in ("draw", "draw", "draw", "run"):
        ACTIONS[action](workspace)
    workspace.note_changes()
    found = [resumed_from(files).current for files in left_by_kills(workspace.autosave)]
    progress = [(len(each.time.timeline.start), len(each.time.history.steps), each.world.generation) for each in found]
    assert list(dict.fromkeys(progress)) == [(5, 1, 0), (8, 3, 0), (8, 4, 0), (8, 5, 0), (8, 5, 3)]
    assert said == []


def test_a_small_world_does_not_wait_for_a_large_one(launch):
    autosave = launch()
    autosave.note(drawn(World((x, 0) for x in range(50)), key="large"))
    autosave.note(drawn(GLIDER, key="small"))
    whole = [path.parent.name for files in left_by_kills(autosave) for path in files if path.name == "session.json"]
    assert whole[0] == "small" and worlds(autosave)[0] == GLIDER


def test_the_time_that_a_write_takes_is_not_added_to_the_wait_for_the_next(launch, monkeypatch):
    autosave, now, waits, write = launch(delay=2), [0.0], [], autosave_files.write_atomically

    def slow(path, data):
        if path.suffix == ".rle":
            now[0] += 1.5
            autosave.note(drawn(GLIDER.moved(len(waits), 0)))
        write(path, data)

    monkeypatch.setattr(autosave_files, "write_atomically", slow)
    monkeypatch.setattr(autosave_module.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(autosave._closed, "wait", lambda seconds: waits.append(seconds) or len(waits) == 3)
    autosave.note(drawn(GLIDER))
    autosave._writer.join(30)
    assert waits == [2, 0.5, 0.5]


@pytest.mark.parametrize("error", [MemoryError, OverflowError])
def test_a_world_that_cannot_be_written_holds_up_neither_the_others_nor_the_tabs(launch, said, monkeypatch, error):
    dumps, tries, autosave = autosave_files.dumps, [], launch()

    def failing(world, *arguments, **options):
        if world == GLIDER:
            tries.append(world)
            raise error
        return dumps(world, *arguments, **options)

    monkeypatch.setattr(autosave_files, "dumps", failing)
    autosave.note(drawn(GLIDER, key="too large"))
    for key in ("first", "second"):
        autosave.note(drawn(GLIDER.turned(), key=key))
        autosave.note_tabs(OpenTabs((StoredTab(("too large",)), StoredTab((key,)))))
        autosave._write_round()
        assert [stored.path.name for (stored,), _ in launch().resume_tabs()[0]] == [key]
    assert (len(tries), len(said)) == (1, 1)
