"""Times the app as a user meets it, in a pseudo-terminal of 200x50: `python -m benchmarks.app [GOLLY_PATTERNS]`."""

import random
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.pty_terminal import Figure, PtyTerminal, milliseconds, print_figures
from tui_life import load, save
from tui_life.engine.kernel_cache import is_complete
from tui_life.engine.loading import STATES
from tui_life.engine.soups import soup
from tui_life.explorer.document import Document
from tui_life.explorer.editing.edits import Turn
from tui_life.explorer.editing.piece import HeldPiece
from tui_life.explorer.explorer import Explorer
from tui_life.render.colourings import Colouring
from tui_life.render.glyphs import draw

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
METAPIXEL = "metapixel-p216-gun.mc.gz"
FRAME_SECONDS = 1.2

_ZOOMS = (("]", "200 cells wide"), ("]", "100 cells wide"), ("[[", "400 cells wide"))
_MIDDLE_ROW = b"\x1b[24;1H"
_GENERATION = re.compile(rb"Gen (?:\x1b\[[0-9;]*m)*([0-9,]+)")


def first_frames() -> Iterator[Figure]:
    times = []
    for _ in range(7):
        with PtyTerminal() as terminal:
            terminal.until("Pop")
            times.append(time.perf_counter() - terminal.started)
    yield "first frame, median of 7", milliseconds(statistics.median(times)), "400 ms"


def cold_start() -> Iterator[Figure]:
    with TemporaryDirectory() as empty, PtyTerminal("glider", environment={"NUMBA_CACHE_DIR": empty}) as terminal:
        terminal.until("Pop")
        yield "first frame, no kernel compiled", milliseconds(time.perf_counter() - terminal.started), "400 ms"
        steps = [terminal.time_key(" ", f"Gen {generation} ") for generation in range(1, 21)]
        yield "slowest of 20 steps while they compile", milliseconds(max(steps)), "at once"
        while not any(map(is_complete, Path(empty).glob("kernels-steppers-*"))):
            terminal.read(0.1)
        yield "kernels compiled and loaded", f"{time.perf_counter() - terminal.started:.1f} s", "15 s"


def open_at_braille(terminal: PtyTerminal) -> None:
    """A fitted 1024x1024 soup is three zooms beyond a cell a dot, where every character changes in every frame."""
    terminal.until("Pop")
    terminal.time_key("]]]", "400 cells wide")


def frame_rate(terminal: PtyTerminal) -> float:
    """Frames that bring both a new generation and a new row of cells."""
    terminal.type("r\r")
    terminal.read(0.15)
    output = terminal.read(FRAME_SECONDS)
    terminal.time_key("\r", "Play")
    return min(len(set(_GENERATION.findall(output))), output.count(_MIDDLE_ROW)) / FRAME_SECONDS


def playing(soup_file: Path) -> Iterator[Figure]:
    with PtyTerminal(str(soup_file)) as terminal:
        open_at_braille(terminal)
        terminal.time_key("++", "60 gen/s")
        for colouring in Colouring:
            rates = []
            for keys, zoom in _ZOOMS:
                rates.append(frame_rate(terminal))
                terminal.time_key(keys, zoom)
            measured = " / ".join(f"{rate:.0f}" for rate in rates)
            yield f"frames a second, {colouring}: braille / half blocks / squares", measured, "60"
            terminal.time_key("c", "Colouring")

        terminal.time_key("rg", "Go to generation")
        terminal.read(0.2)
        terminal.time_key("10000\r", "Gen 10,000")
        back = [terminal.time_key("b", f"Gen {generation:,}") for generation in range(9999, 9969, -1)]
        yield "step back from generation 10,000, slowest of 30", milliseconds(max(back)), "50 ms"

        terminal.read(3)  # the autosave is written
        process = psutil.Process(terminal.pid)
        process.cpu_percent()
        terminal.read(3)
        yield "CPU when paused", f"{process.cpu_percent():.1f}%", "2%"


