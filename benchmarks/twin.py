"""What a twin costs: two rules stepped in turn beside each one alone, and finding the differences beside a step."""

import multiprocessing
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

from tui_life import library
from tui_life.engine import StepperCache, World
from tui_life.engine.soups import soup
from tui_life.explorer.tabs.twin import differences

RULES = "B3/S23", "B38/S23"  # so alike that their worlds share most squares, which is the hard case
PLAYS = (("gosper-glider-gun", 2**20, 200), ("acorn", 2**12, 200), ("space-rake", 2**10, 200), ("soup", 1, 200))


def _start(name: str) -> World:
    return soup(1024, 1024, 0.4, 1) if name == "soup" else library.find(name).world


def _play(name: str, step: int, steps: int, rules: Sequence[str]) -> tuple[float, float]:
    """The processor's seconds for stepping, and for comparing after each step."""
    for rule in RULES:  # loads the kernels, and compiles the rule
        library.find("glider").world.with_rule(rule).step(2**30)
        soup(256, 256, 0.5, 0).with_rule(rule).step(100)
    worlds, caches = [_start(name).with_rule(rule) for rule in rules], [StepperCache() for _ in rules]
    stepping = comparing = 0.0
    for _ in range(steps):
        began = time.process_time()
        worlds = [world.run(step, steppers=cache).finish().world for world, cache in zip(worlds, caches, strict=True)]
        stepped = time.process_time()
        if len(worlds) > 1:
            _ = differences(*worlds).population
        stepping, comparing = stepping + stepped - began, comparing + time.process_time() - stepped
    return stepping, comparing


def main() -> None:
    headings = "".join(f"{heading:>11}" for heading in ("step", *RULES, "in turn", "ratio", "target", "comparing"))
    print(f"{'CPU ms':<20}{headings}")
    # Each run has a process of its own, so that it finds nothing remembered.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as fresh:
        for name, step, steps in PLAYS:
            (one, _), (other, _), (both, comparing) = (
                fresh.submit(_play, name, step, steps, rules).result() for rules in (RULES[:1], RULES[1:], RULES)
            )
            times, ratio = "".join(f"{1000 * each:>11.0f}" for each in (one, other, both)), 2 * both / (one + other)
            print(f"{name:<20}{step:>11,}{times}{ratio:>11.1f}{'about 2':>11}{1000 * comparing:>11.0f}")


if __name__ == "__main__":
    main()
