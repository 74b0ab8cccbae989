"""The library as the browser lays it out: a few shelves of shipped patterns, and one for each collection."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tui_life.library.collections import Collection, CollectionError, all_collections, own_folder
from tui_life.library.entries import Entry
from tui_life.library.paths import is_folder, shown
from tui_life.library.shipped import KINDS, shipped

_FOLDERS_OF_SHELVES = {
    "Stationary": ("oscillators", "still-lifes"),
    "Ships & guns": ("spaceships", "guns", "puffers-and-rakes"),
    "Evolving": ("methuselahs", "reactions"),
    "Other rules": ("other-rules", "trails-and-walls", "fading-rules", "wireworld", "wide-rules", "ants-and-rows"),
}


@dataclass(eq=False)
class Shelf:
    title: str
    entries: Sequence[Entry] = ()
    collection: Collection | None = None
    when_empty: str = ""
    """What to say in place of its entries."""

    @classmethod
    def of(cls, collection: Collection) -> "Shelf":
        """A shelf that is empty until it is filled."""
        return cls(collection.name, collection=collection, when_empty="Reading...")

    def fill(self) -> None:
        """List the collection's files by name. One that cannot be listed leaves the shelf empty, with the cause."""
        if self.collection is None:
            return
        path = self.collection.path
        try:
            self.entries = self.collection.entries()
            self.when_empty = f"There are no pattern files in {shown(path)}"
        except CollectionError as error:
            self.when_empty = str(error)
        if path == own_folder():
            self.when_empty = f"Patterns that you save in {shown(path)} are listed here."


def shipped_shelves() -> list[Shelf]:
    shelves = []
    for title, folders in _FOLDERS_OF_SHELVES.items():
        kinds = {KINDS[folder] for folder in folders}
        shelves.append(Shelf(title, [entry for entry in shipped() if entry.kind in kinds]))
    return shelves


def collection_shelves(added: Iterable[Path]) -> list[Shelf]:
    """A shelf for each collection, none of them filled yet. The user's own folder has one once it exists."""
    own = own_folder()
    return [Shelf.of(each) for each in all_collections(added) if each.path != own or is_folder(own)]


def read_heads(entries: Iterable[Entry], stopped: Callable[[], bool]) -> None:
    """Give entries their own names and descriptions. They may be searched from another thread meanwhile."""
    for entry in entries:
        if stopped():
            return
        entry.read_head()
