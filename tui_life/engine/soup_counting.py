"""The way in to the kernels that run soups to their ends. Importing this loads neither NumPy nor Numba."""

from typing import Generic, NamedTuple, TypeVar

from tui_life.engine import kernel_cache
from tui_life.engine.loading import Kernels
from tui_life.geometry import Cell
from tui_life.rules import LargerThanLife, Rule

SOUPS = Kernels("soups.soup_counter", "soups")

Label = TypeVar("Label")


class Repeating(NamedTuple, Generic[Label]):
    """How a shape repeats when it is alone, and what the caller knows it by."""

    period: int
    dx: int
    dy: int
    label: Label


class Counted(NamedTuple, Generic[Label]):
    ends: list[int | None]
    """For each soup, a generation by which it had ended, or None if it was given up and is not counted."""
    shapes: list[tuple[Label, int, int]]
    """Each with how many were left, and the first soup that left one."""


class LeftBehind(NamedTuple):
    """Cells that go on repeating undisturbed from some generation."""

    states: dict[Cell, int]
    generation: int
    period: int
    dx: int
    dy: int


def can_count_soups(rule: Rule) -> bool:
    """The kernels need the plane, and a rule that is a circuit on the 3x3 block."""
    if rule.grid is not None or isinstance(rule.family, LargerThanLife):
        return False
    from tui_life.engine.state_circuits import circuit_of

    return circuit_of(rule.family) is not None


def compile_soup_kernels(seconds: float) -> bool:
    """Compile them in the background, and wait for so long.

    True once another process would find them on disk.
    """
    folder = kernel_cache.cache_folder(kernel_cache.NATIVE / "soups")
    return folder is None or kernel_cache.is_complete(folder) or SOUPS.wait_briefly(seconds)
