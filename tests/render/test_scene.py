import pytest

from tests.pictures import GLIDER
from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.render.colourings import Ages, Colouring
from tui_life.render.composition import compose
from tui_life.render.glyphs import draw
from tui_life.render.palette import Tone
from tui_life.render.scene import FOUND, SELECTION, Ghost, Scene
from tui_life.render.viewport import Viewport

BLINKER = World({(-1, 0), (0, 0), (1, 0)})


def lines(world, view, shades=True, **more):
    return draw(Scene(world, view, **{"grid": False, **more}), shades=shades).lines()


def test_two_columns_a_cell_on_a_grid_with_a_cross_at_every_tenth():
    assert lines(GLIDER, Viewport(2, 1, 0, 9, 3), grid=True) == [
        "+ ██· · ·",
        "· · ██· ·",
        "██████· ·",
    ]


@pytest.mark.parametrize("shades", [True, False])
def test_half_blocks_and_braille(shades):
    assert lines(GLIDER, Viewport(2, 2, 1, 4, 2), shades) == [" ▀▄ ", "▀▀▀ "]
    assert lines(GLIDER, Viewport(2, 2, 2, 2, 1), shades) == ["⠬⠆"]


def test_large_cells_have_gaps_between_them():
    assert lines(GLIDER, Viewport(columns=12, rows=6).fitted(GLIDER.bounds), False, grid=True) == [
        "     ▄▄▄    ",
        "  ·  ███  · ",
        "         ▄▄▄",
        "  ·   ·  ███",
        " ▄▄▄ ▄▄▄ ▄▄▄",
        " ███ ███ ███",
    ]


def test_a_dot_is_lit_by_any_of_its_cells_however_far_out():
    frame = draw(Scene(World({(0, 0), (3 * 2**70 + 5, 2**71)}), Viewport(2**71, 2**71, 72, 2, 1)))
    upper, lower = frame.ink[0] >= Tone.LIVE, frame.paper[0] >= Tone.LIVE
    assert (frame.lines(), upper.tolist(), lower.tolist()) == (["▀▀"], [True, False], [False, True])


