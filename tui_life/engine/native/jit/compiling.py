"""The decorators that turn a function into machine code, and the types that kernels are declared with.

Kernels allocate nothing: Python hands them their arrays. That lets Numba drop its reference counting,
which otherwise costs more than the work when small functions pass arrays around.
"""

import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_origin, get_type_hints

import numba
import numpy as np
from numba.core.caching import FunctionCache, NullCache
from numba.core.ccallback import CFunc
from numpy.typing import NDArray

from tui_life.engine.kernel_cache import cache_folder

Array = NDArray[Any]
Record = Any
Items = Any
"""An array inside a kernel, where indexing gives a number or a record."""
Word = Any
"""An unsigned 64-bit integer. Keep it apart from signed ones: Numba adds the two as floats."""

Ids = Annotated[Items, numba.uint32[::1]]
IdRows = Annotated[Items, numba.uint32[:, ::1]]
Integers = Annotated[Items, numba.int64[::1]]
Levels = Annotated[Items, numba.uint16[::1]]
Flags = Annotated[Items, numba.boolean[::1]]
WordsAt = Annotated[Items, numba.types.CPointer(numba.uint64)]
IdsAt = Annotated[Items, numba.types.CPointer(numba.uint32)]
BytesAt = Annotated[Items, numba.types.CPointer(numba.uint8)]
"""These three are bare addresses, which can be indexed but have no length."""

word: Callable[[Any], Word] = np.uint64
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]

Function = TypeVar("Function", bound=Callable[..., Any])

# `_nrt` turns off reference counting, for which Numba has no public option. Nor has it one for leaving out the
# wrappers of callers that never come, as `no_cfunc_wrapper` and `no_cpython_wrapper` do to shorten compiling.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def records(dtype: np.dtype[Any], dimensions: int = 1) -> Any:
    """The Numba type of an array of records."""
    return numba.types.Array(numba.from_dtype(dtype), dimensions, "C")


def aligned_zeros(count: int, dtype: np.dtype[Any]) -> Array:
    """Zeroed records that start on a cache line. The system supplies the memory only as it is touched."""
    raw = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + count * dtype.itemsize].view(dtype)


class _DiskCache(FunctionCache):  # type: ignore[misc]
    """Numba's own first sets up its compiler, which takes a fifth of the start-up, and which kernels do not need."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        return self._load_overload(signature, context)


def kernel(function: Function) -> Function:
    """Called from Python. Compiled at import for the annotated types, kept on disk, and run without the GIL."""
    types = _parameter_types(function)
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    _compile(function, dispatcher, types)
    dispatcher.disable_compile()
    compiled: Function = dispatcher
    return compiled


def addressed(function: Callable[..., int]) -> Any:
    """Called from kernels through its `address`, as a rule's circuit is. Otherwise it is like a `kernel`."""
    callback = CFunc(function, (_parameter_types(function), numba.int64), {}, _OPTIONS)
    _compile(function, callback)
    return callback


def _parameter_types(function: Callable[..., Any]) -> tuple[Any, ...]:
    hints = get_type_hints(function, include_extras=True)
    del hints["return"]
    return tuple(map(_numba_type, hints.values()))


def _compile(function: Callable[..., Any], compiler: Any, *signature: Any) -> None:
    folder, usual = cache_folder(Path(inspect.getfile(function)).parent), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)  # a cache takes no folder, and reads this setting when it is made
    try:
        compiler._cache = _DiskCache(function) if folder else NullCache()
        compiler.compile(*signature)
    except (OSError, EOFError, pickle.UnpicklingError):  # a full disk, or another process is clearing the folder
        compiler._cache = NullCache()
        compiler.compile(*signature)
    finally:
        numba.config.CACHE_DIR = usual


def inner(function: Function) -> Function:
    """Called from kernels only, and merged into them."""
    return _for_kernels(function, merged=True)


def outlined(function: Function) -> Function:
    """Called from kernels only, but too seldom to be worth a copy at each call."""
    return _for_kernels(function, merged=False)


def _for_kernels(function: Function, merged: bool) -> Function:
    dispatcher = numba.njit(forceinline=merged, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    hints = list(get_type_hints(function).values())
    template = dispatcher.get_call_template

    def with_plain_integers(arguments: Any, keywords: Any) -> Any:
        # Left alone, Numba compiles a copy for each width of integer and each constant that is passed.
        # A declared signature would prevent that, but cannot leave the other types open, so its private hook is used.
        return template(
            tuple(numba.int64 if hint is int else a for a, hint in zip(arguments, hints, strict=False)), keywords
        )

    dispatcher.get_call_template = with_plain_integers
    compiled: Function = dispatcher
    return compiled


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return hint.__metadata__[0]
    if hint in (int, bool):
        return numba.int64 if hint is int else numba.boolean
    fields = get_type_hints(hint, include_extras=True).values()
    # `numba.typeof` needs a value, and `from_types` is the undocumented way to type a named tuple without one.
    return numba.types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
