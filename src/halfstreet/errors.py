"""The error for bad input, the warning for doubtful input, and the means to say where and what would be right."""

import sys
import warnings
from bisect import bisect
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from itertools import islice

_NEIGHBOURS = 20

_places: ContextVar[tuple[str, ...]] = ContextVar("places", default=())
_quiet: ContextVar[bool] = ContextVar("quiet", default=False)


class InputError(ValueError):
    """Input that cannot be used. The message says where, what, and what would be right."""


class LimitError(InputError):
    """Input past one of the stated limits."""


class NoFormulaError(InputError):
    """A parameter in a place where no formula can follow it."""


class InputWarning(UserWarning):
    """Input that was used, but perhaps not as it was meant. The message says how, and how to write the other."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a file, line or key in front of any `InputError` raised inside, and of any warning."""
    _places.set(inner := (*_places.get(), place))
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise
    finally:
        if _places.get()[: len(inner)] == inner:  # A generator may be closed after the blocks round it have ended.
            _places.set(inner[:-1])


@contextmanager
def in_floats(work: str) -> Iterator[None]:
    """For work that needs floating point, which exact amounts may outgrow."""
    try:
        yield
    except (OverflowError, FloatingPointError):
        raise InputError(f"the amounts are too large {work} in floating point. Use a larger unit.") from None


def warn(message: str) -> None:
    """Issue an `InputWarning`, from the line that called the library. The command line and the lab show it."""
    if _quiet.get():
        return
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(": ".join((*_places.get(), message)), InputWarning, stacklevel=level)


@contextmanager
def quietly() -> Iterator[None]:
    """For reading again what has had its warnings."""
    token = _quiet.set(True)
    try:
        yield
    finally:
        _quiet.reset(token)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """The warnings about input that the block gives, each once and in order. The list is filled when it ends."""
    messages: list[str] = []
    try:
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            yield messages
    finally:
        messages += dict.fromkeys(str(each.message) for each in caught if each.category is InputWarning)
        for other in caught:
            if other.category is not InputWarning:
                warnings.showwarning(other.message, other.category, other.filename, other.lineno)


def quote(text: object) -> str:
    """Users' text inside a message: on one line, and cut short if it is long."""
    line = " ".join(str(text).split())
    return f'"{line}"' if len(line) <= 80 else f'"{line[:77]}…"'


def listed(words: Iterable[str], conjunction: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most` words."""
    shown = list(islice(words, most + 1))
    if len(shown) > most:
        return ", ".join(shown[:most]) + ", …"
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def unknown(kind: str, word: str, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, offering the nearest that does."""
    names = {name.casefold(): name for name in known}
    if near := get_close_matches(typed := word.casefold()[:200], _candidates(typed, names), n=1, cutoff=0.55):
        advice = f"Did you mean {quote(names[near[0]])}?"
    else:
        advice = f"Use {listed(names.values(), 'or', most=20)}." if names else "There are none here."
    return InputError(f"unknown {kind} {quote(word)}. {advice}")


def _candidates(word: str, names: Collection[str]) -> Iterable[str]:
    """Comparing is dear, so of many names only those that begin or end most like the word: a slip spares one end."""
    if len(names) <= 10 * _NEIGHBOURS:
        return names
    found = []
    for way in 1, -1:
        ordered = sorted(name[::way] for name in names)
        place = bisect(ordered, word[::way])
        found += [name[::way] for name in ordered[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]]
    return found
