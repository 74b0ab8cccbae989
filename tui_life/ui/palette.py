"""How a theme colours the tones of a frame and the rows under it."""

from collections.abc import Mapping, Sequence
from colorsys import rgb_to_hsv
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from rich.color import Color as RichColour
from rich.color import ColorSystem
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.content import Content
from textual.theme import Theme

from tui_life.geometry import Cell
from tui_life.render.colourings import Colouring, legend
from tui_life.render.glyphs import draw_thumbnail
from tui_life.render.glyphs.packing import tone_glyphs
from tui_life.render.palette import Colour, ColourScheme, StateShade, Tone, state_tone, tone_colours
from tui_life.render.states import GLYPH_CONTRAST, has_own_colours, legible, state_colours
from tui_life.render.viewport import SQUARES, Viewport
from tui_life.rules import LIFE, Rule

_THEME_COLOURS = ("background", "foreground", "primary", "secondary", "accent", "success", "error", "surface", "panel")
_SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}


@dataclass(frozen=True)
class BarStyles:
    """The styles of the rows under the canvas."""

    text: Style
    strong: Style
    faint: Style
    note: Style
    key: Style
    label: Style
    button: Style
    main_button: Style
    lit_button: Style
    track: Style
    elapsed: Style
    knob: Style
    caption: Style


class Swatch(NamedTuple):
    """A sample of how a cell looks, two columns wide."""

    glyphs: str
    style: Style


