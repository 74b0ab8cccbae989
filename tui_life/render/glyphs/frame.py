"""A drawn screen: a glyph and two tones for each character."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tui_life.render.colourings import Mask, Tones
from tui_life.rules import Rule


@dataclass(frozen=True)
class Frame:
    """Three arrays of rows x columns: code points, and the tones of each glyph and of what lies behind it."""

    glyphs: NDArray[np.uint32]
    ink: Tones
    paper: Tones
    rule: Rule | None = None  # whose states the tones from Tone.STATE on stand for

    def write(self, column: int, row: int, text: str, ink: int, paper: int | None = None) -> None:
        """Puts text on the frame, leaving out whatever falls off it."""
        rows, columns = self.glyphs.shape
        for at, glyph in enumerate(text, column):
            if 0 <= row < rows and 0 <= at < columns:
                self.glyphs[row, at] = ord(glyph)
                self.ink[row, at] = ink
                if paper is not None:
                    self.paper[row, at] = paper

    def put(self, where: Mask, glyph: str, ink: int) -> None:
        """Puts one glyph in many characters."""
        self.glyphs[where] = ord(glyph)
        self.ink[where] = ink

    def lines(self) -> list[str]:
        text = self.glyphs.astype("<u4", copy=False).tobytes().decode("utf-32-le")
        columns = self.glyphs.shape[1]
        return [text[start : start + columns] for start in range(0, len(text), columns)]
