"""Runs the app, and sees that however it ends, work is saved and the terminal restored."""

import os
import signal
import sys
import threading
import time
from types import FrameType

from tui_life import engine
from tui_life.text import printable
from tui_life.ui.app import LifeApp
from tui_life.ui.opening import Request
from tui_life.ui.pane import USER_ERRORS
from tui_life.ui.terminal.driver import terminal_of

_QUIET_SECONDS = 0.7  # seconds of opening before the user is told why
_SECONDS_TO_CLOSE = 3.0  # that the app gets after a signal, to close by itself
# NumPy releases the GIL hundreds of times in a frame. Each time, a worker that is busy in Python may keep it
# for this many seconds, so Python's usual 5 ms would hold the frame up.
_SWITCH_INTERVAL = 0.0001


def run(request: Request) -> int:
    slow = threading.Timer(_QUIET_SECONDS, _explain_wait)
    slow.start()
    try:
        app = LifeApp(request)
    except USER_ERRORS as error:
        _tell(str(error))
        return 1
    finally:
        slow.cancel()
    _catch_signals(app)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    crashed = True
    try:
        app.run()
        crashed = app.return_code == 1
    finally:
        autosave = app.save_and_close()
        if crashed:
            kept = "Nothing could be autosaved."
            if autosave:
                kept = f"Your work is in {autosave}; tui-life resumes there."
            _tell(f"stopped by a fault in the program. {kept}")
    return app.return_code or 0


def _explain_wait() -> None:
    if engine.ready():
        _tell("opening...")
    else:
        _tell("opening a large pattern; on the first run the engine is compiled first")


def _catch_signals(app: LifeApp) -> None:
    """A closed terminal can block the interface for good, so the saving is done by a thread of its own."""

    terminal = sys.stdin.fileno()

    def save_and_exit(status: int, suspended: bool) -> None:
        app.save_and_close()
        if os.isatty(terminal) and not suspended:  # a closed terminal is none any more, and needs no restoring
            app.exit_from_any_thread(status)
            time.sleep(_SECONDS_TO_CLOSE)
        os._exit(status)

    def on_signal(number: int, _frame: FrameType | None) -> None:
        driver = terminal_of(app)
        suspended = driver is not None and driver.stay_suspended()
        threading.Thread(target=save_and_exit, args=(128 + number, suspended), daemon=True).start()

    for name in ("SIGHUP", "SIGTERM", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)


def _tell(line: str) -> None:
    print(f"tui-life: {printable(line)}", file=sys.stderr)
