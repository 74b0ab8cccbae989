"""Proofs of the statements about circuits, trails, ants and rows."""

from itertools import pairwise
from math import comb

from tests.library.proofs import divisors, pieces, proves, reflects, shape, spaceship
from tui_life.engine import World

HEAD, TAIL = 1, 2
FUNCTIONS = {
    "A OR B": lambda a, b: a or b,
    "A XOR B": lambda a, b: a != b,
    "A AND B": lambda a, b: a and b,
    "A AND NOT B": lambda a, b: a and not b,
}


def circuits(world):
    return sorted(pieces(world), key=lambda circuit: (circuit.bounds.y, circuit.bounds.x))


def signals(circuit):
    """Whether each wire at the left edge starts with an electron, and how many arrive at each at the right edge."""
    inputs, outputs = (sorted(c for c in circuit if c[0] == x) for x in (circuit.bounds.x, circuit.bounds.right - 1))
    given, arrived = tuple(circuit.state_at(cell) == TAIL for cell in inputs), [0] * len(outputs)
    for _ in range(100):
        circuit = circuit.step()
        arrived = [count + (circuit.state_at(cell) == HEAD) for count, cell in zip(arrived, outputs, strict=True)]
    assert circuit.step() == circuit
    return given, arrived


def wiring(circuit):
    return shape(World(set(circuit)))


@proves(r"Computes (.+)\.")
def computes(world, outputs):
    functions, copies = [FUNCTIONS[name] for name in outputs.split(", and ")], circuits(world)
    assert len(set(map(wiring, copies))) == 1
    cases = [(True, False), (False, True), (True, True)]
    assert list(map(signals, copies)) == [(case, [function(*case) for function in functions]) for case in cases]


@proves(r"Lets an electron through one way only\.")
def diode(world):
    copies = circuits(world)
    assert wiring(copies[0].mirrored()) == wiring(copies[1])
    assert list(map(signals, copies)) == [((True,), [1]), ((True,), [0])]


@proves(r"Turns a glider by (\d+) degrees, onto the marks at generation (\d+)\.")
def reflects_onto_marks(world, degrees, generation):
    reflects(world.plain(), degrees)
    later = world.step(generation)
    assert [later.state_at(cell) for cell in later.plain() - world.plain()] == [3] * 5


@proves(r"Dies at generation (\d+), having lived in (\d+) cells\.")
def dies_leaving_a_trail(world, generation, cells):
    phases = [set(world.plain().step(each)) for each in range(generation + 1)]
    assert [bool(phase) for phase in phases[-2:]] == [True, False]
    assert world.step(generation).state_counts() == {2: cells} == {2: len(set().union(*phases))}


@proves(r"Spaceships that keep their colours, period (\d+), (\S+) (\w+)\.")
def coloured_spaceships(world, period, speed, direction):
    spaceship(world.plain(), period, speed, direction)
    later = world.step(25 * period)
    assert sorted(map(later.state_at, later)) == sorted(map(world.state_at, world))
    assert len(world.state_counts()) > 1


@proves(r"Repeats (\d+) moves from generation (\d+) on\.")
def highway(world, period, generation):
    world, places = world.step(generation - 1), []
    for _ in range(3 * period):
        (place,) = (complex(*cell) for cell, state in world.states().items() if state > 1)
        world, places = world.step(), [*places, place]
    before, *moves = (after - place for place, after in pairwise(places))
    assert moves[period:] == moves[:-period]
    assert before != moves[period - 1]
    assert sum(moves[:period])
    assert all(moves[shorter:] != moves[:-shorter] for shorter in divisors(period))


@proves(r"Each row follows from the one above by rule (\d+)\.")
def follows_wolframs_rule(world, number):
    row, y = {x for x, _ in world}, world.bounds.y
    expected = set(world)
    for below in range(y + 1, y + 41):
        near = range(min(row) - 1, max(row) + 2)
        row = {x for x in near if number >> 4 * (x - 1 in row) + 2 * (x in row) + (x + 1 in row) & 1}
        expected |= {(x, below) for x in row}
    assert set(world.step(40)) == expected


@proves(r"Draws the odd numbers of Pascal's triangle\.")
def draws_pascals_triangle(world):
    ((x, y),) = world
    assert set(world.step(63)) == {(x - n + 2 * k, y + n) for n in range(64) for k in range(n + 1) if comb(n, k) % 2}


@proves(r"Rake at the speed of light, period (\d+)\.")
def fast_rake(world, period):
    """It flies down, and its ships fly up."""
    running = world.step(20 * period)
    front = running.within(world.bounds.grown(20).moved(0, 20 * period))

    def repeats(generations):
        return front.moved(0, generations).states().items() <= running.step(generations).states().items()

    assert front and repeats(period)
    assert not any(map(repeats, divisors(period)))
    added = running.step(period).population - running.population
    assert running.step(11 * period).population == running.population + 11 * added > running.population
    assert running.step(period).bounds.y == running.bounds.y - period
