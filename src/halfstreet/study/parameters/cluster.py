"""Running one job on many inputs on a Dask cluster, which may lose its workers or its scheduler on the way."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING

from halfstreet import progress
from halfstreet.errors import InputError, quote
from halfstreet.processes import Input, Output

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 5
_JOIN_SECONDS = 60  # how long the first worker may take to come
_REJOIN_SECONDS = 15  # how long another may take after the last has gone: Dask restarts one in a few
_ANSWER_SECONDS = 60  # how long the scheduler may take to say which workers it has
_POLL_SECONDS = 0.5


class ClusterError(InputError):
    """The cluster can do no more work."""


def on_cluster(
    job: Callable[[Input], Output], inputs: Sequence[Input], address: str
) -> Iterator[tuple[Input, Output | BaseException]]:
    """Each input with its result, as they finish, or with an error if the workers that tried it died."""
    with _connected(address) as client:
        progress.report("Waiting for a worker")
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        finished: SimpleQueue[Future[Output]] = SimpleQueue()
        with _answering(client, address):
            futures = {executor.submit(job, item): item for item in inputs}
        for future in futures:
            future.add_done_callback(finished.put)
        for done in range(len(futures)):
            future = _next(finished, client, address, _REJOIN_SECONDS if done else _JOIN_SECONDS)
            if future.cancelled():
                raise _lost(address)
            yield futures[future], future.exception() or future.result()


def _next(finished: SimpleQueue[Future[Output]], client: "Client", address: str, patience: float) -> Future[Output]:
    """Dask itself would wait for ever for a worker, so this looks whether there is one."""
    deadline = monotonic() + patience
    while True:
        with suppress(Empty):
            return finished.get(timeout=_POLL_SECONDS)
        with _answering(client, address):
            has_workers = client.nthreads(callback_timeout=_ANSWER_SECONDS)  # type: ignore[no-untyped-call]
        if has_workers:
            deadline = monotonic() + _REJOIN_SECONDS
        elif monotonic() > deadline:
            raise ClusterError(f"--scheduler: it has no worker. Start one with `dask worker {address}`, and try again.")


@contextmanager
def _answering(client: "Client", address: str) -> Iterator[None]:
    """A client that has lost its scheduler fails in many ways, down to a plain `Exception`."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError | CancelledError) or client.status != "running":
            raise _lost(address) from None
        raise


def _lost(address: str) -> ClusterError:
    return ClusterError(f"--scheduler: the connection to {quote(address)} was lost. See that it runs, and try again.")


@contextmanager
def _connected(address: str) -> Iterator["Client"]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask. Install it with: pip install 'halfstreet[cluster]'") from None
    advice = "Start one with `dask scheduler`, and give its address, like tcp://127.0.0.1:8786."
    if not address.strip():
        raise InputError(f"--scheduler: names no Dask scheduler. {advice}")
    with _silenced("distributed.client"):
        try:
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError):
            raise InputError(f"--scheduler: no Dask scheduler answers at {quote(address)}. {advice}") from None
        try:
            yield client
        finally:
            with suppress(OSError):
                client.close(timeout=_CONNECT_SECONDS)  # type: ignore[no-untyped-call]


@contextmanager
def _silenced(name: str) -> Iterator[None]:
    """Dask logs, with tracebacks, the failures that are reported here in one line."""
    logger = logging.getLogger(name)
    disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = disabled
