"""Commands for tabs, and for the twin."""

from collections.abc import Callable
from functools import partial

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.tabs.workspace import Tab, UnreadTab, check_tab_count
from tui_life.formats import Pattern
from tui_life.library.paths import shown
from tui_life.storage.session import SessionSnapshot
from tui_life.ui.bars.tabs import tab_names
from tui_life.ui.commands.command import Command, Condition
from tui_life.ui.commands.context import Context
from tui_life.ui.keymap import Group
from tui_life.ui.pane import Pane
from tui_life.ui.screens.dialogs.confirm import Confirm
from tui_life.ui.screens.dialogs.list_picker import ListPicker, Option


def new_tab(context: Context) -> None:
    key = context.key_for
    context.window.open_in_tab(Pattern(World((), context.explorer.world.rule)))
    context.say(
        f"A new tab. {key('previous-tab')} and {key('next-tab')} go to the others, {key('close-tab')} closes it"
    )


def go_to_tab(context: Context, tab: Tab | UnreadTab, then: Callable[[], object] = lambda: None) -> None:
    workspace = context.workspace

    def show(ready: Tab) -> None:
        workspace.show(ready)
        then()

    if isinstance(tab, Tab):
        show(tab)
        return

    def take_in(sessions: list[SessionSnapshot]) -> None:
        if tab in workspace.tabs:  # else it was asked for twice
            show(workspace.take_in(tab, sessions))

    reopen = partial(workspace.autosave.reopen_readable, tab.autosaves, wait_for_memory=True)
    context.jobs.work(f"Opening {tab.title}", lambda _: reopen(), take_in)


def go_to_neighbour(by: int, context: Context) -> None:
    go_to_tab(context, context.workspace.neighbour(by))


async def choose_tab(context: Context) -> None:
    tabs = context.workspace.tabs
    if context.choice is None:
        names = tab_names(context.workspace)
        named_tabs = zip(tabs, names, strict=True)
        options = [Option(tab, name, "unsaved" if tab.unsaved else "") for tab, name in named_tabs]
        await context.ask(ListPicker("Tabs", options, context.workspace.front), partial(go_to_tab, context))
    elif context.choice < len(tabs):  # a tab may have closed since the row was drawn
        go_to_tab(context, tabs[context.choice])


def close_tab(context: Context) -> None:
    workspace = context.workspace
    tab = context.workspace.front

    def close() -> None:
        workspace.close(tab)
        holds_something = any(side.world.extent or side.time.history.can_undo for side in tab.sides)
        if holds_something:
            context.say(f"Closed {tab.title}. {_where_it_is_kept(context)}")
        else:
            context.say("Closed the empty tab")

    def leave() -> None:
        if tab is workspace.front:
            is_last = tab is workspace.tabs[-1]
            go_to_tab(context, workspace.neighbour(-1 if is_last else 1), close)

    _unless_work_is_lost(context, "Close the tab?", leave)


def toggle_twin(context: Context) -> None:
    workspace = context.workspace
    key = context.key_for

    def close() -> None:
        if workspace.front.twin:
            workspace.close_twin()
            context.say(f"Closed the twin. {_where_it_is_kept(context)}")

    if workspace.front.twin:
        _unless_work_is_lost(context, "Close the twin?", close)
        return
    workspace.open_twin()
    context.say(
        f"A twin! Change a cell or its rule ({key('rule')}), then play to compare the two",
        f"A click or {key('other-side')} goes to the other side, and the × at the top right closes the twin",
    )


def other_side(context: Context) -> None:
    if twin := context.workspace.front.twin:
        twin.switch()


def twin_to_tab(context: Context) -> None:
    check_tab_count(len(context.workspace.tabs) + 1)
    context.workspace.add(context.workspace.close_twin())


def _where_it_is_kept(context: Context) -> str:
    return f"Your work stays on the Recent shelf of the library ({context.key_for('library')})"


def _unless_work_is_lost(context: Context, heading: str, close: Callable[[], None]) -> None:
    autosave = context.workspace.autosave
    if any(_is_saving(pane) for pane in (context.pane, context.pane.follower) if pane):
        raise UserError("A file is still being saved")
    if context.workspace.front.unsaved and autosave.would_lose_work():
        reason = f"It cannot be autosaved in {shown(autosave.path)}. To keep it, save it elsewhere first."
        context.ask(Confirm(heading, reason, "close it", "keep it open"), lambda _: close())
    else:
        close()


def _is_saving(pane: Pane) -> bool:
    job = pane.jobs.foreground
    return job is not None and not job.stoppable


_SEVERAL = Condition(lambda context: len(context.workspace.tabs) > 1, "There is only one tab; {new-tab} opens another")
_TWINNED = Condition(lambda context: context.workspace.front.twin, "This world has no twin; {twin} makes one")
_tabs = partial(Command, group=Group.TABS, when=_SEVERAL)
_twin = partial(Command, group=Group.TWIN, when=_TWINNED)

COMMANDS = (
    Command("new-tab", "New tab", new_tab, ("T", "ctrl+t"), Group.TABS, keywords="window layer another"),
    _tabs("close-tab", "Close the tab; its work is kept", close_tab, ("$", "ctrl+w")),
    _tabs("previous-tab", "Previous tab", partial(go_to_neighbour, -1), ("{",)),
    _tabs("next-tab", "Next tab", partial(go_to_neighbour, 1), ("}",)),
    _tabs("choose-tab", "Go to a tab by name", choose_tab, keywords="switch list layers"),
    _tabs(
        "move-tab-left",
        "Move the tab left",
        lambda context: context.workspace.move_front(-1),
        keywords="reorder",
    ),
    _tabs(
        "move-tab-right",
        "Move the tab right",
        lambda context: context.workspace.move_front(1),
        keywords="reorder",
    ),
    Command(
        "twin",
        "Twin on or off: compare with a copy",
        toggle_twin,
        group=Group.TWIN,
        keywords="difference diff split side duplicate clone butterfly",
        is_on=_TWINNED,
    ),
    _twin("other-side", "Work on the twin's other side", other_side, ("~",), keywords="switch swap"),
    _twin("twin-to-tab", "Move the twin to a tab of its own", twin_to_tab, keywords="detach keep"),
)
