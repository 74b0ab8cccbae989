"""Commands for guessing the next generation, and for lessons. Each works in a tab of its own.

What they need is imported on first use, to keep the start quick.
"""

from functools import partial
from typing import TYPE_CHECKING

from tui_life import library
from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.editing.editor import Tool
from tui_life.formats import Pattern
from tui_life.render.cell_signs import has_room_to_write
from tui_life.render.colourings import Colouring
from tui_life.text import counted
from tui_life.ui.commands.asking.ask import export
from tui_life.ui.commands.command import Command, Condition, panel_is_open
from tui_life.ui.commands.context import Context
from tui_life.ui.commands.tabs import go_to_tab
from tui_life.ui.keymap import Group
from tui_life.ui.screens.dialogs.list_picker import ListPicker, Option

if TYPE_CHECKING:
    from tui_life.explorer.teaching.lesson import Lesson, LessonProgress

_EASY_TO_GUESS = 25  # cells; with more, small patterns are offered first
_TO_GUESS = {"blinker": "3 cells", "glider": "5 cells", "R-pentomino": "5 cells", "toad": "6 cells"}


async def guess(context: Context) -> None:
    from tui_life.explorer.teaching.guess import why_not_asked
    from tui_life.ui.panels.guess import GuessPanel

    explorer, window, workspace = context.explorer, context.window, context.workspace
    if panel := next((panel for panel in window.panels if isinstance(panel, GuessPanel)), None):
        tab = workspace.front
        window.close_panel(GuessPanel)
        explorer.guess = None
        if tab.unsaved or tab.twin:  # the user has made something in the tab, so it stays
            return
        if panel.came_from is None and len(workspace.tabs) > 1:
            window.run_later("close-tab")
        elif panel.came_from is not None and panel.came_from in workspace.tabs:
            back = panel.came_from.explorer
            explorer.colouring, explorer.editor.tool = back.colouring, back.editor.tool  # which go along to any tab
            workspace.show(panel.came_from)
            workspace.close(tab)
        return

    def begin(world: World, name: str) -> None:
        came_from = workspace.front
        explorer.time.stop()
        there = window.open_in_tab(Pattern(world, f"Guess: {name}"))
        there.pane.shows_counts, there.explorer.editor.tool = context.pane.shows_counts, Tool.DRAW
        if there.explorer.colouring is Colouring.CHANGES:  # which would give the answer away
            there.explorer.colouring = Colouring.PLAIN
        window.open_panel(GuessPanel(there.pane, came_from))

    world = explorer.world if explorer.selected is None else explorer.selected
    reason, own_name = why_not_asked(world), explorer.document.name
    if not reason and (world.occupied <= _EASY_TO_GUESS or explorer.selected is not None):
        begin(world, own_name)
        return
    options = [Option[str | World](name, name, size) for name, size in _TO_GUESS.items()]
    if not reason:
        options.append(Option(world, "This world", counted(world.occupied, "cell")))

    def chosen(choice: str | World) -> None:
        begin(*((library.find(choice).world, choice) if isinstance(choice, str) else (choice, own_name)))

    await context.ask(ListPicker(f"{reason or 'This world has many cells to guess'}; try one", options), chosen)


def take_up_guess(context: Context) -> None:
    """Ask on, in a tab that was asking when the app was last closed."""
    from tui_life.ui.panels.guess import GuessPanel

    if not any(isinstance(panel, GuessPanel) for panel in context.window.panels):
        context.window.open_panel(GuessPanel(context.pane, None))


def toggle_counts(context: Context) -> None:
    from tui_life.explorer.teaching.neighbour_counts import check_countable

    explorer, pane = context.explorer, context.pane
    if not pane.shows_counts:
        check_countable(explorer.world.rule)
    pane.shows_counts = not pane.shows_counts
    if pane.shows_counts:
        explorer.camera.zoom(max(explorer.camera.view.zoom, 0), explorer.world)
        if not has_room_to_write(explorer.camera.view):
            explorer.camera.zoom(1, explorer.world)


def learn(context: Context) -> None:
    """Go on to the next step, or back to a lesson that was left, or else begin the one that comes with the app."""
    from tui_life.explorer.teaching.lesson_file import FIRST_STEPS, load_lesson

    if _shows_lesson(context):
        _go_on(context)
    elif tab := context.workspace.tab_with_lesson():
        go_to_tab(context, tab, partial(_take_up_lesson, context))
    else:
        begin_lesson(context, load_lesson(FIRST_STEPS))


def _take_up_lesson(context: Context, lesson: "Lesson | None" = None) -> None:
    """Show the lesson of the tab that has just come to the front. Its file is read again after a restart."""
    from tui_life.explorer.teaching.lesson import LessonProgress
    from tui_life.explorer.teaching.lesson_file import lesson_at
    from tui_life.ui.panels.lesson import LessonPanel

    tab = context.workspace.front
    if tab.twin and not tab.explorer.lesson_place:
        tab.twin.switch()
    context.pane.changed()
    there, explorer = context.window.context(), tab.explorer
    if explorer.lesson is None and (place := explorer.lesson_left):
        explorer.lesson, explorer.lesson_left = LessonProgress.at(place, lesson or lesson_at(place)), None
    if explorer.lesson and not _shows_lesson(there):
        there.pane.shows_counts = explorer.lesson.step.counts
        context.window.open_panel(LessonPanel(there.pane))


