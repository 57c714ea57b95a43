"""Running one job on many inputs: here, in local processes, or on a Dask cluster."""

import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from multiprocessing.connection import wait
from typing import TypeAlias

from halfstreet import limits
from halfstreet.errors import InputError
from halfstreet.processes import Input, Output, Worker
from halfstreet.study.parameters.cluster import on_cluster

_MOST_ON_WINDOWS = 61  # It cannot wait for more processes at once.

Outcomes: TypeAlias = Generator[tuple[Input, Output | BaseException], None, None]


def outcomes(
    job: Callable[[Input], Output], inputs: Sequence[Input], workers: int | None, scheduler: str | None
) -> Outcomes[Input, Output]:
    """Each input with its result or its error, as they finish. Closing the generator stops the work."""
    if workers is not None:
        if scheduler is not None:
            raise InputError("--workers and --scheduler both say where to solve. Keep one.")
        if workers < 1:
            raise InputError(f"--workers: {workers} is too few. Use 1 or more.")
        limits.WORKERS.check(workers)
    attempt = partial(_attempt, job)
    if scheduler is not None:
        yield from on_cluster(attempt, inputs, scheduler)
    elif workers and workers > 1:
        yield from _in_processes(
            attempt, inputs, min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
        )
    else:
        yield from zip(inputs, map(attempt, inputs))


def _attempt(job: Callable[[Input], Output], item: Input) -> Output | Exception:
    try:
        return job(item)
    except Exception as error:
        return error


def _in_processes(job: Callable[[Input], Output], inputs: Sequence[Input], workers: int) -> Outcomes[Input, Output]:
    """A process that dies, say for lack of memory, costs only the input that it was at."""
    waiting = list(reversed(inputs))
    idle: list[Worker[Input, Output]] = []
    busy: dict[Worker[Input, Output], Input] = {}
    with ExitStack() as started:
        while waiting or busy:
            while waiting and len(busy) < workers:
                worker = idle.pop() if idle else started.enter_context(closing(_start(job)))
                busy[worker] = waiting.pop()
                with suppress(ConnectionError):  # Waiting for its answer finds that it has died.
                    worker.send(busy[worker])
            ready = wait([worker.pipe for worker in busy])
            for worker in [worker for worker in busy if worker.pipe in ready]:
                outcome: Output | Exception
                try:
                    outcome = worker.receive()
                    idle.append(worker)
                except (EOFError, OSError):
                    outcome = InputError("its process was stopped, perhaps for lack of memory. Try fewer --workers.")
                    worker.close()
                yield busy.pop(worker), outcome


def _start(job: Callable[[Input], Output]) -> Worker[Input, Output]:
    try:
        return Worker(job)
    except OSError as error:
        raise InputError(f"--workers: no further process can be started: {error.strerror}. Use fewer.") from None
