"""Processes that answer requests. They live on between requests, and any can be killed in the middle of one."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from halfstreet import limits
from halfstreet.errors import InputError
from halfstreet.limits import Limit

_AT_ONCE = 4

# A fork server imports the library once, so that a killed worker is replaced in milliseconds. Windows has none.
_processes: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
_PRELOADED = "web.answers", "web.parts.game", "web.parts.strategy", "solvers.highs"


class Worker:
    def __init__(self) -> None:
        self._pipe, theirs = _processes.Pipe()
        self._process = _processes.Process(target=_work, args=[theirs], daemon=True)
        with theirs:
            self._process.start()

    def ask(self, part: str, state: Mapping[str, str]) -> bytes:
        self._pipe.send((part, state))
        answer: bytes = self._pipe.recv_bytes()
        return answer

    @property
    def alive(self) -> bool:
        return bool(self._process.is_alive())

    def kill(self) -> None:
        self._process.kill()


class Workers:
    """The worker that finished last is asked first, since it has the latest solutions in its cache."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []

    async def ask(self, part: str, state: Mapping[str, str], limit: Limit = limits.SOLVE_SECONDS) -> bytes:
        """The part as JSON. If this is cancelled or runs out of time, the process that was at it is killed."""
        try:
            async with asyncio.timeout(limit.most), self._places:
                worker = self._take()
                try:
                    answer = await asyncio.to_thread(worker.ask, part, state)
                except BaseException:
                    self._dismiss(worker)
                    raise
                self._idle.append(worker)
                return answer
        except TimeoutError:
            raise limit.error() from None
        except (EOFError, OSError):
            raise InputError("The solver was stopped before it had an answer. Try again, or a smaller game.") from None

    def open(self) -> None:
        """Start the first worker, so that no request waits for the library to load."""
        _processes.set_forkserver_preload([f"halfstreet.{module}" for module in _PRELOADED])
        self._idle.append(self._take())

    def close(self) -> None:
        self._idle.clear()
        for worker in list(self._all):
            self._dismiss(worker)

    def _take(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            self._dismiss(worker)
        self._all.add(worker := Worker())
        return worker

    def _dismiss(self, worker: Worker) -> None:
        worker.kill()
        self._all.discard(worker)


def _work(pipe: Connection) -> None:
    from halfstreet.web.answers import answer

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is the server's to handle.
    threading.Thread(target=_end_with_server, daemon=True).start()
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send_bytes(answer(*pipe.recv()))


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
