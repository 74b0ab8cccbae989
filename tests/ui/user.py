"""Drives the app as a user would, on a clock that only the test moves."""

import asyncio

from textual import events
from textual.keys import _character_to_key

from tui_life.render.scene import HIGHLIGHT
from tui_life.text import printable
from tui_life.ui.app import LOOPS, LifeApp
from tui_life.ui.keymap import RunCommand
from tui_life.ui.widgets.field import TextField


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


def _key_event(key):
    character = key if len(key) == 1 else " " if key == "space" else None
    return events.Key(_character_to_key(key) if len(key) == 1 else key, character)


class User:
    def __init__(self, app: LifeApp, pilot, clock):
        self.app, self.pilot, self.clock = app, pilot, clock
        self.workspace, self.autosave = app.workspace, app.workspace.autosave
        self._mouse_time = 0.0

    @property
    def pane(self):
        return self.app.pane

    @property
    def explorer(self):
        return self.pane.explorer

    @property
    def world(self):
        return self.explorer.world

    @property
    def cells(self):
        return set(self.world)

    @property
    def cursor(self):
        return self.explorer.camera.cursor

    @property
    def view(self):
        return self.explorer.camera.view

    @property
    def message(self):
        return "\n".join(map(printable, self.app.main.notice.lines))

    def tinted(self, tint):
        """The rectangles and worlds that this tint lies over."""
        return tuple(overlay.place for overlay in self.app.main.scene.overlays if overlay.tint == tint)

    @property
    def highlights(self):
        return self.tinted(HIGHLIGHT)

    @property
    def status(self):
        return self.app.main.status.text

    @property
    def lines(self):
        """The text of the screen in front, row by row."""
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    def shown_at(self, cell):
        """The glyphs that show a cell."""
        column, row = self.at(*cell)
        return self.lines[row][column : column + (2 if self.view.zoom == 0 else 1)]

    async def settle(self, *, work=True):
        """Wait until events are handled, the work that the user waits for is done, and the frame is drawn."""
        await self._catch_up(work)
        for _ in range(3):  # a frame may call for another, and while progress shows it always does
            self.app.main.frames.draw_now()
            await self._catch_up(work)
            screen = self.app.screen
            lays_out = screen._layout_required or screen._scroll_required or screen._callbacks
            screen._on_timer_update()
            await self._catch_up(work)
            if not (lays_out or self.app.main.frames._next):
                break

    async def _catch_up(self, work):
        await self._until_idle()
        async with asyncio.timeout(120):
            await self.app.keyboard.typed.join()
            await self._until_idle()
            if work:
                await self.pane.at_rest()
                await self._until_idle()

    async def _until_idle(self):
        """Return once no task is ready to run, so every widget has handled its messages and those they led to."""
        ready = asyncio.get_running_loop()._ready
        await asyncio.sleep(0)
        while ready:
            await asyncio.sleep(0)
        if self.app._exception:
            raise self.app._exception

    async def finish_background_work(self):
        """Each result is drawn, and a frame may start more work, so this goes on until a frame starts none."""
        await self.settle()
        while workers := [worker for worker in self.app.workers if worker.group != LOOPS and not worker.is_finished]:
            await self.app.workers.wait_for_complete(workers)
            await self.settle()

    async def send(self, event, *, work=True):
        self.app.post_message(event)
        await self.settle(work=work)

    async def press(self, *keys, work=True):
        """Keys as the command table names them: `x`, `?`, `enter`, `ctrl+s`. `:twin` runs the command of that name."""
        for key, following in zip(keys, (*keys[1:], ""), strict=False):
            if key.startswith(":") and len(key) > 1:
                await self.send(RunCommand(key[1:]), work=work)
            elif len(key) == len(following) == 1 and isinstance(self.app.focused, TextField):
                self.app.post_message(_key_event(key))  # it has its effect, but only the whole word is sure to be drawn
                await self._catch_up(work)
            else:
                await self.send(_key_event(key), work=work)

    async def type(self, text):
        await self.press(*text)

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def command(self, name):
        """Run a command that has no key."""
        self.app.run_later(name)
        await self.settle()

    async def mouse(self, kind, at, button=1, work=True, after=1.0, **modifiers):
        """One mouse event at a (column, row) of the screen, so many seconds `after` the one before it."""
        held = {"shift": False, "meta": False, "ctrl": False, **modifiers}
        event = kind(None, *at, 0, 0, button, screen_x=at[0], screen_y=at[1], **held)
        self._mouse_time += after
        event.time = self._mouse_time
        await self.send(event, work=work)

    async def drag(self, first, *rest, button=1, **modifiers):
        await self.mouse(events.MouseDown, first, button, **modifiers)
        for at in rest:
            await self.mouse(events.MouseMove, at, button, **modifiers)
        await self.mouse(events.MouseUp, (first, *rest)[-1], button, **modifiers)

    async def click(self, at, **options):
        await self.drag(at, **options)

    async def double_click(self, at):
        await self.click(at)
        await self.click(at, after=0.1)

    async def click_on(self, text):
        await self.click(self.place_of(text))

    def place_of(self, text):
        """The last place on the screen that shows this text."""
        row = max(row for row, line in enumerate(self.lines) if text in line)
        return self.lines[row].rindex(text), row

    def at(self, x, y):
        """Where a cell is on the screen."""
        return tuple(self.app.place_on_screen((x, y)))

    async def watch(self, steps):
        """Let the clock run for this many steps of play."""
        for _ in range(steps):
            self.clock.now += 1.0001 / self.explorer.time.player.rate
            self.pane.changed()
            await self.settle()

    async def resize(self, columns, rows, *, work=True):
        await self.pilot.resize_terminal(columns, rows)
        await self.settle(work=work)

    async def quit_with(self, key):
        self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        async with asyncio.timeout(10):
            while self.app.return_code is None:
                await asyncio.sleep(0)
