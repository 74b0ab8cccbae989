"""A pseudo-terminal that runs the installed app, and is quick enough to time it, and the table of such times."""

import os
import re
import select
import sys
import time
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import pexpect  # type: ignore[import-untyped]

_COLOURS = re.compile(rb"\x1b\[[0-9;]*m")
_QUESTION = re.compile(rb"\x1b(?:\[6n|\[c|\[>0q|\[16t|\[\?1016\$p|\[\?1016[hl]|_Gi=31)")
_LONGEST_QUESTION = 9
CHARACTER = 8, 18  # pixels
Figure = tuple[str, str, str]  # what, measured, target


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def print_figures(title: str, figures: Iterable[Figure]) -> None:
    for what, measured, target in chain([(title, "measured", "target")], figures):
        print(f"{what:<62}{measured:>16}{target:>10}", flush=True)


class PtyTerminal:
    """Reads what the app writes, at most `rate` bytes a second, and answers it as a terminal would.

    With `graphics` ("kitty" or "sixel") it says that it shows such images, and that its mouse reports pixels.
    """

    def __init__(
        self,
        *arguments: str,
        rate: int | None = None,
        environment: dict[str, str] | None = None,
        graphics: str | None = None,
        rows: int = 50,
    ) -> None:
        self._answers = {b"\x1b[6n": "\x1b[1;1R", b"\x1b[c": "\x1b[?62;4c" if graphics == "sixel" else "\x1b[?62c"}
        if graphics:
            name = "kitty(0.32.0)" if graphics == "kitty" else "XTerm(379)"
            self._answers[b"\x1b[>0q"] = f"\x1bP>|{name}\x1b\\"
            self._answers[b"\x1b[16t"] = f"\x1b[6;{CHARACTER[1]};{CHARACTER[0]}t"
            self._answers[b"\x1b[?1016$p"] = "\x1b[?1016;2$y"
        if graphics == "kitty":
            self._answers[b"\x1b_Gi=31"] = "\x1b_Gi=31;OK\x1b\\"
        self._home = TemporaryDirectory()
        folders = {f"XDG_{kind}_HOME": self._home.name for kind in ("CONFIG", "DATA", "STATE")}
        variables = {**os.environ, **folders, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(environment or {})}
        variables.pop("TMUX", None)  # the app is not in it, even if the benchmark is
        variables.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        self._rate, self._tail, self._busy_until = rate, b"", 0.0
        self.started = time.perf_counter()
        program = str(Path(sys.executable).with_name("tui-life"))
        self._child = pexpect.spawn(program, list(arguments), env=variables, dimensions=(rows, 200))
        self.pid: int = self._child.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._rate = None
        self.type("\x11")  # Ctrl+Q
        deadline = time.perf_counter() + 10
        while self._child.isalive() and time.perf_counter() < deadline:
            self.read(0.02)
        self._child.close(force=True)
        self._home.cleanup()

    def type(self, keys: str) -> None:
        os.write(self._child.child_fd, keys.encode())

    def read(self, seconds: float) -> bytes:
        """All that arrives in this time."""
        deadline, chunks = time.perf_counter() + seconds, []
        while (left := deadline - time.perf_counter()) > 0:
            chunks.append(self._receive(left))
        return b"".join(chunks)

    def until(self, text: str, timeout: float = 60) -> float:
        """Read until the text appears, whatever its colours, and return the seconds that took."""
        began, recent, wanted = time.perf_counter(), b"", text.encode()
        while time.perf_counter() - began < timeout:
            recent = recent[-400:] + self._receive(0.1)
            if wanted.split()[-1] in recent and wanted in _COLOURS.sub(b"", recent):
                return time.perf_counter() - began
        raise TimeoutError(f"the app did not show {text!r}")

    def time_key(self, keys: str, text: str) -> float:
        self.type(keys)
        return self.until(text)

    def _receive(self, timeout: float) -> bytes:
        if not select.select([self._child.child_fd], [], [], timeout)[0]:
            return b""
        try:
            data = os.read(self._child.child_fd, 1024 if self._rate else 1 << 16)
        except OSError:  # the app has gone
            return b""
        if self._rate:
            self._busy_until = max(self._busy_until, time.perf_counter() - 0.001) + len(data) / self._rate
            time.sleep(max(0.0, self._busy_until - time.perf_counter()))
        joined, seen = self._tail + data, len(self._tail)
        self._tail = joined[-_LONGEST_QUESTION:]
        for question in _QUESTION.finditer(joined):
            if question.end() > seen:
                self._answer(question[0])
        return data

    def _answer(self, question: bytes) -> None:
        if question in (b"\x1b[?1016h", b"\x1b[?1016l"):
            self._answers[b"\x1b[?1016$p"] = f"\x1b[?1016;{1 if question.endswith(b'h') else 2}$y"
        elif question in self._answers:
            self.type(self._answers[question])
