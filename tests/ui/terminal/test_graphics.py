from types import SimpleNamespace

import pytest

from tui_life.render.look import Graphics
from tui_life.render.viewport import PixelScreen
from tui_life.ui.terminal.graphics import REPLY, GraphicsSupport
from tui_life.ui.terminal.key_parser import GraphicsReply, KeyParser

KITTY = {"\x1b_Gi=31": "\x1b_Gi=31;OK\x1b\\", "\x1b[c": "\x1b[?62;c", "\x1b[16t": "\x1b[6;17;8t"}
SIXEL = {"\x1b[c": "\x1b[?63;1;2;4;6c", "\x1b[16t": "\x1b[6;20;10t", "\x1b[?1;1;0S": "\x1b[?1;0;16S"}
PLAIN = {"\x1b[c": "\x1b[?4;6c"}  # a first number of 4 is a model of terminal, and not sixel


class Conversation:
    """A terminal that gives these answers, at the end of a link that carries `rate` bytes a second."""

    def __init__(self, answers, rate=10**8, environment=(), choice=Graphics.AUTO):
        self.answers, self.rate, self.now, self.sent, self._unread = answers, rate, 0.0, "", []
        self.support = GraphicsSupport(choice, self._unread.append, dict(environment))
        self.support.start(None)
        self.answer()

    def answer(self):
        while self._unread:
            self.sent += (data := self._unread.pop(0))
            for sequence in data.split("\x1b")[1:]:
                self.now += (len(sequence) + 1) / self.rate
                for question, answer in self.answers.items():
                    if f"\x1b{sequence}".startswith(question):
                        self.support.heard(REPLY.fullmatch(answer), self.now)


def test_kitty_is_preferred_to_sixel():
    support = Conversation(KITTY | {"\x1b[c": SIXEL["\x1b[c"], "\x1b[?1016$p": "\x1b[?1016;2$y"}).support
    assert (support.protocol, support.screen) == (Graphics.KITTY, PixelScreen(8, 17, exact_mouse=True))


def test_sixel_with_few_colours_and_no_pixel_mouse():
    support = Conversation(SIXEL).support
    assert (support.protocol, support.screen, support.registers) == (Graphics.SIXEL, PixelScreen(10, 20, False), 16)


@pytest.mark.parametrize(
    "talk",
    [
        {"answers": {}},
        {"answers": PLAIN},
        {"answers": {"\x1b[c": SIXEL["\x1b[c"]}},  # it does not say how large a character is
        {"answers": SIXEL | {"\x1b[>0q": "\x1bP>|tmux 3.4\x1b\\"}},
        {"answers": SIXEL, "environment": {"TMUX": "/tmp/socket"}},
        {"answers": SIXEL, "environment": {"TERM": "screen-256color"}},
        {"answers": KITTY, "rate": 100_000},
        {"answers": KITTY, "choice": Graphics.TEXT},
    ],
)
def test_text_for_a_silent_or_plain_terminal_for_tmux_and_for_a_slow_link(talk):
    conversation = Conversation(**talk)
    assert (conversation.support.protocol, conversation.support.screen) == (Graphics.TEXT, None)
    assert conversation.now < 0.6


def test_a_link_too_slow_for_the_images_gets_text_but_a_terminal_that_is_only_slow_to_draw_keeps_its_pixels():
    conversation = Conversation(KITTY)
    for rate, protocol in ((10**8, Graphics.KITTY), (400_000, Graphics.TEXT)):
        conversation.rate, conversation.now = rate, conversation.now + 60
        conversation.support.doubt_link(300_000, conversation.now)
        conversation.answer()
        assert conversation.support.protocol is protocol


def test_a_choice_by_hand_holds_whatever_the_terminal_says():
    assert Conversation({}, environment={"TMUX": "1"}, choice=Graphics.SIXEL).support.protocol is Graphics.SIXEL


@pytest.mark.parametrize(
    "reply", [*KITTY.values(), *SIXEL.values(), "\x1bP>|XTerm(379)\x1b\\", "\x1b[?1016;1$y", "\x1b[?1;3S"]
)
def test_a_reply_is_never_typed_as_keys_wherever_it_is_cut(reply, monkeypatch):
    monkeypatch.setattr("tui_life.ui.terminal.key_parser.time", SimpleNamespace(monotonic=lambda: 0.0))
    for cut in range(1, len(reply)):
        parser = KeyParser()
        messages = [*parser.feed("a" + reply[:cut]), *parser.feed(reply[cut:]), *parser.feed("b")]
        assert [each.reply[0] if isinstance(each, GraphicsReply) else each.key for each in messages] == [
            "a",
            reply,
            "b",
        ]


@pytest.mark.parametrize(("name", "report"), [("kitty(0.26.5)", "100;51"), ("XTerm(379)", "101;52")])
def test_the_same_pixel_as_kitty_and_xterm_report_it(name, report):
    answers = KITTY | {"\x1b[>0q": f"\x1bP>|{name}\x1b\\", "\x1b[?1016$p": "\x1b[?1016;1$y"}
    support = Conversation(answers).support
    (press,) = KeyParser(pixel_mouse=lambda: support.pixel_mouse).feed(f"\x1b[<0;{report}M")
    assert (press.pointer_x, press.pointer_y) == (12.5, 3)
