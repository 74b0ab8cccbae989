"""What each unit of a stepper's work costs, in seconds on a typical machine. Only their ratios matter.

The steppers are compared by the work that they count, not by the clock. So a busy machine, a coarse timer or a
wait for another thread cannot mislead the choice. `python -m benchmarks.costs` measures them again.
"""

SLICE = 3e-3
"""The work between chances to stop."""

NODE = 400e-9
"""HashLife finds the parts of a node."""
LEAP = 45e-6
"""Python starts and ends a HashLife step."""

VISIT = 14e-9
"""A tile is stepped, apart from its bands."""
TRANSFER = 1.5e-6
"""One plane of a tile is loaded, or put back in the tree."""
HANDOVER = 80e-6
"""Python asks the tiles for their tree, or makes a zone."""
COPY = 0.3e-6
"""One plane of a tile is copied to a new zone."""
MEETING = 110e-6
"""One more core is given its generations, is waited for, and has its margins renewed."""

BAND_LOOKUP = 3e-9
"""The next state of one cell of a tile is looked up in a decision tree."""
BLOCK_LOOKUP = 6e-9
"""The same below HashLife's leaves, where waiting for memory is counted in look-ups too."""
LAYER = 150e-9
"""HashLife fetches and stores one more plane of a square."""


def square(gates: float) -> float:
    """HashLife steps four leaves with a circuit."""
    return 280e-9 + 8e-9 * gates


def compiling_square(gates: float) -> float:
    """HashLife is first used with a circuit."""
    return 0.015 + 0.0005 * gates


def band(gates: float) -> float:
    return 17e-9 + 0.6e-9 * gates
