"""The progress line on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from halfstreet.progress import Listener

_QUIET_SECONDS = 0.4  # Quick work shows nothing.


@contextmanager
def meter() -> Iterator[Listener]:
    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    line = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    known = line.add_task("", total=1, visible=False)
    unknown = line.add_task("Working", total=None)

    def listen(stage: str, done: float | None) -> None:
        line.update(known, description=stage, completed=min(done or 0, 0.999), visible=done is not None)
        line.update(unknown, description=stage, visible=done is None)

    delay = Timer(_QUIET_SECONDS, line.start)
    delay.start()
    try:
        yield listen
    finally:
        delay.cancel()
        delay.join()
        if line.live.is_started:
            line.stop()
