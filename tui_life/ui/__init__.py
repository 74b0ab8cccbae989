"""The terminal interface. This is the only package that imports Textual, and only once it is needed."""

import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING

from tui_life.rules import Rule

if TYPE_CHECKING:
    from tui_life.explorer.teaching.lesson import Lesson


def launch(
    source: str | None,
    *others: str,
    piped: bytes | None = None,
    rule: Rule | None = None,
    play: bool = False,
    stop_at: int | None = None,
    ascii_only: bool = False,
    graphics: str | None = None,
    rule_folders: tuple[Path, ...] = (),
    lesson: "Lesson | None" = None,
) -> int:
    """Run the app on files, library names, apgcodes or piped bytes, or resume it. Returns the exit status."""
    # Textual reads these as it is imported. Its own use of pixel mouse reports crashes on some terminals,
    # and a painter that wakes at the frame rate misses every frame that arrives just after it.
    os.environ.setdefault("TEXTUAL_SMOOTH_SCROLL", "0")
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Textual would take these for the size of the window, and so never follow a resize. They are of use only on a
    # terminal that does not know its size.
    if all(os.get_terminal_size()):
        os.environ.pop("COLUMNS", None)
        os.environ.pop("LINES", None)
    gc.disable()  # importing makes no garbage, yet would set off several full collections
    from tui_life.ui import opening, startup

    # Frames make many short-lived objects and few cycles.
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    return startup.run(
        opening.Request(source, piped, rule, play, stop_at, ascii_only, graphics, rule_folders, others, lesson)
    )
