"""Makes machine code for a rule's circuit, in some hundredths of a second.

The kernels call that code through its address, so every rule runs at full speed and none recompiles them.
`steppers/rule_code.py` says what the two functions do.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from operator import or_
from typing import Any

from llvmlite import ir

from tui_life.engine.native.jit.vectors import DEALT, I16, I32, I64, MachineCode, Vector, load
from tui_life.engine.state_circuits import PlaneCircuit, Thrice
from tui_life.rules.circuit import choose

BAND_ROWS = 8
WEST_EDGE, EAST_EDGE = 1 << BAND_ROWS, 2 << BAND_ROWS
SHEET_ROWS = 66
_SHIP_ROWS = 6  # a glider keeps no more awake, and once chaos has burnt out, gliders are most of the work


def compile_band(circuit: PlaneCircuit, strobes: bool) -> MachineCode:
    return MachineCode(partial(_emit_band, circuit, strobes), [I64.as_pointer()] * 4 + [I64] * 4)


def compile_square(circuit: PlaneCircuit, strobes: bool) -> MachineCode:
    return MachineCode(partial(_emit_square, circuit, strobes), [I16.as_pointer()] * 5 + [I64] * 2)


def _next_planes(
    circuit: PlaneCircuit, strobes: bool, parity: Any, sides: Sequence[Sequence[Vector]], rows: Thrice[Vector]
) -> list[Vector]:
    west, here, east = sides
    even = circuit.next_planes(0, west, here, east, rows)
    if not strobes:
        return even
    builder = even[0].builder
    nothing = even[0] ^ even[0]
    odd_bit = builder.trunc(parity, ir.IntType(1))
    is_odd = Vector(builder, builder.select(odd_bit, (~nothing).value, nothing.value))
    odd = circuit.next_planes(1, west, here, east, rows)
    return [choose(is_odd, if_even, if_odd) for if_even, if_odd in zip(even, odd, strict=True)]


def _emit_band(circuit: PlaneCircuit, strobes: bool, builder: Any, *parameters: Any) -> None:
    *sheets, first, clock, awake, _data = parameters

    def step_and_return(count: int) -> None:
        changed = _step_rows(circuit, strobes, builder, sheets, first, count, clock)
        builder.ret(_flags(changed))

    if circuit.planes == 1:  # for more, a second copy of the circuit would take too long to compile
        lower_rows_awake = builder.and_(builder.lshr(awake, first), I64(2**BAND_ROWS - 2**_SHIP_ROWS))
        with builder.if_then(builder.icmp_unsigned("==", lower_rows_awake, I64(0))):
            step_and_return(_SHIP_ROWS)
    step_and_return(BAND_ROWS)


def _step_rows(
    circuit: PlaneCircuit, strobes: bool, builder: Any, sheets: Sequence[Any], first: Any, count: int, clock: Any
) -> Vector:
    """Gives the cells that differ from those which were overwritten."""
    west, here, east, into = sheets
    starts = [builder.add(first, I64(SHEET_ROWS * plane)) for plane in range(circuit.planes)]

    def planes_of(tile: Any) -> list[Vector]:
        """With the row above and the row below."""
        return [load(builder, builder.gep(tile, [start]), I64, count + 2) for start in starts]

    left, middle, right = planes_of(west), planes_of(here), planes_of(east)
    # Shifting up moves cells to the right, so each bit then holds its western neighbour:
    #     west: ...........a   middle: bcd........z   ->   abcd........
    western = [(plane << 1) | (beside >> 63) for plane, beside in zip(middle, left, strict=True)]
    eastern = [(plane >> 1) | (beside << 63) for plane, beside in zip(middle, right, strict=True)]

    def rows(plane: Vector) -> tuple[Vector, Vector, Vector]:
        above, level, below = (plane.picked(range(start, start + count)) for start in range(3))
        return above, level, below

    later = _next_planes(circuit, strobes, clock, (western, middle, eastern), rows)
    differences = []
    for start, after in zip(starts, later, strict=True):
        target = builder.gep(into, [builder.add(start, I64(1))])
        differences.append(after ^ load(builder, target, I64, count))
        after.store(target)
    return reduce(or_, differences)


def _flags(changed: Vector) -> Any:
    """A bit for each row that has a changed cell, with WEST_EDGE and EAST_EDGE if those columns have one."""
    builder, kind = changed.builder, changed.value.type
    zeros = kind(None)
    differs = builder.icmp_unsigned("!=", changed.value, zeros)
    row_bits = kind([1 << r for r in range(kind.count)])
    flags = _any_row(Vector(builder, builder.select(differs, row_bits, zeros)))
    columns = _any_row(changed)
    for column, flag in ((0, WEST_EDGE), (63, EAST_EDGE)):
        bit = builder.and_(builder.lshr(columns, I64(column)), I64(1))
        flags = builder.or_(flags, builder.mul(bit, I64(flag)))
    return flags


def _any_row(rows: Vector) -> Any:
    """The bits that are set in any of an even number of rows."""
    pair = reduce(or_, (rows.picked([r, r + 1]) for r in range(0, rows.value.type.count, 2)))
    return rows.builder.extract_element((pair | pair.picked([1, 0])).value, I32(0))


def _emit_square(circuit: PlaneCircuit, strobes: bool, builder: Any, *parameters: Any) -> None:
    """The 32x32 cells go wrong from outside, one cell further in each generation.

    After 8 the centre is still right.
    """
    nw, ne, sw, se, into, count, parity = parameters

    def rows(plane: Vector) -> tuple[Vector, Vector, Vector]:
        above = plane.picked(DEALT.index((row - 1) % 32) for row in DEALT)
        below = plane.picked(DEALT.index((row + 1) % 32) for row in DEALT)
        return above, plane, below

    def half(upper: Any, lower: Any, plane: int) -> Vector:
        """The 32 rows of two leaves, one above the other."""
        top, bottom = (load(builder, builder.gep(leaf, [I64(16 * plane)]), I16, 16) for leaf in (upper, lower))
        return top.picked(DEALT, bottom).resized(I32)

    start = [half(nw, sw, plane) | (half(ne, se, plane) << 16) for plane in range(circuit.planes)]
    end = builder.add(parity, count)

    # The loop over the generations. A `phi` is a variable with one value on entry, and another from the round
    # before.
    entry, loop, done = builder.block, builder.append_basic_block(), builder.append_basic_block()
    builder.branch(loop)
    builder.position_at_end(loop)
    generation = builder.phi(I64)
    square = [Vector(builder, builder.phi(plane.value.type)) for plane in start]
    west, east = [plane << 1 for plane in square], [plane >> 1 for plane in square]
    after = _next_planes(circuit, strobes, generation, (west, square, east), rows)
    next_generation = builder.add(generation, I64(1))
    generation.add_incoming(parity, entry)
    generation.add_incoming(next_generation, loop)
    for plane, first, later in zip(square, start, after, strict=True):
        plane.value.add_incoming(first.value, entry)
        plane.value.add_incoming(later.value, loop)
    builder.cbranch(builder.icmp_signed("<", next_generation, end), loop, done)

    builder.position_at_end(done)
    for index, cells in enumerate(after):
        centre = (cells >> 8).resized(I16).picked(DEALT.index(row) for row in range(8, 24))
        centre.store(builder.gep(into, [I64(16 * index)]))
    builder.ret(I64(0))
