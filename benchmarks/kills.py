"""Kills the real app at seeded random moments, and finds how old the oldest thing is that it loses.

Four tabs are open: a small world, a twin, WireWorld and a large soup that plays. A fifth is opened and closed. Each
edit pastes a block at a place of its own, so it can be found again however far its world has run.
"""

import argparse
import math
import os
import random
import re
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.pty_terminal import PtyTerminal
from tui_life.engine import World
from tui_life.engine.soups import soup
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.tabs.workspace import Tab, Workspace
from tui_life.explorer.time.history import Change
from tui_life.formats import Pattern, save
from tui_life.geometry import Rect
from tui_life.storage.autosave import Autosave

TITLES = SMALL, PAIR, WIRE, LARGE, SPARE = "Small", "Pair", "Wire", "Large", "Untitled"
MOMENTS = "at any time", "while starting", "at a new or closed tab", "during a write"
PROMISED_SECONDS = 5

_ESCAPES = re.compile(rb"\x1b\[[0-9;]*m")
_GENERATION = re.compile(rb"Large\*?  Gen ([0-9,]+)")
_BLOCK = "\x1b[200~x = 2, y = 2\n2o$2o!\x1b[201~"
_ESC, _NEW_TAB, _CLOSE_TAB = "\x1b[27u", "\x14", "\x17"


class Killed(Exception):
    pass


@dataclass(frozen=True)
class TabLayout:
    tabs: int
    front: int
    on_the_twin: bool

    @property
    def title(self) -> str:
        return TITLES[self.front] + " (twin)" * (TITLES[self.front] == PAIR and self.on_the_twin)


@dataclass(frozen=True)
class PastedBlock:
    title: str
    x: int
    when: float

    def is_in(self, world: World) -> bool:
        return world.within(Rect(self.x, 0, 1, 1).grown(2)).occupied == 4


