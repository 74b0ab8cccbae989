"""Named places in a world. They belong to its piece of work, and undo leaves them alone."""

from collections.abc import Mapping
from dataclasses import replace

from tui_life.errors import UserError
from tui_life.explorer.explorer import Explorer
from tui_life.render.viewport import MAX_ZOOM, MIN_ZOOM
from tui_life.storage.session import Bookmark

MOST_BOOKMARKS = 100
LONGEST_NAME = 40


class Bookmarks:
    """Those of the document that is open. Another document has others."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer

    def all(self) -> Mapping[str, Bookmark]:
        return self._explorer.document.bookmarks

    def add(self, name: str) -> None:
        """Remember the cursor's place, instead of any other of that name."""
        camera = self._explorer.camera
        bookmarks = {**self.all(), name[:LONGEST_NAME]: Bookmark(*camera.cursor, camera.view.zoom)}
        if len(bookmarks) > MOST_BOOKMARKS:
            raise UserError(f"A world may have at most {MOST_BOOKMARKS} bookmarks")
        self._keep(bookmarks)

    def forget(self, name: str) -> None:
        self._keep({other: place for other, place in self.all().items() if other != name})

    def visit(self, name: str) -> None:
        x, y, zoom = self.all()[name]
        camera = self._explorer.camera
        camera.view = replace(camera.view, zoom=min(max(zoom, MIN_ZOOM), MAX_ZOOM), stretch=0)
        camera.centre((x, y))

    def _keep(self, bookmarks: Mapping[str, Bookmark]) -> None:
        history, key = self._explorer.time.history, self._explorer.document.key
        for step in history.steps:
            if step.document.key == key:
                step.document.bookmarks = bookmarks
        history.document_changed()
