"""A message that lies over the foot of the canvas for a while."""

from textual import events
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.timer import Timer
from textual.widgets import Static

from tui_life.text import printable
from tui_life.ui.keymap import CommandLabel, RunCommand

_LONGEST = 600  # characters
_READING_SPEED = 12  # characters a second


class Notice(Static):
    DEFAULT_CSS = """
    Notice {
        display: none;
        layer: notice;
        dock: bottom;
        width: 100%;
        max-height: 60%;
        padding: 0 1;
        background: $primary 18%;
        color: $foreground;
        &.error { background: $error 25%; }
    }
    """

    class Closed(Message):
        """The message has gone."""

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.lines: tuple[str, ...] = ()
        self._timer: Timer | None = None
        self._offered: str | None = None

    def show(self, *lines: str, error: bool = False, seconds: float = 3, offer: CommandLabel | None = None) -> None:
        """It stays for `seconds` and the time it takes to read, or until the next command. An error stays longer.

        `offer` is a command that gets a button at the end of the message.
        """
        self.dismiss()
        self.lines, text = lines, "\n".join(printable(line[:_LONGEST]) for line in lines)
        self._offered = offer.id if offer else None
        self.update(Content.assemble(text, " ", _button(offer)) if offer else text)
        self.set_class(error, "error")
        self.display = True
        self._timer = self.set_timer((seconds + len(text) / _READING_SPEED) * (3 if error else 1), self.dismiss)

    @property
    def is_error(self) -> bool:
        return self.has_class("error")

    def dismiss(self) -> None:
        if self._timer:
            self._timer.stop()
            self.post_message(self.Closed())
        self.lines, self._timer, self.display = (), None, False

    def on_click(self, event: events.Click) -> None:
        if self._offered and event.style.meta.get("button"):
            self.post_message(RunCommand(self._offered))
        self.dismiss()


def _button(command: CommandLabel) -> Content:
    label = Content.styled(f" {command.key} {command.short} ".replace("  ", " "), "bold reverse $primary")
    return label.stylize(Style.from_meta({"button": True}))
