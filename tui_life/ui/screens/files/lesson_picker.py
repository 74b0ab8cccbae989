"""The dialog that chooses a lesson file."""

from pathlib import Path

from tui_life.library.paths import Item
from tui_life.ui.screens.files.file_picker import FilePicker, PathRow


class LessonPicker(FilePicker):
    HINT = (
        'A lesson is a .toml file. The shortest has the two lines [[step]] and text = "Draw a block". '
        "The manual's page docs/teaching.md has a whole one to copy."
    )

    def __init__(self) -> None:
        super().__init__("Open a lesson")

    def lists(self, item: Item) -> bool:
        return item.is_folder or item.name.lower().endswith((".toml", ".txt"))

    def shortcuts(self, folder: Path) -> list[PathRow]:
        return []
