import pytest

from tests.pictures import GLIDER
from tui_life import library
from tui_life.engine import World
from tui_life.explorer import saving
from tui_life.explorer.document import Document
from tui_life.explorer.explorer import Explorer
from tui_life.formats import Pattern, load, save
from tui_life.geometry import Rect
from tui_life.rules import LIFE


@pytest.fixture
def file(tmp_path):
    save(Pattern(GLIDER, "Mine"), tmp_path / "mine.rle")
    return tmp_path / "mine.rle"


def opening(file):
    return Explorer(Document.opened(load(file), file))


def run(explorer, generations):
    explorer.time.step(generations)
    explorer.time.settle()
    return explorer


def save_to(explorer, path, which=0):
    return saving.finish(explorer, saving.plans(explorer)[which].write(path))


def asked(explorer, path):
    question = saving.plans(explorer)[0].question(path)
    return question and question.text


def test_an_edit_is_saved_to_its_own_file_again_and_again_without_a_question(file):
    explorer = opening(file)
    for _ in range(2):
        explorer.editor.toggle()
        (plan,) = saving.plans(explorer)
        assert (plan.own_file, plan.question(file)) == (file, None)
        assert save_to(explorer, file)[0].startswith("Saved generation 0 to ")
        assert (load(file), explorer.unsaved) == (explorer.pattern, False)


def test_a_later_generation_asks_and_the_start_does_not(file):
    now, start = saving.plans(run(opening(file), 120))
    assert (now.what, start.what) == ("generation 120", "the start (generation 0)")
    text = "mine.rle holds generation 0. Saving replaces it with generation 120."
    assert (now.question(file), start.question(file)) == (saving.SaveQuestion(text, offers_start=True), None)
    assert start.pattern == Pattern(GLIDER, "Mine")


def test_a_stray_edit_after_a_run_asks_too_and_the_autosave_keeps_the_drawing(file):
    explorer = run(opening(file), 40)
    explorer.editor.toggle()
    assert "holds generation 0" in asked(explorer, file)
    save_to(explorer, file)
    assert not explorer.unsaved and explorer.session.history.unsaved


def test_a_drawing_is_unsaved_once_the_file_that_held_it_holds_a_later_generation(file):
    explorer = run(opening(file), 4)
    save_to(explorer, file.with_name("later.rle"))
    assert not explorer.session.history.unsaved
    save_to(explorer, file)
    assert explorer.unsaved and explorer.session.history.unsaved
    save_to(explorer, file, which=1)
    assert not explorer.unsaved


def test_a_selection_saved_over_the_file_asks_and_leaves_the_drawing_unsaved(file):
    explorer = opening(file)
    explorer.editor.select(Rect(0, 2, 3, 1))
    plan = saving.selection_plan(explorer)
    assert (plan.own_file, plan.suggested_name) == (None, "selection.rle")
    assert "already exists" in plan.question(file).text
    saving.finish(explorer, plan.write(file))
    assert explorer.unsaved and "has changed" in asked(explorer, file)


def test_an_edit_made_during_a_save_stays_unsaved(file):
    explorer = opening(file)
    explorer.editor.toggle()
    written = saving.plans(explorer)[0].write(file)
    explorer.editor.toggle()
    saving.finish(explorer, written)
    assert explorer.unsaved and asked(explorer, file) is None


def test_a_change_on_disk_asks_even_if_only_a_comment_changed(file):
    explorer = opening(file)
    file.write_text("#C Added meanwhile\n" + file.read_text())
    assert "has changed on disk" in asked(explorer, file)


def test_a_file_that_holds_more_than_was_opened_asks_until_it_is_replaced(file):
    file.write_text("Two finds\n" + "[code]\nx = 3, y = 1, rule = B3/S23\n3o!\n[/code]\n" * 2)
    explorer = opening(file)
    assert asked(explorer, file).startswith("mine.rle also holds 1 more pattern")
    save_to(explorer, file)
    assert asked(explorer, file) is None


def test_emptying_a_file_or_pasting_another_pattern_over_its_words_asks(file):
    explorer = opening(file)
    explorer.editor.select_all()
    explorer.editor.clear_inside()
    assert "an empty world" in asked(explorer, file)
    explorer.editor.hold(explorer.editor.piece_of(Pattern(GLIDER, "Another")))
    explorer.editor.drop()
    assert "name or comments" in asked(explorer, file)


def test_marks_and_walls_are_saved_without_a_question(file):
    file.write_text("x = 3, y = 1, rule = LifeHistory\nDFA!")
    explorer = opening(file)
    explorer.camera.cursor = explorer.world.bounds.x, explorer.world.bounds.y
    explorer.editor.toggle()
    assert asked(explorer, file) is None
    save_to(explorer, file)
    assert load(file).world.state_counts() == {4: 1, 6: 1}


def test_a_file_that_golly_cannot_read_is_said_to_be_so(tmp_path):
    explorer = Explorer(Document(Pattern(World(GLIDER, "B03/S23"))))
    assert "Golly" in save_to(explorer, tmp_path / "strobing.mc")[1]


def test_a_library_pattern_keeps_its_name_until_it_is_edited():
    explorer, glider = Explorer(Document()), library.find("glider")
    explorer.editor.hold(explorer.editor.piece_of(glider))
    explorer.editor.drop()
    assert saving.plans(explorer)[0].pattern.name == glider.name
    explorer.toggle_history()
    assert saving.plans(explorer)[0].pattern.name == glider.name
    explorer.editor.toggle()
    assert saving.plans(explorer)[0].suggested_name == "glider.rle"
    assert saving.plans(explorer)[0].pattern.comments == (f"Edited from: {glider.name}",)


CARRYING = (
    "x = 2, y = 1, rule = Decay\n2A!\n@RULE Decay\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
)
MARKED = "x = 3, y = 1, rule = LifeHistory\nADF!"


@pytest.mark.parametrize("on_opening", [True, False])
@pytest.mark.parametrize(("held", "lost"), [(CARRYING, 'the rule "Decay"'), (MARKED, "the marks of 2 cells")])
def test_another_rule_does_not_take_a_table_or_marks_out_of_the_file_unasked(file, held, lost, on_opening):
    file.write_text(held)
    if on_opening:
        explorer = Explorer(Document.opened(load(file).under(LIFE), file))
    else:
        explorer = opening(file)
        assert asked(explorer, file) is None
        explorer.change_rule(LIFE)
    assert asked(explorer, file) == f"mine.rle also holds {lost}, which saving would lose."


def test_marks_that_went_while_history_was_off_are_asked_about(file):
    file.write_text(MARKED)
    explorer = opening(file)
    explorer.toggle_history()
    explorer.toggle_history()
    assert "the marks of 2 cells" in asked(explorer, file)


def test_a_list_of_coordinates_does_not_become_a_picture_unasked(tmp_path):
    (file := tmp_path / "cells.txt").write_text("100 50\n101 50\n102 50\n")
    assert asked(opening(file), file) == "cells.txt holds a list of coordinates, which saving would lose."


def test_the_question_about_another_file_says_if_that_is_no_pattern(file):
    (other := file.with_name("letter.txt")).write_text("Dear Ada,\nsee you soon.\n")
    assert "letter.txt already exists. It holds something that does not open" in asked(opening(file), other)


def test_a_table_is_said_to_lack_the_name(file):
    assert "no place for the name" in save_to(opening(file), file.with_suffix(".csv"))[1]
