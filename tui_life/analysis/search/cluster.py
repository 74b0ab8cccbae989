"""The workers of a Dask cluster.

This is the only module that imports Dask, and it does so only when it is used.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

from tui_life.analysis.search.batches import Batch, BatchDone, BatchRunner
from tui_life.errors import UserError
from tui_life.text import counted, quoted

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_CORE_COUNTS = 2

_on_worker = threading.local()  # a worker offers a task no other place for what it should remember


class DaskWorkers:
    """The scheduler gives the batches of a worker that dies to another, and each batch is collected only once."""

    batch_seconds = 5.0

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise UserError("--cluster needs Dask: pip install distributed") from None
        if not address.strip():  # Dask would start a cluster of its own
            raise UserError("--cluster needs a scheduler's address, such as tcp://127.0.0.1:8786")
        for name in ("distributed", "distributed.client"):  # its faults are reported here, in one line
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            self._client: Any = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            raise UserError(f"no Dask scheduler answers at {quoted(address)}") from None
        self._tell = tell
        self._killed = distributed.KilledWorker
        self._version = version("tui-life")
        self._threads: int | None = None
        self._counted_at = -float("inf")

    @property
    def wanted(self) -> int:
        if time.monotonic() > self._counted_at + _SECONDS_BETWEEN_CORE_COUNTS:
            with self._noticing_faults():
                threads = sum(self._client.nthreads().values())
            if threads != self._threads:
                self._tell(f"the cluster has {counted(threads, 'core')}" if threads else "waiting for a worker to join")
            self._threads = threads
            self._counted_at = time.monotonic()
        return 2 * (self._threads or 1)

    def submit(self, batch: Batch) -> Any:
        with self._noticing_faults():  # Dask would look inside a bare tuple for tasks
            return self._client.submit(_BatchCall(batch, self._version), pure=False)

    def result(self, pending: Any, seconds: float) -> BatchDone:
        """Dask's own timeout would also cut short the fetching of a result, so it is not used."""
        if not pending.done():
            time.sleep(seconds)
            raise TimeoutError
        with self._noticing_faults():
            done: BatchDone = pending.result()
        return done

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=2)

    @contextmanager
    def _noticing_faults(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except self._killed:
            raise UserError("several workers died on the same soups; they may be short of memory") from None
        except ImportError:
            raise UserError(f"every machine of the cluster needs tui-life {self._version}") from None
        except (OSError, CancelledError):
            raise UserError("the scheduler was lost, or it lacks tui-life") from None


class _BatchCall:
    def __init__(self, batch: Batch, release: str) -> None:
        self._batch = batch
        self._release = release

    def __call__(self) -> BatchDone:
        if self._release != version("tui-life"):
            raise ImportError("another release may count differently")
        if not hasattr(_on_worker, "runner"):
            _on_worker.runner = BatchRunner()
        runner: BatchRunner = _on_worker.runner
        return runner.run(self._batch)
