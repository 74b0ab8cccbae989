"""All the tuning of Python's garbage collector. This is loaded before all else, so it imports next to nothing.

Imports make many objects and no garbage. Frames make many short-lived objects and few cycles. So the collector would
spend most of its time looking at objects that are still in use. The thresholds were set by hand.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

# How many more objects there must be before the collector looks. Python's own threshold is a few hundred or thousand.
_FOR_A_COMMAND = 100_000  # a small job ends before that
_FOR_THE_APP = 50_000  # a collection of more would hold a frame up for longer


def collect_seldom() -> None:
    """For every run. The system frees everything at the end, so the last collection, which takes 0.1 s, is spared."""
    gc.set_threshold(_FOR_A_COMMAND)
    atexit.register(gc.freeze)


@contextmanager
def importing_the_app() -> Iterator[None]:
    """Nothing is collected meanwhile, and what has been made by the end is never looked at."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(_FOR_THE_APP)
        gc.enable()