def begin_lesson(context: Context, lesson: "Lesson") -> None:
    """A lesson that is open in a tab already goes on there, unless its file has changed."""
    from tui_life.explorer.teaching.lesson import LessonProgress
    from tui_life.ui.panels.lesson import LessonPanel

    if tab := context.workspace.tab_with_lesson(lesson.digest):
        go_to_tab(context, tab, partial(_take_up_lesson, context, lesson))
        return
    progress = LessonProgress(lesson)
    context.explorer.time.stop()
    there = context.window.open_in_tab(progress.begin(0))
    there.explorer.lesson = progress
    _set_out(there, progress)
    context.window.open_panel(LessonPanel(there.pane))
    if lesson.file:
        there.jobs.paced("answers", lesson.wrong_answer, partial(_warn, there))


def _warn(context: Context, line: str | None) -> None:
    if line:
        context.window.say(line, error=True)


async def open_lesson(context: Context) -> None:
    from tui_life.explorer.teaching.lesson_file import load_lesson
    from tui_life.ui.screens.files.lesson_picker import LessonPicker

    await context.ask(
        LessonPicker(),
        lambda path: context.jobs.work(
            "Reading the lesson", lambda _: load_lesson(path), partial(begin_lesson, context)
        ),
    )


def hint(context: Context) -> None:
    from tui_life.explorer.teaching.lesson import HintLevel

    progress = _progress(context)
    if (level := progress.next_hint) is None:
        raise UserError(f"This step has no {'more hints' if progress.hint_level else 'hint'}")
    progress.hint_level = level
    if level is HintLevel.ANSWER:  # whose rings stand on the drawing
        _return_to_drawing(context)


def try_again(context: Context) -> None:
    """After a run it brings the drawing back, and from there it sets the step out afresh."""
    from tui_life.explorer.teaching.trying_again import has_run

    if has_run(context.explorer):
        _return_to_drawing(context)
    else:
        go_by(0, context)


def _return_to_drawing(context: Context) -> None:
    from tui_life.explorer.teaching.trying_again import bring_drawing_back

    bring_drawing_back(context.explorer)
    context.explorer.editor.tool = Tool.DRAW
    _progress(context).returns += 1


def go_by(steps: int, context: Context) -> None:
    progress = _progress(context)
    if progress.index + steps < 0:
        raise UserError("This is the first step")
    context.explorer.open(progress.begin(progress.index + steps))
    _set_out(context, progress)


def _go_on(context: Context) -> None:
    from tui_life.ui.panels.lesson import LessonPanel

    progress, key = _progress(context), context.key_for
    if not progress.is_last:
        go_by(1, context)
        return
    context.window.close_panel(LessonPanel)
    context.explorer.lesson, context.explorer.lesson_left, context.pane.shows_counts = None, None, False
    context.window.say(
        f"{progress.summary}. This tab is yours to play in.",
        f"Guess, in the Ask menu, tests you on the next generation, and the library ({key('library')}) has more",
        seconds=20,
    )


def _set_out(context: Context, progress: "LessonProgress") -> None:
    explorer = context.explorer
    context.pane.shows_counts, explorer.editor.tool = progress.step.counts, Tool.DRAW
    explorer.time.player.speed = progress.step.speed


def _progress(context: Context) -> "LessonProgress":
    assert context.explorer.lesson
    return context.explorer.lesson


def _shows_lesson(context: Context) -> bool:
    if context.explorer.lesson is None:
        return False
    from tui_life.ui.panels.lesson import LessonPanel

    return any(isinstance(panel, LessonPanel) for panel in context.window.panels)


_in_lesson = partial(Command, group=Group.LEARN, when=Condition(_shows_lesson, "No lesson is open; {learn} opens one"))

COMMANDS = (
    Command(
        "learn",
        "Learn: a short lesson, or its next step",
        learn,
        ("f2",),
        Group.LEARN,
        short="Learn",
        words="tutorial beginner teach course start introduction",
    ),
    _in_lesson("lesson-next", "Go on to the next step of the lesson", _go_on, (">",), words="skip"),
    _in_lesson("lesson-hint", "A hint for this step, then an answer", hint, ("!", "f3"), words="lesson stuck solution"),
    _in_lesson("lesson-again", "Try this step again, or start it over", try_again, ("A", "f4"), words="lesson retry"),
    _in_lesson("lesson-back", "Go back a step of the lesson", partial(go_by, -1), ("<", "f5"), words="previous"),
    Command("open-lesson", "Open a lesson file", open_lesson, (), Group.LEARN, words="teacher class"),
    Command(
        "export-worksheet",
        "Make a worksheet to print",
        partial(export, "worksheet"),
        group=Group.LEARN,
        words="worksheet teacher class homework",
    ),
    Command(
        "guess",
        "Guess the next generation",
        guess,
        group=Group.ASK,
        words="quiz test predict practise score",
        is_on=panel_is_open("guess"),
    ),
    Command(
        "neighbour-counts",
        "Neighbour counts in the cells, on or off",
        toggle_counts,
        group=Group.ASK,
        words="numbers neighbors",
        is_on=lambda context: context.pane.shows_counts,
    ),
)
