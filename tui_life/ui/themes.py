"""The app's own dark and light themes, and how any theme colours the tones of a frame and the rows around it."""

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
from textual.app import App
from textual.color import Color
from textual.content import Content
from textual.theme import BUILTIN_THEMES, Theme

from tui_life.geometry import Cell
from tui_life.render.colourings import Colouring, legend
from tui_life.render.glyphs import draw_thumbnail
from tui_life.render.glyphs.packing import tone_glyphs
from tui_life.render.palette import Colour, ColourScheme, StateShade, Tone, state_tone, tone_colours
from tui_life.render.states import GLYPH_CONTRAST, has_own_colours, legible, state_colours
from tui_life.render.viewport import SQUARES, Viewport
from tui_life.rules import LIFE, Rule

# The greys are nearly neutral on purpose: among 256 colours they then map to the fine grey ramp.
DARK = Theme(
    "life-dark",
    primary="#6fd8bd",
    secondary="#6f9df1",
    accent="#ffb95a",
    warning="#ffb95a",
    error="#ff6f7d",
    success="#a8ea6a",
    foreground="#d8dce4",
    background="#131519",
    surface="#1c1f24",
    panel="#272b32",
    dark=True,
    variables={"block-cursor-foreground": "#131519", "block-cursor-text-style": "none"},
)
LIGHT = Theme(
    "life-light",
    primary="#12695f",
    secondary="#3568d4",
    accent="#c75b00",
    warning="#a86400",
    error="#cf2f45",
    success="#2f8f1f",
    foreground="#25282e",
    background="#fafaf9",
    surface="#efefed",
    panel="#e1e1de",
    dark=False,
    variables={"block-cursor-foreground": "#fafaf9", "block-cursor-text-style": "none"},
)


def register(app: App[None]) -> None:
    """Add these two, and take away those whose colours are the terminal's own and so cannot be blended."""
    app.register_theme(DARK)
    app.register_theme(LIGHT)
    for name, theme in BUILTIN_THEMES.items():
        if theme.ansi:
            app.unregister_theme(name)


_SCHEME_COLOURS = ("background", "foreground", "primary", "secondary", "accent", "success", "error")
_THEME_COLOURS = (*_SCHEME_COLOURS, "surface", "panel")
_HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")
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
        self._dark = theme.dark
        self._no_colour = no_colour
        variables = theme.to_color_system().generate()
        self._named = {name: Colour(*Color.parse(variables[name]).rgb) for name in _THEME_COLOURS}
        self.scheme = ColourScheme(theme.dark, *(self._named[name] for name in _SCHEME_COLOURS))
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

        def swatch(tone: int) -> Swatch:
            return Swatch("██", self.style(tone)) if solid else self._swatch(tone, rule)

        return [(list(map(swatch, tones)), meaning) for tones, meaning in legend(colouring, rule, view)]

    def thumbnail(self, states: Mapping[Cell, int], rule: Rule, columns: int, rows: int) -> list[Content]:
        """A small object in its colours, on whatever background it is put."""
        frame = draw_thumbnail(states, rule, columns, rows, shades=self.shades)
        colours = self.for_rule(rule)._colours
        lines = [Text() for _ in range(rows)]
        for line, glyphs, inks, papers in zip(lines, frame.lines(), frame.ink, frame.paper, strict=True):
            for glyph, ink, paper in zip(glyphs, inks, papers, strict=True):
                line.append(glyph, Style(color=colours[ink], bgcolor=colours[paper] if paper else None))
        return [Content.from_rich_text(line) for line in lines]

    @cached_property
    def bars(self) -> BarStyles:
        named = self._named
        colours = self._colours
        text = self._rich(named["foreground"])
        live = colours[Tone.LIVE]
        accent = colours[Tone.CURSOR]
        canvas = colours[Tone.BACKGROUND]
        faint = self._rich(named["surface"].blend(named["foreground"], 0.6))
        surface = self._rich(named["surface"])
        panel = self._rich(named["panel"])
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
            if self._no_colour:
                colours = [colour.grey for colour in colours]
            colours = [legible(colour, self.scheme, GLYPH_CONTRAST) for colour in colours]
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
            self._colours = []
            for tone, colour in enumerate(mixed):
                is_faint = tone < Tone.LIVE and tone != Tone.POINTER
                self._colours.append(self._rich(colour.grey if is_faint else colour))
        self.style = cache(self._style)

    def _sixteen(self, states: Sequence[Colour]) -> list[RichColour]:
        """Blends would all fall to the background, so each tone is named outright."""
        if self._dark:
            back = "black"
            text = "bright_white"
            live = "bright_cyan"
            warm = "bright_yellow"
            green = "bright_green"
            red = "bright_red"
            magenta = "bright_magenta"
        else:
            back = "bright_white"
            text = "black"
            live = "blue"
            warm = "red"
            green = "green"
            red = "red"
            magenta = "magenta"
        names = [back] * Tone.STATE

        def name_tones(first: int, end: int, name: str) -> None:
            names[first:end] = [name] * (end - first)

        name_tones(Tone.GRID, Tone.LIVE, "bright_black")
        if self._no_colour:
            name_tones(Tone.LIVE, Tone.STATE, text)
            names[Tone.POINTER] = text
        else:
            name_tones(Tone.LIVE, Tone.AGE, live)
            oldest_to_youngest = ["bright_blue"] * 3 + ["cyan"] * 3 + [green, warm]
            names[Tone.AGE : Tone.STAYING] = oldest_to_youngest
            names[Tone.STAYING] = text
            names[Tone.BORN] = green
            names[Tone.DYING] = red
            names[Tone.DIFFERENT] = red
            names[Tone.SELECTED] = text
            names[Tone.GHOST] = magenta
            name_tones(Tone.HIGHLIGHTED, Tone.STATE, warm)
            names[Tone.POINTER] = warm
        for colour in states:
            own = text if self._no_colour else _basic_name(colour, text, self._dark)
            names += [own] * StateShade.SELECTED  # for each shade before that one
            names += [names[Tone.SELECTED], names[Tone.GHOST]]
        return [RichColour.parse(name) for name in names]


def _basic_name(colour: Colour, text: str, dark: bool) -> str:
    """The basic colour of the nearest hue. The nearest colour would often be the background.

    The limits for grey and for bright were set by hand.
    """
    hue, saturation, value = rgb_to_hsv(*(part / 255 for part in colour))
    is_grey = saturation < 0.25
    if is_grey:
        return "bright_black" if 0.25 < value < 0.7 else text
    name = _HUES[round(hue * len(_HUES)) % len(_HUES)]
    is_bright = dark and (value > 0.7 or name == "blue")
    return f"bright_{name}" if is_bright else name
