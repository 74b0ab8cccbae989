from pathlib import Path

import pytest

from tui_life.storage.settings import Settings, SettingsError, SettingsFile

KNOWN = {"themes": ["nord", "gruvbox"], "colourings": ["plain", "age"], "commands": ["step", "undo", "theme"]}
TYPED = """\
# mine
theme = "nord"  # easy on the eyes
collections = [
    "~/life",
    "near.zip",
]

[keys]
step = ["n", "Ctrl+N"]
undo = "Z"
"""


@pytest.fixture
def store(tmp_path):
    return SettingsFile(tmp_path / "settings.toml")


def test_no_file_means_the_defaults_and_reading_makes_none(store):
    assert store.read(**KNOWN) == Settings()
    assert not store.path.exists()


@pytest.mark.parametrize(
    "saved", [TYPED, "\ufeff" + TYPED, TYPED.replace("\n", "\r\n"), TYPED.replace("nord", "Nord"), "\n\n" + TYPED[:-1]]
)
def test_a_file_reads_the_same_however_an_editor_saved_it(store, saved):
    store.path.write_bytes(saved.encode())
    assert store.read(**KNOWN) == Settings(
        theme="nord",
        collections=(Path.home() / "life", store.path.parent / "near.zip"),
        keys={"step": ("n", "ctrl+n"), "undo": ("Z",)},
    )


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        ('"nord"', "nord", "line 2: invalid value"),
        ('"nord"', '"nrod"', 'line 2: no theme is called "nrod"; did you mean "nord"?'),
        ('"nord"', "3", "line 2: theme must be a name in quotes"),
        ("theme", "theem", 'line 2: no setting is called "theem"; did you mean "theme"?'),
        ("# mine", 'coloring = "age"', 'line 1: no setting is called "coloring"; did you mean "colouring"?'),
        ('"near.zip"', "7", "line 3: collections must be a list"),
        ("undo =", "udno =", 'line 10: no command is called "udno"; did you mean "undo"?'),
        ("undo =", "colouring =", "line 10: colouring must stand above [keys]"),
        ('"Z"', '"ctrl-z"', 'line 10: "ctrl-z" is not a key'),
        ('"Z"', '"spcae"', 'line 10: "spcae" is not a key'),
        ('"Z"', '"Ctrl+M"', 'line 10: a terminal sends "ctrl+m" as Enter'),
        ('"Z"', '"n"', 'line 10: "n" is already given to step'),
        ('"Z"', '["Z"', "line 10: unclosed array"),
        ("# mine", "version = 2", "line 1: version 2 is not one this release reads"),
    ],
)
def test_a_mistake_names_its_line(store, right, wrong, problem):
    store.path.write_text(TYPED.replace(right, wrong))
    (found,) = store.read(**KNOWN).problems
    assert found.startswith(f"{store.path}, {problem}")


def test_one_wrong_value_leaves_the_other_settings_in_force(store):
    store.path.write_text(TYPED.replace("nord", "nrod"))
    settings = store.read(**KNOWN)
    assert (settings.theme, settings.keys["undo"]) == (None, ("Z",))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(store, encoding):
    store.path.write_text("# café\n" + TYPED, encoding)
    assert "line 1: this is not UTF-8" in store.read().problems[0]


def test_writing_keeps_what_the_user_typed(store):
    store.path.write_text(TYPED)
    store.write(theme="gruvbox", colouring="age", collections=[*store.read().collections, Path("/more")])
    text = store.path.read_text()
    assert all(kept in text for kept in ("# mine", "# easy on the eyes", '"~/life"', '"Ctrl+N"', "version = 1"))
    settings = store.read(**KNOWN)
    assert (settings.theme, settings.colouring, settings.problems) == ("gruvbox", "age", ())
    assert settings.collections[2] == Path("/more")


def test_two_copies_keep_each_others_changes(store):
    other = SettingsFile(store.path)
    store.read()
    other.write(colouring="age")
    store.write(theme="nord")
    assert other.read() == Settings(theme="nord", colouring="age")


def test_a_file_with_a_mistake_is_never_rewritten_and_says_so_once(store):
    store.path.write_text("theme = nord\n")
    with pytest.raises(SettingsError, match="line 1"):
        store.write(theme="gruvbox")
    store.write(colouring="age")
    assert store.path.read_text() == "theme = nord\n"


def test_a_home_that_cannot_be_written_says_so_once(tmp_path):
    (tmp_path / "home").touch()
    store = SettingsFile(tmp_path / "home" / "settings.toml")
    assert store.read() == Settings()
    with pytest.raises(SettingsError, match="cannot be written"):
        store.write(theme="nord")
    store.write(theme="gruvbox")


@pytest.mark.parametrize(
    "text", ["theme = " + "[" * 3000, "[" * 3000, "a = " + "{a = " * 3000, "version = " + "1" * 5000]
)
def test_a_file_that_overwhelms_the_parser_gives_one_line(store, text):
    store.path.write_text(text)
    (problem,) = store.read().problems
    assert problem.endswith("using the default settings")


def test_nesting_that_can_be_read_but_not_rewritten_gives_one_line(store):
    store.path.write_text("a = " + "[" * 150 + "]" * 150)
    with pytest.raises(SettingsError, match="cannot be rewritten"):
        store.write(theme="nord")


def test_graphics_are_stored_and_checked(store):
    store.write(graphics="sixel")
    assert store.read() == Settings(graphics="sixel")
    store.path.write_text('graphics = "kity"')
    settings = store.read()
    assert settings.graphics is None and settings.problems[0].endswith('did you mean "kitty"?')


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_any_line_ends_will_do(store, line_end):
    store.path.write_bytes(line_end.join([b"version = 1", b'theme = "nord"', b""]))
    assert store.read() == Settings("nord")


def test_keys_that_are_no_section_cost_only_themselves(store):
    store.path.write_text('theme = "nord"\nkeys = "x"\n')
    settings = store.read(**KNOWN)
    assert (settings.theme, settings.keys) == ("nord", {})
    assert settings.problems[0].endswith("line 2: keys must be a section, headed [keys]")


def test_a_folder_in_place_of_the_file_means_the_defaults(store):
    store.path.mkdir()
    (problem,) = store.read(**KNOWN).problems
    assert "cannot be read" in problem and problem.endswith("using the default settings")
