"""Shows the step of a lesson that the user is at, and checks each drawing against its goal."""

from textual.app import ComposeResult
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from tui_life.explorer.camera.close_up import CloseUp
from tui_life.explorer.teaching.goal import MAX_CELLS_CHECKED, checking_budget
from tui_life.explorer.teaching.lesson import HintLevel
from tui_life.explorer.teaching.trying_again import has_run, undo_leaves_the_step
from tui_life.explorer.time.timeline import Timeline
from tui_life.geometry import Cell, Rect
from tui_life.render.cell_signs import Sign, has_room_to_write
from tui_life.text import counted
from tui_life.ui.bars.bar import Bar, Span, button, heading_and_buttons, main_button
from tui_life.ui.keymap import RunCommand
from tui_life.ui.palette import BarStyles, Palette
from tui_life.ui.pane import Pane
from tui_life.ui.panels.panel import Panel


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
        self._bar, self._task_text, self._reply = Bar(), Static(markup=False), Static(id="reply", markup=False)
        # The view
        self._beginnings, self._returns = self._progress.beginnings, self._progress.returns
        self._close_up: CloseUp | None = None
        self._zoomed_out = False
        # The drawing, which is the start of a timeline
        self._asked_about: Timeline | None = None
        self._checked: Timeline | None = None
        self._shortfall: str | None = None
        self._way_to_answer: set[Cell] = set()
        self._has_paused = False

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._task_text, self._reply)

    def keep_up(self) -> None:
        explorer, progress = self.pane.explorer, self._progress
        if self._beginnings != progress.beginnings:
            self._beginnings, self._close_up = progress.beginnings, None
            self._checked, self._shortfall = None, None
        if explorer.time.timeline is not self._asked_about:
            self._check(explorer.time.timeline)
        if self._is_met and progress.index not in progress.passed:
            progress.passed.add(progress.index)
            self.call_later(self.pane.changed)  # so that the autosave hears of it
        self._pause_a_failed_try()
        self._mark_cells()
        self._look_after_the_view()
        if (reply := self._what_to_reply()) != self._reply.content:
            self._reply.update(reply)

    def draw(self, palette: Palette) -> None:
        progress, step = self._progress, self._progress.step
        heading = f"{progress.index + 1}/{len(progress.lesson.steps)} {step.title}"
        self._bar.show(heading_and_buttons(heading, self._buttons(palette.bars), palette.bars, self.app.size.width))
        task = self.pane.keymap.with_keys(step.text)
        if heading not in self._bar.text:  # the buttons have left no room for all of it
            task = Content.assemble((f"{step.title}\n", "bold"), task)
        if task != self._task_text.content:
            self._task_text.update(task)

    def take_command(self, command_id: str) -> bool:
        """Some commands would only lead a newcomer astray here, so they do what was more likely meant."""
        explorer, key = self.pane.explorer, self.pane.keymap.describe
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
        step, drawn = self._progress.step, timeline.start
        self._asked_about, self._has_paused = timeline, False
        self._way_to_answer = step.way_to_answer(drawn) if drawn.occupied <= MAX_CELLS_CHECKED else set()
        if (goal := step.goal) is None:
            self.stop_work()
            return

        def keep(shortfall: str | None) -> None:
            self._checked, self._shortfall = timeline, shortfall

        self.in_background(lambda stop: goal.shortfall(drawn, step.start, checking_budget(stop)), keep)

    @property
    def _is_untried(self) -> bool:
        explorer = self.pane.explorer
        return not has_run(explorer) and explorer.world == self._progress.step.start

    @property
    def _is_right(self) -> bool:
        """Whether the drawing meets the goal, though it may still have to be run."""
        return self._checked is self.pane.explorer.time.timeline and not self._shortfall

    @property
    def _is_met(self) -> bool:
        return self._is_right and not self._left_to_run

    @property
    def _has_failed(self) -> bool:
        """Whether a wrong drawing has been run."""
        explorer = self.pane.explorer
        return self._checked is explorer.time.timeline and bool(self._shortfall) and has_run(explorer)

    @property
    def _left_to_run(self) -> int:
        timeline, goal = self.pane.explorer.time.timeline, self._progress.step.goal
        return max((goal.run if goal else 0) - (timeline.end - timeline.origin.generation), 0)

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
        self.marks, self.signs = (), {}
        if has_run(self.pane.explorer) or self._is_right:
            return
        if step.shade and (place := Rect.around(step.cells_to_change)):
            self.marks = (place,)
        if self._progress.hint_level is HintLevel.ANSWER:
            self.signs = dict.fromkeys(self._way_to_answer, Sign.MISSED)

    @property
    def _rings_show(self) -> bool:
        view = self.pane.explorer.camera.view
        return has_room_to_write(view) and any(cell in view.cells for cell in self.signs)

    def _look_after_the_view(self) -> None:
        """It is a still close-up for drawing. In a step that says so, it follows a run that outgrows it."""
        explorer, step = self.pane.explorer, self._progress.step
        world, camera = explorer.world, explorer.camera
        has_returned, self._returns = self._returns != self._progress.returns, self._progress.returns
        is_back_from_afar = self._zoomed_out and not world.generation
        if self._close_up is None or is_back_from_afar or (has_returned and not self._drawing_shows()):
            self._close_up, self._zoomed_out = CloseUp(camera, self._area_to_draw_in()), False
            if self.marks:
                camera.send_cursor((self.marks[0].x, self.marks[0].y))
        if self._zoomed_out:
            return
        self._close_up.keep_up()
        if step.fit and world.generation and world.extent and not camera.view.shows(world.extent):
            self._zoomed_out = True  # once in each run, so that the user can still zoom
            camera.fit(world)

    def _drawing_and_rings(self) -> Rect | None:
        drawing, rings = self.pane.explorer.world.extent, Rect.around(self.signs)
        return drawing | rings if drawing and rings else drawing or rings

    def _drawing_shows(self) -> bool:
        view, area = self.pane.explorer.camera.view, self._drawing_and_rings()
        return view.clickable and has_room_to_write(view) and view.shows(area or self._progress.step.area)

    def _area_to_draw_in(self) -> Rect:
        """The step's own, unless the user has drawn beyond it."""
        step, used = self._progress.step, self._drawing_and_rings()
        if used is None or used & step.area == used or has_run(self.pane.explorer):
            return step.area
        return used.grown(step.room)

    # Words and buttons

    def _buttons(self, styles: BarStyles) -> list[list[Span]]:
        progress, step, commands = self._progress, self._progress.step, self.pane.keymap.commands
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
        step, level, keymap = self._progress.step, self._progress.hint_level, self.pane.keymap
        if self._rings_show:
            if step.start.rule.states == 2:
                words = keymap.with_keys(
                    f"Click each cell with a ring {Sign.MISSED}, or go to it and press {{toggle}}."
                )
            else:
                words = Content(f"Change each cell with a ring {Sign.MISSED}.")
            return Content.assemble(("One answer: ", "bold $text-accent"), words)
        if level is HintLevel.WORDS:
            return Content.assemble(("Hint: ", "bold $text-accent"), keymap.with_keys(step.hint))
        if self._has_failed:
            words = keymap.with_keys("Try again ({lesson-again}) brings your drawing back.")
            return words.stylize(Style.from_meta({"command": "lesson-again"}))
        if self.signs:
            return keymap.with_keys("Show ({lesson-hint}) brings the answer into view.")
        return None