class Palette:
    """A theme's colours for every tone, as far as the terminal can show them. `for_rule` adds those of states."""

    def __init__(self, theme: Theme, colour_system: str | None, no_colour: bool, ascii_only: bool = False) -> None:
        self._system = _SYSTEMS.get(colour_system or "", ColorSystem.STANDARD)
        self._dark, self._no_colour = theme.dark, no_colour
        variables = theme.to_color_system().generate()
        self._named = {name: Colour(*Color.parse(variables[name]).rgb) for name in _THEME_COLOURS}
        self.scheme = ColourScheme(theme.dark, *(self._named[name] for name in _THEME_COLOURS[:7]))
        self.shades = self._system is not ColorSystem.STANDARD and not no_colour and not ascii_only
        self._with_states = lru_cache(maxsize=8)(self._copy_with_states)
        self._mix(())

    def for_rule(self, rule: Rule | None) -> "Palette":
        return self._with_states(rule) if rule and has_own_colours(rule) else self

    def state_swatch(self, rule: Rule, state: int) -> Swatch:
        if not state:
            return self._swatch(Tone.GRID, rule)
        return self._swatch(state_tone(state) if has_own_colours(rule) else Tone.LIVE, rule)

    @cached_property
    def difference_swatch(self) -> Swatch:
        return self._swatch(Tone.DIFFERENT, LIFE)

    def legend(self, colouring: Colouring, rule: Rule, view: Viewport) -> list[tuple[list[Swatch], str]]:
        """What the colours on the canvas mean. Empty where there is nothing to explain."""
        solid = self.shades and (view.pixels is not None or view.zoom != SQUARES or view.has_gaps)
        return [
            ([Swatch("██", self.style(tone)) if solid else self._swatch(tone, rule) for tone in tones], words)
            for tones, words in legend(colouring, rule, view)
        ]

    def thumbnail(self, states: Mapping[Cell, int], rule: Rule, columns: int, rows: int) -> list[Content]:
        """A small object in its colours, on whatever background it is put."""
        frame, colours = draw_thumbnail(states, rule, columns, rows, shades=self.shades), self.for_rule(rule)._colours
        lines = [Text() for _ in range(rows)]
        for line, glyphs, inks, papers in zip(lines, frame.lines(), frame.ink, frame.paper, strict=True):
            for glyph, ink, paper in zip(glyphs, inks, papers, strict=True):
                line.append(glyph, Style(color=colours[ink], bgcolor=colours[paper] if paper else None))
        return [Content.from_rich_text(line) for line in lines]

    @cached_property
    def bars(self) -> BarStyles:
        named, colours = self._named, self._colours
        text, live, accent = self._rich(named["foreground"]), colours[Tone.LIVE], colours[Tone.CURSOR]
        canvas, faint = colours[Tone.BACKGROUND], self._rich(named["surface"].blend(named["foreground"], 0.6))
        surface, panel = self._rich(named["surface"]), self._rich(named["panel"])
        if self._system is ColorSystem.STANDARD:
            text = faint = RichColour.parse("white" if self._dark else "black")
            surface = panel = canvas
        return BarStyles(
            text=Style(color=text, bgcolor=panel),
            strong=Style(color=text, bgcolor=panel, bold=True),
            faint=Style(color=faint, bgcolor=panel),
            note=Style(color=accent, bgcolor=panel),
            key=Style(color=accent, bgcolor=surface, bold=True),
            label=Style(color=faint, bgcolor=surface),
            button=Style(color=text, bgcolor=surface),
            main_button=Style(color=canvas, bgcolor=live, bold=self.shades),
            lit_button=Style(color=canvas, bgcolor=accent, bold=self.shades),
            track=Style(color=colours[Tone.GRID_MARK], bgcolor=canvas),
            elapsed=Style(color=live, bgcolor=canvas),
            knob=Style(color=accent, bgcolor=canvas),
            caption=Style(color=faint, bgcolor=canvas),
        )

    def codes(self, tone: int, *, ink: bool) -> str:
        """The numbers that choose a tone in an escape sequence, for glyphs or for what lies behind them."""
        return ";".join(self._colours[tone].downgrade(self._system).get_ansi_codes(foreground=ink))

    def _style(self, ink: int = Tone.BACKGROUND, paper: int = Tone.BACKGROUND) -> Style:
        return Style(color=self._colours[ink], bgcolor=self._colours[paper])

    def _rich(self, colour: Colour) -> RichColour:
        return RichColour.from_rgb(*(colour.grey if self._no_colour else colour))

    def _swatch(self, tone: int, rule: Rule) -> Swatch:
        glyphs = tone_glyphs(rule, self.shades)[tone]
        return Swatch("".join(map(chr, glyphs)), self.for_rule(rule).style(tone))

    def _copy_with_states(self, rule: Rule) -> "Palette":
        palette = copy(self)
        colours = state_colours(rule, self.scheme)
        if not self.shades:  # states are then thin glyphs, which need more contrast than solid cells
            colours = [legible(each.grey if self._no_colour else each, self.scheme, GLYPH_CONTRAST) for each in colours]
        palette._mix(colours)
        return palette

    def _mix(self, states: Sequence[Colour]) -> None:
        mixed = tone_colours(self.scheme, states)
        self.colours = [colour.grey for colour in mixed] if self._no_colour else mixed
        """For images, which have every colour whatever the text has."""
        if self._system is ColorSystem.STANDARD:
            self._colours = self._sixteen(states)
        elif self._system is ColorSystem.TRUECOLOR:
            self._colours = list(map(self._rich, mixed))
        else:  # 256 colours have fine greys, but no faint tints
            faint = [tone < Tone.LIVE and tone != Tone.POINTER for tone in range(len(mixed))]
            self._colours = [
                self._rich(colour.grey) if grey else self._rich(colour)
                for colour, grey in zip(mixed, faint, strict=True)
            ]
        self.style = cache(self._style)

    def _sixteen(self, states: Sequence[Colour]) -> list[RichColour]:
        """Blends would all fall to the background, so each tone is named outright."""
        back, text, bright = ("black", "bright_white", "bright_") if self._dark else ("bright_white", "black", "")
        live = "bright_cyan" if self._dark else "blue"
        names = [back] * Tone.GRID + [live] * (Tone.STATE - Tone.GRID)
        names[Tone.GRID : Tone.LIVE] = ["bright_black"] * (Tone.LIVE - Tone.GRID)
        warm = "bright_yellow" if self._dark else "red"
        if self._no_colour:
            names[Tone.POINTER] = text
            names[Tone.LIVE :] = [text] * (Tone.STATE - Tone.LIVE)
        else:
            names[Tone.AGE : Tone.STAYING] = ["bright_blue"] * 3 + ["cyan"] * 3 + [bright + "green", warm]
            names[Tone.STAYING : Tone.GHOST + 1] = [
                text,
                bright + "green",
                *[bright + "red"] * 2,
                text,
                bright + "magenta",
            ]
            names[Tone.HIGHLIGHTED :] = [warm] * (Tone.STATE - Tone.HIGHLIGHTED)
            names[Tone.POINTER] = warm
        for colour in states:
            names += [text if self._no_colour else _basic_name(colour, text, self._dark)] * StateShade.SELECTED
            names += [names[Tone.SELECTED], names[Tone.GHOST]]
        return [RichColour.parse(name) for name in names]


def _basic_name(colour: Colour, text: str, dark: bool) -> str:
    """The basic colour of the nearest hue. The nearest colour would often be the background."""
    hue, saturation, value = rgb_to_hsv(*(part / 255 for part in colour))
    if saturation < 0.25:
        return "bright_black" if 0.25 < value < 0.7 else text
    name = ("red", "yellow", "green", "cyan", "blue", "magenta")[round(hue * 6) % 6]
    return f"bright_{name}" if dark and (value > 0.7 or name == "blue") else name
