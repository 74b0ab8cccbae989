"""Runs a program in a real pseudo-terminal, and keeps the screen that a terminal would show."""

import os
import re
import signal
import sys
import termios
import time
from pathlib import Path

import pexpect
import pyte

PROGRAM = str(Path(sys.executable).with_name("tui-life"))
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>][0-9]*u")


def text_of(screen):
    """The lines of `screen.display`, which is slow as it measures every character."""
    lines = (screen.buffer[row] for row in range(screen.lines))
    return "\n".join("".join(line[column].data for column in range(screen.columns)) for line in lines)


class Terminal:
    def __init__(self, *command, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = lambda answer: self.type(answer)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        variables = {**os.environ, "DISPLAY": "", **environment}
        self.child = pexpect.spawn(command[0], list(command[1:]), env=variables, dimensions=size[::-1])
        self.child.delaybeforesend = None

    @property
    def text(self):
        return text_of(self.screen)

    def type(self, keys):
        self.child.send(keys)

    def drag(self, first, last):
        (x, y), (u, v) = first, last
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<32;{u + 1};{v + 1}M")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert self.read() and time.monotonic() < deadline, f"waited in vain, with this on the screen:\n{self.text}"

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self):
        deadline = time.monotonic() + 60
        while self.read():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        return self.child.wait()

    def is_as_found(self):
        """Every mode that was switched on is off again, the cursor shows, and typing is echoed."""
        modes = dict(re.findall(rb"\x1b\[\?([0-9]+)([hl])", self.output))
        on = {mode for mode, state in modes.items() if state == b"h"}
        return on == {b"7", b"25"} and bool(termios.tcgetattr(self.child.child_fd)[3] & termios.ECHO)

    def is_quiet(self):
        """Whether nothing more comes within a moment."""
        before = len(self.output)
        return self.read() and len(self.output) == before

    def close(self):
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
            self.child.wait()
        self.child.ptyproc.delayafterclose = 0
        self.child.close()

    def read(self):
        try:
            data = self.child.read_nonblocking(1 << 16, timeout=0.25)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        self.stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
        return True
