"""Writes RLE, with Golly's line for the position and the generation."""

import re
from dataclasses import replace

from tui_life.formats.heading import tagged_lines
from tui_life.formats.limits import MAX_WRITTEN
from tui_life.formats.pattern import Pattern
from tui_life.formats.rle import runs
from tui_life.formats.viewer.script import box_on_grid, labels_from_middle, moved_script
from tui_life.geometry import Rect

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
    lines = [
        f"#CXRLE Pos={bounds.x},{bounds.y}" + (f" Gen={world.generation}" if world.generation else ""),
        *tagged_lines(pattern),
        f"x = {width}, y = {height}, rule = {world.rule}",
        *_LINE.findall(runs.encode(world, (bounds.x, bounds.y)) + "!"),
    ]
    return "\n".join(lines) + "\n"
