"""The tones that a dot can have, and the colour that a scheme gives to each."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

TRAIL_SHADES = 6
AGE_SHADES = 8
CROWD_SHADES = 15


class Tone(IntEnum):
    """What a colour means; a scheme says how it looks. Where dots share a character, the highest tone wins."""

    BACKGROUND = 0
    # Grounds, which lie behind cells.
    OUTSIDE = 1
    TILE = 2  # a large dead cell
    SELECTION = 3
    GHOST_GROUND = 4
    HIGHLIGHT = 5
    CURSOR_GROUND = 6
    # Lines and marks.
    GRID = 7
    GRID_MARK = 8
    EDGE = 9
    POINTER = 10
    # Dots. A ramp's name is its first shade.
    TRAIL = 11  # faintest first
    LIVE = TRAIL + TRAIL_SHADES
    SHADE = LIVE + 1  # of the live colour, thinnest crowd first
    DENSITY = SHADE + CROWD_SHADES  # thinnest first
    AGE = DENSITY + CROWD_SHADES  # oldest first
    STAYING = AGE + AGE_SHADES
    BORN = STAYING + 1
    DYING = BORN + 1
    DIFFERENT = DYING + 1  # from the other side of a twin
    SELECTED = DIFFERENT + 1
    GHOST = SELECTED + 1
    HIGHLIGHTED = GHOST + 1
    CURSOR_DEAD = HIGHLIGHTED + 1
    CURSOR = CURSOR_DEAD + 1
    STATE = CURSOR + 1  # from here on, each state of a rule has a tone for each StateShade


class StateShade(IntEnum):
    FAINTEST = 0
    FAINTER = 1
    FAINT = 2
    FULL = 3
    SELECTED = 4
    GHOST = 5


def state_tone(state: int, shade: StateShade = StateShade.FULL) -> int:
    return Tone.STATE + state * len(StateShade) + shade


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def parse(cls, text: str) -> "Colour":
        """From the form #rrggbb."""
        return cls(*bytes.fromhex(text[1:]))

    @property
    def grey(self) -> "Colour":
        level = round(0.2126 * self.red + 0.7152 * self.green + 0.0722 * self.blue)
        return Colour(level, level, level)

    def blend(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(int(own + (theirs - own) * share) for own, theirs in zip(self, other, strict=True)))


BLACK, WHITE = Colour(0, 0, 0), Colour(255, 255, 255)


@dataclass(frozen=True)
class ColourScheme:
    """The few colours from which those of all tones are mixed."""

    dark: bool
    background: Colour
    text: Colour
    live: Colour
    cool: Colour
    warm: Colour
    born: Colour
    dying: Colour

    @property
    def young(self) -> Colour:
        return self.warm.blend(self.text, 0.35) if self.dark else self.warm


DARK_SCHEME = ColourScheme(
    True, *map(Colour.parse, ("#131519", "#d8dce4", "#6fd8bd", "#6f9df1", "#ffb95a", "#a8ea6a", "#ff6f7d"))
)
LIGHT_SCHEME = ColourScheme(
    False, *map(Colour.parse, ("#fafaf9", "#25282e", "#12695f", "#3568d4", "#c75b00", "#2f8f1f", "#cf2f45"))
)


def tone_colours(scheme: ColourScheme, states: Sequence[Colour] = ()) -> list[Colour]:
    """The colour of each tone, given those of a rule's states."""
    back, text, live, cool, warm = scheme.background, scheme.text, scheme.live, scheme.cool, scheme.warm
    ghost = cool.blend(scheme.dying, 0.42)
    colours = [back] * Tone.STATE
    for tone, colour in {
        Tone.OUTSIDE: back.blend(text, 0.045),
        Tone.TILE: back.blend(text, 0.06),
        Tone.SELECTION: back.blend(cool, 0.24),
        Tone.GHOST_GROUND: back.blend(ghost, 0.14),
        Tone.HIGHLIGHT: back.blend(warm, 0.2),
        Tone.CURSOR_GROUND: back.blend(warm, 0.22),
        Tone.GRID: back.blend(text, 0.17),
        Tone.GRID_MARK: back.blend(text, 0.26),
        Tone.EDGE: back.blend(text, 0.5),
        Tone.POINTER: back.blend(warm, 0.8),
        Tone.LIVE: live,
        Tone.STAYING: back.blend(text, 0.68),
        Tone.BORN: scheme.born,
        Tone.DYING: scheme.dying,
        Tone.DIFFERENT: scheme.dying,
        Tone.SELECTED: cool.blend(text, 0.55 if scheme.dark else 0.15),
        Tone.GHOST: ghost.blend(text, 0.2),
        Tone.HIGHLIGHTED: warm.blend(live, 0.25),
        Tone.CURSOR_DEAD: back.blend(warm, 0.55),
        Tone.CURSOR: warm,
    }.items():
        colours[tone] = colour
    colours[Tone.TRAIL : Tone.LIVE] = ramp(TRAIL_SHADES, back.blend(cool, 0.06), back.blend(cool, 0.34))
    colours[Tone.SHADE : Tone.DENSITY] = ramp(CROWD_SHADES, back.blend(cool.blend(live, 0.5), 0.45), live)
    colours[Tone.DENSITY : Tone.AGE] = ramp(CROWD_SHADES, back.blend(cool, 0.35), live, scheme.young)
    colours[Tone.AGE : Tone.STAYING] = ramp(AGE_SHADES, cool, live, scheme.young)
    for colour in states:
        colours += [back.blend(colour, share) for share in (0.55, 0.7, 0.85)]
        colours += [colour, colour.blend(colours[Tone.SELECTED], 0.4), colour.blend(ghost, 0.45)]
    return colours


def ramp(shades: int, *stops: Colour) -> list[Colour]:
    """Evenly spaced colours on the way through the stops."""
    colours = []
    for shade in range(shades):
        passed, rest = divmod(shade * (len(stops) - 1) / max(1, shades - 1), 1)
        colours.append(stops[int(passed)].blend(stops[min(int(passed) + 1, len(stops) - 1)], rest))
    return colours
