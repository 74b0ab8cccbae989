"""Keeps the tests repeatable, and away from the files of whoever runs them."""

import compileall
import gc
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings

import tui_life
from tui_life.engine import loading
from tui_life.engine.soup_counting import SOUPS

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
# For a search by hand: pytest --hypothesis-profile fresh
settings.register_profile("fresh", settings.get_profile("seeded"), derandomize=False, max_examples=500, print_blob=True)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Before the workers start, compile once what each of them, and each command that they run, would compile anew."""
    if session.config.pluginmanager.has_plugin("dsession"):
        compileall.compile_dir(Path(tui_life.__file__).parent, quiet=1)
        all_kernels = loading.CORE, loading.STATES, loading.WIDE, SOUPS
        for kernels in all_kernels:
            kernels.prepare()
        for kernels in all_kernels:
            kernels.wait()


@pytest.fixture(autouse=True, scope="session")
def _rare_collections():
    """Collect garbage as seldom as the app does, and never look at what was imported."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def _homes(tmp_path_factory):
    """They lie apart, as pytest lists all of its own folders each time that it makes one."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _private_home(_homes, monkeypatch):
    home = Path(mkdtemp(dir=_homes))
    monkeypatch.setenv("HOME", str(home))
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
