"""Shows the step of a lesson that the user is at, and checks each drawing against its goal."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from tui_life.engine import World
from tui_life.explorer.camera.close_up import CloseUp
from tui_life.explorer.teaching.goal import MAX_CELLS_CHECKED, Goal, checking_budget
from tui_life.explorer.teaching.lesson import HintLevel
from tui_life.explorer.teaching.trying_again import has_run, undo_leaves_the_step
from tui_life.explorer.time.timeline import Timeline
from tui_life.geometry import Cell, Rect
from tui_life.render.cell_signs import Sign, has_room_to_write
from tui_life.text import counted
from tui_life.ui.bars.bar import Bar, Span, button, heading_and_buttons, main_button
from tui_life.ui.keymap import RunCommand
from tui_life.ui.pane import Pane
from tui_life.ui.panels.panel import Panel
from tui_life.ui.themes import BarStyles, Palette
from tui_life.ui.work.pacing import Stopped
from tui_life.ui.work.watch import Watch


class _Drawing(NamedTuple):
    """What is checked against a goal."""

    timeline: Timeline
    cells: World
    goal: Goal
    set_out: World  # the cells that the step began with


def _shortfall_of(drawing: _Drawing, stopped: Stopped) -> str | None:
    return drawing.goal.shortfall(drawing.cells, drawing.set_out, checking_budget(stopped))


class LessonPanel(Panel):
    # The reply has room for two rows from the start, so that the cells do not move from under the pointer.
    DEFAULT_CSS = """
    LessonPanel { height: auto; Static { padding: 0 1; background: $accent 14%; } #reply { min-height: 2; } }
    """
    FOLLOWS_TO_A_TWIN = False

    def __init__(self, pane: Pane) -> None:
        super().__init__(pane)
        assert pane.explorer.lesson
        self._progress = pane.explorer.lesson
        self._bar = Bar()
        self._task_text = Static(markup=False)
        self._reply = Static(id="reply", markup=False)
        # The view
        self._beginnings = self._progress.beginnings
        self._returns = self._progress.returns
        self._close_up: CloseUp | None = None
        self._zoomed_out = False
        # The drawing, which is the start of a timeline
        self._asked_about: Timeline | None = None
        self._watch = Watch(self.jobs, "lesson", _shortfall_of, self._keep_shortfall)
        self._shortfall: str | None = None  # of the last drawing checked, which shows until the next one is
        self._way_to_answer: set[Cell] = set()
        self._has_paused = False

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._task_text, self._reply)

    def keep_up(self) -> None:
        explorer = self.pane.explorer
        progress = self._progress
        if self._beginnings != progress.beginnings:
            self._beginnings = progress.beginnings
            self._close_up = None
            self._watch.ask(None)
            self._shortfall = None
        if explorer.time.timeline is not self._asked_about:
            self._check(explorer.time.timeline)
        if self._is_met and progress.index not in progress.passed:
            progress.passed.add(progress.index)
            self.call_later(self.pane.changed)  # so that the autosave hears of it
        self._pause_a_failed_try()
        self._mark_cells()
        self._look_after_the_view()
        reply = self._what_to_reply()
        if reply != self._reply.content:
            self._reply.update(reply)

    def draw(self, palette: Palette) -> None:
        progress = self._progress
        step = self._progress.step
        heading = f"{progress.index + 1}/{len(progress.lesson.steps)} {step.title}"
        buttons = self._buttons(palette.bars)
        self._bar.show(heading_and_buttons(heading, buttons, palette.bars, self.app.size.width))
        task = self.pane.keymap.with_keys(step.text)
        if heading not in self._bar.text:  # the buttons have left no room for all of it
            task = Content.assemble((f"{step.title}\n", "bold"), task)
        if task != self._task_text.content:
            self._task_text.update(task)

    def take_command(self, command_id: str) -> bool:
        """Some commands would only lead a newcomer astray here, so they do what was more likely meant."""
        explorer = self.pane.explorer
        key = self.pane.keymap.describe
        runs_nothing = command_id in ("play", "step") and not explorer.world and bool(self._shortfall)
        if runs_nothing and self._has_failed:
            self.post_message(RunCommand("lesson-again"))
        elif runs_nothing:
            self.pane.point_out(None, f"Draw first: click a cell, or press {key('toggle')}")
        elif command_id == "fit" and not has_run(explorer):
            self._close_up = None  # so that it is made again
        elif command_id == "undo" and self._is_untried and undo_leaves_the_step(explorer):
            self.pane.point_out(
                None, f"This is how the step begins. Back ({key('lesson-back')}) goes to the one before"
            )
        else:
            return False
        return True

    def step_back(self) -> bool:
        self.pane.shows_counts = False
        way_back = "You have left the lesson. Learn, in the Help menu, comes back to this step"
        self.screen.call_later(self.pane.point_out, None, way_back)  # later, as the key also closes any message
        return False

    # Checking

    def _check(self, timeline: Timeline) -> None:
        step = self._progress.step
        drawn = timeline.start
        self._asked_about = timeline
        self._has_paused = False
        self._way_to_answer = step.way_to_answer(drawn) if drawn.occupied <= MAX_CELLS_CHECKED else set()
        self._watch.ask(None if step.goal is None else _Drawing(timeline, drawn, step.goal, step.start))

    def _keep_shortfall(self, _drawing: _Drawing, shortfall: str | None) -> None:
        self._shortfall = shortfall

    @property
    def _is_checked(self) -> bool:
        drawing = self._watch.question
        if drawing is None or self._watch.is_waiting:
            return False
        return drawing.timeline is self.pane.explorer.time.timeline

    @property
    def _is_untried(self) -> bool:
        explorer = self.pane.explorer
        return not has_run(explorer) and explorer.world == self._progress.step.start

    @property
    def _is_right(self) -> bool:
        """Whether the drawing meets the goal, though it may still have to be run."""
        return self._is_checked and not self._shortfall

    @property
    def _is_met(self) -> bool:
        return self._is_right and not self._left_to_run

    @property
    def _has_failed(self) -> bool:
        """Whether a wrong drawing has been run."""
        return self._is_checked and bool(self._shortfall) and has_run(self.pane.explorer)

    @property
    def _left_to_run(self) -> int:
        timeline = self.pane.explorer.time.timeline
        goal = self._progress.step.goal
        needed = goal.run if goal else 0
        done = timeline.end - timeline.origin.generation
        return max(needed - done, 0)

    def _pause_a_failed_try(self) -> None:
        """Only once in a run, so that the user can play on to see more."""
        machine = self.pane.explorer.time
        generations = machine.world.generation - machine.timeline.origin.generation
        if generations == 0:
            self._has_paused = False
        if self._has_paused or machine.player.direction <= 0 or not self._has_failed:
            return
        if not machine.world or generations >= self._progress.step.length_of_a_failed_try:
            self._has_paused = True
            machine.stop()

    # The canvas

    def _mark_cells(self) -> None:
        """The shade and the rings are for the drawing, and only while it is not yet right."""
        step = self._progress.step
        self.marks = ()
        self.signs = {}
        if has_run(self.pane.explorer) or self._is_right:
            return
        place = Rect.around(step.cells_to_change) if step.shade else None
        if place:
            self.marks = (place,)
        if self._progress.hint_level is HintLevel.ANSWER:
            self.signs = dict.fromkeys(self._way_to_answer, Sign.MISSED)

    @property
    def _rings_show(self) -> bool:
        view = self.pane.explorer.camera.view
        return has_room_to_write(view) and any(cell in view.cells for cell in self.signs)

    def _look_after_the_view(self) -> None:
        """It is a still close-up for drawing. In a step that says so, it follows a run that outgrows it."""
        explorer = self.pane.explorer
        step = self._progress.step
        world = explorer.world
        camera = explorer.camera
        has_returned = self._returns != self._progress.returns
        self._returns = self._progress.returns
        is_back_from_afar = self._zoomed_out and not world.generation
        if self._close_up is None or is_back_from_afar or (has_returned and not self._drawing_shows()):
            self._close_up = CloseUp(camera, self._area_to_draw_in())
            self._zoomed_out = False
            if self.marks:
                camera.send_cursor((self.marks[0].x, self.marks[0].y))
        if self._zoomed_out:
            return
        self._close_up.keep_up()
        if step.fit and world.generation and world.extent and not camera.view.shows(world.extent):
            self._zoomed_out = True  # once in each run, so that the user can still zoom
            camera.fit(world)

    def _drawing_and_rings(self) -> Rect | None:
        drawing = self.pane.explorer.world.extent
        rings = Rect.around(self.signs)
        if drawing and rings:
            return drawing | rings
        return drawing or rings

    def _drawing_shows(self) -> bool:
        view = self.pane.explorer.camera.view
        area = self._drawing_and_rings()
        return view.clickable and has_room_to_write(view) and view.shows(area or self._progress.step.area)

    def _area_to_draw_in(self) -> Rect:
        """The step's own, unless the user has drawn beyond it."""
        step = self._progress.step
        used = self._drawing_and_rings()
        if used is None or used & step.area == used or has_run(self.pane.explorer):
            return step.area
        return used.grown(step.room)

    # Words and buttons

    def _buttons(self, styles: BarStyles) -> list[list[Span]]:
        progress = self._progress
        step = self._progress.step
        commands = self.pane.keymap.commands
        buttons = []
        is_solved = self._is_right and not self._is_untried
        if (step.hint or step.answer is not None) and not is_solved:
            label = "Show" if progress.next_hint is HintLevel.ANSWER else "Hint"
            buttons.append(button(commands["lesson-hint"], label, styles))
        if self._has_failed:
            buttons.append(main_button(commands["lesson-again"], "Try again", styles))
        else:
            label = "Try again" if has_run(self.pane.explorer) else "Start over"
            buttons.append(button(commands["lesson-again"], label, styles))
        if progress.index:
            buttons.append(button(commands["lesson-back"], "Back", styles))
        if progress.index in progress.passed or step.goal is None:
            drawn_as = button if self._has_failed else main_button
            buttons.append(drawn_as(commands["lesson-next"], "Done" if progress.is_last else "Next", styles))
        else:
            buttons.append(button(commands["lesson-next"], "Skip", styles))
        buttons.append(button(commands["cancel"], "Leave", styles))
        return buttons

    def _what_to_reply(self) -> Content:
        if self._is_met:
            done = self.pane.keymap.with_keys(self._progress.step.done)
            return Content.assemble((f"{Sign.RIGHT} Done. ", "bold $text-success"), done)
        if self._is_right and not self._is_untried:
            generations = counted(self._left_to_run, "generation")
            return Content.assemble(("Good. ", "bold"), f"Now run it for {generations}, with Step or Play.")
        return Content("\n").join(filter(None, (self._verdict(), self._advice())))

    def _verdict(self) -> Content | None:
        if self._is_untried or not self._shortfall:
            return None
        return Content.assemble(("Not yet. ", "bold"), self._shortfall)

    def _advice(self) -> Content | None:
        step = self._progress.step
        level = self._progress.hint_level
        keymap = self.pane.keymap
        if self._rings_show:
            if step.start.rule.states == 2:
                text = keymap.with_keys(f"Click each cell with a ring {Sign.MISSED}, or go to it and press {{toggle}}.")
            else:
                text = Content(f"Change each cell with a ring {Sign.MISSED}.")
            return Content.assemble(("One answer: ", "bold $text-accent"), text)
        if level is HintLevel.WORDS:
            return Content.assemble(("Hint: ", "bold $text-accent"), keymap.with_keys(step.hint))
        if self._has_failed:
            text = keymap.with_keys("Try again ({lesson-again}) brings your drawing back.")
            return text.stylize(Style.from_meta({"command": "lesson-again"}))
        if self.signs:
            return keymap.with_keys("Show ({lesson-hint}) brings the answer into view.")
        return None
