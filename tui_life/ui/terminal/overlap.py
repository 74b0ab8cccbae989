"""Finds the parts of a widget that nothing lies over. Only Textual's private compositor knows that."""

from typing import NamedTuple

from textual.color import Color
from textual.geometry import Region
from textual.widget import Widget


class Uncovered(NamedTuple):
    regions: tuple[Region, ...]  # on the screen
    tints: tuple[Color, ...]  # the translucent backgrounds of the screens above, from the lowest


def uncovered(widget: Widget) -> Uncovered:
    stack = widget.app.screen_stack
    above = stack[stack.index(widget.screen) + 1 :] if widget.screen in stack else None
    visible = widget.screen._compositor.visible_widgets  # from front to back
    if above is None or widget not in visible or any(screen.styles.background.a >= 1 for screen in above):
        return Uncovered((), ())
    covers = list(visible.values())[: list(visible).index(widget)]
    for screen in above:
        covers += (place for other, place in screen._compositor.visible_widgets.items() if other is not screen)
    # A sixel image on the last row would scroll the screen.
    regions = [widget.region.intersection(Region(0, 0, widget.app.size.width, widget.app.size.height - 1))]
    for cover in sorted((region.intersection(clip) for region, clip in covers), key=lambda cover: -cover.area):
        regions = [part for region in regions for part in _without(region, cover)]
    return Uncovered(tuple(filter(None, regions)), tuple(screen.styles.background for screen in above))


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
