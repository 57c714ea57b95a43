"""Processes that answer requests. They live on between requests, and any can be killed in the middle of one."""

import asyncio
import multiprocessing
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from halfstreet import limits
from halfstreet.errors import InputError
from halfstreet.limits import Limit
from halfstreet.processes import Worker

_AT_ONCE = 4

# A fork server imports the library once, so that a killed worker is replaced in milliseconds. Windows has none.
_processes: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
_PRELOADED = "web.answers", "numbers.linear.highs"

_Request: TypeAlias = tuple[str, Mapping[str, str]]  # a part of the page, and the page's state
_Worker: TypeAlias = Worker[_Request, bytes]


class Workers:
    """The worker that finished last is asked first, since it has the latest solutions in its cache."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []

    async def ask(self, part: str, state: Mapping[str, str], limit: Limit = limits.SOLVE_SECONDS) -> bytes:
        """The part as JSON. If this is cancelled or runs out of time, the process that was at it is killed."""
        try:
            async with asyncio.timeout(limit.most), self._places:
                worker = self._take()
                try:
                    answer = await asyncio.to_thread(_ask, worker, (part, state))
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

    def _take(self) -> _Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            self._dismiss(worker)
        self._all.add(worker := Worker(_answer, _processes.Process))
        return worker

    def _dismiss(self, worker: _Worker) -> None:
        worker.kill()
        self._all.discard(worker)


def _ask(worker: _Worker, request: _Request) -> bytes:
    worker.send(request)
    return worker.receive()


def _answer(request: _Request) -> bytes:
    from halfstreet.web.answers import answer

    return answer(*request)
