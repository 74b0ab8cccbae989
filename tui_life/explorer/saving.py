"""Everything about a save but its dialogs: what it writes, what to ask first, and what to say afterwards.

`plans` and `selection_plan` say what could be saved. A plan then gives the `target` for the name that the user typed,
any `question` to ask about it, and does the `write`, on any thread. `finish` notes the result in the document.
"""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from tui_life.engine import World
from tui_life.errors import UserError
from tui_life.explorer.document import Document, digest_of, has_metadata
from tui_life.explorer.editing.metadata import metadata_within, truthful_metadata
from tui_life.explorer.explorer import Explorer
from tui_life.formats import (
    Pattern,
    PatternError,
    check_save,
    format_for,
    format_of,
    golly_warning,
    loss_by_replacing,
    save,
)
from tui_life.formats.files.replacing import Loss
from tui_life.library.paths import shown
from tui_life.storage.recent_files import remember
from tui_life.storage.session import FileContents, StartingWorld
from tui_life.text import printable, show_count

_LONGEST_STEM = 60


@dataclass(frozen=True)
class SaveQuestion:
    """Why a file should perhaps not be replaced. The default answer must keep it."""

    text: str
    offers_start: bool = False  # saving the start instead would lose less
    advises_rle: bool = False  # a file of another name but in the same format might lose as much


@dataclass(frozen=True)
class SavePlan:
    """One thing that can be saved, fixed at the moment when the user asked."""

    what: str  # such as "generation 120"
    pattern: Pattern
    document: Document
    start: StartingWorld | None  # from which the world follows; None if only a part of the world is saved

    @property
    def is_start(self) -> bool:
        return self.start is not None and self.start.generation == self.pattern.world.generation

    @property
    def own_file(self) -> Path | None:
        """The file to save to without asking for a name, if there is one and its format can hold the world."""
        if self.document.path is None or self.start is None:
            return None
        try:
            return self.target(self.document.path)
        except PatternError:
            return None

    @property
    def folder(self) -> Path | None:
        return self.document.path.absolute().parent if self.document.path else None

    @property
    def suggested_name(self) -> str:
        if own := self.own_file:
            return own.name
        if self.start is None:
            stem = "selection"
        elif self.document.path:
            stem = self.document.path.stem
        else:
            stem = file_stem(self.document.name)
        return f"{stem}.{format_for(self.pattern.world)}"

    def target(self, path: Path) -> Path:
        """The file to write for the name that the user gave. Raises PatternError if it could not hold the world."""
        if not path.suffix and not os.path.lexists(path):
            path = path.with_name(f"{path.name}.{format_for(self.pattern.world)}")
        check_save(self.pattern, path, force=True)
        return path

    def question(self, path: Path) -> SaveQuestion | None:
        """What to ask before writing to a file, if anything. It opens the whole file."""
        if not path.exists():
            return None
        name, held = printable(path.name), self.document.contents
        is_own = self.start is not None and _same_file(path, self.document.path)
        pattern = replace(self.pattern, source=str(path) if is_own else "")
        loss = loss_by_replacing(path, pattern, format_of(path))
        if not is_own:
            reason = f"{name} already exists."
        elif held is None:
            reason = f"{name} may have changed on disk since it was opened."
        elif held.digest != digest_of(path):
            reason = f"{name} has changed on disk since it was opened."
        else:
            return self._question_about_own_file(name, held, loss)
        sentences = [reason, *_sentences_on(loss, "It"), f"Saving replaces it with {self.what}."]
        return SaveQuestion(" ".join(sentences))

    def _question_about_own_file(self, name: str, held: FileContents, loss: Loss | None) -> SaveQuestion | None:
        """The file is as it was opened or last saved, so there is a question only if something in it would be lost."""
        world = self.pattern.world
        if loss is None and held.left_out:
            loss = Loss(held.left_out, is_beside_the_pattern=True)
        sentences = _sentences_on(loss, name)
        is_later = world.generation > held.generation
        if is_later:
            new = _generation(world.generation)
            if not world.extent:
                new += ", which is empty"
            sentences.append(f"{name} holds {_generation(held.generation)}. Saving replaces it with {new}.")
        elif not world.extent and self.start is not self.document.kept:
            sentences.append(f"Saving replaces {name} with an empty world.")
        if not sentences:
            return None
        return SaveQuestion(
            " ".join(sentences),
            offers_start=is_later and not self.is_start,
            advises_rle=loss is not None and not loss.is_beside_the_pattern,
        )

    def write(self, path: Path) -> "WrittenFile":
        """Write the file, whatever it held. Raises PatternError."""
        save(self.pattern, path, force=True)
        remember(path)
        return WrittenFile(self, path, digest_of(path), golly_warning(self.pattern.world, path))


