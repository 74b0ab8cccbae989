import errno
import gzip
import os
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import GLIDER
from tui_life import Pattern, PatternError, Rule, World, dumps, load, loads, save
from tui_life.formats import macrocell, to_bytes
from tui_life.formats.files import writing
from tui_life.formats.rle import runs

near = st.integers(-20, 20)
anywhere = near | st.integers(-(2**80), 2**80)
awkward = st.sampled_from(
    ["x = 1, y = 1", "[code]", "[/code]", "```", "[M2]", "#N a", "XRLE Pos=1,1", "> 3o!", "a" * 5000]
)
words = st.text(max_size=20) | awkward
rules = st.sampled_from(["B3/S23", "B36/S23", "B2-a/S12", "B0/S8", "B2/S34H", "B1/SV"])


def patterns(coordinate, rule=st.just("B3/S23"), generation=st.just(0)):  # noqa: B008
    worlds = st.builds(World, st.sets(st.tuples(coordinate, coordinate), max_size=40), rule, generation)
    return st.builds(Pattern, worlds, words, st.lists(words, max_size=3).map(tuple), words)


@pytest.mark.parametrize("format", ["rle", "mc"])
@given(patterns(anywhere, rules, st.integers(0, 10**40)) | patterns(near, st.just("B3/S23:K41*,44")), st.booleans())
def test_rle_and_macrocell_keep_everything(format, pattern, compress):
    copy = loads(to_bytes(pattern, format, compress=compress))
    assert copy == pattern
    assert copy.world.generation == pattern.world.generation


@given(patterns(anywhere))
def test_life_106_keeps_position_and_words(pattern):
    assert loads(dumps(pattern, "life106")) == pattern


@given(patterns(near))
def test_pictures_keep_the_shape(pattern):
    bounds = pattern.world.bounds
    shape = pattern.world.moved(-bounds.x, -bounds.y) if bounds else pattern.world
    assert loads(dumps(pattern, "cells")) == Pattern(shape, pattern.name, pattern.comments, pattern.author)
    assert loads(dumps(pattern, "text")).world == shape


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.rle", "#CXRLE"), ("a", "#CXRLE"), ("a.MC", "[M2]"), ("a.cells.gz", "!Name"), ("a.lif", "#Life 1.06")],
)
def test_the_suffix_names_the_format(tmp_path, name, start):
    save(World(GLIDER), tmp_path / name)
    data = (tmp_path / name).read_bytes()
    assert (gzip.decompress(data) if name.endswith(".gz") else data).decode().startswith(start)


@pytest.mark.parametrize(
    ("world", "name", "cause"),
    [
        (World(GLIDER, "B36/S23"), "a.cells", "cannot hold the rule B36/S23; save as RLE"),
        (World(GLIDER, "B3/S23:T9,9"), "a.lif", "cannot hold the rule B3/S23:T9,9; save as RLE"),
        (World({(0, 0), (10**6, 10**6)}), "a.cells", "too large for a picture.*macrocell"),
        (World(GLIDER), "a.png", "names no format"),
        (World(GLIDER), "gone/a.rle", "folder does not exist"),
    ],
)
def test_a_refused_save_writes_nothing(tmp_path, world, name, cause):
    with pytest.raises(PatternError, match=cause):
        save(world, tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["rle", "cells", "life106", "text"])
def test_a_huge_world_is_pointed_to_macrocell(format):
    huge = World.from_quadtree([3, *((level, *[level - 3] * 4) for level in range(4, 40))])
    with pytest.raises(PatternError, match="macrocell"):
        dumps(huge, format)


@pytest.mark.parametrize(
    ("mishap", "heard_as"),
    [(OSError(errno.ENOSPC, "No space left"), PatternError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, mishap, heard_as):
    def fail(_):
        raise mishap

    path = tmp_path / "a.rle"
    path.write_text("3o!")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(heard_as):
        save(World(GLIDER), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["3o!"]


def test_a_save_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real.rle", tmp_path / "link.rle"
    real.write_text("3o!")
    real.chmod(0o640)
    link.symlink_to(real)
    save(World(GLIDER), link)
    assert link.is_symlink()
    assert set(load(real).world) == GLIDER
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(World(GLIDER), pipe)
        assert set(loads(reader.read()).world) == GLIDER


def test_a_file_behind_a_descriptor_is_added_to(tmp_path):
    (log := tmp_path / "log").write_text("Earlier\n")
    with log.open("a") as output:
        save(World(GLIDER), f"/dev/fd/{output.fileno()}")
    assert log.read_text() == "Earlier\n" + dumps(World(GLIDER))


def test_another_rule_centres_only_what_would_lie_outside():
    row = Pattern(World({(x, 0) for x in range(6)}))
    assert row.under(Rule.parse("B3/S23:T20,20")).world.bounds.x == 0
    assert row.under(Rule.parse("B3/S23:T6,6")).world.bounds.x == -3
    with pytest.raises(PatternError, match="6 x 1 cells does not fit"):
        row.under(Rule.parse("B3/S23:T5,5"))


def test_a_folder_is_not_saved_over(tmp_path):
    with pytest.raises(PatternError, match="is not the name of a file"):
        save(World(GLIDER), tmp_path)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "a.rle"
    path.write_text("3o!")
    monkeypatch.setattr(os, "access", lambda *_: False)  # its mode would not stop root
    with pytest.raises(PatternError, match="permission denied"):
        save(World(GLIDER), path)
    assert path.read_text() == "3o!"


@pytest.mark.parametrize(
    ("module", "limit", "format", "cause"),
    [
        (runs, "MAX_BYTES", "rle", "MB; save as macrocell"),
        (writing, "MAX_BYTES", "cells", "MB as plaintext; save as macrocell"),
        (writing, "MAX_BYTES", "mc", "MB as macrocell$"),
        (macrocell, "MAX_NODES", "mc", "too many nodes"),
    ],
)
def test_what_would_not_open_again_is_not_written(monkeypatch, module, limit, format, cause):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(PatternError, match=cause):
        dumps(World({*GLIDER, (50, 50)}), format)
