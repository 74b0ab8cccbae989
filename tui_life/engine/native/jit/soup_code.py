"""Makes the machine code that steps one tile of a soup by four generations, without leaving the registers.

A tile owns 24x24 cells, which lie in the middle of a sheet of 32 rows of 32 bits. The step borrows a rim of four cells
from the eight tiles around. The rim goes wrong one cell further in each generation, so after four the middle is right.

`step(here, into, ground)` takes the addresses of three tiles, each with a sheet for every bit of a state. It gives the
tile's population times 2**POPULATION, plus a bit for each tile of the 3x3 block, by rows, that can see a change.
"""

from functools import partial, reduce
from operator import or_
from typing import Any

from llvmlite import ir

from tui_life.engine.native.jit.vectors import I32, I64, MachineCode, Vector, load
from tui_life.engine.state_circuits import PlaneCircuit
from tui_life.rules import Family

STRIDE = 4
"""The generations in one step, and the width of the rim."""
SIDE, SHEET = 24, 32
TILES_IN_A_ROW = 67
"""The distance between a tile and the one below it. It is odd, so that the two share no line of the cache."""
POPULATION = 16

DEALT = [register + 8 * lane for register in range(8) for lane in range(4)]
"""The order of a sheet's rows, [0 8 16 24] [1 9 17 25] ..., in which the rows beside a register's fill the next one."""

_UPSIDE_DOWN = (1, 0, 0, -1)
_OWN_COLUMNS = (1 << SIDE) - 1 << STRIDE
_WEST_COLUMNS = (1 << STRIDE) - 1 << STRIDE
_EAST_COLUMNS = (1 << STRIDE) - 1 << SIDE


def compile_tile_step(circuit: PlaneCircuit, family: Family, tracing: bool) -> MachineCode:
    """If `tracing`, each cell that is occupied in the first generation or the three after it is added to `ground`."""
    return MachineCode(partial(_emit_step, circuit, family, tracing), [I32.as_pointer()] * 3)


def _emit_step(circuit: PlaneCircuit, family: Family, tracing: bool, builder: Any, *parameters: Any) -> None:
    here, into, ground = parameters

    def sheet(tiles: Any, plane: int, across: int = 0, down: int = 0) -> Any:
        return builder.gep(tiles, [I64(SHEET * (plane + circuit.planes * (across + TILES_IN_A_ROW * down)))])

    def column(plane: int, across: int) -> Vector:
        above, level, below = (load(builder, sheet(here, plane, across, down), I32, SHEET) for down in (-1, 0, 1))
        topped = level.picked((SHEET + _place(row + SIDE) if row < STRIDE else _place(row) for row in DEALT), above)
        return topped.picked(
            (SHEET + _place(row - SIDE) if row >= STRIDE + SIDE else _place(row) for row in DEALT), below
        )

    planes = [
        column(plane, 0) | column(plane, -1) >> SIDE | column(plane, 1) << SIDE for plane in range(circuit.planes)
    ]
    own = Vector(builder, planes[0].value.type([_OWN_COLUMNS * (STRIDE <= row < STRIDE + SIDE) for row in DEALT]))
    covered, rows = [], partial(_rows, _UPSIDE_DOWN in family.symmetries)
    for generation in range(STRIDE):
        covered += planes
        west, east = [plane << 1 for plane in planes], [plane >> 1 for plane in planes]
        planes = circuit.next_planes(generation % 2 if family.strobes else 0, west, planes, east, rows)
    if tracing:
        (load(builder, ground, I32, SHEET) | reduce(or_, covered) & own).store(ground)
    planes = [plane & own for plane in planes]
    changes = reduce(or_, (cells ^ load(builder, sheet(here, plane), I32, SHEET) for plane, cells in enumerate(planes)))
    for plane, cells in enumerate(planes):
        cells.store(sheet(into, plane))
    builder.ret(builder.or_(_who_sees(changes), builder.shl(_population(reduce(or_, planes)), I64(POPULATION))))


def _place(row: int) -> int:
    return DEALT.index(row % SHEET)


def _rows(flips: bool, plane: Vector) -> tuple[Vector, Vector, Vector]:
    """If the rule cannot tell, even rows see their block upside down. Each pair of rows then shares some gates."""
    ups = [(row, 1 if flips and row % 2 == 0 else -1) for row in DEALT]
    return plane.picked(_place(row + up) for row, up in ups), plane, plane.picked(_place(row - up) for row, up in ups)


def _who_sees(changes: Vector) -> Any:
    builder = changes.builder
    # A tile's top four rows are the first lane of the last four registers, and its bottom four the last lane of the
    # first four.
    first, last = (reduce(or_, (changes.picked(range(at, at + 4)) for at in range(s, s + 16, 4))) for s in (0, 16))
    top, bottom = builder.extract_element(last.value, I32(0)), builder.extract_element(first.value, I32(3))
    anywhere = _across_lanes("or", first | last)
    flags = I64(0)
    for down, rows in enumerate((top, anywhere, bottom)):
        for across, columns in enumerate((_WEST_COLUMNS, _OWN_COLUMNS, _EAST_COLUMNS)):
            seen = builder.zext(builder.icmp_unsigned("!=", builder.and_(rows, I32(columns)), I32(0)), I64)
            flags = builder.or_(flags, builder.shl(seen, I64(3 * down + across)))
    return flags


def _population(cells: Vector) -> Any:
    """Counted by the byte, which is what processors are quick at."""
    builder, sixteen = cells.builder, ir.VectorType(ir.IntType(8), 16)
    count = builder.module.declare_intrinsic("llvm.ctpop.v16i8", (), ir.FunctionType(sixteen, [sixteen]))
    registers = (builder.bitcast(cells.picked(range(at, at + 4)).value, sixteen) for at in range(0, SHEET, 4))
    sums = reduce(builder.add, (builder.call(count, [register]) for register in registers))
    return builder.zext(_across_lanes("add", Vector(builder, sums).resized(ir.IntType(16))), I64)


def _across_lanes(operation: str, vector: Vector) -> Any:
    kind = vector.value.type
    name = f"llvm.vector.reduce.{operation}.v{kind.count}{kind.element}"
    function = vector.builder.module.declare_intrinsic(name, (), ir.FunctionType(kind.element, [kind]))
    return vector.builder.call(function, [vector.value])
