"""How the states of a rule look: their colours under a scheme, and their glyphs where colour is lacking."""

import colorsys

from tui_life.render.palette import BLACK, WHITE, Colour, ColourScheme, ramp
from tui_life.rules import Rule

# The least contrasts with the background, as the web's accessibility guidelines measure them.
_MARK_CONTRAST, _LIVE_CONTRAST, GLYPH_CONTRAST = 1.35, 2.8, 4.5
ENVELOPE_STATE = 2  # the state of History and Super that shows where cells have lived
_GOLDEN_TURN = 0.381966  # hues this far apart never repeat, and neighbouring states differ most
_HISTORY_GLYPHS = {2: "..", 3: "▓▓", 4: "xx", 5: "▒▒", 6: "XX"}


def has_own_colours(rule: Rule) -> bool:
    """Whether cells are coloured by their state, and not by the theme."""
    return rule.states > 2 or bool(rule.family.colours)


def has_marks(rule: Rule) -> bool:
    """Whether some states other than 0 are not live, as History's envelope and walls."""
    return len(rule.live_states) < rule.states - 1


def state_colours(rule: Rule, scheme: ColourScheme) -> list[Colour]:
    """One for each state. State 0 is always the scheme's background, and every other can be seen on it."""
    back, given = scheme.background, {state: Colour(*rgb) for state, rgb in rule.family.colours.items()}
    # The colours were chosen to go with that of state 0, which is dark unless the rule says otherwise.
    inverted = (_luminance(given.get(0, BLACK)) < 0.3) != scheme.dark
    chosen = _fading(rule.states, scheme) if rule.family.ages else _assorted(rule.states, scheme)
    colours = [back]
    for state in range(1, rule.states):
        if state not in given:
            colours.append(chosen[state - 1])
            continue
        colour = _inverted(given[state]) if inverted else given[state]
        if state == ENVELOPE_STATE and has_marks(rule) and not scheme.dark:  # it must not be stronger than cells
            colour = back.blend(colour, 0.35)
        colours.append(legible(colour, scheme, _LIVE_CONTRAST if state in rule.live_states else _MARK_CONTRAST))
    return colours


def state_glyphs(rule: Rule) -> list[str]:
    """Two columns for each state: shades for a few states or fading ones, and otherwise its number."""
    states = range(2, rule.states)
    if rule.states <= 4:
        others = [glyph * 2 for glyph in "▒░"[: len(states)]]
    elif rule.family.ages:
        others = ["▓▒░"[3 * (state - 2) // len(states)] * 2 for state in states]
    else:
        named = _HISTORY_GLYPHS if has_marks(rule) else {}
        others = [named.get(state, f"{state:02}" if rule.states <= 100 else f"{state:02X}") for state in states]
    return ["  ", "██", *others]


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _fading(states: int, scheme: ColourScheme) -> list[Colour]:
    """The live state has a warm colour, and the dying states ever cooler and fainter ones."""
    violet = scheme.cool.blend(scheme.dying, 0.3)
    last = legible(scheme.background.blend(violet, 0.36), scheme, _MARK_CONTRAST)
    if states <= 4:
        return [scheme.young, *ramp(2, scheme.cool, scheme.background.blend(violet, 0.5))]
    return [scheme.young, *ramp(states - 2, scheme.live, scheme.cool, scheme.background.blend(violet, 0.7), last)]


def _assorted(states: int, scheme: ColourScheme) -> list[Colour]:
    first = colorsys.rgb_to_hls(*(part / 255 for part in scheme.live))[0]
    lightnesses = (0.66, 0.52, 0.78) if scheme.dark else (0.42, 0.3, 0.54)
    others = (_from_hls(first + step * _GOLDEN_TURN, lightnesses[step // 5 % 3], 0.7) for step in range(1, states - 1))
    return [scheme.live, *(legible(colour, scheme, _LIVE_CONTRAST) for colour in others)]


def _inverted(colour: Colour) -> Colour:
    """Light for dark, in the same hue."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    return _from_hls(hue, 1 - lightness, saturation)


def legible(colour: Colour, scheme: ColourScheme, least: float) -> Colour:
    """The colour, made just so much lighter or darker that it stands out from the background."""
    away = WHITE if scheme.dark else BLACK
    blends = (colour.blend(away, step / 50) for step in range(50))
    return next((blend for blend in blends if contrast(blend, scheme.background) >= least), away)


def _from_hls(hue: float, lightness: float, saturation: float) -> Colour:
    return Colour(*(round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation)))


def _luminance(colour: Colour) -> float:
    red, green, blue = (part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