def playing_states(soup_file: Path) -> Iterator[Figure]:
    STATES.wait()  # so that the app finds them compiled
    with PtyTerminal(str(soup_file), "--rule", "345/2/4") as terminal:
        open_at_braille(terminal)
        terminal.time_key("++ ", "Gen 1 ")
        rates = []
        for keys, zoom in _ZOOMS:
            rates.append(frame_rate(terminal))
            terminal.time_key(keys, zoom)
        yield "frames a second, Star Wars: braille / half blocks / squares", " / ".join(f"{r:.0f}" for r in rates), "60"


def key_times(terminal: PtyTerminal, keys: int) -> list[float]:
    """From an arrow key to the cursor's new position on the status line."""
    terminal.time_key("G0,0\r", "(0, 0)")
    pauses, times = random.Random(1), []
    for index in range(keys):
        terminal.read(pauses.uniform(0.005, 0.03))
        times.append(terminal.time_key(*(("h", "(0, 0)") if index % 2 else ("l", "(2, 0)"))))
    return times


def keys_under_load(soup_file: Path) -> Iterator[Figure]:
    with PtyTerminal(str(soup_file), "--rule", "B34/S34") as terminal:  # this rule never calms down
        open_at_braille(terminal)
        terminal.time_key("+" * 8 + "\r", "Pause")
        times = key_times(terminal, 200)
        measured = f"{milliseconds(statistics.median(times))} / {milliseconds(statistics.quantiles(times, n=100)[98])}"
        yield "key to screen, engine flat out: median / p99", measured, "50 ms"
    with PtyTerminal(str(soup_file), rate=100_000) as terminal:
        open_at_braille(terminal)
        terminal.time_key("++\r", "Pause")
        times = key_times(terminal, 24)
        measured = f"{milliseconds(statistics.median(times))} / {milliseconds(max(times))}"
        yield "key to screen at 100 kB/s: median / slowest", measured, "300 ms"


def edits(file: Path) -> Iterator[Figure]:
    """Each edit with the frame that shows it, on all but the rim of the pattern so that nothing is aligned."""
    explorer = Explorer(Document.opened(load(file)))
    editor, camera, bounds = explorer.editor, explorer.camera, explorer.world.bounds
    assert bounds is not None
    camera.resize(200, 47)
    camera.fit(explorer.world)
    clipboard: list[HeldPiece] = []

    def paste() -> None:
        editor.hold(clipboard[-1])
        camera.cursor = camera.cursor[0] + 1001, camera.cursor[1] + 333
        editor.drop()

    def cut() -> None:
        clipboard.append(editor.cut())

    steps: dict[str, Callable[[], object]] = {
        "draw a cell": editor.toggle,
        "select": lambda: editor.select(bounds.grown(-1001)),
        "rotate": lambda: editor.turn(Turn.CLOCKWISE),
        "cut": cut,
        "paste": paste,
    }
    name = f"{explorer.world.population / 1e6:.0f} million cells"
    for title, step in steps.items():
        began = time.perf_counter()
        step()
        draw(explorer.scene)
        yield f"{name}: {title}", milliseconds(time.perf_counter() - began), "17 ms" if step == editor.toggle else "1 s"


def figures(patterns: Path) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        soup_file = Path(folder, "soup.mc")
        save(soup(1024, 1024, 0.35, 1).moved(-512, -512), soup_file)
        yield from first_frames()
        yield from cold_start()
        yield from playing(soup_file)
        yield from playing_states(soup_file)
        yield from keys_under_load(soup_file)
    if metapixel := next(patterns.rglob(METAPIXEL), None):
        yield from edits(metapixel)
    else:
        yield "edits on a metapixel pattern", f"no {METAPIXEL} in {patterns}", ""


def main(patterns: Path = GOLLY_PATTERNS) -> None:
    print_figures("The app at 200x50, on a 1024x1024 soup", figures(patterns))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:2]))
