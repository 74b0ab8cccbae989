"""Carries out the PASTE commands of a viewer script, which add pieces of RLE to its pattern."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress

from tui_life.engine import World
from tui_life.formats.errors import PatternError
from tui_life.formats.limits import MAX_PASTED, MAX_PASTED_GENERATIONS
from tui_life.formats.rle import runs
from tui_life.formats.viewer.words import ScriptWords
from tui_life.geometry import Rect
from tui_life.rules import symmetry

_DATA = re.compile(r"(?:[0-9]{0,6}[bo$.A-X])++!?|!")
_MORE_DATA = re.compile(rf"(?![A-Z]+$)(?:{_DATA.pattern})")  # a word of capitals is the next command
_RUN = re.compile(r"([0-9]*)[oA-X]")
_EVOLVED = re.compile(r"(.+)\[([0-9]{1,9})\]")
_LEAST_COUNTED = 100  # cells for each piece, since it takes some time however small it is
_GROWTH_IN_A_STAGE = 256  # cells on each side
_TURNS = {
    "IDENTITY": symmetry.IDENTITY,
    "FLIP": symmetry.HALF_TURN,
    "FLIPX": symmetry.MIRROR,
    "FLIPY": symmetry.FLIP,
    "SWAPXY": symmetry.TRANSPOSE,
    "SWAPXYFLIP": symmetry.TRANSPOSE.then(symmetry.HALF_TURN),
    "RCW": symmetry.CLOCKWISE,
    "RCCW": symmetry.ANTICLOCKWISE,
}
_MODES: dict[str, Callable[[World, World], World]] = {
    "OR": operator.or_,
    "XOR": operator.xor,
    "COPY": lambda world, cells: world.without(cells.extent) | cells if cells.extent else world,
}


class Pastes:
    """A paste that was carried out leaves the script, or it would be made again when the saved file is opened.

    The others stay. They are those at later generations, and those whose mode or piece is not known here.
    """

    def __init__(self, world: World, comments: tuple[str, ...], box: Rect) -> None:
        self._rule = world.rule
        self.passed_over = 0
        self._words = words = ScriptWords(comments)
        self._named: dict[str, World] = {}
        self._cells = self._generations = 0
        done: list[int] = []
        layers = [world]  # which are still to be joined by OR
        mode, at_start = "OR", True
        for index, word in enumerate(map(str.upper, words)):
            if word == "PASTEMODE":
                mode = words.word(index + 1).upper()
            elif word == "PASTET":
                at_start = words.numbers_after(index) == [0]
            elif word == "RLE" and (piece := self._piece(index + 2)):
                self._named[words.word(index + 1)] = piece[0]
            elif word == "PASTE":
                if at_start and mode in _MODES and (piece := self._piece(index + 1)):
                    cells = piece[0].moved(box.x, box.y)
                    if mode == "OR":
                        layers.append(cells)
                    else:
                        layers = [_MODES[mode](_joined(layers), cells)]
                    done += range(index, piece[1])
                else:
                    self.passed_over += 1
        self.world = _joined(layers)
        self.comments = words.changed((index, "") for index in done) if done else comments

    def _piece(self, index: int) -> tuple[World, int] | None:
        """The cells that the words from here on describe, and the place after those words."""
        words = self._words
        evolved = _EVOLVED.fullmatch(words.word(index))
        name, generations = (evolved[1], int(evolved[2])) if evolved else (words.word(index), 0)
        if name in self._named:
            cells = self._named[name]
            self._count(max(cells.occupied, _LEAST_COUNTED), generations)
        elif _DATA.fullmatch(name):
            parts = [name]
            while not evolved and not parts[-1].endswith("!") and _MORE_DATA.fullmatch(words.word(index + 1)):
                index += 1
                parts.append(words[index])
            data = "".join(parts).removesuffix("!")
            if any(ord(letter) - ord("A") + 1 >= self._rule.states for letter in re.findall("[A-X]", data)):
                return None
            self._count(max(sum(int(count or 1) for count in _RUN.findall(data)), _LEAST_COUNTED), generations)
            cells = runs.decode(data.encode(), (0, 0), self._rule)
        else:
            return None
        x, y = 0, 0
        with suppress(ValueError):
            x, y = map(int, words.numbers_after(index))
            index += 2
        if turn := _TURNS.get(words.word(index + 1).upper()):
            index += 1
        return self._run(cells, generations).turned(turn or symmetry.IDENTITY).moved(x, y), index + 1

    def _run(self, cells: World, generations: int) -> World:
        """The cells so much later. They run in stages, so that a piece that explodes is stopped at the limit."""
        stage, most = max(1, _GROWTH_IN_A_STAGE // cells.rule.reach), cells.occupied
        for done in range(0, generations, stage):
            cells = cells.step(min(stage, generations - done))
            self._count(max(0, cells.occupied - most), 0)
            most = max(most, cells.occupied)
        return cells.with_generation(0)

    def _count(self, cells: int, generations: int) -> None:
        self._cells += cells
        self._generations += generations
        if self._cells > MAX_PASTED or self._generations > MAX_PASTED_GENERATIONS:
            raise PatternError(
                f"its viewer script pastes more than the limit of {MAX_PASTED:,} cells, "
                f"{MAX_PASTED // _LEAST_COUNTED:,} pieces or {MAX_PASTED_GENERATIONS:,} generations in all"
            )


def _joined(layers: list[World]) -> World:
    """Halves are joined first, so that a small piece is never added to a large world by itself."""
    half = len(layers) // 2
    return _joined(layers[:half]) | _joined(layers[half:]) if half else layers[0]
