"""Patterns in a zip or a gzip."""

import gzip
import random
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER, GLIDERS, boards, cells, damaged, outcome, refusal, rule_text, zipped
from tui_life import World, dumps
from tui_life.formats import describe

RLE = GLIDERS["rle"]
PACKED = {
    "gzip": gzip.compress(RLE.encode(), mtime=0),
    "zip": zipped({"ships/a.rle": RLE, "Dot.rule": rule_text("Dot")}),
    "stored zip": zipped({"a.rle": RLE}, zipfile.ZIP_STORED),
}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.rle": RLE, "b.mc": ""}, "2 patterns; add it to the library"),
        ({"a.lua": ""}, "holds no pattern"),
        ({"xl/workbook.xml": ""}, "is a workbook; save it as CSV"),
        ({"a.zip": zipped({"a.rle": RLE})}, "within another"),
    ],
)
def test_a_zip_that_is_not_one_pattern(files, cause):
    assert cause in refusal(zipped(files))


@given(
    boards(),
    st.sampled_from(["rle", "mc", "life106"]),
    st.sampled_from(["", "a/", "../", "a\\b/", "/"]),
    st.text("aé Ж[\x1b", min_size=1, max_size=5),
    st.sets(st.sampled_from(["README", "notes.txt", "a.png", "Dot.rule", "__MACOSX/._a.rle", "a.lua", "folder/"])),
    st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]),
    st.integers(0, 60),
)
def test_any_pattern_comes_out_as_it_went_in(live, format, folder, name, others, method, cut):
    data = dumps(World(live), format).encode()
    in_two_parts = gzip.compress(data[:cut]) + gzip.compress(data[cut:])
    assert cells(in_two_parts) == live
    for file, content in ((f"{name}.rle", data), (f"{name}.MC.gz", in_two_parts)):
        assert cells(zipped({**dict.fromkeys(sorted(others), "?"), folder + file: content}, method)) == live


@pytest.mark.parametrize("kind", PACKED)
def test_a_damaged_archive_gives_the_same_cells_or_one_line(kind):
    chance, opened = random.Random(1), []
    for _ in range(400):
        data = PACKED[kind][:4] + damaged(PACKED[kind][4:], chance)  # without its signature it would be text
        describe(data)
        opened.append(outcome(data))
    assert {pattern and frozenset(pattern.world) for pattern in opened} == {None, frozenset(GLIDER)}


def test_a_zip_with_a_password_is_named_as_one():
    data = bytearray(PACKED["stored zip"])
    flags = data.index(b"PK\x01\x02") + 8  # of the file's entry in the list at the end
    data[flags] |= 1
    assert "locked with a password" in refusal(bytes(data))
