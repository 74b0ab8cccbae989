"""What the tiles and HashLife need in order to run a 3x3 rule: two functions to call by address, and their prices.

The kernels know no rule, so a new rule does not recompile them. They call these two functions, which are made
from the rule's circuit if it has a small one, and which else look the cells up in its decision tree (see
`states/`).

A state is held as one bit in each of some *planes*. In a tile the next plane is the next sheet, and in a
square it is the next leaf.

`step_band(west, here, east, into, first, clock, awake, data)` steps rows first + 1 to first + 8 of a tile's
sheet, or at least those that are `awake`. The clock is the generation's parity, plus twice the generations
since the tiles were loaded. It gives a bit for each row of `into` that changed, with WEST_EDGE and EAST_EDGE
if those columns did. The bits from EXTRA_WORK up count any work beyond that of one band.

`step_square(nw, ne, sw, se, into, generations, parity)` steps four leaves for up to 8 generations, and keeps
their centre. A rule without a circuit has none, as its own `advance` does that work.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

from tui_life.engine.native.jit.circuit_code import compile_band, compile_square
from tui_life.engine.native.jit.vectors import MachineCode
from tui_life.engine.native.steppers import costs, hashlife_kernels
from tui_life.engine.state_circuits import PlaneCircuit, circuit_of
from tui_life.engine.thread_locks import cached
from tui_life.rules import Family


class RuleCode(Protocol):
    """Its addresses are good for as long as it lasts."""

    planes: int
    sheets: int
    """The planes of a tile, which may be one more."""
    data: int
    """An address that `step_band` is given back."""
    band_cost: float
    square_cost: float
    allowance_factor: float
    """How many times as much as under Life the chooser spends on finding out whether HashLife will win."""

    @property
    def advance(self) -> Callable[..., int]:
        """The kernel of HashLife that suits its leaves."""

    @property
    def step_band(self) -> int: ...
    @property
    def step_square(self) -> int: ...
    @property
    def compiling_cost(self) -> float:
        """What it will cost to ask for `step_square`."""


@lru_cache(maxsize=64)
def rule_code(family: Family) -> RuleCode:
    circuit = circuit_of(family)
    if circuit:
        return CircuitCode(circuit, family.strobes)
    from tui_life.engine.native.steppers.states.code import LookupCode

    return LookupCode(family)


class CircuitCode:
    """The `RuleCode` of a rule with a circuit. Each function is compiled when it is first asked for."""

    data = 0
    allowance_factor = 1.0

    def __init__(self, circuit: PlaneCircuit, strobes: bool) -> None:
        self._circuit = circuit
        self._strobes = strobes
        self.planes = self.sheets = circuit.planes
        self.gates = circuit.gates
        self.band_cost = costs.band(self.gates)
        self.square_cost = costs.square(self.gates) + costs.LAYER * (self.planes - 1)
        self.advance: Callable[..., int] = hashlife_kernels.advance
        self._kept: list[MachineCode] = []  # two threads may compile the same function at once
        if self.planes > 1:
            from tui_life.engine.native.steppers.states.code import advance_by_circuit

            self.advance = advance_by_circuit

    @cached
    def step_band(self) -> int:
        return self._keep(compile_band(self._circuit, self._strobes))

    @cached
    def step_square(self) -> int:
        return self._keep(compile_square(self._circuit, self._strobes))

    @property
    def compiling_cost(self) -> float:
        is_compiled = "step_square" in vars(self)
        return 0.0 if is_compiled else costs.compiling_square(self.gates)

    def _keep(self, code: MachineCode) -> int:
        self._kept.append(code)
        return code.address
