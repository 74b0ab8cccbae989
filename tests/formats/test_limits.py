"""What lies past a limit is refused in a process that could not hold it."""

import gzip
import random
import struct
import zlib

import pytest

from tests.capped import refusal_under_a_memory_cap
from tests.formats.samples import rule_text, zipped
from tui_life import save
from tui_life.engine.soups import soup
from tui_life.formats.limits import MAX_BYTES, MAX_COMMENT_TEXT, MAX_COMMENTS, MAX_FILES, MAX_LISTED, MAX_NODES
from tui_life.rules import MAX_RULE_FILE_BYTES


def deep_macrocell():
    return b"[M2]\n*$\n" + b"".join(b"%d %d 0 0 0\n" % (level, level - 3) for level in range(4, 5000))


def zip_with_entries(count):
    """Its list of files names the same one over and over, which is much quicker to write."""
    whole = zipped({"a.rle": "o!"})
    start, end = whole.index(b"PK\1\2"), whole.index(b"PK\5\6")
    entries = whole[start:end] * count
    return whole[:start] + entries + struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, len(entries), start, 0)


def zip_of_a_gigabyte():
    """Only its stated size is that large. tests/library/test_collections.py has one that hides its true size."""
    return zipped({"a.rle": b"o" * 54_321}).replace(struct.pack("<L", 54_321), struct.pack("<L", 2**30))


def png_of_size(width, height):
    def chunk(content):
        return struct.pack(">L", len(content) - 4) + content + struct.pack(">L", zlib.crc32(content))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">2L5B", width, height, 8, 6, 0, 0, 0)) + chunk(b"IDAT")


def table(lines):
    """A rule of 200 states, in which `a` to `i` each stand for any of them."""
    head = "@RULE Big\n@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:rotate4\n"
    head += f"var a={{{','.join(map(str, range(200)))}}}\n" + "".join(f"var {name}=a\n" for name in "bcdefghi")
    return (head + lines).encode()


def random_table(count, centres):
    chance = random.Random(1)
    halves = [f"var v{n}={{{','.join(map(str, chance.sample(range(200), 100)))}}}\n" for n in range(20)]
    around = (",".join(f"v{n}" for n in chance.sample(range(20), 8)) for _ in range(count))
    return table("".join(halves + [f"{chance.choice(centres)},{each},{chance.randrange(200)}\n" for each in around]))


BOMBS = {
    "gzip": (lambda: gzip.compress(b"o" * 2**20) * 4096, "more than 128 MB"),
    "a zip": (zip_of_a_gigabyte, "unpacks to 1,024 MB; the limit is 128 MB"),
    "a gzip in a zip": (lambda: zipped({"a.rle.gz": gzip.compress(b"o" * 2**20) * 4096}), "more than 128 MB"),
    "a zip of many files": (lambda: zip_with_entries(2 * MAX_FILES), "more than 200,000 files"),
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
    "many lists in JSON": (lambda: b'{"rows": [' + b"[]," * 2 * MAX_LISTED, "more than 4,000,000 lists"),
    "much MCell": (lambda: b"#MCell 4\n" + b"#L A\n" * 2 * MAX_LISTED, "more than 4,000,000 lines"),
    "a long run in MCell": (lambda: b"#MCell 4\n#L 9999999999A", "more than 100,000,000 live cells"),
    "a long rule in MCell": (lambda: b"#MCell 4\n" + b"#RULE 1234567890\n" * 10**5, "longer than any"),
    "a script that pastes much": (lambda: b"o!\n[[ PASTE " + b"999999o$" * 10**5, "limit of 500,000 cells"),
    "a large rule": (lambda: table("#" * MAX_RULE_FILE_BYTES), "larger than 16 MB"),
    "many transitions": (lambda: table("a,a,b,b,c,c,d,d,e,a"), "more than 500,000 transitions"),
    "many variables": (lambda: table("".join(f"var v{n}=a\n" for n in range(200_000))), "more than 2,000,000 states"),
    "a wide table": (lambda: b"0,1," * 2**24, "limit for a table"),
    "a huge image": (lambda: b"P4\n20000 20000\n\0", "more than 50,000,000 pixels"),
    "a huge PNG": (lambda: png_of_size(8_000, 8_000), "more than 50,000,000 pixels"),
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


@pytest.mark.parametrize("suffix", ["rule", "table", "tree"])
def test_a_huge_rule_file_is_neither_read_to_its_end_nor_cut_short(tmp_path, suffix):
    """What is read of it would be a whole rule, and within the limit once its line ends were made plain."""
    with (tmp_path / f"Big.{suffix}").open("wb") as file:
        file.write(rule_text("Big").replace("\n", "\r\n").encode() + b"#")
        file.truncate(20 * MAX_BYTES)
    (path := tmp_path / "dot.rle").write_text("x = 1, y = 1, rule = Big\nA!")
    assert "larger than 16 MB" in refusal_under_a_memory_cap("run", path)


def test_a_table_that_blows_up_is_given_up_long_before_the_limit(tmp_path):
    """Building as much of its tree as the limit allows takes 450 MB."""
    for lines, centres in ((4000, range(1, 200)), (100, [1])):
        (path := tmp_path / "Big.rule").write_bytes(random_table(lines, centres))
        assert "too many cases" in refusal_under_a_memory_cap("rules", path, memory=200 * 2**20)


def test_a_huge_file_is_not_read_to_its_end(tmp_path):
    with (path := tmp_path / "huge.rle").open("wb") as file:
        file.truncate(20 * MAX_BYTES)
    assert "more than 128 MB" in refusal_under_a_memory_cap("run", path)


def test_an_exploding_run_stops_at_the_memory_cap(tmp_path):
    save(soup(1_000_000, 4, 0.3, 1).with_rule("Seeds"), path := tmp_path / "fuse.rle")
    line = refusal_under_a_memory_cap("run", path, "-g", "1e6", "--memory", "64M")
    assert line == "tui-life: the world has outgrown the memory cap of 64 MB; --memory sets the cap\n"


def test_a_pasted_piece_that_explodes_stops_at_the_limit(tmp_path):
    soup(200, 200, 0.5, 1).step()  # so that the time allowed is not spent on compiling the engine
    (path := tmp_path / "fuse.rle").write_text("#r B2/S\no!\n[[ RLE a 2o$o$3bo! PASTE a[20000] ]]")
    assert "limit of 500,000 cells" in refusal_under_a_memory_cap("run", path)


@pytest.mark.parametrize("option", ["--size=1e6x1e6", "--size=1x2^40", "--polyomino=1e12"])
def test_a_huge_soup_is_refused(option):
    assert "at most" in refusal_under_a_memory_cap("soup", option)
