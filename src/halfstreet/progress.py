"""How long work says where it stands without printing. A shell listens; by default nobody does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, done: float | None = None) -> None:
    """Say what is being done and, if known, the share of it that is finished."""
    if listener := _listener.get():
        listener(stage, done)


def announce(message: str) -> None:
    """One lasting line. Unless a program sets up logging otherwise, it goes to standard error."""
    import logging

    logging.getLogger("halfstreet").warning(message)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send the reports made inside to `listener`, or with `None` to nobody."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
