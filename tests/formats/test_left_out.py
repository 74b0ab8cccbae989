"""A file that holds more than its pattern says so on opening, and is not replaced unless that is forced."""

import pytest

from tests.formats.samples import GLIDER, refusal, zipped
from tui_life import World, load, loads, save
from tui_life.formats import WouldLose, looks_openable

RLE = "x = 3, y = 3\nbo$2bo$3o!\n"


HOLDING_MORE = [
    (f"Mine\n[code]\n{RLE}[/code]\nAnd:\n[code]3o![/code]", "1 more pattern and 2 lines of other text"),
    (f"```\n{RLE}```\nThanks", "1 line of other text"),
    (RLE * 3, "2 more patterns"),
    (RLE + "2o$2o!", "1 more pattern"),
    ("Step 0\n.*.\n..*\n***\nStep 1\n*.*\n.**\n.*.", "1 more pattern"),
    ("010\n001\n111\n\n101\n011\n010", "1 more pattern"),
    ("#Life 1.05\n.*\n..*\n***\n#Life 1.05\n***", "1 more pattern"),
    ("xq4_153\nxs4_33\nxp2_7", "2 more apgcodes"),
    ("x = 7, y = 3, rule = Life:T5,5\nbo3b2o$2bo$3o!", "2 cells outside its torus"),
    ("[M2]\n#R Life:P8,8\n.*$..*$***$\n*$\n4 2 0 0 1", "1 cell outside its plane"),
    (zipped({"a.rle": RLE, "readme.txt": "Hello", "a.png": ""}), "2 other files in the zip"),
]


@pytest.mark.parametrize(("held", "left_out"), HOLDING_MORE)
def test_what_is_left_out_is_said_and_protected(tmp_path, held, left_out):
    held = held if isinstance(held, bytes) else held.encode()
    (path := tmp_path / "finds.rle").write_bytes(held)
    pattern = load(path)
    assert (pattern.world.population, pattern.left_out, pattern.notes) == (5, left_out, (f"left out: {left_out}",))
    for options in ({}, {"discard_marks": True}):
        with pytest.raises(WouldLose) as refused:
            save(pattern, path, **options)
        assert (refused.value.left_out, path.read_bytes()) == (left_out, held)
    save(pattern, path, force=True)
    assert load(path) == pattern


@pytest.mark.parametrize(
    "held",
    [
        f"[code]\n{RLE}[/code]",
        f"#C Title\n{RLE}#C Words",
        f"#C [[ ZOOM 4 ]] PASTE it\n{RLE}",
        zipped({"a.rle": RLE}),
        "",
    ],
)
def test_a_file_with_nothing_more_is_replaced(tmp_path, held):
    (path := tmp_path / "a.rle").write_bytes(held if isinstance(held, bytes) else held.encode())
    save(World({(0, 0)}), path)
    assert load(path).world == World({(0, 0)})


def test_bare_rows_do_not_replace_a_file_with_comments(tmp_path):
    (path := tmp_path / "a.txt").write_text("!Name: Row\nOOO")
    with pytest.raises(WouldLose, match="a name or comments"):
        save(load(path), path, "text")


def test_a_catagolue_address_gives_the_object_and_its_rule():
    pattern = loads("https://catagolue.hatsya.com/object/xq4_153/b36s23?page=2\n")
    assert (pattern.world.population, str(pattern.world.rule), pattern.name) == (len(GLIDER), "B36/S23", "xq4_153")
    assert "only an object's" in refusal("https://catagolue.hatsya.com/census/b3s23/C1")


def test_pickers_are_offered_what_may_open():
    names = [
        "a.RLE",
        "a.mc.gz",
        "a.csv",
        "a.png",
        "a.mcl",
        "a",
        "a.rule",
        "LICENSE",
        "README.md",
        "a.py",
        "a.xlsx",
        "a.tar.gz",
    ]
    assert list(filter(looks_openable, names)) == names[:7]
