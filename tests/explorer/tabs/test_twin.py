import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pictures import GLIDER, R_PENTOMINO
from tui_life.engine import MemoryCapReached, World
from tui_life.errors import UserError
from tui_life.explorer.document import Document
from tui_life.explorer.editing.piece import HeldPiece
from tui_life.explorer.explorer import Explorer
from tui_life.explorer.tabs.twin import LEFT, RIGHT, Comparison, Twin, copy_of
from tui_life.explorer.time.history import Change
from tui_life.formats import Pattern
from tui_life.geometry import Rect
from tui_life.rules import Rule

HIGH_LIFE = Rule.parse("B36/S23")


def twin_of(world, generation=0):
    left = Explorer(Document.opened(Pattern(world, "Mine")))
    left.time.go_to(generation)
    left.time.settle()
    twin = Twin(left, copy_of(left), LEFT)
    twin.switch()
    return settled(twin)


def settled(twin):
    for _ in range(2):
        twin.leader.time.settle()
        twin.keep_up()
        twin.follower.time.settle()
    if worlds := twin.uncompared:
        twin.absorb(Comparison.of(*worlds))
    assert twin.in_step
    return twin


def generations(twin):
    return [side.world.generation for side in twin.sides]


def test_a_twin_shares_the_past_but_never_the_file(tmp_path):
    left = Explorer(Document.opened(Pattern(GLIDER, "Mine"), tmp_path / "mine.rle"))
    left.time.go_to(8)
    left.time.settle()
    copy = copy_of(left)
    assert (copy.world, copy.document.name, copy.document.path) == (GLIDER.moved(2, 2), "Mine (twin)", None)
    copy.time.reset()
    assert copy.world == GLIDER and left.world.generation == 8


def test_the_shared_timeline_starts_at_the_later_change():
    twin = twin_of(R_PENTOMINO, 5)
    twin.leader.change_rule(HIGH_LIFE)
    twin.switch()
    settled(twin).leader.time.go_to(40)
    assert settled(twin).shown.worlds == (R_PENTOMINO.step(40), R_PENTOMINO.step(5).with_rule(HIGH_LIFE).step(35))
    twin.leader.time.reset()
    assert generations(settled(twin)) == [5, 5] and not twin.shown.differences
    with pytest.raises(UserError, match="The other side starts at generation 5"):
        twin.leader.time.step(-1)


def test_a_side_that_starts_later_waits_and_then_joins_in():
    twin = twin_of(GLIDER, 10)
    twin.leader.change_rule(HIGH_LIFE)
    twin.switch()
    twin.leader.open(Pattern(R_PENTOMINO))
    assert generations(settled(twin)) == [0, 10] and twin.shown.differences is None
    twin.leader.time.go_to(12)
    assert generations(settled(twin)) == [12, 12] and twin.shown.differences


def test_while_one_side_is_ahead_both_show_the_last_generation_in_common():
    twin = twin_of(GLIDER)
    twin.leader.time.step(1)
    twin.leader.time.settle()
    twin.keep_up()
    assert generations(twin) == [0, 1] and not twin.in_step
    assert [scene.world.generation for scene in twin.scenes(twin.leader.scene)] == [0, 0]
    twin.stop()
    assert generations(settled(twin)) == [0, 0]


def test_if_the_follower_has_no_memory_to_go_on_the_leader_comes_back(monkeypatch):
    twin = twin_of(GLIDER)
    twin.leader.time.step(9)
    twin.leader.time.settle()
    twin.keep_up()

    def full(*_, **__):
        raise MemoryCapReached

    monkeypatch.setattr(World, "run", full)
    with pytest.raises(UserError, match="memory cap"):
        twin.follower.time.settle()
    monkeypatch.undo()
    assert generations(settled(twin)) == [0, 0]


def test_the_view_play_and_a_piece_in_hand_go_over_to_the_other_side():
    twin = twin_of(GLIDER)
    right = twin.leader
    right.camera.centre((70, 9))
    right.time.change_speed(2)
    right.time.play()
    right.editor.hold(HeldPiece.of(Pattern(R_PENTOMINO), right.world.rule))
    twin.switch()
    left = twin.leader
    assert (left.camera.view, left.camera.cursor) == (right.camera.view, (70, 9))
    assert left.time.player.playing and left.time.player.rate == 60 and not right.time.player.playing
    assert left.editor.piece and not right.editor.piece


def test_a_fit_takes_in_both_sides():
    twin = twin_of(GLIDER)
    twin.leader.editor.apply(GLIDER.moved(300, 0), Change.EDIT)
    settled(twin).leader.camera.fit(twin.leader.world)
    assert twin.leader.camera.view.shows(Rect(0, 0, 303, 3))


_ACTIONS = st.sampled_from(["switch", "toggle", "rule", "undo", "redo", "reset"]) | st.integers(-4, 9)


@given(st.lists(_ACTIONS, max_size=14))
def test_whatever_is_done_each_side_is_its_own_start_stepped_to_the_common_generation(actions):
    twin = twin_of(R_PENTOMINO, 3)
    for action in actions:
        leader, untouched = twin.leader, twin.follower.time.timeline
        match action:
            case "switch":
                twin.switch()
            case "toggle":
                leader.editor.toggle()
            case "rule":
                leader.change_rule(HIGH_LIFE)
            case "undo" if leader.time.history.can_undo:
                leader.undo()
            case "redo" if leader.time.history.can_redo:
                leader.redo()
            case "reset":
                leader.time.reset()
            case int() if leader.world.generation + action >= leader.time.first:
                leader.time.step(action)
        now = settled(twin).leader.world.generation
        assert untouched in [side.time.timeline for side in twin.sides]
        for side in twin.sides:
            start = side.time.timeline.start
            assert side.world == start.step(max(now - start.generation, 0))
        if len(set(generations(twin))) == 1:
            assert set(twin.shown.differences) == set(twin.sides[LEFT].world) ^ set(twin.sides[RIGHT].world)
