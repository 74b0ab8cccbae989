"""How the command ends. This is loaded before all else, so it imports next to nothing."""

import atexit
import gc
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
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def collect_garbage_seldom() -> None:
    """Imports make many objects and no garbage, and the system frees all at the end. Looking would take 0.1 s."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
