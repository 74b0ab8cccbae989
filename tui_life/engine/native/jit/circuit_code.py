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

from tui_life.engine.native.jit.vectors import I16, I32, I64, MachineCode, Vector, load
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
    builder, nothing = even[0].builder, even[0] ^ even[0]
    is_odd = Vector(builder, builder.select(builder.trunc(parity, ir.IntType(1)), (~nothing).value, nothing.value))
    return [choose(is_odd, *both) for both in zip(even, circuit.next_planes(1, west, here, east, rows), strict=True)]


def _emit_band(circuit: PlaneCircuit, strobes: bool, builder: Any, *parameters: Any) -> None:
    *sheets, first, clock, awake, _data = parameters
    if circuit.planes == 1:  # for more, a second copy of the circuit would take too long to compile
        lower_rows = builder.and_(builder.lshr(awake, first), I64(2**BAND_ROWS - 2**_SHIP_ROWS))
        with builder.if_then(builder.icmp_unsigned("==", lower_rows, I64(0))):
            builder.ret(_flags(_step_rows(circuit, strobes, builder, sheets, first, _SHIP_ROWS, clock)))
    builder.ret(_flags(_step_rows(circuit, strobes, builder, sheets, first, BAND_ROWS, clock)))


def _step_rows(
    circuit: PlaneCircuit, strobes: bool, builder: Any, sheets: Sequence[Any], first: Any, count: int, clock: Any
) -> Vector:
    """Gives the cells that differ from those which were overwritten."""
    west, here, east, into = sheets
    starts = [builder.add(first, I64(SHEET_ROWS * plane)) for plane in range(circuit.planes)]
    left, middle, right = (
        [load(builder, builder.gep(tile, [start]), I64, count + 2) for start in starts] for tile in (west, here, east)
    )
    # Shifting up moves cells to the right, so each bit then holds its western neighbour:
    #     west: ...........a   middle: bcd........z   ->   abcd........
    western = [(plane << 1) | (beside >> 63) for plane, beside in zip(middle, left, strict=True)]
    eastern = [(plane >> 1) | (beside << 63) for plane, beside in zip(middle, right, strict=True)]

    def rows(plane: Vector) -> tuple[Vector, Vector, Vector]:
        above, level, below = (plane.picked(range(start, start + count)) for start in range(3))
        return above, level, below

    differences, later = [], _next_planes(circuit, strobes, clock, (western, middle, eastern), rows)
    for start, after in zip(starts, later, strict=True):
        target = builder.gep(into, [builder.add(start, I64(1))])
        differences.append(after ^ load(builder, target, I64, count))
        after.store(target)
    return reduce(or_, differences)


def _flags(changed: Vector) -> Any:
    """A bit for each row that has a changed cell, with WEST_EDGE and EAST_EDGE if those columns have one."""
    builder, kind = changed.builder, changed.value.type
    differs = builder.icmp_unsigned("!=", changed.value, kind(None))
    flags = _any_row(Vector(builder, builder.select(differs, kind([1 << r for r in range(kind.count)]), kind(None))))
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
    nw, ne, sw, se, into, count, parity = parameters
    # The 32 rows are dealt out so that those above and below a register's rows fill the registers beside it:
    #     [0 8 16 24] [1 9 17 25] ... [7 15 23 31]
    # The outer ring of cells goes wrong, one cell further in each generation; after 8 the centre is still right.
    dealt = [register + 8 * lane for register in range(8) for lane in range(4)]

    def rows(plane: Vector) -> tuple[Vector, Vector, Vector]:
        above, below = (plane.picked(dealt.index((row + dy) % 32) for row in dealt) for dy in (-1, 1))
        return above, plane, below

    def column(upper: Any, lower: Any, plane: int) -> Vector:
        top, bottom = (load(builder, builder.gep(leaf, [I64(16 * plane)]), I16, 16) for leaf in (upper, lower))
        return top.picked(dealt, bottom).resized(I32)

    start = [column(nw, sw, plane) | (column(ne, se, plane) << 16) for plane in range(circuit.planes)]
    end = builder.add(parity, count)
    entry, loop, done = builder.block, builder.append_basic_block(), builder.append_basic_block()
    builder.branch(loop)
    builder.position_at_end(loop)
    generation, square = builder.phi(I64), [Vector(builder, builder.phi(plane.value.type)) for plane in start]
    sides = [plane << 1 for plane in square], square, [plane >> 1 for plane in square]
    after, following = _next_planes(circuit, strobes, generation, sides, rows), builder.add(generation, I64(1))
    carried = [(now.value, first.value, later.value) for now, first, later in zip(square, start, after, strict=True)]
    for variable, first, later in ((generation, parity, following), *carried):
        variable.add_incoming(first, entry)
        variable.add_incoming(later, loop)
    builder.cbranch(builder.icmp_signed("<", following, end), loop, done)
    builder.position_at_end(done)
    for plane, cells in enumerate(after):
        centre = (cells >> 8).resized(I16).picked(dealt.index(row) for row in range(8, 24))
        centre.store(builder.gep(into, [I64(16 * plane)]))
    builder.ret(I64(0))
