"""Writes RLE, with Golly's line for the position and the generation."""

import re
from dataclasses import replace

from tui_life.formats.heading import tagged_lines
from tui_life.formats.limits import MAX_WRITTEN
from tui_life.formats.pattern import Pattern
from tui_life.formats.rle import runs
from tui_life.formats.viewer_script import box_on_grid, labels_from_middle, moved_script
from tui_life.geometry import Rect

# As many whole items as fit in 70 columns, or else one item that is longer by itself.
_LINE = re.compile(r".{0,69}[bo$!.A-X]|[0-9]+[p-y]?[bo$.A-X]")


def write(pattern: Pattern) -> str:
    world = pattern.world
    runs.check_population(world, MAX_WRITTEN, "RLE")
    bounds = world.extent or Rect(0, 0, 1, 1)
    width, height = (bounds.width, bounds.height) if world.extent else (0, 0)
    if world.rule.grid and pattern.script_box:
        box = box_on_grid(bounds)
        comments = moved_script(pattern.comments, pattern.script_box, box)
        pattern = replace(pattern, comments=labels_from_middle(comments, box))
    golly_line = f"#CXRLE Pos={bounds.x},{bounds.y}"
    if world.generation:
        golly_line += f" Gen={world.generation}"
    data = runs.encode(world, (bounds.x, bounds.y)) + "!"
    lines = [
        golly_line,
        *tagged_lines(pattern),
        f"x = {width}, y = {height}, rule = {world.rule}",
        *_LINE.findall(data),
    ]
    return "\n".join(lines) + "\n"
