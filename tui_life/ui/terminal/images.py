"""Shows a scene as an image in a widget's place.

Textual knows nothing of the image, and paints the widget as blanks. The image is sent as rectangles that
leave out whatever lies over the widget, since terminals disagree on whether text or image comes out on top.
It is drawn and encoded on other threads, so that keys are answered meanwhile.

Whenever Textual paints those blanks again it may wipe the image out. The driver counts such erasures, and the
image is sent again when the count has changed. Otherwise only the rectangles that look different are sent.
"""

import asyncio
import time
from collections.abc import Callable, Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
from textual.color import Color
from textual.geometry import Offset, Region
from textual.widget import Widget

from tui_life.render.colourings import Ages
from tui_life.render.look import Graphics
from tui_life.render.palette import Colour
from tui_life.render.pixels import kitty, sixel
from tui_life.render.pixels.bitmap import Bitmap
from tui_life.render.pixels.drawing import paint
from tui_life.render.scene import Scene
from tui_life.ui.terminal.driver import TerminalDriver
from tui_life.ui.themes import Palette

_HOLD_PAINTING = "\x1b[?2026h\x1b7"  # which also saves the cursor
_RESUME_PAINTING = "\x1b8\x1b[?2026l"
_ENCODERS = 2  # threads; encoding takes most of a frame's time, and parts can be encoded side by side
_WAIT_FOR_ROOM = 0.004  # seconds
_WINDOWS_TO_AN_IMAGE = 4  # an image that fills the link's window more often than this is slow to arrive


class Uncovered(NamedTuple):
    regions: tuple[Region, ...]  # on the screen
    tints: tuple[Color, ...]  # the translucent backgrounds of the screens above, from the lowest


def uncovered(widget: Widget) -> Uncovered:
    """The parts of a widget that nothing lies over. Only Textual's private compositor knows that."""
    stack = widget.app.screen_stack
    visible = widget.screen._compositor.visible_widgets  # from front to back
    if widget.screen not in stack or widget not in visible:
        return Uncovered((), ())
    screens_above = stack[stack.index(widget.screen) + 1 :]
    tints = tuple(screen.styles.background for screen in screens_above)
    if any(tint.a >= 1 for tint in tints):
        return Uncovered((), ())

    in_front = list(visible.values())[: list(visible).index(widget)]
    for screen in screens_above:
        in_front += (place for other, place in screen._compositor.visible_widgets.items() if other is not screen)
    covers = [region.intersection(clip) for region, clip in in_front]

    columns, rows = widget.app.size
    all_but_the_last_row = Region(0, 0, columns, rows - 1)  # a sixel image there would scroll the screen
    regions = [widget.region.intersection(all_but_the_last_row)]
    for cover in sorted(covers, key=lambda cover: -cover.area):  # the largest first, which leaves the fewest parts
        regions = [part for region in regions for part in _without(region, cover)]
    return Uncovered(tuple(filter(None, regions)), tints)


def _without(region: Region, cover: Region) -> list[Region]:
    """What lies above the cover, on its left, on its right and below it."""
    if not (hole := region.intersection(cover)):
        return [region]
    parts = (
        Region.from_corners(region.x, region.y, region.right, hole.y),
        Region.from_corners(region.x, hole.y, hole.x, hole.bottom),
        Region.from_corners(hole.right, hole.y, region.right, hole.bottom),
        Region.from_corners(region.x, hole.bottom, region.right, region.bottom),
    )
    return [part for part in parts if part]


@dataclass(frozen=True)
class _ImagePart:
    number: int
    bitmap: Bitmap


@dataclass(frozen=True)
class _ImagePlace:
    """Where and how the image goes. An image that was made for another place is of no use."""

    protocol: Graphics
    corner: Offset
    uncovered: Uncovered


@dataclass(frozen=True)
class _SentImage:
    """What the terminal shows in a widget's place."""

    place: _ImagePlace
    erasures: int  # the driver's count when the image was begun
    parts: dict[Region, _ImagePart]


class _ImageJob(NamedTuple):
    scene: Scene
    palette: Palette
    ages: Ages
    place: _ImagePlace
    erasures: int
    before: _SentImage | None

    @property
    def is_in_place(self) -> bool:
        """Whether the last image is where this one would go, and no text has been written over it."""
        before = self.before
        return before is not None and before.place == self.place and before.erasures == self.erasures


