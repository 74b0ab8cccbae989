"""The terminal interface. This is the only package that imports Textual, and only once it is needed.

All that the user works on lives in `explorer/`, which knows no screen. This package turns input into calls
there, and draws what it then finds. `app.py` puts the parts together. A `Pane` is one world as it runs in the
app, with its playback and its jobs, and `MainScreen` shows the pane that is in front.

The path of a key press
-----------------------
1. A thread of the driver (`terminal/driver.py`) reads the terminal's bytes. `terminal/key_parser.py` turns
   them into a `Key`, which Textual sends to `LifeApp.on_event`. All that follows is on the interface's
   thread, which runs Textual's event loop.
2. That puts it in the queue of the `Keyboard` (`keyboard.py`), which takes one key at a time, in the order
   typed.
3. If a dialog is open, or a panel has the focus and binds the key, the key goes back to Textual and so to
   that widget. Otherwise the `Keymap` (`keymap.py`) gives the commands on the key, and the first that is
   available takes it.
4. `Command.run` (`commands/command.py`) calls the command's function with a `Context`, inside
   `pane.changing()`.
5. The function calls the `Explorer`. For `x` that is `editor.toggle()`, which makes a new `World` and records
   it for undo. Anything slow goes to another thread as a job (`work/jobs.py`). A step only sets a goal for
   `work/playback.py`.
6. Leaving the `changing` block brings the screen up to date, as the next section tells.

A button or a menu item posts a `RunCommand`, which joins this path at 4. The mouse on the canvas goes through
`screens/canvas_area.py` to the explorer's `Gestures`, also inside `pane.changing()`.

How the screen is kept up to date
---------------------------------
No command draws, and no widget listens for a particular change. Instead every change, be it a command, a
drag, a step of play or the result of a job, is made inside `with pane.changing():`. That shows a `UserError`
as a message, and then calls `Pane.changed`, from which the rest follows:

1. Everything keeps up. Each `keep_up` method compares the state as it now is with what it last saw, and
   starts or stops work to match: first the pane's tracking and watches (`work/`), then `Panes.keep_up` for
   tabs, twins and the autosave, and then `MainScreen.keep_up` for the panels. These are cheap when nothing
   that concerns them has changed.
2. `MainScreen.keep_up` requests a frame. `terminal/frames.py` makes one frame of many requests, and holds it
   back while the link to the terminal is full.
3. `MainScreen._draw` hands every bar, panel and canvas what it is to show. Drawing changes nothing. Each
   widget asks Textual to repaint only what differs from the last frame.
4. Textual paints those parts and writes them through the driver. Where the terminal shows images, the canvas
   is blank to Textual, and `terminal/images.py` writes the image over it.

Work that ends on another thread is taken in on the interface's, inside `changing`, and so goes round the same
way. Play is just that, over and over. When nothing changes, nothing runs.

To add a command, see `commands/__init__.py`. For one that asks about the world, see `commands/asking/`.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tui_life.rules import Rule

if TYPE_CHECKING:
    from tui_life.explorer.teaching.lesson import Lesson


def load() -> None:
    """Imports Textual and the app, which takes most of the time that starting does."""
    # Textual reads these as it is imported. Its own use of pixel mouse reports crashes on some terminals,
    # and a painter that wakes at the frame rate misses every frame that arrives just after it.
    os.environ.setdefault("TEXTUAL_SMOOTH_SCROLL", "0")
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Textual would take these for the size of the window, and so never follow a resize. They are of use only
    # on a terminal that does not know its size.
    if all(os.get_terminal_size()):
        os.environ.pop("COLUMNS", None)
        os.environ.pop("LINES", None)
    from tui_life.ui import opening, startup  # noqa: F401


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
    load()
    from tui_life.ui import opening, startup

    request = opening.Request(source, piped, rule, play, stop_at, ascii_only, graphics, rule_folders, others, lesson)
    return startup.run(request)
