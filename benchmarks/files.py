"""Opening and saving large files beside bgolly, and the start-up of small commands.

Its argument is the bgolly to race.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

from tui_life import World, load, save
from tui_life.engine.soups import soup

_SIDE_OF_10_MB = 3_650
_SMALL_JOBS = ("run glider -g 100", "soup --seed 1", "list gun")


def _seconds(work: Callable[[], object], tries: int = 3) -> float:
    times = []
    for _ in range(tries):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def _output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def _tui_life(*arguments: str | Path) -> str:
    return _output(sys.executable, "-m", "tui_life", *arguments)


def _golly_seconds(bgolly: str, path: Path, world: World) -> float | None:
    """The time that the quicker of Golly's algorithms takes to open the file."""
    if not shutil.which(bgolly):
        return None
    two_states = ["HashLife"] if path.suffix == ".mc" else ["QuickLife", "HashLife"]
    algorithms, population = two_states if world.rule.states == 2 else ["Generations"], world.population
    runs = [partial(_output, bgolly, "-a", algorithm, "-m", "0", path) for algorithm in algorithms]
    if f"{world.generation}: {population:,}" not in runs[0]():
        raise SystemExit(f"bgolly does not find {population:,} cells in {path.name}")
    return min(map(_seconds, runs))


def _row(job: str, ours: float, theirs: float | None = None) -> None:
    print(f"{job:42}{ours:10.2f}" + (f"{theirs:10.2f}{ours / theirs:9.1f}x" if theirs else ""), flush=True)


def main(bgolly: str) -> None:
    print(f"{'Seconds':42}{'tui-life':>10}{'bgolly':>10}{'as long':>10}")
    life = soup(_SIDE_OF_10_MB, _SIDE_OF_10_MB, 0.5, 1)
    fading = life.with_rule("345/2/4").step(3)
    with tempfile.TemporaryDirectory() as folder:
        for world, suffix in product((life, fading), ("rle", "mc")):
            path = Path(folder, f"soup-{world.rule.states}.{suffix}")
            saving = _seconds(partial(save, world, path), tries=1)
            what = f"{path.stat().st_size / 1e6:.0f} MB {path.suffix}, {world.rule.states} states"
            golly = _golly_seconds(bgolly, path, world)
            _row(f"open {what}", _seconds(partial(load, path)), golly)
            _row(f"open {what}, with start-up", _seconds(partial(_tui_life, "run", path, "--json")), golly)
            _row(f"save {what}", saving)
    for job in _SMALL_JOBS:
        _row(f"tui-life {job}", _seconds(partial(_tui_life, *job.split())))


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "bgolly")
