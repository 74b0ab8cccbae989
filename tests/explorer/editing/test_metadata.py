from dataclasses import replace

import pytest

from tests.pictures import GLIDER
from tui_life import library
from tui_life.engine import World
from tui_life.explorer import saving
from tui_life.explorer.document import Document
from tui_life.explorer.editing.edits import Turn
from tui_life.explorer.explorer import Explorer
from tui_life.formats import Pattern, dumps, loads
from tui_life.geometry import Rect

# A block at the left, with a label that stands above all cells, and a blinker at the right with one on its middle.
POST = r"""#N Two things
#C [[ LABEL 0 -2 8 "block" ARROW 0 -2 0 0 8 ]]
#C [[ LABEL 8 1 -2 "a \"blinker\"\nturns" ]]
x = 10, y = 2, rule = B3/S23
2o$2o5b3o!"""
BLINKER = 'a "blinker"'


@pytest.fixture
def explorer():
    return Explorer(Document.opened(loads(POST)))


def labels(explorer):
    return {label.lines[0]: label.cell for label in explorer.document.script.labels}


def posted(explorer):
    return Explorer(Document.opened(loads(dumps(saving.selection_plan(explorer).pattern))))


def test_a_selection_of_all_cells_takes_all_words_along(explorer):
    explorer.editor.select_all()
    assert posted(explorer).pattern == explorer.pattern


def test_a_part_takes_only_its_own_labels(explorer):
    explorer.editor.select(Rect(5, 0, 9, 9))
    part = posted(explorer)
    assert (part.pattern.name, labels(part), part.world.bounds) == ("", {BLINKER: (8, 1)}, Rect(7, 1, 3, 1))
    assert part.document.script.labels == explorer.document.script.labels[1:]


def test_labels_and_arrows_turn_with_all_cells_and_undo_brings_them_back(explorer):
    explorer.editor.select_all()
    explorer.editor.turn(Turn.MIRROR)
    assert labels(explorer) == {"block": (9, -2), BLINKER: (1, 1)}
    assert "ARROW 9 -2 9 0 8" in explorer.pattern.comments[0]
    explorer.camera.scroll(5, 0)
    view = explorer.camera.view
    explorer.undo()
    assert (labels(explorer), explorer.camera.view) == ({"block": (0, -2), BLINKER: (8, 1)}, view)


def test_a_part_that_is_turned_and_moved_takes_its_label_and_leaves_the_other(explorer):
    explorer.editor.select(Rect(7, 1, 3, 1))
    explorer.camera.centre((7, 1))
    explorer.editor.lift()
    explorer.editor.turn(Turn.CLOCKWISE)
    explorer.camera.centre((20, 30))
    assert [label.cell for label in explorer.scene.labels] == [(0, -2), (20, 31)]
    explorer.editor.drop()
    assert explorer.world.within(Rect(20, 30, 1, 3)).population == 3
    assert labels(explorer) == {"block": (0, -2), BLINKER: (20, 31)}


def test_a_paste_that_is_turned_before_it_is_dropped_has_its_labels_on_the_same_cells():
    explorer = Explorer(Document())
    explorer.editor.hold(explorer.editor.piece_of(loads(POST)))
    explorer.editor.turn(Turn.CLOCKWISE)
    explorer.editor.drop()
    x, y = labels(explorer)[BLINKER]
    assert explorer.world.within(Rect(x, y - 1, 1, 3)).population == 3 and labels(explorer)["block"] == (x + 3, y - 8)


def test_a_library_pattern_that_is_cleared_or_covered_with_soup_loses_its_name_until_undo():
    explorer = Explorer(Document.opened(library.find("glider")))
    explorer.editor.clear_all()
    assert (explorer.document.name, explorer.pattern.comments) == ("Untitled", ())
    explorer.undo()
    explorer.editor.fill(Rect(1, 1, 9, 9), World({(5, 5)}))
    assert explorer.document.name == "Glider"
    explorer.editor.fill(Rect(-9, -9, 20, 20), World({(6, 6)}))
    assert explorer.document.name == "Soup"


def test_a_name_of_the_users_own_outlasts_clearing():
    explorer = Explorer(Document.opened(Pattern(GLIDER, "Mine")))
    explorer.editor.clear_all()
    assert explorer.document.name == "Mine"


def test_after_a_save_undoing_a_turn_of_labels_still_saves_to_that_file_without_a_question(explorer, tmp_path):
    explorer.editor.select_all()
    explorer.editor.turn(Turn.MIRROR)
    saving.finish(explorer, saving.plans(explorer)[0].write(path := tmp_path / "mine.rle"))
    explorer.undo()
    (plan,) = saving.plans(explorer)
    assert (plan.own_file, plan.question(path)) == (path, None)


def drop_at(explorer, piece, cell):
    explorer.editor.hold(piece)
    explorer.camera.centre(cell)
    explorer.editor.drop()


def cut(explorer):
    metadata = saving.selection_metadata(explorer)
    return replace(explorer.editor.cut(), metadata=metadata)


def test_a_paste_among_cells_adds_its_labels_which_are_saved_and_can_be_undone():
    explorer = Explorer(Document.opened(loads('#N Mine\n#C [[ LABELT 5 9 1 LABEL 0 0 8 "late" ]]\nx = 1, y = 1\no!')))
    piece = explorer.editor.piece_of(loads(POST))
    drop_at(explorer, piece, (piece.handle[0] - 30, piece.handle[1] + 20))
    saved = Explorer(Document.opened(loads(dumps(saving.plans(explorer)[0].pattern))))
    assert (saved.pattern.name, labels(saved)) == ("Mine", {"block": (-30, 18), BLINKER: (-22, 21), "late": (0, 0)})
    assert [label.generations for label in saved.document.script.labels] == [None, None, range(5, 10)]
    explorer.editor.hold(piece)
    explorer.undo()
    assert labels(explorer) == {"late": (0, 0)}


def test_a_library_pattern_that_gains_labels_is_not_saved_under_its_name():
    explorer = Explorer(Document.opened(library.find("glider")))
    drop_at(explorer, explorer.editor.piece_of(loads(POST)), (40, 40))
    saved = saving.plans(explorer)[0].pattern
    assert (saved.name, saved.comments[-1], len(labels(explorer))) == ("", "Edited from: Glider", 2)


def test_a_part_that_is_cut_and_pasted_takes_its_label_along(explorer):
    explorer.editor.select(Rect(7, 1, 3, 1))
    piece = cut(explorer)
    assert labels(explorer) == {"block": (0, -2)}
    drop_at(explorer, piece, (20, 30))
    assert labels(explorer) == {"block": (0, -2), BLINKER: (20, 30)}


def test_all_cells_that_are_cut_and_put_back_still_save_to_their_file_without_a_question(explorer, tmp_path):
    saving.finish(explorer, saving.plans(explorer)[0].write(path := tmp_path / "mine.rle"))
    before = labels(explorer)
    explorer.editor.select_all()
    piece = cut(explorer)
    assert labels(explorer) == {}
    drop_at(explorer, piece, piece.handle)
    assert (labels(explorer), saving.plans(explorer)[0].question(path)) == (before, None)