@pytest.mark.parametrize("stretch", range(16))
@pytest.mark.parametrize("colouring", [Colouring.PLAIN, Colouring.CHANGES])
def test_a_stretched_view_shows_a_lone_cell_in_just_one_character(stretch, colouring):
    view = Viewport(0, 0, 4, 9, 3, stretch)
    for cell in [(x, x // 2) for x in range(-16, 16, 2)]:
        frame = lines(World({cell}), view, False, colouring=colouring)
        ((column, row),) = [(x, y) for y, line in enumerate(frame) for x, glyph in enumerate(line) if glyph != " "]
        assert view.cells_at(column, row) & Rect(*cell, 1, 1)


def test_arrows_point_to_cells_off_screen():
    world = World({(-(10**20), 0), (0, 10**20)})
    frame = lines(world, Viewport(0, 0, 0, 10, 3))
    assert [line[0] for line in frame].count("◀") == 1 and "▼" in frame[-1]
    assert not set("▶▲") & set("".join(frame))


def test_a_grid_has_its_edge_drawn_and_no_dots_outside():
    assert lines(World({(0, 0)}, "B3/S23:P3,2"), Viewport(0, 0, 0, 10, 4), grid=True) == [
        " ╭──────╮ ",
        " │· · · │ ",
        " │· ██· │ ",
        " ╰──────╯ ",
    ]


def test_an_endless_strip_has_two_edges_and_a_torus_dashed_ones():
    assert lines(World((), "B3/S23:T2,0"), Viewport(0, 0, 0, 8, 2)) == [" ╎    ╎ "] * 2


def test_births_and_deaths_differ_in_glyph():
    changes = {"colouring": Colouring.CHANGES, "upcoming": BLINKER.step()}
    assert lines(BLINKER, Viewport(0, 0, 0, 6, 3), **changes) == ["  ++  ", "▒▒██▒▒", "  ++  "]
    assert lines(BLINKER, Viewport(0, 0, 1, 3, 2), shades=False, **changes) == [" + ", "-+-"]


def test_without_shades_a_selection_and_a_ghost_show_by_glyph():
    ghost = Ghost(World({(0, 0)}), Rect(0, 0, 2, 1), 1, 0)
    assert lines(
        World({(-2, 0)}), Viewport(0, 0, 0, 10, 1), False, overlays=SELECTION.over(Rect(-2, 0, 2, 1)), ghost=ghost
    ) == ["██░░  ▓▓::"]


def test_cells_age_and_leave_trails_that_fade_even_as_the_view_scrolls():
    ages, world = Ages(), BLINKER | {(5, 0)}

    def tone(frame, view, cell):
        return frame.ink[view.character_of(cell)[::-1]]

    trail = []
    for generation in range(20):
        view = Viewport(generation % 3, 0, 0, 30, 5)
        frame = draw(Scene(world.step(generation), view, Colouring.AGE, grid=False), ages)
        trail.append(tone(frame, view, (5, 0)))
    assert Tone.AGE <= tone(frame, view, (0, 0)) < tone(frame, view, (0, 1)) < Tone.STAYING
    assert trail[1:] == sorted(trail[1:], reverse=True)
    assert (trail[1], trail[-1]) == (Tone.LIVE - 1, Tone.BACKGROUND)


@pytest.mark.parametrize(("colouring", "shown"), [(Colouring.DENSITY, "█▒░ "), (Colouring.PLAIN, "█▓▓ ")])
def test_far_out_text_shades_by_how_crowded_a_place_is(colouring, shown):
    crowded = {(x, y) for x in range(8) for y in range(16)}
    half = {(x + 8, y) for x, y in crowded if x % 2}
    view = Viewport(16, 8, 4, 4, 1)
    assert lines(World(crowded | half | {(16, 0)}), view, False, colouring=colouring) == [shown]


@pytest.mark.parametrize(("cursor", "shown"), [((0, 0), "[]"), ((0, -1), "[+"), ((1, 0), "[▒")])
def test_the_cursor_does_not_hide_the_fate_of_its_cell(cursor, shown):
    view = Viewport(*cursor, 0, 2, 1)
    more = {"colouring": Colouring.CHANGES, "upcoming": BLINKER.step(), "pointers": False}
    assert lines(BLINKER, view, cursor=cursor, **more) == [shown]


def test_large_dead_cells_all_look_alike_so_that_none_seems_marked():
    frame = draw(Scene(World(), Viewport(0, 0, -1, 60, 30)))
    assert {*frame.ink.flat, *frame.paper.flat} == {Tone.BACKGROUND, Tone.TILE}


def test_what_a_search_has_found_is_tinted_and_nothing_else():
    view = Viewport(0, 0, 0, 10, 1)  # it shows the cells from -2 to 2
    composed = compose(Scene(BLINKER, view, overlays=FOUND.over(World({(1, 0), (2, 0)}))))
    assert composed.tones.tolist() == [[Tone.BACKGROUND, Tone.LIVE, Tone.LIVE, Tone.HIGHLIGHTED, Tone.BACKGROUND]]
    assert (composed.ground == Tone.HIGHLIGHT).tolist() == [[False, False, False, True, True]]


@pytest.mark.parametrize(
    ("births", "deaths", "ink", "sign"), [(2, 1, Tone.BORN, "+"), (1, 2, Tone.DYING, "-"), (1, 1, Tone.STAYING, "⠉")]
)
def test_a_braille_character_shows_whether_it_gains_or_loses_cells(births, deaths, ink, sign):
    view = Viewport(1, 2, 2, 1, 1)
    left, top = view.cells.x, view.cells.y
    now = World((left, top + y) for y in range(deaths))
    upcoming = World((left + 1, top + y) for y in range(births))
    scene = Scene(now, view, Colouring.CHANGES, upcoming)
    assert draw(scene).ink.tolist() == [[ink]]
    assert draw(scene, shades=False).lines() == [sign]
