import pytest

from tui_life.errors import UserError
from tui_life.explorer.camera.bookmarks import Bookmarks
from tui_life.explorer.document import Document
from tui_life.explorer.explorer import Explorer


def test_at_the_limit_a_bookmark_can_be_moved_but_none_added():
    explorer = Explorer(Document())
    bookmarks = Bookmarks(explorer)
    for number in range(100):
        bookmarks.add(str(number))
    with pytest.raises(UserError, match="at most 100 bookmarks"):
        bookmarks.add("one more")
    explorer.camera.cursor = 3, 4
    bookmarks.add("7")
    assert len(bookmarks.all()) == 100 and bookmarks.all()["7"][:2] == (3, 4)
