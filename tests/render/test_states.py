from dataclasses import replace

import pytest

from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.render.colourings import Ages, Colouring
from tui_life.render.glyphs import draw, draw_thumbnail
from tui_life.render.palette import DARK_SCHEME, LIGHT_SCHEME, Colour, StateShade, Tone, state_tone, tone_colours
from tui_life.render.scene import SELECTION, Ghost, Scene
from tui_life.render.states import contrast, state_colours, state_glyphs
from tui_life.render.viewport import Viewport
from tui_life.rules import Rule, RuleFile

RULES = ["LifeHistory", "LifeSuper", "WireWorld", "Langtons-Ant", "345/2/4", "23/3/8", "23/3/256"]


def rule_with_colours(colours, states=3):
    table = f"@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n"
    return Rule(RuleFile.parse(f"@RULE Painted\n{table}@COLORS\n{colours}\n"))


def states_shown(frame):
    tones = {*frame.ink[frame.glyphs != ord(" ")].tolist(), *frame.paper.reshape(-1).tolist()}
    return {(tone - Tone.STATE) // len(StateShade) for tone in tones if tone >= Tone.STATE}


@pytest.mark.parametrize("scheme", [DARK_SCHEME, LIGHT_SCHEME])
@pytest.mark.parametrize("name", RULES)
def test_every_state_can_be_seen_on_the_background(name, scheme):
    background, *others = state_colours(Rule.parse(name), scheme)
    assert background == scheme.background
    assert min(contrast(colour, background) for colour in others) >= 1.3


def test_a_rule_files_colours_are_kept_where_they_can_be_seen_and_turned_where_they_cannot():
    rule = rule_with_colours("1 255 128 0\n2 255 255 255")
    assert state_colours(rule, DARK_SCHEME)[1:] == [Colour(255, 128, 0), Colour(255, 255, 255)]
    assert state_colours(rule, LIGHT_SCHEME)[2] == Colour(0, 0, 0)
    assert state_colours(rule_with_colours("0 255 255 255\n1 0 0 0"), DARK_SCHEME)[1] == Colour(255, 255, 255)


def test_states_without_given_colours_all_differ_in_colour_and_in_glyph():
    rule = rule_with_colours("", 256)
    assert len(set(state_colours(rule, DARK_SCHEME))) == len(set(state_glyphs(rule))) == 256


@pytest.mark.parametrize("zoom", range(-3, 9))
@pytest.mark.parametrize("shades", [True, False])
@pytest.mark.parametrize(("rule", "states"), [("LifeHistory", (1, 2, 6)), ("23/3/256", (1, 7, 255))])
def test_states_show_at_every_zoom(rule, states, zoom, shades):
    apart = 4 << zoom if zoom > 0 else 2
    world = World({(apart * (place - 1), 0): state for place, state in enumerate(states)}, rule)
    assert states_shown(draw(Scene(world, Viewport(zoom=zoom, columns=100)), shades=shades)) == set(states)


def test_without_colour_states_have_glyphs():
    history = World({(state, 0): state for state in range(1, 7)}, "LifeHistory")
    assert draw(Scene(history, Viewport(4, 0, 0, 12, 1), grid=False), shades=False).lines() == ["██..▓▓xx▒▒XX"]


def test_a_signal_shows_through_its_wire_and_a_live_cell_through_its_envelope():
    for rule, behind in (("WireWorld", 3), ("LifeHistory", 2)):
        world = World({(x, y): behind for x in range(8) for y in range(16)} | {(1, 1): 1}, rule)
        for zoom in (2, 3, 4):
            assert 1 in states_shown(draw(Scene(world, Viewport(zoom=zoom))))


@pytest.mark.parametrize("colouring", [Colouring.AGE, Colouring.CHANGES, Colouring.DENSITY])
def test_walls_keep_their_colour_under_every_colouring(colouring):
    world = World({(0, 0): 1, (5, 0): 6}, "LifeHistory")
    assert 6 in states_shown(draw(Scene(world, Viewport(), colouring, world.step()), Ages()))


def test_changes_follow_the_signal_along_a_wire():
    wire = World({(0, 0): 2, (1, 0): 1, (2, 0): 3, (3, 0): 3}, "WireWorld")
    frame = draw(Scene(wire, Viewport(2, 0, 0, 8, 1), Colouring.CHANGES, wire.step()))
    assert frame.ink[0, ::2].tolist() == [state_tone(2), Tone.DYING, Tone.BORN, state_tone(3)]


def test_a_selection_and_a_ghost_keep_their_states():
    world, box = World({(0, 0): 2, (1, 0): 3}, "WireWorld"), Rect(0, 0, 2, 1)
    scene = Scene(world, Viewport(2, 0, 0, 8, 1), overlays=SELECTION.over(box), ghost=Ghost(world, box, 2, 0))
    wanted = [state_tone(state, shade) for shade in (StateShade.SELECTED, StateShade.GHOST) for state in (2, 3)]
    assert draw(scene).ink[0, ::2].tolist() == wanted
    in_life = replace(scene, world=World(), overlays=())
    assert draw(in_life).ink[0, 4::2].tolist() == [Tone.GHOST] * 2


def test_a_thumbnail_has_its_states():
    frame = draw_thumbnail({(0, 0): 1, (1, 0): 2, (2, 0): 3}, Rule.parse("345/2/4"), 6, 2, shades=True)
    assert states_shown(frame) == {1, 2, 3}


def test_in_braille_the_envelope_is_easier_to_see_than_as_solid_cells_and_leaves_no_hole_in_a_selection():
    area, view = Rect(-8, -8, 16, 16), Viewport(zoom=2)
    world = World({(x, y): 2 for x in range(-8, 8) for y in range(-8, 8)}, "LifeHistory")
    (column, row), colours = view.character_of((0, 0)), state_colours(world.rule, DARK_SCHEME)
    dots = tone_colours(DARK_SCHEME, colours)[draw(Scene(world, view)).ink[row, column]]
    assert contrast(dots, DARK_SCHEME.background) > 2 * contrast(colours[2], DARK_SCHEME.background)
    assert draw(Scene(world, view, overlays=SELECTION.over(area))).paper[row, column] == Tone.SELECTION


def test_the_cursor_on_a_large_cell_stands_on_the_colour_of_its_state():
    frame = draw(Scene(World({(0, 0): 3}, "WireWorld"), Viewport(zoom=-1), cursor=(0, 0)))
    assert frame.paper[frame.glyphs == ord("[")].tolist() == [state_tone(3)]


def test_a_piece_shows_its_marks_over_a_world_that_has_no_history_yet():
    piece, view = World({(0, 0): 1, (1, 0): 2}, "LifeHistory"), Viewport()
    frame = draw(Scene(World(), view, ghost=Ghost(piece, Rect(0, 0, 3, 1), 0, 0), grid=False))
    column, row = view.character_of((0, 0))
    assert frame.lines()[row][column : column + 6] == "▓▓██  "
