from tests.cli.shell import complaint, tui_life
from tui_life.library import resolve, search


def test_every_listed_name_opens_its_own_pattern():
    names = [line.split()[0] for line in tui_life("list").out.splitlines()]
    assert "gosper-glider-gun" in names
    assert [resolve(name).name for name in names] == [entry.name for entry in search()]


def test_words_narrow_the_list():
    assert tui_life("list acorn").out.startswith("acorn ")
    assert "nothing in the library" in complaint("list qqqqzzzz")


def test_names_that_are_only_similar_are_said_to_be_so():
    assert (tui_life("list acorm").out[:6], tui_life("list acorn").err) == ("acorn ", "")
    assert "these names are similar" in tui_life("list acorm").err
