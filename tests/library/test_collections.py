import gzip
import os
import struct
import tracemalloc
import zipfile

import pytest

from tests.pictures import picture
from tui_life.formats import PatternError
from tui_life.formats.limits import MAX_BYTES
from tui_life.library import Collection, CollectionError, collections, golly_folder, rank

FILES = {
    "blinker.rle": b"#N The blinker\n#C It flips.\nx = 3, y = 1\n3o!",
    "deep/er/Block.CELLS": b"!Name: Block\nOO\nOO\n",
    "packed.rle.gz": gzip.compress(b"#C Squeezed.\nx = 2, y = 1\n2o!"),
    "broken.rle": b"x = 3, y = 1, rule = B3/S29\n3o!",
    "script.lua": b"\x89PNG",
    "__MACOSX/._blinker.rle": b"\0\5",
}


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return Collection.at(path)


@pytest.fixture(params=["folder", "zip"])
def entries(request, tmp_path):
    if request.param == "zip":
        return zipped(tmp_path / "all.zip", FILES).entries()
    for name, data in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    return Collection.at(tmp_path).entries()


def test_pattern_files_are_listed_by_file_name(entries):
    assert [entry.name for entry in entries] == ["blinker", "broken", "Block", "packed"]
    assert entries[2].place == "deep/er/Block.CELLS"


def test_descriptions_can_be_searched_once_the_heads_are_read(entries):
    assert rank("flips", entries) == []
    for entry in entries:
        entry.read_head()
    assert [entry.name for entry in rank("flips", entries)] == ["The blinker"]
    assert [entry.name for entry in rank("squeezed", entries)] == ["packed"]


def test_a_broken_file_harms_only_itself(entries):
    with pytest.raises(PatternError, match=r"broken\.rle, line 1"):
        entries[1].load()
    assert entries[2].load().world == picture("**\n**")
    assert entries[3].load().name == "packed"


def test_links_in_a_circle_or_to_nowhere_are_passed_over(tmp_path):
    (tmp_path / "one.rle").write_text("o!")
    (tmp_path / "again").symlink_to(tmp_path)
    (tmp_path / "self.rle").symlink_to(tmp_path / "self.rle")
    (tmp_path / "gone.rle").symlink_to(tmp_path / "nowhere")
    assert [entry.place for entry in Collection.at(tmp_path).entries()] == ["one.rle"]


def test_what_is_no_collection_is_refused_with_the_cause(tmp_path):
    (tmp_path / "text.zip").write_text("hello")
    with pytest.raises(CollectionError, match="neither a folder nor a readable zip"):
        Collection.at(tmp_path / "text.zip").entries()
    with pytest.raises(CollectionError, match="gone: no such file"):
        Collection.at(tmp_path / "gone").entries()


def test_a_collection_of_too_many_files_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(collections, "MAX_FILES", 3)
    with pytest.raises(CollectionError, match="more than 3 files"):
        zipped(tmp_path / "all.zip", FILES).entries()


def test_a_members_name_stays_text_and_nothing_is_unpacked(tmp_path):
    (entry,) = zipped(tmp_path / "all.zip", {"../[bold]\x1b[2J.rle": b"3o!"}).entries()
    assert entry.name.startswith("[bold]")
    assert "\x1b" not in entry.name + entry.place + entry.load().name
    assert [file.name for file in tmp_path.iterdir()] == ["all.zip"]


def peak_bytes_while_refusing(entry, cause):
    tracemalloc.start()
    try:
        entry.read_head()
        with pytest.raises(PatternError, match=cause):
            entry.load()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module")
def bomb(tmp_path_factory):
    return zipped(tmp_path_factory.mktemp("bomb") / "bomb.zip", {"bomb.rle": b"b" * (MAX_BYTES + 2**20)}).path


def test_a_zip_bomb_is_refused_without_unpacking_it(bomb):
    (entry,) = Collection.at(bomb).entries()
    assert peak_bytes_while_refusing(entry, "unpacks to 129 MB; the limit is 128 MB") < 2**21


def test_a_zip_bomb_that_understates_its_size_is_refused_too(bomb, tmp_path):
    lie = bomb.read_bytes().replace(struct.pack("<I", MAX_BYTES + 2**20), struct.pack("<I", 100))
    (tmp_path / "lie.zip").write_bytes(lie)
    (entry,) = Collection.at(tmp_path / "lie.zip").entries()
    assert peak_bytes_while_refusing(entry, "damaged") < 2**21


def test_a_method_that_cannot_be_unpacked_within_bounds_is_refused(tmp_path):
    (entry,) = zipped(tmp_path / "all.zip", {"one.rle": b"o!"}, zipfile.ZIP_BZIP2).entries()
    with pytest.raises(PatternError, match="unpack the zip and add its folder"):
        entry.load()


def test_gollys_patterns_are_found_among_the_shared_data(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    assert golly_folder() is None
    (tmp_path / "golly" / "Patterns").mkdir(parents=True)
    assert golly_folder() == tmp_path / "golly" / "Patterns"


def test_a_collection_lists_whatever_may_be_a_pattern(tmp_path):
    for name in ("lee", "uma.JPG", "vic.dat", "LICENSE", "Dot.rule", "notes.md"):
        (tmp_path / name).write_text("3o!")
    assert [entry.name for entry in Collection.at(tmp_path).entries()] == ["lee", "uma", "vic"]


def test_a_closed_folder_hides_only_itself(tmp_path, monkeypatch):
    for folder in ("open", "closed"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.rle").write_text("3o!")
    scandir = os.scandir

    def refusing(path):  # a folder's mode would not stop root
        if path.endswith("closed"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        assert [entry.place for entry in Collection.at(tmp_path).entries()] == ["open/a.rle"]
        with pytest.raises(CollectionError, match="permission denied"):
            Collection.at(tmp_path / "closed").entries()


def test_a_file_that_goes_after_it_was_listed_keeps_its_name(tmp_path):
    (tmp_path / "gone.rle").write_text("#N Blinker\n3o!")
    [entry] = Collection.at(tmp_path).entries()
    (tmp_path / "gone.rle").unlink()
    entry.read_head()
    assert (entry.name, entry.source.size) == ("gone", 0)
    with pytest.raises(PatternError, match="no such file"):
        entry.load()
