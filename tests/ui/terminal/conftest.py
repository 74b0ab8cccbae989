import pytest

from tests.ui.terminal.habits import WITH_PROTOCOL
from tui_life.engine.soups import soup


@pytest.fixture(scope="session")
def _kernels_compiled():
    """Otherwise each program that is started would leave a compiler running."""
    soup(200, 200, 0.9, 1).step()


@pytest.fixture
def run(_kernels_compiled):
    """Starts a command in a pseudo-terminal. One that has a `protocol` keeps what it shows in its `images`."""
    pytest.importorskip("termios")
    from tests.pseudo_terminal import Terminal
    from tests.ui.terminal.image_screen import ImageScreen

    terminals = []

    def run(*command, protocol=None, **options):
        terminals.append(terminal := Terminal(*command, **{"TERM": "xterm-256color", "TMUX": "", **options}))
        if protocol:
            terminal.stream = terminal.images = ImageScreen(terminal.screen, terminal.type, WITH_PROTOCOL[protocol])
        return terminal

    yield run
    for terminal in terminals:
        terminal.close()
