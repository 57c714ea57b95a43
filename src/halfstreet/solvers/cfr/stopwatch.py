"""Timing a solve without its start-up, and saying so when that start-up is a compilation."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from numba.core import event

from halfstreet import progress


class Stopwatch:
    """`seconds` leaves out the time in which numba compiles kernels or loads them from disk."""

    seconds = 0.0


class _Herald(event.Listener):
    told = False

    def on_start(self, _: object) -> None:
        if not _Herald.told:
            _Herald.told = True
            progress.announce("Compiling the CFR kernels. They are kept on disk, so this happens once.")

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def stopwatch() -> Iterator[Stopwatch]:
    watch, loading = Stopwatch(), list[float]()
    with event.install_listener("numba:compile", _Herald()), event.install_timer("numba:compiler_lock", loading.append):
        start = perf_counter()
        yield watch
        elapsed = perf_counter() - start
    watch.seconds = max(elapsed - sum(loading), 0.0)
