import zipfile

import pytest

from tests.formats.samples import refusal, rule_text
from tui_life import PatternError, Rule, RuleError, World, dumps, load, loads, save
from tui_life.formats import IsRuleFile, RuleFolders, WouldLose, install_rule, own_rule_folder
from tui_life.library import Collection

DOT = "x = 1, y = 1, rule = Dot\nA!\n"
TREE = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 0\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"


def becomes(pattern):
    return pattern.world.step().state_at((0, 0))


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def rule_of(text):
    with pytest.raises(IsRuleFile) as caught:
        loads(text)
    return caught.value.rule


@pytest.fixture(autouse=True)
def golly(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path / "share"))
    return tmp_path / "share/golly/Rules"


def test_the_nearest_place_wins(tmp_path, golly):
    path = put(tmp_path / "here/dot.rle", DOT)
    found = []
    for number, folder in enumerate([golly, own_rule_folder(), tmp_path / "given", path.parent]):
        put(folder / "Dot.rule", rule_text("Dot", number))
        found.append(becomes(load(path, rule_folders=[tmp_path / "given"])))
    assert found == [0, 1, 2, 3]
    within = load(put(path, DOT + rule_text("Dot", 2)))
    assert becomes(within) == 2
    assert "its own copy of Dot, which differs from" in within.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        DOT + rule_text("Dot"),
        DOT.rstrip() + rule_text("Dot"),
        rule_text("Dot") + DOT,
        f"[code]{DOT}\n{rule_text('Dot')}[/code]",
        f"[code]{rule_text('Dot')}[/code]\n[code]{DOT}[/code]",
        f"```\n{DOT}```\n```\n{rule_text('Dot')}```",
        DOT + rule_text("Dot").replace("@TABLE", "> As in:\n```\nx = 1, y = 1\no!\n```\n@TABLE"),
    ],
)
def test_a_rule_within_the_text(text):
    pattern = loads(text)
    assert (becomes(pattern), pattern.comments, pattern.left_out) == (2, (), "")


def test_a_rule_in_the_patterns_zip(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "dot.zip", "w") as archive:
        archive.writestr("patterns/dot.rle", DOT)
        archive.writestr("Dot.rule", rule_text("Dot"))
    assert becomes(load(path)) == 2
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("patterns/again.rle", DOT)
    assert [becomes(entry.load()) for entry in Collection.at(tmp_path).entries()] == [2, 2]


def test_an_old_table_and_a_renamed_file_go_by_the_files_name(tmp_path):
    put(tmp_path / "Old.table", rule_text("Dot").partition("@TABLE\n")[2])
    put(tmp_path / "New.rule", rule_text("Dot"))
    folders = RuleFolders([tmp_path])
    assert folders.names() == ["New", "Old"]
    assert [str(folders.rule(text)) for text in ("Old:T9,9", "new")] == ["Old:T9,9", "New"]


def test_having_golly_does_not_change_a_built_in_rule(golly):
    put(golly / "WireWorld.rule", rule_text("WireWorld"))
    assert RuleFolders().rule("WireWorld").file_text is None


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
def test_a_saved_pattern_carries_its_rule_unless_the_rule_is_at_hand(tmp_path, name):
    pattern = loads(DOT + rule_text("Dot"))
    for saved in (pattern, pattern.world):
        save(saved, path := tmp_path / name)
        assert load(path).world == pattern.world
    put(tmp_path / "Dot.rule", rule_text("Dot"))
    save(pattern, path)
    assert "@RULE" in path.read_text()
    save(pattern.world, path := tmp_path / f"beside-{name}")
    assert "@RULE" not in path.read_text()
    assert load(path).world == pattern.world


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_an_installed_rule_is_embedded_on_request(format):
    world = World({(0, 0)}, rule_of(rule_text("Dot")))
    path = install_rule(world.rule)
    assert "@RULE" not in dumps(world, format)
    text = dumps(world, format, embed_rule=True)
    path.unlink()
    assert loads(text).world == world


