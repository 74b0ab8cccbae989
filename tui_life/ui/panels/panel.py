"""What the panels share: they keep up with the world of a pane, and Esc closes them."""

from collections.abc import Callable, Mapping
from typing import ClassVar, TypeVar

from textual import events
from textual.widget import Widget

from tui_life.geometry import Cell, Rect
from tui_life.render.cell_signs import Sign
from tui_life.ui.keymap import RunCommand
from tui_life.ui.palette import Palette
from tui_life.ui.pane import Pane

T = TypeVar("T")


class Panel(Widget):
    COMMAND: ClassVar[str] = ""
    """The name of the command that opens and closes it, if there is one."""
    BESIDE_THE_CANVAS: ClassVar[bool] = False
    TIMELINE_INDENT: ClassVar[int] = 0
    ASKS_ABOUT_CELLS: ClassVar[bool] = False
    """Whether the cursor follows the pointer, and a click goes to `touch` instead of drawing."""
    FOLLOWS_TO_A_TWIN: ClassVar[bool] = True

    def __init__(self, pane: Pane) -> None:
        super().__init__()
        self.pane = pane
        self.jobs = pane.jobs.separate()
        self.resting = False
        self.marks: tuple[Rect, ...] = ()
        """The areas of the world that it wants tinted."""
        self.signs: Mapping[Cell, Sign] = {}

    def keep_up(self) -> None:
        """Called after every change. This is where a panel starts its work."""
        raise NotImplementedError

    def draw(self, palette: Palette) -> None:
        """Called for every frame. A new theme comes only as another palette here."""

    def touch(self, cell: Cell, dragging: bool) -> None:
        """Called when a cell is pressed or dragged over, if the panel asks about cells."""

    def take_command(self, command_id: str) -> bool:
        """Called before each command, which is not run if this acts in its place and says so."""
        return False

    def rest(self, seconds: float) -> None:
        """Be `resting` for a while, and then keep up again even if nothing has changed."""

        def wake() -> None:
            self.resting = False
            self.pane.changed()

        self.resting = True
        self.set_timer(seconds, wake)

    def in_background(self, task: Callable[[Callable[[], bool]], T], done: Callable[[T], object]) -> None:
        """Run a task that gives way to keys and play. It is handed the function that says when to stop."""
        self.jobs.paced(type(self).__name__, task, done)

    def stop_work(self) -> None:
        self.jobs.stop_all()

    def step_back(self) -> bool:
        """Called for Esc. Unless this leaves something within the panel and says so, the panel closes."""
        return False

    def on_click(self, event: events.Click) -> None:
        """Text whose style has the meta key `command` is a button."""
        if command := event.style.meta.get("command"):
            self.post_message(RunCommand(command))

    def on_unmount(self) -> None:
        self.stop_work()
