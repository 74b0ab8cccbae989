"""Turns the rows of a frame into Textual's strips.

A busy frame changes colour thousands of times, and a Segment for each change would take most of the frame's
time. So a row is kept as text with marks, private-use characters, at each change. One `str.translate` turns
the marks into escape sequences, and Segments are made only if Textual asks, to blend a dialog over them, say.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
from rich.console import Console
from rich.segment import Segment
from textual.strip import Strip

from tui_life.render.glyphs import Frame
from tui_life.render.glyphs.packing import BLANK
from tui_life.ui.palette import Palette

# A change of colour is two marks, from the two private-use planes: the ink's, then the paper's or _SAME_PAPER.
_INK, _PAPER, _SAME_PAPER = 0xF0000, 0x100000, 0x10FFFD
_COLOURED_TEXT = re.compile("([\U000f0000-\U000fffff])(.)([^\U000f0000-\U000fffff]+)")


class _Escapes(dict[int, str]):
    """The table for `str.translate`, filled as it is used."""

    def __init__(self, palette: Palette) -> None:
        super().__init__({_SAME_PAPER: "m"})
        self._palette = palette

    def __missing__(self, code: int) -> str:
        if code >= _PAPER:
            self[code] = f";{self._palette.codes(code - _PAPER, ink=False)}m"
        else:
            self[code] = f"\x1b[{self._palette.codes(code - _INK, ink=True)}" if code >= _INK else chr(code)
        return self[code]


_escapes_for = lru_cache(maxsize=8)(_Escapes)


class MarkedStrip(Strip):
    def __init__(self, marked: str, columns: int, palette: Palette) -> None:
        super().__init__((), columns)
        del self._segments
        self._marked, self._palette = marked, palette
        self.escaped = marked.translate(_escapes_for(palette)) + "\x1b[0m"

    @cached_property
    def _segments(self) -> list[Segment]:  # type: ignore[override]
        segments, paper = [], 0
        for ink_mark, paper_mark, text in _COLOURED_TEXT.findall(self._marked):
            paper = paper if ord(paper_mark) == _SAME_PAPER else ord(paper_mark) - _PAPER
            segments.append(Segment(text, self._palette.style(ord(ink_mark) - _INK, paper)))
        return segments

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """A strip that is not cut would be kept in its own cache: a cycle for the collector, in every row drawn."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)

    def render(self, console: Console) -> str:
        return self.escaped


def strips(frame: Frame, palette: Palette, rows: Sequence[int] | slice = slice(None)) -> Iterator[MarkedStrip]:
    """Each row with as few changes of colour as can be: a blank takes the ink on its left."""
    glyphs, paper, palette = frame.glyphs[rows], frame.paper[rows], palette.for_rule(frame.rule)
    columns = glyphs.shape[1]
    last_inked = np.maximum.accumulate((glyphs != BLANK) * np.arange(columns), axis=1)
    ink = np.take_along_axis(frame.ink[rows], last_inked, axis=1)
    new_paper = np.diff(paper, prepend=-1) != 0
    changed = new_paper | (np.diff(ink, prepend=-1) != 0)
    ink_marks, paper_marks = ink + np.uint32(_INK), np.where(new_paper, paper + np.uint32(_PAPER), _SAME_PAPER)
    for codes in np.stack([ink_marks * changed, paper_marks * changed, glyphs], axis=2).astype("<u4", copy=False):
        yield MarkedStrip(codes[codes != 0].tobytes().decode("utf-32-le"), columns, palette)
