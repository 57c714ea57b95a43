"""How every benchmark is timed and reported."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HALFSTREET = str(Path(sys.executable).with_name("halfstreet"))


@dataclass(frozen=True)
class Comparison:
    """Our cost beside a peer's. The target is a speed-up of `at_least`, or a multiple of `at_most` their cost."""

    work: str
    peer: str
    ours: float
    theirs: float | None  # nothing without a peer
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "s"

    @property
    def margin(self) -> float | None:
        """How many times better than the target, if there is one; below 1 it is missed."""
        if self.theirs is None or not (self.at_least or self.at_most):
            return None
        return self.theirs / self.ours * (self.at_most or 1) / (self.at_least or 1)


def seconds(work: Callable[[], object], repeats: int = 5, warm: bool = True) -> float:
    """The best of several runs, after one that pays for imports and compilation."""
    if warm:
        work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process_seconds(*command: str, repeats: int = 5, warm: bool = True) -> float:
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats, warm)


def peak_mebibytes(*command: str) -> float:
    """A command's peak resident memory. A small go-between starts it, since a child inherits its parent's peak."""
    watcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.run([sys.executable, "-c", watcher, *command], check=True, capture_output=True).stdout)
    return peak / 2 ** (20 if sys.platform == "darwin" else 10)
