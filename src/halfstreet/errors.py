"""The error that bad input raises, and the means to say where it lies and what would be right."""

from bisect import bisect
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import islice

_NEIGHBOURS = 20


class InputError(ValueError):
    """Input that cannot be used. The message says where, what, and what would be right."""


class LimitError(InputError):
    """Input past one of the stated limits."""


class NoFormulaError(InputError):
    """A parameter in a place where no formula can follow it."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a file, line or key in front of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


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
