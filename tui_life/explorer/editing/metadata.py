"""What becomes of a pattern's name, comments and labels when its cells are copied, moved or wiped out."""

from collections.abc import Callable
from dataclasses import replace

from tui_life.engine import World
from tui_life.explorer.document import Document, has_metadata
from tui_life.explorer.editing.edits import loose
from tui_life.explorer.editing.soup_recipe import names_a_seed
from tui_life.formats import Pattern, PatternError
from tui_life.formats.heading import check_comments
from tui_life.formats.viewer.script import (
    ScriptLabel,
    ViewerScript,
    label_script,
    labels_within,
    script_with_places,
    without_labels,
)
from tui_life.geometry import Cell, Rect
from tui_life.library import Entry, shipped


def truthful_metadata(pattern: Pattern, drawn: World) -> Pattern:
    """An edited library pattern sheds its name, credit and description, which are no longer true of it."""
    entry = _shipped_entry(pattern)
    if entry is None or _same_shape((original := entry.load()).world, drawn):
        return pattern
    author = "" if pattern.author == original.author else pattern.author
    return Pattern(World(), comments=(f"Edited from: {pattern.name}",), author=author)


def metadata_within(words: Pattern, world: World, area: Rect) -> Pattern | None:
    """The words that go with the cells of an area: all of them if those are all cells, and else the labels there."""
    if not _holds_all(area, world):
        box = words.script_box
        words = Pattern(World(), comments=labels_within(words.comments, box, area) if box else (), script_box=box)
    return replace(words, source="") if has_metadata(words) else None


def with_places(words: Pattern, place: Callable[[Cell], Cell]) -> Pattern:
    """The words with each label and arrow of their script at the place that the function gives."""
    box = words.script_box
    return replace(words, comments=script_with_places(words.comments, box, place)) if box else words


def after_moving(document: Document, world: World, area: Rect, place: Callable[[Cell], Cell]) -> Document | None:
    """The document with the labels of an area moved as its cells are. None if it has no such labels."""
    everything = _holds_all(area, world)  # labels often stand just outside the cells that they name
    words = with_places(document.pattern, lambda cell: place(cell) if everything or cell in area else cell)
    return None if words == document.pattern else document.with_metadata(words)


def labels_while_moving(
    document: Document, world: World, area: Rect, place: Callable[[Cell], Cell]
) -> tuple[ScriptLabel, ...]:
    """The labels as `after_moving` would leave them, without rewriting the script for every frame."""
    everything = _holds_all(area, world)
    return tuple(
        replace(label, cell=place(label.cell)) if everything or label.cell in area else label
        for label in document.script.labels
    )


def after_cutting(document: Document, world: World, area: Rect) -> Document | None:
    """The document without the labels that go with the cells of an area. None if it has no such labels."""
    everything = _holds_all(area, world)
    words = _without_labels(document.pattern, lambda cell: everything or cell in area)
    return None if words == document.pattern else document.with_metadata(words)


def after_pasting(document: Document, world: World, words: Pattern | None) -> Document | None:
    """An empty world takes all the words of a piece, and any other only its labels. None if nothing changes."""
    if words is None:
        return None
    if world.extent:
        return _with_labels_of(words, document, world)
    is_put_back = words != document.pattern == _without_labels(words, lambda _: True)  # it was cut from here
    return document.with_metadata(words) if is_put_back else document.succeeded_by(words)


def after_wiping_out(document: Document, name: str = "") -> Document | None:
    """The document once none of its cells is left. None if it keeps its words, as those of the user's own stay."""
    pattern = document.pattern
    if names_a_seed(pattern) or (document.path is None and _shipped_entry(pattern)):
        return document.succeeded_by(Pattern(World(), name))
    return None


def _without_labels(words: Pattern, goes: Callable[[Cell], bool]) -> Pattern:
    box = words.script_box
    return replace(words, comments=without_labels(words.comments, box, goes)) if box else words


def _with_labels_of(words: Pattern, document: Document, world: World) -> Document | None:
    """Labels that move or come and go are left out, as they count the generations of another run."""
    present = {(label.cell, label.lines) for label in document.script.labels}
    labels = [
        label
        for label in ViewerScript.read(words.comments, words.script_box).labels
        if label.generations is None and not any(label.velocity) and (label.cell, label.lines) not in present
    ]
    if not labels or world.extent is None:
        return None
    own = truthful_metadata(document.pattern, World())
    box = own.script_box or world.extent
    # They come first, or the script's own LABELT and LABELTRACK would apply to them.
    merged = replace(own, comments=(*(label_script(label, box) for label in labels), *own.comments), script_box=box)
    try:
        check_comments(merged)
    except PatternError:  # no file could hold them
        return None
    return document.with_metadata(merged)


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
