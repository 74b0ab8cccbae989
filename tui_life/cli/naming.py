"""Names from the user's collections, which are read only as far as an answer needs them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui_life.cli.patterns import added_collections
from tui_life.cli.progress import Progress

if TYPE_CHECKING:
    from tui_life.analysis import CensusRow, Identity
    from tui_life.analysis.objects.species import Tally
    from tui_life.engine import World
    from tui_life.explorer.reports.collection_names import CollectionNames
    from tui_life.rules import Rule


class Naming:
    def __init__(self) -> None:
        self._names: CollectionNames | None = None
        self._with_growth = False

    def of_identity(self, found: Identity, world: World) -> Identity:
        names = self._read(growth=found.name is None and found.kind.grows) if found.lacks_names else None
        return names.named(found, world) if names else found

    def of_census(self, rows: list[CensusRow], rule: Rule) -> list[CensusRow]:
        names = self._read(growth=False) if any(row.species and not row.species.name for row in rows) else None
        return names.named_rows(rows, rule) if names else rows

    def of_tally(self, counts: Tally, rule: Rule) -> Tally:
        unnamed = [species for species, _ in counts if not species.name]
        names = self._read(growth=any(species.kind.grows for species in unnamed)) if unnamed else None
        return names.named_tally(counts, rule) if names else counts

    def _read(self, *, growth: bool) -> CollectionNames | None:
        """None if there are no collections. With `growth`, their guns and puffers are run too, which takes longer."""
        from tui_life.library import own_folder

        if not (own_folder().is_dir() or any(added_collections())):
            return None
        if self._names is None or (growth and not self._with_growth):
            from tui_life.explorer.reports.collection_names import CollectionNames

            self._names, self._with_growth = CollectionNames(), growth
            with Progress("Reading your collections for names"):
                self._names.update(added_collections(), growth=growth)
        return self._names
