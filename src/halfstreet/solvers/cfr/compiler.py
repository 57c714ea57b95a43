"""How numba compiles the kernels, and keeps them on disk."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel allocates, so counting references to arrays (`_nrt`) would be all cost.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _QuickCache(FunctionCache):
    """Before it loads anything, numba's own cache imports the whole compiler and SciPy's linear algebra.

    That takes fifty times as long as solving a river, and finished kernels that call no library need none of it.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]


def kernel(function: Function) -> Function:
    """A function that Python calls."""
    compiled: Any = njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _QuickCache(function)  # type: ignore[no-untyped-call]
    return compiled  # type: ignore[no-any-return]


def inlined(function: Function) -> Function:
    """A part of a kernel."""
    return njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)  # type: ignore[no-any-return, call-overload]
