"""The folders in which compiled kernels are kept, and the checksums that show them to be whole."""

import hashlib
import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

NATIVE = Path(__file__).with_name("native")
_LAYERS = (NATIVE / "jit", NATIVE / "tree", NATIVE / "steppers")  # each calls only into those before it
_CHECKSUM = "checksum"


@cache
def cache_folder(package: Path) -> Path | None:
    """Where the kernels of one package are kept, if any place can be written.

    Numba notices a change only in a kernel's own file, not in those it calls, nor in its settings.
    So each state of the sources, the settings and the compiler gets a folder of its own.
    """
    from platformdirs import user_cache_path

    settings = f"{sys.version} {_compiler()} {package} {os.environ.get('NUMBA_BOUNDSCHECK')}"
    digest = hashlib.sha256(settings.encode())
    below = _LAYERS[: _LAYERS.index(package)] if package in _LAYERS else _LAYERS
    sources = [source for layer in (*below, package) for source in layer.glob("*.py")]
    for source in sorted(sources):
        digest.update(source.read_bytes())
    for base in (os.environ.get("NUMBA_CACHE_DIR"), NATIVE / "__pycache__", user_cache_path("tui-life")):
        if base:
            folder = Path(base, f"kernels-{package.name}-{digest.hexdigest()[:16]}")
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                if os.access(folder, os.W_OK):
                    return folder
    return None


def is_complete(folder: Path) -> bool:
    return (folder / _CHECKSUM).exists()


def mark_complete(folder: Path) -> None:
    with suppress(OSError):
        (folder / _CHECKSUM).write_bytes(_checksum(folder))


def clear_if_damaged(folder: Path) -> None:
    """Numba runs whatever machine code it finds, so a file that a power cut or a bad disk has changed must go first."""
    with suppress(OSError):
        if is_complete(folder) and (folder / _CHECKSUM).read_bytes() != _checksum(folder):
            shutil.rmtree(folder)
            folder.mkdir()


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb[ic]")):
        digest.update(file.read_bytes())
    return digest.digest()


@cache
def _compiler() -> str:
    from importlib.metadata import version

    return " ".join(map(version, ("numba", "llvmlite", "numpy")))
