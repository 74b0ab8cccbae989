"""The view that moves by itself. What should be in sight is judged by the census, which finds ships in another way."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from tests.pictures import GLIDER, picture
from tui_life import library, load
from tui_life.analysis import NotAnalysable, census
from tui_life.engine import World
from tui_life.explorer.camera.camera import Subject
from tui_life.explorer.document import Document
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.gestures import Gestures
from tui_life.explorer.time.history import Change
from tui_life.explorer.time.player import ONE_A_FRAME
from tui_life.formats import Pattern, loads
from tui_life.geometry import Rect, box_around
from tui_life.render.glyphs import draw
from tui_life.render.viewport import SQUARES, PixelScreen
from tui_life.ui.screens.main import BAR_ROWS

TEXT, PIXELS = (80, 24 - BAR_ROWS, None), (140, 45 - BAR_ROWS, PixelScreen(8, 17))
FRAMES_A_SECOND = 15
LIBRARY = sorted(Path(__file__).parents[2].glob("patterns/*/*.*"))
R_PENTOMINO_ASH = 109, 51  # the published size, without its six gliders


class Watcher:
    def __init__(self, what, canvas=TEXT):
        pattern = library.find(what) if isinstance(what, str) else Pattern(what) if isinstance(what, World) else what
        self.explorer = explorer = Explorer(Document.opened(pattern))
        self.camera, self.time, self.tracker, self.now = explorer.camera, explorer.time, explorer.tracker, 0.0
        self.camera.resize(*canvas)
        explorer.show_as_opened()

    @property
    def view(self):
        return self.camera.view

    @property
    def world(self):
        return self.explorer.world

    def frames(self, seconds, rate=FRAMES_A_SECOND):
        """Play on, and give the view of each frame."""
        if not self.time.player.playing:
            self.time.play()
        for _ in range(round(seconds * rate)):
            self.now += 1.001 / rate
            self.time.settle(self.now)
            self.tracker.settle(self.now)
            yield self.view

    def play(self, seconds, rate=FRAMES_A_SECOND):
        return list(self.frames(seconds, rate))

    def go_to(self, generation, change=Change.JUMP):
        self.time.go_to(generation, change)
        self.time.settle()
        self.tracker.settle(self.now)

    def fit(self):
        self.tracker.fit()
        self.tracker.settle(self.now)

    def cells_in_view(self):
        return self.world.within(self.view.cells).population


def share_of_the_action_in_view(world, view):
    """Of the cells that are in no ship, or if there are none, of all."""
    if world.within(view.cells).population == world.population:
        return 1
    try:
        items = [item for row in census(world, longest=4) for item in row.items]
        cells = [cell for item in items if not (item.motion and item.motion.moves) for cell in item.cells]
    except NotAnalysable:
        cells = []
    cells = cells or list(world)
    return sum(cell in view.cells for cell in cells) / len(cells)


def moves_in(views):
    """How many times the view sets off."""
    changes = [one != other for one, other in pairwise(views)]
    return sum(now and not before for before, now in pairwise([False, *changes]))


@pytest.mark.parametrize("path", LIBRARY, ids=lambda path: path.stem)
def test_every_pattern_of_the_library_shows_its_action_for_ten_seconds(path):
    for canvas in (TEXT, PIXELS):
        watcher, shares, covered = Watcher(load(path), canvas), [], None
        for frame, view in enumerate(watcher.frames(10)):
            if watcher.world:
                assert watcher.cells_in_view()
                covered = box_around([covered, watcher.world.extent])
                assert view.cells.height <= max(44, 5 * max(covered.width, covered.height))  # it is no speck
                if frame % 5 == 0:
                    shares.append(share_of_the_action_in_view(watcher.world, view))
        assert min(shares) >= 0.8 and sum(shares) >= 0.99 * len(shares), canvas


@pytest.mark.parametrize("canvas", [TEXT, PIXELS])
def test_a_glider_has_room_to_fly_and_then_the_view_travels_with_it(canvas):
    watcher = Watcher("glider", canvas)
    first = watcher.view
    assert set(watcher.play(1)) == {first}
    views = watcher.play(20)
    assert {(view.zoom, view.stretch) for view in views} == {(first.zoom, first.stretch)}
    x, y = watcher.world.bounds.middle
    assert abs(views[-1].x - x) <= 2 and abs(views[-1].y - y) <= 2 and x > 70


@pytest.mark.parametrize("zoom", [-1, 0, 1, 2])
def test_the_ground_shows_that_a_ship_moves(zoom):
    watcher = Watcher("glider")
    watcher.camera.view = replace(watcher.view, zoom=zoom, stretch=0)
    watcher.play(4)
    before = draw(watcher.explorer.scene).lines()
    watcher.go_to(watcher.world.generation + 16)
    after = draw(watcher.explorer.scene).lines()
    assert watcher.cells_in_view() == 5 and before != after and "+" in "".join(after)


@pytest.mark.parametrize("canvas", [TEXT, PIXELS])
@pytest.mark.parametrize("name", ["block", "pulsar", "pentadecathlon", "queen-bee-shuttle", "gosper-glider-gun"])
@pytest.mark.parametrize("faster", [0, 2, 9])
def test_the_view_of_an_oscillator_or_a_gun_never_moves(name, canvas, faster):
    watcher = Watcher(name, canvas)
    first = watcher.view
    watcher.time.change_speed(faster)
    assert set(watcher.play(5, rate=60 if faster else FRAMES_A_SECOND)) == {first}


@pytest.mark.parametrize("canvas", [TEXT, PIXELS])
def test_the_view_widens_seldom_and_smoothly_and_never_narrows_as_a_pattern_grows(canvas):
    watcher = Watcher("r-pentomino", canvas)
    views = watcher.play(20, rate=60)
    widths = [view.cells.width for view in views]
    assert 2 <= moves_in(views) <= 7
    assert all(after >= before - 1 for before, after in pairwise(widths))
    assert all(abs(after.x - before.x) <= 3 for before, after in pairwise(views))


def test_the_view_travels_with_a_rake_and_leaves_its_gliders_behind():
    watcher = Watcher("space-rake")
    watcher.play(40)
    assert watcher.view.cells.width <= 80 and watcher.view.x > 250 and watcher.cells_in_view() >= 65


def test_a_rake_that_starts_at_a_high_speed_is_in_view_from_its_first_step():
    watcher = Watcher("space-rake")
    watcher.time.player.speed = ONE_A_FRAME + 12
    for view in watcher.frames(0.5, rate=60):
        assert watcher.cells_in_view() >= 65 and view.cells.width <= 160


def test_the_view_closes_in_on_what_is_left_of_something_large():
    watcher = Watcher(World({(0, 0), (1, 0), (2, 0), (900, 0), (-900, 300)}))
    watcher.play(5)
    assert watcher.view.zoom == SQUARES and watcher.cells_in_view() == 3


@pytest.mark.parametrize("canvas", [TEXT, PIXELS])
@pytest.mark.parametrize("change", [Change.JUMP, Change.SCRUB])
def test_a_jump_ends_on_the_ash_without_the_gliders_and_reset_on_the_first_view(canvas, change):
    watcher = Watcher("r-pentomino", canvas)
    first = watcher.view
    for generation in (1103, 10**9):
        watcher.go_to(generation, change)
        assert watcher.cells_in_view() == 116 - 6 * 5 and watcher.view.cells.width < 2 * R_PENTOMINO_ASH[0]
    watcher.go_to(0, change)
    assert watcher.view == first


def test_a_ship_is_in_view_at_once_after_any_jump():
    watcher = Watcher("lwss")
    watcher.play(0.2)
    for generation in (1000, 10**20, 77):
        watcher.time.go_to(generation)
        watcher.time.settle()
        assert watcher.view.shows(watcher.world.bounds) and watcher.view.zoom <= SQUARES


def test_fit_frames_the_action_and_then_everything_and_then_the_action():
    watcher = Watcher("r-pentomino")
    watcher.camera.scroll(500, 0)
    watcher.go_to(1103)
    seen = []
    for _ in range(3):
        watcher.fit()
        seen.append(watcher.cells_in_view())
    assert seen == [86, 116, 86] and watcher.camera.is_automatic


def test_everything_stays_in_view_once_that_is_asked_for():
    watcher = Watcher("gosper-glider-gun")
    watcher.tracker.show_everything()
    watcher.play(20)
    assert watcher.view.shows(watcher.world.bounds) and watcher.world.bounds.height > 70


def test_a_second_fit_changes_nothing_while_nothing_has_escaped():
    watcher = Watcher("gosper-glider-gun")
    watcher.fit()
    watcher.fit()
    assert watcher.camera.subject is Subject.ACTION


@pytest.mark.parametrize(
    "move",
    [
        lambda watcher: watcher.camera.scroll(2, 0),
        lambda watcher: watcher.camera.zoom(-1, watcher.world),
        lambda watcher: watcher.camera.move_cursor(60, 0),
        lambda watcher: watcher.camera.pull(watcher.view.position_at(4, 4), 8, 4),
    ],
)
def test_a_view_that_the_user_has_moved_is_theirs_until_fit(move):
    watcher = Watcher("glider")
    watcher.play(3)
    move(watcher)
    theirs = watcher.view
    assert set(watcher.play(20)) == {theirs} and not watcher.camera.is_automatic
    watcher.go_to(0)
    assert watcher.view == theirs
    watcher.go_to(500)
    watcher.fit()
    watcher.play(10)
    assert watcher.cells_in_view() == 5


def test_the_view_holds_still_under_a_piece_in_hand_and_catches_up_afterwards():
    watcher = Watcher("glider")
    watcher.play(3)
    editor = watcher.explorer.editor
    editor.hold(editor.piece_of(Pattern(GLIDER)))
    held = watcher.view
    assert set(watcher.play(8)) == {held}
    editor.cancel()
    watcher.play(1)
    assert watcher.cells_in_view() == 5


def test_drawing_up_to_the_edge_does_not_move_the_view():
    watcher = Watcher(World())
    gestures, first = Gestures(watcher.explorer), watcher.view
    gestures.press(0, 0)
    gestures.hover(79, 20)
    gestures.release()
    watcher.tracker.settle(5)
    assert watcher.view == first and watcher.world.population == 40


@pytest.mark.parametrize("draw_a_cell", ["toggle", "lower_pen"])
def test_drawing_pauses_a_world_that_plays(draw_a_cell):
    watcher = Watcher("blinker")
    watcher.play(1)
    watcher.camera.move_cursor(4, 3)
    getattr(watcher.explorer.editor, draw_a_cell)()
    assert not watcher.time.player.playing and watcher.camera.cursor in watcher.world


def test_an_authors_view_stays():
    watcher = Watcher(loads("#C [[ X 10 Y 0 ZOOM 16 ]]\nx = 3, y = 3\nbo$2bo$3o!"))
    first = watcher.view
    assert set(watcher.play(10)) == {first}


def test_undoing_a_clearing_brings_the_action_back_into_view():
    watcher = Watcher("r-pentomino")
    watcher.go_to(1103)
    watcher.explorer.editor.clear_all()
    assert watcher.view.clickable
    watcher.explorer.undo()
    watcher.time.settle()
    watcher.tracker.settle(1)
    assert watcher.cells_in_view() == 86


def test_undoing_the_clearing_of_a_large_drawing_shows_all_of_it_again():
    block = picture("**\n**")
    watcher = Watcher(block | block.moved(-200, -100) | GLIDER.moved(200, 100))
    watcher.explorer.editor.clear_all()
    watcher.explorer.undo()
    watcher.tracker.settle(1)
    assert watcher.cells_in_view() == 4 + 4 + 5


def test_undoing_a_cell_leaves_the_view_of_the_ash_alone():
    watcher = Watcher("r-pentomino")
    watcher.go_to(1103)
    before = watcher.view
    watcher.explorer.editor.toggle()
    watcher.explorer.editor.toggle()
    watcher.explorer.undo()
    watcher.tracker.settle(1)
    assert watcher.view == before


@pytest.mark.parametrize("edits", [0, 2])
def test_a_panel_that_shrinks_the_canvas_leaves_the_action_in_view(edits):
    watcher = Watcher("r-pentomino")
    watcher.go_to(1103)
    for _ in range(edits):
        watcher.explorer.editor.toggle()
    watcher.camera.resize(50, 9)
    watcher.tracker.keep_up(1)
    watcher.tracker.settle(1)
    assert watcher.cells_in_view() == 86


def test_a_restart_in_a_smaller_terminal_shows_the_action():
    watcher = Watcher("r-pentomino", PIXELS)
    watcher.go_to(1103)
    explorer = Explorer.resuming(watcher.explorer.session)
    explorer.camera.resize(*TEXT)
    explorer.tracker.keep_up(0)
    explorer.tracker.settle(0)
    assert explorer.world.within(explorer.camera.view.cells).population == 86


def test_the_view_of_a_twin_takes_in_both_sides():
    watcher = Watcher("block")
    watcher.camera.beside = picture("***").moved(200, 0)
    watcher.go_to(100)
    assert watcher.view.shows(Rect(0, 0, 203, 1))


def test_a_growing_pattern_is_kept_in_view_at_a_thousand_generations_a_second():
    watcher = Watcher("blinker-puffer")
    watcher.time.player.speed = ONE_A_FRAME + 4
    watcher.play(3, rate=60)
    assert watcher.cells_in_view() >= 0.9 * watcher.world.population


@pytest.mark.parametrize("subject", [None, Subject.ACTION, Subject.EVERYTHING])
def test_whose_the_view_is_outlasts_a_restart(subject):
    watcher = Watcher("glider")
    watcher.camera.subject = subject
    assert Explorer.resuming(watcher.explorer.session).camera.subject is subject


def test_the_wheel_stops_a_little_beyond_the_whole_pattern():
    watcher = Watcher("gosper-glider-gun")
    gestures = Gestures(watcher.explorer)
    for _ in range(10):
        gestures.zoom(-1, 40, 10)
    assert watcher.view.cells.width == 160
    watcher.go_to(4000)
    for _ in range(30):
        gestures.zoom(-1, 40, 10)
    assert watcher.view.shows(watcher.world.bounds) and watcher.view.cells.height < 5 * watcher.world.bounds.height


def test_the_cursor_is_hidden_from_someone_who_only_watches():
    watcher = Watcher("glider")
    watcher.play(1)
    assert watcher.tracker.hides_cursor
    watcher.camera.move_cursor(1, 0)
    watcher.play(1)
    assert not watcher.tracker.hides_cursor
