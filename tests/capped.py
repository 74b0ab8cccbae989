"""Runs the product in a process of its own, which could not hold an input that lies past a limit."""

import subprocess
import sys

import pytest

_GIGABYTE = 2**30
_CPU_SECONDS = 30
_CALL = """
import sys
from pathlib import Path
from pkgutil import resolve_name
from tui_life.errors import UserError
try:
    resolve_name(sys.argv[1])(Path(sys.argv[2]))
except UserError as error:
    sys.exit(str(error))
"""


def refusal_under_a_memory_cap(*arguments, memory=_GIGABYTE):
    """The one line with which the command `tui-life ARGUMENTS` refuses."""
    return _refusal(["-m", "tui_life", *arguments], memory)


def refusal_of_a_reader(reader, path, memory=_GIGABYTE):
    """The same for a file that only the app opens. `reader` names the function that reads it, as "module:name"."""
    return _refusal(["-c", _CALL, reader, path], memory)


def _refusal(arguments, memory):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))

    result = subprocess.run([sys.executable, *arguments], preexec_fn=cap, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1), result.stderr
    return result.stderr
