"""Shows the step of a lesson that the user is at, and checks each drawing against its goal."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tui_life.explorer.teaching.close_up import CloseUp
from tui_life.explorer.teaching.goal import checking_budget
from tui_life.explorer.teaching.lesson import HintLevel
from tui_life.explorer.time.timeline import Timeline
from tui_life.render.cell_signs import Sign
from tui_life.text import counted
from tui_life.ui.bars.bar import Bar, button, heading_and_buttons, main_button
from tui_life.ui.palette import Palette
from tui_life.ui.pane import Pane
from tui_life.ui.panels.panel import Panel
from tui_life.ui.widgets.links import MUTED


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
        self._begun: int | None = None
        self._close_up: CloseUp | None = None
        self._asked_about: Timeline | None = None
        self._zoomed_out = False
        self._checked: Timeline | None = None
        self._shortfall: str | None = None
        self._bar, self._task_text, self._reply = Bar(), Static(markup=False), Static(id="reply", markup=False)

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._task_text, self._reply)

    def keep_up(self) -> None:
        explorer, progress, step = self.pane.explorer, self._progress, self._progress.step
        if self._close_up is None or self._begun != progress.beginnings:
            self._begun, self._close_up = progress.beginnings, CloseUp(explorer.camera, step.area)
            self._checked, self._zoomed_out = None, False
        self._close_up.keep_up()
        if step.fit:
            self._keep_in_view()
        if explorer.time.timeline is not self._asked_about:
            self._check(explorer.time.timeline)
        if self._is_met and progress.index not in progress.passed:
            progress.passed.add(progress.index)
            self.call_later(self.pane.changed)  # so that the autosave hears of it
        shows_answer = progress.hint_level is HintLevel.ANSWER and explorer.world is explorer.time.timeline.start
        self.signs = dict.fromkeys(step.cells_to_change, Sign.MISSED) if shows_answer else {}
        if (reply := self._what_to_reply()) != self._reply.content:
            self._reply.update(reply)

    def draw(self, palette: Palette) -> None:
        progress, styles, commands = self._progress, palette.bars, self.pane.keymap.commands
        may_go_on = progress.index in progress.passed or progress.step.goal is None
        step, buttons = progress.step, []
        if step.hint or step.answer is not None:
            shows_answer = step.answer is not None and (progress.hint_level or not step.hint)
            buttons.append(button(commands["lesson-hint"], "Show" if shows_answer else "Hint", styles))
        buttons.append(button(commands["lesson-again"], "Again", styles))
        if progress.index:
            buttons.append(button(commands["lesson-back"], "Back", styles))
        if may_go_on:
            buttons.append(main_button(commands["lesson-next"], "Done" if progress.is_last else "Next", styles))
        else:
            buttons.append(button(commands["lesson-next"], "Skip", styles))
        buttons.append(button(commands["cancel"], "Leave", styles))
        heading = f"{progress.index + 1}/{len(progress.lesson.steps)} {step.title}"
        self._bar.show(heading_and_buttons(heading, buttons, styles, self.app.size.width))
        task = self.pane.keymap.with_keys(step.text)
        if heading not in self._bar.text:  # the buttons have left no room for all of it
            task = Content.assemble((f"{step.title}\n", "bold"), task)
        if task != self._task_text.content:
            self._task_text.update(task)

    def _keep_in_view(self) -> None:
        """Once in each run, so that the user can still zoom. Back at the start, cells must be large enough to draw."""
        world, camera = self.pane.explorer.world, self.pane.explorer.camera
        if self._zoomed_out and not world.generation:
            self._zoomed_out, self._close_up = False, CloseUp(camera, self._progress.step.area)
        elif not self._zoomed_out and world.generation and world.extent and not camera.view.shows(world.extent):
            self._zoomed_out = camera.keep_fitting = True
            camera.keep_up(world)

    def _check(self, timeline: Timeline) -> None:
        self._asked_about, step, drawn = timeline, self._progress.step, timeline.start
        if (goal := step.goal) is None:
            self.stop_work()
            return

        def keep(shortfall: str | None) -> None:
            self._checked, self._shortfall = timeline, shortfall

        self.in_background(lambda stop: goal.shortfall(drawn, step.start, checking_budget(stop)), keep)

    @property
    def _left_to_run(self) -> int:
        timeline, goal = self.pane.explorer.time.timeline, self._progress.step.goal
        return max((goal.run if goal else 0) - (timeline.end - timeline.origin.generation), 0)

    @property
    def _is_met(self) -> bool:
        return self._checked is self.pane.explorer.time.timeline and not self._shortfall and not self._left_to_run

    def _what_to_reply(self) -> Content:
        step, level, keymap = self._progress.step, self._progress.hint_level, self.pane.keymap
        machine = self.pane.explorer.time
        if self._is_met:
            return Content.assemble((f"{Sign.RIGHT} Done. ", "bold $text-success"), keymap.with_keys(step.done))
        lines = []
        if self._checked is None or (machine.world == step.start and not machine.timeline.end):
            pass  # nothing has been tried yet
        elif self._shortfall:
            way_back = f" {keymap.describe('lesson-again')} starts again." * (machine.world.generation > 0)
            lines.append(Content.assemble(("Not yet. ", "bold"), self._shortfall, (way_back, MUTED)))
        elif self._left_to_run:
            generations = counted(self._left_to_run, "generation")
            lines.append(Content.assemble(("Good. ", "bold"), f"Now run it for {generations}, with Step or Play."))
        if level is HintLevel.ANSWER:
            words = f"{'Click' if step.start.rule.states == 2 else 'Change'} each cell with a ring {Sign.MISSED}."
            if machine.world != step.start:
                words = f"{keymap.describe('lesson-again')} starts again. {words}"
            lines.append(Content.assemble(("One answer: ", "bold $text-accent"), words))
        elif level:
            lines.append(Content.assemble(("Hint: ", "bold $text-accent"), keymap.with_keys(step.hint)))
        return Content("\n").join(lines)