@dataclass(frozen=True)
class WrittenFile:
    plan: SavePlan
    path: Path
    digest: str
    warning: str


def plans(explorer: Explorer) -> list[SavePlan]:
    """The generation that is shown and, if the world has run, its start."""
    document, world, start = explorer.document, explorer.world, explorer.time.timeline.origin
    metadata = _metadata_to_save(explorer)
    offered = [SavePlan(_generation(world.generation), metadata.with_world(world), document, start)]
    if world.generation != start.generation:
        what = f"the start ({_generation(start.generation)})"
        offered.append(SavePlan(what, metadata.with_world(start.world), document, start))
    return offered


def selection_plan(explorer: Explorer) -> SavePlan:
    cells = explorer.selected
    if cells is None or not cells.extent:
        raise UserError("The selection holds no live cells")
    metadata = selection_metadata(explorer) or Pattern(cells)
    return SavePlan("the selection", metadata.with_world(cells), explorer.document, None)


def finish(explorer: Explorer, written: WrittenFile) -> list[str]:
    """Note what the file now holds, and return the lines to say."""
    plan, path = written.plan, written.path
    document = plan.document
    contents = FileContents(written.digest, plan.pattern.world.generation)
    for other in {step.document for step in explorer.time.history.steps}:
        if _same_file(path, other.kept_in):
            other.kept = other.kept_in = None  # its drawing is now in the autosave alone
        if plan.start and other.key == document.key:  # the same work, before or after a change to its metadata
            other.path = path
            other.contents = contents
    if plan.start:
        document.pattern = replace(plan.pattern, world=World(), source=str(path), notes=(), left_out="")
        document.path = path
        document.contents = contents
    if plan.is_start:
        if plan.start is not document.kept:
            document.made_by_user = True
        document.kept = plan.start
        document.kept_in = path
    explorer.time.history.document_changed()
    remarks = written.warning, _not_written(plan.pattern, path)
    return [f"Saved {plan.what} to {shown(path.absolute())}", *filter(None, remarks)]


def file_stem(title: str) -> str:
    """Only its letters and digits, so that a pattern's name can never point to another folder."""
    parts = re.findall(r"[^\W_]+", title.lower().replace("'", ""))
    return "-".join(parts)[:_LONGEST_STEM] or "untitled"


def selection_metadata(explorer: Explorer) -> Pattern | None:
    """The name, comments and labels that go with the selection when it is copied or saved."""
    area = explorer.editor.selection
    return metadata_within(_metadata_to_save(explorer), explorer.world, area) if area else None


def _metadata_to_save(explorer: Explorer) -> Pattern:
    metadata = explorer.document.pattern
    return truthful_metadata(metadata, explorer.time.timeline.start) if explorer.unsaved else metadata


def _sentences_on(loss: Loss | None, subject: str) -> list[str]:
    if loss is None:
        return []
    holds = "also holds" if loss.is_beside_the_pattern else "holds"
    return [f"{subject} {holds} {loss.what}, which saving would lose."]


def _not_written(pattern: Pattern, path: Path) -> str:
    if format_of(path) == "csv" and has_metadata(pattern):
        return "CSV has no place for the name and comments; RLE (.rle) keeps them"
    return ""


def _generation(generation: int) -> str:
    return f"generation {show_count(generation, 20)}"


def _same_file(one: Path, other: Path | None) -> bool:
    try:
        return other is not None and one.samefile(other)
    except OSError:
        return False
