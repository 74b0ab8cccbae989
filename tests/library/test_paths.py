import os
from pathlib import Path

from tui_life.library.paths import Typed


def test_a_lone_tilde_is_the_home_folder(tmp_path):
    assert Typed.parse("~", tmp_path) == Typed(Path.home(), f"~{os.sep}", "")
