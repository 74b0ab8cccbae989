"""How long it takes to say what a piece leads to, and to try every placement of it."""

import statistics
import time
from collections.abc import Callable
from contextlib import closing

from tui_life import World, library
from tui_life.analysis import Outcome, collide, predict
from tui_life.analysis.colliding.sweep import sweep
from tui_life.engine.loading import CORE


def _row(label: str, seconds: float, target: str = "", answer: str = "") -> None:
    print(f"{label:<44}{1000 * seconds:>9.1f}{target:>9}  {answer}")


def _until_found(label: str, world: World, piece: World, wanted: Callable[[Outcome], object]) -> None:
    began = time.process_time()
    with closing(sweep(world, piece)) as reports:
        found = next(report for report in reports if any(map(wanted, report.outcomes)))
    _row(label, time.process_time() - began, answer=f"after {found.tried:,} of {found.total:,} placements")


def main() -> None:
    CORE.wait()  # the app has them loaded within a second of starting
    glider, gun, eater = (library.find(name).world for name in ("glider", "gosper-glider-gun", "eater-1"))
    print(f"{'on one core':<44}{'CPU ms':>9}{'target':>9}")
    began = time.process_time()
    outcomes = collide(glider, glider)
    pieces = [way.piece for outcome in outcomes for way in outcome.ways]
    answer = f"{len(pieces)} ways, {len(outcomes)} ashes (published: 71 ways)"
    _row("every collision of two gliders", time.process_time() - began, "1,000", answer)

    times = []
    for piece in pieces:
        began = time.process_time()
        predict(glider, piece)
        times.append(time.process_time() - began)
    _row("the outcome of one of them, median", statistics.median(times), "50")
    _row("the outcome of one of them, slowest", max(times), "50")

    def stops_the_stream(outcome: Outcome) -> object:
        return outcome.makes("period-30 oscillator") and outcome.with_surviving_piece()

    _until_found("an eater that stops a Gosper gun's stream", gun, eater, stops_the_stream)
    _until_found("a period-60 gun from two Gosper guns", gun, gun, lambda outcome: str(outcome) == "period-60 gun")


if __name__ == "__main__":
    main()
