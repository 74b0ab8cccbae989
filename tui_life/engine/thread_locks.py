"""Every lock of the engine, so that a fork can wait until no other thread holds one.

A forked child has only the thread that forked. A lock that another thread held would stay locked there for
ever. Take a lock only in a `with` statement on the lock itself: Ctrl+C can interrupt any `__enter__` or
`__exit__` that is written in Python, and leave the lock held.
"""

import os
import sys
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")

COMPILER = threading.RLock()
"""Held while kernels are imported, or machine code is made."""
QUEUE = threading.Lock()
"""Held by the thread that is next in line for NODES."""
NODES = threading.RLock()
"""Held while nodes are added to the pool or collected."""

if sys.platform != "win32":
    for _lock in (NODES, QUEUE, COMPILER):  # a fork takes them in the reverse of this order
        os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


class cached(Generic[Value]):
    """`functools.cached_property` without the lock that it has in Python 3.11, which a fork cannot wait for."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, _owner: type | None = None) -> Value:
        if instance is None:
            raise AttributeError(self._compute.__name__)
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value
