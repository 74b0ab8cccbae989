"""Makes the machine code that steps one tile of a soup by four generations, without leaving the registers.

A tile owns 24x24 cells, which lie in the middle of a sheet of 32 rows of 32 bits, in the order DEALT. That is
eight vector registers. The step borrows a rim of four cells from the eight tiles around. The rim goes wrong
one cell further in each generation, so after four the middle is right.

`step(here, into, ground)` takes the addresses of three tiles, each with a sheet for every bit of a state. It
gives the tile's population times 2**POPULATION, plus a bit for each tile of the 3x3 block, by rows, that can
see a change.
"""

from collections.abc import Iterator
from functools import partial, reduce
from operator import or_
from typing import Any

from llvmlite import ir

from tui_life.engine.native.jit.vectors import DEALT, I32, I64, MachineCode, Vector, load
from tui_life.engine.state_circuits import PlaneCircuit
from tui_life.rules import Family
from tui_life.rules.symmetry import FLIP

STRIDE = 4
"""The generations in one step, and the width of the rim."""
SIDE, SHEET = 24, 32
TILES_IN_A_ROW = 67
"""The distance between a tile and the one below it. It is odd, so that the two share no line of the cache."""
POPULATION = 16
"""The bit of the result at which the population begins."""

_OWN_COLUMNS = ((1 << SIDE) - 1) << STRIDE
_WEST_COLUMNS = ((1 << STRIDE) - 1) << STRIDE  # those of its own that the tile to the west borrows
_EAST_COLUMNS = ((1 << STRIDE) - 1) << SIDE
_OWN_ROWS = range(STRIDE, STRIDE + SIDE)


def compile_tile_step(circuit: PlaneCircuit, family: Family, tracing: bool) -> MachineCode:
    """If `tracing`, each cell that is occupied in the first generation or the three after it is added to `ground`."""
    return MachineCode(partial(_emit_step, circuit, family, tracing), [I32.as_pointer()] * 3)


def _emit_step(circuit: PlaneCircuit, family: Family, tracing: bool, builder: Any, *parameters: Any) -> None:
    here, into, ground = parameters

    def sheet(tiles: Any, plane: int, across: int = 0, down: int = 0) -> Any:
        """The address of a plane of this tile, or of one beside it."""
        tile = across + TILES_IN_A_ROW * down
        return builder.gep(tiles, [I64(SHEET * (plane + circuit.planes * tile))])

    # When rows are picked from two vectors, those of the second are numbered from SHEET.
    with_top_rim = [SHEET + _place(row + SIDE) if row < _OWN_ROWS.start else _place(row) for row in DEALT]
    with_bottom_rim = [SHEET + _place(row - SIDE) if row >= _OWN_ROWS.stop else _place(row) for row in DEALT]

    def column(plane: int, across: int) -> Vector:
        """A tile's own rows, with the rims from above and below."""
        above, level, below = (load(builder, sheet(here, plane, across, down), I32, SHEET) for down in (-1, 0, 1))
        return level.picked(with_top_rim, above).picked(with_bottom_rim, below)

    def with_rim(plane: int) -> Vector:
        return column(plane, 0) | (column(plane, -1) >> SIDE) | (column(plane, 1) << SIDE)

    planes = [with_rim(plane) for plane in range(circuit.planes)]
    own = Vector(builder, planes[0].value.type([_OWN_COLUMNS if row in _OWN_ROWS else 0 for row in DEALT]))
    rows = partial(_rows, FLIP in family.symmetries)
    passed_through = []
    for generation in range(STRIDE):
        passed_through += planes
        west, east = [plane << 1 for plane in planes], [plane >> 1 for plane in planes]
        planes = circuit.next_planes(generation % 2 if family.strobes else 0, west, planes, east, rows)
    if tracing:
        traced = load(builder, ground, I32, SHEET)
        (traced | (reduce(or_, passed_through) & own)).store(ground)

    planes = [plane & own for plane in planes]
    differences = (cells ^ load(builder, sheet(here, plane), I32, SHEET) for plane, cells in enumerate(planes))
    changes = reduce(or_, differences)
    for plane, cells in enumerate(planes):
        cells.store(sheet(into, plane))
    who_sees = _who_sees(changes)
    population = _population(reduce(or_, planes))
    builder.ret(builder.or_(who_sees, builder.shl(population, I64(POPULATION))))


def _place(row: int) -> int:
    return DEALT.index(row % SHEET)


def _rows(flips: bool, plane: Vector) -> tuple[Vector, Vector, Vector]:
    """If the rule cannot tell, even rows see their block upside down.

    Each pair of rows then shares some gates.
    """
    ups = [(row, 1 if flips and row % 2 == 0 else -1) for row in DEALT]
    above = plane.picked(_place(row + up) for row, up in ups)
    below = plane.picked(_place(row - up) for row, up in ups)
    return above, plane, below


def _registers(rows: Vector, start: int, stop: int) -> Iterator[Vector]:
    return (rows.picked(range(4 * register, 4 * register + 4)) for register in range(start, stop))


def _who_sees(changes: Vector) -> Any:
    """A bit for each tile of the 3x3 block that can see any of these cells."""
    builder = changes.builder
    # A tile's top four rows are the first lane of the last four registers, and its bottom four the last lane
    # of the first four.
    first = reduce(or_, _registers(changes, 0, 4))
    last = reduce(or_, _registers(changes, 4, 8))
    top = builder.extract_element(last.value, I32(0))
    bottom = builder.extract_element(first.value, I32(3))
    anywhere = _across_lanes("or", first | last)
    flags = I64(0)
    for down, rows in enumerate((top, anywhere, bottom)):
        for across, columns in enumerate((_WEST_COLUMNS, _OWN_COLUMNS, _EAST_COLUMNS)):
            cells = builder.and_(rows, I32(columns))
            seen = builder.zext(builder.icmp_unsigned("!=", cells, I32(0)), I64)
            flags = builder.or_(flags, builder.shl(seen, I64(3 * down + across)))
    return flags


def _population(cells: Vector) -> Any:
    """Counted by the byte, which is what processors are quick at."""
    builder = cells.builder
    sixteen_bytes = ir.VectorType(ir.IntType(8), 16)
    kind = ir.FunctionType(sixteen_bytes, [sixteen_bytes])
    count = builder.module.declare_intrinsic("llvm.ctpop.v16i8", (), kind)
    registers = (builder.bitcast(register.value, sixteen_bytes) for register in _registers(cells, 0, 8))
    sums = reduce(builder.add, (builder.call(count, [register]) for register in registers))
    return builder.zext(_across_lanes("add", Vector(builder, sums).resized(ir.IntType(16))), I64)


def _across_lanes(operation: str, vector: Vector) -> Any:
    kind = vector.value.type
    name = f"llvm.vector.reduce.{operation}.v{kind.count}{kind.element}"
    function = vector.builder.module.declare_intrinsic(name, (), ir.FunctionType(kind.element, [kind]))
    return vector.builder.call(function, [vector.value])
