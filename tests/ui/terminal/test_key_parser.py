from itertools import pairwise
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.events import CursorPosition, Key

from tui_life.ui.terminal import key_parser
from tui_life.ui.terminal.graphics import PixelMouse


@pytest.mark.parametrize(
    ("gap", "then", "keys"),
    [
        (0.03, "g", ["escape", "g"]),
        (0.03, "\r", ["escape", "enter"]),
        (0.03, "[", ["escape", "left_square_bracket"]),
        (0.03, "\x1b[A", ["escape", "up"]),
        (0.001, "[A", ["up"]),
    ],
)
def test_esc_is_a_key_of_its_own_unless_the_rest_of_a_sequence_follows_at_once(monkeypatch, gap, then, keys):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(key_parser, "time", clock)
    parser = key_parser.KeyParser()
    events = [*parser.feed("\x1b"), *parser.tick()]
    clock.monotonic = lambda: gap
    assert [event.key for event in (*events, *parser.feed(then), *parser.tick())] == keys


PASTE = "x = 3, y = 3\rbo$2bo$3o!"
SENT = f"a\x1b[200~{PASTE}\x1b[201~b"


@given(st.lists(st.integers(0, len(SENT)), max_size=3, unique=True), st.sets(st.integers(1, 60)))
def test_a_paste_arrives_whole_wherever_replies_fall_in_it_and_however_the_reads_cut_it(replies, cuts):
    stream = SENT
    for place in sorted(replies, reverse=True):
        stream = f"{stream[:place]}\x1b[12;40R{stream[place:]}"
    edges = [0, *sorted(cut for cut in cuts if cut < len(stream)), len(stream)]
    with mock.patch.object(key_parser, "time", SimpleNamespace(monotonic=lambda: 0.0)):
        parser = key_parser.KeyParser()
        events = [event for start, end in pairwise(edges) for event in parser.feed(stream[start:end])]
    typed = [getattr(event, "text", None) or event.key for event in events if not isinstance(event, CursorPosition)]
    assert (typed, len(events) - len(typed)) == (["a", PASTE, "b"], len(replies))


def test_a_paste_whose_end_is_lost_does_not_swallow_the_keys_for_ever(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(key_parser, "time", clock)
    parser = key_parser.KeyParser()
    assert not list(parser.feed("\x1b[200~3o!"))
    clock.monotonic = lambda: 60.0
    paste, key = *parser.tick(), *parser.feed("q")
    assert (paste.text, key.key) == ("3o!", "q")


def test_a_drag_beyond_the_left_edge_is_not_typed_as_keys_when_it_is_cut_by_a_reply(monkeypatch):
    monkeypatch.setattr(key_parser, "time", SimpleNamespace(monotonic=lambda: 0.0))
    parser = key_parser.KeyParser(pixel_mouse=lambda: PixelMouse((8, 16), first=1))
    assert not list(parser.feed("\x1b[<32;-15\x1b[12"))
    events = list(parser.feed(";40R;33Mq"))
    assert isinstance(events[0], CursorPosition)
    assert [event.key for event in events if isinstance(event, Key)] == ["q"]


def test_a_pointer_that_only_hovers_is_reported_every_few_pixels():
    parser = key_parser.KeyParser(pixel_mouse=lambda: PixelMouse((8, 16), first=0))
    moves = parser.feed("".join(f"\x1b[<35;{x};32M" for x in range(80, 89)))
    assert [(move.pointer_x, move.pointer_y) for move in moves] == [(10, 2), (10.5, 2), (11, 2)]
