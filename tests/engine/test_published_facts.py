import subprocess
import sys

import pytest

from tests.engine.strategies import on_tree
from tests.pictures import GLIDER, GOSPER_GUN, R_PENTOMINO, picture
from tui_life.engine import World
from tui_life.geometry import Rect

ACORN = picture("""
    .*.....
    ...*...
    **..***
""")
DIEHARD = picture("""
    ......*.
    **......
    .*...***
""")


def test_blinker_turns():
    assert set(World({(5, 4), (5, 5), (5, 6)}).step()) == {(4, 5), (5, 5), (6, 5)}


@pytest.mark.parametrize("laps", [1, 1000, 2**64 + 1, 10**100])
def test_glider_moves_one_cell_diagonally_in_four_generations(laps):
    later = GLIDER.step(4 * laps)
    assert set(later) == {(x + laps, y + laps) for x, y in GLIDER}
    assert (later.generation, later.bounds) == (4 * laps, Rect(laps, laps, 3, 3))


@pytest.mark.parametrize(
    ("world", "generation", "population"), [(R_PENTOMINO, 1103, 116), (ACORN, 5206, 633), (DIEHARD, 130, 0)]
)
def test_methuselahs_end_as_published(world, generation, population):
    assert world.step(generation).population == population
    assert on_tree(world).populations(generation)[-1] == population


def test_diehard_lasts_until_130():
    assert DIEHARD.populations(140).index(0) == 130


def test_gosper_gun_adds_a_glider_every_30_generations_for_ever():
    periods, phase = divmod(10**30, 30)
    assert GOSPER_GUN.step(10**30).population == GOSPER_GUN.step(300 + phase).population + 5 * (periods - 10)


def test_replicator_rule_makes_eight_copies():
    far = 2**70
    copies = {(x + i * far, y + j * far) for x, y in GLIDER for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j}
    assert set(GLIDER.with_rule("Replicator").step(far)) == copies


@pytest.mark.parametrize(("grid", "lap"), [("T6,6", 24), ("T31,20", 4 * 31 * 20), ("T100000,100000", 400_000)])
def test_glider_laps_a_torus(grid, lap):
    glider = GLIDER.with_rule(f"B3/S23:{grid}")
    assert glider.step(lap) == glider
    assert glider.step(lap // 2) != glider


def test_a_small_grid_reaches_any_generation():
    glider = GLIDER.with_rule("B3/S23:T31,20")
    assert glider.step(4 * 31 * 20 * 10**30 + 7) == glider.step(7)


def test_a_small_job_imports_nothing_heavy():
    job = """
import sys
from tui_life.engine import World, stepping
stepping.thread_time = lambda: 0  # a machine that is slow enough would rightly turn to the kernels
print(World({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}).step(1103).population)
print(sorted({"numba", "numpy", "textual"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", job], text=True).split() == ["116", "[]"]