class ImagePainter:
    """Makes the images of all its widgets together, so that worlds side by side always show the same moment.

    Scenes that come while it is at work are skipped, all but the last.
    """

    def __init__(self, terminal: TerminalDriver, call: Callable[[Callable[[], None]], object]) -> None:
        """`call` puts a function in a queue of Textual's, so that a fault stops the app as any other does."""
        self._terminal = terminal
        self._call = call
        self._threads = ThreadPoolExecutor(1 + _ENCODERS, "image")
        self._numbers = count(1)
        self._wanted: dict[Widget, tuple[Scene, Palette, Ages]] = {}
        self._sent: dict[Widget, _SentImage] = {}
        self._busy = False  # making images, or waiting for room on the link
        self._outdated = False  # a scene has come since the last images were begun

    def show(self, widget: Widget, scene: Scene, palette: Palette, ages: Ages) -> None:
        self._wanted[widget] = scene, palette, ages
        self._outdated = True
        asyncio.get_running_loop().call_soon(self.keep_up)  # by then the other widgets have their scenes too

    def keep_up(self) -> None:
        """Begin if there is a new scene, or Textual has painted over an image or changed what covers it."""
        if self._busy or not self._terminal.graphics.showing:
            return
        jobs = {
            each: _ImageJob(*wanted, self._place_of(each), self._terminal.erasures, self._sent.get(each))
            for each, wanted in self._wanted.items()
        }
        if all(job.is_in_place and not self._outdated for job in jobs.values()):
            return
        self._busy = True
        loop = asyncio.get_running_loop()
        if self._terminal.link.room(time.monotonic()) <= 0:
            loop.call_later(_WAIT_FOR_ROOM, self._go_on)
            return
        self._outdated = False
        made = loop.run_in_executor(self._threads, lambda: [self._make(job) for job in jobs.values()])
        made.add_done_callback(lambda _: self._call(lambda: self._send(jobs, made.result())))

    def clear(self, widget: Widget) -> None:
        """Take its image away. Sixels go when text is written over them."""
        self._wanted.pop(widget, None)
        sent = self._sent.pop(widget, None)
        if sent and self._terminal.graphics.active:
            self._terminal.write(_deletions(sent, kept=()))

    def _place_of(self, widget: Widget) -> _ImagePlace:
        return _ImagePlace(self._terminal.graphics.protocol, widget.region.offset, uncovered(widget))

    def _make(self, job: _ImageJob) -> tuple[_SentImage, str]:
        """The new image, and the output that turns the last into it. This runs on another thread."""
        scene, palette, ages, place, erasures, before = job
        colours = palette.for_rule(scene.world.rule).colours
        bitmap = _dimmed(paint(scene, colours, palette.scheme.text, ages), place.uncovered)
        shown = before.parts if before else {}
        is_intact = before is not None and before.erasures == erasures
        parts = {}
        for region, cut in _cuts(bitmap, scene, place):
            # kitty replaces the image that has the same number.
            number = shown[region].number if region in shown else next(self._numbers)
            parts[region] = _ImagePart(number, cut)

        def encoded(region: Region, part: _ImagePart) -> str:
            if is_intact and region in shown and _look_alike(part.bitmap, shown[region].bitmap):
                return ""
            move = f"\x1b[{region.y + 1};{region.x + 1}H"
            if place.protocol is Graphics.KITTY:
                return move + kitty.encode(part.bitmap, part.number, region.width, region.height)
            return move + sixel.encode(part.bitmap, self._terminal.graphics.registers)

        output = "".join(self._threads.map(encoded, parts, parts.values()))
        if before:
            output += _deletions(before, kept=parts)
        return _SentImage(place, erasures, parts), output

    def _send(self, jobs: dict[Widget, _ImageJob], made: list[tuple[_SentImage, str]]) -> None:
        terminal = self._terminal
        if terminal.graphics.showing and all(self._still_holds(widget, job) for widget, job in jobs.items()):
            for widget, (image, _) in zip(jobs, made, strict=True):
                self._sent[widget] = image
            output = "".join(output for _, output in made)
            if output:
                terminal.write(_HOLD_PAINTING + output + _RESUME_PAINTING)
                terminal.ask_for_receipt()
            if terminal.link.answers and len(output) > _WINDOWS_TO_AN_IMAGE * terminal.link.window:
                terminal.graphics.doubt_link(len(output), time.monotonic())
        else:
            self._outdated = True
        self._go_on()

    def _still_holds(self, widget: Widget, job: _ImageJob) -> bool:
        """Text that was painted meanwhile is no reason to drop an image, or a busy screen would never get one."""
        if widget not in self._wanted:
            return False
        return job.before is self._sent.get(widget) and job.place == self._place_of(widget)

    def _go_on(self) -> None:
        self._busy = False
        self.keep_up()


def _deletions(image: _SentImage, kept: Container[Region]) -> str:
    if image.place.protocol is not Graphics.KITTY:
        return ""
    return "".join(kitty.delete(part.number) for region, part in image.parts.items() if region not in kept)


def _dimmed(bitmap: Bitmap, uncovered: Uncovered) -> Bitmap:
    """Dimmed as the text around it is, behind a dialog."""
    colours = bitmap.colours
    for tint in uncovered.tints:
        colours = [colour.blend(Colour(*tint.rgb), tint.a) for colour in colours]
    return Bitmap(bitmap.indices, colours)


def _cuts(bitmap: Bitmap, scene: Scene, place: _ImagePlace) -> Iterator[tuple[Region, Bitmap]]:
    """The uncovered rectangles of characters, cut evenly to a size that sixel allows, with their pixels."""
    width, height = scene.view.character
    most_rows = (sixel.MAX_SIDE_IN_SIXELS - 1) // height
    most_columns = (sixel.MAX_SIDE_IN_SIXELS - 1) // width
    drawn = Region(*place.corner, scene.view.columns, scene.view.rows)
    for uncovered_region in place.uncovered.regions:
        region = uncovered_region.intersection(drawn)
        if not region:
            continue
        for top, bottom in _even_parts(region.y, region.height, most_rows):
            pixel_rows = slice((top - drawn.y) * height, (bottom - drawn.y) * height)
            for left, right in _even_parts(region.x, region.width, most_columns):
                pixel_columns = slice((left - drawn.x) * width, (right - drawn.x) * width)
                cut = Bitmap(bitmap.indices[pixel_rows, pixel_columns], bitmap.colours)
                yield Region.from_corners(left, top, right, bottom), cut


def _even_parts(start: int, length: int, longest: int) -> Iterator[tuple[int, int]]:
    """The start and end of each of the fewest parts that are no longer than `longest`."""
    parts = ceil(length / longest)
    return pairwise(start + length * part // parts for part in range(parts + 1))


def _look_alike(one: Bitmap, other: Bitmap) -> bool:
    return one.colours == other.colours and np.array_equal(one.indices, other.indices)
