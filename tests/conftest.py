"""Keeps the tests repeatable, and away from the files of whoever runs them."""

from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
# For a search by hand: pytest --hypothesis-profile fresh
settings.register_profile("fresh", settings.get_profile("seeded"), derandomize=False, max_examples=500, print_blob=True)
settings.load_profile("seeded")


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
