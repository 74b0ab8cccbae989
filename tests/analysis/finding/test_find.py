import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tui_life import World, library, loads
from tui_life.analysis import Budget, OutOfBudget
from tui_life.analysis.budget import Runner
from tui_life.analysis.finding import find, matches, occurrences
from tui_life.engine import LimitError, UnknownState
from tui_life.errors import UserError
from tui_life.rules import Rule

GLIDER = World([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
BLOCK = World([(0, 0), (1, 0), (0, 1), (1, 1)])
BLINKER = World([(0, 0), (1, 0), (2, 0)])
TRIANGLES = "R1,C0,M0,S2..3,B4..5,NL"

RULES = ["Life", "B2/S34H", "B2/S013V", "/2/3", "WireWorld", "B3/S23History", "B0134/S0123", TRIANGLES]
GRIDS = ["", "", ":T9,8", ":T9+2,8", ":T9,8-3", ":T9,0", ":K9*,8", ":K9,8*", ":K8*+1,9", ":P9,8", ":C9,8", ":S9"]


def touching(rule, x, y):
    if rule.family.checkered:
        return [(x + dx, y + dy) for dx, dy in rule.neighbours_at((x, y))]
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    return [(x + dx, y + dy) for dx, dy in around if not (rule.family.hexagonal and dx == -dy)]


def by_brute_force(world, phases):
    """Lays every phase in every orientation on every cell."""
    rule, grid, states, found = world.rule, world.rule.grid, world.plain().states(), set()
    seen = grid.stand_in if grid else lambda cell: cell
    for phase in phases:
        for symmetry in rule.symmetries:
            shape = {symmetry(cell): state for cell, state in phase.states().items()}
            for left, top in shape:
                for x, y in states:
                    dx, dy = x - left, y - top
                    if rule.family.checkered and (dx + dy + (grid.left + grid.top if grid else 0)) % 2:
                        continue
                    laid = {(i + dx, j + dy): state for (i, j), state in shape.items()}
                    if grid and grid.kind in "CS" and not all(cell in grid for cell in laid):
                        continue
                    if all(states.get(seen(cell)) == state for cell, state in laid.items()):
                        border = {each for cell in laid for each in touching(rule, *cell)} - laid.keys()
                        if not any(seen(cell) in states for cell in border):
                            found.add(frozenset(map(seen, laid)))
    return found


@st.composite
def searches(draw):
    name, grid = draw(st.sampled_from(RULES)), draw(st.sampled_from(GRIDS))
    rule = Rule.parse(name + (grid if name != TRIANGLES or grid[1:2] == "P" else ""))
    plane, states = rule.plain().on(None), st.integers(1, rule.plain().states - 1)
    near = st.tuples(st.integers(0, 2), st.integers(0, 2))
    piece = World(draw(st.dictionaries(near, states, min_size=1, max_size=4)), plane)
    anywhere, cells = st.tuples(st.integers(-20, 20), st.integers(-20, 20)), {}
    for (dx, dy), symmetry in draw(st.lists(st.tuples(anywhere, st.sampled_from(rule.symmetries)), max_size=5)):
        cells |= {(symmetry(cell)[0] + dx, symmetry(cell)[1] + dy): state for cell, state in piece.states().items()}
    cells |= draw(st.dictionaries(anywhere, st.integers(1, rule.states - 1), max_size=3))
    if grid := rule.grid:
        wrap = type(grid)("T", grid.width, grid.height) if grid.kind in "PCS" else grid
        cells = {wrap.stand_in(cell): state for cell, state in cells.items()}
    return World(cells, rule), piece


@settings(max_examples=120)
@given(searches())
def test_the_search_agrees_with_brute_force(search):
    world, piece = search
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tui_life.analysis.finding.forms.MAX_PIECE_PERIOD", 4)
        found = occurrences(world, piece)
    phases = [piece.step(n) for n in range(0, found.sought.period or 1, 2 if world.rule.strobes else 1)]
    expected = by_brute_force(world, phases)
    assert sorted(sorted(each.cells) for each in found) == sorted(map(sorted, expected))
    assert [found[index] for index in range(found.count)] == list(found)
    assert set(found.cells()) == set().union(*expected)
    assert found.replaced(piece).plain() == world.plain()
    assert found.replaced() == world - set().union(*expected)


def test_a_glider_is_found_in_every_orientation_and_phase():
    shapes = [GLIDER.step(n) for n in range(4)]
    for _ in range(3):
        shapes += [shape.turned() for shape in shapes[-4:]]
    placed = [shape.moved(13 * i - 100, 11 * i) for i, shape in enumerate(shapes)]
    world = World([cell for each in placed for cell in each])
    assert [each.cells for each in find(world, GLIDER)] == placed


def test_a_cell_that_touches_a_corner_hides_it_and_one_further_off_does_not():
    assert find(BLOCK | [(2, 2)], BLOCK) == []
    assert [each.cells for each in find(BLOCK | [(3, 2)], BLOCK)] == [BLOCK]


def test_an_occurrence_says_its_phase_and_orientation():
    (found,) = find(GLIDER.step(1).mirrored().moved(7, 7), GLIDER)
    assert (found.phase, found.orientation) == (1, "flipped left to right")
    assert found.bounds == found.cells.bounds


def test_a_gun_is_found_in_any_phase_among_its_gliders():
    gun = library.find("gosper-glider-gun").world
    assert occurrences(gun, gun).sought.period == 30
    assert [each.phase for each in find(gun.step(107).turned(), gun)] == [17]


@pytest.mark.parametrize(("name", "period"), [("space-rake", 20), ("blinker-puffer", 8)])
def test_so_is_a_puffer_ahead_of_its_trail(name, period):
    puffer = library.find(name).world
    sought = occurrences(puffer, puffer).sought
    assert sought.period == period
    for phase in range(period):
        assert matches.Occurrences(puffer.step(5 * period + phase).turned(), sought, Runner()).count == 1


def test_a_gun_that_looks_the_same_after_half_a_period_and_a_half_turn_is_found_once():
    gun = library.find("double-barrelled-simkin-gun").world
    assert [len(find(gun.step(generation), gun)) for generation in (240, 310)] == [1, 1]


def test_a_puffer_whose_smoke_differs_from_lap_to_lap_is_said_to_have_no_phases(monkeypatch):
    monkeypatch.setattr("tui_life.analysis.finding.forms.MAX_PIECE_PERIOD", 140)  # which is its true period
    train = library.find("puffer-train").world
    assert occurrences(train, train).sought.period is None


def test_what_never_repeats_is_sought_only_as_drawn():
    diehard = library.find("diehard").world
    assert len(find(diehard.flipped(), diehard)) == 1
    assert find(diehard.step(3), diehard) == []


def test_under_a_strobing_rule_an_odd_generation_is_searched_for_odd_phases():
    piece = World([(0, 0), (1, 0), (0, 1)], "B0134/S0123")
    assert [each.cells for each in find(piece.step(1), piece)] == [piece.step(1)]


def test_history_is_no_obstacle_and_is_kept():
    world = GLIDER.with_rule("LifeHistory").step(9).overlaid({(40, 40): 4})
    found = occurrences(world, GLIDER)
    assert found.count == 1
    assert found.replaced().states() == {cell: state for cell, state in world.states().items() if state % 2 == 0}


def test_a_replacement_is_advanced_and_turned_as_the_piece_was():
    replacement = GLIDER.moved(-40, 0) | BLINKER.moved(9, 0)
    world = GLIDER | GLIDER.step(1).turned().moved(200, 3) | BLOCK.moved(99, 99)
    expected = replacement | replacement.step(1).turned().moved(200, 3) | BLOCK.moved(99, 99)
    assert occurrences(world, GLIDER).replaced(replacement) == expected


def test_a_replacement_crosses_the_edge_of_a_torus_but_not_of_a_plane():
    corner, wider = BLOCK.moved(3, 0), BLOCK | [(2, 0)]
    assert (-5, 0) in occurrences(corner.with_rule("Life:T10,10"), BLOCK).replaced(wider)
    with pytest.raises(UserError, match="beyond the edge"):
        occurrences(corner.with_rule("Life:P10,10"), BLOCK).replaced(wider)


def tiled(tile, doublings):
    for level in range(5, 5 + doublings):
        tile |= tile.moved(1 << level, 0)
        tile |= tile.moved(0, 1 << level)
    return tile


def test_a_huge_repetitive_world_is_counted_visited_and_replaced_without_listing():
    found = occurrences(tiled(GLIDER.moved(15, 14) | BLOCK, 40), GLIDER)
    assert found.count == 4**40
    assert found[found.count - 1].cells == GLIDER.moved(2**45 - 32 + 15, 2**45 - 32 + 14)
    assert found[found.index_near((2**44 + 17, 3 * 32 + 13))].cells == GLIDER.moved(2**44 + 15, 3 * 32 + 14)
    assert found.replaced(BLINKER) == tiled(BLINKER.moved(15, 14) | BLOCK, 40)
    with pytest.raises(LimitError, match="at most 1,000,000 are listed"):
        found.listed()


def test_a_piece_and_a_world_may_lie_far_out():
    far = GLIDER.moved(2**200, -(2**300))
    assert [each.cells for each in find(far | GLIDER, far)] == [far, GLIDER]


def test_what_cannot_be_sought_is_refused(monkeypatch):
    with pytest.raises(UserError, match="no live cells"):
        find(GLIDER, World())
    with pytest.raises(LimitError, match="1,000 across"):
        find(GLIDER, World([(0, 0), (1000, 0)]))
    with pytest.raises(UnknownState):
        find(GLIDER, loads("x = 2, y = 1, rule = WireWorld\nAC!").world)
    with pytest.raises(LimitError, match="within 1,000 cells"):
        occurrences(GLIDER, GLIDER).replaced(BLOCK.moved(5000, 0))
    with pytest.raises(OutOfBudget):
        find(GLIDER, GLIDER, Budget(stop=lambda: True))
    monkeypatch.setattr(matches, "MAX_STAMPED", 4)
    with pytest.raises(LimitError, match="more than 4 cells"):
        occurrences(GLIDER, GLIDER).replaced()


def test_the_twelve_orientations_of_a_hexagonal_piece_each_have_their_words():
    piece = World([(0, 0), (1, 0), (2, 0), (3, 0), (1, 1)], "B/S01234H")
    said = {}
    for symmetry in piece.rule.symmetries:
        (found,) = find(World(map(symmetry, piece), piece.rule), piece)
        said[found.orientation] = symmetry
    assert len(said) == 12
    assert said["turned right by 180"]((3, 1)) == (-3, -1)
    assert said["flipped about the line at 0"]((3, 0)) == (3, 0)
    with pytest.raises(IndexError):
        occurrences(piece, piece)[1]
