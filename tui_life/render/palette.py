"""The tones that a dot can have, and the colour that a scheme gives to each."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

TRAIL_SHADES = 6
AGE_SHADES = 8
CROWD_SHADES = 15


class Tone(IntEnum):
    """What a colour means; a scheme says how it looks.

    The tones come in groups, and drawing tells the groups apart by comparing with their first members, as in
    `tone >= Tone.LIVE`. So a new tone goes at the end of its group. Where dots share a character, the highest wins.
    """

    BACKGROUND = 0
    # Grounds, which lie behind cells.
    OUTSIDE = auto()  # of a bounded grid
    TILE = auto()  # a large dead cell
    SELECTION = auto()
    GHOST_GROUND = auto()
    HIGHLIGHT = auto()
    CURSOR_GROUND = auto()
    # Lines and marks.
    GRID = auto()
    GRID_MARK = auto()
    EDGE = auto()
    POINTER = auto()
    # Dead cells. A series of shades is named by its first.
    TRAIL = auto()  # faintest first
    # Live cells, in their colourings.
    LIVE = TRAIL + TRAIL_SHADES  # type: ignore[operator]
    SHADE = auto()  # of the live colour, thinnest crowd first
    DENSITY = SHADE + CROWD_SHADES  # type: ignore[operator]  # thinnest first
    AGE = DENSITY + CROWD_SHADES  # oldest first
    STAYING = AGE + AGE_SHADES
    BORN = auto()
    DYING = auto()
    # Cells under an overlay, the ghost or the cursor.
    DIFFERENT = auto()  # from the other side of a twin
    SELECTED = auto()
    GHOST = auto()
    HIGHLIGHTED = auto()
    CURSOR_DEAD = auto()
    CURSOR = auto()
    # From here on, each state of a rule has a tone for each StateShade.
    STATE = auto()


CLEAREST_TRAIL = Tone.LIVE - 1

# Among 16 colours or none, these tones would not show, so in text they have glyphs of their own.
GLYPHS_FOR_COLOURS = {
    Tone.SELECTION: "░",
    Tone.GHOST_GROUND: ":",
    Tone.HIGHLIGHT: "~",
    Tone.DIFFERENT: "@",
}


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
        """The grey that is as bright. The weights are those of sRGB's luminance."""
        level = round(0.2126 * self.red + 0.7152 * self.green + 0.0722 * self.blue)
        return Colour(level, level, level)

    def blend(self, other: "Colour", share: float) -> "Colour":
        """The colour that lies this share of the way to the other."""
        parts = zip(self, other, strict=True)
        return Colour(*(int(own + (theirs - own) * share) for own, theirs in parts))


BLACK = Colour(0, 0, 0)
WHITE = Colour(255, 255, 255)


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
    dark=True,
    background=Colour.parse("#131519"),
    text=Colour.parse("#d8dce4"),
    live=Colour.parse("#6fd8bd"),
    cool=Colour.parse("#6f9df1"),
    warm=Colour.parse("#ffb95a"),
    born=Colour.parse("#a8ea6a"),
    dying=Colour.parse("#ff6f7d"),
)
LIGHT_SCHEME = ColourScheme(
    dark=False,
    background=Colour.parse("#fafaf9"),
    text=Colour.parse("#25282e"),
    live=Colour.parse("#12695f"),
    cool=Colour.parse("#3568d4"),
    warm=Colour.parse("#c75b00"),
    born=Colour.parse("#2f8f1f"),
    dying=Colour.parse("#cf2f45"),
)


def tone_colours(scheme: ColourScheme, states: Sequence[Colour] = ()) -> list[Colour]:
    """The colour of each tone, given those of a rule's states. All the shares were set by hand."""
    back, text = scheme.background, scheme.text
    live, cool, warm = scheme.live, scheme.cool, scheme.warm
    ghost = cool.blend(scheme.dying, 0.42)
    single = {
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
    }
    colours = [back] * Tone.STATE
    for tone, colour in single.items():
        colours[tone] = colour
    colours[Tone.TRAIL : Tone.LIVE] = ramp(TRAIL_SHADES, back.blend(cool, 0.06), back.blend(cool, 0.34))
    colours[Tone.SHADE : Tone.DENSITY] = ramp(CROWD_SHADES, back.blend(cool.blend(live, 0.5), 0.45), live)
    colours[Tone.DENSITY : Tone.AGE] = ramp(CROWD_SHADES, back.blend(cool, 0.35), live, scheme.young)
    colours[Tone.AGE : Tone.STAYING] = ramp(AGE_SHADES, cool, live, scheme.young)
    for colour in states:
        shades = {
            StateShade.FAINTEST: back.blend(colour, 0.55),
            StateShade.FAINTER: back.blend(colour, 0.7),
            StateShade.FAINT: back.blend(colour, 0.85),
            StateShade.FULL: colour,
            StateShade.SELECTED: colour.blend(single[Tone.SELECTED], 0.4),
            StateShade.GHOST: colour.blend(ghost, 0.45),
        }
        colours += shades.values()
    return colours


def ramp(shades: int, *stops: Colour) -> list[Colour]:
    """Evenly spaced colours on the way through the stops."""
    last_stop = len(stops) - 1
    colours = []
    for shade in range(shades):
        place = shade * last_stop / max(1, shades - 1)
        before = int(place)
        after = min(before + 1, last_stop)
        colours.append(stops[before].blend(stops[after], place - before))
    return colours
