"""Running one job on many inputs: here, in local processes, or on a Dask cluster."""

import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, as_completed
from contextlib import contextmanager
from typing import TypeVar

from halfstreet import limits, progress
from halfstreet.errors import InputError, quote

_CONNECT_SECONDS = 5
_JOIN_SECONDS = 60  # how long a scheduler may be without any worker

Input = TypeVar("Input")
Output = TypeVar("Output")
Outcomes = Generator[tuple[Input, Output | BaseException], None, None]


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
    if scheduler is not None:
        with _cluster(scheduler) as executor:
            yield from _on(executor, job, inputs)
    elif workers and workers > 1:
        yield from _in_processes(job, inputs, workers)
    else:
        for item in inputs:
            try:
                yield item, job(item)
            except Exception as error:
                yield item, error


def _on(executor: Executor, job: Callable[[Input], Output], inputs: Sequence[Input]) -> Outcomes[Input, Output]:
    futures = {executor.submit(job, item): item for item in inputs}
    for future in as_completed(futures):
        try:
            yield futures[future], future.result()
        except Exception as error:
            yield futures[future], error


def _in_processes(job: Callable[[Input], Output], inputs: Sequence[Input], workers: int) -> Outcomes[Input, Output]:
    """A process that dies, say for lack of memory, breaks its whole pool. Run alone, an input shows if it was why."""
    left = dict.fromkeys(inputs)
    while left:
        with _pool(min(workers, len(left))) as pool:
            for item, outcome in _on(pool, job, list(left)):
                if not isinstance(outcome, BrokenExecutor):
                    del left[item]
                    yield item, outcome
        for suspect in list(left)[:workers]:
            del left[suspect]
            with _pool(1) as pool:
                yield from _on(pool, job, [suspect])


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor

    # Ctrl-C is for the parent alone, which then ends the workers: the pool itself would wait for their jobs.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    except BaseException:
        for process in list(pool._processes.values()):
            process.kill()
        raise
    finally:
        pool.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask. Install it with: pip install 'halfstreet[cluster]'") from None
    advice = "Start one with `dask scheduler`, and give its address, like tcp://127.0.0.1:8786."
    if not address.strip():
        raise InputError(f"--scheduler: names no Dask scheduler. {advice}")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise InputError(f"--scheduler: no Dask scheduler answers at {quote(address)}. {advice}") from None
    with client:
        try:
            progress.report("Waiting for a worker")
            client.wait_for_workers(1, timeout=_JOIN_SECONDS)
        except TimeoutError:
            raise InputError(f"--scheduler: it has no worker. Start one with `dask worker {address}`.") from None
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
