from types import SimpleNamespace

import pytest

from tui_life.render.look import Graphics
from tui_life.render.viewport import PixelScreen
from tui_life.ui.terminal.graphics import REPLY, GraphicsSupport, character_size_in
from tui_life.ui.terminal.key_parser import GraphicsReply, KeyParser

NAME = "\x1b[>0q"
KITTY = {
    NAME: "\x1bP>|kitty(0.32.0)\x1b\\",
    "\x1b_Gi=31": "\x1b_Gi=31;OK\x1b\\",
    "\x1b[c": "\x1b[?62;c",
    "\x1b[16t": "\x1b[6;17;8t",
}
SIXEL = {
    NAME: "\x1bP>|XTerm(379)\x1b\\",
    "\x1b[c": "\x1b[?63;1;2;4;6c",
    "\x1b[16t": "\x1b[6;20;10t",
    "\x1b[?1;1;0S": "\x1b[?1;0;16S",
}
UNKNOWN = KITTY | {NAME: "\x1bP>|Newcomer 1.0\x1b\\", "\x1b[?1016$p": "\x1b[?1016;2$y"}


class Conversation:
    """A terminal that gives these answers, at the end of a link that carries `rate` bytes a second."""

    def __init__(self, answers, rate=10**8, choice=Graphics.AUTO):
        self.answers, self.rate, self.now, self.sent, self._unread = answers, rate, 0.0, "", []
        self.support = GraphicsSupport(choice, self._unread.append, pytest.fail)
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


def test_sixel_with_few_colours_and_no_pixel_mouse():
    support = Conversation(SIXEL).support
    assert (support.protocol, support.screen, support.registers) == (Graphics.SIXEL, PixelScreen(10, 20, False), 16)


@pytest.mark.parametrize(
    "talk",
    [
        {"answers": {}},
        {"answers": SIXEL | {"\x1b[c": "\x1b[?4;6c"}},  # a first number of 4 is a model of terminal, and not sixel
        {"answers": {key: SIXEL[key] for key in (NAME, "\x1b[c")}},  # it does not say how large a character is
        {"answers": {key: KITTY[key] for key in (NAME, "\x1b[c", "\x1b[16t")}},  # its images are turned off
        {"answers": UNKNOWN},
        {"answers": KITTY, "rate": 100_000},
        {"answers": KITTY, "choice": Graphics.TEXT},
    ],
)
def test_text_for_a_silent_plain_or_unknown_terminal_and_for_a_slow_link(talk):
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


def test_an_unknown_terminal_is_sent_no_question_that_it_might_print():
    assert Conversation(UNKNOWN).sent == NAME + "\x1b[c"


def test_a_choice_by_hand_holds_in_an_unknown_terminal_and_on_a_slow_link_but_the_mouse_keeps_to_characters():
    support = Conversation(UNKNOWN, rate=1000, choice=Graphics.KITTY).support
    assert (support.protocol, support.screen) == (Graphics.KITTY, PixelScreen(8, 17, exact_mouse=False))


@pytest.mark.parametrize(
    ("window", "character"),
    [
        ((100, 30, 804, 514), (8, 17)),  # xterm
        ((80, 24, 1284, 820), (16, 34)),  # with a large font
        ((237, 62, 1920, 1060), (8, 17)),  # with a scroll bar, and stretched to fill the screen
        ((100, 30, 855, 550), None),  # with a border of 20, which makes characters of 17 seem 18 pixels tall
        ((100, 30, 0, 0), None),
    ],
)
def test_the_size_of_a_character_is_taken_from_the_window_only_where_the_border_cannot_mislead(window, character):
    assert character_size_in(*window) == character


@pytest.mark.parametrize("reply", [*KITTY.values(), *SIXEL.values(), "\x1b[?1016;1$y", "\x1b[?1;3S"])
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
