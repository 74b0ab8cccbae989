"""Worlds and the steppers behind them. Importing this loads neither NumPy nor Numba."""

from tui_life.engine.body import Square
from tui_life.engine.building import SMALL
from tui_life.engine.checks import OutsideGrid, UnknownState
from tui_life.engine.limits import (
    MAX_LEVEL,
    MAX_STEP,
    MIN_MEMORY_CAP,
    LimitError,
    MemoryCapReached,
    cores,
    memory_cap,
    set_memory_cap,
)
from tui_life.engine.loading import memory_pressure, prepare, preparing, ready
from tui_life.engine.stepping import StepperCache
from tui_life.engine.world import Run, World

__all__ = [
    "MAX_LEVEL",
    "MAX_STEP",
    "MIN_MEMORY_CAP",
    "SMALL",
    "LimitError",
    "MemoryCapReached",
    "OutsideGrid",
    "Run",
    "Square",
    "StepperCache",
    "UnknownState",
    "World",
    "cores",
    "memory_cap",
    "memory_pressure",
    "prepare",
    "preparing",
    "ready",
    "set_memory_cap",
]
