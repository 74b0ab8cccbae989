"""The library's Recent shelf: earlier autosaves and the files last opened or saved."""

import time
from pathlib import Path

from tui_life.explorer.document import Document
from tui_life.library import Entry
from tui_life.library.entries import File
from tui_life.library.paths import shown
from tui_life.storage.autosave import Autosave
from tui_life.storage.catalogue import StoredAutosave
from tui_life.storage.recent_files import recent_files


def recent_entries(autosave: Autosave, current: Document) -> list[Entry]:
    """Unsaved work first, as that is what people come here to find; then files; then all else, latest first."""
    autosave.flush()
    in_tabs = autosave.open_folders()
    earlier = [found for found in autosave.earlier(but=current.key) if found.path.name not in in_tabs]
    paths = recent_files()
    files = [Entry(path.name, "file", File(str(path)), shown(path)) for path in paths]
    unsaved = [found for found in earlier if found.summary.unsaved]
    others = [found for found in earlier if not found.summary.unsaved and not _only_repeats_one_of(paths, found)]
    return [*map(_entry, unsaved), *files, *map(_entry, others)]


def _only_repeats_one_of(paths: list[Path], earlier: StoredAutosave) -> bool:
    """Whether it holds one of these files just as the file still is, and nothing of the user's own."""
    summary = earlier.summary
    if not summary.only_viewed or summary.path is None or summary.world != summary.start:
        return False
    try:
        path = Path(summary.path).resolve()
        return path in paths and path.stat().st_mtime <= summary.written
    except (OSError, ValueError):
        return False


def _entry(earlier: StoredAutosave) -> Entry:
    if earlier.summary.unsaved:
        state = "unsaved"
    elif earlier.summary.only_viewed:
        state = "viewed"
    else:
        state = "kept"
    written = time.localtime(earlier.summary.written)
    is_today = written[:3] == time.localtime()[:3]  # the year, month and day
    when = time.strftime("%H:%M" if is_today else "%d %b", written)
    kind = f"{state} {when}"
    description = f"Autosaved on {time.strftime('%d %B %Y at %H:%M', written)}."
    if not earlier.summary.only_viewed:
        description += " Once it is open, undo goes back through your edits."
    return Entry(earlier.summary.name or "Untitled", kind, earlier, shown(earlier.path), description)
