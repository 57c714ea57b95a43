"""A command as a process: its streams, its signals and its exit code."""

import errno
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn, TextIO

from halfstreet.errors import InputError

UNREAD, FAILED, INTERRUPTED = 1, 2, 130

_UNWRITABLE = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO


@contextmanager
def as_process() -> Iterator[None]:
    """Whatever stops the work inside from without ends in an exit code and at most one message."""
    _open_streams()
    handler = signal.signal(signal.SIGTERM, _interrupt)
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except InputError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        _abandon(sys.stdout)
        sys.exit(UNREAD)
    except OSError as error:
        # Files report their own failures, so a write that fails with no file's name is one to a stream.
        if error.filename or error.errno not in _UNWRITABLE:
            raise
        _abandon(sys.stdout)
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        _fail(f"standard output cannot be written: {cause}. Send it somewhere else.")
    finally:
        signal.signal(signal.SIGTERM, handler)


def _open_streams() -> None:
    """Python has `None` for a closed stream. Output gets one that refuses writes, so that its loss is reported."""
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]


def _interrupt(*_: object) -> NoReturn:
    """Act as Ctrl-C does, but once: `timeout` sends its signal twice, and the second would cut the saving short."""
    signal.signal(signal.SIGTERM, lambda *_: None)
    raise KeyboardInterrupt


def _fail(message: str) -> NoReturn:
    from halfstreet.views.media.blocks import printable

    try:
        print(printable(message), file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)
    sys.exit(FAILED)


def _abandon(stream: TextIO) -> None:
    """Python would flush it again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
