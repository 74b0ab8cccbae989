import gzip
import random
import subprocess
import sys
from textwrap import indent

import pytest

from tests.formats.samples import GLIDER, GLIDERS, cells, refusal, rule_text, shape
from tui_life import Pattern, PatternError, Rule, load, loads
from tui_life.formats import describe
from tui_life.formats.limits import HEAD_BYTES

AS_PEOPLE_SAVE = {
    "clean": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r", 1).replace("\n", "\r\n", 1).encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: text.replace("Guy", "Törmä").replace(" ", "\xa0").encode("cp1252"),
    "dos": lambda text: f"{text}\x1a".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no-break spaces": lambda text: indent(text, " ").replace(" ", "\xa0"),
    "no final line end": str.rstrip,
    "blank lines around": lambda text: f"\n \n{text}\n \n\n",
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "indented": lambda text: indent(text, "    "),
    "tabbed": lambda text: indent(text, "\t"),
    "indented but for the first line": lambda text: indent(text, "    ").lstrip(),
    "title": lambda text: f"My glider\n{text}",
    "title and a blank line": lambda text: f"Look, a glider!\n\n{text}",
    "forum": lambda text: f"[code]{text.rstrip()}[/code]",
    "forum post": lambda text: f"Found this:\n[CODE]\n{text}[/CODE]\nIs it known?",
    "forum page": lambda text: f"Code: Select all\n\n{text}",
    "forum page on one line": lambda text: f"Code: Select all{text}",
    "markdown": lambda text: f"# Notes\nSome words.\n\n```text\n{text}```\nMore words.\n",
    "markdown tildes": lambda text: f"~~~\n{text}~~~\n",
    "only the closing fence": lambda text: f"{text}```\n",
    "only the opening fence": lambda text: f"```\n{text}",
    "quoted": lambda text: indent(text, "> "),
    "backticks": lambda text: f"`{text.rstrip()}`",
}


@pytest.mark.parametrize("change", AS_PEOPLE_SAVE)
def test_every_format_gives_the_same_cells_however_it_was_saved(change):
    found = {name: cells(AS_PEOPLE_SAVE[change](text)) for name, text in GLIDERS.items()}
    assert found == dict.fromkeys(GLIDERS, GLIDER)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive(encoding):
    assert loads("#O Törmä\nx = 1, y = 1\no!".encode(encoding)).author == "Törmä"


def test_content_decides_and_not_the_suffix(tmp_path):
    path = tmp_path / "my glider.mc.gz"
    path.write_text(GLIDERS["picture"])
    pattern = load(path)
    assert (set(pattern.world), pattern.name, pattern.title) == (GLIDER, "", "my glider")


@pytest.mark.parametrize(
    "prose",
    [
        "Hello, world!",
        "HELLO!",
        "DEAD BEEF!",
        "sorry",
        "bob",
        "US$100",
        "-- A script\nlocal g = golly()\ng.new()\nlocal part = pattern([[\nbo$2bo$3o!\n]])",
        "2024",
        "$",
        "US$",
        "$100",
        "Dear Bob,\nit cost 5$.\n***\nYours",
        "Wait\nfor it\n...",
        "Chapter one\nIt ended.\n***",
        "name,age\nbo,3",
        '{"colour": "red"}',
        "item,count\napples,1\npears,0",
        "int main() {\n  if (a) {\n  }\n}",
        "x = 3\ny = 4\nprint(x + y)",
        "<!DOCTYPE html>\n<pre>\nx = 1, y = 1\no!\n</pre>",
    ],
)
def test_prose_is_refused_with_its_line(prose):
    assert refusal(prose).startswith("file, line ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "file: is empty"),
        (b"#C only words\n", "file: holds comments but no cells"),
        (gzip.compress(b"3o!" * 99, mtime=0)[:-9], "file: is a gzip file that is damaged or cut short"),
    ],
)
def test_files_with_nothing_to_open(content, message):
    assert refusal(content) == message


def test_line_numbers_count_the_wrappers():
    assert refusal("Look:\r\n```\r\nx = 1, y = 1\r\no?!\r\n```").startswith("file, line 4: ")


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    for path, cause in ((tmp_path / "gone.rle", "no such file"), (tmp_path, "is a directory")):
        with pytest.raises(PatternError) as caught:
            load(path)
        assert str(caught.value).startswith(f"{path}: {cause}")


def test_escape_sequences_never_come_out():
    pattern = loads("#N a\x1b[2J[b]\n#O \x9b1m\n#C \x1b]0;title\x07\nx = 1, y = 1\no!")
    assert (pattern.name, pattern.author) == ("a\ufffd[2J[b]", "\ufffd1m")
    assert pattern.comments == ("\ufffd]0;title\ufffd",)
    assert refusal("x = 1, y = 1, rule = \x1b[2J\no!").isprintable()


def test_describe_needs_only_the_head():
    long = (GLIDERS["rle"].removesuffix("!\n") + "$3o\n" * 20_000 + "?").encode()
    for data in (long, gzip.compress(long)[:-20], GLIDERS["plaintext"].encode("utf-16")):
        assert describe(data) == ("Glider", ("Found by Guy.",))
    assert describe(GLIDERS["life 1.05"].encode()) == ("", ("Found by Guy.",))
    assert describe(b"[M2]\n#N Big\n#C one\n*$") == ("Big", ("one",))
    assert describe(b"\x1f\x8bnonsense") == ("", ())


