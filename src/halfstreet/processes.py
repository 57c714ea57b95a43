"""A process that does one job on request, and can be killed in the middle of it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar

Input = TypeVar("Input")
Output = TypeVar("Output")


class Worker(Generic[Input, Output]):
    """If the process has died, `send` and `receive` raise `EOFError` or `OSError`."""

    def __init__(
        self, job: Callable[[Input], Output], new: Callable[..., BaseProcess] = multiprocessing.Process
    ) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self._process = new(target=_work, args=[job, theirs], daemon=True)
        with theirs:
            self._process.start()

    def send(self, request: Input) -> None:
        self.pipe.send(request)

    def receive(self) -> Output:
        answer: Output = self.pipe.recv()
        return answer

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Kill it, and wait until it has gone."""
        self.kill()
        self._process.join()
        self.pipe.close()


def _work(job: Callable[[Input], Output], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is the parent's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A fork inherits the parent's handler.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(job(pipe.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
