"""What a script says about showing its pattern: where to look, when to stop, and the labels.

A script places things from the top left corner of its pattern's box, and the camera from the middle of that box.
In RLE the box runs from the first cell of the data to its furthest run, dead or alive, whatever size the header gives.

On a bounded grid LifeViewer puts that box in the middle of the grid, wherever the cells lie, and measures labels,
arrows and lines from its middle too. Their places are converted as RLE is read and written, so that in a `Pattern` they
are always measured from the corner, and stay on their cells when the grid changes.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from tui_life.formats.viewer.words import ScriptWords
from tui_life.geometry import Cell, Rect

_VIEWER_PIXELS = 560  # the width and height of the viewer, unless the script gives them
_SETTINGS = {"X": "X", "Y": "Y", "Z": "ZOOM", "ZOOM": "ZOOM", "WIDTH": "WIDTH", "HEIGHT": "HEIGHT"}
_DRAWN = "ARROW", "POLYLINE", "POLYFILL"
_ESCAPE = re.compile(r"\\(.)")


@dataclass(frozen=True)
class ScriptLabel:
    lines: tuple[str, ...]
    cell: Cell  # under its middle, at generation 0
    pixels: Fraction  # to a cell, at the zoom that it was written for
    velocity: tuple[Fraction, Fraction] = Fraction(0), Fraction(0)
    generations: range | None = None  # those in which it shows, if not all

    def cell_at(self, generation: int) -> Cell:
        (x, y), (dx, dy) = self.cell, self.velocity
        return (x + floor(dx * generation), y + floor(dy * generation)) if dx or dy else self.cell


@dataclass(frozen=True)
class ViewerScript:
    view: Rect | None = None
    stop: int | None = None
    labels: tuple[ScriptLabel, ...] = ()

    @classmethod
    def read(cls, comments: Sequence[str], box: Rect | None) -> "ViewerScript":
        """Commands that are unknown or incomplete are passed over."""
        if box is None:
            return cls()
        words = ScriptWords(comments)
        stops = [words.numbers_after(index)[:1] for index, word in enumerate(words) if word.upper() == "STOP"]
        stop = floor(stops[-1][0]) if stops and stops[-1] else None
        return cls(_starting_view(words, box), stop, tuple(_labels(words, box)))


def moved_script(comments: tuple[str, ...], old: Rect, new: Rect) -> tuple[str, ...]:
    """The comments of a pattern whose box has changed, with all that the script places left where it was."""
    words, changes = ScriptWords(comments), []
    by_corner = old.x - new.x, old.y - new.y
    by_middle = old.middle[0] - new.middle[0], old.middle[1] - new.middle[1]
    for index, word in enumerate(map(str.upper, words)):
        before = index + (word == "PASTE")  # its cells come first
        shifts: Sequence[int] = ()
        if word in ("LABEL", "PASTE"):
            shifts = by_corner
        elif word in _DRAWN:
            shifts = by_corner * ((len(words.numbers_after(index)) - 1) // 2)
        elif word in ("X", "Y") and words.word(index - 1).upper() != "PASTEMODE":
            shifts = [by_middle[word == "Y"]]
        numbers = words.numbers_after(before) if shifts else []
        for place, (number, shift) in enumerate(zip(numbers, shifts, strict=False), before + 1):
            if shift:
                changes.append((place, _written(number + shift)))
    return words.changed(changes) if changes else comments


def script_with_places(comments: tuple[str, ...], box: Rect, place: Callable[[Cell], Cell]) -> tuple[str, ...]:
    """The comments with each label, and each point of an arrow or a line, taken to the cell that `place` gives."""
    words, changes = ScriptWords(comments), []
    for index, word in enumerate(map(str.upper, words)):
        numbers = words.numbers_after(index) if word in ("LABEL", *_DRAWN) else []
        for first in range(0, len(numbers) - 2, 2):  # the last number is a zoom
            point = numbers[first : first + 2]
            cell = box.x + floor(point[0]), box.y + floor(point[1])
            for at, (number, old, new) in enumerate(zip(point, cell, place(cell), strict=True), index + 1 + first):
                changes += [(at, _written(number + new - old))] * (new != old)
    return words.changed(changes) if changes else comments


def box_on_grid(written: Rect) -> Rect:
    """The box from which a script in RLE measures on a bounded grid, given the box of the data."""
    return written.moved(-written.middle[0], -written.middle[1])


def labels_from_corner(comments: tuple[str, ...], box: Rect) -> tuple[str, ...]:
    """The comments of RLE on a bounded grid, as a `Pattern` holds them."""
    return script_with_places(comments, box, lambda cell: (cell[0] + box.width // 2, cell[1] + box.height // 2))


def labels_from_middle(comments: tuple[str, ...], box: Rect) -> tuple[str, ...]:
    """The comments of a `Pattern`, as RLE on a bounded grid holds them."""
    return script_with_places(comments, box, lambda cell: (cell[0] - box.width // 2, cell[1] - box.height // 2))


def labels_within(comments: tuple[str, ...], box: Rect, area: Rect) -> tuple[str, ...]:
    """A script of its own, measured from the same box, for each label that lies in an area."""
    return tuple(label_script(label, box) for label in _labels(ScriptWords(comments), box) if label.cell in area)


def label_script(label: ScriptLabel, box: Rect) -> str:
    text = "\\n".join(re.sub(r'["\\]', r"\\\g<0>", line) for line in label.lines)
    zoom = _written(label.pixels if label.pixels >= 1 else -1 / label.pixels)
    return f'[[ LABEL {label.cell[0] - box.x} {label.cell[1] - box.y} {zoom} "{text}" ]]'


def without_labels(comments: tuple[str, ...], box: Rect, goes: Callable[[Cell], bool]) -> tuple[str, ...]:
    """The comments without the labels that stand at the cells for which `goes` is true."""
    words = ScriptWords(comments)
    changes = [(at, "") for label, places in _placed_labels(words, box) if goes(label.cell) for at in places]
    return words.changed(changes) if changes else comments


def _written(number: Fraction) -> str:
    return str(number if number.denominator == 1 else float(number))


def _starting_view(words: ScriptWords, box: Rect) -> Rect | None:
    given: dict[str, Fraction] = {}
    for index, word in enumerate(map(str.upper, words)):
        numbers = words.numbers_after(index) if word in _SETTINGS or word == "T" else []
        if word in ("POI", "PAUSE") or (word == "T" and any(numbers[:1])):  # the rest is about later views
            break
        if word == "AUTOFIT":
            return None
        if numbers and word in _SETTINGS:
            given[_SETTINGS[word]] = numbers[0]
    if not given.keys() & {"X", "Y", "ZOOM"}:
        return None
    width, height = box.width, box.height
    if zoom := given.get("ZOOM"):
        width, height = (max(ceil(given.get(side, _VIEWER_PIXELS) / _pixels(zoom)), 1) for side in ("WIDTH", "HEIGHT"))
    x, y = box.middle[0] + floor(given.get("X", 0)), box.middle[1] + floor(given.get("Y", 0))
    return Rect(x - width // 2, y - height // 2, width, height)


def _labels(words: ScriptWords, box: Rect) -> Iterator[ScriptLabel]:
    return (label for label, _ in _placed_labels(words, box))


def _placed_labels(words: ScriptWords, box: Rect) -> Iterator[tuple[ScriptLabel, range]]:
    """Each label, and the places of the words that make it."""
    still = Fraction(0), Fraction(0)
    velocity, generations = still, None
    for index, word in enumerate(map(str.upper, words)):
        if not word.startswith("LABEL"):
            continue
        numbers = words.numbers_after(index)
        if word == "LABELTRACK":
            velocity = (numbers[0], numbers[1]) if len(numbers) > 1 else still
        elif word == "LABELT":
            generations = range(floor(numbers[0]), floor(numbers[1]) + 1) if len(numbers) > 1 else None
        elif word == "LABEL" and len(numbers) == 3 and numbers[2]:
            last = index + 4 + (words.word(index + 4).upper() == "FIXED")
            text = words.word(last)
            if len(text) > 2 and text[0] == text[-1] == '"':
                lines = _ESCAPE.sub(lambda escape: "\n" if escape[1] == "n" else escape[1], text[1:-1]).split("\n")
                cell = box.x + floor(numbers[0]), box.y + floor(numbers[1])
                yield (
                    ScriptLabel(tuple(lines), cell, _pixels(numbers[2]), velocity, generations),
                    range(index, last + 1),
                )


def _pixels(zoom: Fraction) -> Fraction:
    """A zoom of -4 is four cells to a pixel."""
    return zoom if zoom > 0 else -1 / zoom
