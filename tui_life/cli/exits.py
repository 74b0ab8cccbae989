"""How the command ends. This is loaded before all else, so it imports next to nothing."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

FAILED, MISUSED = 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as shells report SIGINT and SIGPIPE


@contextmanager
def leaving_at_once_on_ctrl_c() -> Iterator[None]:
    """For start-up, when there is nothing to lose. An import may turn a KeyboardInterrupt into some other error."""
    is_main = threading.current_thread() is threading.main_thread()
    has_usual_handler = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not (is_main and has_usual_handler):
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
