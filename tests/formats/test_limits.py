"""What lies past a limit is refused in a process that could not hold it."""

import gzip

import pytest

from tests.capped import refusal_under_a_memory_cap
from tui_life import save
from tui_life.engine.soups import soup
from tui_life.formats.limits import MAX_BYTES, MAX_COMMENT_TEXT, MAX_COMMENTS, MAX_LISTED, MAX_NODES


def deep_macrocell():
    return b"[M2]\n*$\n" + b"".join(b"%d %d 0 0 0\n" % (level, level - 3) for level in range(4, 5000))


BOMBS = {
    "gzip": (lambda: gzip.compress(b"o" * 2**24) * 256, "more than 128 MB"),
    "a long run": (lambda: b"100000000000o!", "more than 100,000,000 live cells"),
    "many runs": (lambda: b"9999999o$" * 100_000, "more than 100,000,000 live cells"),
    "a long row in a picture": (lambda: b"!\n100000000000O", "more than 100,000,000 live cells"),
    "far runs": (lambda: b"100000000000b" + b"3000000o$" * 9, "more than 4,000,000 live cells"),
    "a long count": (lambda: b"9" * 10**6 + b"bo!", "at most 1,000 digits"),
    "a long generation": (lambda: b"#CXRLE Gen=" + b"9" * 10**6 + b"\no!", "at most 4,000 digits"),
    "many rows": (lambda: b"O\n" * 2**24, "more than 1,000,000 lines"),
    "a long list": (lambda: b"5,7\n" * 2 * MAX_LISTED, "more than 4,000,000 lines"),
    "much JSON": (lambda: b'{"rows": [' + b"[0,1]," * 2**23, "more than 32 MB"),
    "deep JSON": (lambda: b'{"rows": ' + b"[" * 10**6, "too deep"),
    "a wide table": (lambda: b"0,1," * 2**24, "limit for a table"),
    "a huge image": (lambda: b"P4\n20000 20000\n\0", "more than 50,000,000 pixels"),
    "a far position": (lambda: b"#CXRLE Pos=0," + b"9" * 900 + b"\no!", "from the origin"),
    "a deep macrocell": (deep_macrocell, "level 1,025 is outside the limit"),
    "a macrocell that holds itself": (lambda: b"[M2]\n4 1 1 1 1\n", "does not come before it"),
    "many nodes": (lambda: b"[M2]\n" + b"$\n" * 2 * MAX_NODES, "more than 4,000,000 nodes"),
    "many pairs": (lambda: b"#Life 1.06\n" + b"0 0\n" * 2 * MAX_LISTED, "more than 4,000,000 lines"),
    "a long comment": (lambda: b"3o!" + b"\ta" * MAX_COMMENT_TEXT, "more than 20,000,000 characters"),
    "many quote marks": (lambda: b">a\n" * (MAX_BYTES // 8), "which is the limit"),
    "many far runs": (lambda: b"100000000000bo" + b"b$" * 2 * MAX_LISTED, "over 4,000,000 runs"),
    "an emoji on a full file": (
        lambda: "#C 🚀\r\n".encode() + (b"bo$" * 23 + b"\r\n") * (MAX_BYTES // 72) + b"?",
        '"?" is no part of RLE',
    ),
    "many comments": (lambda: b"3o!\n" + b"a\n" * 2 * MAX_COMMENTS, "more than 200,000 lines"),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_bomb_is_refused(tmp_path, bomb):
    make, cause = BOMBS[bomb]
    (path := tmp_path / "bomb").write_bytes(make())
    assert cause in refusal_under_a_memory_cap("run", path, "--json")


def test_a_huge_file_is_not_read_to_its_end(tmp_path):
    with (path := tmp_path / "huge.rle").open("wb") as file:
        file.truncate(20 * MAX_BYTES)
    assert "more than 128 MB" in refusal_under_a_memory_cap("run", path)


def test_an_exploding_run_stops_at_the_memory_cap(tmp_path):
    save(soup(1_000_000, 4, 0.3, 1).with_rule("Seeds"), path := tmp_path / "fuse.rle")
    line = refusal_under_a_memory_cap("run", path, "-g", "1e6", "--memory", "64M")
    assert line == "tui-life: the world has outgrown the memory cap of 64 MB; --memory sets the cap\n"


@pytest.mark.parametrize("option", ["--size=1e6x1e6", "--size=1x2^40", "--polyomino=1e12"])
def test_a_huge_soup_is_refused(option):
    assert "at most" in refusal_under_a_memory_cap("soup", option)