@dataclass
class KilledRun:
    """One run of the app, with all that was done in it and when."""

    terminal: PtyTerminal
    layouts: list[tuple[float, TabLayout]]
    blocks: list[PastedBlock]
    is_time: Callable[[], bool] = bool
    generations: list[tuple[float, int]] = field(default_factory=list)
    killed: float = 0
    playing: bool = False

    @property
    def layout(self) -> TabLayout:
        return self.layouts[-1][1]

    def wait(self, text: str | None = None, seconds: float = 120) -> None:
        """Read until the text appears. The app is killed here, as soon as it is time."""
        deadline, seen = time.monotonic() + seconds, b""
        while time.monotonic() < deadline:
            if self.is_time():
                os.kill(self.terminal.pid, signal.SIGKILL)
                self.killed = time.monotonic()
                raise Killed
            if new := _ESCAPES.sub(b"", self.terminal.read(0.005)):
                seen = seen[-200:] + new
                self.generations += [(time.monotonic(), int(n.replace(b",", b""))) for n in _GENERATION.findall(new)]
                if text and re.search(text.encode(), seen):
                    return
        if text:
            raise TimeoutError(f"the app did not show {text!r}")

    def wait_for_tab(self) -> None:
        self.wait(rf" {re.escape(self.layout.title)}\*?  Gen")

    def rearrange(self, key: str, layout: TabLayout) -> None:
        """The change counts from when it shows, as a tab from the last run has first to be read."""
        self.layouts.append((math.inf, layout))
        self.terminal.type(key)
        self.wait_for_tab()
        self.layouts[-1] = time.monotonic(), layout

    def open_or_close_a_tab(self) -> None:
        if self.layout.tabs < len(TITLES):
            self.rearrange(_NEW_TAB, replace(self.layout, tabs=5, front=4))
        else:
            self.go_to(SPARE)
            self.rearrange(_CLOSE_TAB, replace(self.layout, tabs=4, front=3))

    def go_to(self, title: str) -> None:
        while way := TITLES.index(title) - self.layout.front:
            self.rearrange("}" if way > 0 else "{", replace(self.layout, front=self.layout.front + way // abs(way)))
        if title == LARGE and not self.playing:
            self.playing = True
            self.terminal.type("\r")

    def paste_a_block(self) -> None:
        x = 10**6 + 10 * round(100 * time.monotonic() % 10**6)
        self.terminal.type(f"G{x},0\r")
        self.wait(rf"\({x}, 0\)")
        self.terminal.type(_BLOCK)
        self.wait("Move it by")
        self.blocks.append(PastedBlock(self.layout.title, x, time.monotonic()))
        self.terminal.type("\r")
        self.wait("Dropped")
        self.terminal.type(_ESC)

    def work(self, chance: random.Random) -> None:
        """Edits come in bursts, and half of them are in the large world."""
        if chance.random() < 0.2:
            self.open_or_close_a_tab()
        self.go_to(LARGE if chance.random() < 0.5 else chance.choice(TITLES[: self.layout.tabs]))
        if TITLES[self.layout.front] == PAIR and chance.random() < 0.5:
            self.rearrange("~", replace(self.layout, on_the_twin=not self.layout.on_the_twin))
        for _ in range(chance.randint(1, 4)):
            self.paste_a_block()
        self.wait(seconds=chance.uniform(0, 1.5))

    def until_killed(self, moment: str, chance: random.Random, autosaves: Path) -> None:
        def after(seconds: float) -> Callable[[], bool]:
            due = time.monotonic() + seconds
            return lambda: time.monotonic() > due

        if moment == "while starting":
            self.is_time = after(chance.uniform(0.2, 3))
        self.wait_for_tab()
        is_late, drafts = after(chance.uniform(3, 10)), set(autosaves.glob("*/*.tmp"))
        if moment == "at any time":
            self.is_time = is_late
        elif moment == "during a write":
            self.is_time = lambda: is_late() and not drafts.issuperset(autosaves.glob("*/*.tmp"))
        while not (moment == "at a new or closed tab" and is_late()):
            self.work(chance)
        self.go_to(TITLES[self.layout.tabs - 1])
        self.is_time = after(chance.choice([0.05, 2.5]) * chance.random())
        self.open_or_close_a_tab()
        self.wait()


def resumed(autosaves: Path) -> tuple[TabLayout, list[Explorer]]:
    """All that the next start finds: the worlds of the tabs, and then those of closed ones on the Recent shelf."""
    problems: list[str] = []
    autosave = Autosave(problems.append, autosaves)
    workspace = Workspace.resuming(autosave)
    assert workspace
    front = workspace.tabs.index(workspace.front)
    tabs = [
        tab if isinstance(tab, Tab) else workspace.take_in(tab, autosave.reopen_readable(tab.autosaves))
        for tab in workspace.tabs
    ]
    closed = [Explorer.resuming(autosave.reopen(each)) for each in autosave.earlier() if not each.summary.name]
    autosave.close()
    titles, twin = tuple(tab.title for tab in tabs), tabs[1].twin
    assert twin and titles in (TITLES, TITLES[:4]) and not problems, (titles, problems)
    return TabLayout(len(tabs), front, twin.active == 1), [*(side for tab in tabs for side in tab.sides), *closed]


def losses(run: KilledRun, layout: TabLayout, explorers: list[Explorer]) -> dict[str, float]:
    """The age of the oldest loss of each kind. The run's blocks become those that were kept."""
    kept = [
        block
        for block in run.blocks
        if any(each.document.name == block.title and block.is_in(each.world) for each in explorers)
    ]
    for explorer in explorers:
        if explorer.document.name != LARGE:  # whose undo steps do not all fit in an autosave
            pastes = sum(step.change is Change.PASTE for step in explorer.time.history.steps)
            assert pastes == sum(block.is_in(explorer.world) for block in kept), "an undo step is missing"
    large = next(each.world for each in explorers if each.document.name == LARGE)
    last_right = max(number for number, (_, each) in enumerate(run.layouts) if each == layout)
    lost = {
        "edit": [block.when for block in run.blocks if block not in kept],
        "generation": [when for when, generation in run.generations if generation > large.generation],
        "tabs": [when for when, _ in run.layouts[last_right + 1 :]],
    }
    run.blocks[:] = kept
    return {kind: run.killed - min([*times, run.killed]) for kind, times in lost.items()}


def open_the_tabs(home: Path, side: int, environment: dict[str, str]) -> None:
    block = World({(0, 0), (0, 1), (1, 0), (1, 1)})
    worlds = block, block, World({(0, 0): 1, (1, 0): 3}, "WireWorld"), soup(side, side, 0.4, 1)
    for title, world in zip(TITLES, worlds, strict=False):
        save(Pattern(world, title), home / f"{title}.mc")
    with PtyTerminal(*(str(home / f"{title}.mc") for title in TITLES[:4]), environment=environment) as terminal:
        terminal.until("Small  Gen")
        terminal.time_key("}:twin\r", "A twin!")
        terminal.read(PROMISED_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=40)
    parser.add_argument("--side", type=int, default=4096, help="of the large soup")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    oldest: dict[str, float] = {}
    with TemporaryDirectory() as home:
        environment, autosaves = {"XDG_STATE_HOME": home}, Path(home, "tui-life", "autosave")
        open_the_tabs(Path(home), arguments.side, environment)
        layout, blocks = resumed(autosaves)[0], list[PastedBlock]()
        for number in range(arguments.kills):
            moment, chance = MOMENTS[number % len(MOMENTS)], random.Random(f"{arguments.seed} {number}")
            with suppress(Killed), PtyTerminal(environment=environment) as terminal:
                run = KilledRun(terminal, [(0, layout)], blocks)
                run.until_killed(moment, chance, autosaves)
            assert run.killed, "the app ended, or stopped answering, before it was killed"
            layout, explorers = resumed(autosaves)
            ages = losses(run, layout, explorers)
            oldest = {kind: max(age, oldest.get(kind, 0)) for kind, age in ages.items()}
            print(f"{number + 1:>3} {moment:<24}{_in_words(ages)}; {len(blocks)} edits kept", flush=True)
    print(f"The oldest losses in {arguments.kills} kills: {_in_words(oldest)}. The promise is {PROMISED_SECONDS} s.")


def _in_words(ages: dict[str, float]) -> str:
    return ", ".join(f"{kind} {age:.1f} s" for kind, age in ages.items())


if __name__ == "__main__":
    main()
