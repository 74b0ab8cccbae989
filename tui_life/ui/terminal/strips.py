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
from tui_life.ui.themes import Palette

# A change of colour is two marks, from the two private-use planes: the ink's, then the paper's or
# _SAME_PAPER.
_INK = 0xF0000
_PAPER = 0x100000
_SAME_PAPER = 0x10FFFD
_COLOURED_TEXT = re.compile("([\U000f0000-\U000fffff])(.)([^\U000f0000-\U000fffff]+)")


class _Escapes(dict[int, str]):
    """The table for `str.translate`, filled as it is used."""

    def __init__(self, palette: Palette) -> None:
        super().__init__({_SAME_PAPER: "m"})
        self._palette = palette

    def __missing__(self, code: int) -> str:
        if code >= _PAPER:
            text = f";{self._palette.codes(code - _PAPER, ink=False)}m"
        elif code >= _INK:
            text = f"\x1b[{self._palette.codes(code - _INK, ink=True)}"
        else:
            text = chr(code)
        self[code] = text
        return text


_escapes_for = lru_cache(maxsize=8)(_Escapes)


class MarkedStrip(Strip):
    def __init__(self, marked: str, columns: int, palette: Palette) -> None:
        super().__init__((), columns)
        del self._segments  # Textual's private list, in whose place stands the property below
        self._marked = marked
        self._palette = palette
        self.escaped = marked.translate(_escapes_for(palette)) + "\x1b[0m"

    @cached_property
    def _segments(self) -> list[Segment]:  # type: ignore[override]
        segments = []
        paper = 0
        for ink_mark, paper_mark, text in _COLOURED_TEXT.findall(self._marked):
            ink = ord(ink_mark) - _INK
            if ord(paper_mark) != _SAME_PAPER:
                paper = ord(paper_mark) - _PAPER
            segments.append(Segment(text, self._palette.style(ink, paper)))
        return segments

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """A strip that is not cut would be kept in its own cache: a cycle for the collector, in every row drawn."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)

    def render(self, console: Console) -> str:
        return self.escaped


def strips(frame: Frame, palette: Palette, rows: Sequence[int] | slice = slice(None)) -> Iterator[MarkedStrip]:
    """The rows of a frame, with as few changes of colour as can be.

    Each character gets three codes: an ink mark, a paper mark and its glyph. The marks are zero where no
    colour changes, and the zeros are then dropped. What is left, read as UTF-32, is the marked text.
    """
    palette = palette.for_rule(frame.rule)
    glyphs = frame.glyphs[rows]
    paper = frame.paper[rows]
    columns = glyphs.shape[1]

    # A blank shows no ink, so it takes that of the nearest glyph on its left.
    inked_columns = np.where(glyphs != BLANK, np.arange(columns), 0)
    last_inked = np.maximum.accumulate(inked_columns, axis=1)
    ink = np.take_along_axis(frame.ink[rows], last_inked, axis=1)

    new_paper = np.diff(paper, prepend=-1) != 0
    new_ink = np.diff(ink, prepend=-1) != 0
    changed = new_paper | new_ink
    ink_marks = np.where(changed, ink + np.uint32(_INK), 0)
    paper_marks = np.where(new_paper, paper + np.uint32(_PAPER), _SAME_PAPER)
    paper_marks = np.where(changed, paper_marks, 0)
    for codes in np.stack([ink_marks, paper_marks, glyphs], axis=2).astype("<u4", copy=False):
        marked = codes[codes != 0].tobytes().decode("utf-32-le")
        yield MarkedStrip(marked, columns, palette)