@pytest.mark.parametrize("held", [DOT + rule_text("Dot"), rule_text("Dot"), "3o!\n" + rule_text("Dot")])
def test_a_save_does_not_destroy_a_rule(tmp_path, held):
    with pytest.raises(WouldLose, match='the rule "Dot"'):
        save(World({(0, 0)}), put(tmp_path / "a.rle", held))


def test_installing_asks_before_it_replaces_another_rule():
    first, second = rule_of(rule_text("Dot", 2)), rule_of(f"[code]{rule_text('Dot', 3)}[/code]")
    assert install_rule(first) == install_rule(first) == own_rule_folder() / "Dot.rule"
    with pytest.raises(WouldLose, match='another rule called "Dot"'):
        install_rule(second)
    assert becomes(loads(DOT)) == 2
    install_rule(second, force=True)
    assert becomes(loads(DOT)) == 3


@pytest.mark.parametrize("name", ["What?", "NUL", "50%41", "a*b"])
def test_any_name_becomes_a_plain_file_and_is_found_again(name):
    path = install_rule(rule := rule_of(rule_text(name)))
    assert path.parent == own_rule_folder()
    assert not {"?", "*"} & set(path.name)
    assert path.stem != "NUL"
    assert RuleFolders().rule(name) == rule


def test_a_name_is_never_a_path(tmp_path):
    put(tmp_path / "Outside.rule", rule_text("Outside"))
    for name in ("../Outside", str(tmp_path / "Outside")):
        with pytest.raises(PatternError):
            load(put(tmp_path / "here/dot.rle", DOT.replace("Dot", name)))
    assert "cannot be a rule's name" in refusal(rule_text("../Outside"))


def test_a_missing_rule_says_where_to_put_it():
    message = refusal("#C\n" + DOT.replace("Dot", "Turmite_1"))
    assert message.startswith('file, line 2: no rule is called "Turmite_1"')
    assert f"put Turmite_1.rule beside the pattern or in {own_rule_folder()}" in message


def test_a_broken_rule_gives_the_line_of_its_own_file(tmp_path):
    assert refusal(DOT + rule_text("Dot", 9)).startswith("file, line 8: ")
    put(tmp_path / "Dot.rule", rule_text("Dot", 9))
    with pytest.raises(RuleError, match=r"Dot\.rule, line 6: "):
        RuleFolders([tmp_path]).rule("Dot")


@pytest.mark.parametrize(
    ("name", "body"), [("Old.table", rule_text("Dot").partition("@TABLE\n")[2]), ("Old.tree", TREE)]
)
def test_an_old_rule_file_opens_as_a_rule_and_is_never_taken_for_a_picture(tmp_path, name, body):
    with pytest.raises(IsRuleFile) as caught:
        load(put(tmp_path / name, f"# By me\n{body}"))
    assert RuleFolders().rule(install_rule(caught.value.rule).stem) == caught.value.rule
    assert "is a rule with no name" in refusal(f"# By me\n{body}")
    with pytest.raises(PatternError, match=rf"{name}, line 3: "):
        load(put(tmp_path / name, "\n\n" + body.replace("states", "states 1")))


def test_of_two_rules_in_a_file_the_named_one_runs():
    pattern = loads(f"x = 1, y = 1, rule = Second\nA!\n{rule_text('First', 2)}{rule_text('Second', 3)}")
    assert pattern.world.step().states() == {(0, 0): 3}
    assert pattern.left_out == 'the rule "First"'


def test_a_built_in_rule_cannot_be_installed():
    with pytest.raises(PatternError, match="needs no rule file"):
        install_rule(Rule.parse("B36/S23"))


def test_a_damaged_rule_beside_a_saved_pattern_is_named_and_not_relied_on(tmp_path):
    (tmp_path / "Dot.rule").write_bytes(b"\xff\xfe@")  # UTF-16 that is cut short
    (tmp_path / "a.rle").write_text("x = 1, y = 1, rule = Dot\nA!")
    with pytest.raises(PatternError, match=r"Dot\.rule: is not text"):
        load(tmp_path / "a.rle")
    world = loads(f"x = 1, y = 1, rule = Dot\nA!\n{rule_text('Dot')}").world
    save(world, tmp_path / "b.rle")
    assert "@RULE Dot" in (tmp_path / "b.rle").read_text()
