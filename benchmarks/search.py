"""How many soups a search runs beside the full proof, what a cluster's coordinator costs, and whether memory is flat.

With `--agreement N`, it instead runs N soups of several kinds by both the quick path and the full proof.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tui_life.analysis.search.batches import Batch, BatchRunner
from tui_life.analysis.search.searching import run_search
from tui_life.analysis.search.series import Series
from tui_life.rules import Rule

TOP = Path(__file__).parents[1]
RATED_RULES = ("B3/S23", "B36/S23", "B3/S2-i34q")
SOUPS_BY_THE_FULL_PROOF = 1_000
SOUPS = 100_000
PER_BLOCK = {"blinker": 0.93, "beehive": 0.53, "loaf": 0.16, "boat": 0.15}  # the Online Life-Like CA Soup Search
COMPARED = (
    ("B3/S23", "C1", 1),
    ("B3/S23", "D2_+1", 4),
    ("B36/S23", "C1", 2),
    ("B3/S2-i34q", "C1", 4),
    ("23/3/3", "C1", 4),
)


def _census(soups: int, *options: str) -> tuple[float, float, str]:
    """The processor's seconds, the clock's seconds and the output of a whole command."""
    command = [sys.executable, "-m", "tui_life", "census", "--json", "--seed", "1", "--soups", str(soups), *options]
    before = os.times()
    out = subprocess.run(command, cwd=TOP, capture_output=True, text=True, check=True).stdout
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), after.elapsed - before.elapsed, out


def _rate_of_the_full_proof(rule: str) -> float:
    series, runner = Series(Rule.parse(rule), 1), BatchRunner()
    runner.run(Batch(series, series.numbers[:10], False))  # which loads the kernels
    began = time.process_time()
    runner.run(Batch(series, series.numbers[10 : 10 + SOUPS_BY_THE_FULL_PROOF], False))
    return SOUPS_BY_THE_FULL_PROOF / (time.process_time() - began)


def _compare_rates(soups: int) -> None:
    """Start-up counts in the search's time, but not in the full proof's."""
    print(f"{'Soups a second on one core':<28}{'search':>8}{'full proof':>12}{'ratio':>7}")
    for rule in RATED_RULES:
        options = ("--rule", rule, "--jobs", "1")
        _census(100, *options)  # the kernels are compiled
        proof_rate = _rate_of_the_full_proof(rule)
        seconds, waited, out = _census(soups, *options)
        rate = soups / seconds
        print(f"{rule:<28}{rate:>8,.0f}{proof_rate:>12,.0f}{rate / proof_rate:>7.1f}", flush=True)
        if rule == "B3/S23":
            counts = {row["name"]: row["count"] for row in map(json.loads, out.splitlines())}
            shares = [f"{name} {counts[name] / counts['block']:.3f} ({share})" for name, share in PER_BLOCK.items()]
            print(f"  for each block (published): {', '.join(shares)}")
            both = _census(2 * soups, "--jobs", "2")[1]
            print(f"  two cores run {2 * waited / both:.2f} times as many in the same time", flush=True)


def _memory(soups: int) -> None:
    sizes = {}
    for results in run_search(Series(), soups):
        sizes[10 * results.soups // soups] = psutil.Process().memory_info().rss >> 20
    print(f"\nMB after each tenth of {soups:,} soups: {' '.join(map(str, sizes.values()))}", flush=True)


def _coordinator(soups: int) -> None:
    """The batches are short, to have many. The scheduler is one process too, so the slower of the two is the limit."""
    from tui_life.analysis.search.cluster import DaskWorkers

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "scheduler.json")
        local = [
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            file,
        ]
        worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", folder]
        commands = ([sys.executable, "-m", "dask", *words, *local] for words in (["scheduler", "--port", "0"], worker))
        processes = [psutil.Popen(command, stderr=subprocess.DEVNULL) for command in commands]
        try:
            while not (file.exists() and file.read_text().endswith("}")):
                time.sleep(0.1)
            cluster, marks = DaskWorkers(json.loads(file.read_text())["address"], lambda _: None), {}
            usual, cluster.batch_seconds = cluster.batch_seconds, 0.1
            for results in run_search(Series(), soups, cluster):
                marks.setdefault(results.soups, (time.process_time(), sum(processes[0].cpu_times()[:2])))
        finally:
            for process in processes:
                process.kill()
    steady = list(marks.values())[len(marks) // 4 :]
    own, scheduler = ((last - first) / (len(steady) - 1) for first, last in zip(steady[0], steady[-1], strict=True))
    print(f"\nA batch costs the coordinator {1000 * own:.1f} ms and the scheduler {1000 * scheduler:.1f} ms.")
    print(f"With batches of {usual:.0f} s, they can feed about {usual / max(own, scheduler):,.0f} cores.")


def _agreement(soups: int) -> bool:
    agree = True
    for rule, symmetry, fraction in COMPARED:
        series, runner, differing = Series(Rule.parse(rule), 9, symmetry=symmetry), BatchRunner(), []
        for number in series.numbers[1 : 1 + soups // fraction]:
            quick, full = (runner.run(Batch(series, range(number, number + 1), way)).results for way in (True, False))
            differing += [number] * (quick != full)
        print(f"{rule} {symmetry}: of {soups // fraction:,} soups, these differ: {differing}", flush=True)
        agree &= not differing
    return agree


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search", description=__doc__)
    parser.add_argument("patterns", nargs="?", help="not used; the other benchmarks take it")
    parser.add_argument("--soups", type=int, default=SOUPS, help="for each rate; ten times as many for memory")
    parser.add_argument(
        "--only", nargs="+", choices=("rates", "cluster", "memory"), default=("rates", "cluster", "memory")
    )
    parser.add_argument("--agreement", type=int, metavar="N")
    arguments = parser.parse_args()
    if arguments.agreement:
        sys.exit(not _agreement(arguments.agreement))
    if "rates" in arguments.only:
        _compare_rates(arguments.soups)
    if "cluster" in arguments.only:
        _coordinator(arguments.soups // 4)
    if "memory" in arguments.only:
        _memory(10 * arguments.soups)


if __name__ == "__main__":
    main()
