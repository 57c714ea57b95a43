"""How numba compiles the kernels and keeps them on disk, and how to time work without that.

Two private parts of numba are used, since nothing public does their work; the tests fail if a new numba changes them.
- The option `_nrt`. No kernel allocates, so counting references to arrays would be all cost: a solve takes 5 to 20%
  longer with it.
- A cache of our own. With `cache=True`, numba imports its whole compiler and SciPy's linear algebra before it loads
  anything, which nearly doubles the time of `halfstreet solve river`. It also fails on a damaged file or a full disk.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from inspect import getfile
from pathlib import Path
from pickle import UnpicklingError
from time import perf_counter
from types import ModuleType
from typing import Any, NoReturn, TypeVar, cast
from zlib import crc32

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache, NullCache

from halfstreet import progress
from halfstreet.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = "compiler.py", "lanes.py"  # what a kernel's code depends on, beside its own file
_EDITION = crc32(b"".join(files(__package__).joinpath(name).read_bytes() for name in _SOURCES))

_COMPILING = "Compiling the CFR kernels. They are kept on disk, so this happens once."
_NOT_KEPT = "The CFR kernels cannot be kept on disk, so each run compiles them. Set NUMBA_CACHE_DIR to another folder."

_announce = cache(progress.announce)


class _DiskCache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            if found := self._load_overload(sig, target_context):  # type: ignore[no-untyped-call]
                return found
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
        _announce(_COMPILING)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
        except (OSError, EOFError, UnpicklingError):
            _announce(_NOT_KEPT)


class _NoCache(NullCache):
    def load_overload(self, sig: Any, target_context: Any) -> None:
        _announce(_NOT_KEPT)


def kernel(function: Function, *sources: ModuleType) -> Function:
    """A function that Python calls. `sources` are the other modules whose code or constants go into it."""
    # numba names its files after the function, and itself notices changes only in the function's own file.
    edition = crc32(b"".join(Path(getfile(module)).read_bytes() for module in sources), _EDITION)
    function.__qualname__ += f"_{edition:08x}"
    compiled: Any = njit(nogil=True, **_OPTIONS)(function)
    if compiled is function:
        return cast(Function, _refuse)
    try:
        compiled._cache = _DiskCache(function)  # type: ignore[no-untyped-call]
    except RuntimeError:  # It found no folder to write in.
        compiled._cache = _NoCache()
    return cast(Function, compiled)


def _refuse(*_: object) -> NoReturn:
    raise InputError("NUMBA_DISABLE_JIT is set, but CFR runs only as compiled code. Unset it, or use --method exact.")


def inlined(function: Function) -> Function:
    """A part of a kernel."""
    return njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)  # type: ignore[no-any-return, call-overload]


class Stopwatch:
    """The seconds spent inside `running`, less those in which numba compiles kernels or loads them."""

    seconds = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        loading: list[float] = []
        with event.install_timer("numba:compiler_lock", loading.append):
            start = perf_counter()
            yield
            elapsed = perf_counter() - start
        self.seconds += max(elapsed - sum(loading), 0.0)
