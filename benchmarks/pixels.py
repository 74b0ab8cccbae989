"""Times the app's images in a pseudo-terminal whose canvas is at least 1600x900 pixels: `python -m benchmarks.pixels`.

It counts what the app sends. How fast a real terminal shows that is the terminal's affair.
"""

import random
import re
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.pty_terminal import Figure, PtyTerminal, milliseconds, print_figures
from tui_life import save
from tui_life.engine.soups import soup
from tui_life.render.colourings import Colouring

ROWS = 56  # of 18 pixels, with some for the bars
SECONDS = 1.5
TARGETS = {"kitty": 60, "sixel": 30}

_IMAGE = {"kitty": "\x1b_Ga=T", "sixel": "\x1bP0;1q"}
_FRAME = re.compile(rb"\x1b7\x1b\[[0-9;]+H\x1b[_P]")  # a frame may have several images, but saves the cursor once
_END_OF_FRAME = "\x1b8"


def frame_rate(terminal: PtyTerminal) -> tuple[float, float]:
    """Frames and bytes a second, from the soup's start. Only frames that differ from the last are ever sent."""
    terminal.type("r\r")
    terminal.read(0.3)
    output = terminal.read(SECONDS)
    terminal.time_key("\r", "Play")
    return len(_FRAME.findall(output)) / SECONDS, len(output) / SECONDS


def key_times(terminal: PtyTerminal, keys: int) -> list[float]:
    """From a key that changes the speed to the new speed on the status line."""
    pauses, times = random.Random(1), []
    for index in range(keys):
        terminal.read(pauses.uniform(0.03, 0.06))
        times.append(terminal.time_key(*(("-", "60 gen/s") if index % 2 else ("+", "gen/frame"))))
    return times


def figures(soup_file: Path, protocol: str) -> Iterator[Figure]:
    with PtyTerminal(str(soup_file), graphics=protocol, rows=ROWS) as terminal:
        terminal.until(_IMAGE[protocol])
        yield "first image", milliseconds(time.perf_counter() - terminal.started), ""
        terminal.time_key("++", "60 gen/s")
        for colouring in Colouring:
            rates = []
            for keys in ("f", "]", "]]"):
                terminal.type(keys)
                rates.append(frame_rate(terminal))
            what = f"frames a second, {colouring}: fitted / 1 / 4 pixels a cell"
            yield what, " / ".join(f"{frames:.0f}" for frames, _ in rates), str(TARGETS[protocol])
            if colouring is Colouring.PLAIN:
                yield "megabytes a second, the same", " / ".join(f"{size / 1e6:.0f}" for _, size in rates), ""
            terminal.type("c")

        terminal.time_key("fr\r", "Pause")
        times = key_times(terminal, 60)
        yield (
            "key to screen, playing: median / slowest",
            f"{statistics.median(times) * 1000:.0f} / {max(times) * 1000:.0f} ms",
            "50 ms",
        )
        terminal.time_key("\r", "Play")
        terminal.read(1)
        moves = [terminal.time_key("hl"[index % 2], _END_OF_FRAME) for index in range(20)]
        yield (
            "key to a whole new image, paused: median / slowest",
            f"{statistics.median(moves) * 1000:.0f} / {max(moves) * 1000:.0f} ms",
            "50 ms",
        )
        terminal.read(1)
        yield "bytes sent in 3 s while paused", f"{len(terminal.read(3)):,}", "0"
    with PtyTerminal("pulsar", "--play", graphics=protocol, rows=ROWS, rate=100_000) as terminal:
        terminal.until("Pop")
        yield "images sent in 3 s over a link of 100 kB/s", str(len(_FRAME.findall(terminal.read(3)))), "0"


def main() -> None:
    with TemporaryDirectory() as folder:
        soup_file = Path(folder, "soup.mc")
        save(soup(1600, 900, 0.35, 1).moved(-800, -450), soup_file)
        for protocol in TARGETS:
            print_figures(f"Pixels by {protocol} at 1600x900, on a soup of that size", figures(soup_file, protocol))


if __name__ == "__main__":
    main()
