import platformdirs
import pytest

from tui_life.storage.recent_files import recent_files, remember


@pytest.mark.parametrize("text", ["", "[" * 3000, '{"files": 3}', '{"files": [3, "\\u0000"]}'])
def test_a_garbled_list_is_begun_again(tmp_path, text):
    platformdirs.user_state_path("tui-life", ensure_exists=True).joinpath("recent.json").write_text(text)
    assert recent_files() == []
    (tmp_path / "a.rle").touch()
    remember(tmp_path / "a.rle")
    assert recent_files() == [tmp_path / "a.rle"]


def test_the_list_of_a_later_release_is_left_alone(tmp_path):
    file = platformdirs.user_state_path("tui-life", ensure_exists=True) / "recent.json"
    file.write_text('{"version": 2, "places": []}')
    remember(tmp_path / "a.rle")
    assert (file.read_text(), recent_files()) == ('{"version": 2, "places": []}', [])
