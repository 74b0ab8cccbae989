"""What a command says beside its output: single lines, and a progress bar. Both go to standard error."""

import sys
import threading
from time import monotonic
from typing import TYPE_CHECKING, Self

from tui_life.engine import World
from tui_life.text import printable, show_count

if TYPE_CHECKING:
    import rich.progress

_SECONDS_BEFORE_SHOWING = 0.7
_SECONDS_BETWEEN_FRAMES = 0.1


def tell(message: str) -> None:
    """One line on standard error, so that pipes carry only results."""
    print(f"tui-life: {printable(message)}", file=sys.stderr)


class Progress:
    """A bar that shows only on a terminal, and only once the work has kept the user waiting. It leaves nothing behind.

    A thread draws it, so it also moves during work that cannot report, such as compiling or opening a file.
    """

    def __init__(self, label: str, total: int | None = None) -> None:
        self._label = label
        self._total = total
        self._done = 0
        self._wanted = sys.stderr.isatty()
        self._due = monotonic() + _SECONDS_BEFORE_SHOWING
        self._bar: rich.progress.Progress | None = None
        self._drawing = threading.Lock()
        self._finished = threading.Event()

    def __enter__(self) -> Self:
        if self._wanted:
            threading.Thread(target=self._keep_drawing, name="progress", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self.clear()

    def update(self, done: int) -> None:
        self._done = done

    def step(self, world: World, generations: int) -> World:
        """The later world. The generations are added to what the bar shows as done."""
        before = self._done
        run = world.run(generations)
        while not run.work():
            self.update(before + run.done)
        self.update(before + generations)
        return run.world

    def draw(self) -> None:
        with self._drawing:
            if not self._wanted or self._finished.is_set() or monotonic() < self._due:
                return
            bar = self._bar or self._start()
            # Counts can be too large for a float, but their ratio cannot.
            share = self._done / self._total if self._total else 0
            bar.update(bar.task_ids[0], completed=share, tally=self._tally(), refresh=True)

    def _tally(self) -> str:
        if self._total:
            return f"{show_count(self._done)} of {show_count(self._total)}"
        return show_count(self._done) if self._done else ""

    def clear(self) -> None:
        """Takes the bar off the screen, so that something can be printed. It comes back if the wait goes on."""
        with self._drawing:
            if self._bar:
                self._bar.stop()
                self._bar = None
            self._due = monotonic() + _SECONDS_BEFORE_SHOWING

    def _keep_drawing(self) -> None:
        while not self._finished.wait(_SECONDS_BETWEEN_FRAMES):
            self.draw()

    def _start(self) -> "rich.progress.Progress":
        from rich.console import Console
        from rich.progress import BarColumn, TextColumn
        from rich.progress import Progress as Bar

        self._bar = Bar(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[tally]}", markup=False),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._bar.add_task(self._label, total=1 if self._total else None, tally="")
        self._bar.start()
        return self._bar
