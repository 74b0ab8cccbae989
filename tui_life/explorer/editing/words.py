"""What becomes of a pattern's name, comments and labels when its cells are copied, moved or wiped out."""

from collections.abc import Callable
from dataclasses import replace

from tui_life.engine import World
from tui_life.explorer.document import Document, has_words
from tui_life.explorer.editing.edits import loose
from tui_life.explorer.editing.soup_recipe import names_a_seed
from tui_life.formats import Pattern
from tui_life.formats.viewer.script import labels_within, script_with_places
from tui_life.geometry import Cell, Rect
from tui_life.library import Entry, shipped


def true_words(pattern: Pattern, drawn: World) -> Pattern:
    """An edited library pattern sheds its name, credit and description, which are no longer true of it."""
    entry = _shipped_entry(pattern)
    if entry is None or _same_shape((original := entry.load()).world, drawn):
        return pattern
    author = "" if pattern.author == original.author else pattern.author
    return Pattern(World(), comments=(f"Edited from: {pattern.name}",), author=author)


def words_within(words: Pattern, world: World, area: Rect) -> Pattern | None:
    """The words that go with the cells of an area: all of them if those are all cells, and else the labels there."""
    if not _holds_all(area, world):
        box = words.script_box
        words = Pattern(World(), comments=labels_within(words.comments, box, area) if box else (), script_box=box)
    return replace(words, source="") if has_words(words) else None


def with_places(words: Pattern, place: Callable[[Cell], Cell]) -> Pattern:
    """The words with each label and arrow of their script at the place that the function gives."""
    box = words.script_box
    return replace(words, comments=script_with_places(words.comments, box, place)) if box else words


def after_moving(document: Document, world: World, area: Rect, place: Callable[[Cell], Cell]) -> Document | None:
    """The document with the labels of an area moved as its cells are. None if it has no such labels."""
    everything = _holds_all(area, world)  # labels often stand just outside the cells that they name
    words = with_places(document.pattern, lambda cell: place(cell) if everything or cell in area else cell)
    return None if words == document.pattern else document.reworded(words)


def after_wiping_out(document: Document, name: str = "") -> Document | None:
    """The document once none of its cells is left. None if it keeps its words, as those of the user's own stay."""
    pattern = document.pattern
    if names_a_seed(pattern) or (document.path is None and _shipped_entry(pattern)):
        return document.with_words(Pattern(World(), name))
    return None


def _holds_all(area: Rect, world: World) -> bool:
    return world.extent is not None and area | world.extent == area


def _shipped_entry(pattern: Pattern) -> Entry | None:
    words = pattern.name, "\n".join(pattern.comments)
    return next((each for each in (shipped() if pattern.name else ()) if (each.name, each.description) == words), None)


def _same_shape(one: World, other: World) -> bool:
    here, there = one.extent, other.extent
    if not here or not there or one.occupied != other.occupied:
        return False
    return loose(one).moved(there.x - here.x, there.y - here.y) in (loose(other), loose(other).plain())