def test_describe_copes_with_a_head_that_ends_within_a_character():
    data = ("#N Törmä\n" + "#C ä😀\n" * HEAD_BYTES).encode()
    assert {describe(data[:end])[0] for end in range(HEAD_BYTES, HEAD_BYTES + 11)} == {"Törmä"}


SEEDS = [
    *GLIDERS.values(),
    "xq4_153",
    "xq1_03_3/g3b2s",
    "x = 1, y = 1, rule = Dot\nA!\n" + rule_text("Dot"),
    "#MCell 4.00\n#GAME Generations\n#RULE 23/3/60\n#BOARD 9x9\n#L A2aA$.bB",
    "https://catagolue.hatsya.com/object/xq4_153/b3s23",
    '{"name": "A", "width": 2, "rule": "23/3", "cells": [{"x": 1, "y": 2}], "rows": [[0, 1], [1, 1], "a"]}',
    "id,row,col,alive\n0,1,2,1\n1,3,4,0",
    "P1\n2 2\n1 0\n1 1",
    "#CXRLE Pos=1,2 Gen=3\nx = 3, y = 1, rule = LifeSuper:T9,9\nA2BpA!",
    "[M2]\n#R LifeHistory\n#G 5\n1 1 2 3 6\n2 1 0 0 1\n3 2 0 0 2\n4 3 3 0 0",
    "```\n.#\n##\n```",
]
SPLINTERS = [
    *"\n\r\t\x00\x0b\x1c\x85 !#$.*-=,:09bopxyAOX²٣ſK😀",
    "9" * 25,
    "[code]",
    "#P ",
    "#R ",
    "[M2]",
    "x = ",
    '"',
    "[",
    ";",
]


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_damaged_files_end_in_a_pattern_or_one_line(seed):
    chance, outcomes = random.Random(seed), set()
    for _ in range(500):
        text = SEEDS[seed]
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(["", *SPLINTERS]) + text[at + chance.choice([0, 0, 1, 5]) :]
        data = text.encode(chance.choice(["utf-8", "utf-8", "utf-16"]))[: chance.choice([None, None, -1])]
        assert "\x00" not in describe(data)[0]
        try:
            outcomes.add(type(loads(data)))
        except PatternError as error:
            assert "\n" not in str(error)
            outcomes.add(PatternError)
    assert outcomes == {Pattern, PatternError}


@pytest.mark.parametrize("text", ["3o!", "x = 3, y = 1\n3o!", "OOO", "0 0", "#P 0 0\n*", "[M2]\n*$", "xs4_33"])
def test_a_pattern_knows_that_it_named_no_rule(text):
    assert not loads(text).names_rule


@pytest.mark.parametrize("text", ["x = 1, y = 1, rule = Life\no!", "#P 0 0\n#N\n*", "[M2]\n#R B3/S23\n*$"])
def test_a_pattern_knows_that_it_named_life(text):
    assert loads(text).names_rule


def test_a_line_end_is_not_doubled_where_long_text_is_cut_for_tidying():
    assert refusal(f"#C é{'a' * 999_995}\r\nx = 1, y = 1\r\n?").startswith("file, line 3: ")


def test_a_head_with_old_mac_line_ends_is_described():
    assert describe(b"#N Dot\r#C It dies.\rx = 1, y = 1\ro!") == ("Dot", ("It dies.",))


@pytest.mark.parametrize("text", ["BA2C!", "x = 4, y = 1\nBA2C!", "[M2]\n1 2 1 0 0\n1 3 3 0 0\n2 1 2 0 0"])
def test_states_that_name_no_rule_are_read_under_the_default_rule(text):
    pattern = loads(text, default_rule=Rule.parse("WireWorld"))
    assert ([state for _, state in sorted(pattern.world.states().items())], pattern.notes) == ([2, 1, 3, 3], ())


@pytest.mark.parametrize("rule", ["B36/S23", "WireWorld", "B3/S23:T3,3"])
def test_a_default_rule_loses_no_cell_and_yields_to_a_named_one(rule):
    for name, text in GLIDERS.items():
        world = loads(text, default_rule=Rule.parse(rule)).world
        assert (shape(world), str(world.rule)) == (GLIDER, "B3/S23" if loads(text).names_rule else rule), name


def test_rle_opens_without_the_readers_of_rarer_formats():
    code = f"import sys, tui_life; tui_life.loads({GLIDERS['rle']!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    rare = {
        f"tui_life.formats.{name}" for name in ("coordinates", "json_file", "picture.picture_file", "image.image_file")
    }
    assert "tui_life.formats.rle.rle_file" in modules
    assert rare.isdisjoint(modules)


@pytest.mark.parametrize("rows", [(">>..", ">>..", "...."), (">..", ".>>", ">>."), (">>.", ">.>", ".>.")])
@pytest.mark.parametrize("gap", ["", " ", ","])
def test_arrows_that_are_cells_are_not_taken_for_quote_marks(rows, gap):
    drawn = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == ">"}
    assert cells("\n".join(gap.join(row) for row in rows)) == drawn


def test_a_quoted_blank_board_stays_blank():
    assert cells("> ...\n> ...\n> ...") == set()
