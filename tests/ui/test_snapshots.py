"""The main views, glyph by glyph and colour by colour. `pytest --snapshot-update` accepts a change."""

from pathlib import Path
from string import ascii_letters

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tui_life.rules import Rule
from tui_life.ui.opening import Request


class TextFile(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def picture_of(user):
    """The screen's text, then a letter for the colours of each character, then what the letters stand for."""
    letters, rows = {}, []
    for strip in user.app.screen._compositor.render_strips():
        row = ""
        for text, style, _ in strip:
            for glyph in text:
                ink = "" if glyph == " " else f"{style.color.triplet.hex} "
                colours = f"{ink}on {style.bgcolor.triplet.hex}"
                row += letters.setdefault(colours, ascii_letters[len(letters) % len(ascii_letters)])
        rows.append(row)
    legend = [f"{letter} {colours}" for colours, letter in letters.items()]
    return "\n".join([*(line + "|" for line in user.lines), "", *rows, "", *legend, ""])


VIEWS = {
    "welcome": (Request(), []),
    "selection": ("gosper-glider-gun", ["v", *"lllllkkk"]),
    "placing": ("gosper-glider-gun", ["v", *"hhhhhhhhkk", "V", *"jjjjjj", ">"]),
    "light": ("gosper-glider-gun", [":theme", *"life-light", "enter", "[", "g", *"200", "enter"]),
    "age": ("r-pentomino", ["c", *["space"] * 20]),
    "changes": (Request("glider", rule=Rule.parse("B3/S23:T12,8")), ["c", "c"]),
    "braille": ("r-pentomino", ["g", *"500", "enter"]),
    "far": ("acorn", ["g", *"1000", "enter", "[", "[", ":origin"]),
    "menu": ("glider", ["m", "right", "right"]),
    "states": ("r-pentomino", [":history", *["space"] * 8, "s"]),
    "help": ("glider", ["?"]),
    "palette": ("glider", [":", *"zoom"]),
    "identify": ("pulsar", ["i"]),
    "census": ("r-pentomino", ["e", "C"]),
    "graph": ("diehard", ["e", "g", *"100", "enter", "Y"]),
    "explain": ("glider", ["E"]),
    "export": ("glider", ["P", "right"]),
    "library": ("glider", ["/", *"loaf"]),  # a still life, as any other preview moves
    "open": ("glider", ["o", "down", "down", "down"]),
    "save": ("glider", ["w"]),
    "replace": ("glider", ["w", *"gun.rle", "enter"]),
    "comments": ("glider", ["#"]),
    "rule": ("glider", ["R", "down", "tab", "tab"]),
    "rule-mistake": ("glider", ["R", *"B3/S29"]),
}


@pytest.fixture(autouse=True)
def _the_same_folders_everywhere(monkeypatch):
    monkeypatch.chdir(Path.home())
    monkeypatch.setenv("XDG_DATA_DIRS", str(Path.home()))  # no Golly, whether or not it is installed
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.delenv(f"XDG_{kind}_HOME")  # so that the app's own folders are hidden ones
    Path("ships").mkdir()
    Path("gun.rle").touch()


@pytest.mark.parametrize("view", VIEWS)
async def test_view(start, snapshot, view):
    what, keys = VIEWS[view]
    user = await start(what, large_cells=True)
    await user.press(*keys)
    await user.finish_background_work()
    assert picture_of(user) == snapshot(extension_class=TextFile)
