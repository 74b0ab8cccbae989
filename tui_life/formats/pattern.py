"""A world with its metadata: the name, the author and the comments that travel with it."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Self

from tui_life.engine import OutsideGrid, World
from tui_life.formats.errors import PatternError
from tui_life.formats.lines import tidy
from tui_life.formats.viewer_script import moved_script
from tui_life.geometry import Cell, Rect
from tui_life.rules import Marked, Rule
from tui_life.text import counted, printable

# Golly takes whatever a line holds beyond 10,000 bytes for cells, so longer comments are broken.
_LONGEST_LINE = 2_400
_LINE = re.compile(f".{{1,{_LONGEST_LINE}}}")


@dataclass(frozen=True)
class Pattern:
    """Its text is made printable and its comments single lines, so it is safe to show and survives a save."""

    world: World
    name: str = ""
    comments: tuple[str, ...] = ()
    author: str = ""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What the user should hear about how the file was read."""
    left_out: str = field(default="", compare=False)
    """What its file holds that it does not, such as "1 more pattern and 3 lines of other text"."""
    names_rule: bool = field(default=True, compare=False)
    """False if its text named no rule, so that one was only assumed."""
    source: str = field(default="", compare=False)
    """The file it was read from."""
    embeds_rule: bool = field(default=False, compare=False)
    """True if its rule's file came within its text. It is then saved the same way."""
    script_box: Rect | None = field(default=None, compare=False)
    """The box from which a viewer script in its comments measures places."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "world", world_of(self.world))
        object.__setattr__(self, "name", _one_line(self.name))
        object.__setattr__(self, "author", _one_line(self.author))
        object.__setattr__(self, "comments", comment_lines(self.comments))

    def __iter__(self) -> Iterator[Cell]:
        """Its live cells, so that whatever takes cells takes a pattern."""
        return iter(self.world)

    def _repr_png_(self) -> bytes:
        """The picture that a notebook shows."""
        return self.world._repr_png_()

    @property
    def title(self) -> str:
        """Something to call it by: its name, or else its file's."""
        return self.name or printable(PurePath(self.source.removesuffix(".gz")).stem)

    def with_world(self, world: "World | Pattern") -> Self:
        """The same metadata with another world. Unlike `replace`, it does not clean all the comments again."""
        pattern = copy(self)
        object.__setattr__(pattern, "world", world_of(world))
        return pattern

    def with_script_moved(self, dx: int, dy: int) -> Self:
        if self.script_box is None:
            return self
        return replace(self, script_box=self.script_box.moved(dx, dy))

    def with_script_measured_afresh(self) -> Self:
        """With the places in its viewer script measured from its cells as they are now, as a file must have them."""
        old = self.script_box
        new = self.world.extent or Rect(0, 0, 1, 1)
        if old is None or old == new:
            return self
        return replace(self, comments=moved_script(self.comments, old, new), script_box=new)

    def under(self, rule: Rule) -> Self:
        """The same cells under another rule, moved to the middle of its grid if they would lie outside.

        The marks of History and Super mean nothing to other rules, so they are left out, with a note. Any other state
        that the rule lacks raises `UnknownState`.
        """
        world = self.world
        notes = self.notes
        if not isinstance(rule.family, Marked):
            if marks := marked_cells(world):
                notes += (f"left out: the marks of {marks}, which {rule.family} cannot hold",)
            world = world.plain()
        before = world.extent
        try:
            world = world.with_rule(rule)
        except OutsideGrid:
            world = _fitted(world, rule)
        after = world.extent
        pattern = replace(self, world=world, notes=notes, names_rule=True)
        if before and after:
            return pattern.with_script_moved(after.x - before.x, after.y - before.y)
        return pattern


def world_of(subject: World | Pattern) -> World:
    """Every public function that takes a world takes a pattern too."""
    return subject.world if isinstance(subject, Pattern) else subject


def marked_cells(world: World) -> str:
    """The cells of a History or Super world that are not plainly live, as "12 cells". It is empty if there are none."""
    if not isinstance(world.rule.family, Marked):
        return ""
    marked = world.occupied - world.state_counts().get(1, 0)
    return counted(marked, "cell") if marked else ""


def centred(world: World) -> World:
    """The world with the middle of its cells at the origin, which is the middle of every grid."""
    bounds = world.extent
    if bounds is None:
        return world
    x, y = bounds.middle
    return world.moved(-x, -y)


def placed(world: World, rule: Rule) -> World:
    """For a format that has no position: the cells where they are, or in the middle of the rule's grid."""
    return centred(world) if rule.grid else world


def _fitted(world: World, rule: Rule) -> World:
    bounds = world.extent
    assert bounds is not None
    try:
        return centred(world.with_rule(rule.on(None))).with_rule(rule)
    except OutsideGrid:
        raise PatternError(
            f"a pattern of {bounds.width:,} x {bounds.height:,} cells does not fit the grid of {rule}"
        ) from None


def _one_line(text: str) -> str:
    line = printable(tidy(text).replace("\n", " ")).strip()
    return line[:_LONGEST_LINE].rstrip()


def comment_lines(comments: tuple[str, ...] | str) -> tuple[str, ...]:
    """The comments as printable lines of a length that every program can take."""
    if not comments:
        return ()
    lines = tidy(comments if isinstance(comments, str) else "\n".join(comments)).split("\n")
    are_short = max(map(len, lines)) <= _LONGEST_LINE
    if are_short and all(map(str.isprintable, lines)):  # as nearly all comments are
        return tuple(map(str.rstrip, lines))
    parts: list[str] = []
    for line in lines:
        parts += _LINE.findall(line.expandtabs()) or [""]  # an empty line is kept
    return tuple(printable(part).rstrip() for part in parts)
