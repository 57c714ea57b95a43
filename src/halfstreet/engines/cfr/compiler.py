"""How numba compiles the kernels and keeps them on disk, and how to time work without that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from time import perf_counter
from typing import Any, TypeVar

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache

from halfstreet import progress

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel allocates, so counting references to arrays (`_nrt`) would be all cost.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _QuickCache(FunctionCache):
    """Before it loads anything, numba's own cache imports the whole compiler and SciPy's linear algebra.

    That takes far longer than solving a river, and finished kernels that call no library need none of it.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            if (found := self._load_overload(sig, target_context)) is None:  # type: ignore[no-untyped-call]
                _announce()
            return found


@cache
def _announce() -> None:
    progress.announce("Compiling the CFR kernels. They are kept on disk, so this happens once.")


def kernel(function: Function) -> Function:
    """A function that Python calls."""
    compiled: Any = njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _QuickCache(function)  # type: ignore[no-untyped-call]
    return compiled  # type: ignore[no-any-return]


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
